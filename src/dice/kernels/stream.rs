//! Rows of dice from vector generators: the fast twin of [`crate::dice::stream`].

use crate::dice::LANES;
use crate::dice::stream::{CASE, DROP, HIGH_FACE};
use crate::rng::VectorRng;
use crate::simd::{Element, Isa, WIDEST, vectorized};

/// A value for each lane. The first half has lanes 0 to 31 of each block in turn, and the second
/// their lanes 32 to 63. It is aligned, since a load across two cache lines costs double.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<E>(pub [[E; WIDEST]; 2]);

impl<E: Element> Row<E> {
    pub fn new() -> Self {
        Self([[E::of(0); WIDEST]; 2])
    }

    /// The values of one block's lanes, in order.
    #[inline(always)]
    pub fn of_block(&self, block: usize) -> [E; LANES] {
        let mut lanes = [E::of(0); LANES];
        for (lanes, half) in lanes.as_chunks_mut::<32>().0.iter_mut().zip(&self.0) {
            *lanes = half.as_chunks().0[block % 2];
        }
        lanes
    }
}

/// Fills the rows. Each step of the generators gives one, with the two dice of a byte in its halves.
#[inline(never)]
pub(super) fn deal<I: Isa>(isa: I, generators: &mut VectorRng<I>, rows: &mut [Row<u8>]) {
    vectorized!(isa, {
        // A copy can stay in registers.
        let mut rng = *generators;
        for Row(halves) in rows {
            let bytes = rng.bytes();
            let (high, low) = ((bytes.cast::<u16>() >> 4).cast::<u8>() & 15, bytes & 15);
            let case = high.look_up(CASE) + (bytes & 3);
            for (which, dice) in halves.iter_mut().enumerate() {
                case.look_up(HIGH_FACE[which]).saturating_sub(low.look_up(DROP[which])).store(dice);
            }
        }
        *generators = rng;
    });
}
