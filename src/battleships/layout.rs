//! Ships and whole fleets in their places.

use std::cmp::Reverse;
use std::fmt;

use super::answer::from_end_to_end;
use super::geometry::{Grid, Hull};
use super::{Cell, Rules};
use crate::text::list;

/// The one order in which layouts are compared: longest ship first, and then by bow.
pub(crate) fn sort_ships(fleet: &mut [Hull]) {
    fleet.sort_unstable_by_key(|ship| (Reverse(ship.length()), ship.bow));
}

/// `a1-a5 c3-f3 e9`.
pub(crate) fn spelled(grid: Grid, fleet: &[Hull]) -> String {
    let mut fleet = fleet.to_vec();
    sort_ships(&mut fleet);
    list(fleet.into_iter().map(|ship| from_end_to_end(grid.ends(ship))), " ")
}

/// A ship in its place. It is displayed from end to end, as `b2-b4`, or as `b2` if it has one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ship {
    /// Its cells, in reading order.
    pub cells: Vec<Cell>,
}

impl Ship {
    pub(crate) fn of(grid: Grid, hull: Hull) -> Self {
        Self { cells: hull.squares(grid.stride).map(|square| grid.cell(square)).collect() }
    }

    /// Splits `hulls` into fleets of these rules.
    pub(crate) fn fleets(rules: &Rules, hulls: &[Hull]) -> Vec<Vec<Self>> {
        let ships =
            |fleet: &[Hull]| fleet.iter().map(|&hull| Self::of(rules.grid(), hull)).collect();
        hulls.chunks(rules.fleet().len()).map(ships).collect()
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ends = self.cells.first().zip(self.cells.last());
        ends.into_iter().try_for_each(|(&bow, &stern)| from_end_to_end([bow, stern]).fmt(f))
    }
}

impl serde::Serialize for Ship {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
