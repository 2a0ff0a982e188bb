//! Fleets that are used again: the hider copies a past fleet, the *template*. Each of its ships then
//! stays, shifts by one cell, or is placed anew.
//!
//! How often and how faithfully the hider does so is learned by predicting each recent fleet from those
//! before it. The tendencies make the competing prediction, so ships that meet again by chance on a
//! crowded rim are no evidence of reuse.

use std::array;

use super::arithmetic::times;
use super::finding::Finding;
use super::positions::PositionIndex;
use super::survey::Survey;
use super::weights::Weights;
use crate::battleships::geometry::{Grid, Hull};

/// The odds, before any fleet is seen, that the hider uses fleets again.
const PRIOR_ODDS: f64 = 0.03;
/// The shares of games in which such a hider may copy a fleet, all equally likely.
const RATES: [f64; 3] = [0.15, 0.5, 0.95];
/// The ways to copy a fleet, all equally likely.
const STYLES: [Style; 3] = [
    Style { stay: 0.97, shift: 0.01 },
    Style { stay: 0.7, shift: 0.1 },
    Style { stay: 0.35, shift: 0.55 },
];
/// The tendencies were fitted to the very fleets that are predicted here, and would explain repeated
/// ones away place by place. So no position counts as more than this many times as likely as usual.
const HEAVIEST_WEIGHT: f32 = 12.0;
/// Only so many of the latest fleets are predicted, and from at most so many templates.
const MOST_PREDICTED: usize = 40;
const MOST_TEMPLATES: usize = 1000;

/// The chances that a ship of a template stays, and that it shifts by one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    stay: f64,
    shift: f64,
}

impl Style {
    pub fn placed_anew(self) -> f64 {
        1.0 - self.stay - self.shift
    }

    /// The positions to which a copy may take a ship of its template, each with its chance.
    pub fn destinations(self, grid: Grid, ship: Hull) -> impl Iterator<Item = (Hull, f64)> {
        let [bow, stern] = grid.ends(ship);
        let shifts = [
            (bow.row > 0).then(|| ship.bow.back(grid.stride)),
            (bow.column > 0).then(|| ship.bow.back(1)),
            (stern.column + 1 < grid.columns).then(|| ship.bow.forward(1)),
            (stern.row + 1 < grid.rows).then(|| ship.bow.forward(grid.stride)),
        ];
        let shifted = move |bow| (Hull::new(ship.length(), ship.axis, bow), self.shift / 4.0);
        [(ship, self.stay)].into_iter().chain(shifts.into_iter().flatten().map(shifted))
    }
}

/// How many ships of a template lie just where this one does, and how many lie one cell off.
#[inline]
fn matches(ship: Hull, template: &[Hull], stride: usize) -> [u32; 2] {
    let mut counts = [0; 2];
    for other in template {
        let distance = other.bow.index().abs_diff(ship.bow.index());
        let is_alike = (other.length() == ship.length()) & (other.axis == ship.axis);
        counts[0] += u32::from(is_alike & (distance == 0));
        counts[1] += u32::from(is_alike & ((distance == 1) | (distance == stride)));
    }
    counts
}

#[derive(Default)]
pub(super) struct Reuse {
    /// The odds that the hider copies fleets at all.
    pub odds: f64,
    /// The chance that the next fleet is a copy.
    pub rate: f64,
    pub style: Style,
    /// The latest past fleets, one after the other.
    pub templates: Vec<Hull>,
}

impl Reuse {
    pub fn fit(index: &PositionIndex, survey: &Survey, weights: &Weights) -> Self {
        // By style and rate: the odds against a hider who never copies.
        let mut odds =
            STYLES.map(|_| RATES.map(|_| PRIOR_ODDS / (STYLES.len() * RATES.len()) as f64));
        let mut templates = Vec::new();
        let fleets = survey.fleets().skip(survey.fleets().len().saturating_sub(MOST_TEMPLATES));
        let first_predicted = fleets.len().saturating_sub(MOST_PREDICTED).max(1);
        for (number, fleet) in fleets.enumerate() {
            if number >= first_predicted {
                // On a crowded board few positions are free, so a match is less of a surprise.
                let surprises = Vec::from_iter(fleet.iter().map(|ship| {
                    let alike = index.kinds[index.kind_of(ship.hull.length())].ships;
                    let weight =
                        f64::from(weights.positions[index.entry(ship.hull)].min(HEAVIEST_WEIGHT));
                    (ship.hull, (ship.free_positions as f64 / (alike as f64 * weight)).max(1.0))
                }));
                for (odds, ratio) in
                    odds.iter_mut().zip(likelihood_ratios(index.grid, &surprises, &templates))
                {
                    *odds = array::from_fn(|at| times(odds[at], 1.0 + RATES[at] * (ratio - 1.0)));
                }
            }
            templates.extend(fleet.iter().map(|ship| ship.hull));
        }
        // The sum over all hypotheses of their odds, times their rate, times a number of their style.
        let weighted = |of_style: fn(Style) -> f64| -> f64 {
            let copying =
                odds.map(|odds| (0..RATES.len()).map(|at| odds[at] * RATES[at]).sum::<f64>());
            STYLES.into_iter().zip(copying).map(|(style, odds)| odds * of_style(style)).sum()
        };
        let copying = weighted(|_| 1.0);
        let style = Style {
            stay: weighted(|one| one.stay) / copying,
            shift: weighted(|one| one.shift) / copying,
        };
        let odds = odds.as_flattened().iter().sum();
        Self { odds, rate: copying / (1.0 + odds), style, templates }
    }

    /// Counts the latest fleets in which two thirds of the ships match one earlier template.
    pub fn finding(&self, index: &PositionIndex, ships: usize) -> Finding {
        let most = (2 * ships).div_ceil(3);
        let fleets = self.templates.len() / ships;
        let latest = fleets.saturating_sub(MOST_PREDICTED)..fleets;
        let is_copy = |&number: &usize| {
            let (earlier, rest) = self.templates.split_at(number * ships);
            earlier.chunks(ships).any(|template| {
                let has_match =
                    |&&ship: &&Hull| matches(ship, template, index.grid.stride) != [0, 0];
                rest[..ships].iter().filter(has_match).count() >= most
            })
        };
        // The distribution of the number of ships that match a template by chance, taken as independent.
        let mut by_matches = vec![0.0; ships + 1];
        by_matches[0] = 1.0;
        for ship in &self.templates[..ships] {
            let kind = &index.kinds[index.kind_of(ship.length())];
            let chance = (5.0 * kind.ships as f64 / kind.positions as f64).min(1.0);
            for count in (0..ships).rev() {
                by_matches[count + 1] += by_matches[count] * chance;
                by_matches[count] *= 1.0 - chance;
            }
        }
        let unlike_one: f64 = by_matches[..most].iter().sum();
        let unlike_all = |number| (0..number).fold(1.0, |all, _| all * unlike_one);
        Finding {
            habit: "reuse",
            observed: latest.clone().filter(is_copy).count() as u64,
            of: latest.len() as u64,
            expected: latest.map(|number| (1.0 - unlike_all(number)).max(0.0)).sum(),
            description: format!(
                "fleets repeated an earlier one, with at least {most} ships in place or one cell off"
            ),
        }
    }
}

/// By style, how much likelier a fleet is as a copy of a random template than as a new one. Each ship
/// comes with one over the chance that a new fleet has a ship there.
fn likelihood_ratios(grid: Grid, fleet: &[(Hull, f64)], templates: &[Hull]) -> [f64; STYLES.len()] {
    let share = fleet.len() as f64 / templates.len() as f64;
    let mut sums = [0.0; STYLES.len()];
    for template in templates.chunks(fleet.len()) {
        let mut ratios = [share; STYLES.len()];
        for &(ship, surprise) in fleet {
            let [same, shifted] = matches(ship, template, grid.stride).map(f64::from);
            for (ratio, style) in ratios.iter_mut().zip(STYLES) {
                let copies = style.stay * same + style.shift / 4.0 * shifted;
                *ratio = times(*ratio, style.placed_anew() + copies * surprise);
            }
        }
        sums = array::from_fn(|style| sums[style] + ratios[style]);
    }
    sums
}
