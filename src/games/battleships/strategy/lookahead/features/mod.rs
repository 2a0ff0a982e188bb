//! What the network is told about a shot.
//!
//! Each feature is moved and scaled to be mostly within 1 or 2 of 0, and none changes when the board
//! is turned. The weights were trained on exactly these, in this order.

mod prospects;
mod search;
mod surroundings;
mod wound;

use fearless_simd::Simd;
pub(super) use prospects::Prospects;
use search::Search;
use wound::Wound;

use super::super::inference::{Odds, Position};
use crate::simd::vectorized;

pub(super) const FEATURES: usize = 70;

/// Keeps a divisor from 0.
pub(super) const TINY: f32 = 1e-9;

pub(super) struct Shot {
    pub spot: usize,
    /// Of a hit.
    pub chance: f32,
    pub features: [f32; FEATURES],
}

/// The shots that are worth a thought. None if no layout was found.
#[inline(never)]
pub(super) fn candidates<S: Simd>(simd: S, position: &Position, odds: &Odds) -> Vec<Shot> {
    vectorized!(simd, {
        let prospects = Prospects::of(simd, position, odds);
        let (chances, best) = (&prospects.chances, prospects.chances.most());
        // A sure hit must be fired some time, and costs nothing now.
        if let Some(spot) = position.possible.spots().find(|&spot| chances[spot] > 0.9999) {
            return vec![Shot { spot, chance: 1.0, features: [0.0; FEATURES] }];
        }
        let (search, wound) =
            (Search::of(simd, position, &prospects), Wound::of(simd, position, &prospects));
        let shared =
            [&fleet_features(position)[..], &prospects.shared(), &search.shared()].concat();
        // Searching on stays a choice while a wounded ship offers far better chances.
        let floor = (0.7 * search.best).clamp(0.1 * best, 0.3 * best);
        let mut shots = Vec::with_capacity(position.possible.count());
        for spot in position.possible.spots().filter(|&spot| chances[spot] > floor) {
            let features = joined([
                &shared,
                &prospects.features(spot),
                &wound.features(spot),
                &search.features(spot),
                &surroundings::features(position, spot),
            ]);
            shots.push(Shot { spot, chance: chances[spot], features });
        }
        shots
    })
}

/// The parts must have `N` numbers in all.
#[inline(always)]
pub(super) fn joined<const N: usize, const PARTS: usize>(parts: [&[f32]; PARTS]) -> [f32; N] {
    let (mut all, mut filled) = ([0.0; N], 0);
    for part in parts {
        all[filled..][..part.len()].copy_from_slice(part);
        filled += part.len();
    }
    debug_assert_eq!(filled, N);
    all
}

#[inline(always)]
pub(super) fn flag(on: bool) -> f32 {
    f32::from(on) - 0.5
}

/// The rules, the ships afloat and the state of the board.
#[inline(always)]
pub(super) fn fleet_features(position: &Position) -> [f32; 14] {
    let afloat = position.afloat.map(f32::from);
    let shortest = position.shortest_beyond_one().unwrap_or(0);
    [
        flag(position.apart),
        flag(position.announces),
        flag(position.afloat[1] > 0),
        afloat[1].min(6.0) / 3.0,
        afloat[2].min(4.0) / 2.0 - 0.5,
        afloat[3].min(4.0) / 2.0 - 0.5,
        afloat[4].min(2.0) - 0.5,
        afloat[5..].iter().sum::<f32>().min(2.0),
        flag(shortest == 2),
        flag(shortest == 3),
        flag(shortest > 3),
        position.possible.count() as f32 / 40.0 - 1.4,
        flag(!position.open.is_empty()),
        position.open.count().min(8) as f32 / 3.0,
    ]
}
