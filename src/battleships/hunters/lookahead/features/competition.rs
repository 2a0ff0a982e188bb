//! The squares compete for the positions of the ships that are not hit yet.
//!
//! In each round, every position shares its chance among its squares by what they won in the round
//! before, or by the square of that. This is like expectation maximisation, and the winners settle
//! into a search pattern that meets each position about once.

use super::{Prospects, TINY};
use crate::battleships::bitboard::SquareSet;
use crate::battleships::hunters::cover::smallest_lattice;
use crate::battleships::inference::{Evidence, Padded, ShipChances, SquareMap, multiversioned};
use crate::simd::Backend;

/// Only ships of two or more squares take part.
pub struct Competition {
    /// Each square's chance of such a ship.
    pub any: SquareMap,
    /// Each square's chance of a shortest one.
    pub shortest: SquareMap,
    /// The highest number of `any`.
    pub best: f32,
    /// What a square wins of all the positions, after 1 round and after 4.
    pub won_of_any: [SquareMap; 2],
    /// The same for the shortest ships alone, and then after 6 rounds without squaring.
    pub won_of_shortest: [SquareMap; 3],
    /// What it wins of the longer ships' positions after 3 rounds.
    pub won_of_longer: SquareMap,
    /// The squares of the smallest lattice for each of the two shortest lengths.
    lattice_sizes: [f32; 2],
}

/// How a square's winnings become its strength in the next round.
#[derive(Clone, Copy, PartialEq)]
enum Strength {
    Plain,
    Squared,
}

impl Competition {
    #[inline(never)]
    pub fn of(backend: Backend, prospects: &Prospects) -> Self {
        use Strength::{Plain, Squared};
        multiversioned!(backend, {
            let (all, lengths) = (&prospects.unhit_ships, prospects.short_lengths);
            let [_, shortest, next, longer] = prospects.unhit;
            let any = shortest + next + longer;
            let shortest_ships = all.iter().take_while(|ships| ships.length == lengths[0]).count();
            let (short, long) = all.split_at(shortest_ships);
            let first = compete(backend, short, &shortest, Squared, 1);
            let fourth = compete(backend, short, &first, Squared, 3);
            let (mut won_of_any, mut won_of_longer) = ([first, fourth], SquareMap::ZERO);
            if !long.is_empty() {
                won_of_any[0] = compete(backend, all, &any, Squared, 1);
                won_of_any[1] = compete(backend, all, &won_of_any[0], Squared, 3);
                won_of_longer = compete(backend, long, &(next + longer), Squared, 3);
            }
            let size =
                |length| smallest_lattice(prospects.water.with_room_for(length), length) as f32;
            Self {
                any,
                shortest,
                best: any.most(),
                won_of_any,
                won_of_shortest: [first, fourth, compete(backend, short, &shortest, Plain, 6)],
                won_of_longer,
                lattice_sizes: [size(lengths[0]), size(lengths[1])],
            }
        })
    }

    /// The features that all shots share.
    #[inline(always)]
    pub fn shared(&self, evidence: &Evidence) -> [f32; 4] {
        let [shots, next_shots] = self.lattice_sizes;
        [
            self.best * 6.0 - 1.0,
            shots / 15.0 - 1.0,
            shots * 4.0 / evidence.possible.len() as f32 - 1.4,
            next_shots / 15.0 - 0.5,
        ]
    }

    /// For the critic: how many shots each search comes to, by two measures of its spread.
    #[inline(always)]
    pub fn lengths(&self) -> [f32; 8] {
        let mut lengths = [0.0; 8];
        let [_, squared, plain] = &self.won_of_shortest;
        let searches = [&self.won_of_any[1], squared, plain, &self.won_of_longer];
        for (at, &&won) in searches.iter().enumerate() {
            let (ships, roots) = (won.total(), won.at_least(0.0).map(f32::sqrt).total());
            lengths[2 * at] = ships.min(1.0) * ships * ships / (won.dot(&won) + TINY) / 15.0;
            lengths[2 * at + 1] = ships.min(1.0) * roots * roots / (ships + TINY) / 20.0;
        }
        lengths
    }
}

/// What each square has won after so many further rounds.
#[inline(never)]
fn compete(
    backend: Backend,
    all: &[ShipChances],
    won: &SquareMap,
    strength: Strength,
    rounds: usize,
) -> SquareMap {
    multiversioned!(backend, {
        let (mut won, mut by_square, mut by_bow) = (*won, Padded::ZERO, Padded::ZERO);
        for _ in 0..rounds {
            let strengths = if strength == Strength::Squared { won * won } else { won } + TINY;
            let (by_square, mut offers) = (by_square.set(&strengths), SquareMap::ZERO);
            for ships in all {
                let rivals = ships.gather(by_square) + TINY * TINY;
                offers += ships.spread(by_bow.set(&(ships.chances / rivals)));
            }
            won = offers * strengths;
        }
        won
    })
}
