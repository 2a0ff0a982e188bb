//! `lookahead` starts from the same marginals as `posterior`, and asks what a shot does for the rest
//! of the game:
//!
//! ```text
//! if some square is a sure hit:    fire there
//! if only a few layouts are left:  search the game tree (`endgame`)
//! else:                            let a policy network rate a shortlist of shots by their `features`
//! ```
//!
//! The network was trained by self-play. With [`past`] fleets, the layouts are weighted by the hider's
//! habits. Boards beyond 10 x 10 are played by [`mean_field`] instead.

pub(in crate::battleships) mod critic;
mod endgame;
pub(in crate::battleships) mod mean_field;
mod past;

pub(in crate::battleships) mod features;

use std::sync::LazyLock;

use features::{Candidate, FEATURES, SHARED, SURE, Shortlist, Survey, candidates};
use mean_field::MeanField;
use past::WithPast;

use super::Builtin;
use super::bayesian::Bayesian;
use super::cache::Cache;
use crate::battleships::Rules;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::game::AnyHunter;
use crate::battleships::inference::{
    Effort, Evidence, Marginals, SquareMap, has_marginals, multiversioned,
};
use crate::network::Network;
use crate::simd::{Backend, baseline, with_isa};
use crate::stop::Stop;

/// The revision rises whenever the games of a seed change.
pub(super) const REVISION: u64 = 3;

/// The example `train` wrote these, in the order of [`network_for`]. Each is named after the preset
/// that it played most.
const WEIGHTS: [&[u8]; 3] = [
    include_bytes!("weights/classic.bin"),
    include_bytes!("weights/lode.bin"),
    include_bytes!("weights/russian.bin"),
];
static TRAINED: LazyLock<[Box<Policy>; 3]> = LazyLock::new(|| WEIGHTS.map(Policy::from_bytes));

/// A network that rates a shot by its features.
pub type Policy = Network<{ FEATURES + 1 }>;

/// For each network, the number of layouts to sample and the shots to rate. Ships that keep apart
/// depend on each other more, which makes samples noisier.
const EFFORTS: [(usize, Shortlist); 3] = [
    (
        192,
        Shortlist {
            size: 24,
            wounded: 0.64,
            single: 0.0,
            halo: 0.0,
            cover: 0.33,
            won: [1.05, 3.4],
        },
    ),
    (
        192,
        Shortlist {
            size: 12,
            wounded: -0.18,
            single: 2.3,
            halo: -0.04,
            cover: 0.24,
            won: [0.0; 2],
        },
    ),
    (
        384,
        Shortlist { size: 24, wounded: -0.62, single: 0.0, halo: -0.29, cover: 0.0, won: [0.0; 2] },
    ),
];

pub(super) fn hunter(
    rules: &Rules,
    backend: Backend,
    cache: &Cache,
    stop: &Stop,
) -> Box<dyn AnyHunter> {
    if !has_marginals(rules) {
        return with_isa!(
            backend, Avx2, simd => Box::new(MeanField::new(simd, rules, stop)),
            else Box::new(MeanField::new(baseline(), rules, stop))
        );
    }
    Box::new(WithPast::new(Bayesian::new(
        Builtin::Lookahead,
        evaluate,
        rules,
        backend,
        cache,
        stop,
    )))
}

fn evaluate(backend: Backend, evidence: &Evidence) -> SquareMap {
    let usual = EFFORTS[network_for(evidence.apart, evidence.announces)].0;
    // The first few positions are cached and decide many games, so they can afford more.
    let samples = usual << (evidence.possible.len().saturating_sub(86) / 3).min(3);
    rate(backend, evidence, Marginals::of(backend, evidence, Effort { samples, steps: samples }, 0))
}

/// Gives each good shot a value above 0, and the best the highest.
fn rate(backend: Backend, evidence: &Evidence, marginals: Marginals) -> SquareMap {
    let (chances, best) = multiversioned!(backend, {
        let chances = marginals.chances() * SquareMap::of(evidence.possible, 1.0);
        (chances, chances.most())
    });
    if best > SURE {
        return chances;
    }
    if let Some(values) = endgame::evaluate(backend, evidence, &marginals, &chances) {
        return values;
    }
    let network = network_for(evidence.apart, evidence.announces);
    let survey = &Survey::of(backend, evidence, marginals);
    let shots = candidates(backend, evidence, survey, Some(&EFFORTS[network].1));
    let costs = costs(backend, &TRAINED[network], &shots);
    let (least, mut values) = (costs.iter().copied().fold(f32::MAX, f32::min), SquareMap::ZERO);
    for (shot, cost) in shots.iter().zip(costs) {
        // For the heat map: the best shot gets 1, and a clearly worse one about half.
        values[shot.square] = 1.0 / (1.0 + 10.0 * (cost - least));
    }
    values
}

/// The index of the network that plays under such rules. They differ too much for one network to
/// learn them all well.
pub fn network_for(apart: bool, announces: bool) -> usize {
    if apart { 1 + usize::from(announces) } else { 0 }
}

/// The cost of a shot rises with the misses from it to the end of the game. Only differences matter.
/// An untrained network gives 0, and so the likeliest square then costs least.
#[inline(never)]
pub fn costs(backend: Backend, network: &Policy, shots: &[Candidate]) -> Vec<f32> {
    let Some(first) = shots.first() else { return Vec::new() };
    multiversioned!(backend, {
        let shared = network.first.sums(&first.features[..SHARED]);
        let mut costs = Vec::with_capacity(shots.len());
        for Candidate { features, chance, .. } in shots {
            costs.push(0.05 * network.output_after(shared, SHARED, features) - 0.8 * chance);
        }
        costs
    })
}

#[cfg(test)]
mod tests;
