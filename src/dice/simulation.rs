//! A dice game as the engine sees it: block after block, by a kernel where there is one.

use std::ops::Range;

use super::block::{self, block_length, block_rng};
use super::kernels::{self, LaneRace};
use crate::engine::{Detail, Player, Series, Simulation, Tally};
use crate::error::Result;
use crate::simd::Backend;
use crate::stats::{Bar, Counter};
use crate::stop::Stop;

pub(crate) struct DiceSimulation<R> {
    pub race: R,
    pub backend: Backend,
}

impl<R: LaneRace> Simulation for DiceSimulation<R> {
    fn block(&self) -> u64 {
        block_length(&self.race)
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player + '_> {
        Box::new(DicePlayer {
            simulation: self,
            seed,
            keep_results: detail.results,
            has_example: [false; 256],
        })
    }
}

struct DicePlayer<'a, R> {
    simulation: &'a DiceSimulation<R>,
    seed: u64,
    keep_results: bool,
    /// The scores for which this player has already named a game.
    has_example: [bool; 256],
}

impl<R: LaneRace> DicePlayer<'_, R> {
    /// The scores of a block's first games, or `None` if stopped.
    fn scores(&self, block: u64, games: usize, stop: &Stop) -> Option<Vec<u32>> {
        let DiceSimulation { race, backend } = self.simulation;
        let rng = block_rng(self.seed, block);
        let in_lanes = kernels::scores(race, *backend, rng.clone(), games, stop);
        in_lanes.or_else(|| block::scores(race, rng, games, stop))
    }

    /// Counts the scores of a block's first games without finding out which game had which. That
    /// is quicker, and enough unless a score turns up that still needs its example.
    fn count_quickly(&self, block: u64, games: usize, stop: &Stop) -> Option<[u32; 256]> {
        let DiceSimulation { race, backend } = self.simulation;
        if self.keep_results || self.has_example == [false; 256] {
            return None;
        }
        let counts = kernels::counts(race, *backend, block_rng(self.seed, block), games, stop)?;
        let nothing_new = counts.iter().zip(self.has_example).all(|(&n, known)| known || n == 0);
        nothing_new.then_some(counts)
    }
}

impl<R: LaneRace> Player for DicePlayer<'_, R> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()> {
        let race = &self.simulation.race;
        let length = block_length(race);
        let (mut counter, mut results) = (Counter::default(), Vec::new());
        for block in games.start / length..games.end.div_ceil(length) {
            let first = block * length;
            let skipped = games.start.saturating_sub(first) as usize;
            let played = (games.end - first).min(length) as usize;
            if skipped == 0
                && let Some(counts) = self.count_quickly(block, played, stop)
            {
                for (score, count) in (0..).zip(counts).filter(|&(_, count)| count > 0) {
                    counter.add(score, Bar { count: count.into(), ..Bar::EMPTY });
                }
            } else {
                let Some(scores) = self.scores(block, played, stop) else { break };
                for (game, &score) in (first..).zip(&scores).skip(skipped) {
                    counter.record(score as i32, game);
                    if let Some(known) = self.has_example.get_mut(score as usize) {
                        *known = true;
                    }
                }
                if self.keep_results {
                    results.extend(scores[skipped..].iter().map(|&score| race.bin(score)));
                }
            }
            tally.games += (played - skipped) as u64;
        }
        let histogram = counter.into_histogram(|score| race.bin(score as u32));
        tally.series = vec![Series { histogram, results, ..Series::default() }];
        Ok(())
    }
}
