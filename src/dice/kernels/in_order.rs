//! Finds the score of each of a block's first games, by following which game has which lane.

use std::array;

use super::lanes::Notes;
use crate::dice::LANES;
use crate::simd::{Element, Isa, set_bits, vectorized};

pub(super) struct InOrder {
    scores: Vec<u32>,
    game_in_lane: [usize; LANES],
    next_game: usize,
    missing: usize,
}

impl InOrder {
    pub fn new(games: usize) -> Self {
        Self {
            scores: vec![0; games],
            game_in_lane: array::from_fn(|lane| lane),
            next_game: LANES,
            missing: games,
        }
    }

    /// `None` if a game is missing.
    pub fn into_scores(self) -> Option<Vec<u32>> {
        self.is_done().then_some(self.scores)
    }

    #[inline(never)]
    pub fn read<I: Isa, E: Element>(&mut self, notes: &Notes<I, E>, block: usize) {
        vectorized!(notes.isa, {
            // Copies can stay in registers.
            let (all, mut next_game, mut missing) =
                (&mut self.scores[..], self.next_game, self.missing);
            for scores in &notes.scores {
                for lane in set_bits(notes.finished(scores, block)) {
                    if let Some(score) = all.get_mut(self.game_in_lane[lane]) {
                        *score += scores.lane(block, lane).bits() as u32;
                        missing -= 1;
                    }
                    self.game_in_lane[lane] = next_game;
                    next_game += 1;
                }
            }
            for lane in set_bits(notes.carried(block)) {
                if let Some(score) = all.get_mut(self.game_in_lane[lane]) {
                    *score += Notes::<I, E>::CARRY as u32;
                }
            }
            (self.next_game, self.missing) = (next_game, missing);
        });
    }

    pub fn is_done(&self) -> bool {
        self.missing == 0
    }
}
