//! A number for each spot of a small board.
//!
//! Every operation works spot by spot in basic IEEE arithmetic, so all CPUs agree to the bit.

use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Sub};

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::Board;

const SPOTS: usize = (Board::SIDE * Board::STRIDE).next_multiple_of(8);

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::games::battleships) struct Map([f32; SPOTS]);

impl Map {
    pub const ZERO: Self = Self([0.0; SPOTS]);

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        let mut map = Self::ZERO;
        for spot in 0..SPOTS {
            map.0[spot] = value(spot);
        }
        map
    }

    /// Adds `amount` at each of these cells.
    #[inline(always)]
    pub fn add_at<S: Simd>(&mut self, simd: S, cells: Board, amount: f32) {
        let (amount, zero) = (f32x8::splat(simd, amount), f32x8::splat(simd, 0.0));
        let first_bits = u32x8::from_fn(simd, |lane| 1 << lane);
        for (at, eight) in self.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let (word, bits) =
                ((cells.0[at / 8] >> (at / 4 % 2 * 32)) as u32, first_bits << (at as u32 % 4 * 8));
            let added = (bits & word).simd_eq(0).select(zero, amount);
            (f32x8::load_array(simd, *eight) + added).store_array(eight);
        }
    }

    /// `amount` at these cells, and 0 elsewhere.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, cells: Board, amount: f32) -> Self {
        let mut map = Self::ZERO;
        map.add_at(simd, cells, amount);
        map
    }

    /// The sum of `copies` of it. The first is moved `first` spots on in reading order, and each
    /// other `step` further.
    #[inline(always)]
    pub fn smeared(&self, first: isize, step: usize, copies: usize) -> Self {
        let (mut padded, mut sum) = ([0.0; 3 * SPOTS], Self::ZERO);
        padded[SPOTS..2 * SPOTS].copy_from_slice(&self.0);
        for copy in 0..copies {
            let by = first + (copy * step) as isize;
            let moved = &padded[SPOTS.wrapping_add_signed(-by)..][..SPOTS];
            sum = Self::from_fn(|spot| sum[spot] + moved[spot]);
        }
        sum
    }

    #[inline(always)]
    pub fn at_least(self, floor: f32) -> Self {
        Self::from_fn(|spot| if self[spot] > floor { self[spot] } else { floor })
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

    /// The first of these cells with the highest number.
    #[inline(always)]
    pub fn highest(&self, cells: Board) -> Option<usize> {
        cells.spots().reduce(|best, spot| if self[spot] > self[best] { spot } else { best })
    }
}

impl Index<usize> for Map {
    type Output = f32;

    #[inline(always)]
    fn index(&self, spot: usize) -> &f32 {
        &self.0[spot]
    }
}

impl IndexMut<usize> for Map {
    #[inline(always)]
    fn index_mut(&mut self, spot: usize) -> &mut f32 {
        &mut self.0[spot]
    }
}

macro_rules! spotwise {
    ($($Op:ident $op:ident),*) => {$(
        impl $Op for Map {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self::from_fn(|spot| self[spot].$op(other[spot]))
            }
        }

        impl $Op<f32> for Map {
            type Output = Self;

            #[inline(always)]
            fn $op(self, number: f32) -> Self {
                Self::from_fn(|spot| self[spot].$op(number))
            }
        }
    )*};
}
spotwise!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Map {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
