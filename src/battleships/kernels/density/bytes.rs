//! The density map with a byte lane for each square. A byte shuffle looks up an entry of [`Fits`]
//! in every lane at once, so on a board of a few vectors the whole map is soon worked out afresh.

use std::array;
use std::hint::select_unpredictable;
use std::rc::Rc;

use super::runs::HitRuns;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, Grid, SMALL_SIDE, Square};
use crate::battleships::hunters::density::{DensityMap, Fits, TIE_RANKS, tie_rank};
use crate::battleships::knowledge::Afloat;
use crate::battleships::{Cell, Rules};
use crate::simd::{Isa, Vector};

/// The squares of the largest board on which this map beats a [`ScoreMap`](super::scores::ScoreMap).
pub(super) const MOST_SQUARES: usize = 448;
/// On a large board distances stop here, so that the sum of two is still an index of a byte shuffle.
const FARTHEST: usize = 7;

/// For each direction (left, right, up, down) and square: the steps to the nearest blocked square.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Distances<const SQUARES: usize>([[u8; SQUARES]; 4]);

/// What never changes. The maps of all games share it, so that more of them fit the cache.
#[repr(C)]
struct Tables<const SQUARES: usize> {
    empty_board: Distances<SQUARES>,
    tie_ranks: [u8; SQUARES],
    /// The distances to a single blocked square, number `SQUARES`. A window into this table moves
    /// that square anywhere. Distances across run on into other rows, where an edge is always nearer.
    to_one_block: [[[u8; SQUARES]; 2]; 4],
}

#[derive(Clone)]
pub(super) struct ByteMap<I, B, const SQUARES: usize> {
    isa: I,
    grid: Grid,
    tables: Rc<Tables<SQUARES>>,
    distances: Distances<SQUARES>,
    /// [`Fits`] times [`TIE_RANKS`], modulo 256.
    fits: [u8; 16],
    runs: HitRuns<B>,
}

/// Whether the board is small enough for this map, and every square's score fits a byte.
pub(in super::super) fn fits_bytes(rules: &Rules) -> bool {
    let grid = rules.grid();
    (grid.is_small() || (grid.table_length() <= MOST_SQUARES && rules.fleet()[0] <= FARTHEST))
        && (2 * rules.ship_cells() as u32 + 1) * TIE_RANKS <= 256
}

impl<I: Isa, B: SquareSet, const SQUARES: usize> ByteMap<I, B, SQUARES> {
    const IS_SMALL: bool = SQUARES < MOST_SQUARES;

    pub fn new(isa: I, rules: &Rules) -> Self {
        let grid @ Grid { rows, columns, stride } = rules.grid();
        let farthest = if Self::IS_SMALL { SMALL_SIDE } else { FARTHEST };
        let (mut empty_board, mut tie_ranks) = (Distances([[0; SQUARES]; 4]), [0; SQUARES]);
        for cell @ Cell { row, column } in grid.cells() {
            let to_edges = [column + 1, columns - column, row + 1, rows - row];
            for (distances, to_edge) in empty_board.0.iter_mut().zip(to_edges) {
                distances[grid.square(cell)] = to_edge.min(farthest) as u8;
            }
            tie_ranks[grid.square(cell)] = tie_rank(cell, rules);
        }
        let mut to_one_block = [[[u8::MAX; SQUARES]; 2]; 4];
        for ([back, forth], step) in to_one_block.as_chunks_mut().0.iter_mut().zip([1, stride]) {
            for steps in (0..farthest).take_while(|steps| steps * step < SQUARES) {
                back.as_flattened_mut()[SQUARES + steps * step] = steps as u8;
                forth.as_flattened_mut()[SQUARES - steps * step] = steps as u8;
            }
        }
        let tables = Rc::new(Tables { empty_board, tie_ranks, to_one_block });
        Self { isa, grid, tables, distances: empty_board, fits: [0; 16], runs: HitRuns::new(grid) }
    }

    /// The vectors that hold the board. For a small board it is a constant, so loops are unrolled.
    #[inline(always)]
    fn vectors(&self) -> usize {
        let squares = if Self::IS_SMALL { SQUARES } else { self.grid.table_length().min(SQUARES) };
        squares.div_ceil(I::BYTES)
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8], vector: usize) -> Vector<I, u8> {
        Vector::load(self.isa, &bytes[vector * I::BYTES..])
    }
}

impl<I: Isa, B: SquareSet, const SQUARES: usize> DensityMap for ByteMap<I, B, SQUARES> {
    type Set = B;

    #[inline(always)]
    fn longest_line(&self) -> usize {
        // A run of hits may be as long as the board.
        if Self::IS_SMALL { SMALL_SIDE } else { self.grid.longer_side().max(2 * FARTHEST) }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.distances = self.tables.empty_board;
    }

    #[inline(always)]
    fn block(&mut self, square: Square) {
        let (tables, window) = (&*self.tables, SQUARES - square.index().min(SQUARES - 1));
        for vector in 0..self.vectors() {
            for direction in 0..4 {
                let to_square = &tables.to_one_block[direction].as_flattened()[window..][..SQUARES];
                let old = self.load(&self.distances.0[direction], vector);
                let new = old.min(self.load(to_square, vector));
                new.store(&mut self.distances.0[direction][vector * I::BYTES..]);
            }
        }
    }

    #[inline(always)]
    fn reweigh(&mut self, fits: &Fits, _: &Afloat) {
        self.fits = array::from_fn(|line| (fits.0[line] * TIE_RANKS) as u8);
    }

    #[inline(always)]
    fn room(&self, square: Square, axis: Axis) -> [usize; 2] {
        // On a small board the remainder spares a bounds check.
        let at = if Self::IS_SMALL { square.index() % SQUARES } else { square.index() };
        let [back, forth] = &self.distances.0.as_chunks().0[axis];
        [usize::from(back[at]) - 1, usize::from(forth[at]) - 1]
    }

    #[inline(always)]
    fn densest(&mut self, _: &Fits) -> Square {
        let (mut highest, mut scores) = (Vector::zero(self.isa), [0; SQUARES]);
        for vector in 0..self.vectors() {
            let (mut score, fits) = (self.load(&self.tables.tie_ranks, vector), self.fits);
            for [back, forth] in self.distances.0.as_chunks().0 {
                let (back, forth) = (self.load(back, vector), self.load(forth, vector));
                score += (back + forth).look_up(fits) - back.look_up(fits) - forth.look_up(fits);
            }
            score.store(&mut scores[vector * I::BYTES..]);
            highest = highest.max(score);
        }
        let (highest, mut first) = (highest.highest(), 0);
        for word in (0..(self.vectors() * I::BYTES).div_ceil(64)).rev() {
            let lanes = Vector::load(self.isa.wide(), &scores[64 * word..]).equals(highest).bits();
            let here = 64 * word + lanes.trailing_zeros() as usize;
            first = select_unpredictable(lanes == 0, first, here);
        }
        Square::new(first)
    }

    #[inline(always)]
    fn note_open_hits(&mut self, open: &B) {
        self.runs.catch_up(open);
    }

    #[inline(always)]
    fn hits_beside(&self, _: &B, square: Square, axis: Axis) -> [usize; 2] {
        self.runs.beside(square, axis)
    }
}
