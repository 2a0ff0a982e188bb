//! Sets of cells of sixteen small boards, transposed: a vector for each row, a lane for each board.

use fearless_simd::{i16x16, mask16x16, prelude::*};

use crate::battleships::bitboard::SmallBoard;
use crate::battleships::geometry::{SMALL_SIDE as SIDE, SMALL_STRIDE as STRIDE};

pub(super) const LANES: usize = 16;

/// Cells of the row and of the column through one cell, in each lane. Axis 0 runs across, with a
/// bit for each column, and axis 1 down, with a bit for each row.
pub(super) type Cross<S> = [i16x16<S>; 2];

/// By row, with a bit for each column.
#[derive(Clone, Copy)]
pub(super) struct Boards<S: Simd>(pub [i16x16<S>; SIDE]);

/// The lanes in which two lines share no cell.
#[inline(always)]
pub(super) fn apart<S: Simd>(line: i16x16<S>, other: i16x16<S>) -> mask16x16<S> {
    (line & other).simd_eq(0)
}

/// `line` in the lanes where `of` has this bit, and nothing in the others.
#[inline(always)]
fn if_bit<S: Simd>(of: i16x16<S>, bit: usize, line: i16x16<S>) -> i16x16<S> {
    line & (of << (15 - bit as u32)) >> 15
}

/// The cross that holds only this square.
#[inline(always)]
pub(super) fn centre<S: Simd>(square: i16x16<S>) -> Cross<S> {
    // Up to square 127, this is a division by 11.
    let row = (square * 187) >> 11;
    let (column, zero) = (square - row * STRIDE as i16, i16x16::splat(square.simd, 0));
    let mut centre = [zero; 2];
    for at in 0..SIDE as i16 {
        centre[0] |= column.simd_eq(at).select(zero + (1 << at), zero);
        centre[1] |= row.simd_eq(at).select(zero + (1 << at), zero);
    }
    centre
}

impl<S: Simd> Boards<S> {
    #[inline(always)]
    pub fn of(simd: S, lanes: &[SmallBoard; LANES]) -> Self {
        let (mut rows, mut boards) = ([[0; LANES]; SIDE], Self([i16x16::splat(simd, 0); SIDE]));
        for (lane, cells) in lanes.iter().enumerate() {
            for (at, row) in rows.iter_mut().enumerate() {
                row[lane] = (cells.bits() >> (at * STRIDE)) as i16;
            }
        }
        for (line, row) in boards.0.iter_mut().zip(rows) {
            *line = i16x16::load_array(simd, row) & ((1 << SIDE) - 1);
        }
        boards
    }

    pub fn lane(&self, lane: usize) -> SmallBoard {
        let rows = self.0.iter().rev();
        SmallBoard::from_bits(rows.fold(0, |below, row| below << STRIDE | row[lane] as u128))
    }

    #[inline(always)]
    pub fn count(&self) -> i16x16<S> {
        let mut count = i16x16::splat(self.0[0].simd, 0);
        for row in self.0 {
            count += row.count_ones();
        }
        count
    }

    /// Its cells in the row and the column of `centre`.
    #[inline(always)]
    pub fn cross(&self, centre: Cross<S>) -> Cross<S> {
        let zero = i16x16::splat(centre[0].simd, 0);
        let mut cross = [zero; 2];
        for (at, &row) in self.0.iter().enumerate() {
            cross[0] |= if_bit(centre[1], at, row);
            cross[1] |= apart(row, centre[0]).select(zero, zero + (1 << at));
        }
        cross
    }

    /// Adds the cells that lie in one of these columns and one of these rows.
    #[inline(always)]
    pub fn insert(&mut self, [columns, rows]: Cross<S>) {
        for (at, row) in self.0.iter_mut().enumerate() {
            *row |= if_bit(rows, at, columns);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, [columns, rows]: Cross<S>) {
        for (at, row) in self.0.iter_mut().enumerate() {
            *row &= !if_bit(rows, at, columns);
        }
    }
}
