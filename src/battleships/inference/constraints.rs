//! What is left to place once the ships whose places are certain have been taken out, by unit
//! propagation: a hit that only one position can explain fixes that ship.

use super::History;
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Hull, Square};

pub(super) struct Constraints {
    pub rules: Rules,
    pub fixed: Vec<Hull>,
    /// The lengths of the other ships, longest first.
    pub fleet: Vec<usize>,
    /// The squares that those may take.
    pub free: Bitboard,
    /// The hits that they must cover, each with the positions that would explain it. Those with
    /// the fewest come first.
    pub hits: Vec<(Square, Vec<Hull>)>,
}

impl Constraints {
    pub fn of(history: &History) -> Self {
        let rules = &history.rules;
        let positions = |hit| (hit, history.covers(hit, &history.hits).collect());
        let mut left = Self {
            rules: rules.clone(),
            fixed: Vec::new(),
            fleet: rules.fleet().to_vec(),
            free: history.unmissed.clone(),
            hits: history.hits.squares().map(positions).collect(),
        };
        while let Some(ship) = left.hits.iter().find(|hit| hit.1.len() == 1).map(|hit| hit.1[0]) {
            left.fix(ship);
        }
        left.hits.sort_by_key(|(_, positions)| positions.len());
        left
    }

    fn fix(&mut self, ship: Hull) {
        self.fixed.push(ship);
        self.fleet.remove(self.fleet.partition_point(|&length| length > ship.length()));
        self.free.remove_hull(ship, self.rules.halo());
        self.hits.retain(|&(hit, _)| self.free.contains(hit));
        for (_, positions) in &mut self.hits {
            positions
                .retain(|&ship| self.fleet.contains(&ship.length()) && self.free.has_hull(ship));
        }
    }

    /// Whether one of the other ships may lie here, if it were the only one.
    pub fn allows(&self, ship: Hull) -> bool {
        let stride = self.rules.grid().stride;
        let struck = self.hits.iter().find(|hit| ship.squares(stride).any(|part| part == hit.0));
        let (halo, grid) = (self.rules.halo(), self.rules.grid());
        let spares =
            |&(hit, _): &(Square, _)| halo.allows_ships(grid.ends(ship), [grid.cell(hit); 2]);
        struck.map_or_else(
            || self.free.has_hull(ship) && self.hits.iter().all(spares),
            |(_, positions)| positions.contains(&ship),
        )
    }
}
