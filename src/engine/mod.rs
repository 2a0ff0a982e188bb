//! Plays ranges of games on all cores, and hands the results over in order. It knows no game.
//!
//! Workers take *tasks*, runs of consecutive games, from a [`queue`] (dynamic self-scheduling). The
//! calling thread puts their [`Tally`]s back in order, so whenever a batch stops, what was counted
//! is a prefix.

mod queue;

mod precision;
mod tally;
mod workers;

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

pub(crate) use precision::{Headline, Precision, Schedule};
use queue::{Finished, Queue, Task};
pub(crate) use tally::{Detail, Series, Tally};
pub(crate) use workers::{MOST_THREADS, Workers};

use crate::error::{Refusal, Result, within};
use crate::stop::Stop;

/// Seeds and game indices stay below this, so that a double holds them exactly.
pub(crate) const INDEX_LIMIT: u64 = 1_000_000_000_000_000;

pub(crate) fn check_game(seed: u64, game: u64) -> Result<(), Refusal> {
    within("seed", seed, 0..=INDEX_LIMIT - 1)?;
    within("game", game, 0..=INDEX_LIMIT - 1).map(drop)
}

pub(crate) fn game_range(first: u64, games: u64) -> Result<Range<u64>, Refusal> {
    within("games", games, 1..=INDEX_LIMIT)?;
    let end = first.checked_add(games).filter(|&end| end <= INDEX_LIMIT);
    let reason = || format!("with {games} games the last is not below 10^15");
    end.map(|end| first..end).ok_or_else(|| Refusal::new("first", first, reason()))
}

/// A game with its rules and its strategies fixed.
pub(crate) trait Simulation: Sync {
    /// Games are cheapest in runs that start at multiples of this.
    fn block(&self) -> u64;

    /// How many histograms each of its tallies has.
    fn histograms(&self) -> usize {
        1
    }

    /// About how many games one core plays in ten seconds, if the rules alone make those few.
    fn affordable_games(&self) -> u64 {
        u64::MAX
    }

    /// One worker's means of playing. It is given ascending ranges of one job.
    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player + '_>;
}

pub(crate) trait Player {
    /// Plays `games` into an empty `tally`. If it is stopped or fails, the tally holds the games
    /// before that.
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()>;
}

/// A range of games to play.
pub(crate) struct Job<'a> {
    pub simulation: &'a dyn Simulation,
    pub games: Range<u64>,
}

/// What all jobs of a batch share.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub seed: u64,
    pub workers: Workers<'a>,
    pub detail: Detail,
    /// Ends a tally at each of these checkpoints, counted from this game.
    pub checkpoints: Option<(Schedule, u64)>,
}

impl<'a> Options<'a> {
    /// For histograms alone.
    pub fn new(seed: u64, workers: Workers<'a>) -> Self {
        Self { seed, workers, detail: Detail::default(), checkpoints: None }
    }
}

/// Takes a tally, with the place of its job and its first game. It may break to drop the rest of
/// that job.
pub(crate) type Collect<'a> = &'a mut dyn FnMut(usize, u64, Tally) -> Result<ControlFlow<()>>;

/// Plays the jobs, and passes `collect` each tally in order.
pub(crate) fn run(
    jobs: &[Job],
    options: Options,
    interrupt: &Stop,
    collect: Collect,
) -> Result<()> {
    let (queue, stop) = (&Queue::new(jobs, options), &interrupt.child());
    let new_worker = || Worker { jobs, options, queue, stop, current: None, wish: None };
    let work = || {
        let (on_panic, mut worker) = (Closing(queue, stop), new_worker());
        while let Some(task) = queue.take(worker.wish) {
            worker.play(task);
        }
        std::mem::forget(on_panic);
    };
    let releases_workers = Closing(queue, stop);
    let lead = move || {
        let _until_the_end = releases_workers;
        // A thread of the pool must not only wait: it may be the only one that is free.
        collect_in_order(queue, options.workers.includes_this_thread().then(new_worker), collect)
    };
    options.workers.run_beside(&work, Box::new(lead))
}

/// Ends the batch when dropped, so that no thread waits for one that has left, even by a panic.
struct Closing<'a>(&'a Queue<'a>, &'a Stop);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.close();
        self.1.request();
    }
}

struct Worker<'a> {
    jobs: &'a [Job<'a>],
    options: Options<'a>,
    queue: &'a Queue<'a>,
    stop: &'a Stop,
    /// The player of the last task's job.
    current: Option<(usize, Box<dyn Player + 'a>)>,
    /// A job, and how many of its games make a task of the right length.
    wish: Option<(usize, u64)>,
}

impl Worker<'_> {
    fn play(&mut self, task: Task) {
        // Long enough to hide the hand-over, short enough to share out the end of a batch evenly.
        const TASK_TIME: Duration = Duration::from_millis(8);
        let Options { seed, detail, .. } = self.options;
        self.current.take_if(|(job, _)| *job != task.job);
        let (_, player) = (self.current)
            .get_or_insert_with(|| (task.job, self.jobs[task.job].simulation.player(seed, detail)));
        let (started, mut tally) = (Instant::now(), Tally::default());
        let result = player.play(task.games.clone(), self.stop, &mut tally);
        tally.time = started.elapsed();
        let growth = TASK_TIME.div_duration_f64(tally.time).min(8.0);
        self.wish = Some((task.job, (task.len() as f64 * growth) as u64));
        if result.is_err() {
            // The player is in no state to go on, and the job cannot get past this task.
            self.current = None;
            self.queue.skip_job(task.job);
        }
        if self.stop.is_requested() {
            self.queue.skip_all();
        }
        self.queue.hand_in(Finished { task, tally, result });
    }
}

fn collect_in_order(queue: &Queue, mut helper: Option<Worker>, collect: Collect) -> Result<()> {
    let mut dropped_job = None;
    loop {
        while let Some(helper) = &mut helper
            && let Some(task) = queue.take_unless_one_is_ready(helper.wish)
        {
            helper.play(task);
        }
        let Some(Finished { task, tally, result }) = queue.next_in_order() else { return Ok(()) };
        if dropped_job != Some(task.job) {
            let is_whole = tally.games == task.len();
            if tally.games > 0 && collect(task.job, task.games.start, tally)?.is_break() {
                dropped_job = Some(task.job);
                queue.skip_job(task.job);
            } else if !is_whole || result.is_err() {
                return result;
            }
        }
        queue.mark_collected();
    }
}

#[cfg(test)]
mod tests;
