//! Comparing two strategies game by game: the paired t-test, and Holm's correction.

use std::fmt;

use serde::Serialize;

use super::mean::{as_columns, two_tails, write_estimate};
use super::{Histogram, Interval, Mean};

/// Strategy a's shots minus strategy b's, over the same fleets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The number of fleets.
    pub games: u64,
    /// The mean difference: negative if a needs fewer shots.
    #[serde(rename = "mean_diff")]
    pub mean: f64,
    /// Its standard error; `None` for a single game.
    pub se: Option<f64>,
    /// Its 95% interval; `None` for a single game.
    #[serde(flatten, serialize_with = "as_columns")]
    pub interval: Option<Interval>,
    /// The two-sided p-value of the paired t-test; `None` for a single game.
    pub p_value: Option<f64>,
    /// The games in which a needed fewer shots.
    pub a_better: u64,
    /// The games in which both needed the same.
    pub ties: u64,
    /// The games in which b needed fewer shots.
    pub b_better: u64,
    /// The number of independent observations: see [`Histogram::observations`].
    pub observations: u64,
}

/// The mean and its interval.
impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_estimate(self.mean, self.interval, f)
    }
}

impl Difference {
    /// From a histogram of differences.
    pub(crate) fn of(differences: &Histogram) -> Option<Self> {
        let signs = [-1, 1].map(|sign| differences.count_where(|bin| bin.moves.signum() == sign));
        Some(Self::new(differences.summary()?.into(), signs))
    }

    /// From the mean difference, and the numbers of games that a and b won.
    pub(crate) fn new(estimate: Mean, [a_better, b_better]: [u64; 2]) -> Self {
        let Mean { games, mean, se, interval, observations } = estimate;
        let (p_value, ties) = (p_value(estimate), games - a_better - b_better);
        Self { games, mean, se, interval, p_value, a_better, ties, b_better, observations }
    }

    pub(crate) fn estimate(self) -> Mean {
        let Self { games, mean, se, interval, observations, .. } = self;
        Mean { games, mean, se, interval, observations }
    }

    /// b's shots minus a's.
    pub(crate) fn reversed(self) -> Self {
        // Subtracting from 0 gives no negative zero.
        let interval =
            self.interval.map(|ends| Interval { low: 0.0 - ends.high, high: 0.0 - ends.low });
        Self {
            mean: 0.0 - self.mean,
            interval,
            a_better: self.b_better,
            b_better: self.a_better,
            ..self
        }
    }
}

fn p_value(Mean { mean, se, observations, .. }: Mean) -> Option<f64> {
    se.map(|se| match (mean == 0.0, se == 0.0) {
        (true, _) => 1.0,
        // All differences are equal, so t is undefined. This is the sign test.
        (false, true) => 0.5f64.powf((observations - 1) as f64),
        (false, false) => two_tails(mean / se, observations - 1),
    })
}

/// Every `(a, b)` with `a < b < count`, in order.
pub(crate) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// Holm's correction of p-values that are judged together.
pub(crate) fn holm(p_values: &[Option<f64>]) -> Vec<Option<f64>> {
    let defined = p_values.iter().enumerate().filter_map(|(at, p)| Some((at, (*p)?)));
    let mut ascending: Vec<_> = defined.collect();
    ascending.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
    let mut corrected = vec![None; p_values.len()];
    let mut highest = 0.0f64;
    for (rank, &(at, p)) in ascending.iter().enumerate() {
        highest = highest.max(p * (ascending.len() - rank) as f64);
        corrected[at] = Some(highest.min(1.0));
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Outcome;

    fn difference(counts: &[(i32, u64)]) -> Difference {
        Difference::of(&Histogram::of(Outcome::Difference, counts)).unwrap()
    }

    #[test]
    fn students_sleep_data() {
        // The paired differences of "The probable error of a mean" (1908), in tenths of an hour.
        let tenths =
            [(-46, 1), (-24, 1), (-18, 1), (-14, 1), (-13, 2), (-12, 1), (-10, 1), (-8, 1)];
        let sleep = difference(&[&tenths[..], &[(0, 1)]].concat());
        assert_eq!((sleep.mean, sleep.a_better, sleep.ties, sleep.b_better), (-15.8, 9, 1, 0));
        assert!((sleep.interval.unwrap().low + 24.598_858).abs() < 1e-5);
        assert!((sleep.p_value.unwrap() - 0.002_833).abs() < 1e-6);
    }

    #[test]
    fn equal_results_give_no_nan() {
        let same = difference(&[(0, 1000)]);
        assert_eq!((same.mean, same.se, same.p_value), (0.0, Some(0.0), Some(1.0)));
        assert_eq!(difference(&[(3, 2)]).p_value, Some(0.5));
        assert_eq!(difference(&[(3, 1)]).p_value, None);
    }

    #[test]
    fn holm_steps_down_and_never_reorders() {
        let corrected = holm(&[Some(0.04), None, Some(0.01), Some(0.03), Some(0.9)]);
        assert_eq!(corrected, [Some(0.09), None, Some(0.04), Some(0.09), Some(0.9)]);
    }
}
