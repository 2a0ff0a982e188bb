//! `random`: any untried square, whatever the replies were.

use super::order::{Order, Shuffle};
use super::{Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SquareSet};

pub(in crate::battleships) struct Random {
    /// A shuffle that is filled with the whole board.
    full: Shuffle,
    order: Shuffle,
}

impl Random {
    pub fn new(rules: &Rules) -> Self {
        let mut full = Shuffle::default();
        full.fill(&Bitboard::full(rules.grid()));
        Self { full, order: Shuffle::default() }
    }
}

impl Hunter for Random {
    #[inline]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.order.begin(seed);
        self.order.fill_like(&self.full);
        Ok(())
    }

    #[inline]
    fn aim(&mut self) -> Result<Square, Fault> {
        Ok(self.order.draw().unwrap_or_default())
    }

    #[inline]
    fn hear(&mut self, _: Square, _: Reply) {}
}
