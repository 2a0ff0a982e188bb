//! A Bayesian model of a hider's habits, learned from past fleets.
//!
//! It says how much likelier the hider makes a layout than uniform placement does, and believes each
//! habit only as far as the evidence goes. The next fleet comes about in one of three ways:
//!
//! 1. The hider follows the [`tendencies`]. Each ship then has a weight for its position, and a factor
//!    for its gap to the nearest other ship.
//! 2. The hider copies a past fleet, with small changes ([`reuse`]).
//! 3. The hider drops all habits for this game, which is a *lapse*, and the fleet is uniform.
//!
//! `docs/habits.md` describes the model for users.

// Imports point down this list.
mod reuse;
mod tendencies;

mod tally;

mod survey;
mod weights;

mod features;

mod gaps;

mod arithmetic;
mod finding;
mod positions;

pub(super) use arithmetic::{sum_of, times};
pub use finding::Finding;
pub(super) use gaps::{Gap, GapMap};
pub(super) use positions::{BLOCK, PositionIndex};
use reuse::Reuse;
use survey::Survey;
use tendencies::{Selector, Tendency};
use weights::Weights;

use super::Rules;
use super::geometry::Hull;
use crate::simd::{Backend, vectorized, with_isa};

/// A longer past is thinned evenly to so many fleets.
const MOST_FLEETS: usize = 10_000;
/// It is also thinned until its ships, times the cells of the board, are at most so many.
const MOST_WORK: usize = 1 << 24;
/// The chance of a lapse is this over one more than the past fleets.
const LAPSES: f64 = 0.4;
/// However long the past is, a lapse is at least this likely.
const FEWEST_LAPSES: f64 = 0.02;
/// Reuse that is less likely than this in the next game is not worth the time to follow it.
const LEAST_RATE_OF_REUSE: f64 = 0.003;
/// A habit is a finding if the log of its odds is at least this, which makes it 99% certain.
const BEYOND_DOUBT: f64 = 4.6;

/// One way other than a lapse in which the next fleet may come about.
pub(super) struct Scenario {
    pub chance: f64,
    /// The chance that a ship is placed by the tendencies, and not taken from a template.
    pub placed_anew: f64,
    /// The positions that the template favours, each with the weight that it adds.
    pub copies: Vec<(Hull, f32)>,
}

impl Scenario {
    /// The weight of a ship's position, given the one that the tendencies give it.
    #[inline]
    pub fn weight(&self, ship: Hull, by_tendencies: f64) -> f64 {
        let copies = self.copies.iter().filter(|copy| copy.0 == ship);
        self.placed_anew * by_tendencies + copies.map(|copy| f64::from(copy.1)).sum::<f64>()
    }
}

/// What some past fleets say of the next. It keeps its tables, so that learning again is quick.
pub(super) struct Habits {
    pub index: PositionIndex,
    pub weights: Weights,
    /// The first copies no fleet.
    pub scenarios: Vec<Scenario>,
    /// The chance of a lapse. With those of the scenarios it adds up to 1.
    pub lapse: f64,
    tendencies: Vec<Tendency>,
    reuse: Reuse,
    survey: Survey,
    selector: Selector,
    uniform: Weights,
    backend: Backend,
}

impl Habits {
    /// The model of a hider of whom nothing is known yet.
    pub fn new(rules: &Rules, backend: Backend) -> Self {
        let index = PositionIndex::new(rules);
        let uniform = Weights::uniform(&index);
        let mut habits = Self {
            weights: uniform.clone(),
            scenarios: Vec::new(),
            lapse: 1.0,
            tendencies: Vec::new(),
            reuse: Reuse::default(),
            survey: Survey::new(&index, rules.halo()),
            selector: Selector::new(&index),
            uniform,
            backend,
            index,
        };
        habits.learn(&[]);
        habits
    }

    /// Replaces the habits by those of these legal fleets, which come one after the other.
    pub fn learn(&mut self, past: &[Hull]) {
        with_isa!(self.backend, Avx2, simd => vectorized!(simd, self.fit(past)), else self.fit(past));
        self.list_scenarios();
    }

    #[inline(always)]
    fn fit(&mut self, past: &[Hull]) {
        let Self { index, survey, weights, .. } = self;
        let fleets = past.chunks(survey.ships_in_a_fleet);
        self.lapse = (LAPSES / (fleets.len() + 1) as f64).max(FEWEST_LAPSES);
        weights.clone_from(&self.uniform);
        (self.tendencies, self.reuse) = Default::default();
        if !past.is_empty() {
            let affordable = MOST_WORK / (survey.ships_in_a_fleet * index.grid.area());
            let step = fleets.len().div_ceil(affordable.min(MOST_FLEETS));
            survey.take(index, fleets.step_by(step));
            self.tendencies = self.selector.fit(index, survey, weights);
            self.reuse = Reuse::fit(index, survey, weights);
        }
    }

    fn list_scenarios(&mut self) {
        let Self { index, reuse: Reuse { rate, style, templates, .. }, .. } = self;
        let rate = if *rate < LEAST_RATE_OF_REUSE { 0.0 } else { *rate };
        let chance = (1.0 - self.lapse) * (1.0 - rate);
        self.scenarios = vec![Scenario { chance, placed_anew: 1.0, copies: Vec::new() }];
        let templates = templates.chunks(self.survey.ships_in_a_fleet);
        let chance = (1.0 - self.lapse) * rate / templates.len() as f64;
        for template in templates.filter(|_| rate > 0.0) {
            let mut copies = Vec::with_capacity(5 * template.len());
            for &ship in template {
                let kind = &index.kinds[index.kind_of(ship.length())];
                let scale = kind.positions as f64 / kind.ships as f64;
                let destinations = style.destinations(index.grid, ship);
                copies.extend(destinations.map(|(hull, chance)| (hull, (chance * scale) as f32)));
            }
            self.scenarios.push(Scenario { chance, placed_anew: style.placed_anew(), copies });
        }
    }

    /// Whether each habit is more likely absent than present, so that a hunter may ignore the past.
    pub fn is_negligible(&self) -> bool {
        self.tendencies.iter().all(|tendency| tendency.log_odds < 0.0) && self.reuse.odds < 1.0
    }

    /// The factor for the gap between a ship and those that were placed before it.
    #[inline]
    pub fn contact(&self, ship: Hull, placed: &[Hull]) -> f64 {
        let factors = self.weights.contact(self.index.kind_of(ship.length()), placed.len());
        factors[Gap::to_nearest(self.index.grid, ship, placed) as usize].into()
    }

    /// The weight that the tendencies give a ship, after those that were placed before it.
    #[inline]
    pub fn by_tendencies(&self, ship: Hull, placed: &[Hull]) -> f64 {
        f64::from(self.weights.positions[self.index.entry(ship)]) * self.contact(ship, placed)
    }

    /// How much likelier the hider makes this fleet, or this part of one, than uniform placement does.
    /// It is positive and finite.
    pub fn layout(&self, fleet: &[Hull]) -> f64 {
        let mut terms: Vec<_> = self.scenarios.iter().map(|scenario| scenario.chance).collect();
        for (at, &ship) in fleet.iter().enumerate() {
            let by_tendencies = self.by_tendencies(ship, &fleet[..at]);
            for (term, scenario) in terms.iter_mut().zip(&self.scenarios) {
                *term = times(*term, scenario.weight(ship, by_tendencies));
            }
        }
        self.lapse + terms.iter().sum::<f64>()
    }

    /// The habits that are beyond reasonable doubt, in the order in which they explain the most.
    /// Uniform fleets seldom show any.
    pub fn findings(&self) -> Vec<Finding> {
        let Self { index, survey, reuse, .. } = self;
        let has_reuse = arithmetic::exp(BEYOND_DOUBT) < reuse.odds;
        let mut findings =
            Vec::from_iter(has_reuse.then(|| reuse.finding(index, survey.ships_in_a_fleet)));
        let is_news = |tendency: &&Tendency| {
            tendency.log_odds > BEYOND_DOUBT && !(has_reuse && tendency.follows_from_reuse())
        };
        if !self.tendencies.is_empty() {
            findings.extend(self.selector.findings(
                index,
                survey,
                self.tendencies.iter().filter(is_news),
            ));
        }
        findings
    }
}

#[cfg(test)]
mod tests;
