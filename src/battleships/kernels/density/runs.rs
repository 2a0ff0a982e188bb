//! The runs of open hits that end at each square, kept up to date. Looking them up is quicker than
//! scanning for them at each square of the frontier.

use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, Grid, Square};

#[derive(Clone)]
pub(super) struct HitRuns<B> {
    /// The hits that `lengths` accounts for.
    open: B,
    stride: usize,
    /// For each square and axis, the hits in a row before it and after it. The table has a spare
    /// row above the board and another below it.
    lengths: Box<[[[u8; 2]; 2]]>,
}

impl<B: SquareSet> HitRuns<B> {
    pub fn new(grid: Grid) -> Self {
        let lengths = vec![[[0; 2]; 2]; grid.table_length() + 2 * grid.stride].into();
        Self { open: B::empty(grid), stride: grid.stride, lengths }
    }

    /// The hits in a row before and after a square that is not an open hit itself.
    #[inline]
    pub fn beside(&self, square: Square, axis: Axis) -> [usize; 2] {
        self.lengths[square.forward(self.stride)][axis].map(usize::from)
    }

    /// Adds the hits that are new in `open`, or starts afresh if some have been closed.
    #[inline(always)]
    pub fn catch_up(&mut self, open: &B) {
        let Self { open: noted, stride, lengths } = self;
        if !noted.is_within(open) {
            noted.clear();
            lengths.fill([[0; 2]; 2]);
        }
        noted.grow_to(
            open,
            #[inline(always)]
            |hit| {
                let hit = hit.forward(*stride);
                for (axis, step) in [(Axis::Across, 1), (Axis::Down, *stride)] {
                    let [before, after] = lengths[hit][axis].map(usize::from);
                    let length = (before + 1 + after) as u8;
                    lengths[hit.back((before + 1) * step)][axis][1] = length;
                    lengths[hit.forward((after + 1) * step)][axis][0] = length;
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleships::bitboard::SmallBoard;
    use crate::rng::{Rng, Stream};

    #[test]
    fn runs_equal_a_scan_as_hits_come_and_go() {
        let (mut rng, board) = (Rng::new(1, Stream::Hunter, 0), SmallBoard::full(Grid::SMALL));
        let (mut runs, mut open) = (HitRuns::new(Grid::SMALL), SmallBoard::EMPTY);
        for _ in 0..500 {
            let hit = SmallBoard::only(board.nth(rng.below(100)));
            open = if open.meets(&hit) { open - hit } else { open | hit };
            runs.catch_up(&open);
            for square in board - open {
                for axis in Axis::BOTH {
                    assert_eq!(runs.beside(square, axis), open.run_lengths(square, axis));
                }
            }
        }
    }
}
