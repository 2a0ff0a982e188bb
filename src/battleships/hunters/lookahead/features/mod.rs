//! What the network is told about a shot.
//!
//! Each feature is moved and scaled to be mostly within 1 or 2 of 0, and none changes when the board
//! is turned. The weights were trained on exactly these, in this order.

mod prospects;
mod search;
mod surroundings;
mod wound;

use fearless_simd::Simd;
use search::SearchFeatures;
use wound::WoundFeatures;

use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::Square;
use crate::battleships::inference::{Evidence, Marginals};
use crate::simd::vectorized;
pub(super) use prospects::Prospects;

pub const FEATURES: usize = 93;
/// The first so many are the same for all shots.
pub(super) const SHARED: usize = 28;

/// Keeps a divisor from 0.
pub(super) const TINY: f32 = 1e-9;

pub struct Candidate {
    pub square: Square,
    /// Of a hit.
    pub chance: f32,
    pub features: [f32; FEATURES],
}

/// What the policy and the critic both draw on.
pub struct Survey {
    /// Their number, or an estimate of it.
    pub layouts: f32,
    pub prospects: Prospects,
    pub search: SearchFeatures,
}

impl Survey {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, evidence: &Evidence, marginals: &Marginals) -> Self {
        let prospects = Prospects::of(simd, evidence, marginals);
        let search = SearchFeatures::of(simd, evidence, &prospects);
        Self { layouts: marginals.layouts, prospects, search }
    }
}

/// The shots that are worth a thought. None if no layout was found.
#[inline(never)]
pub fn candidates<S: Simd>(simd: S, evidence: &Evidence, survey: &Survey) -> Vec<Candidate> {
    vectorized!(simd, {
        let Survey { prospects, search, .. } = survey;
        let (chances, best) = (&prospects.chances, prospects.best_chance);
        // A sure hit must be fired some time, and costs nothing now.
        if let Some(square) = evidence.possible.squares().find(|&square| chances[square] > 0.9999) {
            return vec![Candidate { square, chance: 1.0, features: [0.0; FEATURES] }];
        }
        let wound = WoundFeatures::of(simd, evidence, prospects);
        let shared: [f32; SHARED] =
            joined([&fleet_features(evidence), &prospects.shared(), &search.shared()]);
        // Searching on stays a choice while a wounded ship offers far better chances.
        let floor = (0.7 * search.best).clamp(0.1 * best, 0.3 * best);
        let mut shots = Vec::with_capacity(evidence.possible.len());
        for square in evidence.possible.squares().filter(|&square| chances[square] > floor) {
            let features = joined([
                &shared,
                &prospects.features(square),
                &wound.features(square),
                &search.features(square),
                &surroundings::features(evidence, square),
            ]);
            shots.push(Candidate { square, chance: chances[square], features });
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
pub(super) fn fleet_features(evidence: &Evidence) -> [f32; 14] {
    let afloat = evidence.afloat.map(f32::from);
    let shortest = evidence.shortest_beyond_one().unwrap_or(0);
    [
        flag(evidence.apart),
        flag(evidence.announces),
        flag(evidence.afloat[1] > 0),
        afloat[1].min(6.0) / 3.0,
        afloat[2].min(4.0) / 2.0 - 0.5,
        afloat[3].min(4.0) / 2.0 - 0.5,
        afloat[4].min(2.0) - 0.5,
        afloat[5..].iter().sum::<f32>().min(2.0),
        flag(shortest == 2),
        flag(shortest == 3),
        flag(shortest > 3),
        evidence.possible.len() as f32 / 40.0 - 1.4,
        flag(!evidence.open.is_empty()),
        evidence.open.len().min(8) as f32 / 3.0,
    ]
}
