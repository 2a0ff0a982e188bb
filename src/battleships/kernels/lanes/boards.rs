//! Sets of cells of many small boards, transposed: a vector for each row, a lane for each board.

use crate::battleships::bitboard::SmallBoard;
use crate::battleships::geometry::{SMALL_SIDE as SIDE, SMALL_STRIDE as STRIDE};
use crate::simd::{Isa, Vector, WIDEST};

pub(super) const MOST_LANES: usize = WIDEST / 2;

/// In each lane a number, or the cells of a line as bits.
pub(super) type Line<I> = Vector<I, i16>;

/// Cells of the row and of the column through one cell, in each lane. Axis 0 runs across, with a
/// bit for each column, and axis 1 down, with a bit for each row.
pub(super) type Cross<I> = [Line<I>; 2];

/// A set of cells in each lane, as rows with a bit for each column.
#[derive(Clone, Copy)]
pub(super) struct Boards<I: Isa>(pub [Line<I>; SIDE]);

/// The number of cells in each lane, counted four at a time by a byte shuffle.
#[inline(always)]
pub(super) fn count_bits<I: Isa>(line: Line<I>) -> Line<I> {
    const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    let by_byte = (line & 0x0f0f).look_up(ONES) + (line >> 4 & 0x0f0f).look_up(ONES);
    (by_byte & 0xff) + (by_byte >> 8)
}

/// `line` in the lanes where `of` has this bit, and nothing in the others.
#[inline(always)]
fn if_bit<I: Isa>(of: Line<I>, bit: usize, line: Line<I>) -> Line<I> {
    line & (of << (15 - bit as u32)) >> 15
}

/// 2 to the power of each lane, by a byte shuffle: the low byte looks up its own bits, and the high
/// byte those that are 8 higher.
#[inline(always)]
fn bit_at<I: Isa>(place: Line<I>) -> Line<I> {
    ((place * 0x0101) ^ 0x0800).look_up([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0])
}

/// The cross that holds only this square.
#[inline(always)]
pub(super) fn centre<I: Isa>(square: Line<I>) -> Cross<I> {
    // Up to square 127, this is a division by 11.
    let row = (square * 187) >> 11;
    [bit_at(square - row * STRIDE as i16), bit_at(row)]
}

impl<I: Isa> Boards<I> {
    /// Transposes one board into each lane. Lanes that get none are empty.
    #[inline(always)]
    pub fn of(isa: I, lanes: impl Iterator<Item = SmallBoard>) -> Self {
        // Each lane's 16-bit words, from which a row is two shifts.
        let mut words = [[0; MOST_LANES]; 8];
        for (lane, cells) in (0..Line::<I>::LANES).zip(lanes) {
            for (at, word) in words.iter_mut().enumerate() {
                word[lane] = (cells.0[at / 4] >> (at % 4 * 16)) as u16;
            }
        }
        let mut boards = Self([Vector::zero(isa); SIDE]);
        for (row, line) in boards.0.iter_mut().enumerate() {
            let (at, shift) = (row * STRIDE / 16, (row * STRIDE % 16) as u32);
            let (low, high) = (Vector::load(isa, &words[at]), Vector::load(isa, &words[at + 1]));
            *line = (low >> shift | high << 1 << (15 - shift)).cast() & ((1 << SIDE) - 1);
        }
        boards
    }

    /// The set in one lane.
    pub fn lane(&self, lane: usize) -> SmallBoard {
        let rows = self.0.iter().rev();
        SmallBoard::from_bits(
            rows.fold(0, |below, row| below << STRIDE | row.to_array()[lane] as u128),
        )
    }

    /// The number of cells in each lane.
    #[inline(always)]
    pub fn count(&self) -> Line<I> {
        let mut cells = Line::zero(self.0[0].isa);
        for row in self.0 {
            cells += count_bits(row);
        }
        cells
    }

    /// The cells of the set that lie in the row or the column of `centre`.
    #[inline(always)]
    pub fn cross(&self, centre: Cross<I>) -> Cross<I> {
        let zero = Line::zero(centre[0].isa);
        let mut cross = [zero; 2];
        for (at, &row) in self.0.iter().enumerate() {
            cross[0] |= if_bit(centre[1], at, row);
            cross[1] += (zero + (1 << at)).only_where(!(row & centre[0]).is_zero());
        }
        cross
    }

    /// Adds the cells that lie in one of these columns and one of these rows.
    #[inline(always)]
    pub fn insert(&mut self, [columns, rows]: Cross<I>) {
        for (at, row) in self.0.iter_mut().enumerate() {
            *row |= if_bit(rows, at, columns);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, [columns, rows]: Cross<I>) {
        for (at, row) in self.0.iter_mut().enumerate() {
            *row &= !if_bit(rows, at, columns);
        }
    }
}
