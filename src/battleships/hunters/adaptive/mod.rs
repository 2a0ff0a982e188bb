//! `adaptive`: the probability density method, with weights that it learns from the hider's past fleets.
//!
//! ```text
//! before the game: learn the hider's habits
//! after each sinking, and every few shots of the search:
//!     judge from the answers so far whether the hider kept to the habits (`Belief`)
//!     weigh each position of each ship by its chance under that judgement
//! fire where most weight crosses, next to a ship that was hit if there is one
//! ```
//!
//! It makes no random choices. Without past fleets it plays much as `density` does.

mod belief;

use belief::Belief;
use fearless_simd::Simd;

use super::weighted::{Bias, WeightedBoard, search_bias};
use super::{Fault, Hunter, Reply, Square};
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Halo, Hull};
use crate::battleships::habits::Habits;
use crate::battleships::{Cell, Rules};
use crate::simd::vectorized;

/// The search weighs the positions anew so many times while it goes through the whole board. One miss
/// says little, and weighing is most of the work.
const WEIGHINGS: usize = 25;
/// A finishing shot's worth is multiplied by this power, in 128ths, of its worth to the search.
const SEARCH_EXPONENT: Bias = 96;

pub(in crate::battleships) struct Adaptive<S> {
    simd: S,
    board: WeightedBoard<Bitboard>,
    belief: Belief,
    /// A weight of 1 for each position.
    empty_board: Vec<u16>,
    biases: Vec<Bias>,
    /// The hits that `belief` knows as parts of whole ships.
    explained: Bitboard,
    /// `None` if the weights on the map must not be used.
    shots_since_weighing: Option<usize>,
}

/// The bias of a cell in the search, whatever the habits are.
fn bias_of(cell: Cell, rules: &Rules) -> Bias {
    // Shots on one colour of a chessboard leave the fewest gaps, unless a ship has just one cell.
    let has_colour = (cell.row + cell.column).is_multiple_of(2) && !rules.fleet().contains(&1);
    // On a crowded board the ships push each other to the rim, which the map does not know.
    let footprints: usize = rules.fleet().iter().map(|&length| rules.footprint(length)).sum();
    let for_an_edge =
        (160 * footprints / rules.room_for_footprints()).saturating_sub(45).clamp(8, 64);
    let edges = rules.grid().depths(cell).iter().filter(|&&depth| depth == 0).count();
    (32 * usize::from(has_colour) + edges * for_an_edge) as Bias
}

impl<S: Simd> Adaptive<S> {
    pub fn new(simd: S, rules: &Rules, habits: Habits) -> Self {
        Self {
            simd,
            board: WeightedBoard::new(rules),
            empty_board: habits.index.table(|_| 1),
            biases: habits.index.by_square(|cell| bias_of(cell, rules)),
            belief: Belief::new(habits),
            explained: Bitboard::empty(rules.grid()),
            shots_since_weighing: None,
        }
    }

    /// Splits the new ones of these hits into lines, and tells `belief` of each as a whole ship. Where
    /// ships touch and the answers say little, that is a guess.
    #[inline(never)]
    fn explain(&mut self, mut hits: Bitboard) {
        hits -= &self.explained;
        self.explained |= &hits;
        while let Some(bow) = hits.first() {
            let [across, down] = Axis::BOTH.map(|axis| hits.run_lengths(bow, axis)[1]);
            let ship = Hull::new(1 + across.max(down), Axis::down_if(down > across), bow);
            hits.remove_hull(ship, Halo::None);
            vectorized!(self.simd, self.belief.add_found(ship, &self.board.known.afloat));
        }
        self.shots_since_weighing = None;
    }

    #[inline(never)]
    fn reweigh(&mut self) {
        let WeightedBoard { known, map, .. } = &mut self.board;
        vectorized!(self.simd, {
            self.belief.reweigh(map, &known.afloat);
            map.set_biases(&self.biases);
        });
        self.shots_since_weighing = Some(0);
    }

    #[inline(always)]
    fn finishing_bias(&self, square: Square) -> Bias {
        // A miss in a ship's halo is of no use to the search.
        match self.board.known.rules.keeps_ships_apart() {
            true => 0,
            false => search_bias(self.board.map.sum(square), SEARCH_EXPONENT),
        }
    }

    /// Brings the weights up to date, and returns the best finishing shot if there is one.
    #[inline(always)]
    fn prepare(&mut self) -> Option<Square> {
        self.board.catch_up();
        if self.shots_since_weighing.is_none() {
            self.reweigh();
        }
        let finishing = self.board.finishing_shot(|square| self.finishing_bias(square));
        if finishing.is_none() {
            // No ship goes on from any hit, so even those that are not known to be sunk are whole ships.
            if self.board.known.hits != self.explained {
                self.explain(self.board.known.hits.clone());
            }
            let area = self.board.known.grid.area();
            if self.shots_since_weighing.is_none_or(|shots| shots * WEIGHINGS >= area) {
                self.reweigh();
            }
        }
        finishing
    }
}

impl<S: Simd> Hunter for Adaptive<S> {
    fn studies(&self) -> bool {
        true
    }

    fn study(&mut self, past: &[Hull]) {
        self.belief.habits.learn(past);
    }

    fn begin(&mut self, _: u32) -> Result<(), Fault> {
        self.board.begin(&self.empty_board);
        self.belief.begin();
        self.explained.clear();
        self.shots_since_weighing = None;
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        vectorized!(self.simd, Ok(self.prepare().unwrap_or_else(|| self.board.searching_shot())))
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.shots_since_weighing = self.shots_since_weighing.map(|shots| shots + 1);
        let afloat = self.board.known.afloat.cells();
        if !self.board.hears_plain_miss(square, reply) {
            self.board.known.hear(square, reply);
        }
        if afloat != self.board.known.afloat.cells() {
            let mut sunk = self.board.known.hits.clone();
            sunk -= &self.board.known.open;
            self.explain(sunk);
        }
    }

    fn heat_map(&mut self) -> Option<Vec<f64>> {
        self.prepare();
        Some(self.board.heat_map(&|square| self.finishing_bias(square)))
    }
}

#[cfg(test)]
mod tests;
