//! Sixteen games of `hunt` in the lanes of a vector, on a small board where ships keep apart.
//!
//! There each game takes the same steps, so none needs a branch:
//!
//! ```text
//! once for each ship:
//!     fire a volley, up to the next hit
//!     chase that ship until it is known to be sunk
//!     rule out its halo
//! ```

mod boards;
mod chase;

use boards::{Boards, Cross, LANES, SIDE, STRIDE, centre};
use chase::{Afloat, Target, chase};
use fearless_simd::{i16x16, prelude::*};

use super::{Batches, Scores};
use crate::games::battleships::bits::{Bits, SMALL};
use crate::games::battleships::strategy::{Fault, LaneLots};
use crate::games::battleships::{Feedback, Rules, Ship};
use crate::simd::vectorized;

pub(super) struct Lanes<S: Simd> {
    simd: S,
    rules: Rules,
    board: Boards<S>,
    fleet: Afloat<S>,
    afloat: Afloat<S>,
    lots: LaneLots<S>,
}

impl<S: Simd> Lanes<S> {
    pub fn new(simd: S, rules: &Rules) -> Self {
        let alike = |ships: &[usize]| (ships[0] as i16, i16x16::splat(simd, ships.len() as i16));
        let fleet: Vec<_> = rules.fleet().chunk_by(usize::eq).map(alike).collect();
        let board = Boards::of(simd, &[Bits::board(rules.size); LANES]);
        let lots = LaneLots::new(simd);
        Self { simd, rules: rules.clone(), board, afloat: fleet.clone(), fleet, lots }
    }

    /// Returns the cells that were fired at.
    #[inline(always)]
    fn play_games(&mut self, mut unhit: Boards<S>) -> Boards<S> {
        let (mut possible, mut fired) = (self.board, Boards([i16x16::splat(self.simd, 0); SIDE]));
        let (announces, longest) = (self.rules.feedback == Feedback::Sunk, self.rules.fleet()[0]);
        self.afloat.copy_from_slice(&self.fleet);
        for _ in self.rules.fleet() {
            let hit = self.fire_volley(&unhit, &mut possible, &mut fired);
            let target = Target::new(unhit.cross(hit), hit, announces, longest);
            let [shots, hull] = chase(hit, possible.cross(hit), &mut self.afloat, &target);
            fired.insert([shots[0], hit[1]]);
            fired.insert([hit[0], shots[1]]);
            unhit.remove(hull);
            possible.remove([widened(hull[0]), widened(hull[1])]);
        }
        fired
    }

    /// Fires at the possible cells in the order of their lots, and returns the first that hits.
    #[inline(always)]
    fn fire_volley(
        &self,
        unhit: &Boards<S>,
        possible: &mut Boards<S>,
        fired: &mut Boards<S>,
    ) -> Cross<S> {
        let (zero, mut lowest) = (i16x16::splat(self.simd, 0), i16x16::splat(self.simd, i16::MAX));
        for (ships, lots) in unhit.0.iter().zip(self.lots.by_spot.chunks_exact(STRIDE)) {
            let mut lowest_of_row = zero + i16::MAX;
            for (column, &lot) in lots[..SIDE].iter().enumerate() {
                let is_water = (*ships & 1 << column).simd_eq(0);
                lowest_of_row = lowest_of_row.min(is_water.select(zero + i16::MAX, lot));
            }
            lowest = lowest.min(lowest_of_row);
        }
        for (row, lots) in self.lots.by_spot.chunks_exact(STRIDE).enumerate() {
            let mut earlier = zero;
            for lot in lots[..SIDE].iter().rev() {
                // A mask is -1 where it holds.
                earlier = earlier + earlier - lot.simd_lt(lowest).to_vector();
            }
            fired.0[row] |= possible.0[row] & earlier;
            possible.0[row] &= !earlier;
        }
        centre(self.lots.spot_of(lowest))
    }
}

#[inline(always)]
fn widened<S: Simd>(line: i16x16<S>) -> i16x16<S> {
    line | line << 1 | line >> 1
}

impl<S: Simd> Batches for Lanes<S> {
    fn play(&mut self, ships: &[Ship], seeds: &[u32], scores: &mut Scores) -> Result<(), Fault> {
        vectorized!(self.simd, {
            let mut fleets = ships.chunks(self.rules.fleet().len());
            for seeds in seeds.chunks(LANES) {
                // A spare lane plays on an empty sea, and is not counted.
                let mut seas = [Bits::<SMALL>::EMPTY; LANES];
                for (sea, fleet) in seas[..seeds.len()].iter_mut().zip(&mut fleets) {
                    *sea = fleet.iter().fold(Bits::EMPTY, |sea, &ship| sea | Bits::ship(ship));
                }
                self.lots.draw(seeds);
                let fired = self.play_games(Boards::of(self.simd, &seas));
                scores
                    .shots
                    .extend(fired.count().as_slice()[..seeds.len()].iter().map(|&n| i32::from(n)));
                if scores.targets.is_some() {
                    (0..seeds.len()).for_each(|lane| scores.add_targets(fired.lane(lane)));
                }
            }
            Ok(())
        })
    }
}
