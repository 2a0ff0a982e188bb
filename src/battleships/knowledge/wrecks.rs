//! Where ships touch, a sinking may not say which hits were the ship's. A *wreck* is a sunk ship
//! with the lines of hits that it may have been. Those are narrowed down by elimination.

use super::{Axis, Grid, Hull, Knowledge, Reply, Square, SquareSet};

#[derive(Clone)]
pub struct Wreck<B> {
    pub lines: Vec<Line<B>>,
    /// Whether the ship's length is known, so that it no longer counts among the ships afloat.
    pub is_struck_off: bool,
    /// Whether its lines have changed since the last conclusions were drawn from them.
    has_changed: bool,
    // The rest sums up `lines`, which spares most searches through them.
    shortest: usize,
    longest: usize,
    /// The index of the last line that is that long.
    presumed: usize,
    in_any_line: B,
    in_every_line: B,
}

/// One place that a sunk ship may have had.
#[derive(Clone)]
pub struct Line<B> {
    pub squares: B,
    pub length: usize,
}

impl<B: SquareSet> Wreck<B> {
    /// The longest line, if the ship's length is unknown. That is far likelier than two ships end
    /// to end. It only decides which hits are followed up first.
    #[inline]
    pub(super) fn presumed_squares(&self) -> Option<&B> {
        self.lines.get(self.presumed).filter(|_| !self.is_struck_off).map(|line| &line.squares)
    }

    fn new(grid: Grid) -> Self {
        Self {
            lines: Vec::new(),
            is_struck_off: false,
            has_changed: true,
            shortest: 0,
            longest: 0,
            presumed: 0,
            in_any_line: B::empty(grid),
            in_every_line: B::empty(grid),
        }
    }

    /// Works out the summary of its lines, after they have changed.
    #[inline(always)]
    fn sum_up(&mut self) {
        let (mut shortest, mut longest, mut presumed) = (usize::MAX, 0, 0);
        self.in_any_line.clear();
        match self.lines.first() {
            Some(line) => self.in_every_line.clone_from(&line.squares),
            // Only answers that contradict each other leave a wreck without a line.
            None => self.in_every_line.clear(),
        }
        for (at, line) in self.lines.iter().enumerate() {
            self.in_every_line &= &line.squares;
            self.in_any_line |= &line.squares;
            presumed = if line.length >= longest { at } else { presumed };
            (shortest, longest) = (shortest.min(line.length), longest.max(line.length));
        }
        (self.shortest, self.longest, self.presumed) = (shortest, longest, presumed);
        self.has_changed = true;
    }
}

impl<B: SquareSet> Knowledge<B> {
    /// Works out what it can of the ship that the shot at `square` sank.
    #[inline(always)]
    pub(super) fn locate_wreck(&mut self, square: Square, reply: Reply) {
        if self.hits.len() + self.afloat.cells() == self.fleet.cells() + reply.length() {
            // The sunk ships account for every hit.
            self.afloat.sink(reply.length());
            self.close_all_hits();
        } else if let Some(ship) = reply.place() {
            self.sink_ship(ship);
        } else {
            let across = self.open.run_lengths(square, Axis::Across);
            let down = self.open.run_lengths(square, Axis::Down);
            self.add_wreck(square, [across, down], reply.length());
        }
    }

    /// `runs` has the open hits before and after `hit`, by axis. `length` is 0 if it was not told.
    #[inline(never)]
    fn add_wreck(&mut self, hit: Square, runs: [[usize; 2]; 2], length: usize) {
        let mut wreck = self.spare_wrecks.pop().unwrap_or_else(|| Wreck::new(self.grid));
        wreck.lines.clear();
        wreck.is_struck_off = length > 0;
        let shortest =
            if length > 0 { length } else { self.afloat.shortest_beyond(0).unwrap_or(1) };
        for axis in Axis::BOTH {
            let [before, after] = runs[axis];
            let longest = (before + 1 + after).min(if length > 0 { length } else { usize::MAX });
            // A ship of one cell lies across.
            for length in shortest.max(1 + axis as usize)..longest + 1 {
                if wreck.is_struck_off || self.afloat.count(length) > 0 {
                    for back in (length - 1).saturating_sub(after)..length.min(before + 1) {
                        let mut squares = B::empty(self.grid);
                        let bow = hit.back(back * axis.step(self.grid.stride));
                        squares.insert_hull(Hull::new(length, axis, bow));
                        wreck.lines.push(Line { squares, length });
                    }
                }
            }
        }
        wreck.sum_up();
        self.afloat.sink(length);
        self.wrecks.push(wreck);
        let mut changed = Some(self.wrecks.len() - 1);
        while let Some(wreck) = changed {
            changed = self.eliminate(wreck);
        }
        for at in (0..self.wrecks.len()).rev() {
            if !self.wrecks[at].in_any_line.meets(&self.open) {
                self.spare_wrecks.push(self.wrecks.remove(at));
            }
        }
        self.redraw_frontier();
    }

    /// Draws the conclusions from the lines of one wreck, and returns the first wreck that still
    /// needs that. The squares that all its lines share are surely its own, and no other wreck's.
    /// If its lines all have one length, it is such a ship, which leaves one fewer for the others.
    #[inline(always)]
    fn eliminate(&mut self, index: usize) -> Option<usize> {
        let wreck = &mut self.wrecks[index];
        let mut own = wreck.in_every_line.clone();
        own &= &self.open;
        self.open -= &own;
        // The length of which the last ship is now accounted for, or else 0.
        let mut gone = 0;
        if !wreck.is_struck_off && wreck.longest <= wreck.shortest {
            wreck.is_struck_off = true;
            self.afloat.sink(wreck.longest);
            gone = if self.afloat.count(wreck.longest) == 0 { wreck.longest } else { 0 };
        }
        wreck.has_changed = false;

        let mut next = None;
        for (at, other) in self.wrecks.iter_mut().enumerate().rev() {
            let gone = if other.is_struck_off { 0 } else { gone };
            if at != index && (other.in_any_line.meets(&own) || gone >= other.shortest) {
                let lines = other.lines.len();
                other.lines.retain(|line| line.length != gone && !line.squares.meets(&own));
                if other.lines.len() < lines {
                    other.sum_up();
                }
            }
            next = if other.has_changed { Some(at) } else { next };
        }
        next
    }
}
