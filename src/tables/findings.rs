//! A ledger's runs, pooled over seeds and gaps: what reports and summaries are made from.

use std::collections::BTreeMap;

use super::{Entrant, Ledger, Subject};
use crate::error::{Error, Result};
use crate::games::{Kind, Rules};
use crate::stats::{Difference, Histogram, Outcome, Share, Summary, holm};

/// All the games of one combination of rules and strategy.
pub(crate) struct Entry {
    pub rules: Rules,
    pub subject: Subject,
    pub seeds: Vec<u64>,
    pub histogram: Histogram,
    pub summary: Summary,
    /// The seed and index of a game with the most moves.
    pub longest: (u64, u64),
}

impl Entry {
    /// The outcomes whose shares are reported, each with its share.
    pub fn shares(&self) -> impl Iterator<Item = (Outcome, Share)> {
        let outcomes = self.rules.kind().shares().iter();
        outcomes.filter_map(|&outcome| Some((outcome, self.histogram.share(outcome)?)))
    }
}

/// Two strategies on the same fleets.
pub(crate) struct Pair {
    pub rules: Rules,
    pub a: Entrant,
    pub b: Entrant,
    pub seeds: Vec<u64>,
    pub difference: Difference,
    /// The p-value, corrected for the number of pairs under these rules.
    pub p_holm: Option<f64>,
}

pub(crate) struct Findings {
    pub kind: Kind,
    pub entries: Vec<Entry>,
    pub pairs: Vec<Pair>,
}

#[derive(Default)]
struct Pool {
    seeds: Vec<u64>,
    games: u64,
    histogram: Histogram,
    longest: Option<(i32, (u64, u64))>,
}

impl Findings {
    pub fn of(ledger: &Ledger) -> Result<Self> {
        let mut pools: BTreeMap<(&Rules, &Subject), Pool> = BTreeMap::new();
        for (setup, run) in ledger.runs() {
            let pool = pools.entry((&setup.rules, &setup.subject)).or_default();
            let too_many =
                || Error::Failed(format!("{}: more than 2^64 games in all", setup.describe()));
            pool.games = pool.games.checked_add(run.histogram.games()).ok_or_else(too_many)?;
            pool.histogram.add(&run.histogram);
            if pool.seeds.last() != Some(&setup.seed) {
                pool.seeds.push(setup.seed);
            }
            if let Some((moves, game)) = run.histogram.longest()
                && pool.longest.is_none_or(|(most, _)| moves > most)
            {
                pool.longest = Some((moves, (setup.seed, game)));
            }
        }
        let mut findings = Self { kind: ledger.kind, entries: Vec::new(), pairs: Vec::new() };
        for ((rules, subject), pool) in pools {
            findings.add(rules.clone(), subject.clone(), pool);
        }
        for family in findings.pairs.chunk_by_mut(|a, b| a.rules == b.rules) {
            family.sort_by(|x, y| (&x.a, &x.b).cmp(&(&y.a, &y.b)));
            let p_values: Vec<_> = family.iter().map(|pair| pair.difference.p_value).collect();
            family.iter_mut().zip(holm(&p_values)).for_each(|(pair, p_holm)| pair.p_holm = p_holm);
        }
        Ok(findings)
    }

    fn add(
        &mut self,
        rules: Rules,
        subject: Subject,
        Pool { seeds, histogram, longest, .. }: Pool,
    ) {
        if let Subject::Difference(a, b) = subject {
            let pair = |difference| Pair { rules, a, b, seeds, difference, p_holm: None };
            self.pairs.extend(Difference::of(&histogram).map(pair));
        } else if let (Some(summary), Some((_, longest))) = (histogram.summary(), longest) {
            self.entries.push(Entry { rules, subject, seeds, histogram, summary, longest });
        }
    }
}
