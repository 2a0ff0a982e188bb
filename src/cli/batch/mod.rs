//! `run` and `compare`: plan the batch, play it, and deliver what was counted.

mod entries;
mod plan;
mod recorder;
mod resume;

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use entries::Entries;
use plan::Plan;
use recorder::Recorder;

use super::args::BatchArgs;
use super::laws::Laws;
use super::outputs::{Outputs, worst};
use super::report::{Played, Report};
use super::{commands, signals, tell};
use crate::engine::{self, Detail, Job, Settings};
use crate::error::{Error, Result};
use crate::tables::{Findings, Ledger, columns};
use crate::text::counted;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Each strategy on its own.
    Run,
    /// The strategies together, with their differences.
    Compare,
}

/// Short enough to type. The standard library keys each `RandomState` from the system's entropy.
pub(super) fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

pub(super) fn run(args: &BatchArgs, mode: Mode) -> Result<()> {
    refuse_misfits(args, mode)?;
    let stop = signals::listen()?;
    let entries = Entries::new(args, mode)?;
    let more = [("pairs", &args.pairs), ("per-game", &args.per_game), ("heatmap", &args.heatmap)];
    let outputs = Outputs::open(&args.outputs, &more, &[])?;
    let stored = if args.resume { resume::stored(&outputs)? } else { None };
    let stored_seed = stored.as_ref().and_then(|ledger| Some(ledger.setups().next()?.seed));
    let plan =
        Plan::new(args, entries, args.seed.or(stored_seed).unwrap_or_else(random_seed), &stop)?;
    if let Some(stored) = &stored {
        resume::check(stored, &plan, &outputs)?;
        tell(format_args!("Resuming after {}.", counted(plan.games_in(stored), "game")));
    }
    let ledger = stored.unwrap_or_else(|| Ledger::new(args.game));
    let (jobs, owners): (Vec<Job>, Vec<usize>) = plan.jobs(&ledger).unzip();

    let settings = Settings {
        seed: plan.seed,
        threads: args.work.threads(),
        detail: Detail { results: args.per_game.is_some(), cells: args.heatmap.is_some() },
        checkpoints_from: plan.precision.map(|_| plan.games.start),
    };
    plan.check_precision(settings, &stop)?;
    let mut recorder = Recorder::new(&plan, ledger, &jobs, &outputs, args.work.progress, &stop)?;
    let started = Instant::now();
    signals::set_work_to_save(true);
    let ended = engine::run(&jobs, settings, &stop, |job, first, tally| {
        recorder.record(owners[job], first, tally)
    });
    let (ledger, tallies, streamed) = recorder.finish();
    let unfinished =
        plan.jobs(&ledger).next().map(|(job, point)| (job.games.start, &plan.points[point]));
    let played = Played {
        plan_is_finished: unfinished.is_none(),
        seconds: started.elapsed().as_secs_f64(),
        threads: ended.as_ref().ok().copied().or(settings.threads),
        backend: plan.backend,
        games: tallies.iter().map(|tally| tally.games).sum(),
        rates: plan.rates(&tallies),
        precision: plan
            .precision
            .map(|precision| (precision, plan.points_short_of_precision(&ledger))),
    };
    // A scheduler signals the bots too, and they may go first.
    let is_collateral = |error: &Error| stop.requested() && matches!(error, Error::Strategy { .. });
    let ended = ended.err().filter(|error| !is_collateral(error)).map_or(Ok(()), Err);
    let ended = ended.map_err(|error| match unfinished {
        Some((_, point)) => {
            commands::with_replay(error, &point.setups[0].rules, &plan.contenders, plan.seed)
        }
        None => error,
    });

    if ledger.is_empty() {
        // A shard of no games still owes `merge` a file. Otherwise an older file is worth more.
        let header = |out: &mut dyn std::io::Write| columns::write_ledger(&ledger, out);
        let written = if played.plan_is_finished { outputs.write("csv", header) } else { Ok(()) };
        if ended.is_ok() {
            tell(if played.plan_is_finished {
                "This shard holds no games."
            } else {
                "Stopped before any game was finished."
            });
        }
        return worst([ended, streamed, written]);
    }
    let saved = outputs.write("csv", |out| columns::write_ledger(&ledger, out));
    let findings = Findings::of(&ledger)?;
    let tables = worst([
        outputs.write_findings(&findings),
        outputs.write_rows("heatmap", plan.heatmap(&tallies)),
    ]);
    signals::set_work_to_save(false);
    let reader_left = ended.as_ref().is_err_and(Error::is_broken_pipe);
    let laws = Laws::of(
        &findings,
        &plan.contenders,
        args.check && played.plan_is_finished,
        played.seconds,
        settings.threads,
    )?;
    let report = Report {
        findings: &findings,
        laws: &laws,
        contenders: &plan.contenders,
        batch: Some(&played),
    };
    let delivered = report.deliver(&outputs);
    if let Some((next_game, _)) = unfinished.filter(|_| !reader_left) {
        let can_resume = saved.is_ok() && outputs.get("csv").is_some_and(|csv| csv.is_file());
        tell(format_args!(
            "Stopped after {}: the outputs are partial.",
            counted(played.games, "game")
        ));
        if can_resume || !matches!(ended, Err(Error::Io { .. })) {
            tell(resume::advice(args, &plan, can_resume, next_game));
        }
    }
    worst([ended, saved, streamed, tables, delivered])
}

/// Refuses flags that do not go with the command, the game or each other.
fn refuse_misfits(args: &BatchArgs, mode: Mode) -> Result<()> {
    let game = args.game;
    let lost_on_resume = |flag| {
        format!(
            "--{flag} cannot go with --resume: it cannot be rebuilt from the histogram of the games already played"
        )
    };
    let misfit = if mode == Mode::Compare && !game.has_strategies() {
        format!("{game} has no strategies to compare; compare takes battleships")
    } else if mode == Mode::Run && args.pairs.is_some() {
        "--pairs needs paired games: use compare instead of run".into()
    } else if args.heatmap.is_some() && !game.has_strategies() {
        "--heatmap is for battleships".into()
    } else if args.resume && args.per_game.is_some() {
        lost_on_resume("per-game")
    } else if args.resume && args.heatmap.is_some() {
        lost_on_resume("heatmap")
    } else {
        return Ok(());
    };
    Err(Error::Invalid(misfit))
}
