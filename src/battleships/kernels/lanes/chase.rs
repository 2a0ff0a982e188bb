//! The chase of one ship in every lane, in the closed form that
//! [`volleys`](crate::battleships::kernels::volleys) explains. All of its shots lie in the row and
//! the column of the first hit.

use super::boards::{Cross, Line, count_bits};
use crate::simd::Isa;

/// For each length of the fleet, longest first: how many such ships are afloat.
pub(super) type AfloatInLanes<I> = Vec<(i16, Line<I>)>;

/// Cells above, left of, right of and below a place, in the order in which a chase tries them.
type Arms<I> = [Line<I>; 4];

/// The cells of `within` that can be reached from `start` in up to `steps` steps each way.
#[inline(always)]
fn arms<I: Isa>(start: Cross<I>, [row, column]: Cross<I>, steps: i16) -> Arms<I> {
    let [mut up, mut left, mut right, mut down] = [Line::zero(row.isa); 4];
    for _ in 0..steps {
        (up, down) = ((up | start[1]) >> 1 & column, (down | start[1]) << 1 & column);
        (left, right) = ((left | start[0]) >> 1 & row, (right | start[0]) << 1 & row);
    }
    [up, left, right, down]
}

/// Fires on from a hit at `centre` until its ship is known to be sunk, and strikes that off.
/// Returns the cells that were fired at, and the ship's.
#[inline(always)]
pub(super) fn chase<I: Isa>(
    centre: Cross<I>,
    ships: Cross<I>,
    possible: Cross<I>,
    afloat: &mut AfloatInLanes<I>,
    announces_sinkings: bool,
) -> [Cross<I>; 2] {
    let (longest, zero) = (afloat[0].0, Line::zero(centre[0].isa));
    let [up, left, right, down] = arms(centre, ships, longest - 1);
    let hull = [centre[0] | left | right, centre[1] | up | down];
    let water = [possible[0] & !hull[0], possible[1] & !hull[1]];
    let ends = arms(hull, water, 1);
    let misses = [
        ends[0].only_where(!(left | right | down).is_zero()),
        ends[1].only_where(up.is_zero() & !(right | down).is_zero()),
        ends[2].only_where(up.is_zero() & !down.is_zero()),
    ];
    let mut fired = [hull[0] | misses[1] | misses[2], hull[1] | misses[0]];
    if announces_sinkings {
        return [fired, hull];
    }

    // The chase goes on while the next longer ship afloat would fit.
    let (length, mut longer) = (count_bits(hull[0]) + count_bits(hull[1]) - 1, zero + i16::MAX);
    for (of_length, ships) in afloat {
        longer = (ships.exceeds(0) & length.is_below(*of_length)).select(*of_length, longer);
        *ships -= (zero + 1).only_where(length.equals(*of_length));
    }
    let free = [
        (possible[0] & !fired[0]).only_where((up | down).is_zero()),
        (possible[1] & !fired[1]).only_where((left | right).is_zero()),
    ];
    let room = arms(hull, free, longest - 1);
    let (up, left) = (count_bits(room[0]), count_bits(room[1]));
    let (right, down) = (count_bits(room[2]), count_bits(room[3]));
    let most = [(up + down).max(left + right), down.max(left + right), down.max(right), down];
    for (way, axis) in [1, 0, 0, 1].into_iter().enumerate() {
        fired[axis] |= (ends[way] & room[way]).only_where(!(length + most[way]).is_below(longer));
    }
    [fired, hull]
}
