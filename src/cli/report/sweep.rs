//! The report on many combinations: a row each.

use std::io::{self, Write};

use super::Report;
use super::layout::{Row, cell, decimals, ends, percent, swept_cells, table};
use crate::text::{Keyword, grouped};

impl Report<'_> {
    pub(super) fn write_sweep(&self, swept: &[&str], out: &mut dyn Write) -> io::Result<()> {
        let (entries, estimates) = (&self.findings.entries, self.estimates());
        let one_subject = self.has_one(|entry| entry.subject.clone());
        let row = |place: usize| {
            let entry = &entries[place];
            let mut row = swept_cells(&entry.rules, swept);
            match self.findings.kind.has_strategies() {
                _ if one_subject => {}
                true => row.push(cell("strategy", self.name_of(entry))),
                false => row.push(cell("revision", entry.subject.revision())),
            }
            row.extend(estimates(place));
            row
        };
        table(entries.len(), row, out)?;
        if self.findings.kind.has_strategies() { self.write_pairs(swept, out) } else { Ok(()) }
    }

    /// Makes the figures of the entry at a place.
    pub(super) fn estimates(&self) -> impl Fn(usize) -> Row {
        let entries = &self.findings.entries;
        let places =
            entries.iter().map(|entry| decimals(entry.summary.interval)).max().unwrap_or(2);
        let same_games = self.has_one(|entry| entry.summary.games);
        move |place| {
            let (entry, all) = (&entries[place], entries[place].summary);
            let exact = |column, scale: f64, places: usize| {
                cell(
                    "exact",
                    self.exact(place, column)
                        .map_or(String::new(), |exact| format!("{:.places$}", scale * exact)),
                )
            };
            let mut row =
                vec![cell("games", if same_games { String::new() } else { grouped(all.games) })];

            for (outcome, share) in entry.shares() {
                let (value, reach) =
                    (100.0 * share.share, percent(share.interval).reach(100.0 * share.share));
                let places = (all.games.ilog10() as usize / 2).max(2) - 1;
                row.push(cell(
                    &format!("{outcome} % (95%)"),
                    format!("{value:.places$} +-{reach:.places$}"),
                ));
                row.push(exact(outcome.word(), 100.0, places));
            }
            row.push(cell("mean", format!("{:.places$}", all.mean)));
            if self.findings.kind.shares().is_empty() {
                row.extend([
                    cell("95% interval", ends(all.interval, places)),
                    exact("mean", 1.0, places),
                ]);
                row.push(cell("sd", all.sd.map_or(String::new(), |sd| format!("{sd:.2}"))));
                let quantiles = [
                    ("min", all.min),
                    ("p50", all.p50),
                    ("p90", all.p90),
                    ("p99", all.p99),
                    ("max", all.max),
                ];
                row.extend(quantiles.map(|(name, moves)| cell(name, moves)));
            }
            row
        }
    }
}
