//! The shots of a chase that meets no other ship, in closed form.
//!
//! `hunt` fires at the first square in line with its hits. So from the first hit it goes up, left,
//! right and down, each as far as the first miss. It hits all of the ship, and can miss only at the
//! four *ends*: the first square beyond the ship in each of those directions.
//!
//! ```text
//!   . . 2 . .      The first hit is 1. The chase misses at 2, hits 3, misses at 4 and sinks the
//!   4 3 1 5 .      ship at 5. Where no sinking is announced, it also tries the right end, provided
//!   . . . . .      that a longer ship is afloat and would fit.
//! ```

use std::hint::select_unpredictable;

use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::{Axis, Hull, Square};
use crate::battleships::knowledge::Knowledge;

/// The ends that the chase fires at: up, left, right and down. An end that it spares is replaced by
/// a square in the padding beside the board, so that callers need no branch.
#[inline(always)]
pub(super) fn misses<B: SquareSet>(known: &Knowledge<B>, ship: Hull, first: Square) -> [Square; 4] {
    let (stride, bow, stern) = (known.grid.stride, ship.bow, ship.stern(known.grid.stride));
    let (is_down, steps) = (ship.axis == Axis::Down, [stride.wrapping_neg(), !0, 1, stride]);
    let pick = |if_down, if_across| select_unpredictable(is_down, if_down, if_across);
    let tips = [pick(bow, first), pick(first, bow), pick(first, stern), pick(stern, first)];
    // The ship goes on from the first hit in these directions.
    let [up, left, right, down] =
        [tips[0] != first, tips[1] != first, tips[2] != first, tips[3] != first];
    let mut fires = [left | right | down, !up & (right | down), !up & down, false];

    if known.rules.keeps_ships_apart() && !known.rules.announces_sinkings() {
        let longer = known.afloat.shortest_beyond(ship.length());
        let lacking = longer.map_or(0, |longer| longer - ship.length());
        let (may_go_down, may_go_across) = (!(left | right), !(up | down));
        let mut is_free = [may_go_down, may_go_across, may_go_across, may_go_down];
        let mut room = [0; 4];
        for distance in 1..lacking + 1 {
            for way in 0..4 {
                let square = tips[way].forward(steps[way].wrapping_mul(distance));
                is_free[way] &= !fires[way] & known.possible.contains(square);
                room[way] += usize::from(is_free[way]);
            }
        }
        // Each miss takes away the room in its direction.
        let [up, left, right, down] = room;
        let most = [(up + down).max(left + right), down.max(left + right), down.max(right), down];
        for way in 0..4 {
            fires[way] |= (room[way] > 0) & (most[way] >= lacking);
        }
    }

    let mut misses = [Square::new(stride - 1); 4];
    for way in 0..4 {
        let end = tips[way].forward(steps[way]);
        misses[way] =
            select_unpredictable(fires[way] & known.possible.contains(end), end, misses[way]);
    }
    misses
}
