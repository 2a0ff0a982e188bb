//! What Ludo and pix share: dice, and the playing of many games side by side.
//!
//! Games come in *blocks*, whose length depends on the rules alone. A block has 64 *lanes*, each
//! with its own endless column of dice, and time passes in *rounds* of four rows of dice. A game
//! keeps its lane until the end of the round in which it ends. Free lanes then take the next games
//! of the block, lowest lane first. So games are numbered as they start, before any of their dice
//! are rolled, and every game that starts is played to its end: no length of game is favoured.
//!
//! [`plain`] does this one game at a time with the readable rules, and [`lanes`] all at once.

mod collect;
mod dice;
mod lanes;
mod plain;
mod tape;

use std::ops::Range;

use collect::{Counts, InOrder};
pub(crate) use dice::{Dice, GivenDice, OutOfDice, Recorded};
use fearless_simd::Simd;
pub(crate) use lanes::{Lane, ends_turn};
pub(crate) use plain::dice_of_game;

use crate::engine::{Detail, Game, Player, Stop, Tally};
use crate::error::Result;
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stats::{Bar, Bin, Counter};

/// The revision of the dice games' results. It rises only when a seed's games change.
pub(crate) const REVISION: u64 = 1;

const LANES: usize = 64;
/// The rows of dice in a round.
pub(crate) const ROUND: usize = 4;

/// A dice game whose result is one number, its *score*.
pub(crate) trait Race: Sync {
    /// The state of a vector of games.
    type Games<V: Copy>: Copy;

    /// Plays one game by the plain rules, and returns its score.
    fn score(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice>;

    fn bin(&self, score: u32) -> Bin;

    /// Roughly the dice of one game. It sets the length of a block, so it may never change.
    fn typical_dice(&self) -> u64;

    /// A lane must be able to hold more than this. A score that may outgrow it must saturate.
    fn largest_value(&self) -> u32;

    fn start<S: Simd, V: Lane<S>>(&self, simd: S) -> Self::Games<V>;

    /// Plays one round, in which a die of 0 is no roll, and starts the finished games afresh.
    /// Returns which those were, and their scores.
    fn round<S: Simd, V: Lane<S>>(
        &self,
        games: &mut Self::Games<V>,
        dice: &[V; ROUND],
    ) -> (V::Mask, V);
}

fn block_length(race: &impl Race) -> u64 {
    const DICE_IN_A_BLOCK: u64 = 1 << 21;
    (DICE_IN_A_BLOCK / race.typical_dice().next_power_of_two()).clamp(LANES as u64, 1 << 16)
}

fn block_rng(seed: u64, block: u64) -> Rng {
    Rng::new(seed, Stream::Dice, block)
}

/// A race as the engine sees it.
pub(crate) struct Racing<R> {
    pub race: R,
    pub backend: Backend,
}

impl<R: Race> Game for Racing<R> {
    fn block(&self) -> u64 {
        block_length(&self.race)
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player + '_> {
        Box::new(Racer {
            racing: self,
            seed,
            keep_results: detail.results,
            has_example: [false; 256],
        })
    }
}

struct Racer<'a, R> {
    racing: &'a Racing<R>,
    seed: u64,
    keep_results: bool,
    /// The scores for which this player has already named a game.
    has_example: [bool; 256],
}

impl<R: Race> Racer<'_, R> {
    /// The scores of a block's first games, or `None` if stopped.
    fn scores(&self, block: u64, games: usize, stop: &Stop) -> Option<Vec<u32>> {
        let Racing { race, backend } = self.racing;
        let rng = block_rng(self.seed, block);
        let mut in_order = InOrder::new(games);
        lanes::play(race, *backend, rng.clone(), &mut in_order, stop);
        in_order.into_scores().or_else(|| plain::scores(race, rng, games, stop))
    }

    /// Counts the scores of a block's first games without finding out which game had which. That
    /// is quicker, and enough unless a score turns up that still needs its example.
    fn count_quickly(&self, block: u64, games: usize, stop: &Stop) -> Option<[u32; 256]> {
        let Racing { race, backend } = self.racing;
        if self.keep_results || !lanes::fits_bytes(race) || self.has_example == [false; 256] {
            return None;
        }
        let mut counts = Counts::new(games);
        lanes::play(race, *backend, block_rng(self.seed, block), &mut counts, stop);
        let counts = counts.into_counts()?;
        let nothing_new = counts.iter().zip(self.has_example).all(|(&n, known)| known || n == 0);
        nothing_new.then_some(counts)
    }
}

impl<R: Race> Player for Racer<'_, R> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()> {
        let race = &self.racing.race;
        let length = block_length(race);
        let mut counter = Counter::default();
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
                    tally.results.extend(scores[skipped..].iter().map(|&score| race.bin(score)));
                }
            }
            tally.games += (played - skipped) as u64;
        }
        tally.series = vec![counter.into_histogram(|score| race.bin(score as u32))];
        Ok(())
    }
}

#[cfg(test)]
mod tests;
