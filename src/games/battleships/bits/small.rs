//! Tables and tricks for boards that fit two words.

use super::{Bits, SMALL};
use crate::simd::PLACES;

/// For each spot of a small board: the spots these distances before and after it.
const fn neighbours(distances: [u32; 2]) -> [Bits<SMALL>; 128] {
    let mut table = [Bits::EMPTY; 128];
    let mut spot = 0;
    while spot < 128 {
        let (cell, [near, far]) = (1u128 << spot, distances);
        let cells = cell << near | cell >> near | cell << far | cell >> far;
        table[spot] = Bits([cells as u64, (cells >> 64) as u64]);
        spot += 1;
    }
    table
}

/// The ships of each length with their bow at spot 0 of a small board, across and down.
pub(super) static LINES: [[u128; 16]; 2] = {
    let mut lines = [[0; 16]; 2];
    let mut length = 1;
    while length <= Bits::<SMALL>::STRIDE {
        lines[0][length] = lines[0][length - 1] << 1 | 1;
        lines[1][length] = lines[1][length - 1] << Bits::<SMALL>::STRIDE | 1;
        length += 1;
    }
    lines
};

/// The same for every bow, by length, axis and bow.
pub(super) static HULLS: [[[u128; 128]; 2]; Bits::<SMALL>::STRIDE] = {
    let (mut hulls, mut at) = ([[[0; 128]; 2]; Bits::<SMALL>::STRIDE], 0);
    while at < 256 * Bits::<SMALL>::STRIDE {
        let (length, axis, bow) = (at / 256, at / 128 % 2, at % 128);
        hulls[length][axis][bow] = LINES[axis][length] << bow;
        at += 1;
    }
    hulls
};

pub(super) static ITSELF: [Bits<SMALL>; 128] = neighbours([0, 0]);
pub(super) static BESIDE: [Bits<SMALL>; 128] = neighbours([1, 11]);
pub(super) static DIAGONAL: [Bits<SMALL>; 128] = neighbours([10, 12]);

impl Bits<SMALL> {
    /// A ship lies across on axis 0, and down on axis 1.
    #[inline(always)]
    pub fn hull(length: usize, axis: usize, bow: usize) -> Self {
        Self::split(HULLS[length][axis][bow])
    }

    /// The bows from which such a ship would cover `spot`.
    #[inline(always)]
    pub fn behind(spot: usize, length: usize, axis: usize) -> Self {
        let back = (length - 1) * Self::STEPS[axis];
        Self::hull(length, axis, spot.saturating_sub(back)) >> back.saturating_sub(spot)
    }
}

/// Finds the byte by running totals of set bits, and the bit within it by table: no branch.
#[inline(always)]
pub(super) fn nth_bit(word: u64, rank: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let pairs = word - (word >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    let passed = ((rank as u64 | 0x80) * ONES - totals) & (0x80 * ONES);
    let skipped = (passed.count_ones() * 8 % 64) as usize;
    let within = rank - usize::from((totals << 8 >> skipped) as u8);
    skipped + usize::from(PLACES[usize::from((word >> skipped) as u8)][within % 8])
}
