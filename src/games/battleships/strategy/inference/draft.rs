//! A layout in the making. Counting and sampling both build layouts by these steps:
//!
//! 1. each doubtful wreck takes some open hits;
//! 2. while an open hit is left, some ship afloat covers the first;
//! 3. the other ships go into the free water, longest first.

use std::array::from_fn;
use std::sync::LazyLock;

use super::position::LENGTHS;
use super::{Board, Position};

pub(in super::super) const MOST_SHIPS: usize = 16;

/// A ship afloat in its place.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    pub length: usize,
    /// 0 across, 1 down.
    pub axis: usize,
    pub bow: usize,
}

impl Placed {
    #[inline(always)]
    pub fn hull(self) -> Board {
        Board::hull(self.length, self.axis, self.bow)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Draft {
    /// The cells that another ship may still take, open hits included.
    pub free: Board,
    /// The open hits that no ship has taken.
    pub uncovered: Board,
    /// The ships still to place, by length.
    pub left: [u8; LENGTHS],
}

/// The rules for extending a draft.
pub(super) struct Builder<'a> {
    pub position: &'a Position,
    /// By length and axis: see [`Position::berths`].
    berths: [[Board; 2]; LENGTHS],
    claims: &'static Claims,
}

impl<'a> Builder<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position) -> Self {
        let mut berths = [[Board::EMPTY; 2]; LENGTHS];
        position.lengths().for_each(|length| berths[length] = position.berths(length));
        Self { position, berths, claims: &CLAIMS[usize::from(position.apart)] }
    }

    #[inline(always)]
    pub fn empty(&self) -> Draft {
        let Position { possible, open, afloat, .. } = *self.position;
        Draft { free: possible | open, uncovered: open, left: afloat }
    }

    /// Where a ship can lie within `free` so that it covers the hits from `first` to `last`.
    #[inline(always)]
    pub fn covering(&self, free: Board, length: usize, [first, last]: [usize; 2]) -> [Board; 2] {
        let mut bows = Position::bows_within(free, length);
        for (axis, bows) in bows.iter_mut().enumerate() {
            let behind = |spot| Board::behind(spot, length, axis);
            *bows &= self.berths[length][axis] & behind(first) & behind(last);
        }
        bows
    }

    /// Places the ship, and returns its *claim*: the cells that it keeps others from.
    #[inline(always)]
    pub fn place(&self, draft: &mut Draft, ship: Placed) -> Board {
        let claim = self.claims[ship.length][ship.axis][ship.bow];
        draft.free -= claim;
        draft.uncovered -= ship.hull();
        draft.left[ship.length] -= 1;
        claim
    }
}

/// By length, axis and bow.
type Claims = [[[Board; Board::SPOTS]; 2]; LENGTHS];

/// Where ships may touch, and where they keep apart.
static CLAIMS: LazyLock<[Claims; 2]> = LazyLock::new(|| {
    let claim = |apart, ship: Placed| if apart { ship.hull().with_halo() } else { ship.hull() };
    [false, true].map(|apart| {
        from_fn(|length| from_fn(|axis| from_fn(|bow| claim(apart, Placed { length, axis, bow }))))
    })
});

impl Draft {
    /// The draft with these hits given to a wreck, unless one of them is taken.
    #[inline(always)]
    pub fn with_wreck(self, hits: Board) -> Option<Self> {
        (hits - self.uncovered).is_empty().then_some(Self {
            free: self.free - hits,
            uncovered: self.uncovered - hits,
            ..self
        })
    }

    #[inline(always)]
    pub fn longest_left(&self) -> Option<usize> {
        self.left.iter().rposition(|&ships| ships > 0)
    }
}
