//! `run` and `compare`: plan the batch, play it, and deliver what was counted.

// Imports point down this list.
mod deliver;

mod recheck;
mod recorder;
mod resume;
mod verify;

mod stopping;

mod plan;

use std::time::Instant;

pub(super) use plan::Mode;
use plan::Plan;
use recheck::Rechecks;
use recorder::Recorder;

use super::{dismiss_bots, gate, random_seed, warn_of_stand_ins};
use crate::cli::args::{BatchArgs, Invocation};
use crate::cli::outputs::{Outputs, Precautions, Table};
use crate::cli::{Result, interrupts};
use crate::engine::{self, Detail, Options};
use crate::results::HistogramFile;
use crate::stop::Stop;

/// Returns the exit status.
pub(super) fn run(args: &BatchArgs, mode: Mode, invocation: &Invocation) -> Result<u8> {
    let stop = interrupts::listen()?;
    let mut plan = Plan::new(args, mode)?;
    if let Some(csv) = args.outputs.csv.as_ref().filter(|_| args.verify) {
        return verify::verify(&plan, csv, args.seed).map(|()| 0);
    }
    warn_of_stand_ins(&plan.contenders, plan.points.iter().filter_map(|point| point.rules.board()));
    let outputs = open_outputs(args, &stop)?;
    let stored = if args.resume { resume::stored(&outputs)? } else { None };
    let stored_seed = stored.as_ref().and_then(|file| Some(file.groups().first()?.seed()));
    plan.identify(args.seed.or(stored_seed).unwrap_or_else(random_seed), &stop)?;
    let files = match stored {
        Some(stored) => resume::take_up(stored, &mut plan, &outputs)?,
        None => vec![HistogramFile::new(plan.game); plan.points.len()],
    };
    let rechecks = Rechecks::of_stored(&plan, &files);

    let options = Options {
        seed: plan.seed,
        workers: args.work.workers(),
        detail: Detail { results: args.per_game.is_some(), cells: args.heatmap.is_some() },
        checkpoints: plan.schedule().map(|schedule| (schedule, plan.games.start)),
    };
    stopping::refuse_if_out_of_reach(&plan, options, &stop)?;
    let (jobs, owners): (Vec<_>, Vec<_>) = plan.jobs(&files).unzip();
    let mut recorder = Recorder::new(&plan, files, &jobs, &outputs, args.work.progress)?;
    let started = Instant::now();
    interrupts::set_games_to_save(true);
    let ended = engine::run(&jobs, options, &stop, &mut |job, first, tally| {
        recorder.record(owners[job], first, tally)
    });
    let recording = recorder.finish(ended, started.elapsed());

    let rechecks = rechecks.with_first_games(&plan, &recording.files);
    let standing = plan.standing(&recording.files[0]);
    let may_recheck = recording.ended.is_ok();
    let delivery = deliver::Delivery {
        args,
        invocation,
        plan: &plan,
        outputs: &outputs,
        workers: options.workers,
        stop: &stop,
    };
    let delivered = delivery.deliver(recording);
    if may_recheck && !stop.is_requested() {
        rechecks.play(&plan, &stop);
    }
    dismiss_bots(&plan.contenders);
    gate::status(delivered, standing.as_ref(), &outputs)
}

fn open_outputs(args: &BatchArgs, stop: &Stop) -> Result<Outputs> {
    let wanted = [
        (Table::Histogram, &args.outputs.csv),
        (Table::Summary, &args.outputs.summary),
        (Table::Json, &args.outputs.whole.json),
        (Table::Html, &args.outputs.whole.html),
        (Table::Pairs, &args.pairs),
        (Table::Duels, &args.duels),
        (Table::PerGame, &args.per_game),
        (Table::HeatMap, &args.heatmap),
    ];
    let precautions =
        Precautions { overwrites: args.outputs.whole.overwrite, resumes: args.resume, inputs: &[] };
    Outputs::open(&wanted, precautions, stop)
}
