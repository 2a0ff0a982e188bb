//! What the shooter is told after a shot: for the public, in words, and as the crate passes it on.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use super::geometry::{Axis, Grid, Hull, Square};
use super::{Cell, Feedback};
use crate::error::{Error, Result};
use crate::text::quoted;

/// What the shooter is told after a shot. The parts that the [`Feedback`] does not tell are `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The shot fell in the water.
    Miss,
    /// The shot hit a ship, and no sinking was announced.
    Hit {
        /// Under [`Feedback::Ship`]: the ship's number, from 1, in the order of the fleet.
        ship: Option<usize>,
    },
    /// The shot sank a ship. This is never said under [`Feedback::Hit`].
    Sunk {
        /// The ship's length, except under [`Feedback::Bare`].
        length: Option<usize>,
        /// Under [`Feedback::Ship`]: the ship's number.
        ship: Option<usize>,
        /// Under [`Feedback::Cells`]: the ship's first and last cell.
        ends: Option<[Cell; 2]>,
    },
}

impl Answer {
    /// A hit that names no ship.
    pub const HIT: Self = Self::Hit { ship: None };

    /// A sinking of which only the length is told.
    pub const fn sunk(length: usize) -> Self {
        Self::Sunk { length: Some(length), ship: None, ends: None }
    }

    /// Whether the shot hit a ship, sinking it or not.
    pub fn is_hit(self) -> bool {
        self != Self::Miss
    }

    /// The first word of the answer: `miss`, `hit` or `sunk`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Miss => "miss",
            Self::Hit { .. } => "hit",
            Self::Sunk { .. } => "sunk",
        }
    }

    /// The length of the ship that sank, if that was told.
    pub fn length(self) -> Option<usize> {
        if let Self::Sunk { length, .. } = self { length } else { None }
    }

    /// The number of the ship that was hit, if that was told.
    pub fn ship(self) -> Option<usize> {
        if let Self::Hit { ship } | Self::Sunk { ship, .. } = self { ship } else { None }
    }

    /// The first and last cell of the ship that sank, if they were told.
    pub fn ends(self) -> Option<[Cell; 2]> {
        if let Self::Sunk { ends, .. } = self { ends } else { None }
    }

    /// Reads the words of the bot protocol, which must be in lower case.
    fn from_words(words: &[&str]) -> Option<Self> {
        let number = |text: &str| Some(usize::from(text.parse::<NonZero<u8>>().ok()?.get()));
        let (words, ship) = match *words {
            [ref before @ .., "ship", ship] => (before, Some(number(ship)?)),
            _ => (words, None),
        };
        Some(match (words, ship) {
            (["miss"], None) => Self::Miss,
            (["hit"], _) => Self::Hit { ship },
            (["sunk"], None) => Self::Sunk { length: None, ship, ends: None },
            (["sunk", length], _) => Self::Sunk { length: Some(number(length)?), ship, ends: None },
            (["sunk", length, ends], None) => {
                let (bow, stern) = ends.split_once('-').unwrap_or((ends, ends));
                let (bow, stern): (Cell, Cell) = (bow.parse().ok()?, stern.parse().ok()?);
                let ends = Some([bow.min(stern), bow.max(stern)]);
                Self::Sunk { length: Some(number(length)?), ship, ends }
            }
            _ => return None,
        })
    }
}

/// As the bot protocol spells it: `miss`, `hit ship 2`, `sunk 3 b2-b4` and so on.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.word())?;
        self.length().iter().try_for_each(|length| write!(f, " {length}"))?;
        self.ship().iter().try_for_each(|ship| write!(f, " ship {ship}"))?;
        self.ends().iter().try_for_each(|&ends| write!(f, " {}", from_end_to_end(ends)))
    }
}

/// A cell that was fired at, and the answer. It is displayed and read in the words of the bot protocol.
///
/// ```
/// use rollcast::battleships::{Answer, Shot};
///
/// assert_eq!("b3 sunk 3".parse::<Shot>()?, Shot::new("b3".parse()?, Answer::sunk(3)));
/// assert_eq!("c7 hit ship 2".parse::<Shot>()?.answer.ship(), Some(2));
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shot {
    /// Where it went.
    pub cell: Cell,
    /// What the shooter was told.
    pub answer: Answer,
}

impl Shot {
    /// A shot at this cell, with this answer.
    pub fn new(cell: Cell, answer: Answer) -> Self {
        Self { cell, answer }
    }

    #[inline]
    pub(crate) fn of(grid: Grid, square: Square, reply: Reply) -> Self {
        let ship = reply.number();
        let answer = match reply.sinks {
            true => Answer::Sunk {
                length: Some(reply.length()).filter(|&length| length > 0),
                ship,
                ends: reply.place().map(|hull| grid.ends(hull)),
            },
            false if reply.hit => Answer::Hit { ship },
            false => Answer::Miss,
        };
        Self { cell: grid.cell(square), answer }
    }

    /// Reads the words of the answer to a shot at `cell`. They must be in lower case.
    pub(super) fn answered(cell: Cell, words: &[&str]) -> Option<Self> {
        Answer::from_words(words).map(|answer| Self { cell, answer })
    }

    /// The answer in packed form. It fails if the answer shows a ship that is not on this board.
    pub(super) fn reply(self, grid: Grid) -> Result<Reply, &'static str> {
        let mut reply = Reply::from(self.answer);
        if let Some([bow, stern]) = self.answer.ends() {
            let hull = grid.hull_between(bow, stern).filter(|hull| hull.length() == reply.length());
            reply.hull =
                hull.ok_or("those are not the ends of a ship of that length on this board")?;
            reply.shows_place = true;
        }
        Ok(reply)
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.cell, self.answer)
    }
}

impl FromStr for Shot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        let shot =
            words.split_first().and_then(|(cell, told)| Self::answered(cell.parse().ok()?, told));
        let example = "such as c7 sunk 3";
        shot.ok_or_else(|| {
            Error::Invalid(format!("{} is not a cell and its answer, {example}", quoted(text)))
        })
    }
}

/// `b2-b4`, or `b2` for a ship of one cell.
pub(crate) fn from_end_to_end([bow, stern]: [Cell; 2]) -> impl fmt::Display {
    fmt::from_fn(
        move |f| if bow == stern { write!(f, "{bow}") } else { write!(f, "{bow}-{stern}") },
    )
}

/// An [`Answer`] packed into one register, so that the game loop can pass it on without a branch,
/// which the processor could not predict. The parts that are not told are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(8))]
pub struct Reply {
    pub hit: bool,
    /// A sinking is announced.
    pub sinks: bool,
    number: u8,
    shows_place: bool,
    /// The ship that sank. Unless it `shows_place`, only its length is set.
    hull: Hull,
}

impl Reply {
    /// What is told of a hit on this ship, which may be its `last`.
    #[inline(always)]
    pub fn of_hit(feedback: Feedback, (number, ship): (usize, Hull), last: bool) -> Self {
        let sinks = last && feedback != Feedback::Hit;
        let hull = match feedback {
            Feedback::Sunk | Feedback::Ship if last => {
                Hull::new(ship.length(), Axis::Across, Square::new(0))
            }
            Feedback::Cells if last => ship,
            _ => Hull::default(),
        };
        let number = if feedback == Feedback::Ship { number as u8 } else { 0 };
        Self { hit: true, sinks, number, shows_place: last && feedback == Feedback::Cells, hull }
    }

    /// The length of the ship that sank, or 0.
    #[inline]
    pub fn length(self) -> usize {
        self.hull.length()
    }

    /// The number of the ship that was hit.
    #[inline]
    pub fn number(self) -> Option<usize> {
        (self.number > 0).then_some(self.number.into())
    }

    /// Where the ship that sank lay.
    #[inline]
    pub fn place(self) -> Option<Hull> {
        self.shows_place.then_some(self.hull)
    }

    /// Whether it tells just what this feedback tells.
    pub fn has_form_of(self, feedback: Feedback) -> bool {
        let ship = Hull::new(self.length().max(1), self.hull.axis, self.hull.bow);
        let told = Self::of_hit(feedback, (self.number().unwrap_or(1), ship), self.sinks);
        self == if self.hit { told } else { Self::default() }
    }
}

/// All but the ends of a sunk ship, which need the board: see [`Shot::reply`].
impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self {
            hit: answer.is_hit(),
            sinks: matches!(answer, Answer::Sunk { .. }),
            number: answer.ship().map_or(0, |ship| ship.clamp(1, 255) as u8),
            shows_place: false,
            hull: Hull::new(answer.length().unwrap_or(0).min(255), Axis::Across, Square::new(0)),
        }
    }
}

impl Feedback {
    /// The answers under it, for messages.
    pub(crate) fn answers(self) -> &'static str {
        match self {
            Self::Hit => "miss or hit",
            Self::Sunk => "miss, hit or sunk LENGTH",
            Self::Ship => "miss, hit ship NUMBER or sunk LENGTH ship NUMBER",
            Self::Cells => "miss, hit or sunk LENGTH FIRST-LAST",
            Self::Bare => "miss, hit or sunk",
        }
    }
}
