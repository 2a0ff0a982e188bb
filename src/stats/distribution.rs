//! Exact distributions, and what they predict for an experiment.

use std::num::NonZero;

use super::mean::Z;
use super::{Bin, Interval, Outcome};

/// The exact probability of each result of a game.
///
/// ```
/// let turns = rollcast::ludo::Rules::default().with_size(7)?.exact()?;
/// assert!((turns.mean() - 7.2).abs() < 1e-9);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    chances: Vec<(Bin, f64)>,
}

impl Distribution {
    /// An endless tail is cut once less than this is left of it.
    pub(crate) const CUT: f64 = 1e-15;

    pub(crate) fn new(mut chances: Vec<(Bin, f64)>) -> Self {
        chances.retain(|&(_, chance)| chance > 0.0);
        chances.sort_unstable_by_key(|&(bin, _)| bin);
        Self { chances }
    }

    /// The results that can happen, in the order of a histogram.
    pub(crate) fn chances(&self) -> &[(Bin, f64)] {
        &self.chances
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        self.chances.iter().map(|&(bin, probability)| Row { bin, probability })
    }

    /// The outcome, moves and probability of each result that can happen. An endless tail is cut
    /// once less than 1e-15 is left of it.
    pub fn bins(&self) -> impl Iterator<Item = (Outcome, i64, f64)> + '_ {
        self.chances.iter().map(|&(bin, chance)| (bin.outcome, bin.moves.into(), chance))
    }

    /// The probability of an outcome.
    pub fn share(&self, outcome: Outcome) -> f64 {
        self.expect(|bin| f64::from(bin.outcome == outcome))
    }

    /// The expected number of moves.
    pub fn mean(&self) -> f64 {
        self.expect(|bin| bin.moves.into())
    }

    /// The standard deviation of the moves.
    pub fn sd(&self) -> f64 {
        self.central_moment(2).sqrt()
    }

    fn central_moment(&self, power: i32) -> f64 {
        let mean = self.mean();
        self.expect(|bin| (f64::from(bin.moves) - mean).powi(power))
    }

    fn expect(&self, value: impl Fn(Bin) -> f64) -> f64 {
        // Dividing by the total cancels the rounding that all chances have in common.
        let total: f64 = self.chances.iter().map(|&(_, chance)| chance).sum();
        self.chances.iter().map(|&(bin, chance)| value(bin) * chance).sum::<f64>() / total
    }

    /// The p-value of a chi-squared test of whether these games follow it.
    pub fn p_value(&self, games: &super::Histogram) -> f64 {
        super::Fit::of(games, self).p_value
    }

    /// Where the mean moves of `games` games fall 95% of the time.
    pub fn range_of_mean(&self, games: NonZero<u64>) -> Interval {
        self.range_of(games.get(), |bin| bin.moves)
    }

    /// Where the share of `outcome` in `games` games falls 95% of the time.
    pub fn range_of_share(&self, outcome: Outcome, games: NonZero<u64>) -> Interval {
        self.range_of(games.get(), |bin| i32::from(bin.outcome == outcome))
    }

    /// The 2.5% and 97.5% points of the mean of `value`: by convolution while the sum is narrow
    /// enough, and then by the normal distribution with a correction for skew (Cornish-Fisher).
    fn range_of(&self, games: u64, value: impl Fn(Bin) -> i32) -> Interval {
        const WIDEST_SD: f64 = 200.0;
        let n = games as f64;
        let mean = self.expect(|bin| value(bin).into());
        let moment = |power| self.expect(|bin| (f64::from(value(bin)) - mean).powi(power));
        let variance = moment(2);
        if games > 1 && (variance * n).sqrt() > WIDEST_SD {
            let centre = mean + moment(3) / variance * (Z * Z - 1.0) / (6.0 * n);
            let margin = Z * (variance / n).sqrt();
            return Interval { low: centre - margin, high: centre + margin };
        }
        let one = Sum::of(self.chances.iter().map(|&(bin, chance)| (value(bin), chance)));
        let mut sum = one.clone();
        for bit in (0..games.ilog2()).rev() {
            sum = sum.plus(&sum);
            if games >> bit & 1 == 1 {
                sum = sum.plus(&one);
            }
        }
        Interval { low: sum.quantile(0.025) / n, high: sum.quantile(0.975) / n }
    }
}

/// One result of a [`Distribution`], as a row of a table.
#[derive(serde::Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    bin: Bin,
    probability: f64,
}

/// A list of its results, each with `outcome`, `moves` and `probability`.
impl serde::Serialize for Distribution {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.rows())
    }
}

/// The distribution of a sum of whole numbers.
#[derive(Clone)]
struct Sum {
    lowest: i128,
    chances: Vec<f64>,
}

impl Sum {
    fn of(values: impl Iterator<Item = (i32, f64)>) -> Self {
        let mut chances = Vec::new();
        for (value, chance) in values {
            chances.resize(chances.len().max(value as usize + 1), 0.0);
            chances[value as usize] += chance;
        }
        Self::trimmed(0, &chances)
    }

    fn trimmed(lowest: i128, chances: &[f64]) -> Self {
        let matters = |chance: &f64| *chance > 1e-22;
        let first = chances.iter().position(matters).unwrap_or(0);
        let kept = &chances[first..=chances.iter().rposition(matters).unwrap_or(0)];
        let total: f64 = kept.iter().sum();
        let chances = kept.iter().map(|chance| chance / total).collect();
        Self { lowest: lowest + first as i128, chances }
    }

    fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (offset, ours) in self.chances.iter().enumerate() {
            for (sum, theirs) in chances[offset..].iter_mut().zip(&other.chances) {
                *sum += ours * theirs;
            }
        }
        Self::trimmed(self.lowest + other.lowest, &chances)
    }

    fn quantile(&self, share: f64) -> f64 {
        let mut seen = 0.0;
        let below = self.chances.iter().take_while(|&&chance| {
            seen += chance;
            seen < share
        });
        (self.lowest + below.count() as i128) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(games: u64) -> NonZero<u64> {
        games.try_into().unwrap()
    }

    fn coin(heads: f64) -> Distribution {
        let bin = |outcome, moves| Bin { outcome, moves };
        Distribution::new(vec![(bin(Outcome::Mat, 1), heads), (bin(Outcome::Pat, 2), 1.0 - heads)])
    }

    #[test]
    fn small_experiments_get_the_binomial_range() {
        assert_eq!(
            coin(0.5).range_of_share(Outcome::Mat, games(100)),
            Interval { low: 0.4, high: 0.6 }
        );
        assert_eq!(coin(0.5).range_of_mean(games(1)), Interval { low: 1.0, high: 2.0 });
        let never = coin(0.5).range_of_share(Outcome::Draw, games(10u64.pow(15)));
        assert_eq!(never, Interval { low: 0.0, high: 0.0 });
    }

    #[test]
    fn the_two_methods_agree_where_they_meet() {
        let [exact, normal] =
            [444_444, 444_445].map(|n| coin(0.1).range_of_share(Outcome::Mat, games(n)));
        assert_ne!(exact, normal);
        assert!((exact.low - normal.low).abs() < 3e-6 && (exact.high - normal.high).abs() < 3e-6);
    }
}
