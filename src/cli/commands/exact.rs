//! `exact`: answers without sampling.

use std::num::NonZero;
use std::time::Instant;

use crate::cli::args::{ExactArgs, Invocation};
use crate::cli::outputs::{Outputs, Precautions, Replacement, Table};
use crate::cli::page::plots;
use crate::cli::terminal::progress::Progress;
use crate::cli::{Failure, Result, interrupts, reports};
use crate::error::Refusal;
use crate::export::{json, rows};
use crate::games::AnyRules;
use crate::results::commands::{pasteable, with_rules};
use crate::results::exact::{Question, Solution};
use crate::stop::Stop;
use crate::value::describe;

pub(super) fn exact(args: &ExactArgs, invocation: &Invocation) -> Result<()> {
    let combinations = args.rules.combinations(args.game)?;
    if args.heatmap.is_some() && combinations[0].board().is_none() {
        return Err(Failure::invalid("--heatmap is for battleships"));
    }
    let question =
        Question { heat_map: args.heatmap.is_some(), games: args.games.and_then(NonZero::new) };
    let steps = |rules| question.steps(rules).map_err(|limit| suggest_run(&limit, rules));
    let steps = combinations.iter().map(steps).sum::<Result<u64>>()?;

    interrupts::clean_up_on_signals()?;
    let wanted = [
        (Table::ExactDistribution, &args.outputs.csv),
        (Table::ExactSummary, &args.outputs.summary),
        (Table::Json, &args.outputs.whole.json),
        (Table::Html, &args.outputs.whole.html),
        (Table::ExactHeatMap, &args.heatmap),
    ];
    let precautions =
        Precautions { overwrites: args.outputs.whole.overwrite, ..Precautions::default() };
    let outputs = Outputs::open(&wanted, precautions, &Stop::default())?;
    let started = Instant::now();
    let all =
        solve(&combinations, question, args, &Progress::new(args.work.progress, steps, "steps"))?;
    let seconds = started.elapsed().as_secs_f64();
    let format = AnyRules::format_for(&combinations);
    Failure::worst([
        outputs.write_rows(
            Table::ExactDistribution,
            all.iter().flat_map(|one| rows::exact_distribution(format, one)),
        ),
        outputs.write_rows(
            Table::ExactSummary,
            all.iter().map(|one| rows::exact_summary(format, one)),
        ),
        outputs.write_rows(
            Table::ExactHeatMap,
            all.iter().flat_map(|one| rows::exact_heat_map(format, one)),
        ),
        outputs.write(Table::Json, Replacement::Table, &mut |out| {
            json::write_solutions(&all, question, seconds, out)
        }),
        outputs.present(
            &|out| reports::exact::write(&all, question, out),
            &|| (reports::exact::verdict(&all), plots::of_solutions(&all)),
            invocation.again(None),
        ),
    ])
}

fn solve(
    all: &[AnyRules],
    question: Question,
    args: &ExactArgs,
    progress: &Progress,
) -> Result<Vec<Solution>> {
    let solve = |rules: &AnyRules| {
        let solution = question
            .solve(rules, &|| progress.advance(1))
            .map_err(|limit| suggest_run(&limit, rules))?;
        if solution.distribution.chances().is_empty() && args.outputs.csv.is_some() {
            let rules = describe(&rules.notable());
            return Err(Failure::invalid(format!(
                "{rules} has no layout, so there is no distribution for --csv"
            )));
        }
        Ok(solution)
    };
    if all[0].board().is_some() {
        // One at a time, to bound the memory, and the largest first, to be refused soonest.
        let largest_first = all.iter().rev().map(solve).collect::<Result<Vec<_>>>()?;
        return Ok(largest_first.into_iter().rev().collect());
    }
    let mut work: Vec<_> = all.iter().map(|rules| (rules, None)).collect();
    args.work.workers().for_each(&mut work, &|(rules, solution)| *solution = Some(solve(rules)))?;
    work.into_iter().filter_map(|(_, solution)| solution).collect()
}

fn suggest_run(limit: &Refusal, rules: &AnyRules) -> Failure {
    let mut words = with_rules("run", rules, (0, 0));
    if rules.board().is_some() {
        words.extend(["--strategy", "random", "--heatmap", "cells.csv"].map(String::from));
    }
    Failure::invalid(format!(
        "invalid {}\n  To estimate it: {}",
        limit.spelled("--"),
        pasteable(words)
    ))
}
