//! The side that knows the fleet, and answers shots.

use super::bits::Bits;
use super::{Cell, Feedback, Rules, Ship};

/// What the shooter is told after a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship.
    Hit,
    /// The last cell of a ship of this length. Said only under [`Feedback::Sunk`].
    Sunk(usize),
}

/// The plain referee, for games that are watched. [`Sea`] is its fast twin.
pub(crate) struct Referee<'a> {
    rules: &'a Rules,
    ships: &'a [Ship],
    /// In reading order, whether each tried cell was a hit.
    marks: Vec<Option<bool>>,
    shots: usize,
    hits: usize,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Rules, ships: &'a [Ship]) -> Self {
        Self { rules, ships, marks: vec![None; rules.cells()], shots: 0, hits: 0 }
    }

    pub fn size(&self) -> usize {
        self.rules.size
    }

    pub fn shots(&self) -> usize {
        self.shots
    }

    pub fn is_over(&self) -> bool {
        self.hits == self.rules.ship_cells()
    }

    /// Whether the shot at this cell hit, or `None` if it is untried.
    pub fn mark(&self, cell: Cell) -> Option<bool> {
        self.marks[cell.index(self.rules.size)]
    }

    /// Answers a shot at an untried cell.
    pub fn shoot(&mut self, cell: Cell) -> Answer {
        let struck = self.ships.iter().find(|ship| ship.cells().any(|part| part == cell));
        self.marks[cell.index(self.rules.size)] = Some(struck.is_some());
        self.shots += 1;
        let Some(ship) = struck else { return Answer::Miss };
        self.hits += 1;
        let sunk = ship.cells().all(|part| self.mark(part).is_some());
        match self.rules.feedback {
            Feedback::Sunk if sunk => Answer::Sunk(ship.length.into()),
            _ => Answer::Hit,
        }
    }
}

/// The referee of a batch.
pub(super) struct Sea<const W: usize> {
    announces: bool,
    /// For each spot, the number of its ship from 1, or 0. A shot clears its spot.
    ship_at: Vec<u8>,
    /// By that number, each ship's length and its cells not yet hit.
    ships: [(u8, u8); 256],
    cells_left: usize,
}

impl<const W: usize> Sea<W> {
    pub fn new(rules: &Rules) -> Self {
        let announces = rules.feedback == Feedback::Sunk;
        Self { announces, ship_at: vec![0; Bits::<W>::SPOTS], ships: [(0, 0); 256], cells_left: 0 }
    }

    #[inline(always)]
    pub fn launch(&mut self, ships: &[Ship]) {
        if !self.is_over() {
            *self = Self { ship_at: vec![0; Bits::<W>::SPOTS], cells_left: 0, ..*self };
        }
        for (number, ship) in (1..).zip(ships) {
            let (bow, step) =
                (Bits::<W>::spot(ship.bow()), Bits::<W>::STEPS[usize::from(ship.down)]);
            for along in 0..usize::from(ship.length) {
                self.ship_at[bow + along * step] = number;
            }
            self.ships[usize::from(number)] = (ship.length, ship.length);
            self.cells_left += usize::from(ship.length);
        }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.cells_left == 0
    }

    #[inline(always)]
    pub fn shoot(&mut self, spot: usize) -> Answer {
        if self.ship_at[spot] == 0 {
            return Answer::Miss;
        }
        let (length, left) = &mut self.ships[usize::from(std::mem::take(&mut self.ship_at[spot]))];
        self.cells_left -= 1;
        *left -= 1;
        if self.announces && *left == 0 { Answer::Sunk((*length).into()) } else { Answer::Hit }
    }
}
