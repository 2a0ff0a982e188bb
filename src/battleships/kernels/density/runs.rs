//! The runs of open hits that end at each square of a small board, kept up to date. Looking them
//! up is quicker than scanning for them at each square of the frontier.

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, SMALL_STRIDE, Square};

/// A spare row lies before the board, and another after it.
const MARGIN: usize = SMALL_STRIDE;

pub(super) struct HitRuns {
    open: SmallBoard,
    /// By square and axis: the hits in a row before it and after it.
    lengths: [[[u8; 2]; 2]; SmallBoard::SQUARES + MARGIN],
}

impl HitRuns {
    pub const NONE: Self = Self { open: SmallBoard::EMPTY, lengths: [[[0; 2]; 2]; _] };

    /// For a square that is no open hit itself.
    #[inline]
    pub fn beside(&self, square: Square, axis: Axis) -> [usize; 2] {
        self.lengths[square.forward(MARGIN)][axis].map(usize::from)
    }

    #[inline(always)]
    pub fn catch_up(&mut self, open: SmallBoard) {
        if !(self.open - open).is_empty() {
            *self = Self::NONE;
        }
        for hit in open - self.open {
            for axis in Axis::BOTH {
                let ([before, after], step) = (self.beside(hit, axis), axis.step(SMALL_STRIDE));
                let length = (before + 1 + after) as u8;
                self.lengths[hit.forward(MARGIN).back((before + 1) * step)][axis][1] = length;
                self.lengths[hit.forward(MARGIN + (after + 1) * step)][axis][0] = length;
            }
        }
        self.open = open;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleships::geometry::Grid;
    use crate::rng::{Rng, Stream};

    #[test]
    fn runs_equal_a_scan_as_hits_come_and_go() {
        let (mut rng, board) = (Rng::new(1, Stream::Hunter, 0), SmallBoard::full(Grid::SMALL));
        let (mut runs, mut open) = (HitRuns::NONE, SmallBoard::EMPTY);
        for _ in 0..500 {
            let hit = SmallBoard::only(board.nth(rng.below(100)));
            open = if open.meets(hit) { open - hit } else { open | hit };
            runs.catch_up(open);
            for square in board - open {
                for axis in Axis::BOTH {
                    assert_eq!(runs.beside(square, axis), open.run_lengths(square, axis));
                }
            }
        }
    }
}
