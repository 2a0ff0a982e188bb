//! `random`: any untried square, whatever the replies were.

use super::order::Shuffle;
use super::{Fault, Hunter, Reply, Square};
use crate::battleships::Rules;

pub(in crate::battleships) struct Random {
    board: Vec<Square>,
    untried: Shuffle,
}

impl Random {
    pub fn new(rules: &Rules) -> Self {
        Self { board: rules.grid().squares().collect(), untried: Shuffle::new() }
    }
}

impl Hunter for Random {
    #[inline]
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.untried.begin(seed);
        self.untried.left.clone_from(&self.board);
        Ok(())
    }

    #[inline]
    fn aim(&mut self) -> Result<Square, Fault> {
        Ok(self.untried.draw().unwrap_or_default())
    }

    #[inline]
    fn hear(&mut self, _: Square, _: Reply) {}
}
