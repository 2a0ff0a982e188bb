//! The density map of a small board with a byte lane for each square. Byte shuffles look up 32
//! entries of [`Fits`] at once, so the whole map takes two dozen of them.

use std::array;

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::runs::HitRuns;
use crate::battleships::Rules;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, SMALL_SIDE, SMALL_STRIDE, Square};
use crate::battleships::hunters::density::{DensityMap, Fits, TIE_RANKS, tie_rank};

const SQUARES: usize = SmallBoard::SQUARES;
const VECTORS: usize = SQUARES / 32;

/// For each direction (left, right, up, down) and square: the steps to the nearest blocked one.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Distances([[u8; SQUARES]; 4]);

/// The distances to a single blocked square, number 128. A window into this moves it anywhere.
/// Across, they run on into other rows, where the edge of the board is always nearer.
static TO_ONE_BLOCK: [[u8; 2 * SQUARES]; 4] = {
    let (mut distances, mut at) = ([[u8::MAX; 2 * SQUARES]; 4], 0);
    while at < 4 * (SMALL_STRIDE + 1) {
        let (direction, steps) = (at % 4, at / 4);
        let offset = steps * [1, SMALL_STRIDE][direction / 2];
        distances[direction][[SQUARES + offset, SQUARES - offset][direction % 2]] = steps as u8;
        at += 1;
    }
    distances
};

pub(super) struct ByteMap<S: Simd> {
    distances: Distances,
    empty_board: Distances,
    tie_ranks: [u8; SQUARES],
    /// [`Fits`] times [`TIE_RANKS`], modulo 256.
    fits: u8x32<S>,
    runs: HitRuns,
}

/// Whether every square's score fits a byte.
pub(in super::super) fn fits_bytes(rules: &Rules) -> bool {
    rules.grid().is_small() && (2 * rules.ship_cells() as u32 + 1) * TIE_RANKS <= 256
}

impl<S: Simd> ByteMap<S> {
    pub fn new(simd: S, rules: &Rules) -> Self {
        let (grid, board) = (rules.grid(), SmallBoard::full(rules.grid()));
        let (mut empty_board, mut tie_ranks) = (Distances([[0; SQUARES]; 4]), [0; SQUARES]);
        for square in board {
            let room = Axis::BOTH.map(|axis| board.run_lengths(square, axis));
            for (distances, &room) in empty_board.0.iter_mut().zip(room.as_flattened()) {
                distances[square] = room as u8 + 1;
            }
            tie_ranks[square] = tie_rank(grid.cell(square), rules);
        }
        let fits = u8x32::splat(simd, 0);
        Self { distances: empty_board, empty_board, tie_ranks, fits, runs: HitRuns::NONE }
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8], vector: usize) -> u8x32<S> {
        u8x32::from_slice(self.fits.simd, &bytes[32 * vector..][..32])
    }
}

impl<S: Simd> DensityMap for ByteMap<S> {
    type Set = SmallBoard;

    #[inline]
    fn longest_line(&self) -> usize {
        SMALL_SIDE
    }

    #[inline]
    fn clear(&mut self) {
        self.distances = self.empty_board;
    }

    #[inline(always)]
    fn block(&mut self, square: Square) {
        for (direction, to_block) in TO_ONE_BLOCK.iter().enumerate() {
            let to_square = &to_block[SQUARES - square.index() % SQUARES..][..SQUARES];
            for vector in 0..VECTORS {
                let distances = self.load(&self.distances.0[direction], vector);
                let nearest = distances.min(self.load(to_square, vector));
                nearest.store_slice(&mut self.distances.0[direction][32 * vector..][..32]);
            }
        }
    }

    #[inline(always)]
    fn reweigh(&mut self, fits: &Fits) {
        let table: [u8; 16] = array::from_fn(|line| (fits.0[line] * TIE_RANKS) as u8);
        self.fits = u8x32::block_splat(u8x16::simd_from(self.fits.simd, table));
    }

    #[inline]
    fn room(&self, square: Square, axis: Axis) -> [usize; 2] {
        let [back, forth] = &self.distances.0.as_chunks().0[axis];
        let index = square.index() % SQUARES;
        [usize::from(back[index]) - 1, usize::from(forth[index]) - 1]
    }

    #[inline(always)]
    fn densest(&mut self, _: &Fits) -> Square {
        let mut scores = [self.fits; VECTORS];
        for (vector, score) in scores.iter_mut().enumerate() {
            *score = self.load(&self.tie_ranks, vector);
            for [back, forth] in self.distances.0.as_chunks().0 {
                let (back, forth) = (self.load(back, vector), self.load(forth, vector));
                *score += self.fits.swizzle_dyn_within_blocks(back + forth)
                    - self.fits.swizzle_dyn_within_blocks(back)
                    - self.fits.swizzle_dyn_within_blocks(forth);
            }
        }
        let highest = scores[0].max(scores[1]).max(scores[2].max(scores[3])).reduce_max();
        let mut densest = 0u128;
        for (vector, score) in scores.iter().enumerate() {
            densest |= u128::from(score.simd_eq(highest).to_bitmask()) << (32 * vector);
        }
        Square::new(densest.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn note_open_hits(&mut self, open: &SmallBoard) {
        self.runs.catch_up(*open);
    }

    #[inline]
    fn hits_beside(&self, _: &SmallBoard, square: Square, axis: Axis) -> [usize; 2] {
        self.runs.beside(square, axis)
    }
}
