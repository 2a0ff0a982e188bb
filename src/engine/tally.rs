//! What a run of games gave.

use std::time::Duration;

use crate::stats::{Bin, Histogram};

/// What to keep beside the histograms.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    /// The result of every game.
    pub results: bool,
    /// Counts for each cell of the board.
    pub cells: bool,
}

/// The results of consecutive games. Each game adds to one or more *series*: one for each
/// strategy that played it, then one for each pair of them.
#[derive(Default)]
pub(crate) struct Tally {
    pub games: u64,
    pub series: Vec<Histogram>,
    /// One thread's time for these games.
    pub time: Duration,
    /// How much of that each strategy took.
    pub strategy_times: Vec<Duration>,
    /// With [`Detail::results`]: game by game, the result of each strategy.
    pub results: Vec<Bin>,
    /// With [`Detail::cells`]: how often each cell held a ship, then how often each strategy shot it.
    pub cells: Vec<Vec<u64>>,
}

impl Tally {
    /// Adds everything but the single results.
    pub fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.time += other.time;
        add_each(&mut self.series, &other.series, Histogram::add);
        add_each(&mut self.strategy_times, &other.strategy_times, |sum, time| *sum += *time);
        add_each(&mut self.cells, &other.cells, |sums, counts| {
            add_each(sums, counts, |sum, count| *sum += count);
        });
    }
}

fn add_each<T: Default>(sums: &mut Vec<T>, terms: &[T], add: impl Fn(&mut T, &T)) {
    sums.resize_with(sums.len().max(terms.len()), T::default);
    sums.iter_mut().zip(terms).for_each(|(sum, term)| add(sum, term));
}
