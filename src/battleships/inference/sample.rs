//! Sequential importance sampling, for where there are too many layouts to go through.
//!
//! Each step of a [`PartialLayout`] is taken at random, and the layout is weighted by one over its
//! chance. Two things then cut the noise, and neither moves an expectation:
//!
//! - Rao-Blackwellisation: a ship's weight is shared among all the places that the others leave it.
//! - Randomised quasi-Monte Carlo: from sample to sample, each step's random number advances by an
//!   irrational stride (a Kronecker sequence), so the choices are spread evenly. Its start is
//!   uniform, and so each sample's numbers are.

use fearless_simd::Simd;

use super::partial::{MOST_SHIPS, PartialLayout, Placer};
use super::{Evidence, LENGTHS, Marginals};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Hull, Square};
use crate::rng::{Rng, Stream};

/// The fractions of the square roots of the first primes, in 64 bits.
const STRIDES: [u64; MOST_SHIPS] = {
    let primes: [u128; MOST_SHIPS] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];
    let (mut strides, mut at) = ([0; MOST_SHIPS], 0);
    while at < MOST_SHIPS {
        strides[at] = ((primes[at] << 120).isqrt() << 4) as u64;
        at += 1;
    }
    strides
};

pub(super) struct ImportanceSampler<'a> {
    placer: Placer<'a>,
    /// By length: how readily such a ship is tried on a hit. One with little room elsewhere is
    /// the likelier to be there.
    proposal_weights: [usize; LENGTHS],
    /// For each step, a fraction of 2^64.
    numbers: [u64; MOST_SHIPS],
    /// The ships of the last sample, each with its claim.
    placed: [(Hull, SmallBoard); MOST_SHIPS],
    ships: usize,
}

/// A layout that was drawn. Its ships are in [`ImportanceSampler::placed`].
pub(super) struct Sample {
    /// Its expectation is the number of layouts.
    pub weight: f32,
    /// The places that the last ship had to choose from, if that was in free water.
    pub last_choices: usize,
    /// The squares that the wrecks left.
    free: SmallBoard,
}

impl<'a> ImportanceSampler<'a> {
    #[inline(always)]
    pub fn new(evidence: &'a Evidence, salt: u64) -> Self {
        let mut rng = Rng::new(evidence.fingerprint(), Stream::Sampler, salt);
        let mut proposal_weights = [0; LENGTHS];
        for length in evidence.lengths() {
            proposal_weights[length] = 1024 / (1 + total(evidence.possible.bows_by_axis(length)));
        }
        Self {
            placer: Placer::new(evidence),
            proposal_weights,
            numbers: std::array::from_fn(|_| rng.word()),
            placed: [(Hull::default(), SmallBoard::EMPTY); MOST_SHIPS],
            ships: 0,
        }
    }

    /// A number below `choices` for this step, unless there are none.
    #[inline(always)]
    fn choose(&self, step: usize, choices: usize) -> Option<usize> {
        (choices > 0).then_some(
            ((u128::from(self.numbers[step % MOST_SHIPS]) * choices as u128) >> 64) as usize,
        )
    }

    #[inline(always)]
    fn place(
        &mut self,
        partial: &mut PartialLayout,
        length: usize,
        bows: [SmallBoard; 2],
        rank: usize,
    ) {
        let axis = Axis::down_if(rank >= bows[0].len());
        let ship = Hull::new(length, axis, bows[axis].nth(rank - axis as usize * bows[0].len()));
        self.placed[self.ships] = (ship, self.placer.place(partial, ship));
        self.ships += 1;
    }

    /// `None` at a dead end, which is a sample of weight 0.
    #[inline(always)]
    pub fn draw(&mut self) -> Option<Sample> {
        self.numbers
            .iter_mut()
            .zip(STRIDES)
            .for_each(|(number, stride)| *number = number.wrapping_add(stride));
        let (evidence, mut partial, mut weight) = (self.placer.evidence, self.placer.empty(), 1.0);
        for (wreck, lines) in evidence.wrecks.iter().enumerate() {
            partial = partial.with_wreck(
                lines[self.choose(MOST_SHIPS - 1 - wreck % MOST_SHIPS, lines.len())?],
            )?;
            weight *= lines.len() as f32;
        }
        let (free, mut last_choices) = (partial.free, 1);
        self.ships = 0;
        while let Some(hit) = partial.uncovered.first() {
            weight *= self.cover(&mut partial, hit)?;
        }
        for length in evidence.lengths().rev() {
            while partial.left[length] > 0 {
                let bows = partial.free.bows_by_axis(length);
                last_choices = total(bows);
                // Ships of one length come in any order, which would count each layout n! times.
                weight *= last_choices as f32 / f32::from(partial.left[length]);
                self.place(&mut partial, length, bows, self.choose(self.ships, last_choices)?);
            }
        }
        Some(Sample { weight, last_choices, free })
    }

    /// Puts some ship on this hit, and returns one over the chance of that choice.
    #[inline(always)]
    fn cover(&mut self, partial: &mut PartialLayout, hit: Square) -> Option<f32> {
        let (mut options, mut all) = ([([SmallBoard::EMPTY; 2], 0); LENGTHS], 0);
        for length in self.placer.evidence.lengths().filter(|&length| partial.left[length] > 0) {
            let bows = self.placer.covering(partial.free, length, [hit; 2]);
            options[length] =
                (bows, self.proposal_weights[length] * usize::from(partial.left[length]));
            all += total(bows) * options[length].1;
        }
        let mut rank = self.choose(self.ships, all)?;
        for (length, &(bows, each)) in options.iter().enumerate() {
            if rank < total(bows) * each {
                self.place(partial, length, bows, rank / each);
                return Some(all as f32 / each as f32);
            }
            rank -= total(bows) * each;
        }
        None
    }

    /// Adds the last sample to `marginals`.
    #[inline(always)]
    pub fn share_out<S: Simd>(&self, simd: S, sample: &Sample, marginals: &mut Marginals) {
        let ships = &self.placed[..self.ships];
        // The squares that at least one ship claims, and those that two do.
        let (mut once, mut twice) = (SmallBoard::EMPTY, SmallBoard::EMPTY);
        for &(_, claim) in ships {
            twice |= once & claim;
            once |= claim;
        }
        for &(ship, claim) in ships {
            let free = sample.free - ((once - claim) | twice);
            // No open hit of another ship lies in a claim.
            let hits = claim & self.placer.evidence.open;
            let bows = match hits.first() {
                Some(first) => self.placer.covering(
                    free,
                    ship.length(),
                    [first, Square::new(hits.bits().ilog2() as usize)],
                ),
                None => free.bows_by_axis(ship.length()),
            };
            marginals.add(simd, ship.length(), bows, sample.weight / total(bows) as f32);
        }
        marginals.layouts += sample.weight;
    }
}

#[inline(always)]
fn total([across, down]: [SmallBoard; 2]) -> usize {
    across.len() + down.len()
}
