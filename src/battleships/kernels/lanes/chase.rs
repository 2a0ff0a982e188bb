//! Finishing one ship in every lane. All that matters lies in the row and column of the first hit.

use super::boards::{Cross, Line, apart};
use crate::battleships::geometry::Axis;
use crate::battleships::kernels::volleys::UP_LEFT_RIGHT_DOWN;
use crate::simd::{Isa, Mask};

#[inline(always)]
fn step<I: Isa>(cell: Line<I>, forward: bool) -> Line<I> {
    if forward { cell << 1 } else { cell >> 1 }
}

/// By axis, back and forward: how many cells in a row from the centre are in `cross`, up to `most`.
#[inline(always)]
fn arms<I: Isa>(cross: Cross<I>, centre: Cross<I>, most: usize) -> [[Line<I>; 2]; 2] {
    let mut arms = [[Line::splat(centre[0].isa, 0); 2]; 2];
    let mut tips = [[centre[0]; 2], [centre[1]; 2]];
    for _ in 0..most {
        for (axis, forward) in UP_LEFT_RIGHT_DOWN {
            let tip = &mut tips[axis][usize::from(forward)];
            *tip = step(*tip, forward) & cross[axis];
            arms[axis][usize::from(forward)] += tip.min(Line::splat(tip.isa, 1));
        }
    }
    arms
}

/// The referee's side of a chase.
pub(super) struct Target<I: Isa> {
    ships: Cross<I>,
    /// If sinkings are announced: the length of the ship.
    length: Option<Line<I>>,
}

impl<I: Isa> Target<I> {
    #[inline(always)]
    pub fn new(ships: Cross<I>, centre: Cross<I>, announces: bool, longest: usize) -> Self {
        if !announces {
            return Self { ships, length: None };
        }
        let [[left, right], [up, down]] = arms(ships, centre, longest - 1);
        Self { ships, length: Some(left + right + up + down + 1) }
    }

    #[inline(always)]
    fn is_hit_by(&self, axis: Axis, shot: Line<I>) -> Mask<I, i16> {
        !apart(self.ships[axis], shot)
    }

    /// `None` if that is never told.
    #[inline(always)]
    fn survives(&self, hits: Line<I>) -> Option<Mask<I, i16>> {
        Some(hits.is_below(self.length?))
    }
}

/// For each length of the fleet, longest first: how many such ships are afloat.
pub(super) type AfloatInLanes<I> = Vec<(i16, Line<I>)>;

/// Fires on from a hit at `centre` until the ship is known to be sunk, and strikes it off.
/// Returns the shots, and those of them that hit.
#[inline(always)]
pub(super) fn chase<I: Isa>(
    centre: Cross<I>,
    possible: Cross<I>,
    afloat: &mut AfloatInLanes<I>,
    target: &Target<I>,
) -> [Cross<I>; 2] {
    let (zero, reach) = (Line::splat(centre[0].isa, 0), afloat[0].0 as usize - 1);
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
            let fires = goes_on & ahead.exceeds(0);
            cell = step(cell, forward).only_where(fires);
            let hit = target.is_hit_by(axis, cell);
            *ahead = (*ahead - 1).only_where(hit);
            let [back, forth] = room[axis.other()];
            room[axis.other()] = [back.only_where(!hit), forth.only_where(!hit)];
            fired[axis] |= cell;
            hits[axis] |= cell.only_where(hit);
            length = length.plus_one_where(hit);
        }
    }
    for (ships_length, ships) in afloat {
        *ships -= (zero + 1).only_where(length.equals(*ships_length));
    }
    [fired, hits]
}

/// Whether a longer ship is afloat that would fit.
#[inline(always)]
fn can_grow<I: Isa>(
    length: Line<I>,
    [[left, right], [up, down]]: [[Line<I>; 2]; 2],
    afloat: &AfloatInLanes<I>,
) -> Mask<I, i16> {
    let (most, mut can) = (length + (left + right).max(up + down), length.equals(0));
    for &(longer, ships) in afloat {
        can = can | (ships.exceeds(0) & length.is_below(longer) & most.exceeds(longer - 1));
    }
    can
}
