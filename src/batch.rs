//! Running batches from Rust.

use std::ops::{ControlFlow, Range};

use crate::engine::{self, Game, INDEX_LIMIT, Job, MOST_THREADS, Settings, Stop, Tally};
use crate::error::{Error, Result, within};
use crate::games::battleships::{self, Contender, Contest, Name};
use crate::games::race::Racing;
use crate::games::{ludo, pix};
use crate::simd::Backend;
use crate::stats::{Difference, Histogram, pairs};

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

    /// Uses so many threads. The results stay the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses the back end of this name, as `--simd` does. The results stay the same.
    pub fn simd(self, name: &str) -> Self {
        Self { simd: name.into(), ..self }
    }

    /// Plays Ludo, and counts the turns.
    pub fn ludo(&self, rules: &ludo::Rules) -> Result<Histogram> {
        Ok(self.play(&Racing { race: *rules, backend: Backend::named(&self.simd)? })?.remove(0))
    }

    /// Plays pix, and counts the outcomes and legs.
    pub fn pix(&self, rules: &pix::Rules) -> Result<Histogram> {
        Ok(self.play(&Racing { race: *rules, backend: Backend::named(&self.simd)? })?.remove(0))
    }

    /// Lets each contender hunt the same fleets, and counts the shots.
    pub fn battleships(
        &self,
        rules: &battleships::Rules,
        contenders: &[Contender],
    ) -> Result<Comparison> {
        let contest = Contest::new(rules, Backend::named(&self.simd)?)?.between(contenders)?;
        let series = self.play(&contest)?;
        Ok(Comparison {
            names: contest.contenders.into_iter().map(|one| one.name).collect(),
            series,
        })
    }

    fn play(&self, game: &dyn Game) -> Result<Vec<Histogram>> {
        within("seed", self.seed, 0..=INDEX_LIMIT - 1)?;
        within("threads", self.threads.unwrap_or(1) as u64, 1..=MOST_THREADS)?;
        let job = Job { game, games: game_range(self.first, self.games)? };
        let settings = Settings { seed: self.seed, threads: self.threads, ..Settings::default() };
        let mut total = Tally::default();
        engine::run(&[job], settings, &Stop::default(), |_, _, tally| {
            total.add(&tally);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(total.series)
    }
}

pub(crate) fn game_range(first: u64, games: u64) -> Result<Range<u64>> {
    within("games", games, 1..=INDEX_LIMIT)?;
    match first.checked_add(games) {
        Some(end) if end <= INDEX_LIMIT => Ok(first..end),
        _ => Err(Error::setting(
            "first",
            first,
            format!("with -n {games} the last game is not below 10^15"),
        )),
    }
}

/// The shots of some strategies on the same fleets.
#[derive(Clone, Debug)]
pub struct Comparison {
    names: Vec<Name>,
    /// A histogram for each name, then one for each pair.
    series: Vec<Histogram>,
}

impl Comparison {
    /// The shots of the strategy of this name, if it took part.
    pub fn shots(&self, name: &str) -> Option<&Histogram> {
        self.series.get(self.place(name)?)
    }

    /// The shots of `a` minus those of `b`, if they are two that took part.
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        let (a, b) = (self.place(a)?, self.place(b)?);
        let pair = pairs(self.names.len()).position(|pair| pair == (a.min(b), a.max(b)))?;
        let differences = &self.series[self.names.len() + pair];
        if a < b { Difference::of(differences) } else { Difference::of(&differences.negated()) }
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known.as_str().eq_ignore_ascii_case(name))
    }
}
