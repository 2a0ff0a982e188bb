//! The report of `exact`.

use std::io::{self, Write};

use super::charts;
use super::layout::{Row, cell, decimals, ends, heading, labelled, percent, swept_cells, table};
use super::single::outcome_label;
use crate::games::Rules;
use crate::games::battleships::exact::Layouts;
use crate::games::battleships::transcript::grid;
use crate::stats::{Interval, Law};
use crate::tables::columns;
use crate::text::{Keyword, counted, grouped};
use crate::value::Record;

/// The exact answers for one combination.
pub(in crate::cli) struct Solved {
    pub rules: Rules,
    /// Empty for a fleet that has no layout.
    pub law: Law,
    pub layouts: Option<Layouts>,
    /// With `-n`: where an experiment's `mean` and shares fall 95% of the time.
    pub ranges: Vec<(&'static str, Interval)>,
}

impl Solved {
    pub fn summary(&self) -> Record {
        columns::exact_summary(
            &self.rules,
            &self.law,
            self.layouts.as_ref().map(|layouts| layouts.count),
        )
    }

    pub fn occupied(&self) -> &[f64] {
        self.layouts.as_ref().map_or(&[], |layouts| &layouts.occupied)
    }

    fn write(&self, games: Option<u64>, out: &mut dyn Write) -> io::Result<()> {
        let (kind, law) = (self.rules.kind(), &self.law);
        if let Some(layouts) = &self.layouts {
            labelled("Layouts", grouped(layouts.count), out)?;
            if layouts.count == 0 {
                return writeln!(out, "The fleet does not fit.");
            }
        }
        for &outcome in kind.shares() {
            labelled(outcome_label(outcome), format_args!("{:.12}", law.share(outcome)), out)?;
        }
        let how = if kind.has_strategies() { " of blind fire" } else { "" };
        labelled("Mean", format_args!("{:.12} {}s{how}", law.mean(), kind.move_noun()), out)?;
        labelled("Deviation", format_args!("{:.12}", law.sd()), out)?;
        if let Some(games) = games {
            writeln!(
                out,
                "\nThe result of {} falls in this range 95% of the time:",
                counted(games, "game")
            )?;
        }
        for &(name, range) in &self.ranges {
            let outcome = kind.shares().iter().find(|outcome| outcome.word() == name);
            let (label, range, unit) = outcome.map_or(("Mean", range, ""), |&outcome| {
                (outcome_label(outcome), percent(range), "%")
            });
            labelled(label, ends(Some(range), decimals(Some(range)) + 1) + unit, out)?;
        }
        writeln!(out)?;
        charts::histogram(
            &charts::shares(law.chances().iter().map(|&(bin, chance)| (bin.moves, chance))),
            kind.move_noun(),
            out,
        )?;
        if let size @ 1.. = self.occupied().len().isqrt() {
            let lines = grid(size, |cell| {
                format!("{:.0}", (100.0 * self.occupied()[cell.index(size)]).min(99.0))
            });
            writeln!(out, "\nThe chance of a ship, in percent:\n{}", lines.join("\n"))?;
        }
        Ok(())
    }

    fn row(&self, swept: &[&str]) -> Row {
        let mut row = swept_cells(&self.rules, swept);
        row.extend(self.layouts.as_ref().map(|layouts| cell("layouts", grouped(layouts.count))));
        for (name, value) in columns::moments(self.rules.kind(), &self.law) {
            row.push(cell(
                name,
                if let crate::value::Value::Real(value) = value {
                    format!("{value:.9}")
                } else {
                    String::new()
                },
            ));
            let range = self.ranges.iter().find(|range| range.0 == name).map(|range| range.1);
            row.push(cell(
                "95% range",
                range.map_or(String::new(), |range| ends(Some(range), decimals(Some(range)))),
            ));
        }
        row
    }
}

pub(in crate::cli) fn write_report(
    all: &[Solved],
    games: Option<u64>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let swept = heading(all.iter().map(|one| &one.rules), out)?;
    writeln!(out, "exact\n")?;
    match all {
        [one] => one.write(games, out),
        _ => table(all.len(), |at| all[at].row(&swept), out),
    }
}
