//! The critic is a value network: it forecasts the misses still to come.

use fearless_simd::Simd;

use super::features::{Prospects, Survey, TINY, flag, fleet_features, joined};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::cover::{Dominoes, lattices};
use crate::battleships::inference::{Evidence, Marginals, SquareMap};
use crate::network::Network;
use crate::simd::vectorized;

pub const CRITIC_INPUTS: usize = 200;

/// What the critic is told of a position. Each `salt` gives other samples.
#[inline(never)]
pub(in crate::battleships) fn describe<S: Simd>(
    simd: S,
    evidence: &Evidence,
    samples: usize,
    salt: u64,
) -> [f32; CRITIC_INPUTS] {
    let marginals = Marginals::salted(simd, evidence, samples, salt);
    inputs(simd, evidence, &Survey::of(simd, evidence, &marginals))
}

#[inline(never)]
pub fn inputs<S: Simd>(simd: S, evidence: &Evidence, survey: &Survey) -> [f32; CRITIC_INPUTS] {
    vectorized!(simd, {
        let Survey { layouts, prospects, search } = survey;
        joined([
            &fleet_features(evidence),
            &prospects.shared(),
            &uncertainty(simd, evidence, *layouts, prospects),
            &moments(simd, evidence, survey),
            &wounds(simd, evidence, prospects),
            &searches(prospects),
            &search.lengths(),
        ])
    })
}

/// The misses to come.
#[inline(never)]
pub fn forecast<S: Simd>(simd: S, critic: &Network, inputs: &[f32]) -> f32 {
    vectorized!(simd, 8.0 * critic.output(inputs))
}

/// The natural logarithm to within 0.01, from a float's bits, since `ln` differs between systems.
#[inline(always)]
fn rough_ln(number: f32) -> f32 {
    let bits = number.to_bits();
    let fraction = (bits & 0x7f_ffff) as f32 / (1 << 23) as f32;
    ((bits >> 23) as f32 - 127.0 + fraction * (1.344 - 0.344 * fraction)) * std::f32::consts::LN_2
}

/// How much is still unknown, in all and beside the open hits.
#[inline(always)]
fn uncertainty<S: Simd>(
    simd: S,
    evidence: &Evidence,
    layouts: f32,
    prospects: &Prospects,
) -> [f32; 12] {
    let (chances, frontier) = (prospects.chances, evidence.open.with_sides() & evidence.possible);
    let doubt = root(chances - chances * chances);
    let (beside, nats) = (SquareMap::of(simd, frontier, 1.0), rough_ln(layouts.max(1.0)));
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
        (doubt * beside).total(),
        (chances * beside).total().min(5.0),
        (chances * beside).most(),
        searched,
        searched * prospects.clear[0].total() / 20.0,
        searched * prospects.clear[1].total() / 20.0,
    ]
}

/// For each pair of fifteen maps, the sum of their product.
#[inline(always)]
fn moments<S: Simd>(simd: S, evidence: &Evidence, survey: &Survey) -> Vec<f32> {
    let Survey { prospects, search, .. } = survey;
    let Prospects { chances, unhit: [single, shortest, next, longer], halos, clear, .. } =
        *prospects;
    let possible = SquareMap::of(simd, evidence.possible, 1.0);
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
        root(search.won_of_any[1]) * 2.0,
        root(search.won_of_shortest[1]) * 2.0,
        possible.around()[0] * possible * 0.3,
        SquareMap::of(simd, evidence.open.with_sides(), 2.0) * (possible - chances),
    ];
    let mut moments = Vec::with_capacity(120);
    for (at, &map) in maps.iter().enumerate() {
        for &other in &maps[at..] {
            moments.push((map * other).total() / 40.0);
        }
    }
    moments
}

/// What the open hits belong to, and how the chances of the wounded ships are spread.
#[inline(always)]
fn wounds<S: Simd>(simd: S, evidence: &Evidence, prospects: &Prospects) -> [f32; 12] {
    let open = evidence.open;
    let is_lone = |&hit: &Square| !SmallBoard::sides(hit).meets(&open);
    let lone = SquareMap::of(simd, open.squares().filter(is_lone).collect(), 1.0);
    let (open, [single, shortest, next, longer]) =
        (SquareMap::of(simd, open, 1.0), prospects.wounded);
    let (chances, beside_lone) = (prospects.any_wounded().at_least(0.0), lone.around()[0]);
    let doubt = chances - chances * chances;
    [
        lone,
        single,
        single * single,
        shortest * open * 0.5,
        shortest * shortest * open * 0.5,
        next * open * 0.3,
        longer * open * 0.3,
        doubt * chances * 3.0,
        doubt * doubt * 4.0,
        beside_lone * SquareMap::of(simd, evidence.possible, 0.25),
        beside_lone * doubt,
        beside_lone * root(doubt) * 0.5,
    ]
    .map(|map| map.total().min(6.0))
}

/// For the ships of 2 to 5 squares that are not hit yet: how many, and how long a search for them is.
#[inline(always)]
fn searches(prospects: &Prospects) -> Vec<f32> {
    let mut inputs = Vec::with_capacity(24);
    for length in 2..=5 {
        let (mut unhit, mut chances) = (0.0, SquareMap::ZERO);
        for ships in prospects.unhit_ships.iter().filter(|ships| ships.length == length) {
            unhit += ships.chances.total();
            chances += ships.spread(ships.chances);
        }
        let roomy = prospects.water.with_room_for(length);
        let shots = match length {
            2 if unhit > 0.0 => (roomy - Dominoes::most_in(roomy).unmatched).len() / 2,
            _ => lattices(length).iter().map(|&cells| (cells & roomy).len()).min().unwrap_or(0),
        } as f32;
        let [across, down] = prospects.water.bows_by_axis(length);
        let width = length as f32 * unhit * unhit / ((chances * chances).total() + TINY);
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
