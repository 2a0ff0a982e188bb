//! Exact values beside the estimates, and `--check`.

use rayon::prelude::*;

use crate::engine::thread_pool;
use crate::error::{Error, Result};
use crate::games::Rules;
use crate::games::battleships::{Builtin, Contender};
use crate::stats::Fit;
use crate::tables::{Entry, Findings, Subject, columns, describe};
use crate::text::Keyword;
use crate::value::Record;

/// Unasked, the laws of a report may take this many nanoseconds, and a fiftieth of the games' time.
const UNNOTICED: f64 = 3e6;
/// A check fails below this p-value, divided by the number of combinations.
const FAILS_BELOW: f64 = 1e-6;

/// What the exact law says of one entry.
pub(super) struct Exact {
    /// The columns of `exact --summary`.
    pub moments: Record,
    /// With `--check`.
    pub fit: Option<Fit>,
}

pub(super) struct Laws {
    /// For each entry: what is known, or why nothing is.
    pub of_entries: Vec<Result<Exact, String>>,
    pub checked: bool,
}

/// The cost of the law of these games, or why there is none.
fn cost(rules: &Rules, subject: &Subject, contenders: &[Contender]) -> Result<u64, String> {
    if let Some(name) = subject.strategy() {
        let is_bot = contenders.iter().any(|one| one.name() == name && one.as_bot().is_some());
        if name != Builtin::Random.word() || is_bot {
            return Err(
                "of the Battleships strategies, only the built-in random has a known law".into()
            );
        }
    }
    if !subject.is_built_in() {
        return Err(format!(
            "revision {} is not the one that this program plays",
            subject.revision()
        ));
    }
    rules.law_cost().map_err(|limit| limit.to_string().replace("invalid ", ""))
}

impl Laws {
    pub fn of(
        findings: &Findings,
        contenders: &[Contender],
        check: bool,
        seconds: f64,
        threads: Option<usize>,
    ) -> Result<Self> {
        let cost = |entry: &Entry| cost(&entry.rules, &entry.subject, contenders);
        let total: f64 = findings.entries.iter().flat_map(cost).map(|cost| cost as f64).sum();
        let is_cheap = total <= UNNOTICED + seconds * 1e9 / 50.0;
        let exact = |entry: &Entry| {
            cost(entry)?;
            let law = (check || is_cheap).then(|| entry.rules.law()).ok_or("not worked out")?;
            let fit = check.then(|| Fit::of(&entry.histogram, &law));
            Ok(Exact { moments: columns::moments(findings.kind, &law), fit })
        };
        let of_entries = match check {
            true => {
                thread_pool(threads)?.install(|| findings.entries.par_iter().map(exact).collect())
            }
            false => findings.entries.iter().map(exact).collect(),
        };
        Ok(Self { of_entries, checked: check })
    }

    /// The worst fit, its entry's place, and the p-value below which it fails.
    pub fn worst_fit(&self) -> Option<(Fit, usize, f64)> {
        let fits = self
            .of_entries
            .iter()
            .enumerate()
            .filter_map(|(at, exact)| Some((exact.as_ref().ok()?.fit?, at)));
        let (fit, at) = fits.min_by(|a, b| a.0.p_value.total_cmp(&b.0.p_value))?;
        Some((fit, at, FAILS_BELOW / self.of_entries.len() as f64))
    }

    /// What `--check` could not check, in a sentence.
    pub fn unchecked(&self) -> Option<String> {
        let mut reasons = self.of_entries.iter().filter_map(|exact| exact.as_ref().err());
        let first = reasons.next().filter(|_| self.checked)?;
        let which = match (reasons.count() + 1, self.of_entries.len()) {
            (_, 1) => String::new(),
            (lacking, all) => format!(" for {lacking} of {all} combinations"),
        };
        Some(format!("there is no law to check against{which} ({first})"))
    }

    pub fn verdict(&self, findings: &Findings) -> Result<()> {
        match self.worst_fit() {
            Some((fit, at, limit)) if fit.p_value < limit => Err(Error::Failed(format!(
                "--check failed: the histogram of {} does not follow the exact law (p = {:.1e}, below {limit:.1e})",
                describe(&findings.entries[at].rules.settings()),
                fit.p_value,
            ))),
            _ => Ok(()),
        }
    }
}
