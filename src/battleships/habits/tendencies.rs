//! Finds the hider's tendencies, such as a liking for the rim or for one place, by forward selection.
//!
//! ```text
//! repeat:
//!     count the past ships in each zone, and how many the weights so far expect there
//!     for each zone, average over how strong a liking for it or against it may be, including
//!         not at all (a spike-and-slab prior)
//!     take the zone where a liking is likeliest, and multiply the weights by its posterior mean
//! until that liking is more likely absent than present
//! ```
//!
//! Each tendency is judged by what the earlier ones leave unexplained. So ships that crowd together
//! because they all lie on the rim are not also taken to seek contact.

use std::array;

use super::arithmetic::{exp, ln};
use super::features::Feature;
use super::finding::Finding;
use super::positions::PositionIndex;
use super::survey::Survey;
use super::tally::{Classes, Row, Tally, classify, gaps_by_chance};
use super::weights::Weights;
use crate::battleships::geometry::Hull;
use crate::battleships::layout::spelled;

const MOST_TENDENCIES: usize = 24;
/// The shares of ships that a hider with a tendency puts on the liked side on purpose, all equally
/// likely. The others land there by chance. The last share is a rule that is never broken.
const STRENGTHS: [f64; 8] = [0.03, 0.08, 0.18, 0.35, 0.55, 0.8, 0.97, 0.9999];
/// A tendency of the ships of one length is this much less likely than one of all ships.
const ODDS_OF_ONE_KIND: f64 = 0.05;
/// The odds, before any fleet is seen, that the ships of one length have a favourite place.
const ODDS_OF_A_PLACE: f64 = 0.1;
/// A tendency with lower log odds than this is not worth applying.
const LEAST_LOG_ODDS: f64 = -2.0;

/// A set of ways in which a ship can lie.
#[derive(Clone, Copy, PartialEq)]
enum Zone {
    /// The classes of a feature below a cut.
    Below(Feature, usize),
    Place(Hull),
}

impl Zone {
    /// Whether a tendency could be the reason for this count.
    fn may_explain(self, count: Count) -> bool {
        let is_divided = count.expected.min(count.ships - count.expected) > 1e-5 * count.ships;
        is_divided
            && match self {
                Self::Place(_) => count.is_above_expectation(),
                // Leaving a ship out makes it less familiar, which must not pass for a habit.
                Self::Below(Feature::Familiarity, _) => !count.is_above_expectation(),
                Self::Below(..) => true,
            }
    }
}

/// How many of some ships lay in a zone, and how many were expected to.
#[derive(Clone, Copy)]
struct Count {
    ships: f64,
    observed: f64,
    expected: f64,
}

impl Count {
    fn is_above_expectation(self) -> bool {
        self.observed > self.expected
    }

    /// The same count for the side of the zone's border on which more ships lay than were expected.
    fn of_liked_side(self) -> Self {
        let Self { ships, observed, expected } = self;
        match self.is_above_expectation() {
            true => self,
            false => Self { ships, observed: ships - observed, expected: ships - expected },
        }
    }
}

/// A quick and generous estimate of the log likelihood ratio that a count gives a tendency. It is 0.7 of
/// Pearson's statistic, as when all ships lie on one side of an even cut, less the price of not knowing
/// the strength.
#[inline(always)]
fn most_evidence(ships: f32, observed: f32, expected: f32) -> f32 {
    let excess = observed - expected;
    0.7 * excess * excess * ships / (expected * (ships - expected)).max(1e-6) - 2.0
}

/// A liking for a zone, or against it.
#[derive(Clone, Copy)]
pub(super) struct Tendency {
    zone: Zone,
    /// The one kind of ship that has it, or `None` for all.
    kind: Option<usize>,
    /// The log of the odds that the hider has it.
    pub log_odds: f64,
    /// The posterior mean factors for the ships outside the zone, and for those inside.
    factors: [f32; 2],
}

impl Tendency {
    fn estimate(zone: Zone, kind: Option<usize>, count: Count, log_prior: f64) -> Self {
        // What relates two ships shows in both of them, so each is only half an observation.
        let independence = match (zone, kind) {
            (Zone::Below(Feature::Familiarity, _), _)
            | (Zone::Below(Feature::Contact, _), None) => 0.5,
            _ => 1.0,
        };
        let Count { ships, observed, expected } = count.of_liked_side();
        let usual = expected / ships;
        let log_likelihoods = STRENGTHS.map(|strength| {
            let liked = observed * ln(1.0 - strength + strength / usual);
            independence * (liked + (ships - observed) * ln(1.0 - strength))
        });
        // The likelihoods are taken relative to the highest, so that they do not overflow.
        let highest = log_likelihoods.into_iter().fold(f64::MIN, f64::max);
        let likelihoods = log_likelihoods.map(|log| exp(log - highest));
        let total: f64 = likelihoods.iter().sum();
        // The opposite liking has half the prior odds, and next to no likelihood.
        let log_odds = log_prior + highest + ln(total / (2 * STRENGTHS.len()) as f64);
        let strength: f64 = STRENGTHS.iter().zip(likelihoods).map(|(one, its)| one * its).sum();
        let strength = strength / total / (1.0 + exp(-log_odds));
        let [disliked, liked] = [1.0 - strength, 1.0 - strength + strength / usual];
        let factors =
            if count.is_above_expectation() { [disliked, liked] } else { [liked, disliked] };
        Self { zone, kind, log_odds, factors: factors.map(|factor| factor as f32) }
    }

    /// Whether any hider who uses fleets again would seem to have it.
    pub fn follows_from_reuse(&self) -> bool {
        self.kind.is_some() || matches!(self.zone, Zone::Below(Feature::Familiarity, _))
    }
}

/// The past ships, beside what some weights expect of them.
struct Comparison<'a> {
    index: &'a PositionIndex,
    survey: &'a Survey,
    observed: &'a Tally,
    expected: (Tally, Vec<f32>),
}

impl Comparison<'_> {
    #[inline]
    fn count(&self, zone: Zone, kind: Option<usize>) -> Count {
        let [ships, observed, expected] = match zone {
            Zone::Below(feature, cut) => {
                let (observed, feature) = (self.observed.rows(kind), feature as usize);
                let ships = observed[observed.len() - 1][feature];
                [ships, observed[cut - 1][feature], self.expected.0.rows(kind)[cut - 1][feature]]
            }
            Zone::Place(hull) => {
                let alike = self.index.kinds[self.index.kind_of(hull.length())].ships;
                let ships = (self.survey.fleets().len() * alike) as f32;
                let entry = self.index.entry(hull);
                [ships, self.survey.visits[entry].into(), self.expected.1[entry]]
            }
        };
        Count { ships: ships.into(), observed: observed.into(), expected: expected.into() }
    }
}

pub(super) struct Selector {
    classes: Classes,
    /// By the last class below a cut, and by feature: the log of the prior odds of a tendency there.
    log_priors: Vec<Row>,
}

impl Selector {
    pub fn new(index: &PositionIndex) -> Self {
        let grid = index.grid;
        let log_prior = |feature: Feature, cut| match cut < feature.classes(grid) {
            true => ln(feature.prior_odds(grid, cut)) as f32,
            false => f32::NEG_INFINITY,
        };
        let row = |cut| Feature::ALL.map(|feature| log_prior(feature, cut));
        Self {
            classes: classify(index),
            log_priors: (1..Feature::most_classes(grid)).map(row).collect(),
        }
    }

    /// Multiplies uniform weights by the tendencies that the survey shows, and returns those.
    #[inline(always)]
    pub fn fit(
        &self,
        index: &PositionIndex,
        survey: &Survey,
        weights: &mut Weights,
    ) -> Vec<Tendency> {
        let observed = &Tally::observed(index, survey);
        let places = repeated_places(index, survey);
        let mut tendencies: Vec<Tendency> = Vec::new();
        while tendencies.len() < MOST_TENDENCIES
            && tendencies.last().is_none_or(|last| last.log_odds > 0.0)
        {
            let expected = Tally::expected(index, &self.classes, survey, weights);
            let comparison = Comparison { index, survey, observed, expected };
            let Some(tendency) = self.likeliest(&places, &comparison) else {
                break;
            };
            self.apply(index, survey, &tendency, weights);
            tendencies.push(tendency);
        }
        for kind in 0..index.kinds.len() {
            weights.normalise_gaps(kind, gaps_by_chance(index, survey, weights, kind));
        }
        tendencies
    }

    /// The tendency with the highest odds, unless those are negligible.
    fn likeliest(&self, places: &[Hull], comparison: &Comparison) -> Option<Tendency> {
        let index = comparison.index;
        // Each zone that stands a chance, with the most that its log odds may come to.
        let mut candidates = Vec::new();
        for kind in [None].into_iter().chain((0..index.kinds.len()).map(Some)) {
            let (observed, expected) =
                (comparison.observed.rows(kind), comparison.expected.0.rows(kind));
            let ships = observed[observed.len() - 1];
            let of_kind = kind.map_or(0.0, |_| ln(ODDS_OF_ONE_KIND) as f32);
            for (class, log_priors) in self.log_priors.iter().enumerate() {
                let most: Row = array::from_fn(|at| {
                    most_evidence(ships[at], observed[class][at], expected[class][at])
                });
                for (at, feature) in Feature::ALL.into_iter().enumerate() {
                    let log_prior = log_priors[at] + of_kind;
                    if log_prior + most[at] > LEAST_LOG_ODDS as f32 {
                        candidates.push((
                            log_prior + most[at],
                            Zone::Below(feature, class + 1),
                            kind,
                            log_prior.into(),
                        ));
                    }
                }
            }
        }
        for &hull in places {
            let kind = index.kind_of(hull.length());
            let log_prior = ln(ODDS_OF_A_PLACE / index.kinds[kind].positions as f64);
            candidates.push((f32::INFINITY, Zone::Place(hull), Some(kind), log_prior));
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best: Option<Tendency> = None;
        for (most, zone, kind, log_prior) in candidates {
            let to_beat = best.map_or(LEAST_LOG_ODDS, |best| best.log_odds);
            let count = comparison.count(zone, kind);
            if f64::from(most) > to_beat && zone.may_explain(count) {
                let tendency = Tendency::estimate(zone, kind, count, log_prior);
                best = Some(tendency).filter(|tendency| tendency.log_odds > to_beat).or(best);
            }
        }
        best
    }

    fn apply(
        &self,
        index: &PositionIndex,
        survey: &Survey,
        tendency: &Tendency,
        weights: &mut Weights,
    ) {
        let factor = |is_inside: bool| tendency.factors[usize::from(is_inside)];
        for kind in tendency.kind.map_or(0..index.kinds.len(), |kind| kind..kind + 1) {
            if let Zone::Below(Feature::Contact, cut) = tendency.zone {
                for (gap, weight) in weights.gaps[kind].iter_mut().enumerate() {
                    *weight = (*weight * factor(gap < cut)).clamp(1e-8, 1e8);
                }
                continue;
            }
            for &(entry, geometric) in &self.classes[kind] {
                let entry = entry as usize;
                weights.positions[entry] *= factor(match tendency.zone {
                    Zone::Place(hull) => entry == index.entry(hull),
                    Zone::Below(Feature::Familiarity, cut) => {
                        usize::from(survey.familiarities[entry]) < cut
                    }
                    Zone::Below(feature, cut) => usize::from(geometric[feature as usize]) < cut,
                });
            }
            weights.normalise_positions(&index.kinds[kind]);
        }
    }

    /// Describes tendencies by the counts of the past ships, beside those of a hider without habits.
    /// One that only corrects or repeats an earlier tendency is left out.
    pub fn findings<'a>(
        &self,
        index: &PositionIndex,
        survey: &Survey,
        tendencies: impl Iterator<Item = &'a Tendency>,
    ) -> Vec<Finding> {
        let observed = &Tally::observed(index, survey);
        let expected = Tally::expected(index, &self.classes, survey, &Weights::uniform(index));
        let by_chance = Comparison { index, survey, observed, expected };
        let mut told = Vec::new();
        let mut findings = Vec::new();
        for &Tendency { zone, kind, factors, .. } in tendencies {
            let count = by_chance.count(zone, kind);
            let is_liked = count.is_above_expectation();
            let (habit, words, topic) = match zone {
                Zone::Below(feature, cut) => {
                    let words = &feature.words(index.grid, cut)[usize::from(!is_liked)];
                    (feature.habit(), words.clone(), Zone::Below(feature, usize::from(is_liked)))
                }
                Zone::Place(hull) => {
                    ("place", format!("lay at {}", spelled(index.grid, &[hull])), zone)
                }
            };
            let is_new = !told.contains(&(topic, None)) && !told.contains(&(topic, kind));
            let Count { ships, observed, expected } = count.of_liked_side();
            // The count must show the habit by itself, with two binomial standard deviations.
            let is_plain = observed - expected > 2.0 * (expected * (1.0 - expected / ships)).sqrt();
            if is_new && is_plain && is_liked == (factors[1] > factors[0]) {
                told.push((topic, kind));
                let length = kind.map(|kind| format!("of length {} ", index.kinds[kind].length));
                let description = format!("ships {}{words}", length.unwrap_or_default());
                findings.push(Finding {
                    habit,
                    observed: observed as u64,
                    of: ships as u64,
                    expected,
                    description,
                });
            }
        }
        findings
    }
}

/// The positions in which two past ships lay or more.
fn repeated_places(index: &PositionIndex, survey: &Survey) -> Vec<Hull> {
    let mut hulls: Vec<_> = survey.ships.iter().map(|ship| ship.hull).collect();
    hulls.retain(|&hull| survey.visits[index.entry(hull)] > 1);
    hulls.sort_unstable();
    hulls.dedup();
    hulls
}
