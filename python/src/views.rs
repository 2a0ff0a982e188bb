//! What a Python strategy is shown. Each view has arrays of its own, so one that is kept never changes.

use numpy::ndarray::IntoDimension;
use numpy::{Element, PyArray, PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rollcast::battleships;

/// A new array, whose elements `fill` writes in reading order.
#[expect(unsafe_code, reason = "a checked borrow takes longer than a whole shot")]
#[inline]
pub fn array<T: Element, D: IntoDimension>(
    py: Python<'_>,
    shape: D,
    fill: impl FnOnce(&mut [T]),
) -> Bound<'_, PyArray<T, D::Dim>> {
    let array = PyArray::zeros(py, shape, false);
    // SAFETY: nothing else refers to an array that was just made.
    fill(unsafe { array.as_slice_mut() }.expect("a new array is contiguous"));
    array
}

/// An array with so many elements for each of the views, which `fill` writes.
#[inline]
fn stacked<'py, 'a, T: Element, D: IntoDimension>(
    py: Python<'py>,
    shape: D,
    views: impl ExactSizeIterator<Item = battleships::View<'a>>,
    fill: impl Fn(&battleships::View<'a>, &mut [T]),
) -> Bound<'py, PyArray<T, D::Dim>> {
    array(py, shape, |all| {
        let each = all.len() / views.len().max(1);
        all.chunks_exact_mut(each.max(1)).zip(views).for_each(|(part, view)| fill(&view, part));
    })
}

/// Draws each past fleet on a board of its own, with the ships numbered from 1.
fn fill_past(view: &battleships::View, boards: &mut [u8]) {
    let (rows, columns) = (view.rules().size(), view.rules().width());
    for (fleet, board) in view.past().iter().zip(boards.chunks_exact_mut(rows * columns)) {
        for (number, ship) in (1..).zip(fleet) {
            ship.cells.iter().for_each(|cell| board[cell.row * columns + cell.column] = number);
        }
    }
}

/// Writes the length of each ship of the fleet that may be afloat, and leaves 0 for the others.
fn fill_afloat(view: &battleships::View, lengths: &mut [i64]) {
    let (mut last, mut equals) = (0, 0);
    for (place, &ship) in lengths.iter_mut().zip(view.rules().fleet()).rev() {
        (last, equals) = (ship, if ship == last { equals + 1 } else { 0 });
        *place = if equals < view.count_afloat(ship) { ship as i64 } else { 0 };
    }
}

fn read_only<T, D>(array: Bound<PyArray<T, D>>) -> PyResult<Py<PyArray<T, D>>> {
    array.call_method1(pyo3::intern!(array.py(), "setflags"), (false,))?;
    Ok(array.unbind())
}

/// The rules that a strategy is told.
#[pyclass(frozen, get_all, module = "rollcast")]
pub struct Rules {
    /// The rows and the columns of the board.
    pub shape: (usize, usize),
    /// The lengths of the ships, longest first.
    fleet: Py<PyTuple>,
    /// Whether ships may touch, as the keyword `touching` spells it.
    touching: String,
    /// What the shooter is told, as the keyword `feedback` spells it.
    feedback: String,
    /// The number of past fleets.
    pub past: usize,
}

impl Rules {
    pub fn new(py: Python, rules: &battleships::Rules) -> PyResult<Py<Self>> {
        let rules = Self {
            shape: (rules.size(), rules.width()),
            fleet: PyTuple::new(py, rules.fleet())?.unbind(),
            touching: rules.touching().to_string(),
            feedback: rules.feedback().to_string(),
            past: rules.past(),
        };
        Py::new(py, rules)
    }
}

#[pymethods]
impl Rules {
    fn __repr__(&self) -> String {
        let Self { shape, fleet, touching, feedback, past } = self;
        format!(
            "Rules(shape={shape:?}, fleet={fleet}, touching='{touching}', feedback='{feedback}', past={past})"
        )
    }
}

/// One game as the shooter knows it. It never changes, so it may be kept.
#[pyclass(frozen, get_all, module = "rollcast")]
pub struct View {
    /// int8 (rows, columns): 0 untried, 1 miss, 2 hit, 3 hit and known to be part of a sunk ship.
    board: Py<PyArray2<i8>>,
    /// bool (rows, columns): untried, and not ruled out by the shared deductions.
    possible: Py<PyArray2<bool>>,
    /// The lengths of the ships that may be afloat, longest first.
    afloat: Py<PyTuple>,
    /// uint8 (fleets, rows, columns): 0 for water, and else the ship's number, from 1 for the longest.
    past: Py<PyArray3<u8>>,
    /// The game's seed for the strategy's own random choices.
    seed: u32,
    /// The rules of the game.
    rules: Py<Rules>,
}

/// Makes the views of one game, which share what has not changed.
pub struct Viewer {
    rules: Py<Rules>,
    past: Py<PyArray3<u8>>,
    seed: u32,
    /// The last lengths, with their number. Ships only ever leave, so the same number means the same ships.
    afloat: (Py<PyTuple>, usize),
}

impl Viewer {
    pub fn new(rules: &Bound<Rules>, view: &battleships::View, seed: u32) -> PyResult<Self> {
        let (py, &Rules { shape: (rows, columns), past, .. }) = (rules.py(), rules.get());
        let past = read_only(array(py, [past, rows, columns], |past| fill_past(view, past)))?;
        Ok(Self {
            rules: rules.clone().unbind(),
            past,
            seed,
            afloat: (PyTuple::empty(py).unbind(), 0),
        })
    }

    pub fn show(&mut self, py: Python, view: &battleships::View) -> PyResult<View> {
        let (shape, ships) = (self.rules.get().shape, view.afloat().count());
        if ships != self.afloat.1 {
            let lengths = Vec::from_iter(view.afloat());
            self.afloat = (PyTuple::new(py, lengths.into_iter().rev())?.unbind(), ships);
        }
        Ok(View {
            board: array(py, shape, |board| view.fill_board(board)).unbind(),
            possible: array(py, shape, |possible| view.fill_possible(possible)).unbind(),
            afloat: self.afloat.0.clone_ref(py),
            past: self.past.clone_ref(py),
            seed: self.seed,
            rules: self.rules.clone_ref(py),
        })
    }
}

/// Many games at once, as arrays whose first axis is the game. They never change, so they may be kept.
#[pyclass(frozen, module = "rollcast")]
pub struct Views {
    /// int8 (games, rows, columns), marked as in a View.
    #[pyo3(get)]
    board: Py<PyArray3<i8>>,
    /// bool (games, rows, columns): untried, and not ruled out by the shared deductions.
    #[pyo3(get)]
    possible: Py<PyArray3<bool>>,
    /// int64 (games, ships): the lengths of the fleet, longest first, with 0 for a ship known to be sunk.
    #[pyo3(get)]
    afloat: Py<PyArray2<i64>>,
    /// uint32 (games,): each game's seed for the strategy's own random choices.
    #[pyo3(get)]
    seed: Py<PyArray1<u32>>,
    /// The rules of the games.
    #[pyo3(get)]
    rules: Py<Rules>,
    /// The past fleets of all the games that began together. They are large, so `past` picks on demand.
    pasts: Py<PyArray4<u8>>,
    /// Which of those games these are.
    places: Vec<usize>,
}

impl Views {
    /// The past fleets of some games, for [`Self::new`].
    pub fn pasts<'py, 'a>(
        rules: &Bound<'py, Rules>,
        views: impl ExactSizeIterator<Item = battleships::View<'a>>,
    ) -> Bound<'py, PyArray4<u8>> {
        let &Rules { shape: (rows, columns), past, .. } = rules.get();
        stacked(rules.py(), [views.len(), past, rows, columns], views, fill_past)
    }

    /// The games at these `places` among those of `pasts`. `game` gives the view and the seed of each.
    pub fn new<'a>(
        rules: &Bound<Rules>,
        pasts: &Bound<PyArray4<u8>>,
        places: &[usize],
        game: impl Fn(usize) -> (battleships::View<'a>, u32),
    ) -> Self {
        let (py, (rows, columns)) = (rules.py(), rules.get().shape);
        let (views, shape) =
            (|| places.iter().map(|&at| game(at).0), [places.len(), rows, columns]);
        let ships = rules.get().fleet.bind(py).len();
        Self {
            board: stacked(py, shape, views(), battleships::View::fill_board).unbind(),
            possible: stacked(py, shape, views(), battleships::View::fill_possible).unbind(),
            afloat: stacked(py, [places.len(), ships], views(), fill_afloat).unbind(),
            seed: PyArray1::from_iter(py, places.iter().map(|&at| game(at).1)).unbind(),
            rules: rules.clone().unbind(),
            pasts: pasts.clone().unbind(),
            places: places.into(),
        }
    }
}

#[pymethods]
impl Views {
    /// uint8 (games, fleets, rows, columns), marked as in a View.
    #[getter]
    fn past<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.pasts.bind(py).call_method1("take", (self.places.clone(), 0))
    }

    fn __len__(&self) -> usize {
        self.places.len()
    }
}
