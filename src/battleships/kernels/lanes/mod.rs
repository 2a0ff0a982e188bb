//! 16 or 32 games of `hunt` in the lanes of a vector, on a small board where ships keep apart.
//!
//! Under those rules every game takes the same steps, so none needs a branch. The referee and the deductions
//! are done in lanes too, with masks in place of conditions:
//!
//! ```text
//! once for each ship:
//!     search up to the next hit
//!     chase that ship until it is known to be sunk
//!     rule out its halo
//! ```

mod boards;
mod chase;

use super::keys::KeysInLanes;
use crate::battleships::Rules;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::geometry::{Halo, SMALL_SIDE as SIDE, SMALL_STRIDE as STRIDE};
use crate::battleships::hunters::Fault;
use crate::battleships::referee::Referee;
use crate::simd::{Isa, vectorized};
use crate::stop::Stop;
use boards::{Boards, Cross, Line, centre};
use chase::{AfloatInLanes, chase};

pub(super) struct Lanes<I: Isa> {
    isa: I,
    rules: Rules,
    /// The whole board in every lane.
    board: Boards<I>,
    fleet: AfloatInLanes<I>,
    afloat: AfloatInLanes<I>,
    keys: KeysInLanes<I>,
}

impl<I: Isa> Lanes<I> {
    pub fn new(isa: I, rules: &Rules) -> Self {
        let alike = |ships: &[usize]| (ships[0] as i16, Line::splat(isa, ships.len() as i16));
        let fleet: Vec<_> = rules.fleet().chunk_by(usize::eq).map(alike).collect();
        let board = Boards::of(isa, std::iter::repeat(SmallBoard::full(rules.grid())));
        let keys = KeysInLanes::new(isa);
        Self { isa, rules: rules.clone(), board, afloat: fleet.clone(), fleet, keys }
    }

    /// Plays the games with these fleets, and returns the cells that were fired at.
    #[inline(always)]
    fn play_games(&mut self, mut unhit: Boards<I>) -> Boards<I> {
        let (mut possible, mut fired) = (self.board, Boards([Line::splat(self.isa, 0); SIDE]));
        let announces = self.rules.announces_sinkings();
        self.afloat.copy_from_slice(&self.fleet);
        for _ in self.rules.fleet() {
            let hit = self.fire_volley(&unhit, &mut possible, &mut fired);
            let (ships, free) = (unhit.cross(hit), possible.cross(hit));
            let [shots, hull] = chase(hit, ships, free, &mut self.afloat, announces);
            fired.insert([shots[0], hit[1]]);
            fired.insert([hit[0], shots[1]]);
            unhit.remove(hull);
            if self.rules.halo() == Halo::Full {
                possible.remove([widened(hull[0]), widened(hull[1])]);
            } else {
                possible.remove([widened(hull[0]), hull[1]]);
                possible.remove([hull[0], widened(hull[1])]);
            }
        }
        fired
    }

    /// Fires at the possible cells in the order of their keys, and returns the first that hits.
    #[inline(always)]
    fn fire_volley(
        &self,
        unhit: &Boards<I>,
        possible: &mut Boards<I>,
        fired: &mut Boards<I>,
    ) -> Cross<I> {
        let (zero, mut lowest) = (Line::splat(self.isa, 0), Line::splat(self.isa, i16::MAX));
        for (ships, keys) in unhit.0.iter().zip(self.keys.by_square.chunks_exact(STRIDE)) {
            let mut lowest_of_row = zero + i16::MAX;
            for (column, &key) in keys[..SIDE].iter().enumerate() {
                let is_water = (*ships & 1i16 << column).equals(0);
                lowest_of_row = is_water.select(lowest_of_row, lowest_of_row.min(key));
            }
            lowest = lowest.min(lowest_of_row);
        }
        for (row, keys) in self.keys.by_square.chunks_exact(STRIDE).enumerate() {
            let mut earlier = zero;
            for (column, key) in keys[..SIDE].iter().enumerate() {
                earlier += (zero + (1 << column)).only_where(key.is_below(lowest));
            }
            fired.0[row] |= possible.0[row] & earlier;
            possible.0[row] &= !earlier;
        }
        centre(self.keys.square_of(lowest))
    }
}

/// The cells of a line and their neighbours in it.
#[inline(always)]
fn widened<I: Isa>(line: Line<I>) -> Line<I> {
    line | line << 1 | line >> 1
}

impl<I: Isa> BatchHunter for Lanes<I> {
    fn play_deal(
        &mut self,
        _: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        _: &Stop,
    ) -> Result<(), Fault> {
        vectorized!(self.isa, {
            let mut games = deal.games();
            for seeds in deal.seeds.chunks(Line::<I>::LANES) {
                // A spare lane plays on an empty board, and is not counted.
                let ships =
                    Boards::of(self.isa, games.by_ref().map(|(fleet, _)| SmallBoard::hulls(fleet)));
                self.keys.draw(seeds);
                let fired = self.play_games(ships);
                let shots = fired.count();
                scores.shots.extend(shots.to_array()[..seeds.len()].iter().map(|&n| i32::from(n)));
                if let Some(targets) = &mut scores.targets {
                    targets.extend((0..seeds.len()).flat_map(|lane| fired.lane(lane)));
                }
            }
            Ok(())
        })
    }
}
