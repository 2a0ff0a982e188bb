//! The report on one combination.

use std::io;

use super::{interval_of, shares_of};
use crate::cli::reports::Surface;
use crate::cli::reports::layout::{decimals, ends, labelled, percent};
use crate::cli::reports::sketches;
use crate::results::report::Estimate;
use crate::stats::Summary;
use crate::text::grouped;

pub(super) fn write(estimate: &Estimate, out: &mut dyn Surface) -> io::Result<()> {
    let (noun, exact) = (estimate.rules().game().move_noun(), estimate.exact.as_ref());
    let beside = |exact: Option<f64>, places: usize| {
        exact.map_or(String::new(), |exact| format!(", exact {exact:.*}", places + 2))
    };
    for (at, (names, share)) in estimate.shares().enumerate() {
        let (count, interval) = (grouped(share.count), percent(share.interval));
        let (value, places) = (100.0 * share.share, interval.decimals());
        let exact = beside(exact.map(|exact| 100.0 * exact.moments.shares[at].1), places);
        labelled(
            names.label,
            format_args!("{count} or {value:.places$}% (95% interval {interval}{exact})"),
            out,
        )?;
    }
    let Summary { mean, sd, interval, min, p50, p90, p99, max, .. } = estimate.summary;
    let places = decimals(interval);
    let (range, exact) = (
        ends(interval_of(estimate), places),
        beside(exact.map(|exact| exact.moments.mean), places),
    );
    labelled("Mean", format_args!("{mean:.places$} {noun}s (95% interval {range}{exact})"), out)?;
    let sd = sd.map_or(String::new(), |sd| format!("sd {sd:.3}, "));
    labelled(
        "Spread",
        format_args!("{sd}min {min}, p50 {p50}, p90 {p90}, p99 {p99}, max {max}"),
        out,
    )?;
    writeln!(out)?;
    out.sketch(&|out| sketches::histogram(&shares_of(estimate), noun, out))
}
