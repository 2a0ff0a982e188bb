//! The result of each game, and pairing such results across batches.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::games::AnyRules;
use crate::stats::{Bin, Counter, Difference, Outcome};

/// The results of consecutive games of one strategy, game by game.
///
/// Batches of the same rules and seed play the same fleets, so a slow baseline is played only once:
///
/// ```
/// use rollcast::Batch;
/// use rollcast::battleships::{Contender, Rules};
///
/// let log = |name| {
///     let run = Batch::new(500).seed(1).run(Rules::default()).keep_games();
///     Ok::<_, rollcast::Error>(run.contenders(&[Contender::builtin(name)?]).play()?.logs()[0].clone())
/// };
/// assert!(log("hunt")?.minus(&log("random")?)?.mean < -20.0);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLog {
    pub(crate) rules: AnyRules,
    pub(crate) strategy: Option<String>,
    pub(crate) seed: u64,
    pub(crate) first: u64,
    pub(crate) results: Vec<Bin>,
}

impl GameLog {
    /// The name of the strategy, in a game that has any.
    pub fn strategy(&self) -> Option<&str> {
        self.strategy.as_deref()
    }

    /// The indices of its games.
    pub fn games(&self) -> Range<u64> {
        self.first..self.first + self.results.len() as u64
    }

    /// The index, outcome and moves of each game.
    pub fn results(&self) -> impl Iterator<Item = (u64, Outcome, i64)> + '_ {
        self.games().zip(&self.results).map(|(game, bin)| (game, bin.outcome, bin.moves.into()))
    }

    /// Its moves minus those of `other`, over the games that both hold. The rules and the seed
    /// must be the same.
    pub fn minus(&self, other: &Self) -> Result<Difference> {
        let cannot_pair = |reason| Error::Invalid(format!("the games cannot be paired: {reason}"));
        if (&self.rules, self.seed) != (&other.rules, other.seed) {
            let [ours, theirs] =
                [self, other].map(|log| format!("{}, seed {}", log.rules, log.seed));
            return Err(cannot_pair(format!("some are of {ours}, and the others of {theirs}")));
        }
        let mut counter = Counter::default();
        for game in self.first.max(other.first)..self.games().end.min(other.games().end) {
            let moves = |log: &Self| log.results[(game - log.first) as usize].moves;
            counter.record(moves(self) - moves(other), game);
        }
        let differences =
            counter.into_histogram(|moves| Bin { outcome: Outcome::Difference, moves });
        Difference::of(&differences).ok_or_else(|| cannot_pair("no game is in both".into()))
    }
}
