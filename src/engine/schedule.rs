//! The checkpoints at which a stopping rule is judged. They are fixed in advance, so that the
//! number of threads cannot move the stop.

use std::iter::successors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    first: u64,
    /// From one checkpoint to the next, the games grow by one part in this many.
    divisor: u64,
}

impl Schedule {
    pub const COARSE: Self = Self { first: 1000, divisor: 5 };
    /// The schedule for games that may be slow.
    pub const FINE: Self = Self { first: 64, divisor: 16 };

    /// The first checkpoint beyond `games`.
    pub fn after(self, games: u64) -> u64 {
        let mut checkpoints = successors(Some(self.first), |at| at.checked_add(at / self.divisor));
        checkpoints.find(|&at| at > games).unwrap_or(u64::MAX)
    }

    pub fn has(self, games: u64) -> bool {
        games > 0 && self.after(games - 1) == games
    }
}
