//! Where ships touch, a sinking may not say which hits were the ship's. A *wreck* is a sunk ship
//! with the lines of hits that it may have been, which are narrowed down by elimination.

use super::{Axis, Hull, Knowledge, Reply, Square, SquareSet};

#[derive(Clone)]
pub struct Wreck<B> {
    pub lines: Vec<Line<B>>,
    /// Its length is known, and so it is no longer among the ships afloat.
    pub is_struck_off: bool,
    /// Its lines have changed since its sure hits were closed.
    has_news: bool,
}

#[derive(Clone)]
pub struct Line<B> {
    pub squares: B,
    pub length: usize,
}

impl<B: SquareSet> Wreck<B> {
    /// A ship of unknown length is far likelier to be the longest line than to lie end to end with
    /// another. That only decides which hits are followed up first.
    pub(super) fn presumed_squares(&self) -> Option<&B> {
        let longest = self.lines.iter().max_by_key(|line| line.length);
        longest.filter(|_| !self.is_struck_off).map(|line| &line.squares)
    }

    #[inline]
    fn keep_lines(&mut self, is_possible: impl Fn(&Line<B>) -> bool) {
        if !self.lines.iter().all(&is_possible) {
            self.lines.retain(is_possible);
            self.has_news = true;
        }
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
            let runs = [
                self.open.run_lengths(square, Axis::Across),
                self.open.run_lengths(square, Axis::Down),
            ];
            self.add_wreck(square, runs, reply.length());
        }
    }

    /// `runs` are the open hits before and after it, by axis. The length is 0 if it was not told.
    #[inline(never)]
    fn add_wreck(&mut self, hit: Square, runs: [[usize; 2]; 2], length: usize) {
        let (mut lines, is_told) = (Vec::new(), length > 0);
        for (axis, [before, after]) in Axis::BOTH.into_iter().zip(runs) {
            let (shortest, longest) = if is_told { (length, length) } else { (1, usize::MAX) };
            // A ship of one cell lies across.
            let lengths = shortest.max(1 + axis as usize)..longest.min(before + 1 + after) + 1;
            for length in lengths.filter(|&length| is_told || self.afloat.count(length) > 0) {
                for back in (length - 1).saturating_sub(after)..length.min(before + 1) {
                    let mut squares = B::empty(self.grid);
                    squares.insert_hull(Hull::new(
                        length,
                        axis,
                        hit.back(back * axis.step(self.grid.stride)),
                    ));
                    lines.push(Line { squares, length });
                }
            }
        }
        self.afloat.sink(length);
        self.wrecks.push(Wreck { lines, is_struck_off: is_told, has_news: true });
        while let Some(wreck) = self.wrecks.iter().position(|wreck| wreck.has_news) {
            self.wrecks[wreck].has_news = false;
            self.close_sure_hits(wreck);
            self.strike_off(wreck);
        }
        self.wrecks.retain(|wreck| wreck.lines.iter().any(|line| line.squares.meets(&self.open)));
        self.redraw_frontier();
    }

    /// What all of a wreck's lines share is surely its own, and so no other wreck's.
    #[inline(always)]
    fn close_sure_hits(&mut self, wreck: usize) {
        let mut own = self.open.clone();
        self.wrecks[wreck].lines.iter().for_each(|line| own &= &line.squares);
        // Only answers that contradict each other leave a wreck without a line.
        if !self.wrecks[wreck].lines.is_empty() {
            self.open -= &own;
            for (_, other) in self.wrecks.iter_mut().enumerate().filter(|other| other.0 != wreck) {
                other.keep_lines(|line| !line.squares.meets(&own));
            }
        }
    }

    /// A wreck whose lines are all of one length is such a ship, which no other wreck can then be.
    #[inline(always)]
    fn strike_off(&mut self, wreck: usize) {
        let Wreck { lines, is_struck_off, .. } = &mut self.wrecks[wreck];
        let length = lines.first().map_or(0, |line| line.length);
        if !*is_struck_off && lines.iter().all(|line| line.length == length) {
            *is_struck_off = true;
            self.afloat.sink(length);
            for other in self.wrecks.iter_mut().filter(|other| !other.is_struck_off) {
                other.keep_lines(|line| self.afloat.count(line.length) > 0);
            }
        }
    }
}
