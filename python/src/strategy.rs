//! A Python function or object as a contender.

use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::{PyKeyboardInterrupt, PyTypeError, PyValueError};
use pyo3::prelude::*;
use rollcast::battleships::{self, Answer, Cell, Contender, Round, Strategy};
use rollcast::{Error, Stop};

use crate::caller::Caller;
use crate::errors::exception;
use crate::views::{Rules, Viewer, Views};

/// The fields of `_strategies.Entry`.
#[derive(FromPyObject)]
pub struct Entry {
    name: String,
    aim: Py<PyAny>,
    begin: Option<Py<PyAny>>,
    hear: Option<Py<PyAny>>,
    /// This is `None` for a strategy that takes one game at a time.
    batch_size: Option<u64>,
}

pub struct PythonStrategy {
    entry: Entry,
    /// Whether it plays on after a game has failed.
    forfeits: bool,
    /// The exceptions that may have ended the work, each with its game if that is known.
    raised: Mutex<Vec<(Option<u64>, PyErr)>>,
}

/// Why a game cannot go on.
enum Failure {
    Raised(PyErr),
    IllegalShot(String),
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl PythonStrategy {
    pub fn new(entry: Entry, forfeits: bool) -> Arc<Self> {
        Arc::new(Self { entry, forfeits, raised: Mutex::default() })
    }

    /// The contender for work that runs on the calling thread.
    pub fn shot_by_shot(self: &Arc<Self>) -> PyResult<Contender<'static>> {
        let strategy = self.clone();
        let make = move |_: &_| ShotByShot { strategy: strategy.clone(), seed: 0, viewer: None };
        Contender::custom(&self.entry.name, make).map_err(|error| {
            let advice = "To choose the name, pass a dict such as {'mine': function}";
            PyValueError::new_err(format!("invalid strategy: {error}. {advice}"))
        })
    }

    /// The contender for a batch, whose workers send its games to the calling thread.
    pub fn contender(self: &Arc<Self>, caller: Caller) -> PyResult<Contender<'static>> {
        let strategy = self.clone();
        let play = move |rounds: &mut Vec<Round>, stop: &Stop| {
            let (strategy, mut lent, stop) =
                (strategy.clone(), std::mem::take(rounds), stop.clone());
            let played = caller.ask(move |py| {
                let started = Instant::now();
                strategy.play(py, &mut lent, &stop).map(|()| (lent, started.elapsed()))
            });
            let time;
            (*rounds, time) = played.unwrap_or_default();
            time
        };
        self.shot_by_shot()?.batched(self.entry.batch_size.unwrap_or(1), play).map_err(exception)
    }

    /// The exception for an error of the library: the strategy's own, if one of these raised it.
    pub fn blame(py: Python, all: &[Arc<Self>], error: Error) -> PyErr {
        let (name, game) = match &error {
            Error::Strategy { name, game, .. } => (Some(name), Some(*game)),
            _ => (None, None),
        };
        let suspects = all.iter().filter(|one| name == Some(&one.entry.name));
        let own = suspects.filter_map(|one| one.take_exception(game)).next();
        let error = exception(error);
        match own {
            Some(own) if own.is_instance_of::<PyKeyboardInterrupt>(py) => own,
            Some(own) => match error.value(py).call_method1("_annotate", (own.value(py),)) {
                Ok(_) => own,
                Err(_) => error,
            },
            None => error,
        }
    }

    /// The exception that it raised in this game.
    pub fn take_exception(&self, game: Option<u64>) -> Option<PyErr> {
        let mut raised = self.raised();
        let at = raised.iter().position(|one| one.0.is_none() || one.0 == game)?;
        Some(raised.swap_remove(at).1)
    }

    fn raised(&self) -> MutexGuard<'_, Vec<(Option<u64>, PyErr)>> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Plays the rounds to their ends, or up to the first that fails. Only Ctrl-C makes this fail.
    fn play(&self, py: Python, rounds: &mut [Round], stop: &Stop) -> PyResult<()> {
        let Some(first) = rounds.first() else { return Ok(()) };
        let rules = Rules::new(py, first.view().rules())?.into_bound(py);
        for some in rounds.chunks_mut(self.entry.batch_size.unwrap_or(1) as usize) {
            let goes_on = match self.entry.batch_size {
                Some(_) => self.play_side_by_side(&rules, some, stop)?,
                None => match self.play_alone(&rules, &mut some[0], stop) {
                    Ok(()) => true,
                    Err(failure) => self.give_up(py, &mut some[0], failure)?,
                },
            };
            if !goes_on || stop.is_requested() {
                break;
            }
        }
        Ok(())
    }

    fn play_alone(
        &self,
        rules: &Bound<Rules>,
        round: &mut Round,
        stop: &Stop,
    ) -> Result<(), Failure> {
        let (py, mut viewer) = (rules.py(), Viewer::new(rules, &round.view(), round.seed())?);
        self.begin(py, round.seed())?;
        while !round.is_over() && !stop.is_requested() {
            let cell = self.aim(py, &mut viewer, &round.view())?;
            self.hear(py, cell, fire(round, cell)?)?;
        }
        Ok(())
    }

    /// Returns whether later games are still wanted.
    fn play_side_by_side(
        &self,
        rules: &Bound<Rules>,
        rounds: &mut [Round],
        stop: &Stop,
    ) -> PyResult<bool> {
        let (py, pasts) = (rules.py(), Views::pasts(rules, rounds.iter().map(Round::view)));
        let aim = |rounds: &[Round], places: &[usize]| {
            let views =
                Views::new(rules, &pasts, places, |at| (rounds[at].view(), rounds[at].seed()));
            self.aim_all(py, views, places.len())
        };
        let (mut playing, mut end) = (Vec::from_iter(0..rounds.len()), rounds.len());
        while !playing.is_empty() && !stop.is_requested() {
            let mut failures = Vec::new();
            match aim(rounds, &playing) {
                Ok(cells) => {
                    for (&at, flat) in playing.iter().zip(cells) {
                        let cell = cell_at(flat, rules.get().shape);
                        if let Err(failure) = cell.and_then(|cell| fire(&mut rounds[at], cell)) {
                            failures.push((at, failure));
                        }
                    }
                }
                Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => return Err(error),
                // Asking about each game alone finds those that are to blame. If none is, all are.
                Err(error) => {
                    for &at in playing.iter().filter(|_| playing.len() > 1) {
                        let Err(own) = aim(rounds, &[at]) else { continue };
                        let ends = !self.forfeits || own.is_instance_of::<PyKeyboardInterrupt>(py);
                        failures.push((at, Failure::Raised(own)));
                        if ends {
                            break;
                        }
                    }
                    if failures.is_empty() {
                        failures.extend(playing.iter().map(|&at| (at, error.clone_ref(py).into())));
                    }
                }
            }
            for (at, failure) in failures {
                if at < end && !self.give_up(py, &mut rounds[at], failure)? {
                    end = at;
                }
            }
            playing.retain(|&at| at < end && !rounds[at].is_over());
        }
        Ok(end == rounds.len())
    }

    /// Ends a round that has failed, and returns whether later games are still wanted.
    fn give_up(&self, py: Python, round: &mut Round, failure: Failure) -> PyResult<bool> {
        round.give_up(&failure.reason());
        match failure {
            Failure::Raised(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => {
                return Err(error);
            }
            Failure::Raised(error) if !self.forfeits => {
                self.raised().push((Some(round.index()), error))
            }
            _ => {}
        }
        Ok(self.forfeits)
    }

    fn begin(&self, py: Python, seed: u32) -> PyResult<()> {
        self.entry.begin.iter().try_for_each(|begin| begin.call1(py, (seed,)).map(drop))
    }

    fn hear(&self, py: Python, cell: Cell, answer: Answer) -> PyResult<()> {
        let tell = |hear: &Py<PyAny>| hear.call1(py, ((cell.row, cell.column), answer.to_string()));
        self.entry.hear.iter().try_for_each(|hear| tell(hear).map(drop))
    }

    fn aim(
        &self,
        py: Python,
        viewer: &mut Viewer,
        view: &battleships::View,
    ) -> Result<Cell, Failure> {
        let chosen = self.entry.aim.bind(py).call1((viewer.show(py, view)?,))?;
        let shape @ (rows, columns) = (view.rules().size(), view.rules().width());
        let [row, column] = if let Ok(pair) = chosen.extract::<(i64, i64)>() {
            pair.into()
        } else if let Ok(flat) = chosen.extract() {
            return cell_at(flat, shape);
        } else if let Ok(pair) = chosen.extract::<[i64; 2]>() {
            pair
        } else {
            let wanted = "a strategy must return (row, column) or a flat cell, in whole numbers";
            return Err(PyTypeError::new_err(format!("{wanted}, not {}", chosen.repr()?)).into());
        };
        if !((0..rows as i64).contains(&row) && (0..columns as i64).contains(&column)) {
            return Err(off_the_board(format_args!("({row}, {column})")));
        }
        Ok(Cell { row: row as usize, column: column as usize })
    }

    /// The flat cell for each of so many games.
    fn aim_all(&self, py: Python, views: Views, games: usize) -> PyResult<Vec<i64>> {
        whole_numbers(
            &self.entry.aim.bind(py).call1((views,))?,
            games,
            "a batched strategy's result",
        )
    }
}

impl Failure {
    fn reason(&self) -> String {
        match self {
            Self::Raised(error) => format!("it raised {error}"),
            Self::IllegalShot(reason) => reason.clone(),
        }
    }
}

fn off_the_board(cell: impl std::fmt::Display) -> Failure {
    Failure::IllegalShot(format!("it fired at {cell}, which is off the board"))
}

#[inline]
fn cell_at(flat: i64, shape: (usize, usize)) -> Result<Cell, Failure> {
    flat_cell(flat, shape).ok_or_else(|| off_the_board(format_args!("cell {flat}")))
}

/// The cell of this number in reading order, if the board has one.
#[inline]
pub fn flat_cell(flat: i64, (rows, columns): (usize, usize)) -> Option<Cell> {
    let flat = usize::try_from(flat).ok().filter(|&flat| flat < rows * columns)?;
    Some(Cell { row: flat / columns, column: flat % columns })
}

#[inline]
fn fire(round: &mut Round, cell: Cell) -> Result<Answer, Failure> {
    round.fire(cell).map_err(|error| Failure::IllegalShot(error.to_string()))
}

/// Reads anything that NumPy takes for an array of so many whole numbers.
pub fn whole_numbers(value: &Bound<PyAny>, count: usize, what: &str) -> PyResult<Vec<i64>> {
    let plain = value.cast::<PyArray1<i64>>().ok().and_then(|array| array.to_vec().ok());
    if let Some(numbers) = plain.filter(|numbers| numbers.len() == count) {
        return Ok(numbers);
    }
    let array = value.py().import("numpy")?.call_method1("asarray", (value,))?;
    let (shape, dtype) = (array.getattr("shape")?, array.getattr("dtype")?);
    let wanted = format!("{what} must be a flat cell for each game");
    if !"iu".contains(dtype.getattr("kind")?.extract::<char>()?) {
        return Err(PyTypeError::new_err(format!("{wanted}, in whole numbers, not {dtype}")));
    } else if !shape.eq((count,))? {
        return Err(PyValueError::new_err(format!("{wanted}, with shape ({count},), not {shape}")));
    }
    array.call_method0("tolist")?.extract()
}

/// A Python strategy behind the library's trait, for replays and bots.
struct ShotByShot {
    strategy: Arc<PythonStrategy>,
    seed: u32,
    viewer: Option<Viewer>,
}

impl PythonStrategy {
    /// The trait has no other way to fail than to unwind, which the library catches.
    fn or_unwind<T>(&self, call: impl FnOnce(Python) -> Result<T, Failure>) -> T {
        Python::attach(call).unwrap_or_else(|failure| {
            let reason = failure.reason();
            if let Failure::Raised(error) = failure {
                self.raised().push((None, error));
            }
            resume_unwind(Box::new(reason))
        })
    }
}

impl Strategy for ShotByShot {
    fn begin(&mut self, seed: u32) {
        (self.seed, self.viewer) = (seed, None);
        self.strategy.or_unwind(|py| Ok(self.strategy.begin(py, seed)?));
    }

    fn aim(&mut self, view: &battleships::View) -> Cell {
        let Self { strategy, seed, viewer } = self;
        strategy.or_unwind(|py| {
            let rules = || Rules::new(py, view.rules()).map(|rules| rules.into_bound(py));
            if strategy.entry.batch_size.is_some() {
                let rules = rules()?;
                let pasts = Views::pasts(&rules, [*view].into_iter());
                let views = Views::new(&rules, &pasts, &[0], |_| (*view, *seed));
                return cell_at(strategy.aim_all(py, views, 1)?[0], rules.get().shape);
            }
            let viewer = match viewer {
                Some(viewer) => viewer,
                None => viewer.insert(Viewer::new(&rules()?, view, *seed)?),
            };
            strategy.aim(py, viewer, view)
        })
    }

    fn hear(&mut self, cell: Cell, answer: Answer) {
        self.strategy.or_unwind(|py| Ok(self.strategy.hear(py, cell, answer)?));
    }
}
