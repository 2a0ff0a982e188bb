//! The random numbers of the sampler, by randomised quasi-Monte Carlo.
//!
//! From one sample to the next, the number of each step advances by an irrational stride (a Kronecker
//! sequence), which spreads the choices more evenly than independent numbers would. The sequence
//! starts at a uniform place, so the numbers of each single sample are uniform.

use super::boards::{Lanes, MOST_LANES};
use crate::battleships::inference::MOST_SHIPS;
use crate::simd::{Isa, Vector};

/// A number for each step of a sample, as a fraction of 2^64.
type Numbers = [u64; MOST_SHIPS];

/// The fractional parts of the square roots of the first primes.
pub(in super::super) const STRIDES: Numbers = {
    let primes: [u128; MOST_SHIPS] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];
    let (mut strides, mut at) = ([0; MOST_SHIPS], 0);
    while at < MOST_SHIPS {
        strides[at] = ((primes[at] << 120).isqrt() << 4) as u64;
        at += 1;
    }
    strides
};

/// By step, the low and the high half of what each lane adds to the number before its batch.
static OFFSETS: [[[u32; MOST_LANES]; 2]; MOST_SHIPS] = {
    let (mut offsets, mut at) = ([[[0; MOST_LANES]; 2]; MOST_SHIPS], 0);
    while at < MOST_SHIPS * MOST_LANES {
        let (step, lane) = (at / MOST_LANES, at % MOST_LANES);
        let offset = STRIDES[step].wrapping_mul(lane as u64 + 1);
        (offsets[step][0][lane], offsets[step][1][lane]) = (offset as u32, (offset >> 32) as u32);
        at += 1;
    }
    offsets
};

/// The numbers of the sample before the current batch.
pub(super) struct Sequence(pub Numbers);

impl Sequence {
    #[inline(always)]
    pub fn advance(&mut self, samples: usize) {
        for (step, number) in self.0.iter_mut().enumerate() {
            *number = number.wrapping_add(STRIDES[step].wrapping_mul(samples as u64));
        }
    }

    /// The choice of one lane at some step: a number below `choices`, or 0 if there are none.
    #[inline(always)]
    pub fn choose(&self, lane: usize, step: usize, choices: usize) -> usize {
        let number = self.0[step].wrapping_add(STRIDES[step].wrapping_mul(lane as u64 + 1));
        ((u128::from(number) * choices as u128) >> 64) as usize
    }

    /// The same in all lanes, each at its own step up to `latest`. `choices` must be below 2^(32 - BITS).
    #[inline(always)]
    pub fn choose_all<const BITS: u32, I: Isa>(
        &self,
        steps: Lanes<I>,
        latest: usize,
        choices: Lanes<I>,
    ) -> Lanes<I> {
        let isa = steps.isa;
        let (mut low, mut high) = (Vector::zero(isa), Vector::zero(isa));
        for (step, &number) in self.0.iter().enumerate().take(latest + 1) {
            let sum = Vector::load(isa, &OFFSETS[step][0]) + number as u32;
            let upper = Vector::load(isa, &OFFSETS[step][1]) + (number >> 32) as u32;
            let is_now = steps.equals(step as u32);
            low = is_now.select(sum, low);
            high = is_now.select(upper.plus_one_where(sum.is_below(number as u32)), high);
        }
        // This is long multiplication in digits of so many bits, which keeps only the last carry.
        let mut carry = Vector::zero(isa);
        for half in [low, high] {
            for digit in 0..32 / BITS {
                carry = ((half >> (digit * BITS) & ((1 << BITS) - 1)) * choices + carry) >> BITS;
            }
        }
        carry
    }
}
