//! Whether a histogram follows a distribution, by Pearson's chi-squared test.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{Distribution, Histogram};

/// The test's result.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Fit {
    pub chi_squared: f64,
    /// The pooled bins less one. With 0, only an impossible result can fail the test.
    pub freedom: usize,
    /// The games whose result the distribution does not have.
    #[serde(skip)]
    pub strays: u64,
    pub p_value: f64,
}

impl Fit {
    /// Neighbouring bins are pooled until they expect this many games. The usual 5 is too few
    /// for p-values as small as one in a million.
    const THINNEST: f64 = 50.0;

    pub fn of(histogram: &Histogram, distribution: &Distribution) -> Self {
        let games = histogram.games();
        let mut pools: Vec<(f64, u64)> = Vec::new();
        for &(bin, chance) in distribution.chances() {
            let (expected, observed) = (chance * games as f64, histogram.count(bin));
            match pools.last_mut() {
                Some(pool) if pool.0 < Self::THINNEST => {
                    *pool = (pool.0 + expected, pool.1 + observed)
                }
                _ => pools.push((expected, observed)),
            }
        }
        if let [.., pool, tail] = &mut pools[..]
            && tail.0 < Self::THINNEST
        {
            *pool = (pool.0 + tail.0, pool.1 + tail.1);
            pools.pop();
        }
        let excess =
            |&(expected, observed): &(f64, u64)| (observed as f64 - expected).powi(2) / expected;
        let chi_squared = pools.iter().map(excess).sum();
        let freedom = pools.len().saturating_sub(1);
        let mut p_value = ChiSquared::new(freedom as f64).map_or(1.0, |chi| chi.sf(chi_squared));
        // A result that the distribution lacks is at most as likely as the tail that was cut from it.
        let strays = games - pools.iter().map(|pool| pool.1).sum::<u64>();
        if strays > 0 {
            p_value = p_value.min((games as f64 * Distribution::CUT).powf(strays as f64));
        }
        Self { chi_squared, freedom, strays, p_value }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Bin, Outcome};

    fn fit(counts: &[(i32, u64)]) -> Fit {
        let chances = [(1, 0.5), (2, 0.25), (3, 0.24), (4, 0.01)];
        let bin = |(moves, chance)| (Bin { outcome: Outcome::Finished, moves }, chance);
        Fit::of(
            &Histogram::of(Outcome::Finished, counts),
            &Distribution::new(chances.map(bin).into()),
        )
    }

    #[test]
    fn thin_bins_are_pooled() {
        let fit = fit(&[(1, 530), (2, 240), (3, 200), (4, 30)]);
        assert_eq!(fit.freedom, 2);
        assert!((fit.chi_squared - 3.8).abs() < 1e-12);
        assert!((fit.p_value - (-1.9f64).exp()).abs() < 1e-12);
    }

    #[test]
    fn one_impossible_game_fails() {
        assert!(fit(&[(0, 1), (1, 500), (2, 250), (3, 240), (4, 10)]).p_value < 1e-11);
    }
}
