//! `hunt`: at random among the cells that may hold a ship until it hits, then it finishes that ship.

use super::deck::Deck;
use super::{Answer, Bits, Fault, Hunter, Knowledge, Lots, SMALL};

/// Which cells a hunter searches while it has no ship to finish.
pub(super) trait Search<const W: usize> {
    fn cells(&mut self, known: &Knowledge<W>) -> Bits<W>;
}

pub(super) struct Everywhere;

impl<const W: usize> Search<W> for Everywhere {
    #[inline(always)]
    fn cells(&mut self, known: &Knowledge<W>) -> Bits<W> {
        known.possible
    }
}

pub(super) struct Hunt<S, const W: usize> {
    search: S,
    /// On a small board: the order of the search, and what is left of it since the last hit.
    lots: Lots,
    unsearched: Bits<W>,
    /// On a large board, where finding the lowest lot would be slow: what is left of it.
    deck: Deck,
}

impl<S, const W: usize> Hunt<S, W> {
    pub fn new(search: S) -> Self {
        Self { search, lots: Lots::default(), unsearched: Bits::EMPTY, deck: Deck::default() }
    }

    #[inline(always)]
    fn search_on(&mut self) -> Option<usize> {
        match W {
            SMALL => {
                self.lots.first_of(self.unsearched).inspect(|&spot| self.unsearched.remove(spot))
            }
            _ => self.deck.draw(),
        }
    }

    #[inline(always)]
    fn drop_search(&mut self) {
        if W == SMALL { self.unsearched = Bits::EMPTY } else { self.deck.clear() }
    }
}

impl<S: Search<W>, const W: usize> Hunter<W> for Hunt<S, W> {
    #[inline(always)]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        if W == SMALL {
            self.lots.draw(seed)
        } else {
            self.deck.reseed(seed)
        }
        self.drop_search();
        Ok(())
    }

    #[inline(always)]
    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault> {
        if let Some(spot) = self.search_on() {
            return Ok(spot);
        }
        if let Some(spot) = finishing_shot(known) {
            return Ok(spot);
        }
        let cells = self.search.cells(known);
        if W == SMALL {
            self.unsearched = cells
        } else {
            self.deck.fill(cells)
        }
        Ok(self.search_on().unwrap_or_else(|| known.any_shot()))
    }

    #[inline(always)]
    fn volley(&mut self, known: &Knowledge<W>) -> Option<(Bits<W>, &Lots)> {
        if W > SMALL || !known.frontier().is_empty() {
            return None;
        }
        Some((self.search.cells(known), &self.lots))
    }

    #[inline(always)]
    fn hear(&mut self, _: usize, answer: Answer) {
        if answer != Answer::Miss {
            self.drop_search();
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
