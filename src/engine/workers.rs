//! The threads that work is done on: ones that are started for it, or a caller's rayon pool.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::error::{Error, Result};

pub(crate) const MOST_THREADS: u64 = 1024;
/// Room for a strategy with large local arrays. Only the part that is used takes memory.
const STACK_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Workers<'a> {
    /// Plain threads. An idle rayon pool spins, which takes seconds with a thousand.
    Threads(usize),
    Pool(&'a rayon::ThreadPool),
}

impl Workers<'_> {
    /// So many threads or, as rayon would, `RAYON_NUM_THREADS` or the cores that may be used.
    pub fn threads(given: Option<usize>) -> Self {
        let threads = given.or_else(Self::threads_in_environment).unwrap_or_else(cores);
        Self::Threads(threads.min(MOST_THREADS as usize))
    }

    pub fn threads_in_environment() -> Option<usize> {
        std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok().map(NonZero::get)
    }

    pub fn count(self) -> usize {
        match self {
            Self::Threads(threads) => threads,
            Self::Pool(pool) => pool.current_num_threads(),
        }
    }

    pub(super) fn includes_this_thread(self) -> bool {
        matches!(self, Self::Pool(pool) if pool.current_thread_index().is_some())
    }

    /// Runs `work` once on each, and meanwhile `lead` on this thread. If a thread cannot be
    /// started, `lead` is dropped instead.
    pub(super) fn run_beside(
        self,
        work: &(dyn Fn() + Sync),
        lead: Box<dyn FnOnce() -> Result<()> + '_>,
    ) -> Result<()> {
        match self {
            Self::Pool(pool) => pool.in_place_scope(|scope| {
                // A leader in the pool would take up its own copy whenever a strategy waits
                // for rayon, and then wait for itself.
                let leader = pool.current_thread_index();
                scope.spawn_broadcast(move |_, thread| {
                    if Some(thread.index()) != leader {
                        work();
                    }
                });
                lead()
            }),
            Self::Threads(threads) => thread::scope(|scope| {
                let start =
                    |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                let started = (0..threads).map(start).collect::<Result<Vec<_>, _>>();
                let started = started.map_err(cannot_start)?;
                let led = lead();
                for thread in started {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                }
                led
            }),
        }
    }

    /// Calls `compute` on each item, for work that never waits, so more threads than cores gain nothing.
    pub fn for_each<T: Send>(
        self,
        items: &mut [T],
        compute: &(dyn Fn(&mut T) + Sync),
    ) -> Result<()> {
        let left = Mutex::new(items.iter_mut());
        let next = || left.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || std::iter::from_fn(next).for_each(compute);
        Self::Threads(self.count().min(cores())).run_beside(&work, Box::new(|| Ok(())))
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

fn cannot_start(error: impl std::fmt::Display) -> Error {
    Error::Failed(format!("cannot start the worker threads: {error}"))
}
