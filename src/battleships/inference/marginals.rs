//! The marginals of the posterior: how likely each position of each ship is, over all layouts that
//! agree with the evidence. They are counted where that is cheap, and else sampled.

use fearless_simd::Simd;

use super::enumerate::add_all;
use super::sample::{ImportanceSampler, Truth};
use super::{Evidence, LENGTHS, Padded, SquareMap};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, SMALL_STRIDE, Square};
use crate::rng::Rng;
use crate::simd::vectorized;

pub struct Marginals {
    /// By length and axis: the weight of the layouts with such a ship's bow at each square.
    pub bows: [[SquareMap; 2]; LENGTHS],
    /// The weight of all layouts: their number, if they were counted.
    pub layouts: f32,
    pub is_exact: bool,
}

impl Marginals {
    pub const NONE: Self =
        Self { bows: [[SquareMap::ZERO; 2]; LENGTHS], layouts: 0.0, is_exact: false };

    /// Counts the layouts if that is no more work than drawing `samples` of them.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, evidence: &Evidence, samples: usize) -> Self {
        Self::salted(simd, evidence, samples, 0)
    }

    /// The same. Each `salt` gives other samples.
    #[inline(never)]
    pub fn salted<S: Simd>(simd: S, evidence: &Evidence, samples: usize, salt: u64) -> Self {
        vectorized!(simd, {
            let mut marginals = Self::NONE;
            if !marginals.count(simd, evidence, samples, salt) {
                marginals.add_samples(simd, evidence, samples, salt ^ 1);
            }
            marginals
        })
    }

    /// The same, with the true fleet among the samples. If that was drawn uniformly, the expectation
    /// of each chance is then exactly right, with however few samples: see [`Truth`].
    #[inline(never)]
    pub fn unbiased<S: Simd>(
        simd: S,
        evidence: &Evidence,
        truth: &Truth,
        samples: usize,
        rng: &mut Rng,
    ) -> Self {
        vectorized!(simd, {
            let mut marginals = Self::NONE;
            if !marginals.count(simd, evidence, samples, rng.word()) {
                marginals.add_samples_around(simd, evidence, truth, samples, rng);
            }
            marginals
        })
    }

    /// Whether it has counted the layouts. If not, it is as before.
    #[inline(never)]
    fn count<S: Simd>(&mut self, simd: S, evidence: &Evidence, samples: usize, salt: u64) -> bool {
        vectorized!(simd, {
            // A few samples estimate the size of the search tree (Knuth's estimator).
            const PILOTS: usize = 4;
            const STEPS_IN_A_SAMPLE: usize = 4;
            let (mut sampler, mut steps) = (ImportanceSampler::new(evidence, salt), 0.0);
            for _ in 0..PILOTS {
                steps +=
                    sampler.draw().map_or(0.0, |sample| sample.weight / sample.last_choices as f32);
            }
            if steps / PILOTS as f32 <= (samples * STEPS_IN_A_SAMPLE) as f32 {
                self.is_exact = add_all(simd, evidence, 2 * samples * STEPS_IN_A_SAMPLE, self);
                if !self.is_exact {
                    *self = Self::NONE;
                }
            }
            self.is_exact
        })
    }

    #[inline(always)]
    pub(super) fn add_samples_around<S: Simd>(
        &mut self,
        simd: S,
        evidence: &Evidence,
        truth: &Truth,
        samples: usize,
        rng: &mut Rng,
    ) {
        let mut sampler = ImportanceSampler::new(evidence, rng.word());
        sampler.steer_through(truth, rng.below(samples), rng);
        for _ in 0..samples {
            if let Some(sample) = sampler.draw() {
                sampler.share_out(simd, &sample, self);
            }
        }
    }

    /// Where nearly all samples are dead ends it draws more, within a bound.
    #[inline(always)]
    pub(super) fn add_samples<S: Simd>(
        &mut self,
        simd: S,
        evidence: &Evidence,
        samples: usize,
        salt: u64,
    ) {
        let (mut sampler, mut found) = (ImportanceSampler::new(evidence, salt), 0);
        for drawn in 0..16 * samples {
            if drawn >= samples && 4 * found >= samples {
                break;
            }
            if let Some(sample) = sampler.draw() {
                sampler.share_out(simd, &sample, self);
                found += 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        length: usize,
        bows: [SmallBoard; 2],
        weight: f32,
    ) {
        self.bows[length][0].add_at(simd, bows[0], weight);
        if length > 1 {
            self.bows[length][1].add_at(simd, bows[1], weight);
        }
    }

    /// The places of the ships afloat, by length and axis. None if no layout was found.
    #[inline(always)]
    pub fn ships(&self, evidence: &Evidence) -> Vec<ShipChances> {
        let mut all = Vec::with_capacity(2 * LENGTHS);
        for length in evidence.lengths().filter(|_| self.layouts > 0.0) {
            for axis in Axis::BOTH.into_iter().take(length) {
                let chances = self.bows[length][axis] * self.layouts.recip();
                all.push(ShipChances { length, axis, chances });
            }
        }
        all
    }

    /// Each square's chance of a ship afloat.
    #[inline(always)]
    pub fn chances(&self, evidence: &Evidence) -> SquareMap {
        let mut chances = SquareMap::ZERO;
        for ships in self.ships(evidence) {
            chances += ships.spread(ships.chances);
        }
        chances
    }
}

/// The places of the ships of one length along one axis.
#[derive(Clone)]
pub struct ShipChances {
    pub length: usize,
    pub axis: Axis,
    /// By bow: the chance that such a ship lies there.
    pub chances: SquareMap,
}

impl ShipChances {
    /// The chance of the positions that a hit at `square` would leave all hit.
    #[inline(always)]
    pub fn completed_by(&self, square: Square, hits: SmallBoard) -> f32 {
        let all_hit = (hits | SmallBoard::only(square)).bows(self.length, self.axis);
        let bows = all_hit & SmallBoard::bows_covering(square, self.length, self.axis);
        bows.squares().map(|bow| self.chances[bow]).sum()
    }

    /// For each square, the sum over the positions that cover it.
    #[inline(always)]
    pub fn spread(&self, by_bow: SquareMap) -> SquareMap {
        self.spread_padded(&Padded::of(&by_bow))
    }

    #[inline(always)]
    pub fn spread_padded(&self, by_bow: &Padded) -> SquareMap {
        by_bow.shifted_sum(0, self.axis.step(SMALL_STRIDE), self.length)
    }

    /// For each bow, the sum over the squares of its position.
    #[inline(always)]
    pub fn gather(&self, by_cell: &Padded) -> SquareMap {
        let step = self.axis.step(SMALL_STRIDE);
        by_cell.shifted_sum(-(((self.length - 1) * step) as isize), step, self.length)
    }

    /// As [`Self::spread`], with each position's halo as a part of it.
    #[inline(always)]
    pub fn spread_with_halo(&self, by_bow: SquareMap) -> SquareMap {
        self.widen(by_bow, 1)
    }

    /// As [`Self::gather`], with each position's halo as a part of it.
    #[inline(always)]
    pub fn gather_with_halo(&self, by_cell: SquareMap) -> SquareMap {
        self.widen(by_cell, self.length)
    }

    /// Sums over three lines that are two squares longer than the ship, and start so many squares back.
    #[inline(always)]
    fn widen(&self, map: SquareMap, back: usize) -> SquareMap {
        let (step, side) = (self.axis.step(SMALL_STRIDE), self.axis.other().step(SMALL_STRIDE));
        let line = map.shifted_sum(-((back * step) as isize), step, self.length + 2);
        line.shifted_sum(-(side as isize), side, 3)
    }
}
