//! The density map of a small board with a byte lane for each square. Byte shuffles look up an
//! entry of [`Fits`] in every lane at once, so the whole map takes one or two dozen of them.

use std::array;

use super::runs::HitRuns;
use crate::battleships::Rules;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, SMALL_SIDE, SMALL_STRIDE, Square};
use crate::battleships::hunters::density::{DensityMap, Fits, TIE_RANKS, tie_rank};
use crate::battleships::knowledge::Afloat;
use crate::simd::{Isa, Vector};

const SQUARES: usize = SmallBoard::SQUARES;

/// For each direction (left, right, up, down) and square: the steps to the nearest blocked one.
#[derive(Clone, Copy)]
#[repr(align(64))]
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

pub(super) struct ByteMap<I> {
    isa: I,
    distances: Distances,
    empty_board: Distances,
    tie_ranks: [u8; SQUARES],
    /// [`Fits`] times [`TIE_RANKS`], modulo 256.
    fits: [u8; 16],
    runs: HitRuns,
}

/// Whether every square's score fits a byte.
pub(in super::super) fn fits_bytes(rules: &Rules) -> bool {
    rules.grid().is_small() && (2 * rules.ship_cells() as u32 + 1) * TIE_RANKS <= 256
}

impl<I: Isa> ByteMap<I> {
    pub fn new(isa: I, rules: &Rules) -> Self {
        let (grid, board) = (rules.grid(), SmallBoard::full(rules.grid()));
        let (mut empty_board, mut tie_ranks) = (Distances([[0; SQUARES]; 4]), [0; SQUARES]);
        for square in board {
            let room = Axis::BOTH.map(|axis| board.run_lengths(square, axis));
            for (distances, &room) in empty_board.0.iter_mut().zip(room.as_flattened()) {
                distances[square] = room as u8 + 1;
            }
            tie_ranks[square] = tie_rank(grid.cell(square), rules);
        }
        Self {
            isa,
            distances: empty_board,
            empty_board,
            tie_ranks,
            fits: [0; 16],
            runs: HitRuns::NONE,
        }
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8], at: usize) -> Vector<I, u8> {
        Vector::load(self.isa, &bytes[at..])
    }
}

impl<I: Isa> DensityMap for ByteMap<I> {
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
    fn block(&mut self, square: Square, _: &Fits) {
        for (direction, to_block) in TO_ONE_BLOCK.iter().enumerate() {
            let to_square = &to_block[SQUARES - square.index() % SQUARES..][..SQUARES];
            for at in (0..SQUARES).step_by(I::BYTES) {
                let nearest =
                    self.load(&self.distances.0[direction], at).min(self.load(to_square, at));
                nearest.store(&mut self.distances.0[direction][at..]);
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
        let index = square.index() % SQUARES;
        [usize::from(back[index]) - 1, usize::from(forth[index]) - 1]
    }

    #[inline(always)]
    fn densest(&mut self, _: &Fits) -> Square {
        let mut highest = Vector::zero(self.isa);
        let scores = &mut [highest; SQUARES / 32][..SQUARES / I::BYTES];
        for (vector, score) in scores.iter_mut().enumerate() {
            let (at, fits) = (vector * I::BYTES, self.fits);
            *score = self.load(&self.tie_ranks, at);
            for [back, forth] in self.distances.0.as_chunks().0 {
                let (back, forth) = (self.load(back, at), self.load(forth, at));
                *score += (back + forth).look_up(fits) - back.look_up(fits) - forth.look_up(fits);
            }
            highest = highest.max(*score);
        }
        let (highest, mut densest) = (highest.highest(), 0u128);
        for (vector, score) in scores.iter().enumerate() {
            densest |= u128::from(score.equals(highest).bits()) << (vector * I::BYTES);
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
