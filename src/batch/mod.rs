//! The one way to play games, for the command, for Python and for Rust programs.

// Imports point down this list.
mod exact;
mod replay;
mod worst;

mod play;

mod recheck;
mod recorder;
mod resume;
mod streams;

mod plan;

mod stopping;
mod yardstick;

mod run;

mod point;

mod lineup;
mod sweep;

mod added_hiders;
mod parameters;

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

pub use lineup::Lineup;
pub use replay::Showing;
pub use run::{Attempt, Progress, Run};
pub use sweep::{Flag, Sweep};

use crate::battleships::{self, Contender};
use crate::dice::{ludo, pix};
use crate::engine::{INDEX_LIMIT, check_game, game_range};
use crate::error::{Refusal, Result};
use crate::games::AnyRules;
use crate::results::Results;
use crate::stats::Histogram;

/// Which games to play, and on how many threads. They are the very games that the command plays for
/// the same rules and seed.
///
/// ```
/// use rollcast::{Batch, ludo};
///
/// let turns = Batch::new(100_000).seed(7).ludo(&ludo::Rules::new(20)?)?;
/// let summary = turns.summary().expect("there are games");
/// assert!((summary.mean - 10.06).abs() < 0.1);
/// # Ok::<(), rollcast::Error>(())
/// ```
///
/// `Batch::default()` is the command's batch: its seed is drawn at random, and it has as many games
/// as end in seconds, or no limit if a precision or a gate ends it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Batch {
    games: Option<u64>,
    seed: Option<u64>,
    first: u64,
    shard: Option<(u64, u64)>,
    threads: Option<usize>,
    simd: Option<String>,
}

impl Batch {
    /// So many games, from 1 to 10^15, starting with game 0 of seed 0.
    pub fn new(games: u64) -> Self {
        Self::default().games(games).seed(0)
    }

    /// Plays so many games of each combination. With a precision or a gate, this is the cap.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Uses this seed, which must be below 10^15.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Starts with the game of this index.
    pub fn first(self, first: u64) -> Self {
        Self { first, ..self }
    }

    /// Plays only one of so many equal `parts` of the games. The first `part` is 1.
    pub fn shard(self, part: u64, parts: u64) -> Self {
        Self { shard: Some((part, parts)), ..self }
    }

    /// Uses so many threads, up to 1024. The results stay the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses the back end of this name, such as `scalar` or `avx2`. The results stay the same.
    pub fn simd(self, name: &str) -> Self {
        Self { simd: Some(name.into()), ..self }
    }

    /// Plays Ludo, and counts the turns.
    pub fn ludo(&self, rules: &ludo::Rules) -> Result<Histogram> {
        Ok(self.run(rules.clone()).play()?.histogram().clone())
    }

    /// Plays pix, and counts the outcomes and legs.
    pub fn pix(&self, rules: &pix::Rules) -> Result<Histogram> {
        Ok(self.run(*rules).play()?.histogram().clone())
    }

    /// Lets each contender hunt the same fleets, and counts the shots. There must be at least one.
    pub fn battleships(
        &self,
        rules: &battleships::Rules,
        contenders: &[Contender],
    ) -> Result<Results> {
        self.run(rules.clone()).contenders(contenders).play()
    }

    /// Prepares to play any game, with all the choices that the command has.
    pub fn run<'a>(&self, rules: impl Into<AnyRules>) -> Run<'a> {
        self.sweep([rules])
    }

    /// Prepares to play under each of several rules of one game. [`Sweep`] makes them from lists and ranges.
    pub fn sweep<'a>(&self, rules: impl IntoIterator<Item: Into<AnyRules>>) -> Run<'a> {
        Run::new(self.clone(), rules.into_iter().map(Into::into).collect())
    }

    /// The given seed, or else a random one. That is short enough to type, unless it must be `secret`.
    pub(crate) fn draw_seed(&self, secret: bool) -> Result<u64, Refusal> {
        // The standard library keys each `RandomState` from the system's entropy.
        let drawn =
            || RandomState::new().hash_one(0) % if secret { INDEX_LIMIT } else { 1_000_000_000 };
        let seed = self.seed.unwrap_or_else(drawn);
        check_game(seed, 0).map(|()| seed)
    }

    /// The indices of its games, if it has the `usual` number unless it says otherwise.
    fn range(&self, usual: u64) -> Result<Range<u64>, Refusal> {
        let games = game_range(self.first, self.games.unwrap_or(usual))?;
        let Some((part, parts)) = self.shard else { return Ok(games) };
        if !(1..=parts).contains(&part) {
            return Err(Refusal::new(
                "shard",
                format!("{part}/{parts}"),
                "it must be K/M with K from 1 to M, such as 3/8",
            ));
        }
        let all = u128::from(games.end - games.start);
        let edge = |part: u64| games.start + (u128::from(part) * all / u128::from(parts)) as u64;
        Ok(edge(part - 1)..edge(part))
    }
}

#[test]
fn shards_tile_the_games() {
    let parts = [1, 2, 3].map(|part| Batch::new(10).first(5).shard(part, 3).range(1).unwrap());
    assert_eq!(parts, [5..8, 8..11, 11..15]);
    let last = Batch::new(INDEX_LIMIT).shard(1_000_000, 1_000_000).range(1).unwrap();
    assert_eq!(last.start, INDEX_LIMIT - 1_000_000_000);
}
