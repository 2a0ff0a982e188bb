//! Gathers the scores of finished lanes: in the order of their games, or only counted, by
//! left-packing them with a byte shuffle.

use std::array;

use fearless_simd::{prelude::*, u8x64, u64x2, u64x8};

use super::{LANES, Lane, Notes, STRETCH};
use crate::simd::{PLACES, vectorized};

/// Finds the score of each of a block's first games.
pub(super) struct InOrder {
    scores: Vec<u32>,
    game_in_lane: [usize; LANES],
    next_game: usize,
    missing: usize,
    overflowed: bool,
}

impl InOrder {
    pub fn new(games: usize) -> Self {
        Self {
            scores: vec![0; games],
            game_in_lane: array::from_fn(|lane| lane),
            next_game: LANES,
            missing: games,
            overflowed: false,
        }
    }

    /// `None` if a game is missing, or was too long for its lane to count.
    pub fn into_scores(self) -> Option<Vec<u32>> {
        (self.is_done() && !self.overflowed).then_some(self.scores)
    }

    #[inline(never)]
    pub fn read<S: Simd, V: Lane<S>, const PARTS: usize>(
        &mut self,
        simd: S,
        notes: &Notes<V, PARTS>,
    ) {
        vectorized!(simd, {
            // Copies can stay in registers.
            let (all, mut next_game) = (&mut self.scores[..], self.next_game);
            let (mut missing, mut overflowed) = (self.missing, self.overflowed);
            for (finished, scores) in notes {
                let mut lanes = *finished;
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    lanes &= lanes - 1;
                    if let Some(score) = all.get_mut(self.game_in_lane[lane]) {
                        *score = scores[lane / V::LEN][lane % V::LEN].into();
                        overflowed |= *score == V::MAX;
                        missing -= 1;
                    }
                    self.game_in_lane[lane] = next_game;
                    next_game += 1;
                }
            }
            (self.next_game, self.missing, self.overflowed) = (next_game, missing, overflowed);
        });
    }

    pub fn is_done(&self) -> bool {
        self.missing == 0
    }
}

/// Counts the scores of a block's first games. For byte lanes only.
pub(super) struct Counts {
    /// Several tables, so that adding to a common score need not wait for the last addition.
    tables: [[u32; 256]; 4],
    /// The lanes whose present game is one of those wanted.
    wanted: u64,
    unstarted: u32,
    packed: [u8; LANES * STRETCH + 8],
}

impl Counts {
    pub fn new(games: usize) -> Self {
        Self {
            tables: [[0; 256]; 4],
            wanted: u64::MAX >> LANES.saturating_sub(games),
            unstarted: games.saturating_sub(LANES) as u32,
            packed: [0; LANES * STRETCH + 8],
        }
    }

    /// `None` if a game is missing, or was too long for its lane to count.
    pub fn into_counts(self) -> Option<[u32; 256]> {
        let counts = array::from_fn(|score| self.tables.iter().map(|table| table[score]).sum());
        (self.is_done() && counts[255] == 0).then_some(counts)
    }

    /// Gives these lanes the next games, lowest lane first, while there are any.
    #[inline(always)]
    fn restart(&mut self, lanes: u64) {
        if lanes.count_ones() > self.unstarted {
            self.wanted ^= (0..self.unstarted).fold(lanes, |idle, _| idle & (idle - 1));
        }
        self.unstarted = self.unstarted.saturating_sub(lanes.count_ones());
    }

    #[inline(never)]
    pub fn read<S: Simd>(&mut self, simd: S, notes: &Notes<u8x64<S>, 1>) {
        vectorized!(simd, {
            let mut length = 0;
            for (finished, [scores]) in notes {
                let lanes = finished & self.wanted;
                // Eight lanes at a time is quicker than the crate's `compress`.
                let eights = scores.bitcast::<u64x8<S>>().to_array();
                for (eight, finished) in eights.into_iter().zip(lanes.to_le_bytes()) {
                    let places = u64::from_le_bytes(PLACES[usize::from(finished)]);
                    let [eight, places] = [eight, places].map(|bytes| u64x2::splat(simd, bytes));
                    let packed = eight.swizzle_dyn_within_blocks(places.to_bytes())[0];
                    self.packed[length % (LANES * STRETCH)..][..8]
                        .copy_from_slice(&packed.to_le_bytes());
                    length += finished.count_ones() as usize;
                }
                self.restart(lanes);
            }
            let (fours, rest) = self.packed[..length].as_chunks::<4>();
            for four in fours {
                for (table, &score) in self.tables.iter_mut().zip(four) {
                    table[usize::from(score)] += 1;
                }
            }
            for &score in rest {
                self.tables[0][usize::from(score)] += 1;
            }
        });
    }

    pub fn is_done(&self) -> bool {
        self.wanted == 0
    }
}
