//! Where ships touch, a sinking does not say which hits were the ship's. A *wreck* is a sunk ship
//! with the lines of hits that it may have been, which are narrowed down by elimination.

use super::{Axis, Hull, Knowledge, Square, SquareSet};

impl<B: SquareSet> Knowledge<B> {
    /// The shot at `square` sank a ship of this length.
    #[inline(always)]
    pub(super) fn locate_wreck(&mut self, square: Square, length: usize) {
        self.afloat.sink(length);
        if self.hits.len() + self.afloat.cells() == self.fleet.cells() {
            // The sunk ships account for every hit.
            self.close_all_hits();
        } else {
            self.wrecks.push(self.lines_through(square, length));
            self.narrow_wrecks();
        }
    }

    /// The lines of so many open hits that hold this one.
    #[inline(never)]
    fn lines_through(&self, hit: Square, length: usize) -> Vec<B> {
        let mut lines = Vec::new();
        for axis in Axis::BOTH {
            let [before, after] = self.open.run_lengths(hit, axis);
            for back in (0..length).filter(|&back| back <= before && length - 1 - back <= after) {
                let mut line = B::empty(self.grid);
                line.insert_hull(Hull::new(
                    length,
                    axis,
                    hit.back(back * axis.step(self.grid.stride)),
                ));
                lines.push(line);
            }
        }
        lines
    }

    /// What all of a wreck's lines share is surely its own, and so no other wreck's.
    #[inline(never)]
    fn narrow_wrecks(&mut self) {
        let (mut own, mut is_settled) = (B::empty(self.grid), false);
        while !is_settled {
            is_settled = true;
            for wreck in 0..self.wrecks.len() {
                own.clone_from(&self.open);
                self.wrecks[wreck].iter().for_each(|line| own &= line);
                // Only answers that contradict each other leave a wreck without a line.
                if own.is_empty() || self.wrecks[wreck].is_empty() {
                    continue;
                }
                is_settled = false;
                self.open -= &own;
                let others = self.wrecks.iter_mut().enumerate().filter(|other| other.0 != wreck);
                others.for_each(|(_, lines)| lines.retain(|line| line.shared_with(&own) == 0));
            }
        }
        self.wrecks.retain(|lines| lines.iter().any(|line| line.shared_with(&self.open) > 0));
        self.redraw_frontier();
    }
}
