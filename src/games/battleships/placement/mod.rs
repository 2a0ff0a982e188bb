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
    /// So many games in a row draw their fleets from one generator, which spares seeding it and
    /// wastes no try. Where fleets are slow to find, each game has its own.
    block: u64,
    /// For a uniform fleet that is too tight to find by trial.
    catalogue: Option<Catalogue>,
}

/// Generators, each with the number of fleets to draw from it.
type Blocks<'a> = &'a mut dyn Iterator<Item = (Rng, u64)>;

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

const BLOCK: u64 = 32;

/// A probe passes if it places this many fleets within its budget.
const PROBE_FLEETS: usize = 12;
const QUICK_PROBE: u64 = 100_000;
const PATIENT_PROBE: u64 = 60_000_000;
/// If it took no more work than this, a whole block is soon drawn.
const BRISK: u64 = 1_000_000;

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
        let placer = Self { rules: rules.clone(), backend, block: 1, catalogue: None };
        if placer.probe(QUICK_PROBE).0 == PROBE_FLEETS {
            return Ok(Self { block: BLOCK, ..placer });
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
        let (fleets, work) = placer.probe(PATIENT_PROBE);
        match fleets {
            PROBE_FLEETS if work <= BRISK => Ok(Self { block: BLOCK, ..placer }),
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

    /// How many fleets it finds with so much work, up to [`PROBE_FLEETS`], and the work it took.
    fn probe(&self, work: u64) -> (usize, u64) {
        let mut budget = Budget(work);
        let mut ships = Vec::new();
        let block = (Rng::new(0, Stream::Fleet, 0), PROBE_FLEETS as u64);
        self.search(&mut [block].into_iter(), &mut ships, &mut budget);
        (ships.len() / self.rules.fleet().len(), work - budget.0)
    }

    /// The fleets of these games, one after the other, or of the first few if it is stopped.
    pub fn place(&self, seed: u64, games: Range<u64>, stop: &Stop) -> Vec<Ship> {
        let blocks = (games.start / self.block..games.end.div_ceil(self.block))
            .take_while(|_| !stop.requested());
        let mut blocks = blocks.map(|block| {
            (Rng::new(seed, Stream::Fleet, block), self.block.min(games.end - block * self.block))
        });
        let mut ships = Vec::with_capacity(
            (games.end - games.start + self.block) as usize * self.rules.fleet().len(),
        );
        match &self.catalogue {
            Some(catalogue) => blocks.for_each(|(mut rng, _)| catalogue.draw(&mut rng, &mut ships)),
            None => self.search(&mut blocks, &mut ships, &mut { Budget::ENDLESS }),
        }
        let unwanted = (games.start % self.block) as usize * self.rules.fleet().len();
        ships.drain(..unwanted.min(ships.len()));
        ships
    }

    fn search(&self, blocks: Blocks, ships: &mut Vec<Ship>, budget: &mut Budget) {
        let rules = &self.rules;
        with_words!(rules.size, W => match rules.placement {
            Placement::Uniform => {
                with_simd!(self.backend, simd => trial::place::<_, W>(simd, rules, blocks, ships, budget));
            }
            Placement::Sequential => sequential::place::<W>(rules, blocks, ships, budget),
        });
    }
}

#[cfg(test)]
mod tests;
