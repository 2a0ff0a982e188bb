//! A number for each square of a small board.
//!
//! Every operation works square by square in basic IEEE arithmetic, so all CPUs agree to the bit.

use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Sub};

use fearless_simd::{f32x8, prelude::*, u32x8};

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{SMALL_SIDE, SMALL_STRIDE, Square};

const SQUARES: usize = (SMALL_SIDE * SMALL_STRIDE).next_multiple_of(8);

#[repr(align(32))]
struct LaneMasks([[u32; 8]; 256]);

/// For each byte, its bits as lanes of all ones or all zeros.
static LANE_MASKS: LaneMasks = {
    let (mut masks, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        masks[at / 8][at % 8] = ((at as u32 / 8) >> (at % 8) & 1).wrapping_neg();
        at += 1;
    }
    LaneMasks(masks)
};

#[derive(Clone, Copy)]
#[repr(align(32))]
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
        for (number, &other) in self.0.iter_mut().zip(others) {
            *number = join(*number, other);
        }
        self
    }

    /// Adds `amount` at each of these squares.
    #[inline(always)]
    pub fn add_at<S: Simd>(&mut self, simd: S, squares: SmallBoard, amount: f32) {
        let (amount, bytes) = (u32x8::splat(simd, amount.to_bits()), squares.bits().to_le_bytes());
        for (eight, byte) in self.0.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
            let added = u32x8::load_array_ref(simd, &LANE_MASKS.0[usize::from(byte)]) & amount;
            (f32x8::load_array(simd, *eight) + added.bitcast::<f32x8<S>>()).store_array(eight);
        }
    }

    /// `amount` at these squares, and 0 elsewhere.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, squares: SmallBoard, amount: f32) -> Self {
        let mut map = Self::ZERO;
        map.add_at(simd, squares, amount);
        map
    }

    /// See [`Padded::shifted_sum`].
    #[inline(always)]
    pub fn shifted_sum(&self, first: isize, step: usize, copies: usize) -> Self {
        Padded::of(self).shifted_sum(first, step, copies)
    }

    #[inline(always)]
    pub fn at_least(self, floor: f32) -> Self {
        self.map(|number| if number > floor { number } else { floor })
    }

    /// The sum over the four squares beside each, and over the four at its corners.
    #[inline(always)]
    pub fn around(&self) -> [Self; 2] {
        let above_and_below =
            |map: &Self| map.shifted_sum(-(SMALL_STRIDE as isize), 2 * SMALL_STRIDE, 2);
        let across = self.shifted_sum(-1, 2, 2);
        [across + above_and_below(self), above_and_below(&across)]
    }

    #[inline(always)]
    pub fn squares_above<S: Simd>(&self, simd: S, floor: f32) -> SmallBoard {
        let mut bytes = [0; 16];
        for (byte, eight) in bytes.iter_mut().zip(self.0.as_chunks::<8>().0) {
            *byte = f32x8::load_array(simd, *eight).simd_gt(floor).to_bitmask() as u8;
        }
        SmallBoard::from_bits(u128::from_le_bytes(bytes))
    }

    /// The highest number, or 0 if that is more.
    #[inline(always)]
    pub fn most(&self) -> f32 {
        self.fold(|a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn total(&self) -> f32 {
        self.fold(|a, b| a + b)
    }

    /// Eight columns first, which is an order that vectors can keep.
    #[inline(always)]
    fn fold(&self, join: impl Fn(f32, f32) -> f32) -> f32 {
        let mut columns = [0.0; 8];
        for eight in self.0.as_chunks::<8>().0 {
            for (column, &number) in columns.iter_mut().zip(eight) {
                *column = join(*column, number);
            }
        }
        columns.into_iter().fold(0.0, join)
    }

    /// The first of these squares with the highest number.
    #[inline(always)]
    pub fn highest(&self, squares: SmallBoard) -> Option<Square> {
        squares
            .squares()
            .reduce(|best, square| if self[square] > self[best] { square } else { best })
    }
}

/// A map with zeros before and after it, so that it can be read at an offset. Writing those takes as
/// long as a sum, and so a hot loop keeps one.
pub(in crate::battleships) struct Padded([[f32; SQUARES]; 3]);

impl Padded {
    #[inline(always)]
    pub fn of(map: &SquareMap) -> Self {
        let mut padded = Self([[0.0; SQUARES]; 3]);
        padded.set(map);
        padded
    }

    #[inline(always)]
    pub fn set(&mut self, map: &SquareMap) -> &Self {
        self.0[1] = map.0;
        self
    }

    /// The sum of `copies` of the map. The first is moved `first` squares on in reading order, and each
    /// other `step` further.
    #[inline(always)]
    pub fn shifted_sum(&self, first: isize, step: usize, copies: usize) -> SquareMap {
        let mut sum = SquareMap::ZERO;
        for copy in 0..copies {
            let by = first + (copy * step) as isize;
            let moved = &self.0.as_flattened()[SQUARES.wrapping_add_signed(-by)..][..SQUARES];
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
