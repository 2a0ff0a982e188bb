//! Where each hit names its ship, every open hit belongs to a *wound*: a ship of known length that
//! is hit and afloat.

use super::{Axis, Hull, Knowledge, Square, SquareSet};

#[derive(Clone, Copy)]
pub struct Wound {
    pub number: usize,
    /// The length of the whole ship.
    pub length: usize,
    /// The line from its first hit in reading order to its last. Squares between them may be untried.
    pub span: Hull,
}

impl Wound {
    /// The axes along which the ship may lie. A single hit allows both.
    fn axes(self) -> impl Iterator<Item = Axis> {
        [self.span.axis, Axis::Down].into_iter().take(if self.span.length() == 1 { 2 } else { 1 })
    }

    /// The squares just before and after its span.
    fn beyond(self, axis: Axis, stride: usize) -> [Square; 2] {
        let step = axis.step(stride);
        [self.span.bow.back(step), self.span.stern(stride).forward(step)]
    }

    /// Inserts the squares of its span and at its ends. Some may be off the board.
    pub(super) fn insert_continuations(self, stride: usize, set: &mut impl SquareSet) {
        match self.span.length() {
            1 => set.insert_sides(self.span.bow),
            _ => {
                set.insert_hull(self.span);
                self.beyond(self.span.axis, stride).into_iter().for_each(|end| set.insert(end));
            }
        }
    }

    /// Calls `visit` with each square at which the ship may go on, and the number of its positions
    /// that cover that square. Returns the number of all its positions.
    #[inline(always)]
    pub fn count_positions<B: SquareSet>(
        self,
        known: &Knowledge<B>,
        mut visit: impl FnMut(Square, usize),
    ) -> usize {
        let (stride, spare) = (known.grid.stride, self.length.saturating_sub(self.span.length()));
        let mut all = 0;
        for axis in self.axes() {
            let before = known.possible.run_lengths(self.span.bow, axis)[0].min(spare);
            let after = known.possible.run_lengths(self.span.stern(stride), axis)[1].min(spare);
            let positions = (before + after + 1).saturating_sub(spare);
            // One position ends at the span if the other side has room for all the rest.
            let through = [after, before].map(|other| positions - usize::from(other == spare));
            for (end, through) in self.beyond(axis, stride).into_iter().zip(through) {
                if through > 0 {
                    visit(end, through);
                }
            }
            all += positions;
        }
        self.span
            .squares(stride)
            .filter(|&gap| known.possible.contains(gap))
            .for_each(|gap| visit(gap, all));
        all
    }
}

impl<B: SquareSet> Knowledge<B> {
    /// Takes a hit on the ship with this number.
    #[inline(never)]
    pub(super) fn note_wound(&mut self, number: usize, hit: Square, sinks: bool) {
        let at = self.widen_wound(number, hit);
        if sinks {
            let ship = self.wounds.remove(at).span;
            self.sink_ship(ship);
        } else {
            self.redraw_frontier();
        }
    }

    /// Adds a hit to the wound of this ship, and returns the wound's index.
    #[inline(always)]
    fn widen_wound(&mut self, number: usize, hit: Square) -> usize {
        let Some(at) = self.wounds.iter().position(|wound| wound.number == number) else {
            let length = self.rules.fleet().get(number - 1).copied().unwrap_or(1);
            self.wounds.push(Wound { number, length, span: Hull::new(1, Axis::Across, hit) });
            return self.wounds.len() - 1;
        };
        let (span, stride) = (&mut self.wounds[at].span, self.grid.stride);
        let (first, last) = (span.bow.min(hit), span.stern(stride).max(hit));
        let distance = last.index() - first.index();
        *span = match distance < stride {
            true => Hull::new(distance + 1, Axis::Across, first),
            false => Hull::new(distance / stride + 1, Axis::Down, first),
        };
        at
    }
}
