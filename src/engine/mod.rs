//! Plays ranges of games on all cores, and hands the results over in order. It knows no game.
//!
//! Workers take *tasks*, runs of consecutive games, from a [`queue`]. The calling thread puts
//! their [`Tally`]s back in order, so whenever a batch stops, what was counted is a prefix.

mod precision;
mod queue;
mod stop;
mod tally;

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

pub(crate) use precision::{Headline, Precision};
use queue::{Queue, Task};
pub(crate) use stop::Stop;
pub(crate) use tally::{Detail, Tally};

use crate::error::{Error, Result};

/// Seeds and game indices stay below this, so that a double holds them exactly.
pub(crate) const INDEX_LIMIT: u64 = 1_000_000_000_000_000;
pub(crate) const MOST_THREADS: u64 = 1024;

/// A game with its rules fixed.
pub(crate) trait Game: Sync {
    /// Games are cheapest in runs that start at multiples of this.
    fn block(&self) -> u64;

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
    pub game: &'a dyn Game,
    pub games: Range<u64>,
}

/// What all jobs of a batch share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub seed: u64,
    /// `None` takes the cores that the process may use.
    pub threads: Option<usize>,
    pub detail: Detail,
    /// Ends a tally at each of [`Precision`]'s checkpoints, counted from this game.
    pub checkpoints_from: Option<u64>,
}

/// Plays the jobs and passes `collect` each tally with its job and first game, in order.
/// `collect` may break to drop the rest of that job. Returns the number of threads used.
pub(crate) fn run(
    jobs: &[Job],
    settings: Settings,
    interrupt: &Stop,
    mut collect: impl FnMut(usize, u64, Tally) -> Result<ControlFlow<()>>,
) -> Result<usize> {
    let pool = thread_pool(settings.threads)?;
    let queue = Queue::new(jobs, settings, pool.current_num_threads());
    let stop = interrupt.child();
    pool.in_place_scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let (queue, stop) = (&queue, &stop);
        scope.spawn_broadcast(move |_, _| work(jobs, settings, queue, stop, &sender));
        let _release_workers = Closing(queue, stop);
        collect_in_order(&receiver, queue, &mut collect)
    })?;
    Ok(pool.current_num_threads())
}

pub(crate) fn thread_pool(threads: Option<usize>) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|error| Error::Failed(format!("cannot start the worker threads: {error}")))
}

/// Ends the batch when dropped, so that no thread waits for one that has left, even by a panic.
struct Closing<'a>(&'a Queue<'a>, &'a Stop);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.close();
        self.1.request();
    }
}

struct Played {
    task: Task,
    tally: Tally,
    result: Result<()>,
}

fn work(jobs: &[Job], settings: Settings, queue: &Queue, stop: &Stop, sender: &Sender<Played>) {
    // Long enough to hide the hand-over, short enough to share out the end of a batch evenly.
    const TASK_TIME: Duration = Duration::from_millis(8);
    let on_panic = Closing(queue, stop);
    let mut current: Option<(usize, Box<dyn Player>)> = None;
    let mut wish = None;
    while let Some(task) = queue.take(wish) {
        current.take_if(|(job, _)| *job != task.job);
        let (_, player) = current.get_or_insert_with(|| {
            (task.job, jobs[task.job].game.player(settings.seed, settings.detail))
        });
        let started = Instant::now();
        let mut tally = Tally::default();
        let result = player.play(task.games.clone(), stop, &mut tally);
        tally.time = started.elapsed();
        let growth = TASK_TIME.div_duration_f64(tally.time).min(8.0);
        wish = Some((task.job, (task.len() as f64 * growth) as u64));
        if result.is_err() {
            // The player is in no state to go on, and the job cannot get past this task.
            current = None;
            queue.skip_job(task.job);
        }
        if sender.send(Played { task, tally, result }).is_err() || stop.requested() {
            break;
        }
    }
    std::mem::forget(on_panic);
}

fn collect_in_order(
    receiver: &Receiver<Played>,
    queue: &Queue,
    collect: &mut impl FnMut(usize, u64, Tally) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut early = BTreeMap::new();
    let mut next = 0;
    let mut dropped_job = None;
    for played in receiver {
        early.insert(played.task.number, played);
        while let Some(Played { task, tally, result }) = early.remove(&next) {
            next += 1;
            if dropped_job != Some(task.job) {
                let whole = tally.games == task.len();
                if tally.games > 0 && collect(task.job, task.games.start, tally)?.is_break() {
                    dropped_job = Some(task.job);
                    queue.skip_job(task.job);
                } else if !whole || result.is_err() {
                    return result;
                }
            }
            queue.mark_collected(next);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
