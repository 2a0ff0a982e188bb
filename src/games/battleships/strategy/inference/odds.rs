//! How likely each place of each ship is, over all layouts that agree with a position.

use fearless_simd::Simd;

use super::count::count;
use super::position::LENGTHS;
use super::sample::Sampler;
use super::{Board, Map, Position, STEPS};
use crate::simd::vectorized;

pub(in super::super) struct Odds {
    /// By length and axis: the weight of the layouts with such a ship's bow at each spot.
    pub bows: [[Map; 2]; LENGTHS],
    /// The weight of all layouts: their number, if they were counted.
    pub layouts: f32,
    pub is_exact: bool,
}

impl Odds {
    pub const NONE: Self = Self { bows: [[Map::ZERO; 2]; LENGTHS], layouts: 0.0, is_exact: false };

    /// Counts the layouts if that is no more work than drawing `samples` of them.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, position: &Position, samples: usize) -> Self {
        Self::salted(simd, position, samples, 0)
    }

    /// The same. Each `salt` gives other samples.
    #[inline(never)]
    pub fn salted<S: Simd>(simd: S, position: &Position, samples: usize, salt: u64) -> Self {
        vectorized!(simd, {
            const PILOTS: usize = 4;
            const STEPS_IN_A_SAMPLE: usize = 4;
            let (mut odds, mut sampler) = (Self::NONE, Sampler::new(position, salt));
            let mut steps = 0.0;
            for _ in 0..PILOTS {
                steps +=
                    sampler.draw().map_or(0.0, |sample| sample.weight / sample.last_choices as f32);
            }
            if steps / PILOTS as f32 <= (samples * STEPS_IN_A_SAMPLE) as f32 {
                odds.is_exact = count(simd, position, 2 * samples * STEPS_IN_A_SAMPLE, &mut odds);
                if odds.is_exact {
                    return odds;
                }
                odds = Self::NONE;
            }
            odds.add_samples(simd, position, samples, salt ^ 1);
            odds
        })
    }

    /// Where nearly all samples are dead ends it draws more, within a bound.
    #[inline(always)]
    pub(super) fn add_samples<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        samples: usize,
        salt: u64,
    ) {
        let (mut sampler, mut found) = (Sampler::new(position, salt), 0);
        for drawn in 0..16 * samples {
            if drawn >= samples && 4 * found >= samples {
                break;
            }
            if let Some(sample) = sampler.draw() {
                sampler.share_out(simd, &sample, self);
                found += 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, length: usize, bows: [Board; 2], weight: f32) {
        self.bows[length][0].add_at(simd, bows[0], weight);
        if length > 1 {
            self.bows[length][1].add_at(simd, bows[1], weight);
        }
    }

    /// The places of the ships afloat, by length and axis. None if no layout was found.
    #[inline(always)]
    pub fn berths(&self, position: &Position) -> Vec<Berths> {
        let mut all = Vec::with_capacity(2 * LENGTHS);
        for length in position.lengths().filter(|_| self.layouts > 0.0) {
            for axis in 0..length.min(2) {
                let chances = self.bows[length][axis] * self.layouts.recip();
                all.push(Berths { length, axis, chances });
            }
        }
        all
    }

    /// Each cell's chance of a ship afloat.
    #[inline(always)]
    pub fn chances(&self, position: &Position) -> Map {
        let mut chances = Map::ZERO;
        for berths in self.berths(position) {
            chances += berths.spread(berths.chances);
        }
        chances
    }
}

/// The places of the ships of one length along one axis.
#[derive(Clone)]
pub(in super::super) struct Berths {
    pub length: usize,
    pub axis: usize,
    /// By bow: the chance that such a ship lies there.
    pub chances: Map,
}

impl Berths {
    /// The chance of the berths that a hit at `spot` would leave all hit.
    #[inline(always)]
    pub fn completed_by(&self, spot: usize, hits: Board) -> f32 {
        let all_hit = (hits | Board::only(spot)).bows(self.length, STEPS[self.axis]);
        let bows = all_hit & Board::behind(spot, self.length, self.axis);
        bows.spots().map(|bow| self.chances[bow]).sum()
    }

    /// For each cell, the sum over the berths that cover it.
    #[inline(always)]
    pub fn spread(&self, by_bow: Map) -> Map {
        by_bow.smeared(0, STEPS[self.axis], self.length)
    }

    /// For each bow, the sum over the cells of its berth.
    #[inline(always)]
    pub fn gather(&self, by_cell: Map) -> Map {
        let step = STEPS[self.axis];
        by_cell.smeared(-(((self.length - 1) * step) as isize), step, self.length)
    }

    /// As [`Self::spread`], with each berth's halo as a part of it.
    #[inline(always)]
    pub fn spread_with_halo(&self, by_bow: Map) -> Map {
        self.widen(by_bow, 1)
    }

    /// As [`Self::gather`], with each berth's halo as a part of it.
    #[inline(always)]
    pub fn gather_with_halo(&self, by_cell: Map) -> Map {
        self.widen(by_cell, self.length)
    }

    /// Sums over three lines that are two cells longer than the ship, and start so many cells back.
    #[inline(always)]
    fn widen(&self, map: Map, back: usize) -> Map {
        let (step, side) = (STEPS[self.axis], STEPS[1 - self.axis]);
        let line = map.smeared(-((back * step) as isize), step, self.length + 2);
        line.smeared(-(side as isize), side, 3)
    }
}
