//! Cuts jobs into tasks, and puts the played ones back in order (a reorder buffer). Its window
//! keeps workers from running too far ahead.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Job, Options, Schedule};
use crate::error::Result;

pub(super) struct Task {
    /// Its place in the order of the whole batch.
    number: u64,
    pub job: usize,
    pub games: Range<u64>,
}

impl Task {
    pub fn len(&self) -> u64 {
        self.games.end - self.games.start
    }
}

pub(super) struct Finished<T> {
    pub task: Task,
    pub tally: T,
    pub result: Result<()>,
}

pub(super) struct Queue<'a, T> {
    jobs: &'a [Job<'a, T>],
    options: Options<'a>,
    /// The most tasks that may be handed out and not yet collected. This bounds memory.
    window: u64,
    state: Mutex<State<T>>,
    /// Workers wait here, and the collector at `arrival`.
    room: Condvar,
    arrival: Condvar,
}

struct State<T> {
    job: usize,
    /// The games of that job that are handed out.
    offset: u64,
    handed_out: u64,
    collected: u64,
    played: BTreeMap<u64, Finished<T>>,
    is_closed: bool,
}

impl<'a, T> Queue<'a, T> {
    /// A task that keeps every result is no longer than this, unless one block is.
    const MOST_RESULTS: u64 = 1 << 15;
    /// The histograms that may wait to be collected, unless that would leave a worker idle.
    const MOST_HISTOGRAMS: usize = 1 << 13;

    pub fn new(jobs: &'a [Job<'a, T>], options: Options<'a>) -> Self {
        let tasks_for_each = match (options.detail.has_single_games(), options.checkpoints) {
            // Single results take room, and whatever is played past the last checkpoint is wasted.
            (true, _) => 3,
            (false, Some(_)) => 2,
            (false, None) => 32,
        };
        let (threads, first) = (options.pool.current_num_threads(), jobs.first());
        let most = Self::MOST_HISTOGRAMS / first.map_or(1, |job| job.simulation.histograms());
        let window = (tasks_for_each * threads).min(most).max(threads + 2) as u64;
        let played = BTreeMap::new();
        let state =
            State { job: 0, offset: 0, handed_out: 0, collected: 0, played, is_closed: false };
        let (state, room, arrival) = (Mutex::new(state), Condvar::new(), Condvar::new());
        Self { jobs, options, window, state, room, arrival }
    }

    /// The next task, or `None` when there are no more. `wish` is a job and how many of its games
    /// the worker would like; of any other job it gets one block.
    pub fn take(&self, wish: Option<(usize, u64)>) -> Option<Task> {
        let must_wait = |state: &mut State<T>| state.job < self.jobs.len() && self.is_full(state);
        let waited = self.room.wait_while(self.state(), must_wait);
        self.cut_task(&mut waited.unwrap_or_else(PoisonError::into_inner), wish)
    }

    /// The next task, without waiting, for a collector that has nothing to collect.
    pub fn take_unless_one_is_ready(&self, wish: Option<(usize, u64)>) -> Option<Task> {
        let mut state = self.state();
        let is_busy = self.is_full(&state) || state.played.contains_key(&state.collected);
        if is_busy { None } else { self.cut_task(&mut state, wish) }
    }

    fn is_full(&self, state: &State<T>) -> bool {
        state.handed_out - state.collected >= self.window
    }

    fn cut_task(&self, state: &mut State<T>, wish: Option<(usize, u64)>) -> Option<Task> {
        let job = self.jobs.get(state.job)?;
        let wished = wish.filter(|wish| wish.0 == state.job).map_or(1, |wish| wish.1);
        let start = job.games.start + state.offset;
        let end = self.task_end(job, start, wished);
        let task = Task { number: state.handed_out, job: state.job, games: start..end };
        state.handed_out += 1;
        state.offset += task.len();
        if end == job.games.end {
            (state.job, state.offset) = (state.job + 1, 0);
        }
        Some(task)
    }

    fn task_end(&self, job: &Job<T>, start: u64, wished: u64) -> u64 {
        let most =
            if self.options.detail.has_single_games() { Self::MOST_RESULTS } else { u64::MAX };
        let end = (start + wished.clamp(1, most)).next_multiple_of(job.simulation.block());
        let checkpoint =
            |(schedule, origin): (Schedule, u64)| origin + schedule.after(start - origin);
        end.min(job.games.end).min(self.options.checkpoints.map_or(end, checkpoint))
    }

    pub fn hand_in(&self, played: Finished<T>) {
        self.state().played.insert(played.task.number, played);
        self.arrival.notify_one();
    }

    /// Waits for the oldest task that is not collected. `None` when there will be no more.
    pub fn next_in_order(&self) -> Option<Finished<T>> {
        let must_wait = |state: &mut State<T>| {
            let is_due = state.collected < state.handed_out || state.job < self.jobs.len();
            is_due && !state.is_closed && !state.played.contains_key(&state.collected)
        };
        let waited = self.arrival.wait_while(self.state(), must_wait);
        let state = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        state.played.remove(&state.collected)
    }

    pub fn mark_collected(&self) {
        self.state().collected += 1;
        self.room.notify_one();
    }

    /// Hands out no more of this job.
    pub fn skip_job(&self, job: usize) {
        let mut state = self.state();
        if state.job == job {
            (state.job, state.offset) = (job + 1, 0);
        }
    }

    /// Hands out no more at all.
    pub fn skip_all(&self) {
        self.state().job = self.jobs.len();
    }

    /// Lets nobody wait any longer.
    pub fn close(&self) {
        self.skip_all();
        self.state().is_closed = true;
        self.room.notify_all();
        self.arrival.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
