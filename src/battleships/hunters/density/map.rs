//! The free squares around every square, and so its density. It is updated incrementally: a
//! blocked square changes only its own row and column.

use super::Fits;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, Halo, Square};
use crate::battleships::knowledge::Afloat;
use crate::battleships::{Cell, Rules};

/// How many ranks [`tie_rank`] has.
pub(in crate::battleships) const TIE_RANKS: u32 = 4;

/// Breaks ties. Where ships touch, shots on one colour of a chessboard leave the fewest gaps for
/// the smallest ship. Where they do not, the halos of other ships push ships towards the edges.
pub(in crate::battleships) fn tie_rank(Cell { row, column }: Cell, rules: &Rules) -> u8 {
    let on_edge = |at, length| u8::from(at == 0 || at + 1 == length);
    match rules.halo() == Halo::Full {
        false => 2 * u8::from((row + column) % 2 == 0) + u8::from(row > column),
        true => on_edge(row, rules.grid().rows) + on_edge(column, rules.grid().columns),
    }
}

pub(in crate::battleships) trait DensityMap {
    type Set: SquareSet;

    /// How far it reads [`Fits`].
    fn longest_line(&self) -> usize;

    /// Frees the whole board.
    fn clear(&mut self);

    fn block(&mut self, square: Square, fits: &Fits);

    /// Tells it that the ships afloat have changed, and so `fits`.
    fn reweigh(&mut self, fits: &Fits, afloat: &Afloat);

    /// The free squares before and after a free one. Where no ship afloat reaches so far, any
    /// number will do that none reaches.
    fn room(&self, square: Square, axis: Axis) -> [usize; 2];

    /// The first square with the highest density, by [`tie_rank`] among equals.
    fn densest(&mut self, fits: &Fits) -> Square;

    /// The positions that cover a free square.
    #[inline(always)]
    fn density(&self, square: Square, fits: &Fits) -> u32 {
        let [left, right] = self.room(square, Axis::Across);
        let [up, down] = self.room(square, Axis::Down);
        fits.covering(left, 1, right) + fits.covering(up, 1, down)
    }

    /// Lets it prepare for [`Self::hits_beside`].
    fn note_open_hits(&mut self, _open: &Self::Set) {}

    /// The open hits in an unbroken line before and after an untried square.
    fn hits_beside(&self, open: &Self::Set, square: Square, axis: Axis) -> [usize; 2] {
        open.run_lengths(square, axis)
    }
}

/// The map for any board and fleet.
pub(in crate::battleships) struct PlainMap {
    grid: Grid,
    free: Bitboard,
    /// By square and axis: the free squares before and after.
    room: Box<[[[u8; 2]; 2]]>,
    /// The `free` and `room` of the empty board.
    at_first: (Bitboard, Box<[[[u8; 2]; 2]]>),
    tie_ranks: Box<[u8]>,
    /// By square, density and tie rank in one number. Those of `stale` squares are out of date.
    scores: Box<[i32]>,
    stale: Bitboard,
}

impl PlainMap {
    pub fn new(rules: &Rules) -> Self {
        let (grid, length) = (rules.grid(), rules.grid().table_length());
        let (mut room, mut tie_ranks) = (vec![[[0; 2]; 2]; length], vec![0; length]);
        for cell in grid.cells() {
            let to_edges = |at: usize, length: usize| [at as u8, (length - 1 - at) as u8];
            let index = grid.square(cell).index();
            room[index] = [to_edges(cell.column, grid.columns), to_edges(cell.row, grid.rows)];
            tie_ranks[index] = tie_rank(cell, rules);
        }
        Self {
            grid,
            free: Bitboard::full(grid),
            room: room.clone().into(),
            at_first: (Bitboard::full(grid), room.into()),
            tie_ranks: tie_ranks.into(),
            scores: vec![0; length].into(),
            stale: Bitboard::full(grid),
        }
    }
}

impl DensityMap for PlainMap {
    type Set = Bitboard;

    fn longest_line(&self) -> usize {
        self.grid.longer_side()
    }

    fn clear(&mut self) {
        self.free.clone_from(&self.at_first.0);
        self.room.copy_from_slice(&self.at_first.1);
    }

    fn block(&mut self, square: Square, _: &Fits) {
        self.free.remove(square);
        self.scores[square] = 0;
        for axis in Axis::BOTH {
            let ([before, after], step) = (self.room[square][axis], axis.step(self.grid.stride));
            for between in 0..before {
                let earlier = square.back((usize::from(between) + 1) * step);
                self.room[earlier][axis][1] = between;
                self.stale.insert(earlier);
            }
            for between in 0..after {
                let later = square.forward((usize::from(between) + 1) * step);
                self.room[later][axis][0] = between;
                self.stale.insert(later);
            }
        }
    }

    fn reweigh(&mut self, _: &Fits, _: &Afloat) {
        self.stale.clone_from(&self.free);
    }

    #[inline]
    fn room(&self, square: Square, axis: Axis) -> [usize; 2] {
        self.room[square][axis].map(usize::from)
    }

    fn densest(&mut self, fits: &Fits) -> Square {
        self.stale &= &self.free;
        for square in self.stale.squares() {
            let score = self.density(square, fits) * TIE_RANKS + u32::from(self.tie_ranks[square]);
            self.scores[square] = score as i32;
        }
        self.stale.clear();
        let highest = self.scores.iter().copied().max();
        Square::new(self.scores.iter().position(|&score| Some(score) == highest).unwrap_or(0))
    }
}
