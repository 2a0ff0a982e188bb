//! Exact values beside the estimates, and the test of each histogram against its distribution.

use rayon::ThreadPool;
use rayon::prelude::*;

use super::exact::Moments;
use super::{Estimate, Results};
use crate::battleships::hunters::Builtin;
use crate::error::{Error, Notice, Notify, Refusal, Result};
use crate::stats::Fit;
use crate::stop::Stop;
use crate::text::Keyword;
use crate::value::describe;

/// Unasked, exact values may take this many nanoseconds, and one more for each 50 games. The clock has
/// no say, so the same games always give the same report.
const UNNOTICED: f64 = 1e7;
/// A check fails below this p-value, divided by the number of combinations (Bonferroni).
const FAILS_BELOW: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(crate) struct Check {
    /// The worst fit, the index of its estimate, and what it comes to.
    pub worst: Option<(Fit, usize, Fitness)>,
    /// A sentence on the estimates that have no distribution to check against.
    pub unchecked: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fitness {
    Passed,
    /// No result is impossible, but there are too few games or bins to test more.
    Untestable,
    Failed,
    /// The check failed, with results that cannot happen.
    Impossible,
}

/// The cost of working out the distribution of these games, or why there is none.
fn cost(estimate: &Estimate) -> Result<u64, Refusal> {
    if let Some(name) = estimate.strategy().filter(|&name| name != Builtin::Random.word()) {
        return Err(Refusal::new("strategy", name, "only the built-in random has a known one"));
    } else if !estimate.subject().is_built_in() {
        let revision = estimate.subject().revision();
        return Err(Refusal::new("revision", revision, "this program does not play it"));
    }
    estimate.rules().distribution_cost()
}

impl Results {
    /// Adds the exact values, if working them out would not be noticed.
    pub(crate) fn add_cheap_exact_values(&mut self) {
        let games: f64 = self.estimates.iter().map(|one| one.summary.games as f64).sum();
        let mut left = UNNOTICED + games / 50.0;
        let is_cheap = self.estimates.iter().flat_map(cost).all(|cost| {
            left -= cost as f64;
            left >= 0.0
        });
        for estimate in self.estimates.iter_mut().filter(|one| is_cheap && cost(one).is_ok()) {
            let moments = Moments::of(estimate.rules().game(), &estimate.rules().distribution());
            estimate.exact = Some(moments.into());
        }
    }

    /// Adds the exact values, and tests each histogram. If it is stopped, there is no verdict.
    pub(crate) fn add_check(&mut self, pool: &ThreadPool, stop: &Stop, notify: Notify) {
        let test = |estimate: &mut Estimate| {
            if !stop.is_requested() && cost(estimate).is_ok() {
                let distribution = estimate.rules().distribution();
                estimate.exact = Some(Moments::of(estimate.rules().game(), &distribution).into());
                estimate.check = Some(Fit::of(&estimate.histogram, &distribution).into());
            }
        };
        pool.install(|| self.estimates.par_iter_mut().for_each(test));
        let fits =
            (0..).zip(&self.estimates).filter_map(|(at, one)| Some((**one.check.as_ref()?, at)));
        let worst = fits.min_by(|a, b| a.0.p_value.total_cmp(&b.0.p_value)).map(|(fit, at)| {
            let fitness = match (fit.p_value < self.fails_below(), fit.strays, fit.freedom) {
                (true, 1.., _) => Fitness::Impossible,
                (true, 0, _) => Fitness::Failed,
                (false, _, 0) => Fitness::Untestable,
                (false, ..) => Fitness::Passed,
            };
            (fit, at, fitness)
        });
        let mut reasons = self.estimates.iter().filter_map(|one| cost(one).err());
        let unchecked = reasons.next().map(|first| {
            let which = match self.estimates.len() {
                1 => String::new(),
                all => format!(" for {} of {all} combinations", 1 + reasons.count()),
            };
            format!("there is no exact distribution to check against{which} ({first})")
        });
        unchecked.iter().for_each(|words| notify(Notice::Warning(format!("`check`: {words}"))));
        self.check = (!stop.is_requested()).then_some(Check { worst, unchecked });
    }

    fn fails_below(&self) -> f64 {
        FAILS_BELOW / self.estimates.len() as f64
    }

    /// Why the check failed, if it did.
    pub(super) fn failed_check(&self) -> Option<String> {
        let (fit, at, fitness) = self.check.as_ref()?.worst?;
        matches!(fitness, Fitness::Failed | Fitness::Impossible).then(|| {
            format!(
                "the histogram of {} does not follow the exact distribution (p = {:.1e}, below {:.1e})",
                describe(&self.estimates[at].rules().notable()),
                fit.p_value,
                self.fails_below(),
            )
        })
    }

    /// Fails if the histograms were checked against their exact distributions, and one did not fit.
    pub fn checked(&self) -> Result<()> {
        self.failed_check()
            .map_or(Ok(()), |cause| Err(Error::Failed(format!("`check` failed: {cause}"))))
    }
}
