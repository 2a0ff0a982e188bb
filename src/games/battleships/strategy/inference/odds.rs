//! How likely each place of each ship is, over all layouts that agree with a position.

use fearless_simd::Simd;

use super::count::count;
use super::position::LENGTHS;
use super::sample::Sampler;
use super::{Board, Map, Position, STEPS};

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
        const PILOTS: usize = 4;
        const STEPS_IN_A_SAMPLE: usize = 4;
        let (mut odds, mut sampler) = (Self::NONE, Sampler::new(position, 0));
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
        odds.add_samples(simd, position, samples);
        odds
    }

    /// Where nearly all samples are dead ends it draws more, within a bound.
    #[inline(always)]
    pub(super) fn add_samples<S: Simd>(&mut self, simd: S, position: &Position, samples: usize) {
        let (mut sampler, mut found) = (Sampler::new(position, 1), 0);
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

    /// Each cell's chance of a ship afloat, with that of each length multiplied by its `worth`.
    /// It is all 0 if no layout was found.
    #[inline(always)]
    pub fn chances(&self, position: &Position, worth: impl Fn(usize) -> f32) -> Map {
        let mut chances = Map::ZERO;
        for length in position.lengths().filter(|_| self.layouts > 0.0) {
            for (bows, step) in self.bows[length].iter().zip(STEPS) {
                for along in 0..length {
                    chances.add_moved(bows, (along * step) as isize, worth(length) / self.layouts);
                }
            }
        }
        chances
    }

    /// Likewise, how many ships afloat are expected to touch each cell without covering it.
    #[inline(always)]
    pub fn neighbours(&self, position: &Position, worth: impl Fn(usize) -> f32) -> Map {
        let mut neighbours = Map::ZERO;
        for length in position.lengths().filter(|_| self.layouts > 0.0) {
            for (axis, bows) in self.bows[length].iter().enumerate() {
                let (step, side) = (STEPS[axis] as isize, STEPS[1 - axis] as isize);
                let (stern, factor) = (length as isize * step, worth(length) / self.layouts);
                for along in -1..=length as isize {
                    neighbours.add_moved(bows, along * step - side, factor);
                    neighbours.add_moved(bows, along * step + side, factor);
                }
                neighbours.add_moved(bows, -step, factor);
                neighbours.add_moved(bows, stern, factor);
            }
        }
        neighbours
    }
}
