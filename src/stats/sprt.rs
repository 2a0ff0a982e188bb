//! Wald's sequential probability ratio test for a mean gain, in the normal approximation with the
//! variance estimated as it goes, as chess engines are tested.

use super::Mean;
use super::mean::Z;
use crate::text::keywords;

/// A test that decides between a gain of `low` or less and one of `high` or more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
    /// The variance is taken as if one more game had been this far from the mean. Two strategies
    /// that seldom differ would otherwise be judged before they had.
    pub rare_gain: f64,
}

keywords! {
    /// What a gate has decided.
    pub enum Decision {
        /// The gain is below the upper bound, so the change has failed.
        Low = "low",
        /// The gain is above the lower bound, so the change has passed.
        High = "high",
    }
}

impl Sprt {
    /// By Wald's inequality, a ratio of e^3 comes by chance less than 5% of the time.
    pub const BOUND: f64 = 3.1;
    /// The ratio is slow between narrow bounds, and never moves for a gain halfway between them. So
    /// a gain this many standard errors from the further bound decides too (Haybittle and Peto's rule).
    const CLEAR: f64 = 4.0;

    fn variance(self, gain: Mean) -> f64 {
        // A list may have only a few layouts, and then Student's margin is far wider than the normal one.
        let se = match gain.se {
            Some(se) if gain.observations == gain.games => se,
            _ => gain.margin() / Z,
        };
        se * se + (self.rare_gain / gain.observations as f64).powi(2)
    }

    /// The logarithm of the likelihood of `high` over that of `low`.
    pub fn log_ratio(self, gain: Mean) -> f64 {
        (self.high - self.low) * (gain.mean - self.low.midpoint(self.high)) / self.variance(gain)
    }

    pub fn decide(self, gain: Mean) -> Option<Decision> {
        let distance = (gain.mean - self.low).max(self.high - gain.mean);
        let is_decided = self.log_ratio(gain).abs() >= Self::BOUND
            || distance >= Self::CLEAR * self.variance(gain).sqrt();
        let is_high = gain.mean >= self.low.midpoint(self.high);
        is_decided.then_some(if is_high { Decision::High } else { Decision::Low })
    }

    /// About how many games the test can take at most: by then every gain is clear of one bound.
    pub fn most_games(self, gain: Mean) -> f64 {
        let clear = 2.0 * Self::CLEAR / (self.high - self.low);
        gain.games as f64 * self.variance(gain) * clear * clear + clear * self.rare_gain
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Schedule;
    use crate::rng::{Rng, Stream};
    use crate::stats::Running;

    /// The share of 4,000 tests that decide for `high`, and their mean number of games.
    fn simulate([low, high]: [f64; 2], gain: impl Fn(&mut Rng) -> f64) -> (f64, f64) {
        let test = Sprt { low, high, rare_gain: 33.3 };
        let (mut rng, mut highs, mut all_games) = (Rng::new(1, Stream::Review, 0), 0.0, 0.0);
        for _ in 0..4000 {
            let mut all = Running::default();
            let decision = loop {
                (all.count..Schedule::FINE.after(all.count)).for_each(|_| all.add(gain(&mut rng)));
                if let Some(decision) = test.decide(all.estimate()) {
                    break decision;
                }
            };
            highs += f64::from(decision == Decision::High);
            all_games += all.count as f64;
        }
        (highs / 4000.0, all_games / 4000.0)
    }

    /// Skewed, with mean 0 and a standard deviation of 1.
    fn noise(rng: &mut Rng) -> f64 {
        (rng.fraction().powi(2) - 1.0 / 3.0) * 11.25f64.sqrt()
    }

    #[test]
    fn both_error_rates_are_at_most_five_percent() {
        for (low, high, sd) in [
            (0.0, 0.2, 1.5),
            (-0.2, 0.0, 4.0),
            (0.0, 1.0, 12.0),
            (0.0, 3.0, 12.0),
            (-1.0, 1.0, 2.0),
        ] {
            let false_gains = simulate([low, high], |rng| low + sd * noise(rng)).0;
            let missed_gains = 1.0 - simulate([low, high], |rng| high + sd * noise(rng)).0;
            assert!(false_gains <= 0.05 && missed_gains <= 0.05, "{false_gains} {missed_gains}");
        }
    }

    #[test]
    fn a_gain_that_comes_in_rare_leaps_is_not_missed() {
        let leaps = |rng: &mut Rng| if rng.below(100) == 0 { 20.0 } else { 0.0 };
        assert!(simulate([0.0, 0.2], leaps).0 >= 0.95);
    }

    #[test]
    fn a_clear_case_ends_soon_and_so_does_one_halfway_between_the_bounds() {
        let (highs, games) = simulate([0.0, 0.2], |rng| 12.0 * noise(rng) - 4.5);
        assert!(highs == 0.0 && games < 200.0, "{games}");
        let (highs, games) = simulate([-1.0, 1.0], |_| 0.0);
        assert!(highs == 1.0 && games < 150.0, "{games}");
    }
}
