//! `lookahead`: starts from the odds that `posterior` has, and asks what a shot does for the rest
//! of the game. A small endgame is searched. Before that, a network that was trained by playing
//! says which shot leads to the fewest misses.

mod endgame;
mod features;
mod network;
#[cfg(test)]
mod training;

use std::sync::LazyLock;

use fearless_simd::Simd;
use features::{FEATURES, Shot, candidates};
use network::Network;

use super::Builtin;
use super::inference::{Judge, Map, Odds, Position};

/// Written by `training`. Each is named after the preset that it played most: see [`kind`].
const WEIGHTS: [&[u8]; 3] = [
    include_bytes!("weights/classic.bin"),
    include_bytes!("weights/lode.bin"),
    include_bytes!("weights/russian.bin"),
];
static TRAINED: LazyLock<[Network; 3]> =
    LazyLock::new(|| WEIGHTS.map(|bytes| Network::from_bytes(FEATURES, bytes)));

pub(in crate::games::battleships) struct Lookahead;

impl Judge for Lookahead {
    const STRATEGY: Builtin = Builtin::Lookahead;

    #[inline(always)]
    fn rate<S: Simd>(simd: S, position: &Position) -> Map {
        let samples = position.effort(if position.apart { 512 } else { 256 });
        let odds = Odds::of(simd, position, samples);
        if let Some(values) = endgame::rate(simd, position, &odds) {
            return values;
        }
        let (shots, mut values) = (candidates(simd, position, &odds), Map::ZERO);
        let (network, mut least) = (&TRAINED[kind(position.apart, position.announces)], f32::MAX);
        for shot in &shots {
            values[shot.spot] = cost(network, shot);
            least = least.min(values[shot.spot]);
        }
        for shot in &shots {
            // For the heat map: the best shot gets 1, and a clearly worse one about half.
            values[shot.spot] = 1.0 / (1.0 + 10.0 * (values[shot.spot] - least));
        }
        values
    }
}

/// Which network plays under such rules. They differ too much for one to learn them all well.
fn kind(apart: bool, announces: bool) -> usize {
    if apart { 1 + usize::from(announces) } else { 0 }
}

/// It rises with the misses from this shot to the end of the game. Only differences matter.
/// A network that has learned nothing answers 0, and so picks the likeliest cell.
#[inline(always)]
fn cost(network: &Network, shot: &Shot) -> f32 {
    0.05 * network.answer(&shot.features) - 0.8 * shot.chance
}

#[cfg(test)]
mod tests;
