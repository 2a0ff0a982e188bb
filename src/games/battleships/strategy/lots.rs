//! A random order of the cells of a small board, for a whole game.
//!
//! Each cell draws a 16-bit lot, and lower lots come first. So all the cells that come before a
//! given one can be found with a few vector comparisons, instead of one at a time.

use std::array;

use fearless_simd::{i16x16, mask16x16, prelude::*};

use crate::games::battleships::bits::{Bits, SMALL};
use crate::rng::{Rng, Stream};

/// The vectors that hold a lot for every spot of the board.
const VECTORS: usize = (Bits::<SMALL>::SIDE * Bits::<SMALL>::STRIDE).div_ceil(16);

#[derive(Default)]
#[repr(align(32))]
pub(in crate::games::battleships) struct Lots([[i16; 16]; VECTORS]);

impl Lots {
    #[inline(always)]
    pub fn draw(&mut self, seed: u32) {
        let mut rng = Rng::new(seed.into(), Stream::Shooter, 0);
        for four in self.0.as_flattened_mut().as_chunks_mut::<4>().0 {
            let bytes = rng.word().to_le_bytes();
            *four = array::from_fn(|lot| i16::from_le_bytes([bytes[2 * lot], bytes[2 * lot + 1]]));
        }
    }

    /// The first of these cells. Equal lots go in reading order.
    #[inline(always)]
    pub fn first_of<const W: usize>(&self, cells: Bits<W>) -> Option<usize> {
        if cells.is_empty() {
            return None;
        }
        cells.spots().min_by_key(|&spot| self.0.as_flattened()[spot])
    }

    /// The fast twin of taking the first of `cells` again and again until it is one of `goals`.
    /// Returns that one, and those taken before it.
    #[inline(always)]
    pub fn up_to<S: Simd, const W: usize>(
        &self,
        simd: S,
        cells: Bits<W>,
        goals: Bits<W>,
    ) -> (Option<usize>, Bits<W>) {
        let (goals, last) = (cells & goals, i16x16::splat(simd, i16::MAX));
        let (words, mut lowest) = (goals.joined(), last);
        for (at, lots) in self.0.iter().enumerate() {
            let is_goal = mask16x16::from_bitmask(simd, u64::from((words >> (16 * at)) as u16));
            lowest = lowest.min(is_goal.select(i16x16::load_array_ref(simd, lots), last));
        }
        let lowest = i16x16::splat(simd, lowest.reduce_min());
        let (mut lower, mut equal) = (0, 0);
        for (at, two) in self.0.chunks(2).enumerate() {
            let (low, high) =
                (i16x16::load_array(simd, two[0]), i16x16::load_array(simd, two[two.len() - 1]));
            lower |= u128::from(low.simd_lt(lowest).narrow(high.simd_lt(lowest)).to_bitmask())
                << (32 * at);
            equal |= u128::from(low.simd_eq(lowest).narrow(high.simd_eq(lowest)).to_bitmask())
                << (32 * at);
        }
        let found = equal & words;
        let before = lower | equal & found.wrapping_sub(1) & !found;
        (Bits::<W>::split(found).first(), cells & Bits::split(before))
    }
}
