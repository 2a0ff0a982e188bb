//! Drawing the hidden fleet. The fleet of a game depends on the rules, the seed and its index.

mod sequential;
mod trial;

use std::ops::Range;

use super::bits::with_words;
use super::census::Catalogue;
use super::{Placement, Rules, Ship};
use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::rng::{Rng, Stream};
use crate::simd::{Backend, with_simd};
use crate::text::list;

pub(super) struct Placer {
    rules: Rules,
    backend: Backend,
    /// For a uniform fleet that is too tight to find by trial.
    catalogue: Option<Catalogue>,
}

/// Work that a search may still do, in steps of a few nanoseconds. Counting work rather than time
/// makes the choice of method depend on the rules alone.
struct Budget(u64);

impl Budget {
    const ENDLESS: Self = Self(u64::MAX);

    #[inline(always)]
    fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work as u64);
    }

    #[inline(always)]
    fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

/// A probe passes if it places this many fleets within its budget.
const PROBE_FLEETS: usize = 12;
const QUICK_PROBE: Budget = Budget(1_000_000);
const PATIENT_PROBE: Budget = Budget(60_000_000);

impl Placer {
    /// Chooses a method that works for these rules, or says why there is none.
    pub fn new(rules: &Rules, backend: Backend) -> Result<Self> {
        let refuse = |reason: &str| {
            let board =
                format!("on a board of size {} with --touching {}", rules.size, rules.touching);
            Err(Error::setting("fleet", list(rules.fleet(), ","), format!("{board}, {reason}")))
        };
        let area: usize = rules.fleet().iter().map(|&length| rules.footprint(length)).sum();
        if area > (rules.size + rules.gap()).pow(2) {
            return refuse("it cannot fit: the ships need more room than there is");
        }
        let placer = Self { rules: rules.clone(), backend, catalogue: None };
        if placer.probe(QUICK_PROBE) == PROBE_FLEETS {
            return Ok(placer);
        }
        let catalogue = Catalogue::new(rules);
        let uniform = rules.placement == Placement::Uniform;
        match &catalogue {
            Some(catalogue) if catalogue.is_empty() => {
                return refuse("it cannot fit: no layout exists");
            }
            Some(_) if uniform => return Ok(Self { catalogue, ..placer }),
            _ => {}
        }
        match placer.probe(PATIENT_PROBE) {
            PROBE_FLEETS => Ok(placer),
            0 if uniform => refuse(
                "no layout found: if there are any, it is too crowded to draw them uniformly. \
                 Try --placement sequential",
            ),
            _ if uniform => {
                refuse("it is too crowded to draw uniformly. Try --placement sequential")
            }
            _ if catalogue.is_some() => refuse(
                "placing ship by ship nearly always reaches a dead end. Try --placement uniform",
            ),
            0 => refuse("no layout found. Try a larger --size"),
            _ => {
                refuse("placing ship by ship nearly always reaches a dead end. Try a larger --size")
            }
        }
    }

    /// How many fleets it finds before the budget is spent, up to [`PROBE_FLEETS`].
    fn probe(&self, mut budget: Budget) -> usize {
        let mut ships = Vec::new();
        self.search(0, 0..PROBE_FLEETS as u64, &mut ships, &mut budget, &Stop::default());
        ships.len() / self.rules.fleet().len()
    }

    /// Appends the fleets of these games to `ships`, or of the first few if it is stopped.
    pub fn place(&self, seed: u64, games: Range<u64>, ships: &mut Vec<Ship>, stop: &Stop) {
        match &self.catalogue {
            Some(catalogue) => {
                rngs(seed, games, stop).for_each(|mut rng| catalogue.draw(&mut rng, ships))
            }
            None => self.search(seed, games, ships, &mut { Budget::ENDLESS }, stop),
        }
    }

    fn search(
        &self,
        seed: u64,
        games: Range<u64>,
        ships: &mut Vec<Ship>,
        budget: &mut Budget,
        stop: &Stop,
    ) {
        let (rules, rngs) = (&self.rules, rngs(seed, games, stop));
        match rules.placement {
            Placement::Uniform => {
                with_simd!(self.backend, simd => trial::place(simd, rules, rngs, ships, budget));
            }
            Placement::Sequential => {
                with_words!(rules.size, W => sequential::place::<W>(rules, rngs, ships, budget));
            }
        }
    }
}

fn rngs(seed: u64, games: Range<u64>, stop: &Stop) -> impl Iterator<Item = Rng> {
    games.take_while(|_| !stop.requested()).map(move |game| Rng::new(seed, Stream::Fleet, game))
}

#[cfg(test)]
mod tests;
