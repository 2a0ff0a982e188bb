//! From a seed and an index to a xoshiro256++ generator, and exactly uniform draws from it.
//!
//! Everything here decides which games a seed gives, so none of it may change.

use std::array;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

use crate::simd::{Isa, Vector};

/// What a generator is for. Streams of one seed and index are unrelated.
#[derive(Clone, Copy)]
pub enum Stream {
    Dice = 1,
    Fleet = 2,
    HunterSeed = 3,
    Hunter = 4,
    Sampler = 5,
    LoneThrow = 6,
    ShipNumbers = 7,
    Search = 8,
    Review = 9,
    LayoutOrder = 10,
    Past = 11,
}

/// A xoshiro256++ generator.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// One step of SplitMix64: a bijection in which every input bit reaches every output bit.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[inline(always)]
fn key(seed: u64, stream: Stream) -> u64 {
    mix(seed.wrapping_add(GOLDEN.wrapping_mul(stream as u64)))
}

/// One random word, for where a generator would be too much.
#[inline(always)]
pub(crate) fn hash(seed: u64, stream: Stream, index: u64) -> u64 {
    let key = key(seed, stream);
    mix(mix(index ^ key).wrapping_add(key))
}

impl Rng {
    /// Distinct (seed, index) pairs give distinct states, as the rounds are those of a Feistel
    /// network. `seed_from_u64(seed + index)` would make seed 2 a shifted seed 1.
    #[inline(always)]
    pub fn new(seed: u64, stream: Stream, index: u64) -> Self {
        let left = key(seed, stream);
        let right = mix(index ^ left);
        let left = left ^ mix(right);
        Self::from_words([left, right, mix(left), mix(left ^ right)])
    }

    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        let mut bytes = [0; 32];
        for (chunk, word) in bytes.chunks_exact_mut(8).zip(words) {
            chunk.copy_from_slice(&word.to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, exactly uniform (Lemire's multiplication with rejection).
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// A uniform number below a positive bound of up to 128 bits.
    pub fn below_wide(&mut self, bound: u128) -> u128 {
        loop {
            let bits = u128::from(self.word()) << 64 | u128::from(self.word());
            let candidate = bits >> bound.leading_zeros();
            if candidate < bound {
                return candidate;
            }
        }
    }

    /// A uniform number from 0 to below 1, in steps of 2^-53.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// The plain twin of [`VectorRng::seeded_by`]: the four generators of its lanes.
    pub fn four(&mut self) -> [Self; 4] {
        let words: [[u64; 4]; 4] = array::from_fn(|_| array::from_fn(|_| self.word()));
        array::from_fn(|lane| Self::from_words(words.map(|word| word[lane])))
    }
}

/// Xoshiro256++ generators that step together: four for each parent, in 32 bytes of a vector.
#[derive(Clone, Copy)]
pub(crate) struct VectorRng<I: Isa>([Vector<I, u64>; 4]);

impl<I: Isa> VectorRng<I> {
    pub const PARENTS: usize = I::BYTES / 32;

    /// Seeds four generators from each parent. Lanes without a parent give only zeros.
    #[inline(always)]
    pub fn seeded_by(isa: I, parents: &mut [Rng]) -> Self {
        let mut state = [Vector::zero(isa); 4];
        for words in &mut state {
            let mut lanes = [0; 8];
            for (four, parent) in lanes.as_chunks_mut().0.iter_mut().zip(&mut *parents) {
                *four = [parent.word(), parent.word(), parent.word(), parent.word()];
            }
            *words = Vector::load(isa, &lanes);
        }
        Self(state)
    }

    /// A word from each generator, lowest byte first.
    #[inline(always)]
    pub fn bytes(&mut self) -> Vector<I, u8> {
        let [a, b, c, d] = self.0;
        let sum = a + d;
        let words = (sum << 23 | sum >> 41) + a;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ b << 17, d << 45 | d >> 19];
        words.cast()
    }
}

#[cfg(target_endian = "big")]
compile_error!("the vector generators read their words lowest byte first");

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::simd::{Backend, with_isa};

    #[test]
    fn vector_generators_equal_rand_xoshiro() {
        fn check<I: Isa>(isa: I) {
            let parents =
                &mut [9, 10].map(|index| Rng::new(5, Stream::Dice, index))[..I::BYTES / 32];
            let mut plain: Vec<_> =
                parents.iter().flat_map(|parent| parent.clone().four()).collect();
            let mut vector = VectorRng::seeded_by(isa, parents);
            for _ in 0..100 {
                let bytes: Vec<_> =
                    plain.iter_mut().flat_map(|rng| rng.word().to_le_bytes()).collect();
                assert_eq!(vector.bytes().to_array()[..I::BYTES], bytes);
            }
        }
        for backend in Backend::available() {
            with_isa!(backend, Sse42 | Avx2 | Avx512, isa => check(isa), else {});
        }
    }

    #[test]
    fn neighbouring_seeds_streams_and_indices_share_no_words() {
        let mut seen = HashSet::new();
        for stream in [Stream::Dice, Stream::Fleet, Stream::Hunter] {
            for (seed, index) in (0..900).map(|pair| (pair / 30, pair % 30)) {
                let mut rng = Rng::new(seed, stream, index);
                assert!((0..8).all(|_| seen.insert(rng.word())));
            }
        }
    }

    #[test]
    fn draws_are_uniform_where_plain_multiplication_is_not() {
        // Without rejection, half of all draws below 3 * 2^62 would be multiples of three.
        let mut rng = Rng::new(1, Stream::Dice, 0);
        let multiples = (0..30_000).filter(|_| rng.below(3 << 62).is_multiple_of(3)).count();
        assert!((9_700..10_300).contains(&multiples), "{multiples}");
    }
}
