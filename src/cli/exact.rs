//! `exact`: answers without sampling.

use rayon::prelude::*;

use super::args::ExactArgs;
use super::commands;
use super::outputs::{Outputs, worst};
use super::print;
use super::progress::Progress;
use super::report::exact::{Solved, write_report};
use crate::engine::thread_pool;
use crate::error::{Error, Result};
use crate::games::battleships::{Placement, exact::Layouts};
use crate::games::{Kind, Rules};
use crate::stats::Interval;
use crate::tables::json::{self, Json};
use crate::tables::{columns, describe};
use crate::text::Keyword;
use crate::value::record;

pub(super) fn exact(args: &ExactArgs) -> Result<()> {
    let combinations = args.rules.combinations(args.game)?;
    if args.heatmap.is_some() && args.game != Kind::Battleships {
        return Err(Error::Invalid("--heatmap is for battleships".into()));
    }
    let steps = combinations.iter().map(|rules| steps(rules, args)).sum::<Result<u64>>()?;
    let outputs = Outputs::open(&args.outputs, &[("heatmap", &args.heatmap)], &[])?;
    let started = std::time::Instant::now();
    let progress = Progress::new(args.work.progress, steps, "steps");
    let solve = |rules| solve(rules, args, &progress);
    let mut all: Vec<_> = match args.game {
        // One at a time, to bound the memory, and the largest first, to be refused soonest.
        Kind::Battleships => combinations.into_iter().rev().map(solve).collect::<Result<_>>()?,
        _ => thread_pool(args.work.threads())?
            .install(|| combinations.into_par_iter().map(solve).collect::<Result<_>>())?,
    };
    all.sort_by(|a, b| a.rules.cmp(&b.rules));
    drop(progress);
    worst([
        outputs
            .write_rows("csv", all.iter().flat_map(|one| columns::exact_law(&one.rules, &one.law))),
        outputs.write_rows("summary", all.iter().map(Solved::summary)),
        outputs.write_rows(
            "heatmap",
            all.iter().flat_map(|one| columns::exact_heatmap(&one.rules, one.occupied())),
        ),
        outputs.write("json", |out| {
            json::write(&as_json(&all, args, started.elapsed().as_secs_f64()), out)
        }),
        if outputs.leave_room_for_report() {
            print(|out| Ok(write_report(&all, args.games, out)?))
        } else {
            Ok(())
        },
    ])
}

/// The steps of progress that these rules take, or why they are refused.
fn steps(rules: &Rules, args: &ExactArgs) -> Result<u64> {
    rules.law_cost().map_err(|limit| suggest_run(&limit, rules))?;
    let Rules::Battleships(board) = rules else { return Ok(1) };
    board.check_countable().map_err(|limit| suggest_run(&limit, rules))?;
    if args.heatmap.is_some() && board.placement != Placement::Uniform {
        let limit = Error::setting(
            "placement",
            board.placement,
            "the exact heat map is that of uniform placement",
        );
        return Err(suggest_run(&limit, rules));
    }
    Ok(1 + board.cells() as u64 * if args.heatmap.is_some() { 2 } else { 1 })
}

fn suggest_run(limit: &Error, rules: &Rules) -> Error {
    let mut words = commands::with_rules("run", rules);
    if rules.kind() == Kind::Battleships {
        words.extend(["--strategy", "random", "--heatmap", "cells.csv"].map(String::from));
    }
    Error::Invalid(format!("{limit}\n  To estimate it: {}", commands::pasteable(words)))
}

fn solve(rules: Rules, args: &ExactArgs, progress: &Progress) -> Result<Solved> {
    let layouts = match &rules {
        Rules::Battleships(board) => {
            let counted = board.layouts(args.heatmap.is_some(), || progress.advance(1));
            Some(counted.map_err(|limit| suggest_run(&limit, &rules))?)
        }
        _ => None,
    };
    let mut law = rules.law();
    if let Some(Layouts { count: 0, .. }) = layouts {
        if args.outputs.csv.is_some() {
            return Err(Error::Invalid(format!(
                "{} has no layout, so there is no law for --csv",
                describe(&rules.settings())
            )));
        }
        law = crate::stats::Law::new(Vec::new());
    }
    let mut ranges = Vec::new();
    if let Some(games) = args.games.filter(|_| !law.chances().is_empty()) {
        ranges.push(("mean", law.range_of_mean(games)));
        ranges.extend(
            rules
                .kind()
                .shares()
                .iter()
                .map(|&outcome| (outcome.word(), law.range_of_share(outcome, games))),
        );
    }
    progress.advance(1);
    Ok(Solved { rules, law, layouts, ranges })
}

fn as_json(all: &[Solved], args: &ExactArgs, seconds: f64) -> Json {
    let result = |one: &Solved| {
        let mut result = json::object(one.summary());
        result["law"] = json::array(
            one.law.chances().iter().map(|&(bin, chance)| columns::chance(bin, chance)),
        );
        if let Some(games) = args.games {
            let range = |&(name, Interval { low, high })| {
                (name, json::object(record! { "low" => low, "high" => high }))
            };
            result["experiment"] =
                [("games", games.into())].into_iter().chain(one.ranges.iter().map(range)).collect();
        }
        if args.heatmap.is_some() {
            result["occupied"] = one.occupied().into();
        }
        result
    };
    let mut report = json::object(
        record! { "version" => env!("CARGO_PKG_VERSION"), "game" => args.game.word(), "seconds" => seconds },
    );
    report["results"] = all.iter().map(result).collect();
    report
}
