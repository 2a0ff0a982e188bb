//! The replies that a shot may get, with their chances.

use super::ShipChances;
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::knowledge::Knowledge;

/// A smaller chance cannot be told from the rounding of a sum.
const NEGLIGIBLE: f32 = 1e-6;

/// Lists the replies to a shot at `square`. Where hits name their ship, the ships of one length
/// that are not hit yet are interchangeable, so one of their numbers stands for all.
pub fn replies(known: &Knowledge, all: &[ShipChances], square: Square) -> Vec<(Reply, f32)> {
    let (hits, mut replies) = (SmallBoard::of(&known.hits), vec![(Reply::default(), 1.0)]);
    for &ShipChances { length, axis, ref chances } in all {
        let bows = SmallBoard::bows_covering(square, length, axis);
        for bow in bows.squares().filter(|&bow| chances[bow] > 0.0) {
            let ship = Hull::new(length, axis, bow);
            let is_last = (SmallBoard::hull(ship) - hits).len() == 1;
            let reply = Reply::of_hit(known.rules.feedback(), (number(known, ship), ship), is_last);
            replies[0].1 -= chances[bow];
            match replies.iter_mut().find(|known| known.0 == reply) {
                Some((_, chance)) => *chance += chances[bow],
                None => replies.push((reply, chances[bow])),
            }
        }
    }
    replies.retain(|reply| reply.1 > NEGLIGIBLE);
    replies
}

/// The number that a hit on this ship would name: that of the wound which it covers, or else that
/// of a ship of its length which is not hit yet.
fn number(known: &Knowledge, ship: Hull) -> usize {
    let wounds = || known.wounds.iter();
    let own = wounds().find(|wound| SmallBoard::hull(ship).contains(wound.span.bow));
    let is_free = |&(number, &length): &(usize, &usize)| {
        length == ship.length() && wounds().all(|wound| wound.number != number)
    };
    let free = || (1..).zip(known.rules.fleet()).find(is_free).map_or(0, |(number, _)| number);
    own.map_or_else(free, |wound| wound.number)
}
