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
    occupied: Bits<W>,
    cells_left: usize,
    /// If it announces sinkings: the number of the ship at each occupied spot.
    ship_at: [[u8; 64]; W],
    /// By that number, each ship's length and its cells not yet hit.
    ships: [(u8, u8); 256],
}

impl<const W: usize> Sea<W> {
    pub fn new(rules: &Rules) -> Self {
        let announces = rules.feedback == Feedback::Sunk;
        Self {
            announces,
            occupied: Bits::EMPTY,
            cells_left: 0,
            ship_at: [[0; 64]; W],
            ships: [(0, 0); 256],
        }
    }

    #[inline(always)]
    fn ship_at(&mut self, spot: usize) -> &mut u8 {
        // The remainder changes no spot, and spares a bounds check.
        &mut self.ship_at.as_flattened_mut()[spot % Bits::<W>::SPOTS]
    }

    #[inline(always)]
    pub fn launch(&mut self, ships: &[Ship]) {
        let mut occupied = Bits::EMPTY;
        for (number, &ship) in (0..).zip(ships) {
            occupied |= Bits::ship(ship);
            if self.announces {
                let (bow, step) =
                    (Bits::<W>::spot(ship.bow()), Bits::<W>::STEPS[usize::from(ship.down)]);
                (0..usize::from(ship.length))
                    .for_each(|along| *self.ship_at(bow + along * step) = number);
                self.ships[usize::from(number)] = (ship.length, ship.length);
            }
        }
        (self.occupied, self.cells_left) = (occupied, occupied.count());
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.cells_left == 0
    }

    #[inline(always)]
    pub fn ships(&self) -> Bits<W> {
        self.occupied
    }

    /// Answers a shot at an untried spot.
    #[inline(always)]
    pub fn shoot(&mut self, spot: usize) -> Splash {
        let hit = self.occupied.has(spot % Bits::<W>::SPOTS);
        self.cells_left -= usize::from(hit);
        if !self.announces {
            return Splash { hit, ends_a_ship: self.is_over(), announced: 0 };
        }
        // For water this is some other ship, which loses nothing.
        let number = *self.ship_at(spot);
        let (length, left) = &mut self.ships[usize::from(number)];
        *left -= u8::from(hit);
        Splash { hit, ends_a_ship: hit & (*left == 0), announced: *length }
    }
}

/// An [`Answer`] in a form that takes no branch to make.
#[derive(Clone, Copy, Default)]
pub(super) struct Splash {
    pub hit: bool,
    /// A sinking is announced, or the game is over.
    pub ends_a_ship: bool,
    /// The length to announce if it does, or 0.
    announced: u8,
}

impl Splash {
    #[inline(always)]
    pub fn answer(self) -> Answer {
        match self {
            Self { ends_a_ship: true, announced: 1.., .. } => Answer::Sunk(self.announced.into()),
            Self { hit: true, .. } => Answer::Hit,
            _ => Answer::Miss,
        }
    }
}
