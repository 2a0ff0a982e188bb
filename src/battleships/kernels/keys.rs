//! The keys of [`RandomKeys`](crate::battleships::hunters::order::RandomKeys) in vectors.
//!
//! The shots of a search up to its next hit are found at once, as the squares
//! whose keys are lower than the lowest key of a ship.

use fearless_simd::{i16x16, prelude::*};

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::order::{KEYED_SQUARES, MIXERS, SQUARE_BITS, salt_of};
use crate::simd::{Isa, Vector, WIDEST};

#[inline(always)]
fn random_bits<I: Isa>(salt: [Vector<I, u32>; 2], pair: Vector<I, u32>) -> Vector<I, u32> {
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
        let salt = [Vector::splat(simd, salt[0]), Vector::splat(simd, salt[1])];
        let mut pairs = Vector::from_fn(simd, |lane| lane as u32);
        let mut squares = Vector::from_fn(simd, |lane| lane as i16);
        for keys in &mut self.keys {
            let random = random_bits(salt, pairs).cast::<i16>();
            (random & !SQUARE_BITS | squares ^ self.scramble).store(keys);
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

/// The keys of many games, a lane for each game.
pub(super) struct KeysInLanes<I: Isa> {
    pub by_square: [Vector<I, i16>; KEYED_SQUARES],
    scrambles: Vector<I, i16>,
}

impl<I: Isa> KeysInLanes<I> {
    pub fn new(isa: I) -> Self {
        Self { by_square: [Vector::zero(isa); KEYED_SQUARES], scrambles: Vector::zero(isa) }
    }

    #[inline(always)]
    pub fn draw(&mut self, seeds: &[u32]) {
        let isa = self.scrambles.isa;
        // Lanes of 32 bits hold only every other game: the even ones, and the odd ones.
        let mut salts = [[[0; WIDEST / 4]; 2]; 2];
        for (game, &seed) in seeds.iter().enumerate() {
            [salts[game % 2][0][game / 2], salts[game % 2][1][game / 2]] = salt_of(seed);
        }
        let even = [Vector::load(isa, &salts[0][0]), Vector::load(isa, &salts[0][1])];
        let odd = [Vector::load(isa, &salts[1][0]), Vector::load(isa, &salts[1][1])];
        self.scrambles = (even[0] & 0xffff | odd[0] << 16).cast::<i16>() & SQUARE_BITS;
        for (pair, keys) in (0..).zip(self.by_square.as_chunks_mut::<2>().0) {
            let pairs = Vector::splat(isa, pair);
            let (even, odd) = (random_bits(even, pairs), random_bits(odd, pairs));
            let halves = [even & 0xffff | odd << 16, even >> 16 | odd & 0xffff_0000];
            for ((key, half), square) in keys.iter_mut().zip(halves).zip(2 * pair as i16..) {
                *key = half.cast::<i16>() & !SQUARE_BITS | self.scrambles ^ square;
            }
        }
    }

    /// The number of the square that has this key, in each lane.
    #[inline(always)]
    pub fn square_of(&self, key: Vector<I, i16>) -> Vector<I, i16> {
        (key ^ self.scrambles) & SQUARE_BITS
    }
}
