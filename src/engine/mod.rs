//! Plays ranges of games on a rayon pool, and hands the results over in order. It knows no game.
//!
//! Workers take *tasks*, runs of consecutive games, from a [`queue`] (dynamic self-scheduling). The
//! calling thread puts their tallies back in order, so whenever a batch stops, what was counted is
//! a prefix. A tally is anything that implements [`Count`]; the usual one is [`Tally`].

mod queue;

mod schedule;
mod tally;

use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use queue::{Finished, Queue, Task};
use rayon::{ThreadPool, ThreadPoolBuilder};
pub(crate) use schedule::Schedule;
pub(crate) use tally::{Count, Detail, Series, Tally};

use crate::error::{Error, Refusal, Result, within};
use crate::stop::Stop;

/// Seeds and game indices stay below this, so that a double holds them exactly.
pub const INDEX_LIMIT: u64 = 1_000_000_000_000_000;
/// The most worker threads that a batch may have.
pub const MOST_THREADS: u64 = 1024;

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

/// The number of threads that `RAYON_NUM_THREADS` asks for.
pub(crate) fn threads_in_environment() -> Option<usize> {
    std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok().map(NonZero::get)
}

/// Starts a pool of so many workers, or else of as many as rayon would, within the limit.
pub(crate) fn start_pool(threads: Option<usize>) -> Result<ThreadPool> {
    // Room for a strategy with large local arrays. Only the part that is used takes memory.
    const STACK_BYTES: usize = 16 << 20;
    within("threads", threads.unwrap_or(1) as u64, 1..=MOST_THREADS)?;
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = threads.or_else(threads_in_environment).unwrap_or_else(cores);
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(MOST_THREADS as usize));
    let failed = |error| Error::Failed(format!("cannot start the worker threads: {error}"));
    pool.stack_size(STACK_BYTES).build().map_err(failed)
}

/// A game with its rules and its strategies fixed, whose results are counted in a `T`.
pub(crate) trait Simulation<T = Tally>: Sync {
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

    /// Makes one worker's player, which is then given ascending ranges of one job.
    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player<T> + '_>;
}

pub(crate) trait Player<T = Tally> {
    /// Plays `games` into an empty `tally`. If it is stopped or fails, the tally holds the games
    /// before that.
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut T) -> Result<()>;
}

/// A range of games to play.
pub(crate) struct Job<'a, T> {
    pub simulation: &'a dyn Simulation<T>,
    pub games: Range<u64>,
}

/// What all jobs of a batch share.
#[derive(Clone, Copy)]
pub(crate) struct Options<'a> {
    pub seed: u64,
    pub pool: &'a ThreadPool,
    pub detail: Detail,
    /// Ends a tally at each of these checkpoints, counted from this game.
    pub checkpoints: Option<(Schedule, u64)>,
}

impl<'a> Options<'a> {
    /// The options for counting histograms alone.
    pub fn new(seed: u64, pool: &'a ThreadPool) -> Self {
        Self { seed, pool, detail: Detail::default(), checkpoints: None }
    }
}

/// Takes a tally, with the index of its job and its first game. It may break to drop the rest of
/// that job.
pub(crate) type Collect<'a, T> = &'a mut dyn FnMut(usize, u64, T) -> Result<ControlFlow<()>>;

/// Plays the jobs, and passes `collect` each tally in order, on the calling thread.
pub(crate) fn run<T: Count>(
    jobs: &[Job<T>],
    options: Options,
    interrupt: &Stop,
    collect: Collect<T>,
) -> Result<()> {
    let (queue, stop) = (&Queue::new(jobs, options), &interrupt.child());
    let new_worker = || Worker { jobs, options, queue, stop, current: None, wish: None };
    let collector = options.pool.current_thread_index();
    options.pool.in_place_scope(|scope| {
        let _releases_the_workers = Closing(queue, stop);
        scope.spawn_broadcast(move |_, thread| {
            // A collector in the pool would run its own copy of this whenever a strategy waits for
            // rayon, and then wait for itself.
            if Some(thread.index()) != collector {
                let (on_panic, mut worker) = (Closing(queue, stop), new_worker());
                while let Some(task) = queue.take(worker.wish) {
                    worker.play(task);
                }
                std::mem::forget(on_panic);
            }
        });
        // A collector in the pool must play too, since it may be the only thread that is free.
        collect_in_order(queue, collector.map(|_| new_worker()), collect)
    })
}

/// Ends the batch when dropped, so that no thread waits for one that has left, even by a panic.
struct Closing<'a, T>(&'a Queue<'a, T>, &'a Stop);

impl<T> Drop for Closing<'_, T> {
    fn drop(&mut self) {
        self.0.close();
        self.1.request();
    }
}

struct Worker<'a, T> {
    jobs: &'a [Job<'a, T>],
    options: Options<'a>,
    queue: &'a Queue<'a, T>,
    stop: &'a Stop,
    /// The job of the last task, and its player.
    current: Option<(usize, Box<dyn Player<T> + 'a>)>,
    /// A job, and how many of its games make a task of the right length.
    wish: Option<(usize, u64)>,
}

impl<T: Count> Worker<'_, T> {
    fn play(&mut self, task: Task) {
        // Long enough to hide the hand-over, short enough to share out the end of a batch evenly.
        const TASK_TIME: Duration = Duration::from_millis(8);
        let Options { seed, detail, .. } = self.options;
        self.current.take_if(|(job, _)| *job != task.job);
        let (_, player) = (self.current)
            .get_or_insert_with(|| (task.job, self.jobs[task.job].simulation.player(seed, detail)));
        let (started, mut tally) = (Instant::now(), T::default());
        let result = player.play(task.games.clone(), self.stop, &mut tally);
        let growth = TASK_TIME.div_duration_f64(started.elapsed()).min(8.0);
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

fn collect_in_order<T: Count>(
    queue: &Queue<T>,
    mut helper: Option<Worker<T>>,
    collect: Collect<T>,
) -> Result<()> {
    let mut dropped_job = None;
    loop {
        while let Some(helper) = &mut helper
            && let Some(task) = queue.take_unless_one_is_ready(helper.wish)
        {
            helper.play(task);
        }
        let Some(Finished { task, tally, result }) = queue.next_in_order() else { return Ok(()) };
        if dropped_job != Some(task.job) {
            let is_whole = tally.games() == task.len();
            if tally.games() > 0 && collect(task.job, task.games.start, tally)?.is_break() {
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
