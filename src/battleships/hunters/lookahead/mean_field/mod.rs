//! `lookahead` where whole layouts are too costly to sample: beyond 10 x 10, or 16 ships.
//!
//! The ships that were hit are worked out together, and each of the others sees only the mean of the
//! rest. A short search meets each position once. So the squares compete for the positions, which
//! packs the shots closely, and the search keeps to a lattice that the shortest ship cannot slip through.

mod lattice;
mod unhit;
mod wounded;

use fearless_simd::Simd;
use lattice::Lattices;
use unhit::UnhitShips;
use wounded::WoundedShips;

use super::features::TINY;
use crate::battleships::Rules;
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Halo, Square};
use crate::battleships::hunters::{Fault, Hunter};
use crate::battleships::knowledge::Knowledge;
use crate::simd::vectorized;
use crate::stop::Stop;

/// On a board with a longer side, a game would take seconds.
pub(in crate::battleships) const LONGEST_SIDE: usize = 32;

/// How a search is weighed. All the constants here were tuned by playing `classic` and `lode` at size 12.
struct Plan {
    /// A long ship turns up anyway while a short one is sought, so it counts less.
    favours_short_ships: bool,
    /// The number of rounds in which the squares compete for positions.
    rounds: usize,
    /// A square that wins all its positions is worth this share more.
    winning: f32,
    /// The factor for squares on the smallest lattice of the shortest ship. The first is for a ship of
    /// two squares, and the second for a longer one.
    lattice: [f32; 2],
    /// The same factor for the next shortest ship.
    next_lattice: f32,
}

const USUAL: Plan = Plan {
    favours_short_ships: true,
    rounds: 3,
    winning: 1.3,
    lattice: [1.6, 1.25],
    next_lattice: 1.08,
};
/// With a one-square ship hidden a game is long, so keeping to the lattice is all that counts.
const WITH_SINGLES: Plan = Plan {
    favours_short_ships: false,
    rounds: 0,
    winning: 0.0,
    lattice: [4.0, 1.6],
    next_lattice: 1.0,
};
/// The share of a board that a crowded fleet takes.
const CROWD: f32 = 0.3;
/// On a roomy board, the chance of a wounded ship counts so many times as much as that of a hidden one.
const WOUND: f32 = 1.35;
/// Where ships keep apart, a miss beside a hit is of no use to the search. So the chance of a wounded
/// ship is worth this many times more at a square that the search wants anyway.
const DOUBLE_DUTY: f32 = 2.5;

pub(in crate::battleships) struct MeanField<S> {
    simd: S,
    known: Knowledge,
    unhit: UnhitShips,
    lattices: Lattices,
    stop: Stop,
}

impl<S: Simd> MeanField<S> {
    pub fn new(simd: S, rules: &Rules, stop: &Stop) -> Self {
        let (unhit, lattices) = (UnhitShips::new(rules), Lattices::new(rules.grid()));
        Self { simd, known: Knowledge::new(rules), unhit, lattices, stop: stop.clone() }
    }

    /// The value of a shot at each square.
    #[inline(never)]
    fn values(&mut self) -> Vec<f32> {
        vectorized!(self.simd, {
            let (known, unhit) = (&self.known, &mut self.unhit);
            unhit.find_room(known);
            let wounded = WoundedShips::of(known, &|length| unhit.room(length));
            unhit.spread(|length| known.afloat.count(length) as f32 - wounded.by_length[length]);
            let (mut values, bonus) = self.search();
            // In open water a wounded ship can wait. In a crowd it ranks with the best search, or
            // shots would be wasted in its halo.
            let rules = &self.known.rules;
            let crowding =
                (rules.ship_cells() as f32 / rules.grid().area() as f32 / CROWD).min(1.0);
            let worth = WOUND * (1.0 + crowding * crowding * (bonus - 1.0));
            let double_duty = if rules.halo() == Halo::None { 0.0 } else { DOUBLE_DUTY };
            let best = values.iter().copied().fold(TINY, f32::max);
            for (value, chance) in values.iter_mut().zip(wounded.chances) {
                let standing = *value / best;
                *value += worth * chance * (1.0 + double_duty * standing * standing);
            }
            values
        })
    }

    /// The value of a shot at each square against the ships that are not hit yet. It also returns the
    /// largest factor by which such a value can exceed the square's chance.
    #[inline(always)]
    fn search(&mut self) -> (Vec<f32>, f32) {
        let (hidden, unhit) = (self.unhit.likely_lengths(), &mut self.unhit);
        let (plan, longer) = match &hidden[..] {
            [1, longer @ ..] => (&WITH_SINGLES, longer),
            longer => (&USUAL, longer),
        };
        if let Some(&shortest) = longer.first().filter(|_| plan.favours_short_ships) {
            unhit.weigh(|length| (shortest as f32 / length as f32).min(1.0));
        }
        let (mut values, singles) = (unhit.chances(2..), unhit.chances(1..2));
        let mut won = values.clone();
        for _ in 0..plan.rounds {
            won.iter_mut().for_each(|won| *won = *won * *won + TINY);
            won = unhit.compete(&won);
        }
        for (at, value) in values.iter_mut().enumerate() {
            let share_won = won[at] / (*value + TINY);
            *value = (*value + singles[at]) * (1.0 + plan.winning * share_won);
        }
        let lattice = longer.first().map_or(1.0, |&length| plan.lattice[usize::from(length > 2)]);
        for (&length, factor) in longer.iter().zip([lattice, plan.next_lattice]) {
            if factor > 1.0 {
                let squares = self.lattices.smallest(&unhit.water, length);
                squares.squares().for_each(|square| values[square.index()] *= factor);
            }
        }
        (values, (1.0 + plan.winning) * lattice)
    }
}

impl<S: Simd> Hunter for MeanField<S> {
    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        self.known.begin();
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        if self.stop.is_requested() {
            return Err(Fault::Stopped);
        }
        let values = self.values();
        let better = |best: Square, other: Square| {
            if values[other.index()] > values[best.index()] { other } else { best }
        };
        Ok(self.known.possible.squares().reduce(better).unwrap_or_else(|| self.known.any_shot()))
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.known.hear(square, reply);
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        let (values, mut heat) = (self.values(), vec![0.0; self.known.grid.table_length()]);
        self.known.possible.squares().for_each(|at| heat[at.index()] = values[at.index()].into());
        Some(heat)
    }
}
