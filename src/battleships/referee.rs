//! The side that knows the fleet, and answers shots.

use super::Rules;
use super::geometry::{Hull, Square};

/// What the shooter is told after a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship.
    Hit,
    /// The last cell of a ship of this length. Said only under [`Feedback::Sunk`](super::Feedback).
    Sunk(usize),
}

/// As the bot protocol spells it: `miss`, `hit` or `sunk 3`.
impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(length) => write!(f, "sunk {length}"),
        }
    }
}

/// An [`Answer`] as the crate passes it on. It is flat, so that making one takes no branch: to
/// the processor, hit or miss is a coin toss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reply {
    pub hit: bool,
    /// The length of the ship whose sinking is announced, or 0.
    sunk: u8,
}

impl Reply {
    #[inline]
    pub fn sunk(self) -> Option<usize> {
        (self.sunk > 0).then_some(self.sunk.into())
    }

    pub fn answer(self) -> Answer {
        match self.sunk() {
            Some(length) => Answer::Sunk(length),
            None if self.hit => Answer::Hit,
            None => Answer::Miss,
        }
    }
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        let length = if let Answer::Sunk(length) = answer { length } else { 0 };
        Self { hit: answer != Answer::Miss, sunk: length.try_into().unwrap_or(u8::MAX) }
    }
}

#[derive(Clone, Copy, Default)]
struct ShipState {
    unhit: u8,
    /// What is announced when it sinks: its length, or 0.
    announcement: u8,
}

#[derive(Clone)]
pub(crate) struct Referee {
    stride: usize,
    announces_sinkings: bool,
    /// By square: the number of the ship there, from 1, or 0 for water.
    ship_at: Box<[u8]>,
    /// By that number. Water has an entry too, which never changes.
    ships: [ShipState; 256],
    unhit: usize,
}

impl Referee {
    pub fn new(rules: &Rules) -> Self {
        Self {
            stride: rules.grid().stride,
            announces_sinkings: rules.announces_sinkings(),
            ship_at: vec![0; rules.grid().table_length()].into(),
            ships: [ShipState::default(); 256],
            unhit: 0,
        }
    }

    /// Starts a game with this fleet.
    #[inline]
    pub fn hide(&mut self, fleet: &[Hull]) {
        let (ship_at, mut unhit) = (&mut *self.ship_at, 0);
        ship_at.fill(0);
        for (number, (hull, ship)) in (1..).zip(fleet.iter().zip(&mut self.ships[1..])) {
            hull.squares(self.stride).for_each(|square| ship_at[square] = number);
            let length = hull.length() as u8;
            *ship = ShipState {
                unhit: length,
                announcement: length * u8::from(self.announces_sinkings),
            };
            unhit += hull.length();
        }
        self.unhit = unhit;
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.unhit == 0
    }

    /// Answers a shot at an untried square.
    #[inline]
    pub fn answer(&mut self, square: Square) -> Reply {
        let number = self.ship_at[square];
        let (hit, ship) = (number > 0, &mut self.ships[usize::from(number)]);
        self.unhit -= usize::from(hit);
        ship.unhit -= u8::from(hit);
        Reply { hit, sunk: ship.announcement * u8::from(ship.unhit == 0) }
    }
}
