//! `random`: any untried cell, whatever the answers were.

use super::deck::Deck;
use super::{Fault, Hunter, Knowledge};

#[derive(Default)]
pub(in crate::games::battleships) struct Random(Deck);

impl<const W: usize> Hunter<W> for Random {
    const DEDUCES: bool = false;

    #[inline(always)]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.0.reseed(seed);
        Ok(())
    }

    #[inline(always)]
    fn aim(&mut self, known: &Knowledge<W>) -> Result<usize, Fault> {
        if let Some(spot) = self.0.draw() {
            return Ok(spot);
        }
        self.0.fill(known.untried);
        Ok(self.0.draw().unwrap_or_else(|| known.any_shot()))
    }
}
