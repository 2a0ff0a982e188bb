//! A random order of the cells of a small board, for a whole game.
//!
//! Each cell draws a lot, and lower lots come first. So all the cells that come before a given one
//! can be found with a few vector comparisons, instead of one at a time.

use fearless_simd::{i16x16, prelude::*, u32x8};

use super::Order;
use crate::games::battleships::bits::{Bits, SMALL};
use crate::rng::{Stream, hash};

const SPOTS: usize = Bits::<SMALL>::SIDE * Bits::<SMALL>::STRIDE;
const VECTORS: usize = SPOTS.div_ceil(16);
/// The low bits of a lot. They are its spot, scrambled, so no two lots are equal. That is fair to any
/// two cells, but not quite to three that share the nine other bits.
const SPOT_BITS: i16 = 127;

#[inline(always)]
fn key_of(seed: u32) -> [u32; 2] {
    let key = hash(seed.into(), Stream::Shooter, 0);
    [key as u32, (key >> 32) as u32]
}

/// Sixteen bits for each spot of a pair. A generator would take longer to seed than this takes
/// for a board: the mixer of MurmurHash3, with half of the key put in before each multiplication.
#[inline(always)]
fn random_bits<S: Simd>(key: [u32x8<S>; 2], pair: u32x8<S>) -> u32x8<S> {
    let words = pair * 0x9e37_79b9 + key[0];
    let words = (words ^ words >> 16) * 0x85eb_ca6b + key[1];
    let words = (words ^ words >> 13) * 0xc2b2_ae35;
    words ^ words >> 16
}

#[repr(align(32))]
pub(in crate::games::battleships) struct Lots<S> {
    lots: [[i16; 16]; VECTORS],
    /// What the spots are scrambled with, so that either of two cells is as likely to come first.
    scramble: i16,
    /// The cells that are left to draw.
    left: Bits<SMALL>,
    simd: S,
}

impl<S: Simd> Lots<S> {
    pub fn new(simd: S) -> Self {
        Self { lots: Default::default(), scramble: 0, left: Bits::EMPTY, simd }
    }

    /// The fast twin of drawing from `cells` again and again until one of `goals` comes up.
    /// Returns that one, and those drawn before it.
    #[inline(always)]
    pub fn up_to(&self, cells: Bits<SMALL>, goals: Bits<SMALL>) -> (Option<usize>, Bits<SMALL>) {
        let (simd, goals) = (self.simd, cells & goals);
        if goals.is_empty() {
            return (None, cells);
        }
        let (bits, last) = (i16x16::from_fn(simd, |lane| 1 << lane), i16x16::splat(simd, i16::MAX));
        let mut lowest = last;
        for (at, lots) in self.lots.iter().enumerate() {
            let is_other = (bits & (goals.0[at / 4] >> (at % 4 * 16)) as i16).simd_eq(0);
            lowest = lowest.min(is_other.select(last, i16x16::load_array_ref(simd, lots)));
        }
        let (lowest, mut before) = (lowest.reduce_min(), 0);
        for (at, two) in self.lots.chunks(2).enumerate() {
            let is_lower = |lots| i16x16::load_array(simd, lots).simd_lt(lowest);
            let lower = is_lower(two[0]).narrow(is_lower(two[two.len() - 1]));
            before |= u128::from(lower.to_bitmask()) << (32 * at);
        }
        (Some(((lowest ^ self.scramble) & SPOT_BITS) as usize), cells & Bits::split(before))
    }
}

impl<S: Simd> Order<SMALL> for Lots<S> {
    #[inline(always)]
    fn begin(&mut self, seed: u32) {
        let (simd, key) = (self.simd, key_of(seed));
        self.scramble = key[0] as i16 & SPOT_BITS;
        let key = [u32x8::splat(simd, key[0]), u32x8::splat(simd, key[1])];
        let mut pairs = u32x8::from_fn(simd, |lane| lane as u32);
        let mut spots = i16x16::from_fn(simd, |lane| lane as i16);
        for lots in &mut self.lots {
            let random: i16x16<S> = random_bits(key, pairs).bitcast();
            (random & !SPOT_BITS | spots ^ self.scramble).store_array(lots);
            (pairs, spots) = (pairs + 8, spots + 16);
        }
        self.clear();
    }

    #[inline(always)]
    fn fill(&mut self, cells: Bits<SMALL>) {
        self.left = cells;
    }

    #[inline(always)]
    fn draw(&mut self) -> Option<usize> {
        let first = self.left.spots().min_by_key(|&spot| self.lots.as_flattened()[spot])?;
        self.left.remove(first);
        Some(first)
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.left = Bits::EMPTY;
    }
}

/// The [`Lots`] of sixteen games, a lane each.
pub(in crate::games::battleships) struct LaneLots<S: Simd> {
    pub by_spot: [i16x16<S>; SPOTS],
    scrambles: i16x16<S>,
}

impl<S: Simd> LaneLots<S> {
    pub fn new(simd: S) -> Self {
        Self { by_spot: [i16x16::splat(simd, 0); SPOTS], scrambles: i16x16::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn draw(&mut self, seeds: &[u32]) {
        let simd = self.scrambles.simd;
        // Lanes of 32 bits hold only every other game: the even ones, and the odd ones.
        let mut keys = [[[0; 8]; 2]; 2];
        for (game, &seed) in seeds.iter().enumerate() {
            [keys[game % 2][0][game / 2], keys[game % 2][1][game / 2]] = key_of(seed);
        }
        let load =
            |[low, high]: [_; 2]| [u32x8::load_array(simd, low), u32x8::load_array(simd, high)];
        let (even, odd) = (load(keys[0]), load(keys[1]));
        self.scrambles = (even[0] & 0xffff | odd[0] << 16).bitcast::<i16x16<S>>() & SPOT_BITS;
        for (pair, lots) in (0..).zip(self.by_spot.as_chunks_mut::<2>().0) {
            let pairs = u32x8::splat(simd, pair);
            let (even, odd) = (random_bits(even, pairs), random_bits(odd, pairs));
            let halves = [even & 0xffff | odd << 16, even >> 16 | odd & 0xffff_0000];
            for ((lot, half), spot) in lots.iter_mut().zip(halves).zip(2 * pair as i16..) {
                *lot = half.bitcast::<i16x16<S>>() & !SPOT_BITS | self.scrambles ^ spot;
            }
        }
    }

    #[inline(always)]
    pub fn spot_of(&self, lot: i16x16<S>) -> i16x16<S> {
        (lot ^ self.scrambles) & SPOT_BITS
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Fallback;

    use super::*;

    #[test]
    fn every_cell_is_as_likely_to_follow_any_other() {
        let (mut lots, board) = (Lots::new(Fallback::new()), Bits::<SMALL>::board(10));
        let (mut follows, games) = (vec![[0.0; 128]; 128], 5000);
        for seed in 0..games {
            lots.begin(seed);
            lots.fill(board);
            let order: Vec<_> = std::iter::from_fn(|| lots.draw()).collect();
            order.windows(2).for_each(|pair| follows[pair[0]][pair[1]] += 1.0);
        }
        let expected = f64::from(games) / 100.0;
        let pairs =
            board.spots().flat_map(|a| (board - Bits::only(a)).spots().map(move |b| (a, b)));
        let chi_square: f64 =
            pairs.map(|(a, b)| (follows[a][b] - expected).powi(2) / expected).sum();
        // 9,900 pairs give about as much, give or take 140.
        assert!(chi_square < 10_500.0, "{chi_square}");
    }
}
