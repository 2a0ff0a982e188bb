//! `hunt`, the well-known hunt-and-target method: it fires at random among the squares that may
//! hold a ship until it hits, and then finishes that ship.

use super::order::Order;
use super::parity::Lattices;
use super::{Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::knowledge::Knowledge;

/// The hunter of both `hunt` and `parity`, which differ only in the squares that they search.
pub(in crate::battleships) struct Hunt {
    known: Knowledge,
    /// `hunt` has none, and searches all possible squares.
    lattices: Option<Lattices<Bitboard>>,
    /// The squares that are left of the search since the last hit.
    order: Order,
}

impl Hunt {
    pub fn new(rules: &Rules, is_parity: bool) -> Self {
        let lattices = is_parity.then(|| Lattices::new(rules.grid()));
        Self { known: Knowledge::new(rules), lattices, order: Order::new(rules.grid()) }
    }
}

impl Hunter for Hunt {
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.known.begin();
        self.order.begin(seed);
        Ok(())
    }

    fn aim(&mut self) -> Result<Square, Fault> {
        if let Some(square) = self.order.draw().or_else(|| finishing_shot(&self.known)) {
            return Ok(square);
        }
        let mut area = self.known.possible.clone();
        if let Some(lattices) = &mut self.lattices {
            lattices.narrow(&mut area, &self.known);
        }
        self.order.fill(&area);
        Ok(self.order.draw().unwrap_or_else(|| self.known.any_shot()))
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.known.hear(square, reply);
        if reply.hit {
            self.order.clear();
        }
    }
}

/// The first square beside an open hit, by preference one that carries on a line of hits. The
/// squares along the side of such a line are those at the corner of one of its hits.
#[inline(always)]
pub(in crate::battleships) fn finishing_shot<B: SquareSet>(known: &Knowledge<B>) -> Option<Square> {
    let beside = known.frontier.first()?;
    Some(known.frontier.first_clear_of_corners(&known.open).unwrap_or(beside))
}
