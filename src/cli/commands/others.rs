//! The commands that count no batch of games.

use std::io;
use std::num::NonZero;

use rollcast::battleships::Adviser;
use rollcast::{
    Destinations, Error, Game, HistogramFile, Play, Question, Result, Results, Showing, Table,
    Terminal,
};

use super::{Session, notify};
use crate::cli::args::{
    self, AdviseArgs, ExactArgs, Invocation, LayoutsArgs, MergeArgs, PlayArgs, ReplayArgs,
    ReportArgs, WorstArgs,
};
use crate::cli::signals::{self, while_playing};
use crate::cli::terminal::progress::Style;
use crate::cli::terminal::{LineEditor, print};

pub(super) fn advise(args: &AdviseArgs, invocation: &Invocation) -> Result<()> {
    let (session, sweep) =
        (Session::start(false, invocation)?, args.rules.sweep(Game::Battleships));
    let adviser = args
        .strategy
        .iter()
        .try_fold(Adviser::new(&sweep.board(&notify)?)?, |adviser, name| adviser.strategy(name))?;
    let inputs = sweep.files().into_iter().chain(args.board.clone()).collect();
    let destinations =
        session.destinations(vec![(Table::HeatMap, &args.heatmap)], &args.whole, inputs);
    let follows = args.shots.is_none() && args.board.is_none() && destinations.tables.is_empty();
    if let Some(mut editor) = follows.then(LineEditor::open).flatten() {
        return print(|out| adviser.follow(&mut editor, out));
    }
    let outputs = destinations.open(&session.stop, &notify)?;
    let advice = match &args.board {
        Some(path) => adviser.on_board(path)?,
        None => adviser.on_shots(args.shots.as_deref().unwrap_or_default())?,
    };
    Error::worst([outputs.save(&advice), session.show(&advice, &outputs)])
}

pub(super) fn worst(args: &WorstArgs, invocation: &Invocation) -> Result<()> {
    let (session, sweep) = (Session::start(true, invocation)?, args.rules.sweep(Game::Battleships));
    let (rules, notify) = (sweep.board(&notify)?, |notice| session.notify(notice));
    let tables = [args.histogram.tables(), vec![(Table::Save, &args.save)]].concat();
    let outputs =
        session.destinations(tables, &args.whole, sweep.files()).open(&session.stop, &notify)?;
    let run = args.work.batch(args.games, args.seed).run(rules).lineup(args.strategies.lineup());
    let attempt = while_playing(|| {
        session.connect(run, &outputs, args.work.progress, "games").worst(args.keep)
    })?;
    let shown = if attempt.report.results.is_empty() {
        Ok(())
    } else {
        session.show(&attempt.report, &outputs)
    };
    Error::worst([attempt.into_result().map(drop), shown])
}

pub(super) fn layouts(args: &LayoutsArgs) -> Result<()> {
    let rules = args.rules.sweep(Game::Battleships).board(&notify)?;
    print(|out| {
        args::batch(args.games, args.seed)
            .first(args.first)
            .run(rules)
            .on_notice(notify)
            .write_fleets(out)
    })
}

pub(super) fn replay(args: &ReplayArgs, invocation: &Invocation) -> Result<()> {
    let (session, sweep) =
        (Session::start(args.game.has_strategies(), invocation)?, args.rules.sweep(args.game));
    let run = args::batch(None, args.seed).first(args.index).sweep(sweep.rules(&notify)?);
    let outputs = session
        .destinations(Vec::new(), &args.whole, sweep.files())
        .open(&session.stop, &notify)?;
    let run = session.connect(run.lineup(args.strategies.lineup()), &outputs, Style::None, "games");
    let showing = Showing {
        brief: args.brief,
        explain: args.explain,
        dice: args.dice.clone().map(|rolls| rolls.0),
    };
    match outputs.use_stdout() {
        true => run.replay(&showing, &mut io::sink()).map(drop),
        false => print(|out| run.replay(&showing, out).map(drop)),
    }
}

pub(super) fn play(args: PlayArgs) -> Result<()> {
    let (rules, mut editor) =
        (args.rules.sweep(Game::Battleships).board(&notify)?, LineEditor::open());
    let play = Play {
        rules,
        seed: args.seed,
        strategy: args.strategy,
        against: args.against,
        my_layout: args.my_layout,
    };
    print(|out| play.play(editor.as_mut().map(|editor| editor as &mut dyn Terminal), out, &notify))
}

pub(super) fn exact(args: &ExactArgs, invocation: &Invocation) -> Result<()> {
    let (session, sweep) = (Session::start(false, invocation)?, args.rules.sweep(args.game));
    let (rules, notify) = (sweep.rules(&notify)?, |notice| session.notify(notice));
    let tables = [args.histogram.tables(), vec![(Table::HeatMap, &args.heatmap)]].concat();
    let outputs =
        session.destinations(tables, &args.whole, sweep.files()).open(&session.stop, &notify)?;
    let question = Question {
        heat_map: args.heatmap.is_some(),
        games: args.games.and_then(NonZero::new),
        players: args.players,
    };
    let run = session.connect(
        args.work.batch(None, None).sweep(rules),
        &outputs,
        args.work.progress,
        "steps",
    );
    session.show(&run.exact(question)?, &outputs)
}

pub(super) fn merge(args: MergeArgs) -> Result<()> {
    let destinations = Destinations {
        tables: vec![(Table::Csv, args.csv)],
        overwrite: args.overwrite,
        ..Destinations::default()
    };
    let outputs = destinations.open(&signals::listen(false)?, &notify)?;
    outputs.save_sum(&HistogramFile::sum_of(&args.files, &notify)?)
}

pub(super) fn report(args: &ReportArgs, invocation: &Invocation) -> Result<()> {
    let session = Session::start(false, invocation)?;
    let tables = [args.histogram.tables(), args.rivals.tables()].concat();
    let destinations = session.destinations(tables, &args.whole, Vec::new());
    let outputs =
        Destinations { summed: args.files.clone(), ..destinations }.open(&session.stop, &notify)?;
    let results = Results::read(&args.files, args.baseline.as_deref(), args.check, &notify)?;
    Error::worst([outputs.save(&results), session.show(&results, &outputs), results.checked()])
}
