//! What would follow if a shot hit: which way the ship runs, and how much it gives away.

use fearless_simd::Simd;

use super::Prospects;
use crate::games::battleships::strategy::inference::{Board, Map, Position, STEPS};
use crate::simd::vectorized;

/// Each map is a chance, or an expectation, that has yet to be divided by the chance of a hit.
pub(super) struct Wound<'a> {
    position: &'a Position,
    prospects: &'a Prospects,
    /// By axis: that one ship covers a cell and the cell before it.
    joints: [Map; 2],
    /// The untried cells in the halo of the ship at a cell.
    cleared: Map,
    /// The chances of the four cells beside it, and of the four at its corners.
    around: [Map; 2],
    best: f32,
}

impl<'a> Wound<'a> {
    #[inline(never)]
    pub fn of<S: Simd>(simd: S, position: &'a Position, prospects: &'a Prospects) -> Self {
        vectorized!(simd, {
            let (mut joints, mut cleared) = ([Map::ZERO; 2], Map::ZERO);
            let possible = Map::of(simd, position.possible, 1.0);
            for berths in &prospects.berths {
                joints[berths.axis] += berths.spread(berths.chances) - berths.chances;
                if position.apart {
                    let halos = berths.gather_with_halo(possible) - berths.gather(possible);
                    cleared += berths.spread(berths.chances * halos);
                }
            }
            let (chances, down) = (prospects.chances, Board::STRIDE);
            let across = chances.smeared(-1, 2, 2);
            let around = [
                across + chances.smeared(-(down as isize), 2 * down, 2),
                across.smeared(-(down as isize), 2 * down, 2),
            ];
            Self { position, prospects, joints, cleared, around, best: chances.most() }
        })
    }

    #[inline(always)]
    pub fn features(&self, spot: usize) -> [f32; 9] {
        let given_a_hit = self.prospects.chances[spot].recip();
        let (mut main, mut cross) = (self.runs_on(spot, 0), self.runs_on(spot, 1));
        // Equal sums are common where the layouts are counted, and must not favour an axis.
        if 1.001 * main[0] + main[1] < 1.001 * cross[0] + cross[1] {
            (main, cross) = (cross, main);
        }
        let mut completes = [0.0; 2];
        if Board::beside(spot).meets(self.position.open) {
            for berths in self.prospects.berths.iter().filter(|berths| berths.length > 1) {
                let is_long = berths.length > self.prospects.short_lengths[0];
                completes[usize::from(is_long)] += berths.completed_by(spot, self.position.open);
            }
        }
        [
            main[0] * given_a_hit * 3.0 - 1.5,
            main[1] * given_a_hit * 4.0 - 1.0,
            cross[0] * given_a_hit * 4.0 - 1.0,
            cross[1] * given_a_hit * 4.0 - 0.5,
            completes[0] * given_a_hit,
            completes[1] * given_a_hit,
            self.cleared[spot] * given_a_hit / 3.0 - 1.0,
            self.around[0][spot] / self.best - 2.0,
            self.around[1][spot] / self.best - 2.0,
        ]
    }

    /// That the ship goes on from `spot` to either side along this axis, the likelier first.
    #[inline(always)]
    fn runs_on(&self, spot: usize, axis: usize) -> [f32; 2] {
        let (joints, next) = (&self.joints[axis], spot + STEPS[axis]);
        let on_board = next < Board::SIDE * Board::STRIDE;
        let (back, on) = (joints[spot], if on_board { joints[next] } else { 0.0 });
        [back.max(on), back.min(on)]
    }
}
