//! A *chase* is the shots from a first hit, each at the first square in line with the hits, until
//! there is something to deduce. This one takes no branch: a table says what each reply changes.

use std::array;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use fearless_simd::{prelude::*, u64x8};

use crate::battleships::answer::Reply;
use crate::battleships::bitboard::SmallBoard;
use crate::battleships::geometry::Square;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::referee::Referee;

/// Four sets of squares, which only grow, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Marks([[u64; 2]; 4]);

/// The squares that are tried or known to be water, or at the corner of a hit.
const SPENT: usize = 0;
/// Those that share a side with a hit.
const SIDES: usize = 1;
const FIRED: usize = 2;
const HITS: usize = 3;

/// What a shot adds to the marks: by square, for a miss and for a hit.
pub(super) struct Effects([[Marks; 2]; SmallBoard::SQUARES]);

impl Effects {
    pub fn shared() -> &'static Self {
        static EFFECTS: LazyLock<Effects> = LazyLock::new(|| {
            Effects(array::from_fn(|index| {
                let square = Square::new(index);
                let (itself, none) = (SmallBoard::only(square), SmallBoard::EMPTY);
                let miss = [itself, none, itself, none];
                let hit = [
                    itself | SmallBoard::corners(square),
                    SmallBoard::sides(square),
                    itself,
                    itself,
                ];
                [miss, hit].map(|sets| Marks(sets.map(|set| set.0)))
            }))
        });
        &EFFECTS
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Chase {
    marks: Marks,
    /// Bit n says that a run of n more hits surely has a longer ship to grow into.
    growing: u64,
    /// The next shot or, once it is over, the last.
    square: Square,
    reply: Reply,
    first_reply: Reply,
}

impl Chase {
    /// For a shot that will hit, when no hit is open.
    #[inline(always)]
    pub fn new(known: &Knowledge<SmallBoard>, square: Square, first_reply: Reply) -> Self {
        let infers_sinkings = known.rules.keeps_ships_apart() && !known.rules.announces_sinkings();
        let growing = if infers_sinkings { known.afloat.lengths() as u64 >> 1 } else { u64::MAX };
        let marks = Marks([known.possible.0.map(|word| !word), [0; 2], [0; 2], [0; 2]]);
        Self { marks, growing, square, reply: Reply::default(), first_reply }
    }

    #[inline(always)]
    fn marked(&self, set: usize) -> SmallBoard {
        SmallBoard(self.marks.0[set])
    }

    /// Fires its shot, and says whether it has another.
    #[inline(always)]
    pub fn fire<S: Simd>(&mut self, simd: S, effects: &Effects, referee: &mut Referee) -> bool {
        let reply = referee.answer(self.square);
        let added = &effects.0[self.square.index() % SmallBoard::SQUARES][usize::from(reply.hit)];
        let load = |marks: &Marks| u64x8::from_slice(simd, marks.0.as_flattened());
        (load(&self.marks) | load(added)).store_slice(self.marks.0.as_flattened_mut());
        self.growing >>= u32::from(reply.hit);
        self.reply = reply;

        let next = (self.marked(SIDES) - self.marked(SPENT)).bits().trailing_zeros() as usize;
        let is_another_ship = reply.names_another_ship(self.first_reply);
        let is_settled =
            reply.sinks | is_another_ship | referee.is_over() | (self.growing & 1 == 0);
        let goes_on = !is_settled & (next < SmallBoard::SQUARES);
        self.square = select_unpredictable(goes_on, Square::new(next), self.square);
        goes_on
    }

    /// Adds all that it heard to what was known when it began.
    #[inline(always)]
    pub fn report(&self, known: &mut Knowledge<SmallBoard>) {
        let marks = [FIRED, HITS, SIDES, SPENT].map(|set| self.marked(set));
        known.hear_chase(marks.each_ref(), self.first_reply, (self.square, self.reply));
    }
}
