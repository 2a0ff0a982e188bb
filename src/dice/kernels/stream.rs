//! Rows of dice from vector generators: the fast twin of [`crate::dice::stream`].

use fearless_simd::{prelude::*, u8x16, u8x32};

use crate::dice::LANES;
use crate::dice::stream::{CASE, DROP, HIGH_FACE};
use crate::rng::{Rng, VectorRng};
use crate::simd::vectorized;

/// A die for each lane. Aligned, since a load across two cache lines costs double.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub [u8; LANES]);

/// A block's dice. Each step of its generators gives a row: 32 first dice, then 32 second dice.
pub(super) struct DiceStream<S: Simd>(S, VectorRng<S>);

impl<S: Simd> DiceStream<S> {
    pub fn new(simd: S, mut block: Rng) -> Self {
        Self(simd, VectorRng::seeded_by(simd, &mut block))
    }

    #[inline(never)]
    pub fn deal(&mut self, rows: &mut [Row]) {
        vectorized!(self.0, {
            // A copy of the generators can stay in registers.
            let mut rng = self.1.clone();
            for row in rows {
                let bytes = rng.bytes();
                let case = look_up(CASE, bytes >> 4) + (bytes & 3);
                let first =
                    look_up(HIGH_FACE[0], case).saturating_sub(look_up(DROP[0], bytes & 15));
                let second =
                    look_up(HIGH_FACE[1], case).saturating_sub(look_up(DROP[1], bytes & 15));
                *row = Row(first.combine(second).to_array());
            }
            self.1 = rng;
        });
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::simd_from(indices.simd, table)).swizzle_dyn_within_blocks(indices)
}
