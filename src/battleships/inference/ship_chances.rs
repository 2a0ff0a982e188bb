//! Where the ships of one length may lie along one axis, and sums over their positions.

use super::{Padded, SquareMap};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, SMALL_STRIDE, Square};

#[derive(Clone)]
pub struct ShipChances {
    pub length: usize,
    pub axis: Axis,
    /// By bow: the chance that such a ship lies there.
    pub chances: SquareMap,
}

impl ShipChances {
    /// The chance of the positions that a hit at `square` would leave all hit.
    #[inline(always)]
    pub fn completed_by(&self, square: Square, hits: SmallBoard) -> f32 {
        let all_hit = (hits | SmallBoard::only(square)).bows(self.length, self.axis);
        let bows = all_hit & SmallBoard::bows_covering(square, self.length, self.axis);
        bows.squares().map(|bow| self.chances[bow]).sum()
    }

    /// For each square, the sum of `by_bow` over the positions that cover it.
    #[inline(always)]
    pub fn spread(&self, by_bow: &Padded) -> SquareMap {
        by_bow.shifted_sum(0, self.step(), self.length)
    }

    /// For each bow, the sum of `by_square` over the squares of its position.
    #[inline(always)]
    pub fn gather(&self, by_square: &Padded) -> SquareMap {
        by_square.shifted_sum(self.back(self.length - 1), self.step(), self.length)
    }

    /// What [`Self::spread`] would add if the ship were a square longer at each end.
    #[inline(always)]
    pub fn spread_to_ends(&self, by_bow: &Padded) -> SquareMap {
        by_bow.shifted_sum(self.back(1), (self.length + 1) * self.step(), 2)
    }

    /// What [`Self::gather`] would add if the ship were a square longer at each end.
    #[inline(always)]
    pub fn gather_from_ends(&self, by_square: &Padded) -> SquareMap {
        by_square.shifted_sum(self.back(self.length), (self.length + 1) * self.step(), 2)
    }

    /// For each square, the sum over the two squares at the flanks of such a ship.
    #[inline(always)]
    pub fn flanks(&self, by_square: &Padded) -> SquareMap {
        let side = self.axis.other().step(SMALL_STRIDE);
        by_square.shifted_sum(-(side as isize), 2 * side, 2)
    }

    #[inline(always)]
    fn step(&self) -> usize {
        self.axis.step(SMALL_STRIDE)
    }

    #[inline(always)]
    fn back(&self, squares: usize) -> isize {
        -((squares * self.step()) as isize)
    }
}
