//! Splits the marked cells of a grid into the ships of the fleet, by backtracking.

use super::row::Mark;
use super::ships::checked;
use crate::battleships::answer::from_end_to_end;
use crate::battleships::geometry::{Axis, Halo, Hull};
use crate::battleships::{Cell, Rules};
use crate::text::{counted, list};

/// The ships that a search may try.
const MOST_STEPS: usize = 100_000;

/// `cells` are in reading order. There must be just one way.
pub(super) fn into_fleet(cells: &[Mark], rules: &Rules) -> Result<Vec<Hull>, String> {
    let (marked, wanted) = (cells.iter().filter(|mark| !mark.is_water).count(), rules.ship_cells());
    if marked != wanted {
        let marked = counted(marked as u64, "cell");
        return Err(format!(
            "ships are on {marked}, but the fleet has {wanted} (water is . 0 ~ - _ or empty)"
        ));
    }
    let advice = "give ships that touch different marks";
    let splits = |halo| {
        let mut search = Search {
            rules,
            halo,
            cells: cells.iter().map(|&mark| Some(mark).filter(|mark| !mark.is_water)).collect(),
            left: rules.fleet().into(),
            placed: Vec::new(),
            found: Vec::new(),
            steps: MOST_STEPS,
        };
        search.extend(0);
        (search.steps > 0)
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
        // Perhaps it is the fleet, and only lies too close.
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
    /// Those that no ship has taken.
    cells: Vec<Option<Mark>>,
    left: Vec<usize>,
    placed: Vec<Hull>,
    /// It stops at two.
    found: Vec<Vec<Hull>>,
    steps: usize,
}

impl Search<'_> {
    /// The first cell that is left must be the bow of a ship.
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
        let (grid, length, mark) = (self.rules.grid(), self.left[ship], self.cells[bow]);
        let cell = Cell { row: bow / grid.columns, column: bow % grid.columns };
        let (hull, cells) = (
            Hull::new(length, axis, grid.square(cell)),
            (bow..).step_by(axis.step(grid.columns)).take(length),
        );
        let is_on_board = if axis == Axis::Down {
            cell.row + length <= grid.rows
        } else {
            cell.column + length <= grid.columns
        };
        let is_clear = |&other: &Hull| self.halo.allows_ships(grid.ends(hull), grid.ends(other));
        if self.steps == 0
            || self.found.len() == 2
            || !is_on_board
            || cells.clone().any(|at| self.cells[at] != mark)
            || !self.placed.iter().all(is_clear)
        {
            return;
        }
        self.steps -= 1;
        cells.clone().for_each(|at| self.cells[at] = None);
        self.left.remove(ship);
        self.placed.push(hull);
        self.extend(bow + 1);
        self.placed.pop();
        self.left.insert(ship, length);
        cells.for_each(|at| self.cells[at] = mark);
    }
}
