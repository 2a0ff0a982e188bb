//! Sequential importance sampling of layouts on any board, weighted by a hider's [`Habits`].
//!
//! It takes the steps of the [`search`](super::search) at random, as the vector sampler does for
//! uniform fleets on small boards. The habits are a mixture of scenarios, and of a lapse in which the
//! fleet is uniform. Each of those gets a share of the samples, whose ships are drawn by its own
//! weights. A sample's weight is then what its scenario gives the layout, over the chance of drawing it.

mod marginals;

use std::cmp::Reverse;

pub(in crate::battleships) use marginals::marginals_with_habits;

use super::constraints::Constraints;
use super::sampler::STRIDES;
use crate::battleships::bitboard::{Bitboard, Positions, SquareSet};
use crate::battleships::geometry::{Axis, Hull};
use crate::battleships::habits::{GapMap, Habits, Scenario};
use crate::rng::Rng;

/// A position is tried on a hit so many times more readily for each further hit that it covers.
const WORTH_OF_A_HIT: f64 = 4.0;

pub(super) struct WeightedSampler<'a> {
    left: &'a Constraints,
    habits: &'a Habits,
    /// The chance that the fleet is uniform. It is 1 if the habits are too slight to heed.
    lapse: f64,
    /// By length, the positions at the start. Weights are in units of these, or they would overflow.
    room: Vec<f64>,
    /// For each step, a fraction of 2^64. They advance as in the vector sampler.
    numbers: Vec<u64>,
    /// The scenario of the current sample, or `None` for a lapse.
    scenario: Option<&'a Scenario>,
    /// The ships of the current sample: the fixed ones, those on other hits, and then the rest.
    pub fleet: Vec<Hull>,
    free: Bitboard,
    /// The ships that are still to be placed, by length.
    counts: Vec<usize>,
    /// The positions that one ship may take, each with its weight.
    choices: Vec<(Hull, f64)>,
    gap_map: GapMap,
    /// The gaps to the nearest other ship, by square and by position.
    gaps: [Vec<u8>; 2],
}

impl<'a> WeightedSampler<'a> {
    pub fn new(left: &'a Constraints, habits: &'a Habits) -> Self {
        let mut room = vec![0.0; left.rules.fleet()[0] + 1];
        for alike in left.fleet.chunk_by(usize::eq) {
            room[alike[0]] = Positions::within(&left.free, alike[0]).count.max(1) as f64;
        }
        Self {
            left,
            habits,
            lapse: if habits.is_negligible() { 1.0 } else { habits.lapse },
            counts: vec![0; room.len()],
            room,
            numbers: vec![0; left.fleet.len()],
            scenario: None,
            fleet: Vec::new(),
            free: left.free.clone(),
            choices: Vec::new(),
            gap_map: GapMap::new(&habits.index),
            gaps: [habits.index.padded_board(), vec![0; habits.index.table_length]],
        }
    }

    /// The number of layouts that a weight of 1 stands for. Ships of one length are interchangeable.
    pub fn unit_of_weight(&self) -> f64 {
        let kinds = self.left.fleet.chunk_by(usize::eq);
        let ships = kinds.flat_map(|alike| alike.iter().zip(1..));
        ships.map(|(&length, nth)| self.room[length] / f64::from(nth)).product()
    }

    /// Draws about so many samples, and calls `visit` with each that is a layout, and with its weight.
    /// The weights add up to an estimate of the total weight of all layouts.
    pub fn sample(&mut self, samples: usize, rng: &mut Rng, visit: &mut dyn FnMut(&mut Self, f64)) {
        for (scenario, share) in self.shares() {
            // A scenario that has next to no share is drawn only now and then (Russian roulette).
            let wanted = share * samples as f64;
            let (chance, draws) = ((4.0 * wanted).min(1.0), wanted.ceil());
            if rng.fraction() >= chance {
                continue;
            }
            self.scenario = scenario;
            self.numbers.fill_with(|| rng.word());
            for _ in 0..draws as usize {
                for (step, number) in self.numbers.iter_mut().enumerate() {
                    let stride = STRIDES.get(step).copied().unwrap_or_else(|| rng.word());
                    *number = number.wrapping_add(stride);
                }
                if let Some(weight) = self.draw().filter(|weight| weight.is_normal()) {
                    visit(self, weight / (chance * draws));
                }
            }
        }
    }

    /// Divides the samples among a lapse and the scenarios, mostly by how well each explains the fixed
    /// ships. Misses may tell another story, so a lapse and the first scenario always get some.
    fn shares(&self) -> Vec<(Option<&'a Scenario>, f64)> {
        if self.lapse == 1.0 {
            return vec![(None, 1.0)];
        }
        let all = [None].into_iter().chain(self.habits.scenarios.iter().map(Some));
        let odds = Vec::from_iter(all.map(|one| (one, self.weight_of(one, &self.left.fixed))));
        let total: f64 = odds.iter().map(|one| one.1).sum();
        let floors = [0.125, 0.125].into_iter().chain(std::iter::repeat(0.0));
        let share = |((one, odds), floor): ((_, f64), f64)| (one, floor + 0.75 * odds / total);
        odds.into_iter().zip(floors).map(share).collect()
    }

    /// The chance of a scenario, times the weight that it gives these ships.
    fn weight_of(&self, scenario: Option<&Scenario>, ships: &[Hull]) -> f64 {
        let Some(scenario) = scenario else { return self.lapse };
        let mut ships = ships.to_vec();
        ships.sort_by_key(|ship| Reverse(ship.length()));
        let weight =
            |at| scenario.weight(ships[at], self.habits.by_tendencies(ships[at], &ships[..at]));
        (0..ships.len()).map(weight).fold(scenario.chance, |all, one| (all * one).min(1e300))
    }

    /// Draws a layout into [`Self::fleet`] and returns its weight, or `None` at a dead end.
    fn draw(&mut self) -> Option<f64> {
        let (left, mut weight) = (self.left, 1.0);
        self.free.clone_from(&left.free);
        self.fleet.clone_from(&left.fixed);
        self.counts.fill(0);
        left.fleet.iter().for_each(|&length| self.counts[length] += 1);
        for (hit, covers) in &left.hits {
            if self.free.contains(*hit) {
                weight *= self.cover(covers)?;
            }
        }
        if self.scenario.is_some() {
            self.map_gaps();
        }
        for length in (1..self.counts.len()).rev() {
            while self.counts[length] > 0 {
                weight *= self.place_in_free_water(length)? / self.room[length];
            }
        }
        Some(weight * self.weight_of(self.scenario, &self.fleet))
    }

    /// Puts a ship on one of these positions through a hit, and returns the factor for the weight.
    fn cover(&mut self, covers: &[Hull]) -> Option<f64> {
        // A ship with little room elsewhere is likelier to be on the hit.
        let odds =
            |this: &Self, ship: Hull| this.counts[ship.length()] as f64 / this.room[ship.length()];
        self.choices.clear();
        for &ship in covers {
            if self.counts[ship.length()] > 0 && self.free.has_hull(ship) {
                let worth =
                    self.left.hits_of(ship).skip(1).fold(1.0, |worth, _| worth * WORTH_OF_A_HIT);
                let weight = worth * odds(self, ship) * self.position_weight(ship, &self.fleet);
                self.choices.push((ship, weight));
            }
        }
        let ((ship, weight), total) = self.choose()?;
        let factor = odds(self, ship) * total / weight;
        self.place(ship);
        Some(factor)
    }

    /// Places a ship of this length, and returns one over the chance of its position.
    fn place_in_free_water(&mut self, length: usize) -> Option<f64> {
        if self.scenario.is_none() {
            let positions = Positions::within(&self.free, length);
            let rank = (u128::from(self.number()) * positions.count as u128) >> 64;
            self.place((positions.count > 0).then(|| positions.nth(rank as usize))?);
            return Some(positions.count as f64);
        }
        self.list_free_positions(length, self.fleet.len(), self.fleet.len());
        let ((ship, _), total) = self.choose()?;
        let weight = self.position_weight(ship, &self.fleet);
        self.gap_map.add(self.fleet.len(), ship);
        self.place(ship);
        Some(total / weight)
    }

    fn place(&mut self, ship: Hull) {
        self.counts[ship.length()] -= 1;
        self.free.remove_hull(ship, self.left.rules.halo());
        self.fleet.push(ship);
    }

    /// The random number of the next step.
    fn number(&self) -> u64 {
        self.numbers[self.fleet.len() - self.left.fixed.len()]
    }

    /// Draws one of the choices by their weights, and also returns the total of those.
    fn choose(&self) -> Option<((Hull, f64), f64)> {
        let total: f64 = self.choices.iter().map(|choice| choice.1).sum();
        let last = self.choices.last()?;
        let mut rest = (self.number() >> 11) as f64 / (1u64 << 53) as f64 * total;
        let chosen = self.choices.iter().find(|choice| {
            rest -= choice.1;
            rest < 0.0
        });
        Some((*chosen.unwrap_or(last), total))
    }

    /// The weight that the current scenario gives one position, beside these other ships.
    fn position_weight(&self, ship: Hull, others: &[Hull]) -> f64 {
        let weight = |one: &Scenario| one.weight(ship, self.habits.by_tendencies(ship, others));
        self.scenario.map_or(1.0, weight)
    }

    fn map_gaps(&mut self) {
        self.gap_map.clear();
        self.fleet.iter().enumerate().for_each(|(number, &ship)| self.gap_map.add(number, ship));
    }

    /// Lists every position in the free water with its [`Self::position_weight`], for the ship with
    /// this number beside so many others. A copied position is listed twice, with a part of it each.
    fn list_free_positions(&mut self, length: usize, number: usize, others: usize) {
        let (Habits { index, weights, .. }, [by_square, gaps]) = (self.habits, &mut self.gaps);
        let contact = weights.contact(index.kind_of(length), others);
        self.gap_map.without(number, by_square);
        index.least_under(by_square, &index.kinds[index.kind_of(length)], gaps);
        self.choices.clear();
        for axis in Axis::BOTH.into_iter().take(length) {
            let sheet = index.sheet(length, axis);
            for bow in self.free.bows(length, axis).squares() {
                let entry = sheet + bow.index();
                let by_tendencies = weights.positions[entry] * contact[usize::from(gaps[entry])];
                let weight =
                    self.scenario.map_or(1.0, |one| one.placed_anew * f64::from(by_tendencies));
                self.choices.push((Hull::new(length, axis, bow), weight));
            }
        }
        for &(ship, weight) in self.scenario.into_iter().flat_map(|one| &one.copies) {
            if ship.length() == length && self.free.has_hull(ship) {
                self.choices.push((ship, weight.into()));
            }
        }
    }
}
