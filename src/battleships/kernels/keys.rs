//! The keys of [`RandomKeys`](crate::battleships::hunters::order::RandomKeys) in vectors.
//!
//! The shots of a search up to its next hit are found at once, as the squares
//! whose keys are lower than the lowest key of a ship.

use fearless_simd::{i16x16, prelude::*, u32x8};

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::order::{KEYED_SQUARES, MIXERS, SQUARE_BITS, salt_of};

#[inline(always)]
fn random_bits<S: Simd>(salt: [u32x8<S>; 2], pair: u32x8<S>) -> u32x8<S> {
    let words = pair * MIXERS[0] + salt[0];
    let words = (words ^ words >> 16) * MIXERS[1] + salt[1];
    let words = (words ^ words >> 13) * MIXERS[2];
    words ^ words >> 16
}

/// The keys of one game, a lane for each square.
#[derive(Default)]
#[repr(align(32))]
pub(super) struct KeysOfAGame {
    keys: [[i16; 16]; KEYED_SQUARES.div_ceil(16)],
    scramble: i16,
}

impl KeysOfAGame {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, seed: u32) {
        let salt = salt_of(seed);
        self.scramble = salt[0] as i16 & SQUARE_BITS;
        let salt = [u32x8::splat(simd, salt[0]), u32x8::splat(simd, salt[1])];
        let mut pairs = u32x8::from_fn(simd, |lane| lane as u32);
        let mut squares = i16x16::from_fn(simd, |lane| lane as i16);
        for keys in &mut self.keys {
            let random: i16x16<S> = random_bits(salt, pairs).bitcast();
            (random & !SQUARE_BITS | squares ^ self.scramble).store_array(keys);
            (pairs, squares) = (pairs + 8, squares + 16);
        }
    }

    /// The first of `ships` in a search of `area`, if there is one, and the misses before it.
    #[inline(always)]
    pub fn search_until_hit<S: Simd>(
        &self,
        simd: S,
        area: SmallBoard,
        ships: SmallBoard,
    ) -> (Option<Square>, SmallBoard) {
        let ships = area & ships;
        if ships.is_empty() {
            return (None, area);
        }
        let (bits, last) = (i16x16::from_fn(simd, |lane| 1 << lane), i16x16::splat(simd, i16::MAX));
        let mut lowest = last;
        for (at, keys) in self.keys.iter().enumerate() {
            let is_water = (bits & (ships.0[at / 4] >> (at % 4 * 16)) as i16).simd_eq(0);
            lowest = lowest.min(is_water.select(last, i16x16::load_array_ref(simd, keys)));
        }
        let (lowest, mut before) = (lowest.reduce_min(), 0);
        for (at, two) in self.keys.chunks(2).enumerate() {
            let [first, second] = [two[0], two[two.len() - 1]];
            let first = i16x16::load_array(simd, first).simd_lt(lowest);
            let lower = first.narrow(i16x16::load_array(simd, second).simd_lt(lowest));
            before |= u128::from(lower.to_bitmask()) << (32 * at);
        }
        let hit = Square::new(((lowest ^ self.scramble) & SQUARE_BITS) as usize);
        (Some(hit), area & SmallBoard::from_bits(before))
    }
}

/// The keys of sixteen games, a lane for each game.
pub(super) struct KeysInLanes<S: Simd> {
    pub by_square: [i16x16<S>; KEYED_SQUARES],
    scrambles: i16x16<S>,
}

impl<S: Simd> KeysInLanes<S> {
    pub fn new(simd: S) -> Self {
        let zero = i16x16::splat(simd, 0);
        Self { by_square: [zero; KEYED_SQUARES], scrambles: zero }
    }

    #[inline(always)]
    pub fn draw(&mut self, seeds: &[u32]) {
        let simd = self.scrambles.simd;
        // Lanes of 32 bits hold only every other game: the even ones, and the odd ones.
        let mut salts = [[[0; 8]; 2]; 2];
        for (game, &seed) in seeds.iter().enumerate() {
            [salts[game % 2][0][game / 2], salts[game % 2][1][game / 2]] = salt_of(seed);
        }
        let load =
            |[low, high]: [_; 2]| [u32x8::load_array(simd, low), u32x8::load_array(simd, high)];
        let (even, odd) = (load(salts[0]), load(salts[1]));
        self.scrambles = (even[0] & 0xffff | odd[0] << 16).bitcast::<i16x16<S>>() & SQUARE_BITS;
        for (pair, keys) in (0..).zip(self.by_square.as_chunks_mut::<2>().0) {
            let pairs = u32x8::splat(simd, pair);
            let (even, odd) = (random_bits(even, pairs), random_bits(odd, pairs));
            let halves = [even & 0xffff | odd << 16, even >> 16 | odd & 0xffff_0000];
            for ((key, half), square) in keys.iter_mut().zip(halves).zip(2 * pair as i16..) {
                *key = half.bitcast::<i16x16<S>>() & !SQUARE_BITS | self.scrambles ^ square;
            }
        }
    }

    /// The number of the square that has this key, in each lane.
    #[inline(always)]
    pub fn square_of(&self, key: i16x16<S>) -> i16x16<S> {
        (key ^ self.scrambles) & SQUARE_BITS
    }
}
