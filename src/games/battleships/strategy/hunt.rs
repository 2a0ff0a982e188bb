//! `hunt`: at random among the cells that may hold a ship until it hits, then it finishes that ship.

use super::deck::Deck;
use super::{Answer, Bits, Fault, Hunter, Knowledge};
use crate::games::battleships::Touching;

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
    /// The cells to search. It is refilled after each find, since that rules some out.
    deck: Deck<W>,
}

impl<S, const W: usize> Hunt<S, W> {
    pub fn new(search: S) -> Self {
        Self { search, deck: Deck::default() }
    }
}

impl<S: Search<W>, const W: usize> Hunter<W> for Hunt<S, W> {
    #[inline(always)]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.deck.reseed(seed);
        Ok(())
    }

    #[inline(always)]
    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault> {
        if let Some(spot) = self.deck.draw().or_else(
            #[inline(always)]
            || finishing_shot(known),
        ) {
            return Ok(spot);
        }
        self.deck.fill(self.search.cells(known));
        Ok(self.deck.draw().unwrap_or_else(|| known.any_shot()))
    }

    #[inline(always)]
    fn hear(&mut self, _: usize, answer: Answer) {
        if answer != Answer::Miss {
            self.deck.clear();
        }
    }
}

/// A cell beside an open hit, by preference one that carries on a line of them.
#[inline(always)]
fn finishing_shot<const W: usize>(known: &Knowledge<W>) -> Option<usize> {
    let frontier = known.frontier();
    let beside = frontier.first()?;
    if known.rules.touching == Touching::No {
        // The cells off the line are already ruled out.
        return Some(beside);
    }
    let mut ends = Bits::EMPTY;
    for step in Bits::<W>::STEPS {
        let pairs = known.open & known.open >> step;
        ends |= pairs >> step | pairs << step << step;
    }
    Some((ends & frontier).first().unwrap_or(beside))
}
