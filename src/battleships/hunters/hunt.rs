//! `hunt`, the well-known hunt-and-target method: it fires at random among the squares that may
//! hold a ship until it hits, and then finishes that ship.

use super::order::Order;
use super::{Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::Grid;
use crate::battleships::knowledge::Knowledge;

/// Where a hunter searches while it has no ship to finish.
pub(in crate::battleships) trait SearchArea<B> {
    fn new(grid: Grid) -> Self;

    fn squares<'a>(&'a mut self, known: &'a Knowledge<B>) -> &'a B;
}

pub(in crate::battleships) struct Everywhere;

impl<B: SquareSet> SearchArea<B> for Everywhere {
    fn new(_: Grid) -> Self {
        Self
    }

    #[inline]
    fn squares<'a>(&'a mut self, known: &'a Knowledge<B>) -> &'a B {
        &known.possible
    }
}

pub(in crate::battleships) struct Hunt<A, O> {
    known: Knowledge,
    area: A,
    /// What is left of the search since the last hit.
    order: O,
}

impl<A: SearchArea<Bitboard>, O: Default> Hunt<A, O> {
    pub fn new(rules: &Rules) -> Self {
        Self { known: Knowledge::new(rules), area: A::new(rules.grid()), order: O::default() }
    }
}

impl<A: SearchArea<Bitboard>, O: Order> Hunter for Hunt<A, O> {
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.known.begin();
        self.order.begin(seed);
        Ok(())
    }

    #[inline]
    fn aim(&mut self) -> Result<Square, Fault> {
        if let Some(square) = self.order.draw().or_else(|| finishing_shot(&self.known)) {
            return Ok(square);
        }
        self.order.fill(self.area.squares(&self.known));
        Ok(self.order.draw().unwrap_or_else(|| self.known.any_shot()))
    }

    #[inline]
    fn hear(&mut self, square: Square, reply: Reply) {
        self.known.hear(square, reply);
        if reply.hit {
            self.order.clear();
        }
    }
}

/// The first square beside an open hit, by preference one that carries on a line of them: the
/// squares along the side of a line are at the corner of one of its hits.
#[inline(always)]
pub(in crate::battleships) fn finishing_shot<B: SquareSet>(known: &Knowledge<B>) -> Option<Square> {
    let beside = known.frontier.first()?;
    Some(known.frontier.first_clear_of_corners(&known.open).unwrap_or(beside))
}
