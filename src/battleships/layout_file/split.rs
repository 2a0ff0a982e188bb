//! Finds the fleet in the marks of a grid: first the water, and then the ships, by backtracking.

use std::borrow::Cow;

use super::reader::commonest;
use super::ships::{ADVICE, checked};
use crate::battleships::answer::from_end_to_end;
use crate::battleships::geometry::{Axis, Halo, Hull};
use crate::battleships::{Cell, Rules};
use crate::text::{counted, list, quoted};

/// The most ships that a search may try to place, which bounds its time.
const MOST_STEPS: usize = 100_000;

/// The marks that may all be water in one grid.
const USUAL_WATER: [&str; 6] = [".", "0", "~", "-", "_", ""];

/// Finds the fleet in the marks of a grid, which are in reading order. Any mark may be the water: it is
/// the one that leaves as many cells as the fleet has. An empty cell is always water.
pub(super) fn into_fleet(marks: &[&str], rules: &Rules) -> Result<Vec<Hull>, String> {
    let marks = Vec::from_iter(marks.iter().map(|mark| canonical(mark)));
    let marks = Vec::from_iter(marks.iter().map(Cow::as_ref));
    let ship_cells = |water: &[&str]| marks.iter().filter(|mark| !water.contains(mark)).count();
    let fleet = |water: &[&str]| {
        let cells = marks.iter().map(|&mark| (!water.contains(&mark)).then_some(mark));
        (ship_cells(water) == rules.ship_cells()).then(|| into_ships(&Vec::from_iter(cells), rules))
    };
    let water = commonest(&marks).0;
    let others = Vec::from_iter(marks.iter().copied().filter(|&mark| mark != water));
    // On a crowded board the water may be only the second commonest mark.
    let fleets = || match [water, commonest(&others).0].map(|water| fleet(&[water, ""])) {
        [Some(Ok(_)), Some(Ok(_))] => {
            Err("it is unclear which mark is water: write it as a point".into())
        }
        [_, Some(Ok(fleet))] => Ok(fleet),
        [Some(fleet), _] => fleet,
        _ => {
            let (found, wanted) =
                (counted(ship_cells(&[water, ""]) as u64, "cell"), rules.ship_cells());
            Err(format!(
                "ships are on {found} if {} is water, but the fleet has {wanted}. {ADVICE}",
                quoted(water)
            ))
        }
    };
    fleet(&USUAL_WATER).unwrap_or_else(fleets).map_err(|cause| format!("in this grid, {cause}"))
}

/// Makes one mark of `1`, `1.0` and `1e0`.
fn canonical(mark: &str) -> Cow<'_, str> {
    let number = mark.parse::<f64>().ok().filter(|_| mark.len() > 1);
    number.map_or(mark.into(), |number| number.to_string().into())
}

/// Splits the cells that are not water into the fleet. There must be just one way.
fn into_ships(cells: &[Option<&str>], rules: &Rules) -> Result<Vec<Hull>, String> {
    let advice = "give ships that touch different marks";
    let splits = |halo| {
        let mut search = Search {
            rules,
            halo,
            cells: cells.to_vec(),
            left: rules.fleet().into(),
            placed: Vec::new(),
            found: Vec::new(),
            steps_left: MOST_STEPS,
        };
        search.extend(0);
        (search.steps_left > 0)
            .then_some(search.found)
            .ok_or_else(|| format!("the ships are too hard to tell apart; {advice}"))
    };
    match &splits(rules.halo())?[..] {
        [only] => checked(only.clone(), rules),
        [one, other, ..] => {
            let doubtful = one
                .iter()
                .find(|ship| !other.contains(ship))
                .map(|&ship| from_end_to_end(rules.grid().ends(ship)));
            Err(format!(
                "the fleet can lie in more than one way, with or without {}; {advice}",
                list(doubtful, "")
            ))
        }
        // The ships may be right and only lie too close, which `checked` will say.
        [] => match splits(Halo::None)?.pop() {
            Some(touching) => checked(touching, rules),
            None => Err(format!(
                "the marks do not form straight ships of the lengths {}",
                list(rules.fleet(), ",")
            )),
        },
    }
}

struct Search<'a> {
    rules: &'a Rules,
    halo: Halo,
    /// The marks of the ship cells that no placed ship covers.
    cells: Vec<Option<&'a str>>,
    /// The lengths of the ships that are not placed.
    left: Vec<usize>,
    placed: Vec<Hull>,
    /// The layouts that were found. Two are enough to refuse the grid.
    found: Vec<Vec<Hull>>,
    steps_left: usize,
}

impl Search<'_> {
    /// Places each ship on the first uncovered cell from `from` on, which must be some ship's bow.
    fn extend(&mut self, from: usize) {
        let Some(bow) = (from..self.cells.len()).find(|&at| self.cells[at].is_some()) else {
            return self.found.push(self.placed.clone());
        };
        for ship in 0..self.left.len() {
            if ship == 0 || self.left[ship] != self.left[ship - 1] {
                Axis::BOTH
                    .into_iter()
                    .take(self.left[ship])
                    .for_each(|axis| self.try_ship(ship, axis, bow));
            }
        }
    }

    fn try_ship(&mut self, ship: usize, axis: Axis, bow: usize) {
        let grid = self.rules.grid();
        let length = self.left[ship];
        let mark = self.cells[bow];
        let cell = Cell { row: bow / grid.columns, column: bow % grid.columns };
        let hull = Hull::new(length, axis, grid.square(cell));
        let cells = (bow..).step_by(axis.step(grid.columns)).take(length);
        let is_on_board = if axis == Axis::Down {
            cell.row + length <= grid.rows
        } else {
            cell.column + length <= grid.columns
        };
        let is_clear = |&other: &Hull| self.halo.allows_ships(grid.ends(hull), grid.ends(other));
        if self.steps_left == 0
            || self.found.len() == 2
            || !is_on_board
            || cells.clone().any(|at| self.cells[at] != mark)
            || !self.placed.iter().all(is_clear)
        {
            return;
        }
        self.steps_left -= 1;
        cells.clone().for_each(|at| self.cells[at] = None);
        self.left.remove(ship);
        self.placed.push(hull);
        self.extend(bow + 1);
        self.placed.pop();
        self.left.insert(ship, length);
        cells.for_each(|at| self.cells[at] = mark);
    }
}
