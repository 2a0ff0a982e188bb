//! What the network is told about a shot.
//!
//! Each feature is moved and scaled to be mostly within 1 or 2 of 0, and none changes when the board
//! is turned. The weights were trained on exactly these, in this order.

mod competition;
mod prospects;
mod search;
mod shortlist;
mod surroundings;
mod wound;

use competition::Competition;
use search::SearchFeatures;
use wound::WoundFeatures;

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::inference::multiversioned;
use crate::battleships::inference::{Evidence, Marginals};
use crate::simd::Backend;
pub(super) use prospects::Prospects;
pub use shortlist::Shortlist;

pub const FEATURES: usize = 93;
/// The first so many features are the same for all shots in a position.
pub(super) const SHARED: usize = 28;

/// A number that is added to a divisor to keep it from 0.
pub(super) const TINY: f32 = 1e-9;

/// A higher chance is a sure hit, which must be fired some time and costs nothing now.
pub(super) const SURE: f32 = 0.9999;

/// A shot that the network is to rate.
pub struct Candidate {
    pub square: Square,
    /// The chance of a hit.
    pub chance: f32,
    pub features: [f32; FEATURES],
}

/// The facts about a position from which both the policy's features and the critic's inputs are made.
pub struct Survey {
    pub marginals: Marginals,
    pub prospects: Prospects,
    pub competition: Competition,
}

impl Survey {
    #[inline(always)]
    pub fn of(backend: Backend, evidence: &Evidence, marginals: Marginals) -> Self {
        let prospects = Prospects::of(backend, evidence, &marginals);
        let competition = Competition::of(backend, &prospects);
        Self { marginals, prospects, competition }
    }

    /// The squares whose chance is high enough to be worth rating. None are if no layout was found.
    #[inline(always)]
    fn plausible_shots(&self, evidence: &Evidence) -> SmallBoard {
        let (chances, best) = (&self.prospects.chances, self.prospects.best_chance);
        // Searching on stays a choice while a wounded ship offers far better chances.
        let usual = (0.7 * self.competition.best).clamp(0.1 * best, 0.3 * best);
        let (floor, mut shots) = (if best > SURE { SURE } else { usual }, evidence.possible);
        for square in evidence.possible {
            let (word, bit) = (square.index() / 64, square.index() % 64);
            shots.0[word] ^= u64::from(chances[square] <= floor) << bit;
        }
        shots
    }
}

/// Describes the plausible shots, or only those that a shortlist picks from them.
#[inline(never)]
pub fn candidates(
    backend: Backend,
    evidence: &Evidence,
    survey: &Survey,
    shortlist: Option<&Shortlist>,
) -> Vec<Candidate> {
    multiversioned!(backend, {
        let Survey { marginals, prospects, competition } = survey;
        let search = SearchFeatures::of(backend, evidence, prospects, competition);
        let mut squares = survey.plausible_shots(evidence);
        if let Some(shortlist) = shortlist {
            squares = shortlist.pick(survey, search.covers[0], squares);
        }
        let wound = WoundFeatures::of(backend, evidence, &marginals.ships, prospects);
        let shared: [f32; SHARED] =
            joined([&fleet_features(evidence), &prospects.shared(), &competition.shared(evidence)]);
        let mut shots = Vec::with_capacity(squares.len());
        for square in squares {
            let features = joined([
                &shared,
                &prospects.features(square),
                &wound.features(square),
                &search.features(square),
                &surroundings::features(evidence, square),
            ]);
            shots.push(Candidate { square, chance: prospects.chances[square], features });
        }
        shots
    })
}

/// Concatenates the parts, which must have `N` numbers in all.
#[inline(always)]
pub(super) fn joined<const N: usize, const PARTS: usize>(parts: [&[f32]; PARTS]) -> [f32; N] {
    let (mut all, mut filled) = ([0.0; N], 0);
    for part in parts {
        all[filled..][..part.len()].copy_from_slice(part);
        filled += part.len();
    }
    assert_eq!(filled, N);
    all
}

#[inline(always)]
pub(super) fn flag(on: bool) -> f32 {
    f32::from(on) - 0.5
}

/// The features of the rules, the ships afloat and the state of the board.
#[inline(always)]
pub(super) fn fleet_features(evidence: &Evidence) -> [f32; 14] {
    let afloat = |length: usize| f32::from(evidence.afloat[length]);
    let shortest = evidence.shortest_beyond_one().unwrap_or(0);
    [
        flag(evidence.apart),
        flag(evidence.announces),
        flag(evidence.afloat[1] > 0),
        afloat(1).min(6.0) / 3.0,
        afloat(2).min(4.0) / 2.0 - 0.5,
        afloat(3).min(4.0) / 2.0 - 0.5,
        afloat(4).min(2.0) - 0.5,
        f32::from(evidence.afloat[5..].iter().sum::<u8>()).min(2.0),
        flag(shortest == 2),
        flag(shortest == 3),
        flag(shortest > 3),
        evidence.possible.len() as f32 / 40.0 - 1.4,
        flag(!evidence.open.is_empty()),
        evidence.open.len().min(8) as f32 / 3.0,
    ]
}
