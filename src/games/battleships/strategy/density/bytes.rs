//! The survey of a small board in byte lanes: a whole heat map is two dozen table look-ups.

use std::array;

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::{Bits, Fits, PREFERENCES, Survey, preference};
use crate::games::battleships::Rules;
use crate::games::battleships::bits::SMALL;

const SPOTS: usize = Bits::<SMALL>::SPOTS;
const VECTORS: usize = SPOTS / 32;

/// For each direction (left, right, up, down) and spot: the steps to the nearest blocked cell.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Distances([[u8; SPOTS]; 4]);

/// The distances to a single blocked cell at spot 128. A window into this moves it anywhere.
/// Across, they run on into other rows, where the edge of the board is always nearer.
static TO_ONE_BLOCK: [[u8; 2 * SPOTS]; 4] = {
    let mut distances = [[u8::MAX; 2 * SPOTS]; 4];
    let mut at = 0;
    while at < 4 * 12 {
        let (direction, steps) = (at / 12, at % 12);
        let offset = steps * Bits::<SMALL>::STEPS[direction / 2];
        distances[direction][if direction % 2 == 0 { SPOTS + offset } else { SPOTS - offset }] =
            steps as u8;
        at += 1;
    }
    distances
};

pub(in crate::games::battleships) struct ByteSurvey<S: Simd> {
    distances: Distances,
    empty_board: Distances,
    preferences: [u8; SPOTS],
    /// [`Fits`] times [`PREFERENCES`], modulo 256.
    fits: u8x32<S>,
}

/// Whether every heat fits a byte.
pub(in crate::games::battleships) fn fits_bytes(rules: &Rules) -> bool {
    rules.size <= Bits::<SMALL>::SIDE && (2 * rules.ship_cells() as u32 + 1) * PREFERENCES <= 256
}

impl<S: Simd> ByteSurvey<S> {
    pub fn new(simd: S, rules: &Rules) -> Self {
        let board = Bits::<SMALL>::board(rules.size);
        let on_board = |spot, value: usize| if board.has(spot) { value as u8 } else { 0 };
        let to_edge = |direction: usize, spot| {
            let room = board.reach(spot, Bits::<SMALL>::STEPS[direction / 2]);
            on_board(spot, room[direction % 2] + 1)
        };
        let empty_board =
            Distances(array::from_fn(|way| array::from_fn(|spot| to_edge(way, spot))));
        let preferences = array::from_fn(|spot| {
            if board.has(spot) { preference(Bits::<SMALL>::cell(spot), rules) } else { 0 }
        });
        Self { distances: empty_board, empty_board, preferences, fits: u8x32::splat(simd, 0) }
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8], vector: usize) -> u8x32<S> {
        u8x32::from_slice(self.fits.simd, &bytes[32 * vector..][..32])
    }
}

impl<S: Simd> Survey<SMALL> for ByteSurvey<S> {
    #[inline(always)]
    fn clear(&mut self) {
        self.distances = self.empty_board;
    }

    #[inline(always)]
    fn block(&mut self, spot: usize) {
        for (direction, to_block) in TO_ONE_BLOCK.iter().enumerate() {
            let to_spot = &to_block[SPOTS - spot % SPOTS..][..SPOTS];
            for vector in 0..VECTORS {
                let nearest =
                    self.load(&self.distances.0[direction], vector).min(self.load(to_spot, vector));
                nearest.store_slice(&mut self.distances.0[direction][32 * vector..][..32]);
            }
        }
    }

    #[inline(always)]
    fn reweigh(&mut self, fits: &Fits) {
        let table = u8x16::from_fn(self.fits.simd, |line| (fits.0[line] * PREFERENCES) as u8);
        self.fits = u8x32::block_splat(table);
    }

    #[inline(always)]
    fn room(&self, spot: usize, axis: usize) -> [usize; 2] {
        let room = |direction: usize| usize::from(self.distances.0[direction][spot % SPOTS]) - 1;
        [room(2 * axis), room(2 * axis + 1)]
    }

    #[inline(always)]
    fn hottest(&mut self, _: &Fits) -> usize {
        let mut heat = [self.fits; VECTORS];
        for (vector, heat) in heat.iter_mut().enumerate() {
            *heat = self.load(&self.preferences, vector);
            for [back, forth] in self.distances.0.as_chunks().0 {
                let (back, forth) = (self.load(back, vector), self.load(forth, vector));
                let whole = self.fits.swizzle_dyn_within_blocks(back + forth);
                *heat += whole
                    - self.fits.swizzle_dyn_within_blocks(back)
                    - self.fits.swizzle_dyn_within_blocks(forth);
            }
        }
        let most = heat[0].max(heat[1]).max(heat[2].max(heat[3])).reduce_max();
        let mut hottest = 0u128;
        for (vector, heat) in heat.iter().enumerate() {
            hottest |= u128::from(heat.simd_eq(most).to_bitmask()) << (32 * vector);
        }
        hottest.trailing_zeros() as usize
    }
}
