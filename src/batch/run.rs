//! A batch with all the choices that may borrow from the caller, and what it gives.

use std::fmt;
use std::ops::ControlFlow;

use super::{Batch, GameLog, Point};
use crate::battleships::Contender;
use crate::engine::{self, Detail, Job, MOST_THREADS, Options, Tally, Workers};
use crate::error::{Result, within};
use crate::games::AnyRules;
use crate::results::{Group, HistogramFile, Subject};
use crate::simd::Backend;
use crate::stats::{Difference, Histogram};
use crate::stop::Stop;

/// A batch that is about to be played. [`Batch::run`] gives one.
///
/// ```
/// use rollcast::{Batch, Stop, ludo};
///
/// let stop = Stop::default();
/// let results = Batch::new(1_000_000_000_000)
///     .run(ludo::Rules::default())
///     .stop_on(&stop)
///     .on_progress(|progress| if progress.played >= 100_000 { stop.request() })
///     .play()?;
/// assert!(!results.is_complete() && results.histogram().games() >= 100_000);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[must_use]
pub struct Run<'a> {
    batch: Batch,
    rules: AnyRules,
    contenders: Vec<Contender<'a>>,
    pool: Option<&'a rayon::ThreadPool>,
    stop: Stop,
    on_progress: Box<dyn FnMut(Progress) + 'a>,
    keeps_games: bool,
    skipped_kernels: &'a [&'a str],
}

/// How far a [`Run`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games that are counted.
    pub played: u64,
    /// Those of the whole batch.
    pub total: u64,
}

impl<'a> Run<'a> {
    pub(super) fn new(batch: Batch, rules: AnyRules) -> Self {
        Self {
            batch,
            rules,
            contenders: Vec::new(),
            pool: None,
            stop: Stop::default(),
            on_progress: Box::new(drop),
            keeps_games: false,
            skipped_kernels: &[],
        }
    }

    /// Enters these strategies. Battleships needs at least one, and the dice games take none.
    pub fn contenders(mut self, contenders: &[Contender<'a>]) -> Self {
        self.contenders.extend_from_slice(contenders);
        self
    }

    /// Plays on all threads of this `rayon::ThreadPool`, and starts none, so a strategy has the
    /// pool's stack size in place of 16 MiB. [`Self::play`] may be called from inside the pool. It
    /// returns only after each of the pool's threads has been free once.
    pub fn pool(self, pool: &'a rayon::ThreadPool) -> Self {
        Self { pool: Some(pool), ..self }
    }

    /// Ends early once this is requested. The games that were counted by then are the batch's first.
    pub fn stop_on(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Calls this on the calling thread whenever more games have been counted.
    pub fn on_progress(self, on_progress: impl FnMut(Progress) + 'a) -> Self {
        Self { on_progress: Box::new(on_progress), ..self }
    }

    /// Keeps the result of every game for [`RunResults::logs`], in 8 bytes each.
    pub fn keep_games(self) -> Self {
        Self { keeps_games: true, ..self }
    }

    /// For `cargo bench` alone, and no part of the promised interface.
    #[doc(hidden)]
    pub fn without_kernels(self, skipped_kernels: &'a [&'a str]) -> Self {
        Self { skipped_kernels, ..self }
    }

    /// Plays the games.
    pub fn play(self) -> Result<RunResults> {
        engine::check_game(self.batch.seed, 0)?;
        self.play_any_seed()
    }

    pub(crate) fn play_any_seed(mut self) -> Result<RunResults> {
        let Batch { games: total, seed, first, threads, simd } = self.batch;
        within("threads", threads.unwrap_or(1) as u64, 1..=MOST_THREADS)?;
        let games = engine::game_range(first, total)?;
        let backend = Backend::named(&simd)?;
        let mut point = Point::for_teams(&self.rules, &[&self.contenders], backend)?.remove(0);
        point.skip_kernels(self.skipped_kernels);
        point.identify(seed, first, &Stop::default())?;
        let options = Options {
            seed,
            workers: self.pool.map_or_else(|| Workers::threads(threads), Workers::Pool),
            detail: Detail { results: self.keeps_games, cells: false },
            checkpoints: None,
        };
        let (jobs, mut sum) = ([Job { simulation: point.simulation(), games }], Tally::default());
        engine::run(&jobs, options, &self.stop, &mut |_, _, tally| {
            sum.add(tally);
            (self.on_progress)(Progress { played: sum.games, total });
            Ok(ControlFlow::Continue(()))
        })?;

        let mut file = HistogramFile::new(self.rules.game());
        point.file_away(first, &mut sum, &mut file);
        // A run that was stopped at once has counted no series.
        sum.series.resize_with(self.contenders.len().max(1), Default::default);
        let kept = point.setups.iter().zip(sum.series).filter(|_| self.keeps_games);
        let logs = kept.map(|(setup, series)| {
            let (rules, strategy) = (setup.rules.clone(), setup.subject.strategy());
            GameLog { rules, strategy, seed, first, results: series.results }
        });
        Ok(RunResults { file, logs: logs.collect(), is_complete: sum.games == total })
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut run = f.debug_struct("Run");
        run.field("batch", &self.batch).field("rules", &self.rules);
        run.field("contenders", &self.contenders).finish_non_exhaustive()
    }
}

/// What a [`Run`] gave.
#[derive(Clone, Debug)]
pub struct RunResults {
    file: HistogramFile,
    logs: Vec<GameLog>,
    is_complete: bool,
}

impl RunResults {
    /// Whether it played all its games, and was not stopped.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The results of a dice game, or of the strategy that is first in the alphabet.
    pub fn histogram(&self) -> &Histogram {
        static NO_GAMES: Histogram = Histogram::EMPTY;
        self.file.groups().first().map_or(&NO_GAMES, Group::histogram)
    }

    /// The names of the strategies that have results, in the order of the alphabet.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.file.groups().iter().filter_map(|group| match &group.setup.subject {
            Subject::Strategy(one) => Some(one.name.as_str()),
            _ => None,
        })
    }

    /// The shots of the strategy of this name, if it has any.
    pub fn shots(&self, name: &str) -> Option<&Histogram> {
        self.find(&[name])
    }

    /// The shots of `a` minus those of `b`, if they are two that have any.
    pub fn difference(&self, a: &str, b: &str) -> Option<Difference> {
        match self.find(&[a, b]) {
            Some(differences) => Difference::of(differences),
            None => Difference::of(&self.find(&[b, a])?.negated()),
        }
    }

    /// With [`Run::keep_games`]: one for each of [`Self::names`], or one for a dice game.
    pub fn logs(&self) -> &[GameLog] {
        &self.logs
    }

    /// The histogram file that `rollcast compare` would write, or `run` for a dice game.
    pub fn into_file(self) -> HistogramFile {
        self.file
    }

    fn find(&self, names: &[&str]) -> Option<&Histogram> {
        let is_wanted = |group: &&Group| {
            let ours = group.setup.subject.strategies().map(|one| one.name.as_str());
            let ours: Vec<_> = ours.collect();
            ours.len() == names.len()
                && ours.iter().zip(names).all(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        self.file.groups().iter().find(is_wanted).map(Group::histogram)
    }
}
