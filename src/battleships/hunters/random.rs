//! `random`: any untried square, whatever the replies were.

use super::order::{Order, Shuffle};
use super::{Fault, Hunter, Reply, Square};
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, SquareSet};

pub(in crate::battleships) struct Random {
    board: Bitboard,
    order: Shuffle,
}

impl Random {
    pub fn new(rules: &Rules) -> Self {
        Self { board: Bitboard::full(rules.grid()), order: Shuffle::default() }
    }
}

impl Hunter for Random {
    #[inline]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.order.begin(seed);
        self.order.fill(&self.board);
        Ok(())
    }

    #[inline]
    fn aim(&mut self) -> Result<Square, Fault> {
        Ok(self.order.draw().unwrap_or_default())
    }

    #[inline]
    fn hear(&mut self, _: Square, _: Reply) {}
}
