//! A number for each spot of a small board.
//!
//! Every operation works spot by spot in basic IEEE arithmetic, so all CPUs agree to the bit.

use std::ops::{Index, IndexMut};

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::Board;

const SPOTS: usize = (Board::SIDE * Board::STRIDE).next_multiple_of(8);

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in super::super) struct Map([f32; SPOTS]);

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

    /// Adds `other` times `factor`, moved so many spots later in reading order.
    #[inline(always)]
    pub fn add_moved(&mut self, other: &Self, by: isize, factor: f32) {
        let (to, from) = (by.max(0) as usize, (-by).max(0) as usize);
        for (sum, term) in self.0[to.min(SPOTS)..].iter_mut().zip(&other.0[from..]) {
            *sum += term * factor;
        }
    }

    /// The first spot with the highest number.
    #[inline(always)]
    pub fn peak<S: Simd>(&self, simd: S) -> usize {
        let eights = self.0.as_chunks::<8>().0;
        let mut most = f32x8::splat(simd, f32::MIN);
        for eight in eights {
            most = most.max(f32x8::load_array_ref(simd, eight));
        }
        let (most, mut peaks) = (most.reduce_max(), 0u128);
        for (at, eight) in eights.iter().enumerate() {
            peaks |= u128::from(f32x8::load_array_ref(simd, eight).simd_eq(most).to_bitmask())
                << (8 * at);
        }
        peaks.trailing_zeros() as usize % SPOTS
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
