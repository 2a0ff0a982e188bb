//! How numbers, lines and tables look in a report.

use std::fmt::Display;
use std::io;

use super::Table;
use crate::cli::reports::Surface;
use crate::games::AnyRules;
use crate::results::report::Heading;
use crate::stats::{Interval, Summary};
use crate::text::{Keyword, grouped};
use crate::value::describe;

/// A longer table is cut in the middle.
pub(super) const MOST_ROWS: usize = 120;

pub(in crate::cli) fn write_heading(heading: &Heading, out: &mut dyn Surface) -> io::Result<()> {
    out.heading(heading.game.word(), &describe(&heading.shared))
}

/// The settings that tell these rules from the others under the heading.
pub(super) fn varying_cells(rules: &AnyRules, heading: &Heading) -> Row {
    heading.tell_apart(rules).into_iter().map(|(name, value)| cell(name, value)).collect()
}

pub(super) fn labelled(label: &str, text: impl Display, out: &mut dyn Surface) -> io::Result<()> {
    out.labelled(label, &text.to_string())
}

/// The cells of a row under the names of their columns.
pub(in crate::cli) type Row = Vec<(String, String)>;

pub(in crate::cli) fn cell(column: &str, text: impl Display) -> (String, String) {
    (column.into(), text.to_string())
}

/// Writes `row(0)` to `row(rows - 1)`. Columns that are empty throughout are left out.
pub(in crate::cli) fn table(
    rows: usize,
    row: &dyn Fn(usize) -> Row,
    out: &mut dyn Surface,
) -> io::Result<()> {
    let shown: Vec<_> =
        (0..rows).filter(|&at| at < MOST_ROWS / 2 || at + MOST_ROWS / 2 >= rows).map(row).collect();
    let Some(first) = shown.first() else { return Ok(()) };
    let used: Vec<_> =
        (0..first.len()).filter(|&at| shown.iter().any(|row| !row[at].1.is_empty())).collect();
    let is_word = |text: &str| text.starts_with(|letter: char| letter.is_ascii_alphabetic());
    let more =
        |more: usize| format!("... {} more rows, which --summary writes ...", grouped(more as u64));
    out.table(&Table {
        header: used.iter().map(|&at| first[at].0.clone()).collect(),
        rows: shown.iter().map(|row| used.iter().map(|&at| row[at].1.clone()).collect()).collect(),
        is_numeric: used.iter().map(|&at| shown.iter().all(|row| !is_word(&row[at].1))).collect(),
        cut: (rows > MOST_ROWS).then(|| (MOST_ROWS / 2, more(rows - MOST_ROWS))),
    })
}

/// Enough decimals to show two digits of the interval's width.
pub(super) fn decimals(interval: Option<Interval>) -> usize {
    interval.map_or(2, Interval::decimals)
}

/// `1.23 to 1.27`.
pub(super) fn ends(interval: Option<Interval>, decimals: usize) -> String {
    interval.map_or("undefined".into(), |interval| format!("{interval:.decimals$}"))
}

/// `44.42 +-0.05`.
pub(super) fn mean_with_reach(mean: f64, interval: Option<Interval>) -> String {
    let places = decimals(interval).max(2);
    let reach = interval.map(|interval| format!(" +-{:.places$}", interval.reach(mean)));
    format!("{mean:.places$}{}", reach.unwrap_or_default())
}

pub(super) fn with_reach(summary: &Summary) -> String {
    mean_with_reach(summary.mean, summary.interval)
}

pub(in crate::cli) fn percent(interval: Interval) -> Interval {
    Interval { low: 100.0 * interval.low, high: 100.0 * interval.high }
}

/// `equals` goes before a value that is given, not bounded.
pub(super) fn p_value(p: Option<f64>, equals: &str) -> String {
    match p {
        None => String::new(),
        Some(p) if p < 1e-15 => "< 1e-15".into(),
        Some(p) if p < 1e-3 => format!("{equals}{p:.1e}"),
        Some(p) => format!("{equals}{p:.3}"),
    }
}

/// Three digits and a suffix: `12.3M`.
pub(in crate::cli) fn abbreviated(mut number: f64) -> String {
    let mut suffixes = ["k", "M", "G", "T", "P", "E"].into_iter();
    let mut suffix = "";
    while let Some(next) = suffixes.next().filter(|_| number >= 999.5) {
        (number, suffix) = (number / 1000.0, next);
    }
    let decimals = match number {
        _ if suffix.is_empty() && number.fract() == 0.0 => 0,
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{number:.decimals$}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abbreviations_keep_three_digits() {
        let short = [0.0, 12.34, 999.6, 12_345.0, 999_600.0, 1e15].map(abbreviated);
        assert_eq!(short, ["0", "12.3", "1.00k", "12.3k", "1.00M", "1.00P"]);
    }
}
