//! The critic forecasts the misses still to come, from *signs* of a position.

use fearless_simd::Simd;

use super::super::features::{Prospects, TINY, flag, fleet_features, joined};
use super::super::network::Network;
use crate::games::battleships::Answer;
use crate::games::battleships::strategy::cover::{Dominoes, lattices};
use crate::games::battleships::strategy::inference::{Map, Odds, Position};
use crate::simd::vectorized;

pub(super) const SIGNS: usize = 121;
const SAMPLES: usize = 32;

pub(super) struct Outlook {
    pub position: Position,
    pub signs: [f32; SIGNS],
    /// The critic's forecast.
    pub misses: f32,
    prospects: Prospects,
}

impl Outlook {
    #[inline(never)]
    pub fn of<S: Simd>(simd: S, position: Position, critic: &Network, salt: u64) -> Self {
        vectorized!(simd, {
            let odds = Odds::salted(simd, &position, SAMPLES, salt);
            let prospects = Prospects::of(simd, &position, &odds);
            let signs = joined([
                &fleet_features(&position),
                &prospects.shared(),
                &doubts(simd, &position, &odds, &prospects),
                &moments(simd, &position, &prospects),
                &searches(&position, &prospects),
            ]);
            Self { misses: 8.0 * critic.answer(&signs), position, signs, prospects }
        })
    }

    /// The answers that a shot may get, each with its chance.
    #[inline(always)]
    pub fn answers(&self, spot: usize) -> Vec<(Answer, f32)> {
        let hit = self.prospects.chances[spot];
        let mut answers = vec![(Answer::Miss, 1.0 - hit), (Answer::Hit, hit)];
        let by_length = self.prospects.berths.chunk_by(|a, b| a.length == b.length);
        for both_axes in by_length.filter(|_| self.position.announces) {
            let sunk: f32 =
                both_axes.iter().map(|berths| berths.completed_by(spot, self.position.open)).sum();
            answers[1].1 -= sunk;
            answers.push((Answer::Sunk(both_axes[0].length), sunk));
        }
        answers.retain(|answer| answer.1 > 1e-4);
        answers
    }
}

/// How much is still unknown, in all and beside the open hits.
#[inline(always)]
fn doubts<S: Simd>(simd: S, position: &Position, odds: &Odds, prospects: &Prospects) -> [f32; 12] {
    let (chances, frontier) = (prospects.chances, position.open.widened() & position.possible);
    let doubt = root(chances - chances * chances);
    let (beside, nats) = (Map::of(simd, frontier, 1.0), odds.layouts.max(1.0).ln());
    let singles = prospects.unhit[0].total();
    // The share of the clear water that is searched before the last one-cell ship turns up.
    let searched = singles / (singles + 1.0);
    [
        nats / 8.0 - 1.5,
        (1.0 + nats).ln() - 2.0,
        flag(odds.layouts == 0.0),
        flag(!position.wrecks.is_empty()),
        doubt.total() / 10.0 - 1.5,
        frontier.count().min(12) as f32 / 3.0,
        (doubt * beside).total(),
        (chances * beside).total().min(5.0),
        (chances * beside).most(),
        searched,
        searched * prospects.clear[0].total() / 20.0,
        searched * prospects.clear[1].total() / 20.0,
    ]
}

/// For each pair of eleven maps, the sum of their product.
#[inline(always)]
fn moments<S: Simd>(simd: S, position: &Position, prospects: &Prospects) -> Vec<f32> {
    let Prospects { chances, unhit: [single, shortest, next, longer], halos, clear, .. } =
        *prospects;
    let possible = Map::of(simd, position.possible, 1.0);
    let maps = [
        possible,
        chances * 3.0,
        root(single) * 2.0,
        root(shortest) * 2.0,
        root(next + longer) * 2.0,
        root(chances - single - shortest - next - longer) * 4.0,
        halos[0] * possible * 2.0,
        halos[1] * possible,
        halos[2] * possible * 2.0,
        clear[0],
        clear[1],
    ];
    let mut moments = Vec::with_capacity(66);
    for (at, &map) in maps.iter().enumerate() {
        for &other in &maps[at..] {
            moments.push((map * other).total() / 40.0);
        }
    }
    moments
}

/// For the ships of 2 to 5 cells that are not hit yet: how many, and how long a search for them is.
#[inline(always)]
fn searches(position: &Position, prospects: &Prospects) -> Vec<f32> {
    let mut signs = Vec::with_capacity(24);
    for length in 2..=5 {
        let (mut ships, mut chances) = (0.0, Map::ZERO);
        for berths in prospects.unhit_berths.iter().filter(|berths| berths.length == length) {
            ships += berths.chances.total();
            chances += berths.spread(berths.chances);
        }
        let roomy = position.possible.with_room_for(length);
        let shots = match length {
            2 if ships > 0.0 => (roomy - Dominoes::most_in(roomy).unmatched).count() / 2,
            _ => lattices(length).iter().map(|&cells| (cells & roomy).count()).min().unwrap_or(0),
        } as f32;
        let [across, down] = Position::bows_within(position.possible, length);
        let width = length as f32 * ships * ships / ((chances * chances).total() + TINY);
        let any = ships.min(1.0);
        signs.extend([
            ships / 2.0,
            any,
            any * (across.count() + down.count()) as f32 / 100.0,
            any * width / 25.0,
            any * shots / 25.0,
            ships / (ships + 1.0) * shots / 15.0,
        ]);
    }
    signs
}

#[inline(always)]
fn root(map: Map) -> Map {
    Map::from_fn(|spot| map[spot].max(0.0).sqrt())
}
