//! Finishing a ship without a branch. Hit or miss is a coin toss to the processor.

use std::array;
use std::hint::select_unpredictable;
use std::sync::LazyLock;

use fearless_simd::{prelude::*, u64x8};

use super::Knowledge;
use crate::games::battleships::bits::{Bits, SMALL};
use crate::games::battleships::referee::Splash;
use crate::games::battleships::{Feedback, Touching};

/// Four sets of cells, which only grow.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Marks([[u64; SMALL]; 4]);

/// The cells that are tried, or at the corner of a hit.
const SPENT: usize = 0;
/// Those that share a side with a hit.
const BESIDE: usize = 1;
const FIRED: usize = 2;
const HITS: usize = 3;

/// What a shot adds to the marks: by spot, for a miss and for a hit.
pub(in crate::games::battleships) struct Effects([[Marks; 2]; Bits::<SMALL>::SPOTS]);

impl Effects {
    pub fn shared() -> &'static Self {
        static EFFECTS: LazyLock<Effects> = LazyLock::new(|| {
            Effects(array::from_fn(|spot| {
                let (cell, none) = (Bits::<SMALL>::only(spot), Bits::EMPTY);
                let miss = [cell, none, cell, none];
                let hit = [cell | Bits::diagonal(spot), Bits::beside(spot), cell, cell];
                [miss, hit].map(|sets| Marks(sets.map(|set| set.0)))
            }))
        });
        &EFFECTS
    }
}

/// The fast twin of hearing a hit when none is open, and then firing at the first cell in line
/// with the hits until there is something to deduce.
#[derive(Clone, Copy, Default)]
pub(in crate::games::battleships) struct Chase {
    marks: Marks,
    /// Bit n says that a run of n more hits surely has a longer ship to grow into.
    growing: u64,
    /// The next shot or, once it is over, the last.
    pub spot: usize,
    last: Splash,
}

impl Chase {
    #[inline(always)]
    pub fn new(known: &Knowledge<SMALL>, spot: usize) -> Self {
        let infers = known.rules.touching == Touching::No && known.rules.feedback == Feedback::Hit;
        let growing = if infers { known.afloat.lengths() as u64 >> 1 } else { u64::MAX };
        let marks = Marks([known.possible.0.map(|word| !word), [0; 2], [0; 2], [0; 2]]);
        Self { marks, growing, spot, last: Splash::default() }
    }

    #[inline(always)]
    fn cells(&self, set: usize) -> Bits<SMALL> {
        Bits(self.marks.0[set])
    }

    /// Takes the answer to its shot.
    #[inline(always)]
    pub fn hear<S: Simd>(&mut self, simd: S, effects: &Effects, splash: Splash) {
        let added = &effects.0[self.spot % Bits::<SMALL>::SPOTS][usize::from(splash.hit)];
        let load = |marks: &Marks| u64x8::from_slice(simd, marks.0.as_flattened());
        (load(&self.marks) | load(added)).store_slice(self.marks.0.as_flattened_mut());
        self.growing >>= u32::from(splash.hit);
        self.last = splash;
    }

    /// Moves on to its next shot, and says whether it has one.
    #[inline(always)]
    pub fn aim(&mut self) -> bool {
        let next = (self.cells(BESIDE) - self.cells(SPENT)).joined().trailing_zeros() as usize;
        let goes_on =
            (self.growing & 1 == 1) & !self.last.ends_a_ship & (next < Bits::<SMALL>::SPOTS);
        self.spot = select_unpredictable(goes_on, next, self.spot);
        goes_on
    }

    /// Adds all that it heard to what was known when it began.
    #[inline(always)]
    pub fn report(&self, known: &mut Knowledge<SMALL>) {
        let apart = known.rules.touching == Touching::No;
        known.untried -= self.cells(FIRED);
        known.possible -= self.cells(if apart { SPENT } else { FIRED });
        known.hits |= self.cells(HITS);
        (known.open, known.beside_open) = (self.cells(HITS), self.cells(BESIDE));
        known.open_runs = apart.into();
        known.deduce(self.spot, self.last.answer());
    }
}
