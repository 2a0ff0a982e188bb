//! Cuts jobs into tasks, and keeps workers from running too far ahead.

use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Job, Precision, Settings};

pub(super) struct Task {
    /// Its place in the order of the whole batch.
    pub number: u64,
    pub job: usize,
    pub games: Range<u64>,
}

impl Task {
    pub fn len(&self) -> u64 {
        self.games.end - self.games.start
    }
}

pub(super) struct Queue<'a> {
    jobs: &'a [Job<'a>],
    settings: Settings,
    /// The most tasks that may be handed out and not yet collected. This bounds memory.
    window: u64,
    cursor: Mutex<Cursor>,
    room: Condvar,
}

#[derive(Default)]
struct Cursor {
    job: usize,
    /// The games of that job that are handed out.
    offset: u64,
    handed_out: u64,
    collected: u64,
}

impl<'a> Queue<'a> {
    /// A task that keeps every result is no longer than this, unless one block is.
    const MOST_RESULTS: u64 = 1 << 15;

    pub fn new(jobs: &'a [Job<'a>], settings: Settings, threads: usize) -> Self {
        let window = match (settings.detail.results, settings.checkpoints_from) {
            (true, _) => (4 * threads).min(24),
            // Whatever is played past the last checkpoint is wasted.
            (false, Some(_)) => 2 * threads,
            (false, None) => 32 * threads,
        };
        Self {
            jobs,
            settings,
            window: window as u64,
            cursor: Mutex::default(),
            room: Condvar::new(),
        }
    }

    /// The next task, or `None` when there are no more. `wish` is a job and how many of its games
    /// the worker would like; of any other job it gets one block.
    pub fn take(&self, wish: Option<(usize, u64)>) -> Option<Task> {
        let must_wait = |cursor: &mut Cursor| {
            cursor.job < self.jobs.len() && cursor.handed_out - cursor.collected >= self.window
        };
        let waited = self.room.wait_while(self.cursor(), must_wait);
        let mut cursor = waited.unwrap_or_else(PoisonError::into_inner);
        let job = self.jobs.get(cursor.job)?;
        let wished = wish.filter(|wish| wish.0 == cursor.job).map_or(1, |wish| wish.1);
        let start = job.games.start + cursor.offset;
        let end = self.task_end(job, start, wished);
        let task = Task { number: cursor.handed_out, job: cursor.job, games: start..end };
        cursor.handed_out += 1;
        cursor.offset += task.len();
        if end == job.games.end {
            (cursor.job, cursor.offset) = (cursor.job + 1, 0);
        }
        Some(task)
    }

    fn task_end(&self, job: &Job, start: u64, wished: u64) -> u64 {
        let most = if self.settings.detail.results { Self::MOST_RESULTS } else { u64::MAX };
        let end = (start + wished.clamp(1, most)).next_multiple_of(job.game.block());
        let checkpoint = |origin| origin + Precision::checkpoint_after(start - origin);
        end.min(job.games.end).min(self.settings.checkpoints_from.map_or(end, checkpoint))
    }

    pub fn mark_collected(&self, tasks: u64) {
        self.cursor().collected = tasks;
        self.room.notify_all();
    }

    /// Hands out no more of this job.
    pub fn skip_job(&self, job: usize) {
        let mut cursor = self.cursor();
        if cursor.job == job {
            (cursor.job, cursor.offset) = (job + 1, 0);
        }
    }

    /// Hands out no more at all.
    pub fn close(&self) {
        self.cursor().job = self.jobs.len();
        self.room.notify_all();
    }

    fn cursor(&self) -> MutexGuard<'_, Cursor> {
        self.cursor.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
