//! The runs of open hits that end at each cell. Walking along them would take branches that cannot
//! be predicted.

use super::Bits;

pub(super) struct Runs<const W: usize> {
    open: Bits<W>,
    /// By spot and axis: the hits in a row before it and after it. A spare row lies at either end.
    lengths: Box<[[[u8; 2]; 2]]>,
}

impl<const W: usize> Runs<W> {
    const MARGIN: usize = Bits::<W>::STRIDE;

    pub fn new() -> Self {
        let spots = Bits::<W>::SIDE * Bits::<W>::STRIDE + 2 * Self::MARGIN;
        Self { open: Bits::EMPTY, lengths: vec![[[0; 2]; 2]; spots].into() }
    }

    /// For a spot that is no open hit itself.
    #[inline(always)]
    pub fn beside(&self, spot: usize, axis: usize) -> [usize; 2] {
        self.lengths[spot + Self::MARGIN][axis].map(usize::from)
    }

    #[inline(always)]
    pub fn catch_up(&mut self, open: Bits<W>) {
        if !(self.open - open).is_empty() {
            self.lengths.fill([[0; 2]; 2]);
            self.open = Bits::EMPTY;
        }
        for spot in (open - self.open).spots() {
            for (axis, step) in Bits::<W>::STEPS.into_iter().enumerate() {
                let [before, after] = self.beside(spot, axis);
                let length = (before + 1 + after) as u8;
                self.lengths[spot + Self::MARGIN - (before + 1) * step][axis][1] = length;
                self.lengths[spot + Self::MARGIN + (after + 1) * step][axis][0] = length;
            }
        }
        self.open = open;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::battleships::bits::SMALL;
    use crate::rng::{Rng, Stream};

    #[test]
    fn runs_equal_a_walk_as_hits_come_and_go() {
        let (mut rng, board) = (Rng::new(1, Stream::Shooter, 0), Bits::<SMALL>::board(10));
        let (mut runs, mut open) = (Runs::new(), Bits::EMPTY);
        for _ in 0..500 {
            let cell = Bits::only(board.nth(rng.below(100)));
            open = if open.meets(cell) { open - cell } else { open | cell };
            runs.catch_up(open);
            for (spot, axis) in (board - open).spots().flat_map(|spot| [(spot, 0), (spot, 1)]) {
                assert_eq!(runs.beside(spot, axis), open.reach(spot, Bits::<SMALL>::STEPS[axis]));
            }
        }
    }
}
