//! Cells to draw at random, each once.

use crate::games::battleships::bits::{Bits, PLACES};
use crate::rng::{Rng, Stream};

/// Filling it is a pass over the board, but a draw is then a few instructions.
pub(super) struct Deck<const W: usize> {
    rng: Rng,
    /// Room for every spot and for one more byte's worth.
    spots: Vec<u16>,
    left: usize,
}

impl<const W: usize> Default for Deck<W> {
    fn default() -> Self {
        Self { rng: Rng::new(0, Stream::Shooter, 0), spots: vec![0; Bits::<W>::SPOTS + 8], left: 0 }
    }
}

impl<const W: usize> Deck<W> {
    /// Empties it, for a new game.
    #[inline(always)]
    pub fn reseed(&mut self, seed: u32) {
        self.rng = Rng::new(seed.into(), Stream::Shooter, 0);
        self.clear();
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.left = 0;
    }

    #[inline(always)]
    pub fn fill(&mut self, cells: Bits<W>) {
        let mut filled = 0;
        for at in 0..(Bits::<W>::SIDE * Bits::<W>::STRIDE).div_ceil(8) {
            let byte = (cells.0[at / 8] >> (at % 8 * 8)) as u8;
            let spots = PLACES[usize::from(byte)].map(|place| u16::from(place) + 8 * at as u16);
            self.spots[filled..filled + 8].copy_from_slice(&spots);
            filled += byte.count_ones() as usize;
        }
        self.left = filled;
    }

    #[inline(always)]
    pub fn draw(&mut self) -> Option<usize> {
        let last = self.left.checked_sub(1)?;
        let chosen = self.rng.below(self.left);
        let spot = self.spots[chosen];
        self.spots[chosen] = self.spots[last];
        self.left = last;
        Some(spot.into())
    }
}
