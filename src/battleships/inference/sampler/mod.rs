//! Sequential importance sampling of layouts, for when they are too many to count.
//!
//! A sample takes each step of [`Layouts`] at random, and is weighted by one over the chance of its
//! choices. Each of its ships then shares that weight among all the positions that the other ships
//! leave it (Rao-Blackwellisation), which cuts the noise and changes no expectation.
//!
//! Samples are drawn in batches, one in each lane of a vector. Their numbers and the order of all
//! sums do not depend on the number of lanes, so every back end gives the same bits.

mod boards;
mod conditional;
mod sequence;

use boards::{Boards, Bows, Lanes, MOST_LANES, StoredBoards};
pub use conditional::Truth;
use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};
pub(super) use sequence::STRIDES;
use sequence::Sequence;

use super::evidence::WreckLine;
use super::layouts::Layouts;
use super::{LENGTHS, MOST_SHIPS, Marginals, ShipChances};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Hull, Square};
use crate::rng::{Rng, Stream};
use crate::simd::{Isa, Vector, set_bits, vectorized};

pub(super) struct Sampler<'a> {
    layouts: &'a Layouts<'a>,
    /// By length, how readily such a ship is tried on a hit. A ship with little room elsewhere is
    /// likelier to be there.
    proposal_weights: [u32; LENGTHS],
    /// By length, the end of the range of such ships in [`Self::ships`].
    ends: [usize; LENGTHS],
    sequence: Sequence,

    // The other fields describe the current batch.
    /// The lanes that have met no dead end, a bit each.
    live: u64,
    /// The mean of a sample's weight is the number of layouts.
    weights: [f32; MOST_LANES],
    /// The squares that the wrecks leave to the ships afloat.
    water: StoredBoards,
    /// By length, the number of ships that are neither wrecks nor on hits.
    left: [[u32; MOST_LANES]; LENGTHS],
    /// The number of positions that the last ship had, or 1 if it covered a hit.
    last_choices: [u32; MOST_LANES],
    /// The ships afloat, shortest first.
    ships: Vec<PlacedShip>,
}

/// One ship of the fleet, in each lane.
#[derive(Clone, Copy, Default)]
struct PlacedShip {
    /// The squares that it keeps other ships from: its own, and its halo.
    claims: StoredBoards,
    /// The bows, by axis, from which it would cover the same hits.
    alternatives: [StoredBoards; 2],
    /// The weight that each of its positions gets.
    shares: [f32; MOST_LANES],
}

/// How far the samples of a batch have come.
struct Progress<I: Isa> {
    /// The squares that another ship may still take, with the hits that are not covered yet.
    free: Boards<I>,
    /// The number of ships that are placed, which is also the number of the next step.
    steps: Lanes<I>,
    /// No lane is at a later step than this.
    latest: usize,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub fn new(layouts: &'a Layouts) -> Self {
        let evidence = layouts.evidence;
        let (mut proposal_weights, mut ends, mut ships) = ([0; LENGTHS], [0; LENGTHS], 0);
        for length in evidence.lengths() {
            proposal_weights[length] = 1024 / (1 + count(evidence.possible.bows_by_axis(length)));
            ships += usize::from(evidence.afloat[length]);
            ends[length] = ships;
        }
        Self {
            layouts,
            proposal_weights,
            ends,
            sequence: Sequence([0; MOST_SHIPS]),
            live: 0,
            weights: [0.0; MOST_LANES],
            water: StoredBoards::default(),
            left: [[0; MOST_LANES]; LENGTHS],
            last_choices: [0; MOST_LANES],
            ships: vec![PlacedShip::default(); ships],
        }
    }

    /// Starts a sequence of samples that depends only on the evidence and this salt.
    #[inline(always)]
    pub fn restart(&mut self, salt: u64) {
        let mut rng = Rng::new(self.layouts.evidence.fingerprint(), Stream::Sampler, salt);
        for number in &mut self.sequence.0 {
            *number = rng.word();
        }
    }

    /// Estimates the steps of a search through all layouts from a few samples (Knuth's estimator).
    #[inline(always)]
    pub fn estimate_steps(&mut self, isa: impl Isa) -> f32 {
        const PILOTS: usize = 4;
        self.draw(isa, PILOTS);
        let mut steps = 0.0;
        for lane in lanes(self.live) {
            steps += self.weights[lane] / self.last_choices[lane] as f32;
        }
        steps / PILOTS as f32
    }

    /// Adds so many samples to `sums`. If fewer than `wanted` of them
    /// are layouts, it draws on, up to 16 times as many.
    #[inline(always)]
    pub fn add_samples<I: Isa>(
        &mut self,
        isa: I,
        samples: usize,
        wanted: usize,
        sums: &mut Marginals,
    ) {
        let (mut drawn, mut found) = (0, 0);
        while drawn < samples || (found < wanted && drawn < 16 * samples) {
            let is_extra = drawn >= samples;
            let batch =
                Lanes::<I>::LANES.min(if is_extra { 16 * samples } else { samples } - drawn);
            self.draw(isa, batch);
            if is_extra && let Some(surplus) = lanes(self.live).nth(wanted - found) {
                self.live &= (1 << surplus) - 1;
            }
            (drawn, found) = (drawn + batch, found + self.live.count_ones() as usize);
            for lane in lanes(self.live) {
                sums.layouts += self.weights[lane];
            }
            self.share_out(isa, &mut sums.ships);
        }
        sums.samples = drawn;
    }

    /// Draws the next batch, of so many samples.
    #[inline(never)]
    fn draw(&mut self, isa: impl Isa, samples: usize) {
        vectorized!(isa, {
            let evidence = self.layouts.evidence;
            self.begin_batch(isa, samples);
            for (wreck, lines) in evidence.wrecks.iter().enumerate() {
                for lane in lanes(self.live) {
                    self.place_wreck(lane, wreck, lines);
                }
            }
            let free = self.water.load(isa);
            let mut progress = Progress { free, steps: Vector::zero(isa), latest: 0 };
            for hit in evidence.open {
                self.cover(hit, &mut progress);
            }
            for length in (1..LENGTHS).rev() {
                for left in (0..evidence.afloat[length]).rev() {
                    self.place_in_free_water(length, u32::from(left) + 1, &mut progress);
                }
            }
            self.sequence.advance(samples);
        });
    }

    #[inline(always)]
    fn begin_batch(&mut self, isa: impl Isa, samples: usize) {
        let evidence = self.layouts.evidence;
        self.live = (1 << samples) - 1;
        (self.weights, self.last_choices) = ([1.0; MOST_LANES], [1; MOST_LANES]);
        self.water.store(Boards::splat(isa, evidence.possible | evidence.open));
        for (length, left) in self.left.iter_mut().enumerate() {
            Vector::splat(isa, u32::from(evidence.afloat[length])).store(left);
        }
        let anywhere = Boards::splat(isa, SmallBoard::from_bits(u128::MAX));
        for PlacedShip { claims, alternatives: [across, down], .. } in &mut self.ships {
            claims.store(Boards::splat(isa, SmallBoard::EMPTY));
            across.store(anywhere);
            down.store(anywhere);
        }
    }

    #[inline(always)]
    fn place_wreck(&mut self, lane: usize, wreck: usize, lines: &[WreckLine]) {
        let water = self.water.get(lane);
        let fits = |line: &&WreckLine| {
            line.hits.is_within(&water)
                && line.afloat_as.is_none_or(|length| self.left[length][lane] > 0)
        };
        let choice = self.sequence.choose(lane, step_of_wreck(wreck), lines.len());
        let Some(line) = lines.get(choice).filter(fits) else {
            self.live ^= 1 << lane;
            return;
        };
        self.weights[lane] *= lines.len() as f32;
        self.water.set(lane, water - line.hits);
        if let Some(length) = line.afloat_as {
            self.record(lane, length, SmallBoard::EMPTY, [SmallBoard::EMPTY; 2]);
        }
    }

    /// Puts a ship on this hit, in each lane where none covers it yet.
    #[inline(always)]
    fn cover<I: Isa>(&mut self, hit: Square, progress: &mut Progress<I>) {
        let (isa, covers, free) = (progress.steps.isa, self.layouts.covers(hit), progress.free);
        let is_waiting = !(free & Boards::splat(isa, SmallBoard::only(hit))).is_empty();
        if is_waiting.bits() & self.live == 0 {
            return;
        }
        let mut totals = Vector::zero(isa);
        for cover in covers {
            totals += self.proposal_weight(cover.ship, free);
        }
        let ranks = self.sequence.choose_all::<8, I>(progress.steps, progress.latest, totals);
        let (mut sums, mut choices) = (Vector::zero(isa), Vector::zero(isa));
        for cover in covers {
            sums += self.proposal_weight(cover.ship, free);
            choices = choices.plus_one_where(!sums.exceeds(ranks));
        }
        let (choices, totals) = (spill(choices), spill(totals));
        for lane in lanes(is_waiting.bits() & self.live) {
            let Some(cover) = covers.get(choices[lane] as usize).filter(|cover| cover.is_viable)
            else {
                self.live ^= 1 << lane;
                continue;
            };
            let length = cover.ship.length();
            let weight = self.proposal_weights[length] * self.left[length][lane];
            self.weights[lane] *= totals[lane] as f32 / weight as f32;
            self.record(lane, length, cover.claim, cover.alternatives);
        }
        for ship in &self.ships {
            progress.free = progress.free - ship.claims.load(isa);
        }
        progress.steps = progress.steps.plus_one_where(is_waiting);
        progress.latest += 1;
    }

    /// How readily this position is tried on a hit. It is 0 in the lanes where it does not fit.
    #[inline(always)]
    fn proposal_weight<I: Isa>(&self, ship: Hull, free: Boards<I>) -> Lanes<I> {
        let (isa, length) = (free.0[0].isa, ship.length());
        let fits = (Boards::splat(isa, SmallBoard::hull(ship)) - free).is_empty();
        (Vector::load(isa, &self.left[length]) * self.proposal_weights[length]).only_where(fits)
    }

    /// Notes the place of the next ship of this length in one lane.
    #[inline(always)]
    fn record(&mut self, lane: usize, length: usize, claim: SmallBoard, bows: [SmallBoard; 2]) {
        let ship = &mut self.ships[self.ends[length] - self.left[length][lane] as usize];
        ship.claims.set(lane, claim);
        ship.alternatives[0].set(lane, bows[0]);
        ship.alternatives[1].set(lane, bows[1]);
        self.left[length][lane] -= 1;
    }

    /// Places one ship of this length, in each lane that had at least `left` of them after the hits.
    #[inline(always)]
    fn place_in_free_water<I: Isa>(
        &mut self,
        length: usize,
        left: u32,
        progress: &mut Progress<I>,
    ) {
        let (isa, halo) = (progress.steps.isa, self.layouts.evidence.halo);
        let is_waiting = Vector::load(isa, &self.left[length]).exceeds(left - 1);
        if is_waiting.bits() & self.live == 0 {
            return;
        }
        let bows = Bows::within(progress.free, length);
        let counts = bows.running_counts();
        let choices = counts[1][3];
        let rank = self.sequence.choose_all::<16, I>(progress.steps, progress.latest, choices);
        let (bow, is_down) = bows.nth(counts, rank);
        let claims = bow.only_where(is_waiting).claims(length, is_down, halo);
        let ship = &mut self.ships[self.ends[length] - left as usize];
        ship.claims.store(ship.claims.load(isa) | claims);
        progress.free = progress.free - claims;
        progress.steps = progress.steps.plus_one_where(is_waiting);
        progress.latest += 1;

        self.live &= !(is_waiting & choices.is_zero()).bits();
        let earlier_choices = Vector::load(isa, &self.last_choices);
        is_waiting.select(choices, earlier_choices).store(&mut self.last_choices);
        // Ships of one length come in any order, which would count each layout n! times.
        let choices = is_waiting.select(choices, left);
        update(&mut self.weights, choices, |weight, choices| weight * (choices / left as f32));
    }

    /// Adds the batch to `sums`, each ship at all the positions that the others leave it.
    #[inline(never)]
    fn share_out<I: Isa>(&mut self, isa: I, sums: &mut [ShipChances]) {
        vectorized!(isa, {
            // These are the squares that at least one ship claims, and those that two do.
            let mut once = Boards::splat(isa, SmallBoard::EMPTY);
            let mut twice = once;
            for ship in &self.ships {
                twice = twice | (once & ship.claims.load(isa));
                once = once | ship.claims.load(isa);
            }
            let water = self.water.load(isa) - twice;
            for ShipChances { length, axis, chances } in sums {
                let afloat = usize::from(self.layouts.evidence.afloat[*length]);
                let ships = &mut self.ships[self.ends[*length] - afloat..self.ends[*length]];
                if *axis == Axis::Across {
                    for ship in &mut *ships {
                        let free = water - (once - ship.claims.load(isa));
                        ship.share(Bows::within(free, *length), &self.weights);
                    }
                }
                let mut sum = *chances;
                for lane in lanes(self.live) {
                    for ship in &*ships {
                        sum.add_at(isa, ship.alternatives[*axis].get(lane), ship.shares[lane]);
                    }
                }
                *chances = sum;
            }
        });
    }
}

impl PlacedShip {
    /// Keeps the alternatives that are free, and divides the weights of the samples among them.
    #[inline(always)]
    fn share<I: Isa>(&mut self, Bows([across, down]): Bows<I>, weights: &[f32; MOST_LANES]) {
        let (isa, [stored_across, stored_down]) = (across.0[0].isa, &mut self.alternatives);
        let bows = [across & stored_across.load(isa), down & stored_down.load(isa)];
        stored_across.store(bows[0]);
        stored_down.store(bows[1]);
        self.shares = *weights;
        update(&mut self.shares, Bows(bows).running_counts()[1][3], |weight, bows| weight / bows);
    }
}

/// Wrecks take their random numbers from the end, which the ships afloat do not reach.
#[inline(always)]
fn step_of_wreck(wreck: usize) -> usize {
    MOST_SHIPS - 1 - wreck % MOST_SHIPS
}

/// The lanes of a set, lowest first. The remainder changes none, and spares bounds checks.
#[inline(always)]
fn lanes(set: u64) -> impl Iterator<Item = usize> {
    set_bits(set).map(|lane| lane % MOST_LANES)
}

#[inline(always)]
fn spill<I: Isa>(vector: Lanes<I>) -> [u32; MOST_LANES] {
    let mut lanes = [0; MOST_LANES];
    vector.store(&mut lanes);
    lanes
}

/// Replaces the weight in each lane by a function of it and of the count there.
#[inline(always)]
fn update<I: Isa>(
    weights: &mut [f32; MOST_LANES],
    counts: Lanes<I>,
    change: impl Fn(f32x8<I::Portable>, f32x8<I::Portable>) -> f32x8<I::Portable>,
) {
    let (simd, counts) = (counts.isa.portable(), spill(counts));
    for first in (0..Lanes::<I>::LANES).step_by(8) {
        let counts: i32x8<_> = u32x8::from_slice(simd, &counts[first..][..8]).bitcast();
        let weights = &mut weights[first..][..8];
        change(f32x8::from_slice(simd, weights), counts.to_float()).store_slice(weights);
    }
}

/// The number of positions in these bows.
#[inline(always)]
fn count([across, down]: [SmallBoard; 2]) -> u32 {
    (across.len() + down.len()) as u32
}
