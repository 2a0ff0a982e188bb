//! The games behind the Gymnasium environments.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyArray4};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rollcast::Game;
use rollcast::battleships::{self, Dealer, Round};

use crate::caller::Inbox;
use crate::errors::exception;
use crate::keywords;
use crate::strategy::{flat_cell, whole_numbers};
use crate::views::{Rules, View, Viewer, Views, array};

/// One environment, which plays the games of a batch in their order.
struct Seat {
    dealer: Dealer,
    seed: u64,
    round: Round,
    /// The steps of this game, with those at cells that were already tried.
    steps: usize,
}

impl Seat {
    fn start(&mut self, seed: u64, index: u64) -> PyResult<()> {
        self.dealer.deal_into(&mut self.round, seed, index).map_err(exception)?;
        (self.seed, self.steps) = (seed, 0);
        Ok(())
    }

    /// A shot at a cell that was already tried takes a step, and changes nothing else.
    #[inline]
    fn step(&mut self, cell: battleships::Cell) {
        if self.round.view().is_untried(cell) {
            let _the_board_shows_it = self.round.fire(cell);
        }
        self.steps += 1;
    }

    /// Whether its game has terminated, and whether it is truncated.
    #[inline]
    fn ending(&self, limits: Limits) -> (bool, bool) {
        let is_over = self.round.is_over();
        (is_over, self.steps >= limits.most_steps || (!is_over && self.steps >= limits.cells))
    }
}

/// The numbers of steps at which a game is truncated.
#[derive(Clone, Copy)]
struct Limits {
    /// The cells of the board. A game that repeats no shot has terminated by then.
    cells: usize,
    /// The limit of Gymnasium's `TimeLimit`, which also marks a game that terminates at that step.
    most_steps: usize,
}

/// Some environments with the same rules.
#[pyclass]
pub struct Games {
    seats: Vec<Seat>,
    #[pyo3(get)]
    rules: Py<Rules>,
    limits: Limits,
}

/// The boards, and the masks of their untried cells.
type Boards<'py> = (Bound<'py, PyArray3<i8>>, Bound<'py, PyArray2<i8>>);
type Board<'py> = (Bound<'py, PyArray2<i8>>, Bound<'py, PyArray1<i8>>);
type Rewards<'py> = Bound<'py, PyArray1<f64>>;
type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pymethods]
impl Games {
    #[new]
    fn new(
        rules: Vec<(String, String)>,
        count: usize,
        most_steps: Option<usize>,
        watcher: Bound<PyAny>,
    ) -> PyResult<Self> {
        let (sweep, inbox) = (keywords::sweep(Game::Battleships, &rules), Inbox::new());
        let caller = inbox.caller();
        let seat_all = move || {
            let mut dealer = Dealer::new(&sweep.board(&|notice| caller.notify(notice))?)?;
            let seat = |_| {
                Ok(Seat { round: dealer.deal(0, 0)?, dealer: dealer.clone(), seed: 0, steps: 0 })
            };
            (0..count.max(1)).map(seat).collect::<rollcast::Result<Vec<_>>>()
        };
        let seats = inbox.serve(&watcher, false, seat_all)?.map_err(exception)?;
        let rules = Rules::new(watcher.py(), seats[0].round.view().rules())?;
        let (rows, columns) = rules.get().shape;
        let limits = Limits { cells: rows * columns, most_steps: most_steps.unwrap_or(usize::MAX) };
        Ok(Self { seats, rules, limits })
    }

    /// Starts a game in one environment, by default its next.
    fn start(&mut self, at: usize, seed: Option<u64>, index: Option<u64>) -> PyResult<()> {
        let seat = &mut self.seats[at];
        let next = if seed.is_some() { 0 } else { seat.round.index() + 1 };
        seat.start(seed.unwrap_or(seat.seed), index.unwrap_or(next))
    }

    /// Steps the first environment. Returns its board and mask, and whether it terminated or was truncated.
    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Board<'py>, bool, bool)> {
        let cell = self.cell(action)?;
        self.seats[0].step(cell);
        let (terminated, truncated) = self.seats[0].ending(self.limits);
        Ok((self.board(py), terminated, truncated))
    }

    /// Steps each environment, or starts its next game if the last step ended one. Returns the boards
    /// and masks, the rewards, and which games terminated or were truncated.
    fn step<'py>(
        &mut self,
        actions: Bound<'py, PyAny>,
    ) -> PyResult<(Boards<'py>, Rewards<'py>, Flags<'py>, Flags<'py>)> {
        let (py, count) = (actions.py(), self.seats.len());
        let (shape, limits) = (self.rules.get().shape, self.limits);
        let goes_on = |seat: &Seat| seat.ending(limits) == (false, false);
        // All actions are checked first, so that a wrong one moves no game. That of an ended game is ignored.
        let actions = whole_numbers(&actions, count, "actions")?;
        for (seat, &action) in self.seats.iter().zip(&actions) {
            if flat_cell(action, shape).is_none() && goes_on(seat) {
                self.cell(action)?;
            }
        }
        let (mut rewards, mut started) = (vec![-1.0; count], Ok(()));
        let (mut terminated, mut truncated) = (vec![false; count], vec![false; count]);
        let boards = self.boards_after(py, |at, seat| {
            if let Some(cell) = flat_cell(actions[at], shape).filter(|_| goes_on(seat)) {
                seat.step(cell);
                (terminated[at], truncated[at]) = seat.ending(limits);
            } else if let Err(error) = seat.start(seat.seed, seat.round.index() + 1) {
                started = Err(error);
            } else {
                rewards[at] = 0.0;
            }
        });
        let [terminated, truncated] = [terminated, truncated].map(|flags| flags.into_pyarray(py));
        started.map(|()| (boards, rewards.into_pyarray(py), terminated, truncated))
    }

    /// The first environment's board and mask.
    fn board<'py>(&self, py: Python<'py>) -> Board<'py> {
        let ((rows, columns), mut board) = (self.rules.get().shape, None);
        let mask = array(py, rows * columns, |mask| {
            board = Some(array(py, [rows, columns], |board| {
                self.seats[0].round.view().fill_board(board);
                mark_untried(board, mask);
            }));
        });
        (board.expect("it was just made"), mask)
    }

    /// The boards and masks of all.
    fn boards<'py>(&mut self, py: Python<'py>) -> Boards<'py> {
        self.boards_after(py, |_, _| ())
    }

    /// The past fleets of all.
    fn pasts<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray4<u8>> {
        Views::pasts(self.rules.bind(py), self.seats.iter().map(|seat| seat.round.view()))
    }

    /// What a strategy would be shown in the first environment.
    fn view(&self, py: Python) -> PyResult<View> {
        let round = &self.seats[0].round;
        Viewer::new(self.rules.bind(py), &round.view(), round.seed())?.show(py, &round.view())
    }

    /// What a batched strategy would be shown.
    fn views(&self, py: Python) -> Views {
        let game = |at: usize| (self.seats[at].round.view(), self.seats[at].round.seed());
        Views::new(self.rules.bind(py), &self.pasts(py), &Vec::from_iter(0..self.seats.len()), game)
    }

    /// Each board as text.
    fn render(&self) -> Vec<String> {
        self.seats.iter().map(|seat| format!("{:?}", seat.round)).collect()
    }
}

impl Games {
    #[inline]
    fn cell(&self, action: i64) -> PyResult<battleships::Cell> {
        let shape @ (rows, columns) = self.rules.get().shape;
        flat_cell(action, shape).ok_or_else(|| {
            let last = rows * columns - 1;
            PyValueError::new_err(format!("invalid action {action}: the cells are 0 to {last}"))
        })
    }

    /// The boards and masks of all, each just after `change`. A thousand games overflow the
    /// processor's cache, so one pass over them is much faster than two.
    fn boards_after<'py>(
        &mut self,
        py: Python<'py>,
        mut change: impl FnMut(usize, &mut Seat),
    ) -> Boards<'py> {
        let ((rows, columns), count, mut boards) = (self.rules.get().shape, self.seats.len(), None);
        let masks = array(py, [count, rows * columns], |masks| {
            boards = Some(array(py, [count, rows, columns], |boards| {
                let each = boards.chunks_exact_mut(rows * columns);
                for (at, (seat, board)) in self.seats.iter_mut().zip(each).enumerate() {
                    change(at, seat);
                    seat.round.view().fill_board(board);
                }
                mark_untried(boards, masks);
            }));
        });
        (boards.expect("they were just made"), masks)
    }
}

fn mark_untried(board: &[i8], mask: &mut [i8]) {
    mask.iter_mut().zip(board).for_each(|(untried, &mark)| *untried = (mark == 0).into());
}
