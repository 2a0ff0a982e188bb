//! The package's functions. Each turns its keywords into a call of the library, as the command does.

use std::num::NonZero;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rollcast::battleships::{Adviser, Contender};
use rollcast::{
    GameReview, Notify, Outputs, PageNotes, Question, Result, Results, Run, Showing, Sweep, Table,
    typed,
};

use crate::caller::{Caller, Inbox};
use crate::errors::exception;
use crate::keywords::{self, COUNT, Keywords};
use crate::strategy::{Entry, PythonStrategy};

/// The result of a call, which renders its tables on demand.
#[pyclass(frozen)]
pub struct Report {
    report: Box<dyn rollcast::Report + Send + Sync>,
    notes: PageNotes,
    /// A replay's game, move by move.
    transcript: Option<Vec<u8>>,
}

#[pymethods]
impl Report {
    /// The bytes that the command writes for the flag of this name.
    fn render<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyBytes>> {
        let (table, mut bytes) = (keywords::table(name)?, Vec::new());
        let rendered = py.detach(|| match table {
            Table::Html => Ok(self.report.render(table, &self.notes, &mut bytes)?),
            _ => self.report.write(table, &mut bytes),
        });
        rendered.map(|()| PyBytes::new(py, &bytes)).map_err(exception)
    }

    /// What the command prints.
    fn text(&self) -> String {
        let transcript = self.transcript.as_deref().map(String::from_utf8_lossy);
        transcript.map_or_else(|| self.report.text(), String::from)
    }

    /// The seed of the games that were just played.
    fn seed(&self) -> Option<u64> {
        self.report.seed()
    }
}

impl Report {
    fn of(report: impl rollcast::Report + Send + Sync + 'static) -> Self {
        Self { report: Box::new(report), notes: PageNotes::default(), transcript: None }
    }

    fn saved(report: impl rollcast::Report + Send + Sync + 'static, to: &Outputs) -> Result<Self> {
        to.save(&report).map(|()| Self::of(report))
    }
}

/// What all the work is given, once it runs.
struct Context<'a> {
    sweep: &'a Sweep,
    contenders: &'a [Contender<'static>],
    outputs: &'a Outputs<'a>,
    notify: Notify<'a>,
    caller: &'a Caller,
}

impl<'a> Context<'a> {
    fn connect(&self, run: Run<'a>) -> Run<'a> {
        let caller = self.caller;
        run.contenders(self.contenders)
            .save_to(self.outputs)
            .stop_on(&caller.stop)
            .on_notice(self.notify)
            .on_progress(move |progress| caller.advance(progress))
    }
}

/// A call whose keywords have been read, so that it needs no Python.
type Work = Box<dyn FnOnce(Context) -> Result<Report> + Send>;

/// Does the command of this name. `watcher` hears of its notices and its progress.
#[pyfunction]
pub fn call(
    command: &str,
    game: &str,
    rules: Vec<(String, String)>,
    entries: Vec<Entry>,
    keywords: Keywords,
    watcher: Bound<PyAny>,
) -> PyResult<Report> {
    let sweep = keywords::sweep(game.parse().map_err(exception)?, &rules);
    let work = match command {
        "run" => batch(&keywords, |run| run.apart())?,
        "compare" => batch(&keywords, |run| run.compare())?,
        "review" => review(&keywords)?,
        "exact" => exact(&keywords)?,
        "advise" => advise(&keywords)?,
        "replay" => replay(&keywords)?,
        "report" => report(&keywords)?,
        _ => return Err(PyValueError::new_err(format!("{command} is no command"))),
    };
    let inputs = sweep.files().into_iter().chain(keywords.path("board")?).collect();
    let mut destinations = keywords.destinations(inputs)?;
    destinations.summed = keywords.get("files", "paths")?.unwrap_or_default();

    let (inbox, forfeits) = (Inbox::new(), keywords.forfeits()?);
    let strategies =
        Vec::from_iter(entries.into_iter().map(|one| PythonStrategy::new(one, forfeits)));
    let contenders = strategies.iter().map(|strategy| strategy.contender(inbox.caller()));
    let (contenders, caller) = (contenders.collect::<PyResult<Vec<_>>>()?, inbox.caller());
    // Only a batch has games to save when it is stopped. A single exact answer cannot be stopped at all.
    let is_batch = matches!(command, "run" | "compare" | "review");
    let (saves, notes) = (is_batch && !destinations.tables.is_empty(), destinations.page.clone());
    let work = move || {
        let notify = &|notice| caller.notify(notice);
        let outputs = &destinations.open(&caller.stop, notify)?;
        work(Context { sweep: &sweep, contenders: &contenders, outputs, notify, caller: &caller })
    };
    // A replay calls its strategy on the thread that it runs on, which must be the calling one.
    let done = match command == "replay" && !strategies.is_empty() {
        true => inbox.work_here(&watcher, work)?,
        false => inbox.serve(&watcher, saves, work)?,
    };
    let blame = |error| PythonStrategy::blame(watcher.py(), &strategies, error);
    done.map(|report| Report { notes, ..report }).map_err(blame)
}

fn batch(keywords: &Keywords, mode: fn(Run) -> Run) -> PyResult<Work> {
    let (batch, lineup, forfeits) = (keywords.batch()?, keywords.lineup()?, keywords.forfeits()?);
    let (precision, baseline) =
        (keywords.get("precision", "a number")?, keywords.text("baseline")?);
    let gate = keywords.get::<[f64; 2]>("sprt", "two gains in shots, such as (0, 0.2)")?;
    let (checks, resumes) = (keywords.is_set("check")?, keywords.is_set("resume")?);
    let verified = keywords.path("verify")?;
    Ok(Box::new(move |context| {
        let mut run = mode(batch.sweep(context.sweep.rules(context.notify)?)).lineup(lineup);
        if let Some(csv) = verified {
            context.connect(run).verify(&csv)?;
            return Results::read(&[csv], baseline.as_deref(), false, context.notify)
                .map(Report::of);
        }
        run = precision.into_iter().fold(run, Run::precision);
        run = baseline.as_deref().into_iter().fold(run, Run::baseline);
        run = gate.into_iter().fold(run, |run, [low, high]| run.gate(low, high));
        run = if forfeits { run.allow_forfeits() } else { run };
        run = if checks { run.check() } else { run };
        run = if resumes { run.resume() } else { run };
        context.connect(run).play().map(Report::of)
    }))
}

fn review(keywords: &Keywords) -> PyResult<Work> {
    let Some(shots) = keywords.text("shots")? else { return batch(keywords, |run| run.review()) };
    Ok(Box::new(move |context| {
        let rules = context.sweep.board(context.notify)?;
        Report::saved(GameReview::of_shots(&rules, &shots)?, context.outputs)
    }))
}

fn exact(keywords: &Keywords) -> PyResult<Work> {
    let batch = keywords.batch()?;
    let (games, players) = (keywords.whole("games", COUNT)?, keywords.whole("players", 2..=16)?);
    Ok(Box::new(move |context| {
        let heat_map = context.outputs.has(Table::HeatMap);
        let question = Question { heat_map, games: games.and_then(NonZero::new), players };
        let run = batch.sweep(context.sweep.rules(context.notify)?);
        context.connect(run).exact(question).map(Report::of)
    }))
}

fn advise(keywords: &Keywords) -> PyResult<Work> {
    let (shots, board) = (keywords.text("shots")?, keywords.path("board")?);
    let strategy = keywords.text("strategy")?;
    Ok(Box::new(move |context| {
        let adviser = Adviser::new(&context.sweep.board(context.notify)?)?;
        let adviser = strategy.iter().try_fold(adviser, |adviser, name| adviser.strategy(name))?;
        let advice = match board {
            Some(path) => adviser.on_board(&path)?,
            None => adviser.on_shots(&shots.unwrap_or_default())?,
        };
        Report::saved(advice, context.outputs)
    }))
}

fn replay(keywords: &Keywords) -> PyResult<Work> {
    let (batch, lineup) = (keywords.batch()?, keywords.lineup()?);
    let dice = keywords.text("dice")?.map(|rolls| {
        typed::rolls(&rolls)
            .map_err(|why| PyValueError::new_err(format!("invalid dice {rolls}: {why}")))
    });
    let (brief, explain) = (keywords.is_set("brief")?, keywords.is_set("explain")?);
    let showing = Showing { brief, explain, dice: dice.transpose()? };
    Ok(Box::new(move |context| {
        let (rules, mut transcript) = (context.sweep.rules(context.notify)?, Vec::new());
        let game =
            context.connect(batch.sweep(rules).lineup(lineup)).replay(&showing, &mut transcript)?;
        Ok(Report { transcript: Some(transcript), ..Report::of(game) })
    }))
}

fn report(keywords: &Keywords) -> PyResult<Work> {
    let files: Vec<PathBuf> = keywords.get("files", "paths")?.unwrap_or_default();
    let (baseline, checks) = (keywords.text("baseline")?, keywords.is_set("check")?);
    Ok(Box::new(move |context| {
        let results = Results::read(&files, baseline.as_deref(), checks, context.notify)?;
        results.checked().and(Report::saved(results, context.outputs))
    }))
}
