//! From random bytes to rows of dice, one die for each lane.
//!
//! A byte gives two dice: 252 of its values are each of the 36 pairs seven times. The other four
//! give two blanks, on which a lane does nothing, so the dice are exactly fair.
//!
//! The byte's high nibble and lowest two bits pick one of nine *cases*, which says of each die
//! whether it is 1 or 4, 2 or 5, 3 or 6. The two bits between them settle which.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::LANES;
use crate::rng::{Rng, VectorRng};

/// A die for each lane. Aligned, since a load across two cache lines costs double.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub [u8; LANES]);

/// By high nibble. Adding the lowest two bits gives the case modulo nine, or 12 for a blank.
const CASE: [u8; 16] = [3, 7, 2, 6, 1, 5, 0, 4, 8, 3, 7, 2, 6, 1, 5, 9];
/// By case, for each die: the higher of its two faces.
const HIGH_FACE: [[u8; 16]; 2] = [
    [4, 5, 6, 4, 5, 6, 4, 5, 6, 4, 5, 6, 0, 0, 0, 0],
    [4, 4, 4, 5, 5, 5, 6, 6, 6, 4, 4, 4, 0, 0, 0, 0],
];
/// By low nibble, for each die: what to take off that.
const DROP: [[u8; 16]; 2] = [
    [0, 0, 0, 0, 3, 3, 3, 3, 0, 0, 0, 0, 3, 3, 3, 3],
    [0, 0, 0, 0, 0, 0, 0, 0, 3, 3, 3, 3, 3, 3, 3, 3],
];

/// The first (0) or second (1) die of a byte, or 0 for a blank.
pub(super) fn die(byte: u8, which: usize) -> u8 {
    let case = CASE[usize::from(byte >> 4)] + (byte & 3);
    HIGH_FACE[which][usize::from(case)].saturating_sub(DROP[which][usize::from(byte & 15)])
}

/// A block's dice. Each step of its generators gives a row: 32 first dice, then 32 second dice.
pub(super) struct Tape<S: Simd>(VectorRng<S>);

impl<S: Simd> Tape<S> {
    #[inline(always)]
    pub fn new(simd: S, mut block: Rng) -> Self {
        Self(VectorRng::seeded_by(simd, &mut block))
    }

    #[inline(always)]
    pub fn next_row(&mut self) -> Row {
        let bytes = self.0.bytes();
        let case = look_up(CASE, bytes >> 4) + (bytes & 3);
        let first = look_up(HIGH_FACE[0], case).saturating_sub(look_up(DROP[0], bytes & 15));
        let second = look_up(HIGH_FACE[1], case).saturating_sub(look_up(DROP[1], bytes & 15));
        Row(first.combine(second).to_array())
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::simd_from(indices.simd, table)).swizzle_dyn_within_blocks(indices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_256_bytes_give_each_pair_of_dice_equally_often() {
        let mut pairs = [[0; 7]; 7];
        for byte in 0..=255 {
            pairs[usize::from(die(byte, 0))][usize::from(die(byte, 1))] += 1;
        }
        assert_eq!(pairs[0], [4, 0, 0, 0, 0, 0, 0]);
        assert_eq!(pairs[1..], [[0, 7, 7, 7, 7, 7, 7]; 6]);
    }
}
