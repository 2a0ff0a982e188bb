//! `hunt`: at random among the cells that may hold a ship until it hits, then it finishes that ship.

mod lots;
mod parity;

pub(in crate::games::battleships) use lots::{LaneLots, Lots};
pub(in crate::games::battleships) use parity::Lattices;

use super::deck::Deck;
use super::{Answer, Bits, Fault, Hunter, Knowledge};

/// Which cells a hunter searches while it has no ship to finish.
pub(in crate::games::battleships) trait Search<const W: usize>:
    Default
{
    fn cells(&mut self, known: &Knowledge<W>) -> Bits<W>;
}

#[derive(Default)]
pub(in crate::games::battleships) struct Everywhere;

impl<const W: usize> Search<W> for Everywhere {
    #[inline(always)]
    fn cells(&mut self, known: &Knowledge<W>) -> Bits<W> {
        known.possible
    }
}

/// Gives the cells that it is filled with in a random order.
pub(in crate::games::battleships) trait Order<const W: usize> {
    /// Empties it, for a new game.
    fn begin(&mut self, seed: u32);
    fn fill(&mut self, cells: Bits<W>);
    fn draw(&mut self) -> Option<usize>;
    fn clear(&mut self);
}

/// For large boards, where finding the lowest lot would be slow.
impl<const W: usize> Order<W> for Deck {
    #[inline(always)]
    fn begin(&mut self, seed: u32) {
        self.reseed(seed);
    }

    #[inline(always)]
    fn fill(&mut self, cells: Bits<W>) {
        self.fill(cells);
    }

    #[inline(always)]
    fn draw(&mut self) -> Option<usize> {
        self.draw()
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.clear();
    }
}

pub(in crate::games::battleships) struct Hunt<A, O> {
    search: A,
    /// What is left of the search since the last hit.
    order: O,
}

impl<A: Default, O> Hunt<A, O> {
    pub fn new(order: O) -> Self {
        Self { search: A::default(), order }
    }

    /// With no ship to finish: the cells that it fires at for as long as it misses, and their order.
    #[inline(always)]
    pub fn volley<const W: usize>(&mut self, known: &Knowledge<W>) -> (Bits<W>, &O)
    where
        A: Search<W>,
    {
        (self.search.cells(known), &self.order)
    }
}

impl<A: Search<W>, O: Order<W>, const W: usize> Hunter<W> for Hunt<A, O> {
    #[inline(always)]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.order.begin(seed);
        Ok(())
    }

    #[inline(always)]
    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault> {
        if let Some(spot) = self.order.draw().or_else(|| finishing_shot(known)) {
            return Ok(spot);
        }
        self.order.fill(self.search.cells(known));
        Ok(self.order.draw().unwrap_or_else(|| known.any_shot()))
    }

    #[inline(always)]
    fn hear(&mut self, _: usize, answer: Answer) {
        if answer != Answer::Miss {
            self.order.clear();
        }
    }
}

/// The first cell beside an open hit, by preference one that carries on a line of them: the cells
/// along the side of a line are at the corner of one of its hits.
#[inline(always)]
fn finishing_shot<const W: usize>(known: &Knowledge<W>) -> Option<usize> {
    let frontier = known.frontier();
    let beside = frontier.first()?;
    Some((frontier - known.open.corners()).first().unwrap_or(beside))
}
