//! The marginals of the posterior: how likely each position of each ship is, over all layouts that
//! agree with the evidence. They are counted where that is cheap, and sampled elsewhere.

use super::layouts::Layouts;
use super::sampler::{Sampler, Truth};
use super::{Evidence, LENGTHS, Padded, ShipChances, SquareMap};
use crate::battleships::geometry::Axis;
use crate::rng::Rng;
use crate::simd::{Backend, Isa, baseline, vectorized, with_isa};

pub struct Marginals {
    /// For each length afloat, shortest first, and each axis. It is empty if no layout was found.
    pub ships: Vec<ShipChances>,
    /// The number of layouts if they were counted, and else the total weight of the samples.
    pub layouts: f32,
    /// The number of samples that were drawn, which is 0 if the layouts were counted.
    pub samples: usize,
}

/// The work that one estimate may take.
#[derive(Clone, Copy)]
pub struct Effort {
    pub samples: usize,
    /// The layouts are counted instead if that seems to take at most so many steps of the search.
    pub steps: usize,
}

impl Marginals {
    /// The result depends only on the arguments. Each `salt` gives other samples.
    pub fn of(backend: Backend, evidence: &Evidence, effort: Effort, salt: u64) -> Self {
        Self::dispatch(backend, evidence, effort, salt, None)
    }

    /// Puts the true fleet among the samples. If that fleet was drawn uniformly, the expectation of
    /// each chance is then exactly right, however few the samples are.
    pub fn unbiased(
        backend: Backend,
        evidence: &Evidence,
        effort: Effort,
        truth: &Truth,
        rng: &mut Rng,
    ) -> Self {
        Self::dispatch(backend, evidence, effort, rng.word(), Some((truth, rng)))
    }

    fn dispatch(
        backend: Backend,
        evidence: &Evidence,
        effort: Effort,
        salt: u64,
        truth: Option<(&Truth, &mut Rng)>,
    ) -> Self {
        with_isa!(
            backend.for_mixed_work(), Avx2 | Avx512,
            isa => Self::estimate(isa, evidence, effort, salt, truth),
            else Self::estimate(baseline(), evidence, effort, salt, truth)
        )
    }

    fn estimate<I: Isa>(
        isa: I,
        evidence: &Evidence,
        Effort { samples, steps }: Effort,
        salt: u64,
        truth: Option<(&Truth, &mut Rng)>,
    ) -> Self {
        vectorized!(isa, {
            let (layouts, mut marginals) = (&Layouts::new(evidence), Self::zero(evidence));
            let mut sampler = Sampler::new(layouts);
            sampler.restart(salt);
            // The estimate is rough, so the search gets twice as many steps.
            let is_small = sampler.estimate_steps(isa) <= steps as f32;
            if !(is_small && marginals.count(isa, layouts, 2 * steps)) {
                sampler.restart(salt ^ 1);
                // Drawing on until there are enough layouts would bias the chances.
                let wanted = if truth.is_some() { 0 } else { samples.div_ceil(4) };
                if let Some((truth, rng)) = truth {
                    sampler.steer_through(truth, rng.below(samples), rng);
                }
                sampler.add_samples(isa, samples, wanted, &mut marginals);
            }
            marginals.normalise();
            marginals
        })
    }

    #[inline(always)]
    pub(super) fn zero(evidence: &Evidence) -> Self {
        let mut ships = Vec::with_capacity(2 * evidence.lengths().count());
        for length in evidence.lengths() {
            for axis in Axis::BOTH.into_iter().take(length) {
                ships.push(ShipChances { length, axis, chances: SquareMap::ZERO });
            }
        }
        Self { ships, layouts: 0.0, samples: 0 }
    }

    /// Adds up all the layouts. If that takes more than so many steps, it adds none and returns false.
    #[inline(always)]
    fn count<I: Isa>(&mut self, isa: I, layouts: &Layouts, steps: usize) -> bool {
        let mut first = [0; LENGTHS];
        self.ships.iter().enumerate().rev().for_each(|(at, ships)| first[ships.length] = at);
        let is_complete = layouts.visit_all(steps, |group| {
            vectorized!(isa, {
                let layouts = group.layouts() as f32;
                self.layouts += layouts;
                for ships in self.ships[first[group.length]..].iter_mut().take(group.length.min(2))
                {
                    ships.chances.add_at(isa, group.bows[ships.axis], 1.0);
                }
                for ship in group.others {
                    self.ships[first[ship.length()] + ship.axis as usize].chances[ship.bow] +=
                        layouts;
                }
            });
        });
        if !is_complete {
            *self = Self::zero(layouts.evidence);
        }
        is_complete
    }

    /// Turns sums of weights into chances.
    #[inline(always)]
    fn normalise(&mut self) {
        if self.layouts == 0.0 {
            self.ships.clear();
        }
        for ships in &mut self.ships {
            ships.chances = ships.chances * self.layouts.recip();
        }
    }

    pub fn is_exact(&self) -> bool {
        self.samples == 0
    }

    /// Each square's chance of a ship afloat.
    #[inline(always)]
    pub fn chances(&self) -> SquareMap {
        let (mut chances, mut padded) = (SquareMap::ZERO, Padded::ZERO);
        for ships in &self.ships {
            chances += ships.spread(padded.set(&ships.chances));
        }
        chances
    }
}
