//! What some consecutive games gave. Tallies are integers that add, so the size of tasks changes no result.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::stats::{Bin, Histogram};

/// What to keep beside the histograms.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    /// The result of every game.
    pub results: bool,
    /// Counts for each cell of the board.
    pub cells: bool,
    /// The shots of every game, in their order.
    pub shots: bool,
}

impl Detail {
    pub fn has_single_games(self) -> bool {
        self.results || self.shots
    }
}

/// Anything that the engine can count games in.
pub(crate) trait Count: Default + Send {
    fn games(&self) -> u64;
}

impl Count for Tally {
    fn games(&self) -> u64 {
        self.games
    }
}

/// The histograms of some games, with any [`Detail`] that was asked for.
#[derive(Default)]
pub(crate) struct Tally {
    pub games: u64,
    /// The time spent on work that all series share, such as drawing the fleets.
    pub shared_time: Duration,
    /// One for each strategy that played them. A game of dice alone has one.
    pub series: Vec<Series>,
    /// By the places `(a, b)` of two series, `a < b`: a's moves minus b's.
    pub differences: BTreeMap<(usize, usize), Histogram>,
    /// With [`Detail::cells`]: how often each cell held a ship.
    pub occupied: Vec<u64>,
}

/// The results of one strategy.
#[derive(Default)]
pub(crate) struct Series {
    pub histogram: Histogram,
    /// The time that this strategy took to play.
    pub time: Duration,
    /// With [`Detail::results`]: game by game.
    pub results: Vec<Bin>,
    /// With [`Detail::cells`]: how often each cell was shot.
    pub shot_at: Vec<u64>,
}

impl Tally {
    /// Adds the games that come next.
    pub fn add(&mut self, later: Self) {
        self.games += later.games;
        self.shared_time += later.shared_time;
        add_counts(&mut self.occupied, &later.occupied);
        self.series.reserve_exact(later.series.len().saturating_sub(self.series.len()));
        self.series.resize_with(self.series.len().max(later.series.len()), Series::default);
        for (sum, series) in self.series.iter_mut().zip(later.series) {
            sum.histogram.add(&series.histogram);
            sum.time += series.time;
            sum.results.extend(series.results);
            add_counts(&mut sum.shot_at, &series.shot_at);
        }
        for (pair, histogram) in later.differences {
            self.differences.entry(pair).or_default().add(&histogram);
        }
    }
}

fn add_counts(sums: &mut Vec<u64>, counts: &[u64]) {
    sums.resize(sums.len().max(counts.len()), 0);
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
}
