//! Finishing one ship in every lane. All that matters lies in the row and column of the first hit.

use fearless_simd::{i16x16, mask16x16, prelude::*};

use super::boards::{Cross, apart};

/// An axis, and whether to go forward along it. In this order the cells come in reading order.
const UP_LEFT_RIGHT_DOWN: [(usize, bool); 4] = [(1, false), (0, false), (0, true), (1, true)];

#[inline(always)]
fn step<S: Simd>(cell: i16x16<S>, forward: bool) -> i16x16<S> {
    if forward { cell << 1 } else { cell >> 1 }
}

/// By axis, back and forward: how many cells in a row from the centre are in `cross`, up to `most`.
#[inline(always)]
fn arms<S: Simd>(cross: Cross<S>, centre: Cross<S>, most: usize) -> [[i16x16<S>; 2]; 2] {
    let mut arms = [[i16x16::splat(centre[0].simd, 0); 2]; 2];
    let mut tips = [[centre[0]; 2], [centre[1]; 2]];
    for _ in 0..most {
        for (axis, forward) in UP_LEFT_RIGHT_DOWN {
            let tip = &mut tips[axis][usize::from(forward)];
            *tip = step(*tip, forward) & cross[axis];
            arms[axis][usize::from(forward)] += tip.min(i16x16::splat(tip.simd, 1));
        }
    }
    arms
}

/// The referee's side of a chase.
pub(super) struct Target<S: Simd> {
    ships: Cross<S>,
    /// If sinkings are announced: the length of the ship.
    length: Option<i16x16<S>>,
}

impl<S: Simd> Target<S> {
    #[inline(always)]
    pub fn new(ships: Cross<S>, centre: Cross<S>, announces: bool, longest: usize) -> Self {
        if !announces {
            return Self { ships, length: None };
        }
        let [[left, right], [up, down]] = arms(ships, centre, longest - 1);
        Self { ships, length: Some(left + right + up + down + 1) }
    }

    #[inline(always)]
    fn is_hit_by(&self, axis: usize, shot: i16x16<S>) -> mask16x16<S> {
        !apart(self.ships[axis], shot)
    }

    /// `None` if that is never told.
    #[inline(always)]
    fn survives(&self, hits: i16x16<S>) -> Option<mask16x16<S>> {
        Some(hits.simd_lt(self.length?))
    }
}

/// For each length of the fleet, longest first: how many such ships are afloat.
pub(super) type AfloatInLanes<S> = Vec<(i16, i16x16<S>)>;

/// Fires on from a hit at `centre` until the ship is known to be sunk, and strikes it off.
/// Returns the shots, and those of them that hit.
#[inline(always)]
pub(super) fn chase<S: Simd>(
    centre: Cross<S>,
    possible: Cross<S>,
    afloat: &mut AfloatInLanes<S>,
    target: &Target<S>,
) -> [Cross<S>; 2] {
    let (zero, reach) = (i16x16::splat(centre[0].simd, 0), afloat[0].0 as usize - 1);
    let (mut fired, mut hits, mut length) = (centre, centre, zero + 1);
    // The untried cells at each end of the hits.
    let mut room = arms(possible, centre, reach);
    for (axis, forward) in UP_LEFT_RIGHT_DOWN {
        let mut cell = centre[axis];
        for _ in 0..reach {
            let goes_on = match target.survives(length) {
                Some(survives) => survives,
                None => can_grow(length, room, afloat),
            };
            let ahead = &mut room[axis][usize::from(forward)];
            let fires = goes_on & ahead.simd_gt(0);
            cell = fires.select(step(cell, forward), zero);
            let hit = target.is_hit_by(axis, cell);
            *ahead = hit.select(*ahead - 1, zero);
            room[1 - axis] = room[1 - axis].map(|across| hit.select(zero, across));
            fired[axis] |= cell;
            hits[axis] |= hit.select(cell, zero);
            length += hit.select(zero + 1, zero);
        }
    }
    for (ships_length, ships) in afloat {
        *ships -= length.simd_eq(*ships_length).select(zero + 1, zero);
    }
    [fired, hits]
}

/// Whether a longer ship is afloat that would fit.
#[inline(always)]
fn can_grow<S: Simd>(
    length: i16x16<S>,
    [[left, right], [up, down]]: [[i16x16<S>; 2]; 2],
    afloat: &AfloatInLanes<S>,
) -> mask16x16<S> {
    let (most, mut can) = (length + (left + right).max(up + down), length.simd_eq(0));
    for &(longer, ships) in afloat {
        can |= ships.simd_gt(0) & length.simd_lt(longer) & most.simd_ge(longer);
    }
    can
}
