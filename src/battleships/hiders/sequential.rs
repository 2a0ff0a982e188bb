//! `sequential`: longest ship first, each uniform over the positions that are still legal (random
//! sequential adsorption). Most programs do this, and it favours some layouts over others.

use super::{Blocks, Budget, Sampler};
use crate::battleships::Rules;
use crate::battleships::bitboard::{Bitboard, Positions, SmallBoard, SquareSet};
use crate::battleships::geometry::Hull;
use crate::rng::Rng;

pub(super) struct Sequential(pub Rules);

impl Sampler for Sequential {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        match self.0.grid().is_small() {
            true => self.draw_on::<SmallBoard>(blocks, hulls, budget),
            false => self.draw_on::<Bitboard>(blocks, hulls, budget),
        }
    }
}

impl Sequential {
    fn draw_on<B: SquareSet>(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        let board = B::full(self.0.grid());
        for (mut rng, mut fleets) in blocks {
            while fleets > 0 && !budget.is_spent() {
                let first = hulls.len();
                match self.attempt(board.clone(), &mut rng, hulls, budget) {
                    Some(()) => fleets -= 1,
                    None => hulls.truncate(first),
                }
            }
        }
    }

    /// `None` at a dead end.
    fn attempt<B: SquareSet>(
        &self,
        mut free: B,
        rng: &mut Rng,
        hulls: &mut Vec<Hull>,
        budget: &mut Budget,
    ) -> Option<()> {
        let rules = &self.0;
        for &length in rules.fleet() {
            budget.spend(20 + 2 * Budget::price_of_a_board(rules.grid()) * (length + 3));
            let positions = Positions::within(&free, length);
            let hull = positions.nth((positions.count > 0).then(|| rng.below(positions.count))?);
            free.remove_hull(hull, rules.halo());
            hulls.push(hull);
        }
        Some(())
    }
}
