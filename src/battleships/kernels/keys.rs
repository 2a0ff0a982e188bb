//! The random keys of a small board's [search order](crate::battleships::hunters::order), in vectors.
//!
//! With them, the misses of a search up to its next hit are found at once. They are the squares
//! whose keys are lower than the lowest key of a ship.

use crate::battleships::hunters::order::{KEYED_SQUARES, MIXERS, SQUARE_BITS, salt_of};
use crate::simd::{Isa, Vector, WIDEST};

/// Sixteen random bits for each of the squares `2 * pair` and `2 * pair + 1`.
#[inline(always)]
pub(super) fn random_bits<I: Isa>(
    salt: [Vector<I, u32>; 2],
    pair: Vector<I, u32>,
) -> Vector<I, u32> {
    let words = pair * MIXERS[0] + salt[0];
    let words = (words ^ words >> 16) * MIXERS[1] + salt[1];
    let words = (words ^ words >> 13) * MIXERS[2];
    words ^ words >> 16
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

    /// Draws the keys of the games with these seeds.
    #[inline(always)]
    pub fn draw(&mut self, seeds: &[u32]) {
        let isa = self.scrambles.isa;
        // A vector has half as many lanes of 32 bits, so the even and the odd games get one each.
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
