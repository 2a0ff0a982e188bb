//! `lookahead`: starts from the marginals that `posterior` has, and asks what a shot does for the rest
//! of the game. A small endgame is searched. Before that, a policy network that was trained by
//! self-play says which shot leads to the fewest misses. Large boards have [`mean_field`] instead.

pub(in crate::battleships) mod critic;
mod endgame;
pub(in crate::battleships) mod mean_field;

pub(in crate::battleships) mod features;

use std::sync::LazyLock;

use fearless_simd::Simd;
use features::{Candidate, FEATURES, SHARED, Survey, candidates};
use mean_field::MeanField;

use super::Builtin;
use super::bayesian::{Bayesian, Evaluator};
use super::cache::Cache;
use crate::battleships::Rules;
use crate::battleships::game::AnyHunter;
use crate::battleships::inference::{Evidence, Marginals, SquareMap, is_within_reach};
use crate::network::Network;
use crate::simd::{Backend, baseline, vectorized, with_isa};
use crate::stop::Stop;

/// It rises whenever the games of a seed change.
pub(super) const REVISION: u64 = 2;

/// Written by the example `train`. Each is named after the preset that it played most: see [`network_for`].
const WEIGHTS: [&[u8]; 3] = [
    include_bytes!("weights/classic.bin"),
    include_bytes!("weights/lode.bin"),
    include_bytes!("weights/russian.bin"),
];
static TRAINED: LazyLock<[Network; 3]> =
    LazyLock::new(|| WEIGHTS.map(|bytes| Network::from_bytes(FEATURES, bytes)));

/// Of layouts. More would gain next to nothing.
const SAMPLES: usize = 256;

pub(super) fn hunter(
    rules: &Rules,
    backend: Backend,
    cache: &Cache,
    stop: &Stop,
) -> Box<dyn AnyHunter> {
    fn evaluator<S: Simd>(simd: S) -> Evaluator {
        Box::new(move |evidence| evaluate(simd, evidence))
    }
    if !is_within_reach(rules) {
        return with_isa!(
            backend, Avx2, simd => Box::new(MeanField::new(simd, rules, stop)),
            else Box::new(MeanField::new(baseline(), rules, stop))
        );
    }
    let evaluate = with_isa!(backend, Avx2, simd => evaluator(simd), else evaluator(baseline()));
    Box::new(Bayesian::new(Builtin::Lookahead, evaluate, rules, cache, stop))
}

pub(in crate::battleships) fn evaluate<S: Simd>(simd: S, evidence: &Evidence) -> SquareMap {
    vectorized!(simd, {
        let samples = evidence.effort(SAMPLES).min(4 * SAMPLES);
        let marginals = Marginals::of(simd, evidence, samples);
        if let Some(values) = endgame::evaluate(simd, evidence, &marginals) {
            return values;
        }
        let shots = candidates(simd, evidence, &Survey::of(simd, evidence, &marginals));
        let costs = costs(simd, &TRAINED[network_for(evidence.apart, evidence.announces)], &shots);
        let (least, mut values) = (costs.iter().copied().fold(f32::MAX, f32::min), SquareMap::ZERO);
        for (shot, cost) in shots.iter().zip(costs) {
            // For the heat map: the best shot gets 1, and a clearly worse one about half.
            values[shot.square] = 1.0 / (1.0 + 10.0 * (cost - least));
        }
        values
    })
}

/// Which network plays under such rules. They differ too much for one to learn them all well.
pub fn network_for(apart: bool, announces: bool) -> usize {
    if apart { 1 + usize::from(announces) } else { 0 }
}

/// Each rises with the misses from its shot to the end of the game. Only differences matter.
/// A network that has learned nothing gives 0, and so picks the likeliest square.
#[inline(never)]
pub fn costs<S: Simd>(simd: S, network: &Network, shots: &[Candidate]) -> Vec<f32> {
    let features = shots.iter().map(|shot| &shot.features[..]);
    let outputs = vectorized!(simd, network.outputs(SHARED, features));
    shots.iter().zip(outputs).map(|(shot, output)| 0.05 * output - 0.8 * shot.chance).collect()
}

#[cfg(test)]
mod tests;
