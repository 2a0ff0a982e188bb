//! The ways of hiding a fleet, a file each. A game's fleet depends on the rules, the seed and its
//! index, and so does the choice of method: it is made by counting work, never time.

pub(super) mod rejection;
mod sequential;

mod counting;

use std::cmp::Reverse;
use std::ops::Range;

use counting::Split;
use rejection::Proposal;

use super::geometry::{Grid, Hull};
use super::inference::LayoutUnranker;
use super::{Feedback, Placement, Rules};
use crate::error::Refusal;
use crate::rng::{Rng, Stream};
use crate::stop::Stop;

/// Generators, each with the number of fleets to draw from it.
pub(super) type Blocks<'a> = &'a mut dyn Iterator<Item = (Rng, u64)>;

/// A method of drawing layouts.
pub(super) trait Sampler: Send + Sync {
    /// Appends the fleets of each block to `hulls`, until the budget is spent.
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget);
}

/// Work that a sampler may still do, in steps of a few nanoseconds.
pub(super) struct Budget(u64);

impl Budget {
    #[inline]
    fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work as u64);
    }

    #[inline]
    fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// What an operation on a whole board is charged. It decides between methods, so it is fixed.
    fn price_of_a_board(grid: Grid) -> usize {
        match grid.longer_side() {
            ..=10 => 2,
            11..=32 => 17,
            _ => 158,
        }
    }
}

/// Draws the fleets of a batch.
pub(super) struct Hider {
    sampler: Box<dyn Sampler>,
    ships_in_a_fleet: usize,
    /// So many games in a row draw their fleets from one generator, which spares seeding it and
    /// wastes no try. Where fleets are slow to find, each game has its own.
    block: u64,
    numbers_ships: bool,
    /// About how many fleets one core draws in ten seconds, if they are crowded.
    pub affordable_fleets: u64,
}

const BLOCK: u64 = 32;

/// A probe passes if it draws this many fleets within its budget.
const PROBE_FLEETS: usize = 12;
const QUICK_PROBE: u64 = 100_000;
const PATIENT_PROBE: u64 = 60_000_000;
/// If the patient probe took no more work than this, a whole block is soon drawn.
const MOST_WORK_FOR_BLOCKS: u64 = 1_000_000;
/// A crowded fleet may take this much, which is about half a second.
const MOST_WORK_FOR_A_FLEET: f64 = 5e8;
const WORK_IN_TEN_SECONDS: f64 = 1e10;

impl Hider {
    /// Chooses a method that works for these rules, or says why there is none. `fast_rejection`
    /// may offer a twin of [`rejection::Plain`].
    pub fn new(
        rules: &Rules,
        fast_rejection: impl Fn(&Proposal) -> Option<Box<dyn Sampler>>,
    ) -> Result<Self, Refusal> {
        let refuse = |reason: &str| {
            let (size, touching) = (rules.shape(), rules.touching());
            rules.refuse_fleet(format_args!("at size {size} with touching {touching}, {reason}"))
        };
        let area: usize = rules.fleet().iter().map(|&length| rules.footprint(length)).sum();
        if area > rules.room_for_footprints() {
            return Err(refuse("it cannot fit: the ships need more room than there is"));
        }
        let is_uniform = rules.placement() == Placement::Uniform;
        let rejection = |first_ships| {
            let proposal = Proposal::new(rules, first_ships);
            fast_rejection(&proposal).unwrap_or_else(|| Box::new(rejection::Plain(proposal)))
        };
        let hider = Self {
            sampler: match is_uniform {
                true => rejection(rules.fleet().partition_point(|&length| length > 1)),
                false => Box::new(sequential::Sequential(rules.clone())),
            },
            ships_in_a_fleet: rules.fleet().len(),
            block: 1,
            numbers_ships: rules.feedback() == Feedback::Ship,
            affordable_fleets: u64::MAX,
        };
        if hider.probe(QUICK_PROBE).0 == PROBE_FLEETS {
            return Ok(Self { block: BLOCK, ..hider });
        }
        let has_layouts = match LayoutUnranker::new(rules) {
            Some(all) if all.is_empty() => return Err(refuse("it cannot fit: no layout exists")),
            Some(all) if is_uniform => return Ok(Self { sampler: Box::new(all), ..hider }),
            counted => counted.is_some(),
        };
        // A split is always better, but with basic layouts a seed's fleets are those of this method.
        let patience = if is_uniform && !rules.has_basic_layouts() { 0 } else { PATIENT_PROBE };
        let dead_ends = "placing ship by ship nearly always reaches a dead end";
        Err(match hider.probe(patience) {
            (PROBE_FLEETS, ..=MOST_WORK_FOR_BLOCKS) => return Ok(Self { block: BLOCK, ..hider }),
            (PROBE_FLEETS, _) => return Ok(hider),
            _ if is_uniform => match Split::of(rules) {
                Split { first_ships, work_for_a_fleet: work @ ..MOST_WORK_FOR_A_FLEET } => {
                    let affordable_fleets = (WORK_IN_TEN_SECONDS / work) as u64;
                    return Ok(Self {
                        sampler: rejection(first_ships),
                        affordable_fleets,
                        ..hider
                    });
                }
                Split { work_for_a_fleet: ..f64::INFINITY, .. } => {
                    refuse("it is too crowded to draw uniformly")
                        .advising("Try", "placement sequential")
                }
                _ => refuse(
                    "no layout found: if there are any, it is too crowded to draw them uniformly",
                )
                .advising("Try a larger", "size"),
            },
            _ if has_layouts => refuse(dead_ends).advising("Try", "placement uniform"),
            (0, _) => refuse("no layout found").advising("Try a larger", "size"),
            _ => refuse(dead_ends).advising("Try a larger", "size"),
        })
    }

    /// How many fleets it finds with so much work, up to [`PROBE_FLEETS`], and the work it took.
    fn probe(&self, work: u64) -> (usize, u64) {
        let (mut budget, mut hulls) = (Budget(work), Vec::new());
        let block = (Rng::new(0, Stream::Fleet, 0), PROBE_FLEETS as u64);
        self.sampler.draw(&mut [block].into_iter(), &mut hulls, &mut budget);
        (hulls.len() / self.ships_in_a_fleet, work - budget.0)
    }

    /// The fleets of these games, one after the other, or of the first few if it is stopped.
    pub fn fleets(&self, seed: u64, games: Range<u64>, stop: &Stop) -> Vec<Hull> {
        let blocks = games.start / self.block..games.end.div_ceil(self.block);
        let mut blocks = blocks.take_while(|_| !stop.is_requested()).map(|block| {
            (Rng::new(seed, Stream::Fleet, block), self.block.min(games.end - block * self.block))
        });
        let most = (games.end - games.start + self.block) as usize;
        let mut hulls = Vec::with_capacity(most * self.ships_in_a_fleet);
        self.sampler.draw(&mut blocks, &mut hulls, &mut Budget(u64::MAX));
        let unwanted = (games.start % self.block) as usize * self.ships_in_a_fleet;
        hulls.drain(..unwanted.min(hulls.len()));
        if self.numbers_ships {
            for (game, fleet) in games.zip(hulls.chunks_mut(self.ships_in_a_fleet)) {
                number_ships(fleet, Rng::new(seed, Stream::ShipNumbers, game));
            }
        }
        hulls
    }
}

/// Puts the longest ships first, and those of one length in a random order (Fisher-Yates), so that a
/// ship's number says nothing of its place.
fn number_ships(fleet: &mut [Hull], mut rng: Rng) {
    fleet.sort_unstable_by_key(|ship| (Reverse(ship.length()), ship.bow));
    for alike in fleet.chunk_by_mut(|a, b| a.length() == b.length()) {
        (1..alike.len()).for_each(|at| alike.swap(at, rng.below(at + 1)));
    }
}

/// For a uniform fleet that is too tight for rejection sampling: a layout with a random number.
impl Sampler for LayoutUnranker {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, _: &mut Budget) {
        for (mut rng, fleets) in blocks {
            (0..fleets).for_each(|_| self.unrank(rng.below_wide(self.layouts()), hulls));
        }
    }
}

#[cfg(test)]
mod tests;
