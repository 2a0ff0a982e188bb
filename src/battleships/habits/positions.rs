//! Numbers every position of every ship, so that a flat table can hold a value for each.

use std::ops::Range;

use crate::battleships::geometry::{Axis, Grid, Hull, LARGEST_SIDE};
use crate::battleships::{Cell, Rules};

/// Squares are handled in blocks of this many. One holds a 10 x 10 board, and fills whole vectors.
pub(in crate::battleships) const BLOCK: usize = 112;

/// The ships of one length.
#[derive(Clone)]
pub(in crate::battleships) struct Kind {
    pub length: usize,
    /// How many of them a fleet has.
    pub ships: usize,
    /// How many positions such a ship has on the empty board.
    pub positions: usize,
    /// The axes along which it fits the board. A ship of one cell lies across.
    pub axes: Vec<Axis>,
    /// Its entries of a table. Their number is a multiple of 8.
    pub entries: Range<usize>,
}

/// A table has a *sheet* for each kind and axis, which is indexed by the square of the bow. Tables
/// hold 0 where the ship would stick out of the board, and in a margin before each sheet. So a step
/// back from any square, by less than the ship's length, needs no test for the edge.
#[derive(Clone)]
pub(in crate::battleships) struct PositionIndex {
    pub grid: Grid,
    /// Longest first.
    pub kinds: Vec<Kind>,
    /// The entries of a sheet, which are whole blocks.
    pub sheet_length: usize,
    pub table_length: usize,
    /// By length: the number of the kind, and the first entry of its sheet for each axis.
    by_length: [(u32, [u32; 2]); LARGEST_SIDE + 1],
}

impl PositionIndex {
    pub fn new(rules: &Rules) -> Self {
        let grid = rules.grid();
        let sheet_length = grid.table_length().next_multiple_of(BLOCK);
        let mut by_length = [(0, [0; 2]); LARGEST_SIDE + 1];
        let mut kinds = Vec::new();
        let mut end = 0;
        for alike in rules.fleet().chunk_by(usize::eq) {
            let (length, start) = (alike[0], end);
            let fits = [length <= grid.columns, (2..=grid.rows).contains(&length)];
            let axes: Vec<_> = Axis::BOTH.into_iter().filter(|&axis| fits[axis]).collect();
            by_length[length].0 = kinds.len() as u32;
            for &axis in &axes {
                end += ((length - 1) * axis.step(grid.stride)).next_multiple_of(8);
                by_length[length].1[axis] = end as u32;
                end += sheet_length;
            }
            let positions = grid.positions(length);
            kinds.push(Kind { length, ships: alike.len(), positions, axes, entries: start..end });
        }
        Self { grid, kinds, sheet_length, table_length: end, by_length }
    }

    /// The number of the kind of this length, which the fleet must have.
    #[inline]
    pub fn kind_of(&self, length: usize) -> usize {
        self.by_length[length].0 as usize
    }

    /// The first entry of a sheet.
    #[inline]
    pub fn sheet(&self, length: usize, axis: Axis) -> usize {
        self.by_length[length].1[axis] as usize
    }

    #[inline]
    pub fn entry(&self, hull: Hull) -> usize {
        self.sheet(hull.length(), hull.axis) + hull.bow.index()
    }

    /// Every position of every kind.
    pub fn hulls(&self) -> impl Iterator<Item = Hull> {
        self.kinds.iter().flat_map(|kind| self.grid.hulls(kind.length))
    }

    /// A table with this value for each position.
    pub fn table<T: Clone + Default>(&self, value: impl Fn(Hull) -> T) -> Vec<T> {
        let mut table = vec![T::default(); self.table_length];
        self.hulls().for_each(|hull| table[self.entry(hull)] = value(hull));
        table
    }

    /// A sheet with this value for each cell of the board.
    pub fn by_square<T: Clone + Default>(&self, value: impl Fn(Cell) -> T) -> Vec<T> {
        let mut sheet = vec![T::default(); self.sheet_length];
        self.grid.cells().for_each(|cell| sheet[self.grid.square(cell).index()] = value(cell));
        sheet
    }

    /// Sets each of a kind's entries of `table` to the least value of `by_square` under that ship.
    /// `by_square` must be 0 off the board, and come from [`Self::padded_board`].
    #[inline]
    pub fn least_under(&self, by_square: &[u8], kind: &Kind, table: &mut [u8]) {
        for &axis in &kind.axes {
            let sheet = &mut table[self.sheet(kind.length, axis)..][..self.sheet_length];
            sheet.copy_from_slice(&by_square[..self.sheet_length]);
            for along in 1..kind.length {
                let further = &by_square[along * axis.step(self.grid.stride)..];
                sheet
                    .iter_mut()
                    .zip(further)
                    .for_each(|(least, &value)| *least = value.min(*least));
            }
        }
    }

    /// A zero for each square, and for those that a ship which sticks out of the board would cover.
    pub fn padded_board(&self) -> Vec<u8> {
        vec![0; self.sheet_length + self.kinds[0].length * self.grid.stride]
    }
}
