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
use crate::battleships::geometry::Square;
use crate::battleships::hunters::{Fault, Hunter};
use crate::battleships::knowledge::Knowledge;
use crate::simd::vectorized;
use crate::stop::Stop;

/// Beyond it a game would take seconds.
pub(in crate::battleships) const LONGEST_SIDE: usize = 32;

// These were tuned by playing `classic` and `lode` at size 15.
const ROUNDS: usize = 4;
const WORTH_OF_WINNING: f32 = 1.5;
/// Without and with one-square ships afloat: for a ship of two squares, and for a longer one.
const WORTH_OF_A_LATTICE: [[f32; 2]; 2] = [[1.45, 1.2], [2.3, 1.4]];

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

    /// By square: the worth of a shot.
    #[inline(never)]
    fn values(&mut self) -> Vec<f32> {
        vectorized!(self.simd, {
            let (known, unhit) = (&self.known, &mut self.unhit);
            unhit.find_room(known);
            let wounded = WoundedShips::of(known, &|length| unhit.room(length));
            unhit.spread(|length| known.afloat.count(length) as f32 - wounded.by_length[length]);
            let (mut values, singles) = (unhit.chances(2..), unhit.chances(1..2));
            let mut won = values.clone();
            for _ in 0..ROUNDS {
                won.iter_mut().for_each(|won| *won = *won * *won + TINY);
                won = unhit.compete(&won);
            }
            let shortest = unhit.shortest_beyond_one();
            let worths = WORTH_OF_A_LATTICE[usize::from(known.afloat.count(1) > 0)];
            let lattice = shortest.map_or(1.0, |length| worths[usize::from(length > 2)]);
            for (at, value) in values.iter_mut().enumerate() {
                let share_won = won[at] / (*value + TINY);
                *value = (*value + singles[at]) * (1.0 + WORTH_OF_WINNING * share_won);
            }
            if let Some(length) = shortest {
                let squares = self.lattices.smallest(&unhit.water, length);
                squares.squares().for_each(|square| values[square.index()] *= lattice);
            }
            // A wounded ship ranks with the best search, or shots would be wasted in its halo.
            let worth = (1.0 + WORTH_OF_WINNING)
                * if known.rules.keeps_ships_apart() { lattice } else { 1.0 };
            values
                .iter_mut()
                .zip(wounded.chances)
                .for_each(|(value, chance)| *value += worth * chance);
            values
        })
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
