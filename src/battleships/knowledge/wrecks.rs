//! Where ships touch, a sinking may not say which hits were the ship's. A *wreck* is a sunk ship
//! with the lines of hits that it may have been, which are narrowed down by elimination.

use super::{Axis, Hull, Knowledge, Reply, Square, SquareSet};

#[derive(Clone)]
pub(in crate::battleships) struct Wreck<B> {
    pub lines: Vec<B>,
    /// Its length is known, and so it is no longer among the ships afloat.
    pub is_struck_off: bool,
}

impl<B: SquareSet> Wreck<B> {
    /// A ship of unknown length is far likelier to be the longest line than to lie end to end with
    /// another. That only decides which hits are followed up first.
    pub(super) fn presumably_has(&self, hit: Square) -> bool {
        let longest = || self.lines.iter().max_by_key(|line| line.len());
        !self.is_struck_off && longest().is_some_and(|line| line.contains(hit))
    }
}

impl<B: SquareSet> Knowledge<B> {
    /// The shot at `square` sank a ship.
    #[inline(always)]
    pub(super) fn locate_wreck(&mut self, square: Square, reply: Reply) {
        if self.hits.len() + self.afloat.cells() == self.fleet.cells() + reply.length() {
            // The sunk ships account for every hit.
            self.afloat.sink(reply.length());
            self.close_all_hits();
        } else if let Some(ship) = reply.place() {
            self.sink_ship(ship);
        } else {
            self.add_wreck(square, reply.length());
        }
    }

    /// The length is 0 if it was not told.
    #[inline(never)]
    fn add_wreck(&mut self, hit: Square, length: usize) {
        let mut lines = Vec::new();
        for axis in Axis::BOTH {
            let [before, after] = self.open.run_lengths(hit, axis);
            let is_its_length = |&line: &usize| match length {
                0 => self.afloat.count(line) > 0,
                told => line == told,
            };
            // A ship of one cell lies across.
            for length in (1 + axis as usize..=before + 1 + after).filter(is_its_length) {
                for back in (length - 1).saturating_sub(after)..=before.min(length - 1) {
                    let mut line = B::empty(self.grid);
                    line.insert_hull(Hull::new(
                        length,
                        axis,
                        hit.back(back * axis.step(self.grid.stride)),
                    ));
                    lines.push(line);
                }
            }
        }
        self.afloat.sink(length);
        self.wrecks.push(Wreck { lines, is_struck_off: length > 0 });
        while self.close_sure_hits() | self.strike_off_wrecks() {}
        self.wrecks.retain(|wreck| wreck.lines.iter().any(|line| line.shared_with(&self.open) > 0));
        self.redraw_frontier();
    }

    /// What all of a wreck's lines share is surely its own, and so no other wreck's. Returns
    /// whether there was any such hit.
    fn close_sure_hits(&mut self) -> bool {
        let (mut own, mut has_closed) = (B::empty(self.grid), false);
        for wreck in 0..self.wrecks.len() {
            own.clone_from(&self.open);
            self.wrecks[wreck].lines.iter().for_each(|line| own &= line);
            // Only answers that contradict each other leave a wreck without a line.
            if own.is_empty() || self.wrecks[wreck].lines.is_empty() {
                continue;
            }
            has_closed = true;
            self.open -= &own;
            for (_, other) in self.wrecks.iter_mut().enumerate().filter(|other| other.0 != wreck) {
                other.lines.retain(|line| line.shared_with(&own) == 0);
            }
        }
        has_closed
    }

    /// A wreck of unknown length must be a ship that is still counted as afloat. Returns whether
    /// that ruled out a line, or left a wreck just one length.
    fn strike_off_wrecks(&mut self) -> bool {
        let mut has_learned = false;
        for wreck in self.wrecks.iter_mut().filter(|wreck| !wreck.is_struck_off) {
            let lines = wreck.lines.len();
            wreck.lines.retain(|line| self.afloat.count(line.len()) > 0);
            let length = wreck.lines.first().map_or(0, B::len);
            wreck.is_struck_off = wreck.lines.iter().all(|line| line.len() == length);
            if wreck.is_struck_off {
                self.afloat.sink(length);
            }
            has_learned |= wreck.is_struck_off || wreck.lines.len() < lines;
        }
        has_learned
    }
}
