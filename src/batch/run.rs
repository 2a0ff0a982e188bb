//! All the choices of a batch that is about to be played.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;

use rayon::ThreadPool;

use super::{Batch, Lineup};
use crate::battleships::Contender;
use crate::engine::{self, MOST_THREADS};
use crate::error::{Error, Notice, Result};
use crate::games::AnyRules;
use crate::outputs::Outputs;
use crate::render::{Report, Table};
use crate::stop::Stop;

/// A batch that is about to be played. [`Batch::run`] and [`Batch::sweep`] give one.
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
///
/// It ends in [`Self::play`] or [`Self::attempt`], or in [`Self::worst`], [`Self::exact`] or [`Self::replay`].
#[must_use]
pub struct Run<'a> {
    pub(super) batch: Batch,
    /// Sorted, and each once.
    pub(super) rules: Vec<AnyRules>,
    pub(super) contenders: Vec<Contender<'a>>,
    pub(super) lineup: Option<Lineup>,
    pub(super) mode: Mode,
    pub(super) precision: Option<f64>,
    pub(super) baseline: Option<String>,
    pub(super) gate: Option<[f64; 2]>,
    pub(super) allows_forfeits: bool,
    pub(super) checks: bool,
    pub(super) resumes: bool,
    pub(super) keeps_games: bool,
    pub(super) skipped_kernels: &'a [&'a str],
    pub(super) outputs: Option<&'a Outputs<'a>>,
    pub(super) stop: Stop,
    given_pool: Option<&'a ThreadPool>,
    own_pool: OnceCell<ThreadPool>,
    progress: Cell<Progress>,
    on_progress: Box<dyn Fn(Progress) + 'a>,
    on_notice: Box<dyn Fn(Notice) + 'a>,
}

/// How the strategies meet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Together,
    Apart,
    Compare,
    Review,
}

/// How far a [`Run`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games that are counted, or the steps of [`Run::exact`].
    pub played: u64,
    /// The games of the whole batch. With a precision or a gate this is an estimate.
    pub total: u64,
}

/// What some work gave, even if it failed part way.
#[derive(Debug)]
#[must_use]
pub struct Attempt<T> {
    /// The report on as much as was done.
    pub report: T,
    /// Why the work or the saving failed, if either did.
    pub failure: Option<Error>,
}

impl<T> Attempt<T> {
    /// The report, unless something failed.
    pub fn into_result(self) -> Result<T> {
        self.failure.map_or(Ok(self.report), Err)
    }
}

impl<'a> Run<'a> {
    pub(super) fn new(batch: Batch, mut rules: Vec<AnyRules>) -> Self {
        rules.sort_unstable();
        rules.dedup();
        Self {
            batch,
            rules,
            contenders: Vec::new(),
            lineup: None,
            mode: Mode::Together,
            precision: None,
            baseline: None,
            gate: None,
            allows_forfeits: false,
            checks: false,
            resumes: false,
            keeps_games: false,
            skipped_kernels: &[],
            outputs: None,
            stop: Stop::default(),
            given_pool: None,
            own_pool: OnceCell::new(),
            progress: Cell::default(),
            on_progress: Box::new(drop),
            on_notice: Box::new(drop),
        }
    }

    /// Enters these strategies. Battleships needs at least one, and the dice games take none. They
    /// hunt the same fleets, and each pair of them is tested.
    pub fn contenders(mut self, contenders: &[Contender<'a>]) -> Self {
        self.contenders.extend_from_slice(contenders);
        self
    }

    /// Enters strategies and bots by their names and commands, with the command's defaults.
    pub fn lineup(self, lineup: Lineup) -> Self {
        Self { lineup: Some(lineup), ..self }
    }

    /// Plays each strategy on its own and tests no pairs, as `rollcast run` does.
    pub fn apart(self) -> Self {
        Self { mode: Mode::Apart, ..self }
    }

    /// Insists on two strategies or more, as `rollcast compare` does. A [`Lineup`] that names no
    /// strategy then has the fast built-in ones beside its bots.
    pub fn compare(self) -> Self {
        Self { mode: Mode::Compare, ..self }
    }

    /// Also judges every shot, as `rollcast review` does. The pairs, the ranking, the precision and
    /// the gate then go by the adjusted shots, where the rules allow those.
    pub fn review(self) -> Self {
        Self { mode: Mode::Review, ..self }
    }

    /// Ends once every headline 95% interval is within this distance of its estimate.
    pub fn precision(self, margin: f64) -> Self {
        Self { precision: Some(margin), ..self }
    }

    /// Tests only the pairs that have the strategy of this name.
    pub fn baseline(self, name: &str) -> Self {
        Self { baseline: Some(name.into()), ..self }
    }

    /// Ends once a sequential test has told a gain over the [baseline](Self::baseline) of `low` shots
    /// or less from one of `high` or more. [`Results::gate`](crate::Results::gate) has its decision.
    pub fn gate(self, low: f64, high: f64) -> Self {
        Self { gate: Some([low, high]), ..self }
    }

    /// Lets a strategy that fails forfeit that game, where it would otherwise end the batch.
    pub fn allow_forfeits(self) -> Self {
        Self { allows_forfeits: true, ..self }
    }

    /// Tests each histogram against its exact distribution: see [`Results::checked`](crate::Results::checked).
    pub fn check(self) -> Self {
        Self { checks: true, ..self }
    }

    /// Writes these outputs: single games as they are played, a checkpoint of the histogram every ten
    /// seconds, and the rest at the end, even if the batch is stopped or fails.
    pub fn save_to(self, outputs: &'a Outputs<'a>) -> Self {
        Self { outputs: Some(outputs), ..self }
    }

    /// Plays only the games that the histogram file among its [outputs](Self::save_to) lacks. Some of
    /// the stored games are played again first, and the file is refused if one ends differently.
    pub fn resume(self) -> Self {
        Self { resumes: true, ..self }
    }

    /// Plays on all threads of this `rayon::ThreadPool`, and starts none, so a strategy has the
    /// pool's stack size in place of 16 MiB. [`Self::play`] may be called from inside the pool. It
    /// returns only after each of the pool's threads has been free once.
    pub fn pool(self, pool: &'a ThreadPool) -> Self {
        Self { given_pool: Some(pool), ..self }
    }

    /// Ends early once this is requested. The games that were counted by then are the batch's first.
    pub fn stop_on(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Calls this on the calling thread whenever more games have been counted.
    pub fn on_progress(self, on_progress: impl FnMut(Progress) + 'a) -> Self {
        let on_progress = RefCell::new(on_progress);
        Self { on_progress: Box::new(move |progress| on_progress.borrow_mut()(progress)), ..self }
    }

    /// Calls this on the calling thread with anything that the user should hear of.
    pub fn on_notice(self, on_notice: impl Fn(Notice) + 'a) -> Self {
        Self { on_notice: Box::new(on_notice), ..self }
    }

    /// Keeps the result of every game for [`Results::logs`](crate::Results::logs), in 8 bytes each.
    pub fn keep_games(self) -> Self {
        Self { keeps_games: true, ..self }
    }

    /// For `cargo bench` alone, and no part of the promised interface.
    #[doc(hidden)]
    pub fn without_kernels(self, skipped_kernels: &'a [&'a str]) -> Self {
        Self { skipped_kernels, ..self }
    }

    /// The pool of workers, which is started when it is first needed.
    pub(super) fn workers(&self) -> Result<&ThreadPool> {
        if let Some(pool) = self.given_pool.or(self.own_pool.get()) {
            return Ok(pool);
        }
        let asked = engine::threads_in_environment().filter(|_| self.batch.threads.is_none());
        if let Some(asked) = asked.filter(|&asked| asked as u64 > MOST_THREADS) {
            self.warn(format!(
                "RAYON_NUM_THREADS is {asked}, but the limit is {MOST_THREADS} threads"
            ));
        }
        let pool = engine::start_pool(self.batch.threads)?;
        Ok(self.own_pool.get_or_init(|| pool))
    }

    pub(super) fn notify(&self, notice: Notice) {
        (self.on_notice)(notice);
    }

    pub(super) fn tell(&self, words: impl fmt::Display) {
        self.notify(Notice::Info(words.to_string()));
    }

    pub(super) fn warn(&self, words: impl fmt::Display) {
        self.notify(Notice::Warning(words.to_string()));
    }

    /// Revises the number of games that are still to come.
    pub(super) fn expect(&self, left: u64) {
        self.progress.update(|now| Progress { total: now.played.saturating_add(left), ..now });
    }

    pub(super) fn advance(&self, games: u64) {
        let played = self.progress.get().played + games;
        self.progress.update(|now| Progress { played, total: now.total.max(played) });
        (self.on_progress)(self.progress.get());
    }

    pub(super) fn wants(&self, table: Table) -> bool {
        self.outputs.is_some_and(|outputs| outputs.has(table))
    }

    pub(super) fn save(&self, report: &dyn Report) -> Result<()> {
        self.outputs.map_or(Ok(()), |outputs| outputs.save(report))
    }

    /// The first of its rules. It fails if there are none, or if they are of several games.
    pub(super) fn first_rules(&self) -> Result<&AnyRules> {
        match self.rules.first().zip(self.rules.last()) {
            Some((first, last)) if first.game() == last.game() => Ok(first),
            _ => Err(Error::invalid("a sweep needs some rules, and all of one game")),
        }
    }

    /// The rules of work that takes no sweep.
    pub(super) fn only_rules(&self, work: &str) -> Result<&AnyRules> {
        match &self.rules[..] {
            [only] => Ok(only),
            _ => Err(Error::Invalid(format!(
                "{work} takes one value of each rule, not a list or a range"
            ))),
        }
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut run = f.debug_struct("Run");
        run.field("batch", &self.batch).field("rules", &self.rules);
        run.field("contenders", &self.contenders).finish_non_exhaustive()
    }
}
