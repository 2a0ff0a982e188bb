//! `advise`: the chances and the best shots in a position from a real game.

use std::path::Path;

use crate::battleships::analysis::advice::Advice;
use crate::battleships::record::{GameRecord, MarkedBoard};
use crate::battleships::{Placement, Rules};
use crate::cli::args::{AdviseArgs, Invocation, open};
use crate::cli::outputs::{Outputs, Precautions, Replacement, Table};
use crate::cli::page::plots;
use crate::cli::{Failure, Result, interrupts, reports};
use crate::error::Refusal;
use crate::export::{json, rows};
use crate::stop::Stop;

pub(super) fn advise(args: &AdviseArgs, invocation: &Invocation) -> Result<()> {
    interrupts::clean_up_on_signals()?;
    let rules = args.rules.single_board()?;
    if rules.placement() != Some(&Placement::Uniform) {
        return Err(Refusal::new(
            "placement",
            rules.hider(),
            "advise knows only the chances of uniform fleets",
        )
        .into());
    }
    let record = match &args.board {
        Some(path) => of_board(path, &rules)?,
        None => of_shots(args.shots.as_deref().unwrap_or_default(), &rules)?,
    };
    let wanted = [
        (Table::ExactHeatMap, &args.heatmap),
        (Table::Json, &args.whole.json),
        (Table::Html, &args.whole.html),
    ];
    let precautions = Precautions {
        overwrites: args.whole.overwrite,
        resumes: false,
        inputs: args.board.as_slice(),
    };
    let outputs = Outputs::open(&wanted, precautions, &Stop::default())?;
    let (advice, rules) = (&Advice::of(&record)?, &rules.into());
    let written = [
        outputs.write_rows(Table::ExactHeatMap, rows::advised_heat_map(rules, advice)),
        outputs.write(Table::Json, Replacement::Table, &mut |out| {
            json::write_advice(rules, advice, out)
        }),
    ];
    let page = || (reports::advice::verdict(advice), plots::of_advice(advice));
    let shown = outputs.present(
        &|out| reports::advice::write(rules, advice, out),
        &page,
        invocation.again(None),
    );
    Failure::worst(written.into_iter().chain([shown]))
}

pub(super) fn of_shots(text: &str, rules: &Rules) -> Result<GameRecord> {
    GameRecord::of_shots(rules, text)
        .map_err(|cause| Failure::invalid(format!("in --shots, {cause}")))
}

fn of_board(path: &Path, rules: &Rules) -> Result<GameRecord> {
    let damaged =
        |(line, cause)| Failure::failed(format!("{}, line {line}: {cause}", path.display()));
    let board = MarkedBoard::read(open(path)?, rules).map_err(damaged)?;
    board
        .into_record(rules)
        .map_err(|cause| Failure::invalid(format!("{}: {cause}", path.display())))
}
