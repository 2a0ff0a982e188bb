//! The ways of hiding a fleet, a file each. A game's fleet depends on the rules, the seed and its
//! index, and so does the choice of method: it is made by counting work, never time.

mod human;

pub(super) mod edge;
mod sequential;
mod uniform;

pub(super) mod rejection;
mod weighted;

mod counting;

use std::iter::repeat_with;
use std::ops::Range;

use rejection::Proposal;
use rustc_hash::FxHashSet;

use super::geometry::{Grid, Hull};
use super::layout::sort_ships;
use super::{Feedback, Placement, Rules, Touching};
use crate::error::Refusal;
use crate::rng::{Rng, Stream, hash};
use crate::stop::Stop;
use crate::text::counted;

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

/// Offers a twin of [`rejection::Plain`].
pub(super) type FastRejection<'a> = &'a dyn Fn(&Proposal) -> Option<Box<dyn Sampler>>;

/// A sampler that is known to work.
struct Method {
    sampler: Box<dyn Sampler>,
    /// So many games in a row draw their fleets from one generator, which spares seeding it and
    /// wastes no try. Where fleets are slow to find, each game has its own.
    block: u64,
    /// About how many fleets one core draws in ten seconds, if they are crowded.
    affordable_fleets: u64,
}

const BLOCK: u64 = 32;

/// A probe passes if it draws this many fleets within its budget.
const PROBE_FLEETS: usize = 12;
const QUICK_PROBE: u64 = 100_000;
const PATIENT_PROBE: u64 = 60_000_000;
/// If the patient probe took no more work than this, a whole block is soon drawn.
const MOST_WORK_FOR_BLOCKS: u64 = 1_000_000;
const WORK_IN_TEN_SECONDS: f64 = 1e10;

impl Method {
    fn of(sampler: Box<dyn Sampler>) -> Self {
        Self { sampler, block: 1, affordable_fleets: u64::MAX }
    }

    /// The method, if its sampler passes a probe of so much work. Else it is given back, with
    /// whether it found any fleet.
    fn probed(self, rules: &Rules, work: u64) -> Result<Self, (Self, bool)> {
        let (mut budget, mut hulls) = (Budget(work), Vec::new());
        let block = (Rng::new(0, Stream::Fleet, 0), PROBE_FLEETS as u64);
        self.sampler.draw(&mut [block].into_iter(), &mut hulls, &mut budget);
        match (hulls.len() / rules.fleet().len(), work - budget.0) {
            (PROBE_FLEETS, ..=MOST_WORK_FOR_BLOCKS) => Ok(Self { block: BLOCK, ..self }),
            (PROBE_FLEETS, spent) if rules.as_told().placement().is_none() => {
                Ok(self.costing(spent as f64 / PROBE_FLEETS as f64))
            }
            (PROBE_FLEETS, _) => Ok(self),
            (found, _) => Err((self, found > 0)),
        }
    }

    fn costing(self, work_for_a_fleet: f64) -> Self {
        Self { affordable_fleets: (WORK_IN_TEN_SECONDS / work_for_a_fleet) as u64, ..self }
    }
}

/// Says why no method works.
fn refuse(rules: &Rules, reason: &str) -> Refusal {
    let (size, touching) = (rules.shape(), rules.touching());
    rules.refuse_fleet(format_args!("at size {size} with touching {touching}, {reason}"))
}

/// Draws the fleets of a batch.
pub(super) struct Hider {
    rules: Rules,
    /// A list needs none.
    method: Option<Method>,
}

impl Hider {
    /// Chooses a method that works for these rules, or says why there is none.
    pub fn new(rules: &Rules, fast: FastRejection) -> Result<Self, Refusal> {
        refuse_if_too_large(rules)?;
        let untold = || rules.refuse_hider("a strategy's rules leave the hider out, so choose one");
        let method = match rules.placement().ok_or_else(untold)? {
            Placement::Uniform => uniform::method(rules, fast)?,
            Placement::Sequential | Placement::Cluster => sequential::method(rules)?,
            Placement::Edge => edge::method(rules, fast)?,
            Placement::Human => human::method(rules, fast)?,
            Placement::Apart => {
                let apart = rules.clone().with_touching(Touching::No);
                let method =
                    refuse_if_too_large(&apart).and_then(|()| uniform::method(&apart, fast));
                method.map_err(|refusal| rules.refuse_hider(refusal.reason()))?
            }
            Placement::Listed(_) => {
                refuse_if_unusable(rules)?;
                return Ok(Self { rules: rules.clone(), method: None });
            }
        };
        Ok(Self { rules: rules.clone(), method: Some(method) })
    }

    /// About how many games' fleets one core draws in ten seconds, if those are few.
    pub fn affordable_fleets(&self) -> u64 {
        let fleets = self.method.as_ref().map_or(u64::MAX, |method| method.affordable_fleets);
        fleets / (1 + self.rules.past() as u64)
    }

    /// The number of games in a row whose fleets are cheapest to draw together.
    pub fn block(&self) -> u64 {
        self.method.as_ref().map_or(1, |method| method.block)
    }

    /// The fleets of these games, one after the other, or of the first few if it is stopped.
    pub fn fleets(&self, seed: u64, games: Range<u64>, stop: &Stop) -> Vec<Hull> {
        let ships = self.rules.fleet().len();
        let mut hulls = Vec::with_capacity((games.end - games.start + BLOCK) as usize * ships);
        if let Some(&Method { ref sampler, block: length, .. }) = self.method.as_ref() {
            let blocks = games.start / length..games.end.div_ceil(length);
            let mut blocks = blocks.take_while(|_| !stop.is_requested()).map(|block| {
                (Rng::new(seed, Stream::Fleet, block), length.min(games.end - block * length))
            });
            sampler.draw(&mut blocks, &mut hulls, &mut Budget(u64::MAX));
            hulls.drain(..((games.start % length) as usize * ships).min(hulls.len()));
        } else if let Some(list) = self.rules.listed() {
            let order = list.order(seed);
            games.clone().for_each(|game| hulls.extend_from_slice(list.layout(order(game))));
        }
        if self.rules.feedback() == Feedback::Ship {
            for (game, fleet) in games.zip(hulls.chunks_mut(ships)) {
                number_ships(fleet, Rng::new(seed, Stream::ShipNumbers, game));
            }
        }
        hulls
    }

    /// The past fleets of one game, each with its ships sorted, or only some if it is stopped. They
    /// come from a stream of that game's own, so they change no fleet that is hunted.
    pub fn past(&self, seed: u64, game: u64, stop: &Stop) -> Vec<Hull> {
        let (wanted, ships) = (self.rules.past(), self.rules.fleet().len());
        let Some(list) = self.rules.listed() else {
            let mut hulls = self.fleets(hash(seed, Stream::Past, game), 0..wanted as u64, stop);
            hulls.chunks_mut(ships).for_each(sort_ships);
            return hulls;
        };
        let mut rng = Rng::new(seed, Stream::Past, game);
        let mut taken = FxHashSet::from_iter([list.order(seed)(game)]);
        let others = repeat_with(|| rng.below(list.len())).filter(|&place| taken.insert(place));
        others.take(wanted).flat_map(|place| list.layout(place)).copied().collect()
    }
}

/// Refuses a list whose layouts are not at hand, or are too few for the past fleets.
fn refuse_if_unusable(rules: &Rules) -> Result<(), Refusal> {
    let unread = || {
        let refusal = rules.refuse_hider("it is a list of layouts");
        refusal.advising("For these rules, read them with", "layouts")
    };
    let layouts = rules.listed().ok_or_else(unread)?.len();
    if layouts > rules.past() {
        return Ok(());
    }
    let reason = format!(
        "{} has {}, and one is hunted, so the past can be {} at most",
        rules.hider(),
        counted(layouts as u64, "layout"),
        layouts - 1
    );
    Err(Refusal::new("past", rules.past(), reason))
}

fn refuse_if_too_large(rules: &Rules) -> Result<(), Refusal> {
    let area: usize = rules.fleet().iter().map(|&length| rules.footprint(length)).sum();
    match area > rules.room_for_footprints() {
        true => Err(refuse(rules, "it cannot fit: the ships need more room than there is")),
        false => Ok(()),
    }
}

/// Puts the longest ships first, and those of one length in a random order (Fisher-Yates), so that a
/// ship's number says nothing of its place.
fn number_ships(fleet: &mut [Hull], mut rng: Rng) {
    sort_ships(fleet);
    for alike in fleet.chunk_by_mut(|a, b| a.length() == b.length()) {
        (1..alike.len()).for_each(|at| alike.swap(at, rng.below(at + 1)));
    }
}

#[cfg(test)]
mod tests;
