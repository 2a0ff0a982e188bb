//! A sequential test of one strategy against a baseline, for continuous integration.

use serde::Serialize;

use crate::battleships::{Name, Rules};
use crate::stats::{Decision, Difference, Mean, Sprt};

#[derive(Clone)]
pub(crate) struct Gate {
    pub test: Sprt,
    baseline: Name,
    candidate: Name,
}

/// How a gate stands after some games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The name of the baseline.
    pub baseline: String,
    /// The name of the strategy that is tested against it.
    pub strategy: String,
    /// A gain of this or less should fail.
    pub low: f64,
    /// A gain of this or more should pass.
    pub high: f64,
    /// The number of games so far.
    pub games: u64,
    /// The baseline's mean shots minus the strategy's.
    pub gain: f64,
    /// The standard error of the gain.
    pub se: Option<f64>,
    /// The logarithm of the likelihood of `high` over that of `low`.
    pub log_ratio: f64,
    /// The verdict, once there is one.
    pub decision: Option<Decision>,
}

impl Gate {
    pub fn new([low, high]: [f64; 2], [baseline, candidate]: [Name; 2], rules: &Rules) -> Self {
        let rare_gain = rules.grid().area() as f64 / 3.0;
        Self { test: Sprt { low, high, rare_gain }, baseline, candidate }
    }

    /// The gain, given the shots of the first of the two in the alphabet minus the other's.
    pub fn gain(&self, difference: Difference) -> Mean {
        if self.baseline < self.candidate { difference } else { difference.reversed() }.estimate()
    }

    /// The test keeps its error rates only if it decides at checkpoints, which is when it `is_due`.
    pub fn standing(&self, gain: Mean, is_due: bool) -> Standing {
        Standing {
            baseline: self.baseline.to_string(),
            strategy: self.candidate.to_string(),
            low: self.test.low,
            high: self.test.high,
            games: gain.games,
            gain: gain.mean,
            se: gain.se,
            log_ratio: self.test.log_ratio(gain),
            decision: self.test.decide(gain).filter(|_| is_due),
        }
    }
}
