//! A dice game as the engine sees it: block after block, by a kernel where there is one.

use std::ops::Range;

use super::block::{self, block_length, block_rng};
use super::kernels::ludo::{Assignment, JumpTable, Switched};
use super::kernels::{self, Block, LaneRace, ScoreCounts};
use super::{DiceGame, ludo, pix};
use crate::engine::{Detail, Player, Series, Simulation, Tally};
use crate::error::Result;
use crate::simd::Backend;
use crate::stats::{Bar, Counter};
use crate::stop::Stop;

impl pix::Rules {
    pub(crate) fn simulation(&self, backend: Backend) -> Box<dyn Simulation> {
        Box::new(PixSimulation(*self, backend))
    }
}

impl ludo::Rules {
    pub(crate) fn simulation(&self, backend: Backend) -> Box<dyn Simulation> {
        // No kernel waits for a piece that has nowhere to go.
        let backend = if self.start() == self.size() && self.needs_a_turn() {
            Backend::Scalar
        } else {
            backend
        };
        Box::new(LudoSimulation(self.clone(), backend))
    }
}

/// Two blocks, as the widest back end plays so many at once, unless one is work enough for a task.
fn cheapest_run(race: &impl DiceGame) -> u64 {
    block_length(race) << u32::from(race.typical_dice() < 256)
}

struct PixSimulation(pix::Rules, Backend);

impl Simulation for PixSimulation {
    fn block(&self) -> u64 {
        cheapest_run(&self.0)
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player + '_> {
        Box::new((DicePlayer::new(&self.0, self.1, seed, detail), self.0))
    }
}

struct LudoSimulation(ludo::Rules, Backend);

impl Simulation for LudoSimulation {
    fn block(&self) -> u64 {
        cheapest_run(&self.0)
    }

    fn affordable_games(&self) -> u64 {
        if self.0.jumps().next().is_some() {
            10_000_000_000 / self.0.typical_dice()
        } else {
            u64::MAX
        }
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player + '_> {
        let (player, game) = (DicePlayer::new(&self.0, self.1, seed, detail), &self.0.game);
        match game.is_the_assignments() {
            true => Box::new((player, Assignment::new(game))),
            false => Box::new(VariantPlayer(player, JumpTable::new(game))),
        }
    }
}

impl<R: DiceGame, K: LaneRace> Player for (DicePlayer<'_, R>, K) {
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()> {
        self.0.play(&self.1, games, stop, tally);
        Ok(())
    }
}

/// It owns the table that its kernel borrows.
struct VariantPlayer<'a>(DicePlayer<'a, ludo::Rules>, JumpTable);

impl Player for VariantPlayer<'_> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()> {
        self.0.play(&Switched::new(&self.0.race.game, &self.1), games, stop, tally);
        Ok(())
    }
}

struct DicePlayer<'a, R> {
    race: &'a R,
    backend: Backend,
    seed: u64,
    keep_results: bool,
    /// The games that it has played in order. So it has named an example of each score that has any.
    seen: ScoreCounts,
    /// Counting without the order is quicker, but fails on a long game. It is given up once it has.
    may_count_quickly: bool,
}

impl<'a, R: DiceGame> DicePlayer<'a, R> {
    fn new(race: &'a R, backend: Backend, seed: u64, detail: Detail) -> Self {
        let keep_results = detail.results;
        Self { race, backend, seed, keep_results, seen: [0; 256], may_count_quickly: !keep_results }
    }

    /// The scores of the games of each block, or `None` if stopped.
    fn scores(
        &self,
        kernel: &impl LaneRace,
        blocks: &[Block],
        stop: &Stop,
    ) -> Option<Vec<Vec<u32>>> {
        let plainly = |(rng, games): &Block| block::scores(self.race, rng.clone(), *games, stop);
        kernels::scores(kernel, self.backend, blocks, stop)
            .or_else(|| blocks.iter().map(plainly).collect())
    }

    /// Only the counts of those, which is enough unless a score turns up that still needs its example.
    fn count_quickly(
        &mut self,
        kernel: &impl LaneRace,
        blocks: &[Block],
        stop: &Stop,
    ) -> Option<ScoreCounts> {
        if !self.may_count_quickly || self.seen == [0; 256] {
            return None;
        }
        let counts = kernels::counts(kernel, self.backend, blocks, &self.seen, stop);
        self.may_count_quickly = counts.is_some();
        counts.filter(|counts| {
            counts.iter().zip(self.seen).all(|(&count, seen)| seen > 0 || count == 0)
        })
    }

    fn note_seen(&mut self, scores: &[u32]) {
        for &score in scores {
            if let Some(seen) = self.seen.get_mut(score as usize) {
                *seen = seen.saturating_add(1);
            }
        }
    }

    fn play(&mut self, kernel: &impl LaneRace, games: Range<u64>, stop: &Stop, tally: &mut Tally) {
        let (race, length) = (self.race, block_length(self.race));
        let (mut counter, mut results) = (Counter::default(), Vec::new());
        let at_once = kernels::blocks_at_once(kernel, self.backend);
        for first in (games.start / length * length..games.end).step_by(at_once * length as usize) {
            let block = |start: u64| {
                (block_rng(self.seed, start / length), (games.end - start).min(length) as usize)
            };
            let blocks: Vec<_> =
                (first..games.end).step_by(length as usize).take(at_once).map(block).collect();
            let skipped = games.start.saturating_sub(first) as usize;
            if skipped == 0
                && let Some(counts) = self.count_quickly(kernel, &blocks, stop)
            {
                for (score, count) in (0..).zip(counts).filter(|&(_, count)| count > 0) {
                    counter.add(score, Bar { count: count.into(), ..Bar::EMPTY });
                }
            } else {
                let Some(scores) = self.scores(kernel, &blocks, stop) else { break };
                let mut game = first + skipped as u64;
                for scores in &scores {
                    let scores = &scores[((game - first) % length) as usize..];
                    (game..)
                        .zip(scores)
                        .for_each(|(game, &score)| counter.record(score as i32, game));
                    game += scores.len() as u64;
                    if self.may_count_quickly {
                        self.note_seen(scores);
                    }
                    if self.keep_results {
                        results.extend(scores.iter().map(|&score| race.bin(score)));
                    }
                }
            }
            tally.games += (blocks.iter().map(|block| block.1).sum::<usize>() - skipped) as u64;
        }
        let histogram = counter.into_histogram(|score| race.bin(score as u32));
        tally.series = vec![Series { histogram, results, ..Series::default() }];
    }
}
