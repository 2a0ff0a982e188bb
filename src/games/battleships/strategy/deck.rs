//! Cells to draw at random, each once.

use crate::games::battleships::bits::Bits;
use crate::rng::{Rng, Stream};

/// A list that is shuffled as it is drawn.
pub(in crate::games::battleships) struct Deck {
    rng: Rng,
    spots: Vec<u16>,
}

impl Default for Deck {
    fn default() -> Self {
        Self { rng: Rng::new(0, Stream::Shooter, 0), spots: Vec::new() }
    }
}

impl Deck {
    /// Empties it, for a new game.
    #[inline(always)]
    pub fn reseed(&mut self, seed: u32) {
        self.rng = Rng::new(seed.into(), Stream::Shooter, 0);
        self.clear();
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.spots.clear();
    }

    #[inline(always)]
    pub fn fill<const W: usize>(&mut self, cells: Bits<W>) {
        self.spots.extend(cells.spots().map(|spot| spot as u16));
    }

    #[inline(always)]
    pub fn draw(&mut self) -> Option<usize> {
        let left = self.spots.len();
        (left > 0).then(|| self.spots.swap_remove(self.rng.below(left)).into())
    }
}
