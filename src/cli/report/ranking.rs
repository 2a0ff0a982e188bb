//! The report on several strategies under the same rules.

use std::io::{self, Write};

use super::layout::{Row, abbreviated, cell, decimals, ends, p_value, swept_cells, table};
use super::single::shares_of;
use super::{Report, charts};
use crate::tables::{Entrant, Entry, Pair, Subject};
use crate::text::grouped;

impl Report<'_> {
    pub(super) fn write_ranking(&self, out: &mut dyn Write) -> io::Result<()> {
        let entries = &self.findings.entries;
        let mut ranked: Vec<_> = (0..entries.len()).collect();
        ranked.sort_by(|&a, &b| entries[a].summary.mean.total_cmp(&entries[b].summary.mean));
        let estimates = self.estimates();
        let row = |rank: usize| {
            let entry = &entries[ranked[rank]];
            let mut row = vec![cell("#", rank + 1), cell("strategy", self.name_of(entry))];
            row.extend(estimates(ranked[rank]));
            row.push(cell("games/s a core", self.rate(entry).map(abbreviated).unwrap_or_default()));
            row
        };
        table(ranked.len(), row, out)?;
        writeln!(out)?;
        let ridges: Vec<_> = ranked
            .iter()
            .map(|&at| (self.name_of(&entries[at]), shares_of(&entries[at])))
            .collect();
        charts::ridges(&ridges, self.findings.kind.move_noun(), out)?;
        self.write_pairs(&[], out)
    }

    /// A strategy's name, with its revision if the report has it at two.
    pub(super) fn name_of(&self, entry: &Entry) -> String {
        if let Subject::Strategy(entrant) = &entry.subject {
            self.entrant(entrant)
        } else {
            String::new()
        }
    }

    fn entrant(&self, one: &Entrant) -> String {
        let is_other_revision = |entry: &Entry| matches!(&entry.subject, Subject::Strategy(other) if other.name == one.name && other != one);
        match self.findings.entries.iter().any(is_other_revision) {
            true => format!("{} (revision {})", one.name, one.revision),
            false => one.name.to_string(),
        }
    }

    /// The paired differences, and a word on the strategies that have none.
    pub(super) fn write_pairs(&self, swept: &[&str], out: &mut dyn Write) -> io::Result<()> {
        let pairs = &self.findings.pairs;
        if !pairs.is_empty() {
            writeln!(out, "\nOn the same fleets, a's shots minus b's:")?;
            let places =
                pairs.iter().map(|pair| decimals(pair.difference.interval)).max().unwrap_or(2);
            table(pairs.len(), |at| self.pair_row(&pairs[at], swept, places), out)?;
        }
        let rivals = self.findings.entries.chunk_by(|a, b| a.rules == b.rules);
        if rivals.map(|all| all.len() * (all.len() - 1) / 2).sum::<usize>() > pairs.len() {
            let which = if pairs.is_empty() { "These" } else { "Some of these" };
            writeln!(out, "\n{which} strategies were run apart, so their intervals are unpaired.")?;
            writeln!(
                out,
                "`rollcast compare` pairs them fleet by fleet, and tests the difference."
            )?;
        }
        Ok(())
    }

    fn pair_row(&self, pair: &Pair, swept: &[&str], places: usize) -> Row {
        let (difference, a, b) = (pair.difference, self.entrant(&pair.a), self.entrant(&pair.b));
        let verdict = match pair.p_holm {
            Some(p) if p < 0.05 => {
                format!("{} is better", if difference.mean < 0.0 { &a } else { &b })
            }
            _ => "no difference shown".into(),
        };
        let share = |games: u64| format!("{:.1}%", 100.0 * games as f64 / difference.games as f64);
        let is_usual =
            self.findings.entries.iter().all(|entry| entry.summary.games == difference.games);
        let mut row = swept_cells(&pair.rules, swept);
        row.extend([
            cell("a", a),
            cell("b", b),
            cell("games", if is_usual { String::new() } else { grouped(difference.games) }),
            cell("mean", format!("{:+.places$}", difference.mean)),
            cell("95% interval", ends(difference.interval, places)),
            cell("p (Holm)", p_value(pair.p_holm, "")),
            cell("a fewer", share(difference.a_better)),
            cell("b fewer", share(difference.b_better)),
            cell("verdict", verdict),
        ]);
        row
    }
}
