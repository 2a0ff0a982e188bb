//! What is left to place once the ships whose places are certain have been taken out. They are found
//! by unit propagation: a hit that only one position can explain fixes that ship.

use super::History;
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Hull, Square};

pub(super) struct Constraints {
    pub rules: Rules,
    /// The ships whose places are certain.
    pub fixed: Vec<Hull>,
    /// The lengths of the other ships, longest first.
    pub fleet: Vec<usize>,
    /// The squares that those ships may take.
    pub free: Bitboard,
    /// The hits that they must cover.
    pub uncovered: Bitboard,
    /// Each of those hits with the positions that would explain it, those with the fewest first.
    pub hits: Vec<(Square, Vec<Hull>)>,
}

impl Constraints {
    pub fn of(history: &History) -> Self {
        let with_covers = |hit| (hit, history.covers(hit, &history.hits).collect());
        let mut left = Self {
            rules: history.rules.clone(),
            fixed: Vec::new(),
            fleet: history.rules.fleet().to_vec(),
            free: history.unmissed.clone(),
            uncovered: history.hits.clone(),
            hits: history.hits.squares().map(with_covers).collect(),
        };
        while let Some(ship) = left.hits.iter().find(|hit| hit.1.len() == 1).map(|hit| hit.1[0]) {
            left.fix(ship);
        }
        left.hits.sort_by_key(|(_, covers)| covers.len());
        left
    }

    fn fix(&mut self, ship: Hull) {
        self.fixed.push(ship);
        self.fleet.remove(self.fleet.partition_point(|&length| length > ship.length()));
        self.free.remove_hull(ship, self.rules.halo());
        self.uncovered &= &self.free;
        self.hits.retain(|&(hit, _)| self.free.contains(hit));
        for (_, covers) in &mut self.hits {
            covers.retain(|&ship| self.fleet.contains(&ship.length()) && self.free.has_hull(ship));
        }
    }

    /// The uncovered hits under a position.
    pub fn hits_of(&self, ship: Hull) -> impl Iterator<Item = Square> {
        ship.squares(self.rules.grid().stride).filter(|&part| self.uncovered.contains(part))
    }

    /// The positions that would explain an uncovered hit.
    pub fn covers_of(&self, hit: Square) -> &[Hull] {
        self.hits.iter().find(|other| other.0 == hit).map_or(&[], |(_, covers)| covers)
    }

    /// Whether one of the ships that are left may lie here, if it were the only one.
    pub fn allows(&self, ship: Hull) -> bool {
        let (halo, grid) = (self.rules.halo(), self.rules.grid());
        let spares = |hit| halo.allows_ships(grid.ends(ship), [grid.cell(hit); 2]);
        match self.hits_of(ship).next() {
            Some(hit) => self.covers_of(hit).contains(&ship),
            None => self.free.has_hull(ship) && self.uncovered.squares().all(spares),
        }
    }
}
