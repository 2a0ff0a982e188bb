//! Finds the score of each of a block's first games, by following which game has which lane.

use std::array;

use super::lanes::{Notes, STRETCH};
use crate::dice::LANES;
use crate::simd::{Element, Isa, list_bits, set_bits, vectorized};

pub(super) struct InOrder<E> {
    /// The score of each game that is wanted, and a last entry that takes those of all later games.
    scores: Vec<u32>,
    /// The long games, each with an amount that was taken off its running score.
    carries: Vec<(usize, u32)>,
    game_in_lane: [usize; LANES],
    next_game: usize,
    /// Scratch space for the games that ended in a stretch, each as `round * LANES + lane`.
    endings: [u16; 2 * STRETCH * LANES + 8],
    /// Scratch space for the block's own part of the notes.
    by_round: [[E; LANES]; STRETCH],
}

impl<E: Element> InOrder<E> {
    pub fn new(games: usize) -> Self {
        Self {
            scores: vec![0; games + 1],
            carries: Vec::new(),
            game_in_lane: array::from_fn(|lane| lane),
            next_game: LANES,
            endings: [0; _],
            by_round: [[E::of(0); _]; _],
        }
    }

    /// The score of each game, or `None` if one has not finished.
    pub fn into_scores(mut self) -> Option<Vec<u32>> {
        let is_done = self.is_done();
        self.scores.pop();
        for (game, carry) in self.carries {
            self.scores.get_mut(game).into_iter().for_each(|score| *score += carry);
        }
        is_done.then_some(self.scores)
    }

    #[inline(never)]
    pub fn read<I: Isa>(&mut self, notes: &Notes<I, E>, block: usize) {
        vectorized!(notes.isa, {
            // A loop over each round's endings would be mispredicted, so they are first put in one
            // list. That takes no branch, except where lanes are wide and few rounds have an ending.
            let mut count = 0;
            for (round, row) in notes.scores.iter().enumerate() {
                let lanes = notes.finished(row, block);
                if size_of::<E>() == 1 {
                    self.by_round[round] = row.of_block(block);
                    count = list_bits(lanes, round * LANES, &mut self.endings, count);
                    continue;
                }
                for lane in set_bits(lanes) {
                    self.by_round[round][lane] = row.0[lane / 32][block % 2 * 32 + lane % 32];
                    self.endings[count] = (round * LANES + lane) as u16;
                    count += 1;
                }
            }
            let (scores, first_new) = (&mut self.scores[..], self.next_game);
            let (noted, spare) = (self.by_round.as_flattened(), scores.len() - 1);
            for (index, &ending) in self.endings[..count].iter().enumerate() {
                let game = &mut self.game_in_lane[usize::from(ending) % LANES];
                scores[spare.min(*game)] = noted[usize::from(ending) % noted.len()].bits() as u32;
                *game = first_new + index;
            }
            self.next_game += count;
        });
        let carry = |lane| (self.game_in_lane[lane], Notes::<I, E>::CARRY as u32);
        self.carries.extend(set_bits(notes.carried(block)).map(carry));
    }

    pub fn is_done(&self) -> bool {
        let wanted = self.scores.len() - 1;
        self.next_game >= wanted && self.game_in_lane.iter().all(|&game| game >= wanted)
    }
}
