//! The report on many combinations: a row for each, and for each pair of strategies.

use std::io;

use super::hiders::MOST_SECTIONS;
use super::{interval_of, shares_of};
use crate::cli::reports::Surface;
use crate::cli::reports::layout::{
    MOST_ROWS, Row, abbreviated, cell, decimals, ends, percent, table, varying_cells,
};
use crate::cli::reports::pairs::PairTable;
use crate::cli::reports::sketches;
use crate::results::report::{Estimate, Report};
use crate::stats::Summary;
use crate::text::{grouped, list};

/// Several strategies under the same rules.
pub(super) fn write_ranking(
    report: &Report,
    ranking: &[usize],
    out: &mut dyn Surface,
) -> io::Result<()> {
    let (ranked, places) =
        (Vec::from_iter(ranking.iter().map(|&at| &report.estimates[at])), places(report));
    let row = |rank: usize| {
        let mut row = vec![cell("#", rank + 1), cell("strategy", label(report, ranked[rank]))];
        row.extend(figures(report, ranked[rank], places));
        row.push(cell("games/s a core", ranked[rank].rate.map(abbreviated).unwrap_or_default()));
        row
    };
    table(ranked.len(), &row, out)?;
    writeln!(out)?;
    let ridges: Vec<_> =
        ranked.iter().take(MOST_ROWS).map(|one| (label(report, one), shares_of(one))).collect();
    out.sketch(&|out| sketches::ridges(&ridges, report.heading.game.move_noun(), out))
}

pub(super) fn write_sweep(report: &Report, out: &mut dyn Surface) -> io::Result<()> {
    let places = places(report);
    let row = |at: usize| {
        let estimate = &report.estimates[at];
        let mut row = varying_cells(estimate.rules(), &report.heading);
        match report.heading.game.has_strategies() {
            _ if report.scope.subject.is_some() => {}
            true => row.push(cell("strategy", label(report, estimate))),
            false => row.push(cell("revision", estimate.subject().revision())),
        }
        row.extend(figures(report, estimate, places));
        row
    };
    table(report.estimates.len(), &row, out)
}

pub(in crate::cli) fn label(report: &Report, estimate: &Estimate) -> String {
    list(estimate.subject().strategies().map(|one| report.label(one)), "")
}

/// The decimals of all the means.
fn places(report: &Report) -> usize {
    report.estimates.iter().map(|one| decimals(one.summary.interval)).max().unwrap_or(2)
}

fn figures(report: &Report, estimate: &Estimate, places: usize) -> Row {
    let Summary { games, mean, sd, min, p50, p90, p99, max, .. } = estimate.summary;
    let exact = estimate.exact.as_ref().map(|exact| &exact.moments);
    let figure = |value: Option<f64>, places: usize| {
        value.map_or(String::new(), |value| format!("{value:.places$}"))
    };
    let mut row = vec![cell(
        "games",
        if report.scope.games_each.is_some() { String::new() } else { grouped(games) },
    )];
    for (at, (names, share)) in estimate.shares().enumerate() {
        let (value, places) = (100.0 * share.share, (games.ilog10() as usize / 2).max(2) - 1);
        let reach = percent(share.interval).reach(value);
        row.push(cell(
            &format!("{} % (95%)", names.outcome),
            format!("{value:.places$} +-{reach:.places$}"),
        ));
        row.push(cell("exact", figure(exact.map(|exact| 100.0 * exact.shares[at].1), places)));
    }
    row.push(cell("mean", figure(Some(mean), places)));
    if report.heading.game.shares().is_empty() {
        row.push(cell("95% interval", ends(interval_of(estimate), places)));
        row.extend([
            cell("exact", figure(exact.map(|exact| exact.mean), places)),
            cell("sd", figure(sd, 2)),
        ]);
        let quantiles = [("min", min), ("p50", p50), ("p90", p90), ("p99", p99), ("max", max)];
        row.extend(quantiles.map(|(name, moves)| cell(name, moves)));
    }
    row
}

/// The paired differences, and a word on the strategies that have none.
pub(super) fn write_pairs(report: &Report, out: &mut dyn Surface) -> io::Result<()> {
    let table = PairTable {
        pairs: &report.pairs,
        baseline: report.baseline.as_ref(),
        heading: &report.heading,
        usual_games: report.scope.games_each,
        measure: "shots",
        label: &|strategy| report.label(strategy),
    };
    table.write(out)?;
    if report.unpaired > 0 {
        let which = if report.pairs.is_empty() { "These" } else { "Some of these" };
        writeln!(out, "\n{which} strategies were run apart, so their intervals are unpaired.")?;
        writeln!(out, "`rollcast compare` pairs them fleet by fleet, and tests the difference.")?;
        writeln!(
            out,
            "So does `rollcast report` with their --per-game files, if those share games of one seed."
        )?;
    }
    Ok(())
}

/// The games in which two strategies differ most.
pub(super) fn write_contrasts(report: &Report, out: &mut dyn Surface) -> io::Result<()> {
    let by_pair = report.contrasts.chunk_by(|a, b| a.setup == b.setup);
    for of_pair in by_pair.clone().take(MOST_SECTIONS) {
        let names =
            Vec::from_iter(of_pair[0].setup.subject.strategies().map(|one| report.label(one)));
        writeln!(out, "\nThe games in which {} differ most:", names.join(" and "))?;
        for contrast in of_pair {
            let shots =
                names.iter().zip(contrast.shots).map(|(name, shots)| format!("{name} {shots}"));
            writeln!(out, "Game {}: {} shots", contrast.game, list(shots, ", "))?;
            contrast.replay_commands().iter().try_for_each(|command| out.command(command))?;
        }
    }
    if by_pair.count() > MOST_SECTIONS {
        writeln!(out, "\n--json has those of the other pairs.")?;
    }
    Ok(())
}
