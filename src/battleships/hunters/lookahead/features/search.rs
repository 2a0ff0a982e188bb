//! How a shot fits into the search for the ships that are not hit yet.
//!
//! A short search meets each position once. So a good shot meets positions that no other good shot would.

use fearless_simd::Simd;

use super::{Prospects, TINY, flag};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::cover::{lattices, smallest_covers};
use crate::battleships::inference::{Evidence, Padded, ShipChances, SquareMap};
use crate::simd::vectorized;

pub struct SearchFeatures {
    /// Each square's chance of such a ship of two or more squares, and of a shortest one.
    any: SquareMap,
    shortest: SquareMap,
    /// The highest of `any`.
    pub best: f32,
    /// Over the positions through a square: the chances of their other squares. For the shortest ships,
    /// and for the others.
    overlaps: [SquareMap; 2],
    /// What a square wins when they [`compete`] for the positions of all these ships, and of the shortest.
    pub won_of_any: [SquareMap; 2],
    pub won_of_shortest: [SquareMap; 3],
    /// The same for the other ships alone.
    won_of_longer: SquareMap,
    /// For the three shortest lengths.
    patterns: [Pattern; 3],
    cells: usize,
}

impl SearchFeatures {
    #[inline(never)]
    pub fn of<S: Simd>(simd: S, evidence: &Evidence, prospects: &Prospects) -> Self {
        vectorized!(simd, {
            let (all, [shortest_length, next_length]) =
                (&prospects.unhit_ships, prospects.short_lengths);
            let [_, shortest, next, longer] = prospects.unhit;
            let any = shortest + next + longer;
            let mut overlaps = [shortest * any * -1.0, (next + longer) * any * -1.0];
            let padded = Padded::of(&any);
            for ships in all {
                overlaps[usize::from(ships.length > shortest_length)] +=
                    ships.spread(ships.chances * ships.gather(&padded));
            }
            let (short, long) =
                all.split_at(all.partition_point(|ships| ships.length == shortest_length));
            let third_length = evidence.lengths().filter(|&length| length > 1).nth(2).unwrap_or(0);
            let first =
                [compete(simd, all, any, SQUARED, 1), compete(simd, short, shortest, SQUARED, 1)];
            Self {
                any,
                shortest,
                best: any.most(),
                overlaps,
                won_of_any: [first[0], compete(simd, all, first[0], SQUARED, 3)],
                won_of_shortest: [
                    first[1],
                    compete(simd, short, first[1], SQUARED, 3),
                    compete(simd, short, shortest, !SQUARED, 6),
                ],
                won_of_longer: compete(simd, long, next + longer, SQUARED, 3),
                patterns: [
                    Pattern::of(simd, prospects.water, shortest_length),
                    Pattern::of(simd, prospects.water, next_length),
                    Pattern::of(simd, prospects.water, third_length),
                ],
                cells: evidence.possible.len(),
            }
        })
    }

    /// The features that all shots share.
    #[inline(always)]
    pub fn shared(&self) -> [f32; 4] {
        let [shots, next_shots, _] = self.patterns.each_ref().map(|pattern| pattern.shots as f32);
        [
            self.best * 6.0 - 1.0,
            shots / 15.0 - 1.0,
            shots * 4.0 / self.cells as f32 - 1.4,
            next_shots / 15.0 - 0.5,
        ]
    }

    /// For the critic: how many shots each search comes to, by two measures of its spread.
    #[inline(always)]
    pub fn lengths(&self) -> [f32; 8] {
        let mut lengths = [0.0; 8];
        let [_, squared, plain] = &self.won_of_shortest;
        let searches = [&self.won_of_any[1], squared, plain, &self.won_of_longer];
        for (two, &won) in lengths.as_chunks_mut().0.iter_mut().zip(searches) {
            let (ships, roots) = (won.total(), won.at_least(0.0).map(f32::sqrt).total());
            let shots =
                [ships * ships / ((won * won).total() + TINY), roots * roots / (ships + TINY)];
            *two = [ships.min(1.0) * shots[0] / 15.0, ships.min(1.0) * shots[1] / 20.0];
        }
        lengths
    }

    #[inline(always)]
    pub fn features(&self, square: Square) -> [f32; 15] {
        let (any, shortest) = (self.any[square] + TINY, self.shortest[square] + TINY);
        let best = self.best + TINY;
        let share = |won: &SquareMap, chance: f32| (won[square] / chance).min(1.0) * 3.0 - 1.5;
        [
            any / best * 4.0 - 3.0,
            (self.overlaps[0][square] / shortest / best).clamp(0.0, 4.0) * 2.0 - 1.5,
            (self.overlaps[1][square] / any / best).clamp(0.0, 5.0) - 1.0,
            share(&self.won_of_any[0], any),
            share(&self.won_of_any[1], any),
            share(&self.won_of_shortest[0], shortest),
            share(&self.won_of_shortest[1], shortest),
            share(&self.won_of_shortest[2], shortest),
            share(&self.won_of_longer, (any - shortest).max(1e-4)),
            flag(self.patterns[0].covers.contains(square)),
            flag(self.patterns[1].covers.contains(square)),
            flag(self.patterns[2].covers.contains(square)),
            self.patterns[0].merits[square] - 0.7,
            self.patterns[1].merits[square] - 0.7,
            self.patterns[2].merits[square] - 0.7,
        ]
    }
}

const SQUARED: bool = true;

/// In each round, every position's chance is shared among its squares by what they won in the round
/// before, or by that number squared. This is like expectation maximisation, and the winners settle
/// into a search pattern.
#[inline(never)]
fn compete<S: Simd>(
    simd: S,
    all: &[ShipChances],
    mut won: SquareMap,
    is_squared: bool,
    rounds: usize,
) -> SquareMap {
    vectorized!(simd, {
        let (mut by_square, mut by_bow) = (Padded::of(&won), Padded::of(&won));
        for _ in 0..rounds {
            let strengths = if is_squared { won * won } else { won } + TINY;
            let (by_square, mut offers) = (by_square.set(&strengths), SquareMap::ZERO);
            for ships in all {
                let rivals = ships.gather(by_square) + TINY * TINY;
                offers += ships.spread_padded(by_bow.set(&(ships.chances / rivals)));
            }
            won = offers * strengths;
        }
        won
    })
}

/// The regular ways to search for a ship of one length.
struct Pattern {
    /// See [`smallest_covers`].
    covers: SmallBoard,
    /// The squares of the smallest lattice.
    shots: usize,
    /// Over the lattices through a square: 1 for a smallest, and less for a larger one.
    merits: SquareMap,
}

impl Pattern {
    #[inline(always)]
    fn of<S: Simd>(simd: S, cells: SmallBoard, length: usize) -> Self {
        if length == 0 {
            return Self { covers: SmallBoard::EMPTY, shots: 0, merits: SquareMap::ZERO };
        }
        let (roomy, mut merits) = (cells.with_room_for(length), SquareMap::ZERO);
        let size = |&lattice: &SmallBoard| (lattice & roomy).len();
        let shots = lattices(length).iter().map(size).min().unwrap_or(0);
        for lattice in lattices(length) {
            merits.add_at(simd, *lattice, 2.0 / (2 + size(lattice) - shots) as f32);
        }
        Self { covers: smallest_covers(simd, cells, length), shots, merits }
    }
}
