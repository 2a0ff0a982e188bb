//! Running batches from Rust.

mod run;

mod log;
mod point;

pub use log::GameLog;
pub(crate) use point::Point;
pub use run::{Progress, Run, RunResults};

use crate::battleships::{self, Contender};
use crate::dice::{ludo, pix};
use crate::error::Result;
use crate::games::AnyRules;
use crate::stats::{Difference, Histogram};

/// A number of games, played on all cores. They are the very games that the command plays for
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
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    games: u64,
    seed: u64,
    first: u64,
    threads: Option<usize>,
    simd: String,
}

impl Batch {
    /// So many games, from 1 to 10^15, starting with game 0 of seed 0.
    pub fn new(games: u64) -> Self {
        Self { games, seed: 0, first: 0, threads: None, simd: "auto".into() }
    }

    /// Another seed, below 10^15.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts with this game instead.
    pub fn first(self, first: u64) -> Self {
        Self { first, ..self }
    }

    /// Uses so many threads, up to 1024. The results stay the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses the back end of this name, such as `scalar` or `avx2`. The results stay the same.
    pub fn simd(self, name: &str) -> Self {
        Self { simd: name.into(), ..self }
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
    ) -> Result<Comparison> {
        self.run(rules.clone()).contenders(contenders).play().map(Comparison)
    }

    /// Prepares to play any game, with more choices than the three calls above.
    pub fn run<'a>(&self, rules: impl Into<AnyRules>) -> Run<'a> {
        Run::new(self.clone(), rules.into())
    }
}

/// The shots of some strategies on the same fleets.
#[derive(Clone, Debug)]
pub struct Comparison(RunResults);

impl Comparison {
    /// The names of the strategies, in the order of the alphabet.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.names()
    }

    /// The shots of the strategy of this name, if it took part.
    pub fn shots(&self, name: &str) -> Option<&Histogram> {
        self.0.shots(name)
    }

    /// The shots of `a` minus those of `b`, if they are two that took part.
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        self.0.difference(a, b)
    }

    /// The histogram file that `rollcast compare` would write.
    pub fn into_file(self) -> crate::HistogramFile {
        self.0.into_file()
    }
}

/// A line for each strategy, with its mean shots.
impl std::fmt::Display for Comparison {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let summaries = self.names().filter_map(|name| Some((name, self.shots(name)?.summary()?)));
        let lines = summaries.map(|(name, summary)| format!("{name}: {summary}"));
        f.write_str(&crate::text::list(lines, "\n"))
    }
}
