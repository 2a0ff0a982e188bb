//! `lookahead`: starts from the marginals that `posterior` has, and asks what a shot does for the rest
//! of the game. A small endgame is searched. Before that, a policy network that was trained by
//! self-play says which shot leads to the fewest misses. Large boards have [`mean_field`] instead.

#[cfg(feature = "training")]
pub(crate) mod training;

pub(in crate::battleships) mod critic;
mod endgame;
pub(in crate::battleships) mod mean_field;

mod features;

use std::sync::LazyLock;

use fearless_simd::Simd;
use features::{Candidate, FEATURES, candidates};

use crate::battleships::inference::{Evidence, Marginals, SquareMap};
use crate::network::Network;
use crate::simd::vectorized;

/// Written by `training`. Each is named after the preset that it played most: see [`network_for`].
const WEIGHTS: [&[u8]; 3] = [
    include_bytes!("weights/classic.bin"),
    include_bytes!("weights/lode.bin"),
    include_bytes!("weights/russian.bin"),
];
static TRAINED: LazyLock<[Network; 3]> =
    LazyLock::new(|| WEIGHTS.map(|bytes| Network::from_bytes(FEATURES, bytes)));

pub(in crate::battleships) fn evaluate<S: Simd>(simd: S, evidence: &Evidence) -> SquareMap {
    vectorized!(simd, {
        // Ships that keep apart depend on each other more, which makes samples noisier.
        let usual = if evidence.apart { 256 } else { 128 };
        let samples = evidence.effort(usual).min(4 * usual);
        let marginals = Marginals::of(simd, evidence, samples);
        if let Some(values) = endgame::evaluate(simd, evidence, &marginals) {
            return values;
        }
        let (shots, mut values) = (candidates(simd, evidence, &marginals), SquareMap::ZERO);
        let (network, mut least) =
            (&TRAINED[network_for(evidence.apart, evidence.announces)], f32::MAX);
        for shot in &shots {
            values[shot.square] = cost(simd, network, shot);
            least = least.min(values[shot.square]);
        }
        for shot in &shots {
            // For the heat map: the best shot gets 1, and a clearly worse one about half.
            values[shot.square] = 1.0 / (1.0 + 10.0 * (values[shot.square] - least));
        }
        values
    })
}

/// Which network plays under such rules. They differ too much for one to learn them all well.
pub(in crate::battleships) fn network_for(apart: bool, announces: bool) -> usize {
    if apart { 1 + usize::from(announces) } else { 0 }
}

/// It rises with the misses from this shot to the end of the game. Only differences matter.
/// A network that has learned nothing gives 0, and so picks the likeliest square.
fn cost<S: Simd>(simd: S, network: &Network, shot: &Candidate) -> f32 {
    vectorized!(simd, 0.05 * network.output(&shot.features) - 0.8 * shot.chance)
}

#[cfg(test)]
mod tests;
