//! `run`, `compare` and `review`.

use std::io::ErrorKind;

use rollcast::{
    Attempt, Batch, Decision, Error, Game, GameReview, Notice, Outputs, Played, Result, Results,
    Run, Table,
};

use super::{Session, notify};
use crate::cli::args::{BatchArgs, GamesArgs, Invocation, OnFailure, ReviewArgs};
use crate::cli::signals::while_playing;
use crate::cli::terminal::tell;

/// Returns the exit status. `mode` makes the run that of `run` or of `compare`.
pub(super) fn batch(args: &BatchArgs, mode: fn(Run) -> Run, invocation: &Invocation) -> Result<u8> {
    let (session, sweep) = (Session::start(true, invocation)?, args.rules.sweep(args.game));
    let batch = args
        .shard
        .into_iter()
        .fold(args.games.batch(), |batch, (part, parts)| Batch::shard(batch, part, parts));
    let rules = sweep.rules(&notify)?;
    let new_run = || {
        args.games.apply(mode(batch.simd(&args.simd).sweep(rules)).lineup(args.strategies.lineup()))
    };
    if let Some(csv) = args.histogram.csv.as_ref().filter(|_| args.verify) {
        return new_run().on_notice(notify).verify(csv).map(|()| 0);
    }
    let tables = [
        args.histogram.tables(),
        args.rivals.tables(),
        args.games.tables(),
        vec![(Table::HeatMap, &args.heatmap)],
    ];
    let notify = |notice| session.notify(notice);
    let outputs = session
        .destinations(tables.concat(), &args.whole, sweep.files())
        .open(&session.stop, &notify)?;
    let run = if args.resume { new_run().resume() } else { new_run() };
    play(if args.check { run.check() } else { run }, &args.games, &session, &outputs)
}

/// Returns the exit status.
pub(super) fn review(args: &ReviewArgs, invocation: &Invocation) -> Result<u8> {
    let (session, sweep) = (Session::start(true, invocation)?, args.rules.sweep(Game::Battleships));
    let rules = sweep.board(&notify)?;
    let tables = [
        vec![(Table::Summary, &args.summary), (Table::Mistakes, &args.mistakes)],
        args.rivals.tables(),
        args.games.tables(),
    ];
    let notify = |notice| session.notify(notice);
    let outputs = session
        .destinations(tables.concat(), &args.whole, sweep.files())
        .open(&session.stop, &notify)?;
    if let Some(shots) = &args.shots {
        let review = GameReview::of_shots(&rules, shots)?;
        return Error::worst([outputs.save(&review), session.show(&review, &outputs)]).map(|()| 0);
    }
    let run = args.games.batch().run(rules).review().lineup(args.strategies.lineup());
    play(args.games.apply(run), &args.games, &session, &outputs)
}

fn play<'a>(
    run: Run<'a>,
    args: &GamesArgs,
    session: &'a Session,
    outputs: &'a Outputs,
) -> Result<u8> {
    let run = session.connect(run, outputs, args.work.progress, "games");
    let Attempt { report: results, failure } =
        while_playing(|| run.attempt()).map_err(|error| with_advice(error, args))?;
    let has_games = !results.estimates.is_empty();
    let shown = if has_games { session.show(&results, outputs) } else { Ok(()) };
    // A table on standard output must not hide a gate's verdict, or why figures are missing.
    if outputs.use_stdout() {
        results.gate.iter().for_each(|_| tell(&results.verdict));
        results.left_out().into_iter().for_each(|note| notify(Notice::Warning(note.into())));
    }
    let stopped = results.played.as_ref().filter(|played| played.partial && has_games);
    // Playing on would meet the same fault of an output, unless its reader was only slow.
    let cannot_write =
        matches!(&failure, Some(error @ Error::Io { .. }) if !error.is_io(ErrorKind::TimedOut));
    if let Some(played) = stopped.filter(|_| !cannot_write) {
        tell_how_to_go_on(&results, played, session.invocation, outputs);
    }
    let ended =
        Error::worst([failure.map_or(Ok(()), |error| Err(with_advice(error, args))), shown]);
    match (ended, results.gate.map(|gate| gate.decision)) {
        (ended, None) => ended.map(|()| 0),
        // A reader who has left does not change a verdict.
        (Err(error), _) if !error.is_io(ErrorKind::BrokenPipe) => Err(error),
        (_, Some(Some(Decision::High))) => Ok(0),
        (_, Some(Some(Decision::Low))) => Ok(3),
        (_, Some(None)) => Ok(4),
    }
}

fn with_advice(mut error: Error, args: &GamesArgs) -> Error {
    if let Error::Strategy { reason, .. } = &mut error
        && args.on_failure == OnFailure::Stop
    {
        *reason += "\n  To count such a game as lost and play on, add --on-failure forfeit.";
    }
    error
}

fn tell_how_to_go_on(
    results: &Results,
    played: &Played,
    invocation: &Invocation,
    outputs: &Outputs,
) {
    let seed = ["--seed".into(), played.seed.to_string()];
    let unstored = ["per-game", "heatmap", "moves", "failures", "seed"];
    if outputs.file(Table::Csv).is_some() {
        let without = [&unstored[..], &["resume"]].concat();
        return tell(format_args!(
            "To resume: {}",
            invocation.changed(&without, &[&seed[..], &["--resume".into()]].concat())
        ));
    } else if results.estimates[0].review.is_some() {
        return;
    }
    if let Some(rest) = &played.unplayed {
        // The outputs go too, or the rest would replace what was just saved.
        let without = [
            &unstored[..],
            &[
                "csv", "summary", "json", "html", "ranking", "pairs", "duels", "first", "games",
                "shard",
            ],
        ]
        .concat();
        let range = [
            "--first".into(),
            rest.start.to_string(),
            "-n".into(),
            (rest.end - rest.start).to_string(),
        ];
        tell(format_args!(
            "To play the rest: {}",
            invocation.changed(&without, &[&seed[..], &range].concat())
        ));
    }
    tell("With --csv FILE, a run can be resumed.");
}
