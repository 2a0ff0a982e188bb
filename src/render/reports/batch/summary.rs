//! The figures of one combination, of a few rivals, or of a sweep.

use crate::render::document::{
    Block, Document, Row, cell, decimals, ends, optional, varying_cells,
};
use crate::render::sketches;
use crate::results::{Estimate, Rank, Results};
use crate::stats::{Interval, Summary};
use crate::text::{abbreviated, grouped};

/// The interval of the mean, without the negative part that it has after very few games.
fn interval_of(estimate: &Estimate) -> Option<Interval> {
    estimate.summary.interval.map(|interval| Interval { low: interval.low.max(0.0), ..interval })
}

pub(super) fn add_single(estimate: &Estimate, doc: &mut Document) {
    let (noun, exact) = (estimate.rules().game().move_noun(), estimate.exact.as_ref());
    let beside = |exact: Option<f64>, places: usize| {
        exact.map_or(String::new(), |exact| format!(", exact {exact:.*}", places + 2))
    };
    for (at, (names, share)) in estimate.shares.0.iter().enumerate() {
        let (count, interval) = (grouped(share.count), share.interval.in_percent());
        let (value, places) = (100.0 * share.share, interval.decimals());
        let exact = beside(exact.map(|exact| 100.0 * exact.shares[at].1), places);
        doc.label(
            names.label,
            format!("{count} or {value:.places$}% (95% interval {interval}{exact})"),
        );
    }
    let Summary { mean, sd, interval, min, p50, p90, p99, max, .. } = estimate.summary;
    let places = decimals(interval);
    let (range, exact) =
        (ends(interval_of(estimate), places), beside(exact.map(|exact| exact.mean), places));
    doc.label("Mean", format!("{mean:.places$} {noun}s (95% interval {range}{exact})"));
    let sd = sd.map_or(String::new(), |sd| format!("sd {sd:.3}, "));
    doc.label("Spread", format!("{sd}min {min}, p50 {p50}, p90 {p90}, p99 {p99}, max {max}"));
    doc.add(Block::Gap);
    doc.add(Block::Figures);
    doc.add(Block::Sketch(sketches::histogram(&sketches::of_games(&estimate.histogram), noun)));
}

/// A few strategies under the same rules, the best first.
pub(super) fn add_rivals(results: &Results, field: &[Rank], doc: &mut Document) {
    let figures = figures(results);
    doc.table(field, "--summary", |rank| {
        let estimate = &results.estimates[rank.estimate];
        let place = [cell("#", rank.rank), cell("strategy", results.label_of(estimate))];
        let rate = optional("games/s a core", estimate.games_per_core_second.map(abbreviated));
        place.into_iter().chain(figures(estimate)).chain([rate]).collect()
    });
    let ranked = field.iter().map(|rank| &results.estimates[rank.estimate]);
    let ridges = Vec::from_iter(
        ranked.map(|one| (results.label_of(one), sketches::of_games(&one.histogram))),
    );
    doc.add(Block::Gap);
    doc.add(Block::Figures);
    doc.add(Block::Sketch(sketches::ridges(&ridges, results.game().move_noun())));
}

pub(super) fn add_sweep(results: &Results, doc: &mut Document) {
    let (figures, has_one_subject) = (figures(results), results.only_subject().is_some());
    doc.add(Block::Figures);
    doc.table(&results.estimates, "--summary", |estimate| {
        let mut row = varying_cells(estimate.rules(), &results.heading);
        match estimate.strategy() {
            _ if has_one_subject => {}
            Some(_) => row.push(cell("strategy", results.label_of(estimate))),
            None => row.push(cell("revision", estimate.subject().revision())),
        }
        row.extend(figures(estimate));
        row
    });
}

/// Gives the cells of each estimate's figures, with the same decimals for all.
fn figures(results: &Results) -> impl Fn(&Estimate) -> Row {
    let places =
        results.estimates.iter().map(|one| decimals(one.summary.interval)).max().unwrap_or(2);
    let (games_differ, has_forfeits) =
        (results.games_each().is_none(), results.estimates.iter().any(|one| one.forfeits > 0));
    let figure = |name, value: Option<f64>, places: usize| {
        optional(name, value.map(|value| format!("{value:.places$}")))
    };
    move |estimate| {
        let (Summary { games, mean, sd, min, p50, p90, p99, max, .. }, exact) =
            (estimate.summary, estimate.exact.as_ref());
        let mut row = vec![optional("games", games_differ.then(|| grouped(games)))];
        for (at, (names, share)) in estimate.shares.0.iter().enumerate() {
            let (value, places) = (100.0 * share.share, (games.ilog10() as usize / 2).max(2) - 1);
            let margin = share.interval.in_percent().margin(value);
            row.push(cell(
                &format!("{} % (95%)", names.outcome),
                format!("{value:.places$} +-{margin:.places$}"),
            ));
            row.push(figure("exact", exact.map(|exact| 100.0 * exact.shares[at].1), places));
        }
        row.push(figure("mean", Some(mean), places));
        if estimate.shares.0.is_empty() {
            row.push(cell("95% interval", ends(interval_of(estimate), places)));
            row.push(optional("forfeits", has_forfeits.then(|| grouped(estimate.forfeits))));
            row.extend([
                figure("exact", exact.map(|exact| exact.mean), places),
                figure("sd", sd, 2),
            ]);
            row.extend(
                [("min", min), ("p50", p50), ("p90", p90), ("p99", p99), ("max", max)]
                    .map(|(name, moves)| cell(name, moves)),
            );
        }
        row
    }
}
