//! The side that knows the fleet, and answers shots.

use super::answer::Reply;
use super::geometry::{Hull, Square};
use super::{Feedback, Rules};

#[derive(Clone, Copy, Default)]
struct ShipState {
    hull: Hull,
    unhit: u8,
    /// The reply to a hit that leaves the ship afloat, and to the one that sinks it.
    replies: [Reply; 2],
}

#[derive(Clone)]
pub struct Referee {
    stride: usize,
    feedback: Feedback,
    /// For each square, the number of the ship there, from 1, or 0 for water.
    numbers: Box<[u8]>,
    /// The ships by number. Water has an entry too, so that answering a shot takes no branch.
    ships: Box<[ShipState; 256]>,
    /// The squares of all ships that are not hit yet.
    unhit: usize,
}

impl Referee {
    pub fn new(rules: &Rules) -> Self {
        Self {
            stride: rules.grid().stride,
            feedback: rules.feedback(),
            numbers: vec![0; rules.grid().table_length()].into(),
            ships: Box::new([ShipState::default(); 256]),
            unhit: 0,
        }
    }

    /// Starts a game with this fleet. Its ships are numbered in their order.
    #[inline]
    pub fn hide(&mut self, fleet: &[Hull]) {
        let (numbers, mut unhit) = (&mut *self.numbers, 0);
        numbers.fill(0);
        for (number, (&hull, ship)) in (1..).zip(fleet.iter().zip(&mut self.ships[1..])) {
            hull.squares(self.stride).for_each(|square| numbers[square] = number as u8);
            // The replies of the last game usually still hold.
            if ship.hull.length() != hull.length() || self.feedback == Feedback::Cells {
                let reply = |last| Reply::of_hit(self.feedback, (number, hull), last);
                ship.replies = [reply(false), reply(true)];
            }
            (ship.hull, ship.unhit) = (hull, hull.length() as u8);
            unhit += hull.length();
        }
        self.unhit = unhit;
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.unhit == 0
    }

    /// Whether a shot at this square would miss. A miss changes nothing, so that is the whole answer.
    #[inline]
    pub fn misses(&self, square: Square) -> bool {
        self.numbers[square] == 0
    }

    /// The ship on a square that holds one.
    #[inline]
    pub fn ship_at(&self, square: Square) -> Hull {
        self.ships[usize::from(self.numbers[square])].hull
    }

    /// Answers a shot at an untried square.
    #[inline]
    pub fn answer(&mut self, square: Square) -> Reply {
        let number = self.numbers[square];
        let (hit, ship) = (number > 0, &mut self.ships[usize::from(number)]);
        self.unhit -= usize::from(hit);
        ship.unhit -= u8::from(hit);
        ship.replies[usize::from(ship.unhit == 0)]
    }

    /// Takes shots at all the rest of the ship on this square, and answers the last of them.
    #[inline]
    pub fn sink(&mut self, square: Square) -> Reply {
        let ship = &mut self.ships[usize::from(self.numbers[square])];
        self.unhit -= usize::from(std::mem::take(&mut ship.unhit));
        ship.replies[1]
    }
}
