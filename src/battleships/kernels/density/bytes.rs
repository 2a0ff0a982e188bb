//! The density map with a byte lane for each square. Byte shuffles look up an entry of [`Fits`] in
//! every lane at once, so on a board of a few vectors the whole map is soon worked out afresh.

use std::array;
use std::hint::select_unpredictable;

use super::runs::HitRuns;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, Grid, SMALL_SIDE, Square};
use crate::battleships::hunters::density::{DensityMap, Fits, TIE_RANKS, tie_rank};
use crate::battleships::knowledge::Afloat;
use crate::battleships::{Cell, Rules};
use crate::simd::{Isa, Vector};

/// The squares of the largest board for which this beats a [`ScoreMap`](super::scores::ScoreMap).
pub(super) const MOST_SQUARES: usize = 448;
/// Beyond a small board, distances stop here, so that the sum of two is an index of a byte shuffle.
const FARTHEST: usize = 7;

/// For each direction (left, right, up, down) and square: the steps to the nearest blocked one.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Distances<const SQUARES: usize>([[u8; SQUARES]; 4]);

pub(super) struct ByteMap<I, B, const SQUARES: usize> {
    isa: I,
    longer_side: usize,
    /// Those that hold the board.
    vectors: usize,
    distances: Distances<SQUARES>,
    empty_board: Distances<SQUARES>,
    /// The distances to a single blocked square, number `SQUARES`. A window into this moves it
    /// anywhere. Across, they run on into other rows, where the edge of the board is always nearer.
    to_one_block: [[[u8; SQUARES]; 2]; 4],
    tie_ranks: [u8; SQUARES],
    /// [`Fits`] times [`TIE_RANKS`], modulo 256.
    fits: [u8; 16],
    runs: HitRuns<B>,
}

/// Whether it serves these rules, under which every square's score must fit a byte.
pub(in super::super) fn fits_bytes(rules: &Rules) -> bool {
    let grid = rules.grid();
    (grid.is_small() || (grid.table_length() <= MOST_SQUARES && rules.fleet()[0] <= FARTHEST))
        && (2 * rules.ship_cells() as u32 + 1) * TIE_RANKS <= 256
}

impl<I: Isa, B: SquareSet, const SQUARES: usize> ByteMap<I, B, SQUARES> {
    pub fn new(isa: I, rules: &Rules) -> Self {
        let grid @ Grid { rows, columns, stride } = rules.grid();
        let farthest = if grid.is_small() { SMALL_SIDE } else { FARTHEST };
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
        Self {
            isa,
            longer_side: grid.longer_side(),
            vectors: grid.table_length().div_ceil(I::BYTES),
            distances: empty_board,
            empty_board,
            to_one_block,
            tie_ranks,
            fits: [0; 16],
            runs: HitRuns::new(grid),
        }
    }

    /// For a small board it is a constant, so the loops are unrolled.
    #[inline(always)]
    fn vectors(&self) -> usize {
        if SQUARES < MOST_SQUARES {
            SQUARES / I::BYTES
        } else {
            self.vectors.min(SQUARES / I::BYTES)
        }
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8], vector: usize) -> Vector<I, u8> {
        Vector::load(self.isa, &bytes[vector * I::BYTES..])
    }
}

impl<I: Isa, B: SquareSet, const SQUARES: usize> DensityMap for ByteMap<I, B, SQUARES> {
    type Set = B;

    #[inline]
    fn longest_line(&self) -> usize {
        // A run of hits may be as long as the board.
        if SQUARES < MOST_SQUARES { SMALL_SIDE } else { self.longer_side.max(2 * FARTHEST) }
    }

    #[inline]
    fn clear(&mut self) {
        self.distances = self.empty_board;
    }

    #[inline(always)]
    fn block(&mut self, square: Square, _: &Fits) {
        let window = SQUARES - square.index().min(SQUARES - 1);
        for vector in 0..self.vectors() {
            for direction in 0..4 {
                let to_square = &self.to_one_block[direction].as_flattened()[window..][..SQUARES];
                let nearest = self
                    .load(&self.distances.0[direction], vector)
                    .min(self.load(to_square, vector));
                nearest.store(&mut self.distances.0[direction][vector * I::BYTES..]);
            }
        }
    }

    #[inline(always)]
    fn reweigh(&mut self, fits: &Fits, _: &Afloat) {
        self.fits = array::from_fn(|line| (fits.0[line] * TIE_RANKS) as u8);
    }

    #[inline]
    fn room(&self, square: Square, axis: Axis) -> [usize; 2] {
        let [back, forth] = &self.distances.0.as_chunks().0[axis];
        [usize::from(back[square]) - 1, usize::from(forth[square]) - 1]
    }

    #[inline(always)]
    fn densest(&mut self, _: &Fits) -> Square {
        let (mut highest, mut scores) = (Vector::zero(self.isa), [0; SQUARES]);
        for vector in 0..self.vectors() {
            let (mut score, fits) = (self.load(&self.tie_ranks, vector), self.fits);
            for [back, forth] in self.distances.0.as_chunks().0 {
                let (back, forth) = (self.load(back, vector), self.load(forth, vector));
                score += (back + forth).look_up(fits) - back.look_up(fits) - forth.look_up(fits);
            }
            score.store(&mut scores[vector * I::BYTES..]);
            highest = highest.max(score);
        }
        let (highest, mut first) = (highest.highest(), 0);
        for vector in (0..self.vectors()).rev() {
            let lanes = self.load(&scores, vector).equals(highest).bits();
            let here = vector * I::BYTES + lanes.trailing_zeros() as usize;
            first = select_unpredictable(lanes == 0, first, here);
        }
        Square::new(first)
    }

    #[inline(always)]
    fn note_open_hits(&mut self, open: &B) {
        self.runs.catch_up(open);
    }

    #[inline]
    fn hits_beside(&self, _: &B, square: Square, axis: Axis) -> [usize; 2] {
        self.runs.beside(square, axis)
    }
}
