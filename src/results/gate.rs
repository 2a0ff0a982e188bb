//! A sequential test of one strategy against a baseline, for continuous integration.

use crate::battleships::{Name, Rules};
use crate::engine::Schedule;
use crate::stats::{Decision, Difference, Gains, Sprt};

#[derive(Clone)]
pub(crate) struct Gate {
    pub test: Sprt,
    pub baseline: Name,
    pub candidate: Name,
    /// See [`Gains::rare_gain`].
    rare_gain: f64,
}

/// How a gate stands after some games.
pub(crate) struct Standing {
    pub gate: Gate,
    /// The baseline's shots minus the candidate's.
    pub gain: Difference,
    pub log_ratio: f64,
    pub decision: Option<Decision>,
}

impl Gate {
    pub const SCHEDULE: Schedule = Schedule::FINE;

    pub fn new(test: Sprt, [baseline, candidate]: [Name; 2], rules: &Rules) -> Self {
        Self { test, baseline, candidate, rare_gain: rules.grid().area() as f64 / 3.0 }
    }

    /// `difference` is the shots of the first of the two in the alphabet, minus the other's. It is
    /// judged at checkpoints, and at the last of `most` games.
    pub fn after(&self, difference: Difference, most: u64) -> Standing {
        let gain = if self.baseline < self.candidate { difference } else { difference.reversed() };
        let (games, se) = (gain.games, gain.se.unwrap_or(f64::INFINITY));
        let gains = Gains { games, mean: gain.mean, se, rare_gain: self.rare_gain };
        let is_due =
            Self::SCHEDULE.has(games) || (games == most && games > Self::SCHEDULE.after(0));
        let decision = self.test.decide(gains).filter(|_| is_due);
        Standing { gate: self.clone(), gain, log_ratio: self.test.log_ratio(gains), decision }
    }
}

impl Standing {
    /// About how many games it takes, if the ratio goes on as it has.
    pub fn games_needed(&self) -> f64 {
        self.gain.games as f64 * (Sprt::BOUND / self.log_ratio.abs()).clamp(1.0, 10.0)
    }
}
