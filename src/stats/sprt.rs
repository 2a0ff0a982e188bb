//! Wald's sequential probability ratio test for a mean gain, in the normal approximation with the
//! variance estimated as it goes, as chess engines are tested.

use crate::text::keywords;

/// It decides between a gain of `low` or less and one of `high` or more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    pub low: f64,
    pub high: f64,
}

keywords! {
    pub(crate) enum Decision {
        Low = "low",
        High = "high",
    }
}

/// The gains so far.
#[derive(Clone, Copy)]
pub(crate) struct Gains {
    pub games: u64,
    pub mean: f64,
    pub se: f64,
    /// The variance is taken as if one more game had been so far from the mean. Two strategies that
    /// seldom differ would otherwise be judged before they had.
    pub rare_gain: f64,
}

impl Gains {
    fn variance_of_mean(self) -> f64 {
        self.se * self.se + (self.rare_gain / self.games as f64).powi(2)
    }
}

impl Sprt {
    /// By Wald's inequality, a ratio of e^3 comes by chance less than 5% of the time.
    pub const BOUND: f64 = 3.1;
    /// Narrow bounds make the ratio slow even far from them. So a gain that is beyond one, and this
    /// many standard errors from the other, decides too (the rule of Haybittle and Peto).
    const CLEAR: f64 = 4.0;

    /// The logarithm of the likelihood of `high` over that of `low`.
    pub fn log_ratio(self, gains: Gains) -> f64 {
        (self.high - self.low) * (gains.mean - self.low.midpoint(self.high))
            / gains.variance_of_mean()
    }

    pub fn decide(self, gains: Gains) -> Option<Decision> {
        let (ratio, mean) = (self.log_ratio(gains), gains.mean);
        let clear = (Self::CLEAR * gains.variance_of_mean().sqrt()).max(self.high - self.low);
        if ratio >= Self::BOUND || mean - self.low >= clear {
            Some(Decision::High)
        } else {
            (ratio <= -Self::BOUND || self.high - mean >= clear).then_some(Decision::Low)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Schedule;
    use crate::rng::{Rng, Stream};
    use crate::stats::Running;

    /// The share of 4,000 tests that decide for `high`, and their mean number of games.
    fn simulate(test: Sprt, gain: impl Fn(&mut Rng) -> f64) -> (f64, f64) {
        let (mut rng, mut highs, mut all_games) = (Rng::new(1, Stream::Review, 0), 0.0, 0.0);
        for _ in 0..4000 {
            let mut all = Running::default();
            let decision = loop {
                (all.count..Schedule::FINE.after(all.count)).for_each(|_| all.add(gain(&mut rng)));
                let (games, mean, se) = (all.count, all.mean, all.se().unwrap());
                if let Some(decision) = test.decide(Gains { games, mean, se, rare_gain: 33.3 }) {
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
        for (low, high, sd) in
            [(0.0, 0.2, 1.5), (-0.2, 0.0, 4.0), (0.0, 1.0, 12.0), (0.0, 3.0, 12.0)]
        {
            let test = Sprt { low, high };
            let false_gains = simulate(test, |rng| low + sd * noise(rng)).0;
            let missed_gains = 1.0 - simulate(test, |rng| high + sd * noise(rng)).0;
            assert!(false_gains <= 0.05 && missed_gains <= 0.05, "{false_gains} {missed_gains}");
        }
    }

    #[test]
    fn a_gain_that_comes_in_rare_leaps_is_not_missed() {
        let leaps = |rng: &mut Rng| if rng.below(100) == 0 { 20.0 } else { 0.0 };
        assert!(simulate(Sprt { low: 0.0, high: 0.2 }, leaps).0 >= 0.95);
    }

    #[test]
    fn a_clear_case_ends_soon() {
        let (highs, games) = simulate(Sprt { low: 0.0, high: 0.2 }, |rng| 12.0 * noise(rng) - 4.5);
        assert!(highs == 0.0 && games < 200.0, "{games}");
    }
}
