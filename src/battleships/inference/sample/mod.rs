//! Sequential importance sampling, for where there are too many layouts to go through.
//!
//! Each step of a [`PartialLayout`] is taken at random, and the layout is weighted by one over its
//! chance. Two things then cut the noise, and neither moves an expectation:
//!
//! - Rao-Blackwellisation: a ship's weight is shared among all the places that the others leave it.
//! - Randomised quasi-Monte Carlo: from sample to sample, each step's random number advances by an
//!   irrational stride (a Kronecker sequence), so the choices are spread evenly. Its start is
//!   uniform, and so each sample's numbers are.

mod conditional;

pub use conditional::Truth;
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
    /// The lengths afloat, shortest first and each once.
    lengths: Vec<usize>,
    /// The ways to cover the first hit, where no wreck comes before it.
    first_covers: Option<Covers>,
    /// For each step, a fraction of 2^64.
    numbers: [u64; MOST_SHIPS],
    /// The ships of the last sample, each with its claim.
    placed: [(Hull, SmallBoard); MOST_SHIPS],
    ships: usize,
}

/// The ways to put a ship on a hit, shortest first.
#[derive(Clone)]
struct Covers {
    by_length: [Cover; LENGTHS],
    /// The sum of their weights.
    weight: usize,
}

#[derive(Clone, Copy, Default)]
struct Cover {
    bows: [SmallBoard; 2],
    /// The weight of each of these positions, and the sum of those of the shorter ships.
    each: usize,
    before: usize,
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
        let mut sampler = Self {
            placer: Placer::new(evidence),
            proposal_weights,
            lengths: evidence.lengths().collect(),
            first_covers: None,
            numbers: std::array::from_fn(|_| rng.word()),
            placed: [(Hull::default(), SmallBoard::EMPTY); MOST_SHIPS],
            ships: 0,
        };
        if let Some(hit) = evidence.open.first().filter(|_| evidence.wrecks.is_empty()) {
            sampler.first_covers = Some(sampler.covers(&sampler.placer.empty(), hit));
        }
        sampler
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
        for at in (0..self.lengths.len()).rev() {
            let length = self.lengths[at];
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

    #[inline(always)]
    fn covers(&self, partial: &PartialLayout, hit: Square) -> Covers {
        let mut covers = Covers { by_length: [Cover::default(); LENGTHS], weight: 0 };
        for (cover, &length) in covers.by_length.iter_mut().zip(&self.lengths) {
            let bows = self.placer.covering(partial.free, length, [hit; 2]);
            let each = self.proposal_weights[length] * usize::from(partial.left[length]);
            *cover = Cover { bows, each, before: covers.weight };
            covers.weight += total(bows) * each;
        }
        covers
    }

    /// Puts some ship on this hit, and returns one over the chance of that choice.
    #[inline(always)]
    fn cover(&mut self, partial: &mut PartialLayout, hit: Square) -> Option<f32> {
        let covers = match &self.first_covers {
            Some(covers) if self.ships == 0 => covers,
            _ => &self.covers(partial, hit),
        };
        let (rank, all) = (self.choose(self.ships, covers.weight)?, covers.weight);
        let later = &covers.by_length[1..self.lengths.len()];
        let at = later.iter().filter(|cover| cover.before <= rank).count();
        let Cover { bows, each, before } = covers.by_length[at];
        self.place(
            partial,
            self.lengths[at],
            bows,
            ((rank - before) as u32 / each as u32) as usize,
        );
        Some(all as f32 / each as f32)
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
