//! A [`Report`] for people.

mod hiders;
mod single;
mod tables;
mod verdict;

use std::io;

pub(in crate::cli) use tables::label;
pub(in crate::cli) use verdict::verdict;

use super::layout::{abbreviated, labelled, p_value, write_heading};
use super::sketches::{self, Shares};
use crate::cli::reports::Surface;
use crate::results::report::{Check, Estimate, Played, Report, Verdict};
use crate::stats::Interval;
use crate::text::{counted, grouped, list};

pub(super) const FEW_GAMES: &str =
    "with 30 games or fewer, a 95% interval holds only 90% to 93% of the time";

pub(in crate::cli) fn write(report: &Report, out: &mut dyn Surface) -> io::Result<()> {
    write_heading(&report.heading, out)?;
    writeln!(out, "{}\n", scope(report))?;
    let matrices = report.matrices();
    match (&report.estimates[..], &report.ranking) {
        ([only], _) => single::write(only, out)?,
        (_, Some(ranking)) => tables::write_ranking(report, ranking, out)?,
        _ if (1..=hiders::MOST_SECTIONS).contains(&matrices.len()) => {
            for (at, matrix) in matrices.iter().enumerate() {
                write!(out, "{}", if at > 0 { "\n" } else { "" })?;
                hiders::write_matrix(report, matrix, out)?;
            }
        }
        _ => tables::write_sweep(report, out)?,
    }
    hiders::write_ratings(report, out)?;
    tables::write_pairs(report, out)?;
    tables::write_contrasts(report, out)?;
    writeln!(out)?;
    report.standing.iter().try_for_each(|standing| super::pairs::write_gate(standing, out))?;
    if report.scope.has_few_games {
        labelled("Caution", FEW_GAMES, out)?;
    }
    hiders::write_notes(report, out)?;
    report.stand_ins.iter().try_for_each(|notice| labelled("Note", notice, out))?;
    report.check.iter().try_for_each(|check| write_check(report, check, out))?;
    report.played.iter().try_for_each(|played| write_played(played, out))?;
    let (longest, noun) = (&report.longest, report.heading.game.move_noun());
    let how = longest.replay_command.clone().unwrap_or_else(|| {
        format!(
            "game {} of seed {}, which only the program that played it can replay",
            longest.game, longest.seed
        )
    });
    labelled("Longest", format_args!("{}: {how}", counted(longest.moves as u64, noun)), out)
}

/// The line that says which games these are.
fn scope(report: &Report) -> String {
    let (scope, mut parts) = (&report.scope, Vec::new());
    if let Some(subject) = scope.subject {
        parts.extend(subject.strategy().map(|name| format!("strategy {name}")));
        parts.extend(
            (subject.revisions()[0] != 1).then(|| format!("revision {}", subject.revision())),
        );
    }
    parts.push(match scope.seeds.len() {
        1 => format!("seed {}", scope.seeds[0]),
        2..=5 => format!("seeds {} pooled", list(&scope.seeds, ", ")),
        many => format!("{} seeds pooled", grouped(many as u64)),
    });
    let each = if report.estimates.len() > 1 { " each" } else { "" };
    parts.extend(scope.games_each.map(|games| counted(games, "game") + each));
    if report.played.as_ref().is_some_and(|played| !played.is_finished) {
        parts.push("PARTIAL: stopped before the end".into());
    }
    list(parts, ", ")
}

fn write_check(report: &Report, check: &Check, out: &mut dyn Surface) -> io::Result<()> {
    if let Some((fit, _, verdict)) = check.worst {
        let verdict = match verdict {
            Verdict::Passed => "passed",
            Verdict::Untestable => "no impossible result, but too few games or bins to test more",
            Verdict::Failed => "FAILED",
            Verdict::Impossible => "FAILED, with results that cannot happen",
        };
        let which = if report.estimates.len() > 1 { "the worst fit has " } else { "" };
        let test =
            format!("chi-squared {:.1} on {} degrees of freedom", fit.chi_squared, fit.freedom);
        labelled(
            "Check",
            format_args!("{verdict}: {which}{test}, p {}", p_value(Some(fit.p_value), "= ")),
            out,
        )?;
    }
    unchecked(report).map_or(Ok(()), |unchecked| labelled("Check", unchecked, out))
}

/// What `--check` could not check, in a sentence.
pub(in crate::cli) fn unchecked(report: &Report) -> Option<String> {
    let (lacking, reason) = report.check.as_ref()?.unchecked.as_ref()?;
    let which = match report.estimates.len() {
        1 => String::new(),
        all => format!(" for {lacking} of {all} combinations"),
    };
    Some(format!(
        "there is no exact distribution to check against{which} ({})",
        reason.spelled("--")
    ))
}

pub(super) fn write_played(played: &Played, out: &mut dyn Surface) -> io::Result<()> {
    if let Some((precision, short)) = played.precision.filter(|_| played.is_finished) {
        let cause = match (precision.0, short as u64) {
            (reach, 0) => format!("the precision: +-{reach} was reached"),
            (reach, short) => format!(
                "the cap of -n: +-{reach} was not reached ({})",
                counted(short, "combination")
            ),
        };
        labelled("Stopped", format_args!("by {cause}"), out)?;
    }
    let Played { games, seconds, backend, .. } = *played;
    if games == 0 {
        return labelled("Speed", "no game was played: the file had them", out);
    }
    let (rate, threads) =
        (abbreviated(games as f64 / seconds), counted(played.threads as u64, "thread"));
    let games = counted(games, "game");
    labelled(
        "Speed",
        format_args!("{rate} games/s ({games} in {seconds:.3} s, {threads}, {backend})"),
        out,
    )
}

pub(in crate::cli) fn shares_of(estimate: &Estimate) -> Shares {
    sketches::shares(estimate.histogram.bars().map(|(bin, bar)| (bin.moves, bar.count as f64)))
}

/// The interval of the mean, without the negative part that it has after very few games.
fn interval_of(estimate: &Estimate) -> Option<Interval> {
    estimate.summary.interval.map(|interval| Interval { low: interval.low.max(0.0), ..interval })
}
