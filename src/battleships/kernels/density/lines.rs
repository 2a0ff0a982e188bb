//! A set of squares kept by row and by column, so that a run along either is found with one scan.

use crate::battleships::Cell;
use crate::battleships::geometry::{Axis, Grid};

/// The lines of an axis. As a power of two, a remainder by it spares a bounds check.
const LINES: usize = 128;

/// By axis and line, a bit for each cell.
#[derive(Clone)]
pub(super) struct Lines([[u128; LINES]; 2]);

/// The number of a cell's line, and its place in that.
#[inline(always)]
fn locate(Cell { row, column }: Cell, axis: Axis) -> (usize, usize) {
    if axis == Axis::Across { (row % LINES, column % 128) } else { (column % LINES, row % 128) }
}

impl Lines {
    pub const EMPTY: Self = Self([[0; LINES]; 2]);

    pub fn fill(&mut self, grid: Grid) {
        self.0[Axis::Across][..grid.rows].fill((1 << grid.columns) - 1);
        self.0[Axis::Down][..grid.columns].fill((1 << grid.rows) - 1);
    }

    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        for axis in Axis::BOTH {
            let (line, place) = locate(cell, axis);
            self.0[axis][line] ^= 1 << place;
        }
    }

    /// How many cells in an unbroken line are in the set: before this one, and after it.
    #[inline(always)]
    pub fn run_lengths(&self, cell: Cell, axis: Axis) -> [usize; 2] {
        let (line, place) = locate(cell, axis);
        let cells = self.0[axis][line];
        [
            (cells << 1 << (127 - place)).leading_ones() as usize,
            (cells >> 1 >> place).trailing_ones() as usize,
        ]
    }
}
