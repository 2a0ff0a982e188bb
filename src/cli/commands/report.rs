//! `report`, and the handing over of a report, which `run` and `compare` end with too.

use std::collections::BTreeSet;

use super::merge::{warn_of_gaps, write_sum};
use crate::cli::args::{Invocation, ReportArgs, nearest};
use crate::cli::outputs::{Outputs, Precautions, Replacement, Table};
use crate::cli::page::plots;
use crate::cli::terminal::warn;
use crate::cli::{Failure, Result, interrupts, reports};
use crate::engine::{Tally, Workers};
use crate::error::Refusal;
use crate::export::{json, rows};
use crate::results::report::{Check, Report, Verdict};
use crate::results::{Setup, pair_files};
use crate::stop::Stop;
use crate::value::describe;

pub(super) fn report(args: &ReportArgs, invocation: &Invocation) -> Result<()> {
    interrupts::clean_up_on_signals()?;
    let (given, stop) = (&args.outputs, Stop::default());
    let wanted = [
        (Table::Histogram, &given.csv),
        (Table::Summary, &given.summary),
        (Table::Json, &given.whole.json),
        (Table::Html, &given.whole.html),
        (Table::Pairs, &args.pairs),
        (Table::Duels, &args.duels),
    ];
    let precautions =
        Precautions { overwrites: given.whole.overwrite, resumes: false, inputs: &args.files };
    let outputs = Outputs::open(&wanted, precautions, &stop)?;
    let (sum, contrasts) = pair_files(&args.files, warn)?;
    warn_of_gaps(&sum);
    let no_games = || Failure::failed("there are no games in these files to report on");
    let mut report = Report::of(&sum, &[])?.ok_or_else(no_games)?;
    let names =
        BTreeSet::from_iter(report.estimates.iter().filter_map(|one| Some(&one.strategy()?.name)));
    if let Some(baseline) = args.baseline.as_ref().filter(|name| !names.contains(name)) {
        let hint = nearest(baseline.as_str(), names.iter().map(|name| name.as_str()));
        return Err(Refusal::new(
            "baseline",
            baseline,
            format!("these files have no such strategy{hint}"),
        )
        .into());
    }
    report.contrasts = contrasts;
    report.set_baseline(args.baseline.as_ref());
    if (args.pairs.is_some() || args.baseline.is_some()) && report.pairs.is_empty() {
        let (flag, with) = args
            .baseline
            .as_ref()
            .map_or(("pairs", String::new()), |name| ("baseline", format!(" with {name}")));
        return Err(Failure::failed(format!(
            "--{flag} needs the paired differences that compare writes, or --per-game files that share games of the same rules and seed, and these files have none{with}"
        )));
    }
    if args.duels.is_some() && report.duellists().next().is_none() {
        return Err(Failure::failed(
            "--duels needs 2 to 64 strategies under the same rules, and these files have none",
        ));
    }
    let tables = [write_sum(&sum, &outputs), write_tables(&report, &outputs)];
    match args.check {
        true => report.add_check(&[], Workers::threads(None), &stop)?,
        false => report.add_cheap_exact_values(&[]),
    }
    Failure::worst(tables.into_iter().chain([
        write_json(&report, &outputs),
        show(&report, &[], &outputs, invocation.again(None)),
    ]))
}

/// Those that need no exact values.
pub(super) fn write_tables(report: &Report, outputs: &Outputs) -> Result<()> {
    let (of_summary, of_pairs) = (report.summary_format(), report.pairs_format());
    let summary = report.estimates.iter().map(|one| rows::summary(of_summary, one));
    Failure::worst([
        outputs.write_rows(Table::Summary, summary),
        outputs.write_rows(Table::Duels, report.duels().map(|one| rows::duel(of_summary, &one))),
        outputs.write_rows(Table::Pairs, report.pairs.iter().map(|one| rows::pair(of_pairs, one))),
    ])
}

pub(super) fn write_json(report: &Report, outputs: &Outputs) -> Result<()> {
    outputs.write(Table::Json, Replacement::Table, &mut |out| json::write_report(report, out))
}

/// Presents the report, and fails if its check did. `counted` is for [`plots::of_batch`].
pub(super) fn show(
    report: &Report,
    counted: &[(&[Setup], &Tally)],
    outputs: &Outputs,
    command: String,
) -> Result<()> {
    let page = || (reports::batch::verdict(report), plots::of_batch(report, counted));
    let shown = outputs.present(&|out| reports::batch::write(report, out), &page, command);
    if let Some(unchecked) = reports::batch::unchecked(report) {
        warn(format!("--check: {unchecked}"));
    }
    let checked = match report.check {
        Some(Check {
            worst: Some((fit, at, Verdict::Failed | Verdict::Impossible)),
            fails_below,
            ..
        }) => Err(Failure::failed(format!(
            "--check failed: the histogram of {} does not follow the exact distribution (p = {:.1e}, below {fails_below:.1e})",
            describe(&report.estimates[at].rules().notable()),
            fit.p_value,
        ))),
        _ => Ok(()),
    };
    Failure::worst([shown, checked])
}
