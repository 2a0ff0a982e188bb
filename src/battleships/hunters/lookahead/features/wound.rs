//! What would follow if a shot hit: which way the ship runs, and how much it gives away.

use super::{Prospects, TINY};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Axis, Grid, SMALL_STRIDE, Square};
use crate::battleships::inference::multiversioned;
use crate::battleships::inference::{Evidence, Padded, ShipChances, SquareMap};
use crate::simd::Backend;

/// Each map is a chance, or an expectation, that has yet to be divided by the chance of a hit.
pub(super) struct WoundFeatures<'a> {
    evidence: &'a Evidence,
    ships: &'a [ShipChances],
    prospects: &'a Prospects,
    /// The untried squares in the halo of the ship at a square.
    cleared: SquareMap,
    /// The summed chances of the four squares beside a square, and of the four at its corners.
    around: [SquareMap; 2],
    /// The sum of `cleared` over the eight squares around a square.
    cleared_around: SquareMap,
    /// The same sum of the chance to be clear of all ships and halos.
    clear_around: SquareMap,
    /// At an open hit, the chance that its ship is already all hit.
    finished: SquareMap,
}

impl<'a> WoundFeatures<'a> {
    #[inline(never)]
    pub fn of(
        backend: Backend,
        evidence: &'a Evidence,
        ships: &'a [ShipChances],
        prospects: &'a Prospects,
    ) -> Self {
        multiversioned!(backend, {
            let (mut cleared, mut finished) = (SquareMap::ZERO, SquareMap::ZERO);
            let (possible, mut padded) = (SquareMap::of(evidence.possible, 1.0), Padded::ZERO);
            for ships in ships.iter().filter(|_| !evidence.announces) {
                let all_hit = evidence.open.bows(ships.length, ships.axis);
                if !all_hit.is_empty() {
                    let whole = ships.chances * SquareMap::of(all_hit, 1.0);
                    finished += ships.spread(padded.set(&whole));
                }
            }
            for ships in ships.iter().filter(|_| evidence.apart) {
                let flanks = ships.flanks(padded.set(&possible));
                let ends = ships.gather_from_ends(&padded);
                padded.set(&flanks);
                let halos = ends + ships.gather(&padded) + ships.gather_from_ends(&padded);
                cleared += ships.spread(padded.set(&(ships.chances * halos)));
            }
            Self {
                evidence,
                ships,
                prospects,
                cleared,
                around: prospects.chances.around(),
                cleared_around: all_around(cleared * possible),
                clear_around: all_around(prospects.clear[1]),
                finished,
            }
        })
    }

    #[inline(always)]
    pub fn features(&self, square: Square) -> [f32; 15] {
        let given_a_hit = self.prospects.chances[square].recip();
        let (mut main, mut cross) =
            (self.runs_on(square, Axis::Across), self.runs_on(square, Axis::Down));
        // Equal sums are common where the layouts are counted, and must not favour an axis.
        if 1.001 * main[0] + main[1] < 1.001 * cross[0] + cross[1] {
            (main, cross) = (cross, main);
        }
        let (mut completes, mut owners) = ([0.0; 2], [0.0; 4]);
        let hits = SmallBoard::sides(square) & self.evidence.open;
        for hit in hits.squares() {
            let [single, shortest, next, _] = &self.prospects.wounded;
            for (at, map) in [single, shortest, next, &self.finished].into_iter().enumerate() {
                owners[at] += 2.0 * map[hit];
            }
        }
        if !hits.is_empty() {
            for ships in self.ships.iter().filter(|ships| ships.length > 1) {
                let is_long = ships.length > self.prospects.short_lengths[0];
                completes[usize::from(is_long)] += ships.completed_by(square, self.evidence.open);
            }
        }
        let [sides, corners] = [self.around[0][square], self.around[1][square]];
        [
            main[0] * given_a_hit * 3.0 - 1.5,
            main[1] * given_a_hit * 4.0 - 1.0,
            cross[0] * given_a_hit * 4.0 - 1.0,
            cross[1] * given_a_hit * 4.0 - 0.5,
            completes[0] * given_a_hit,
            completes[1] * given_a_hit,
            self.cleared[square] * given_a_hit / 3.0 - 1.0,
            sides / self.prospects.best_chance - 2.0,
            corners / self.prospects.best_chance - 2.0,
            (self.cleared_around[square] / (sides + corners + TINY)).min(12.0) / 3.0 - 1.0,
            self.clear_around[square] / 1.5 - 2.0,
            owners[0],
            owners[1],
            owners[2],
            owners[3],
        ]
    }

    /// The chances that a ship goes on from `square` to either side along this axis, the likelier first.
    #[inline(always)]
    fn runs_on(&self, square: Square, axis: Axis) -> [f32; 2] {
        let (joints, next) =
            (&self.prospects.joints[axis], square.forward(axis.step(SMALL_STRIDE)));
        let on_board = next.index() < Grid::SMALL.table_length();
        let (back, on) = (joints[square], if on_board { joints[next] } else { 0.0 });
        [back.max(on), back.min(on)]
    }
}

/// For each square, the sum over the eight around it.
#[inline(always)]
fn all_around(map: SquareMap) -> SquareMap {
    let [sides, corners] = map.around();
    sides + corners
}
