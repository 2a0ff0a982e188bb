//! What the shooter is told after a shot: for the public, in words, and as the crate passes it on.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;

use super::geometry::{Axis, Grid, Hull, Square};
use super::{Cell, Feedback};
use crate::error::{Error, Result};
use crate::text::quoted;

/// What the shooter is told after a shot. Some rules tell more: see [`Shot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship.
    Hit,
    /// The last cell of a ship of this length. It is never said under [`Feedback::Hit`], and under
    /// [`Feedback::Bare`] the length is 0.
    Sunk(usize),
}

/// As the bot protocol spells it: `miss`, `hit`, `sunk 3` or `sunk`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(0) => f.write_str("sunk"),
            Self::Sunk(length) => write!(f, "sunk {length}"),
        }
    }
}

/// A shot with all that was told of it. It is displayed and read in the words of the bot protocol.
///
/// ```
/// use rollcast::battleships::{Answer, Shot};
///
/// let shot: Shot = "b3 sunk 3 b2-b4".parse()?;
/// assert_eq!((shot.answer, shot.ends), (Answer::Sunk(3), Some(["b2".parse()?, "b4".parse()?])));
/// assert_eq!("c7 hit ship 2".parse::<Shot>()?.ship, Some(2));
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shot {
    /// Where it went.
    pub cell: Cell,
    /// What the shooter was told.
    pub answer: Answer,
    /// Under [`Feedback::Ship`]: the ship that it hit, from 1, in the order of
    /// [`Rules::fleet`](super::Rules::fleet).
    pub ship: Option<usize>,
    /// Under [`Feedback::Cells`]: the first and the last cell of the ship that it sank.
    pub ends: Option<[Cell; 2]>,
}

impl Shot {
    /// A shot of which no more than this answer was told.
    pub fn new(cell: Cell, answer: Answer) -> Self {
        Self { cell, answer, ship: None, ends: None }
    }

    #[inline]
    pub(crate) fn of(grid: Grid, square: Square, reply: Reply) -> Self {
        let answer = match reply.sinks {
            true => Answer::Sunk(reply.length()),
            false if reply.hit => Answer::Hit,
            false => Answer::Miss,
        };
        let (ship, ends) = (reply.number(), reply.place().map(|hull| grid.ends(hull)));
        Self { cell: grid.cell(square), answer, ship, ends }
    }

    /// Reads the words of an answer, which must be in lower case.
    pub(super) fn answered(cell: Cell, words: &[&str]) -> Option<Self> {
        let number = |text: &str| Some(usize::from(text.parse::<NonZero<u8>>().ok()?.get()));
        let (answer, rest) = match *words {
            ["miss"] => (Answer::Miss, &[][..]),
            ["hit", ref rest @ ..] => (Answer::Hit, rest),
            ["sunk"] => (Answer::Sunk(0), &[][..]),
            ["sunk", length, ref rest @ ..] => (Answer::Sunk(number(length)?), rest),
            _ => return None,
        };
        let shot = Self::new(cell, answer);
        match *rest {
            [] => Some(shot),
            ["ship", ship] => Some(Self { ship: Some(number(ship)?), ..shot }),
            [ends] if answer != Answer::Hit => {
                let (bow, stern) = ends.split_once('-').unwrap_or((ends, ends));
                let (bow, stern): (Cell, Cell) = (bow.parse().ok()?, stern.parse().ok()?);
                Some(Self { ends: Some([bow.min(stern), bow.max(stern)]), ..shot })
            }
            _ => None,
        }
    }

    /// All but the cell: `sunk 3 ship 2`.
    pub(super) fn told(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{}", self.answer)?;
            self.ship.iter().try_for_each(|ship| write!(f, " ship {ship}"))?;
            self.ends.iter().try_for_each(|&ends| write!(f, " {}", from_end_to_end(ends)))
        })
    }

    /// Fails if it shows a ship that is none of this board.
    pub(super) fn reply(self, grid: Grid) -> Result<Reply, &'static str> {
        let mut reply = Reply::from(self.answer);
        reply.number = self.ship.map_or(0, |ship| ship.clamp(1, 255) as u8);
        if let Some([bow, stern]) = self.ends {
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
        write!(f, "{} {}", self.cell, self.told())
    }
}

impl FromStr for Shot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        let shot =
            words.split_first().and_then(|(cell, told)| Self::answered(cell.parse().ok()?, told));
        shot.ok_or_else(|| {
            Error::Invalid(format!(
                "{} is not a cell and its answer, such as c7 sunk 3",
                quoted(text)
            ))
        })
    }
}

/// `b2-b4`, or `b2` for a ship of one cell.
pub(crate) fn from_end_to_end([bow, stern]: [Cell; 2]) -> impl fmt::Display {
    fmt::from_fn(
        move |f| if bow == stern { write!(f, "{bow}") } else { write!(f, "{bow}-{stern}") },
    )
}

/// A [`Shot`] without its cell. It fits one register, so that passing it on takes no branch: to
/// the processor, hit or miss is a coin toss. What is not told is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(8))]
pub(crate) struct Reply {
    pub hit: bool,
    /// A sinking is announced.
    pub sinks: bool,
    number: u8,
    shows_place: bool,
    /// Of the ship that sank.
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

    /// That of the ship that sank, or 0.
    #[inline]
    pub fn length(self) -> usize {
        self.hull.length()
    }

    /// That of the ship that was hit.
    #[inline]
    pub fn number(self) -> Option<usize> {
        (self.number > 0).then_some(self.number.into())
    }

    /// Whether it names a ship, and not the one that `other` does.
    #[inline]
    pub fn names_another_ship(self, other: Self) -> bool {
        (self.number != 0) & (self.number != other.number)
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

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        let length = if let Answer::Sunk(length) = answer { length.min(255) } else { 0 };
        Self {
            hit: answer != Answer::Miss,
            sinks: matches!(answer, Answer::Sunk(_)),
            hull: Hull::new(length, Axis::Across, Square::new(0)),
            ..Self::default()
        }
    }
}

impl Feedback {
    /// The answers under it, for messages.
    pub(super) fn answers(self) -> &'static str {
        match self {
            Self::Hit => "miss or hit",
            Self::Sunk => "miss, hit or sunk LENGTH",
            Self::Ship => "miss, hit ship NUMBER or sunk LENGTH ship NUMBER",
            Self::Cells => "miss, hit or sunk LENGTH FIRST-LAST",
            Self::Bare => "miss, hit or sunk",
        }
    }
}
