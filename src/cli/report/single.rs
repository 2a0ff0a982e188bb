//! The report on one combination.

use std::io::{self, Write};

use super::Report;
use super::charts::{self, Shares};
use super::layout::{decimals, ends, labelled, percent};
use crate::stats::Outcome;
use crate::tables::Entry;
use crate::text::{Keyword, grouped};

pub(super) fn outcome_label(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Mat => "Mat wins",
        Outcome::Pat => "Pat wins",
        _ => "Draws",
    }
}

pub(super) fn shares_of(entry: &Entry) -> Shares {
    charts::shares(entry.histogram.bars().map(|(bin, bar)| (bin.moves, bar.count as f64)))
}

impl Report<'_> {
    pub(super) fn write_single(&self, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
        let (kind, all) = (self.findings.kind, entry.summary);
        let exact = |column, scale: f64, places: usize| {
            self.exact(0, column)
                .map_or(String::new(), |exact| format!(", exact {:.*}", places + 2, scale * exact))
        };
        for (outcome, share) in entry.shares() {
            let interval = Some(percent(share.interval));
            let places = decimals(interval);
            let (count, range) = (grouped(share.count), ends(interval, places));
            let exact = exact(outcome.word(), 100.0, places);
            let text = format!(
                "{count} or {:.places$}% (95% interval {range}{exact})",
                100.0 * share.share
            );
            labelled(outcome_label(outcome), text, out)?;
        }
        let places = decimals(all.interval);
        let (range, exact) = (ends(all.interval, places), exact("mean", 1.0, places));
        labelled(
            "Mean",
            format_args!(
                "{:.places$} {}s (95% interval {range}{exact})",
                all.mean,
                kind.move_noun()
            ),
            out,
        )?;
        let sd = all.sd.map_or(String::new(), |sd| format!("sd {sd:.3}, "));
        let quantiles = format!(
            "min {}, p50 {}, p90 {}, p99 {}, max {}",
            all.min, all.p50, all.p90, all.p99, all.max
        );
        labelled("Spread", sd + &quantiles, out)?;
        writeln!(out)?;
        charts::histogram(&shares_of(entry), kind.move_noun(), out)
    }
}
