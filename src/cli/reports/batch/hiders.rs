//! The parts of a report that are about hiders: the matrix, the rating of a layout, and duels.

use std::io;

use crate::battleships::{Placement, Touching};
use crate::cli::reports::Surface;
use crate::cli::reports::layout::{cell, labelled, percent, table, with_reach};
use crate::results::report::{Estimate, Matrix, Report};
use crate::stats::Chance;
use crate::text::{counted, list};
use crate::value::describe;

/// A report with more of them than this shows none.
pub(super) const MOST_SECTIONS: usize = 12;

pub(super) fn write_matrix(
    report: &Report,
    matrix: &Matrix,
    out: &mut dyn Surface,
) -> io::Result<()> {
    let mut others = report.heading.tell_apart(matrix.columns[0].best.rules());
    others.retain(|setting| setting.0 != "placement");
    let under =
        if others.is_empty() { String::new() } else { format!(", under {}", describe(&others)) };
    writeln!(out, "Mean shots against each hider, with the reach of the 95% interval{under}:")?;
    let row = |at: usize| {
        let row = &matrix.rows[at];
        let means = matrix.columns.iter().zip(&row.cells).map(|(column, estimate)| {
            cell(column.hider, estimate.map(|one| with_reach(&one.summary)).unwrap_or_default())
        });
        let strategy = cell("strategy", report.label(row.strategy));
        [strategy].into_iter().chain(means).chain([cell("worst", row.worst.0)]).collect()
    };
    table(matrix.rows.len(), &row, out)?;
    writeln!(out)?;
    for column in &matrix.columns {
        let (leader, unbeaten) =
            (report.label(column.leader), column.unbeaten.iter().map(|one| report.label(one)));
        match column.unbeaten.len() {
            0 => writeln!(out, "Against {}, {leader} is the best.", column.hider)?,
            _ => writeln!(
                out,
                "Against {}, {leader} leads, but is not shown to beat {}.",
                column.hider,
                list(unbeaten, " or ")
            )?,
        }
    }
    let (first, safest) = (matrix.columns[0].leader, &matrix.rows[0]);
    if matrix.winner_changes() {
        writeln!(out, "The winner changes with the hider: no strategy is the best against all.")?;
    } else if matrix.columns.iter().all(|column| column.leader == first) {
        writeln!(out, "{} leads against every hider.", report.label(first))?;
    } else {
        writeln!(
            out,
            "The lead changes with the hider, but no paired test shows that the winner does."
        )?;
    }
    writeln!(
        out,
        "The lowest worst case is that of {}: {:.2} shots.",
        report.label(safest.strategy),
        safest.worst.1
    )
}

/// Each strategy's shots on a single layout, beside those on uniform fleets.
pub(super) fn write_ratings(report: &Report, out: &mut dyn Surface) -> io::Result<()> {
    let rated = report
        .estimates
        .iter()
        .filter_map(|one| Some((one, one.strategy()?, one.on_uniform_fleets.as_ref()?)));
    let rated: Vec<_> = rated.collect();
    let row = |at: usize| {
        let (estimate, strategy, uniform) = rated[at];
        let rules = report.heading.tell_apart(estimate.rules());
        let mut row: Vec<_> = rules.into_iter().map(|(name, value)| cell(name, value)).collect();
        row.extend([
            cell("strategy", report.label(strategy)),
            cell("this layout", with_reach(&estimate.summary)),
            cell("uniform fleets", with_reach(uniform)),
            cell("more shots", format!("{:+.1}", estimate.summary.mean - uniform.mean)),
        ]);
        row
    };
    if !rated.is_empty() {
        writeln!(out, "\nWhat the layout costs, beside uniform fleets:")?;
    }
    table(rated.len(), &row, out)
}

pub(super) fn write_notes(report: &Report, out: &mut dyn Surface) -> io::Result<()> {
    for (label, layouts) in report.lists().into_iter().take(MOST_SECTIONS) {
        let which = match layouts {
            Some(1) => "that layout".into(),
            Some(layouts) => format!("its {}", counted(layouts as u64, "layout")),
            None => "its layouts".into(),
        };
        labelled(
            "Note",
            format_args!(
                "against {label}, the intervals are for {which} alone, and not for others like them"
            ),
            out,
        )?;
    }
    let mut boards = report.estimates.iter().filter_map(|one| one.rules().board());
    if boards.any(|rules| {
        (rules.placement(), rules.touching()) == (Some(&Placement::Apart), Touching::No)
    }) {
        labelled("Note", "where no ships may touch, apart draws the same fleets as uniform", out)?;
    }
    let duels: Vec<_> = report.top_duels().take(MOST_SECTIONS + 1).collect();
    for duel in duels.iter().filter(|_| duels.len() <= MOST_SECTIONS) {
        let [a, b] = duel.strategies().map(|one| report.label(one));
        let [first, second] = duel.chances.map(|Chance { value, interval }| {
            format!("{:.1}% ({:.1})", 100.0 * value, percent(interval))
        });
        let under = under(report, duel.a);
        labelled(
            "Duel",
            format_args!(
                "{under}{a} beats {b} in {first} of games if it shoots first, and {second} if second"
            ),
            out,
        )?;
    }
    Ok(())
}

fn under(report: &Report, estimate: &Estimate) -> String {
    let rules = describe(&report.heading.tell_apart(estimate.rules()));
    if rules.is_empty() { rules } else { rules + ": " }
}
