//! The critic is a value network: it forecasts the misses still to come.

use super::features::{Prospects, Survey, TINY, flag, fleet_features, joined};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::cover::{Dominoes, smallest_lattice};
use crate::battleships::inference::multiversioned;
use crate::battleships::inference::{Effort, Evidence, Marginals, Padded, SquareMap};
use crate::network::Network;
use crate::simd::Backend;

pub const CRITIC_INPUTS: usize = 200;

pub type ValueNetwork = Network<{ CRITIC_INPUTS + 1 }>;

/// The critic's inputs for a position. Each `salt` gives other samples.
#[inline(never)]
pub(in crate::battleships) fn describe(
    backend: Backend,
    evidence: &Evidence,
    effort: Effort,
    salt: u64,
) -> [f32; CRITIC_INPUTS] {
    let marginals = Marginals::of(backend, evidence, effort, salt);
    inputs(backend, evidence, &Survey::of(backend, evidence, marginals))
}

#[inline(never)]
pub fn inputs(backend: Backend, evidence: &Evidence, survey: &Survey) -> [f32; CRITIC_INPUTS] {
    multiversioned!(backend, {
        let Survey { marginals, prospects, competition } = survey;
        joined([
            &fleet_features(evidence),
            &prospects.shared(),
            &uncertainty(evidence, marginals.layouts, prospects),
            &moments(evidence, survey),
            &wounds(evidence, prospects),
            &searches(prospects),
            &competition.lengths(),
        ])
    })
}

/// The number of misses that are still to come, by this critic.
#[inline(never)]
pub fn forecast(backend: Backend, critic: &ValueNetwork, inputs: &[f32]) -> f32 {
    multiversioned!(backend, 8.0 * critic.output(inputs))
}

/// The natural logarithm to within 0.01, from a float's bits, since `ln` differs between systems.
#[inline(always)]
fn rough_ln(number: f32) -> f32 {
    let bits = number.to_bits();
    let fraction = (bits & 0x7f_ffff) as f32 / (1 << 23) as f32;
    ((bits >> 23) as f32 - 127.0 + fraction * (1.344 - 0.344 * fraction)) * std::f32::consts::LN_2
}

/// Inputs that say how much is still unknown, in all and beside the open hits.
#[inline(always)]
fn uncertainty(evidence: &Evidence, layouts: f32, prospects: &Prospects) -> [f32; 12] {
    let (chances, frontier) = (prospects.chances, evidence.open.with_sides() & evidence.possible);
    let doubt = root(chances - chances * chances);
    let (beside, nats) = (SquareMap::of(frontier, 1.0), rough_ln(layouts.max(1.0)));
    let singles = prospects.unhit[0].total();
    // The share of the clear water that is searched before the last one-square ship turns up.
    let searched = singles / (singles + 1.0);
    [
        nats / 8.0 - 1.5,
        rough_ln(1.0 + nats) - 2.0,
        flag(layouts == 0.0),
        flag(!evidence.wrecks.is_empty()),
        doubt.total() / 10.0 - 1.5,
        frontier.len().min(12) as f32 / 3.0,
        doubt.dot(&beside),
        chances.dot(&beside).min(5.0),
        (chances * beside).most(),
        searched,
        searched * prospects.clear[0].total() / 20.0,
        searched * prospects.clear[1].total() / 20.0,
    ]
}

/// The dot product of each pair of fifteen maps.
#[inline(always)]
fn moments(evidence: &Evidence, survey: &Survey) -> [f32; 120] {
    let Survey { prospects, competition, .. } = survey;
    let Prospects { chances, unhit: [single, shortest, next, longer], halos, clear, .. } =
        *prospects;
    let possible = SquareMap::of(evidence.possible, 1.0);
    let maps = [
        possible,
        chances * 3.0,
        root(single) * 2.0,
        root(shortest) * 2.0,
        root(next + longer) * 2.0,
        root(prospects.any_wounded()) * 4.0,
        halos[0] * possible * 2.0,
        halos[1] * possible,
        halos[2] * possible * 2.0,
        clear[0],
        clear[1],
        root(competition.won_of_any[1]) * 2.0,
        root(competition.won_of_shortest[1]) * 2.0,
        possible.around()[0] * possible * 0.3,
        SquareMap::of(evidence.open.with_sides(), 2.0) * (possible - chances),
    ];
    let (mut moments, mut filled) = ([0.0; 120], 0);
    for (at, map) in maps.iter().enumerate() {
        for other in &maps[at..] {
            moments[filled] = map.dot(other) / 40.0;
            filled += 1;
        }
    }
    moments
}

/// What the open hits belong to, and how the chances of the wounded ships are spread.
#[inline(always)]
fn wounds(evidence: &Evidence, prospects: &Prospects) -> [f32; 12] {
    let open = evidence.open;
    let is_lone = |&hit: &Square| !SmallBoard::sides(hit).meets(&open);
    let lone = SquareMap::of(open.squares().filter(is_lone).collect(), 1.0);
    let (open, [single, shortest, next, longer]) = (SquareMap::of(open, 1.0), prospects.wounded);
    let (chances, beside_lone) = (prospects.any_wounded().at_least(0.0), lone.around()[0]);
    let doubt = chances - chances * chances;
    let maps = [
        lone,
        single,
        single * single,
        shortest * open * 0.5,
        shortest * shortest * open * 0.5,
        next * open * 0.3,
        longer * open * 0.3,
        doubt * chances * 3.0,
        doubt * doubt * 4.0,
        beside_lone * SquareMap::of(evidence.possible, 0.25),
        beside_lone * doubt,
        beside_lone * root(doubt) * 0.5,
    ];
    let mut totals = [0.0; 12];
    for (at, map) in maps.iter().enumerate() {
        totals[at] = map.total().min(6.0);
    }
    totals
}

/// For each length from 2 to 5, how many such ships are not hit yet, and how long a search for them is.
#[inline(always)]
fn searches(prospects: &Prospects) -> Vec<f32> {
    let (mut inputs, mut padded) = (Vec::with_capacity(24), Padded::ZERO);
    for length in 2..=5 {
        let (mut unhit, mut chances) = (0.0, SquareMap::ZERO);
        for ships in prospects.unhit_ships.iter().filter(|ships| ships.length == length) {
            unhit += ships.chances.total();
            chances += ships.spread(padded.set(&ships.chances));
        }
        let roomy = prospects.water.with_room_for(length);
        let shots = match length {
            2 if unhit > 0.0 => (roomy - Dominoes::most_in(roomy).unmatched).len() / 2,
            _ => smallest_lattice(roomy, length),
        } as f32;
        let [across, down] = prospects.water.bows_by_axis(length);
        let width = length as f32 * unhit * unhit / (chances.dot(&chances) + TINY);
        let any = unhit.min(1.0);
        inputs.extend([
            unhit / 2.0,
            any,
            any * (across.len() + down.len()) as f32 / 100.0,
            any * width / 25.0,
            any * shots / 25.0,
            unhit / (unhit + 1.0) * shots / 15.0,
        ]);
    }
    inputs
}

#[inline(always)]
fn root(map: SquareMap) -> SquareMap {
    map.at_least(0.0).map(f32::sqrt)
}
