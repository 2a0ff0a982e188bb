//! A number for each square of a small board.
//!
//! Every operation works square by square in basic IEEE arithmetic, so all CPUs agree to the bit.

use std::hint::black_box;
use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Sub};

use fearless_simd::{f32x16, prelude::*};

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{SMALL_SIDE, SMALL_STRIDE, Square};
use crate::simd::{Isa, baseline};

/// The squares of a small board fill seven vectors of 16.
const SQUARES: usize = 7 * 16;
const _: () = assert!(SMALL_SIDE * SMALL_STRIDE <= SQUARES);

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct SquareMap([f32; SQUARES]);

impl SquareMap {
    pub const ZERO: Self = Self([0.0; SQUARES]);

    #[inline(always)]
    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        for number in &mut self.0 {
            *number = change(*number);
        }
        self
    }

    #[inline(always)]
    fn zip(mut self, others: &[f32], join: impl Fn(f32, f32) -> f32) -> Self {
        for (at, number) in self.0.iter_mut().enumerate() {
            *number = join(*number, others[at]);
        }
        self
    }

    /// Adds `amount` at each of these squares.
    #[inline(always)]
    pub(in crate::battleships) fn add_at(
        &mut self,
        isa: impl Isa,
        squares: SmallBoard,
        amount: f32,
    ) {
        for (at, sixteen) in self.0.as_chunks_mut().0.iter_mut().enumerate() {
            isa.add_where(sixteen, (squares.0[at / 4] >> (at % 4 * 16)) as u16, amount);
        }
    }

    /// A map with `amount` at these squares, and 0 elsewhere.
    #[inline(always)]
    pub fn of(squares: SmallBoard, amount: f32) -> Self {
        let mut map = Self::ZERO;
        map.add_at(baseline(), squares, amount);
        map
    }

    #[inline(always)]
    pub fn at_least(self, floor: f32) -> Self {
        self.map(|number| if number > floor { number } else { floor })
    }

    /// The sum over the four squares beside each, and over the four at its corners.
    #[inline(always)]
    pub fn around(&self) -> [Self; 2] {
        let (mut padded, up) = (Padded::ZERO, -(SMALL_STRIDE as isize));
        let across = padded.set(self).shifted_sum(-1, 2, 2);
        let down = padded.shifted_sum(up, 2 * SMALL_STRIDE, 2);
        [across + down, padded.set(&across).shifted_sum(up, 2 * SMALL_STRIDE, 2)]
    }

    /// The highest number, or 0 if that is more.
    #[inline(always)]
    pub fn most(&self) -> f32 {
        let columns = columns(|at| self.0[at], |a, b| if a > b { a } else { b });
        columns.reduce_max().max(0.0)
    }

    #[inline(always)]
    pub fn total(&self) -> f32 {
        sum(columns(|at| self.0[at], f32::add))
    }

    /// The total of the product of two maps.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        sum(columns(|at| self.0[at] * other.0[at], f32::add))
    }

    /// The first of these squares with the highest number.
    #[inline(always)]
    pub fn highest(&self, squares: SmallBoard) -> Option<Square> {
        squares
            .squares()
            .reduce(|best, square| if self[square] > self[best] { square } else { best })
    }
}

/// Joins the numbers of a map down to 16, in a fixed order that vectors can keep.
#[inline(always)]
fn columns(number: impl Fn(usize) -> f32, join: impl Fn(f32, f32) -> f32) -> f32x16<impl Simd> {
    let mut columns = [0.0; 16];
    for (column, joined) in columns.iter_mut().enumerate() {
        let at = |row: usize| number(16 * row + column);
        let upper = join(join(at(0), at(1)), join(at(2), at(3)));
        *joined = join(upper, join(join(at(4), at(5)), at(6)));
    }
    // Without this barrier, the loop above would get vectors no wider than those that follow it.
    f32x16::load_array_ref(baseline(), black_box(&columns))
}

#[inline(always)]
fn sum<S: Simd>(columns: f32x16<S>) -> f32 {
    let (low, high) = columns.split();
    let (low, high) = (low + high).split();
    let four = low + high;
    (four[0] + four[2]) + (four[1] + four[3])
}

/// A map with zeros before and after it, so that it can be read at an offset. Writing the zeros takes
/// as long as a sum does, so a loop makes one of these and reuses it.
#[repr(align(64))]
pub(in crate::battleships) struct Padded([f32; 3 * SQUARES]);

impl Padded {
    pub const ZERO: Self = Self([0.0; 3 * SQUARES]);

    #[inline(always)]
    pub fn set(&mut self, map: &SquareMap) -> &Self {
        self.0[SQUARES..2 * SQUARES].copy_from_slice(&map.0);
        self
    }

    /// The sum of `copies` of the map. The first is moved `first` squares on in reading order, and each
    /// other `step` further.
    #[inline(always)]
    pub fn shifted_sum(&self, first: isize, step: usize, copies: usize) -> SquareMap {
        let mut sum = SquareMap::ZERO;
        for copy in 0..copies {
            let by = first + (copy * step) as isize;
            let moved = &self.0[SQUARES.wrapping_add_signed(-by)..][..SQUARES];
            sum = sum.zip(moved, f32::add);
        }
        sum
    }
}

impl Index<Square> for SquareMap {
    type Output = f32;

    #[inline(always)]
    fn index(&self, square: Square) -> &f32 {
        &self.0[square]
    }
}

impl IndexMut<Square> for SquareMap {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut f32 {
        &mut self.0[square]
    }
}

macro_rules! elementwise {
    ($($Op:ident $op:ident),*) => {$(
        impl $Op for SquareMap {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                self.zip(&other.0, f32::$op)
            }
        }

        impl $Op<f32> for SquareMap {
            type Output = Self;

            #[inline(always)]
            fn $op(self, number: f32) -> Self {
                self.map(|ours| ours.$op(number))
            }
        }
    )*};
}
elementwise!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for SquareMap {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
