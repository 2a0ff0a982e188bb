//! Exact values beside the estimates, and the test of each histogram against its distribution.

use super::{Estimate, Report};
use crate::battleships::Contender;
use crate::battleships::hunters::Builtin;
use crate::engine::Workers;
use crate::error::{Refusal, Result};
use crate::results::exact::Moments;
use crate::stats::Fit;
use crate::stop::Stop;
use crate::text::Keyword;

/// Unasked, exact values may take this many nanoseconds, and a fiftieth of the games' time.
const UNNOTICED: f64 = 3e6;
/// A check fails below this p-value, divided by the number of combinations (Bonferroni).
const FAILS_BELOW: f64 = 1e-6;

/// What the exact distribution says of one estimate.
pub(crate) struct Exact {
    pub moments: Moments,
    /// If it was checked.
    pub fit: Option<Fit>,
}

pub(crate) struct Check {
    /// The worst fit, and the place of its estimate.
    pub worst: Option<(Fit, usize, Verdict)>,
    pub fails_below: f64,
    /// How many estimates have no distribution to check against, and why the first has none.
    pub unchecked: Option<(usize, Refusal)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    Passed,
    /// No result is impossible, but there are too few games or bins to test more.
    Untestable,
    Failed,
    /// It failed, with results that cannot happen.
    Impossible,
}

/// The cost of the distribution of these games, or why there is none.
fn cost(estimate: &Estimate, contenders: &[Contender]) -> Result<u64, Refusal> {
    let subject = estimate.subject();
    for strategy in subject.strategies() {
        let is_bot =
            contenders.iter().any(|one| one.name == strategy.name && one.as_bot().is_some());
        if strategy.name.as_str() != Builtin::Random.word() || is_bot {
            return Err(Refusal::new(
                "strategy",
                &strategy.name,
                "only the built-in random has a known one",
            ));
        }
    }
    if !subject.is_built_in() {
        let reason = format!("this program does not play revision {}", subject.revision());
        return Err(Refusal::new("check", "of these games", reason));
    }
    estimate.rules().distribution_cost()
}

impl Report<'_> {
    /// Adds the exact values, if working them out would not be noticed.
    pub fn add_cheap_exact_values(&mut self, contenders: &[Contender]) {
        let mut left =
            UNNOTICED + self.played.as_ref().map_or(0.0, |played| played.seconds * 1e9 / 50.0);
        let mut costs = self.estimates.iter().flat_map(|estimate| cost(estimate, contenders));
        let is_cheap = costs.all(|cost| {
            left -= cost as f64;
            left >= 0.0
        });
        for estimate in
            self.estimates.iter_mut().filter(|one| is_cheap && cost(one, contenders).is_ok())
        {
            let moments = Moments::of(estimate.rules().game(), &estimate.rules().distribution());
            estimate.exact = Some(Box::new(Exact { moments, fit: None }));
        }
    }

    /// Adds the exact values, and tests each histogram. If it is stopped, there is no verdict.
    pub fn add_check(
        &mut self,
        contenders: &[Contender],
        workers: Workers,
        stop: &Stop,
    ) -> Result<()> {
        workers.for_each(&mut self.estimates, &|estimate| {
            if !stop.is_requested() && cost(estimate, contenders).is_ok() {
                let distribution = estimate.rules().distribution();
                let moments = Moments::of(estimate.rules().game(), &distribution);
                let fit = Some(Fit::of(&estimate.histogram, &distribution));
                estimate.exact = Some(Box::new(Exact { moments, fit }));
            }
        })?;
        let fails_below = FAILS_BELOW / self.estimates.len() as f64;
        let fits = self
            .estimates
            .iter()
            .enumerate()
            .filter_map(|(at, one)| Some((one.exact.as_ref()?.fit?, at)));
        let worst = fits.min_by(|a, b| a.0.p_value.total_cmp(&b.0.p_value)).map(|(fit, at)| {
            let verdict = match (fit.p_value < fails_below, fit.strays, fit.freedom) {
                (true, 1.., _) => Verdict::Impossible,
                (true, 0, _) => Verdict::Failed,
                (false, _, 0) => Verdict::Untestable,
                (false, ..) => Verdict::Passed,
            };
            (fit, at, verdict)
        });
        let mut reasons = self.estimates.iter().filter_map(|one| cost(one, contenders).err());
        let unchecked = reasons.next().map(|first| (1 + reasons.count(), first));
        self.check = (!stop.is_requested()).then_some(Check { worst, fails_below, unchecked });
        Ok(())
    }
}
