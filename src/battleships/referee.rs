//! The side that knows the fleet, and answers shots.

use super::answer::Reply;
use super::geometry::{Hull, Square};
use super::{Feedback, Rules};

#[derive(Clone, Copy, Default)]
struct ShipState {
    length: u8,
    unhit: u8,
    /// To a hit that leaves it afloat, and to the one that sinks it.
    replies: [Reply; 2],
}

#[derive(Clone)]
pub struct Referee {
    stride: usize,
    feedback: Feedback,
    /// By square: the number of the ship there, from 1, or 0 for water.
    ship_at: Box<[u8]>,
    /// By that number. Water has an entry too, which never changes.
    ships: Box<[ShipState; 256]>,
    unhit: usize,
}

impl Referee {
    pub fn new(rules: &Rules) -> Self {
        Self {
            stride: rules.grid().stride,
            feedback: rules.feedback(),
            ship_at: vec![0; rules.grid().table_length()].into(),
            ships: Box::new([ShipState::default(); 256]),
            unhit: 0,
        }
    }

    /// Starts a game with this fleet. Its ships are numbered in their order.
    #[inline]
    pub fn hide(&mut self, fleet: &[Hull]) {
        let (ship_at, mut unhit) = (&mut *self.ship_at, 0);
        ship_at.fill(0);
        for (number, (&hull, ship)) in (1..).zip(fleet.iter().zip(&mut self.ships[1..])) {
            hull.squares(self.stride).for_each(|square| ship_at[square] = number as u8);
            ship.unhit = hull.length() as u8;
            // As a rule the replies of the last game still hold.
            if ship.length != ship.unhit || self.feedback == Feedback::Cells {
                let reply = |last| Reply::of_hit(self.feedback, (number, hull), last);
                (ship.length, ship.replies) = (ship.unhit, [reply(false), reply(true)]);
            }
            unhit += hull.length();
        }
        self.unhit = unhit;
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.unhit == 0
    }

    /// Whether a shot there would miss. A miss changes nothing, so that is the whole answer.
    #[inline]
    pub fn misses(&self, square: Square) -> bool {
        self.ship_at[square] == 0
    }

    /// The reply that a first hit on the ship there gets, unless it sinks it.
    #[inline]
    pub fn first_reply(&self, square: Square) -> Reply {
        self.ships[usize::from(self.ship_at[square])].replies[0]
    }

    /// Answers a shot at an untried square.
    #[inline]
    pub fn answer(&mut self, square: Square) -> Reply {
        let number = self.ship_at[square];
        let (hit, ship) = (number > 0, &mut self.ships[usize::from(number)]);
        self.unhit -= usize::from(hit);
        ship.unhit -= u8::from(hit);
        ship.replies[usize::from(ship.unhit == 0)]
    }
}
