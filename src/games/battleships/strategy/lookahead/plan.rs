//! Trying a shot to the end of the search.
//!
//! A *plan* is an order in which to search the cells. Taking the ships as independent, the chance
//! that one of them is still hidden after each shot of a plan is known, and these chances add up
//! to the plan's expected length. Each candidate shot is followed by greedy plans, and is valued
//! by the shortest.

use fearless_simd::Simd;

use super::super::cover::smallest_covers;
use super::super::inference::{Board, Map, Odds, Position, STEPS};

/// The best shots by their present value, which are then tried.
const CANDIDATES: usize = 8;
/// How much of its value a shot loses for each shot by which its plan is longer than the best.
const LOSS: f32 = 3.0;

/// The ships of one length, as far as the plan has not found them.
#[derive(Clone)]
struct Hidden {
    length: usize,
    ships: u8,
    bows: [Board; 2],
    /// Each cell's chance of finding a given one of them.
    chances: Map,
    /// The chance that it is not found yet.
    left: f32,
}

/// Lowers the values of shots that lead to long searches. No hit may be open.
#[inline(always)]
pub(super) fn reweigh<S: Simd>(simd: S, position: &Position, odds: &Odds, values: &mut Map) {
    if odds.layouts == 0.0 {
        return;
    }
    let mut fleet = Vec::new();
    for length in position.lengths() {
        let ships = position.afloat[length];
        let chances = odds
            .chances(position, |other| if other == length { 1.0 / f32::from(ships) } else { 0.0 });
        fleet.push(Hidden {
            length,
            ships,
            bows: Position::bows_within(position.possible, length),
            chances,
            left: 1.0,
        });
    }
    let (mut unrated, mut lengths) = (position.possible, Vec::new());
    for _ in 0..CANDIDATES {
        let Some(shot) = values.highest(unrated).filter(|&shot| values[shot] > 0.0) else { break };
        unrated.remove(shot);
        let cover = smallest_covers(position.possible - Board::only(shot), fleet[0].length);
        let mut shortest = f32::MAX;
        for preferred in [Board::EMPTY, cover] {
            shortest = shortest.min(expected_length(
                simd,
                fleet.clone(),
                odds,
                position.possible,
                shot,
                preferred,
            ));
        }
        lengths.push((shot, shortest));
    }
    let shortest = lengths.iter().map(|rated| rated.1).fold(f32::MAX, f32::min);
    unrated.spots().for_each(|spot| values[spot] = 0.0);
    lengths.into_iter().for_each(|(shot, length)| values[shot] /= 1.0 + LOSS * (length - shortest));
}

/// Of the greedy plan that begins with `first`, and leans towards the `preferred` cells.
#[inline(always)]
fn expected_length<S: Simd>(
    simd: S,
    mut fleet: Vec<Hidden>,
    odds: &Odds,
    cells: Board,
    first: usize,
    preferred: Board,
) -> f32 {
    let (mut shot, mut length) = (first, 0.0);
    let mut bonus = Map::ZERO;
    bonus.add_at(simd, cells, 1.0);
    bonus.add_at(simd, preferred, 0.7);
    loop {
        bonus[shot] = 0.0;
        let (mut all_found, mut gains) = (1.0, Map::ZERO);
        for hidden in &mut fleet {
            hidden.search(shot, odds);
            all_found *= (0..hidden.ships).map(|_| 1.0 - hidden.left).product::<f32>();
            // The ship that is the most likely to be still hidden matters most.
            gains.add_moved(&hidden.chances, 0, f32::from(hidden.ships) / (1.05 - hidden.left));
        }
        length += 1.0 - all_found;
        let gains = Map::from_fn(|spot| gains[spot] * bonus[spot]);
        shot = gains.peak(simd);
        if all_found > 0.999 || gains[shot] <= 1e-5 {
            return length;
        }
    }
}

impl Hidden {
    #[inline(always)]
    fn search(&mut self, shot: usize, odds: &Odds) {
        self.left -= self.chances[shot];
        let scale = 1.0 / (odds.layouts * f32::from(self.ships));
        for (axis, step) in STEPS.into_iter().enumerate() {
            let found = self.bows[axis] & Board::behind(shot, self.length, axis);
            self.bows[axis] -= found;
            for bow in found.spots() {
                let chance = odds.bows[self.length][axis][bow] * scale;
                (0..self.length).for_each(|along| self.chances[bow + along * step] -= chance);
            }
        }
    }
}
