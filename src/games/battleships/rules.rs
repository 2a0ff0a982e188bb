//! The settings of a game of Battleships.

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, Result, within};
use crate::text::{keywords, list};

pub(super) const LARGEST_SIZE: usize = 100;
const MOST_SHIPS: usize = 200;

keywords! {
    /// A well-known set of rules.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Preset {
        /// Ships 5, 4, 3, 3, 2, which may touch. Sinkings are announced.
        Classic = "classic",
        /// Ships 4, 3, 3, 2, 2, 2, 1, which may not touch. Only hit or miss is said.
        #[default]
        Lode = "lode",
        /// Ships 4, 3, 3, 2, 2, 2, 1, 1, 1, 1, which may not touch. Sinkings are announced.
        Russian = "russian",
    }
}

keywords! {
    /// Whether ships may lie next to each other.
    #[non_exhaustive]
    pub enum Touching {
        /// Not even at corners.
        No = "no",
        /// They need only not overlap.
        Yes = "yes",
    }
}

keywords! {
    /// What the shooter is told.
    #[non_exhaustive]
    pub enum Feedback {
        /// Hit or miss.
        Hit = "hit",
        /// Also that a hit sank a ship, and that ship's length.
        Sunk = "sunk",
    }
}

keywords! {
    /// How the hidden fleet is drawn.
    #[non_exhaustive]
    pub enum Placement {
        /// Longest ship first, each uniform over its legal positions, starting over at a dead end.
        Sequential = "sequential",
        /// Every legal layout is equally likely.
        Uniform = "uniform",
    }
}

/// The lengths of the ships, longest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fleet(Arc<[usize]>);

impl Fleet {
    /// Reads lengths between commas or plus signs.
    pub fn lengths_in(text: &str) -> Result<Vec<u64>, String> {
        let lengths = text.split([',', '+']).map(|length| length.trim().parse());
        let hint = |_| "a fleet is a list of ship lengths, such as 5,4,3,3,2".to_owned();
        lengths.collect::<Result<_, _>>().map_err(hint)
    }
}

/// With plus signs, which spreadsheets leave alone.
impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&list(self.0.iter(), "+"))
    }
}

/// The rules of a game of Battleships.
///
/// ```
/// use rollcast::battleships::{Feedback, Preset, Rules};
///
/// let rules = Rules::preset(Preset::Classic).with_board(8, &[2, 4, 3])?.with_feedback(Feedback::Hit);
/// assert_eq!(rules.fleet(), [4, 3, 2]);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rules {
    pub(crate) size: usize,
    pub(crate) fleet: Fleet,
    pub(crate) touching: Touching,
    pub(crate) feedback: Feedback,
    pub(crate) placement: Placement,
}

impl Default for Rules {
    fn default() -> Self {
        Self::preset(Preset::default())
    }
}

impl Rules {
    /// These rules on a 10 x 10 board, with uniform placement.
    pub fn preset(preset: Preset) -> Self {
        let (fleet, touching, feedback): (&[usize], _, _) = match preset {
            Preset::Classic => (&[5, 4, 3, 3, 2], Touching::Yes, Feedback::Sunk),
            Preset::Lode => (&[4, 3, 3, 2, 2, 2, 1], Touching::No, Feedback::Hit),
            Preset::Russian => (&[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], Touching::No, Feedback::Sunk),
        };
        Self {
            size: 10,
            fleet: Fleet(fleet.into()),
            touching,
            feedback,
            placement: Placement::Uniform,
        }
    }

    /// The same fleet on a board of 10 to 100 cells a side.
    pub fn with_size(self, size: u64) -> Result<Self> {
        if (1..10).contains(&size) {
            let reason = "a preset's fleet needs a size from 10 to 100; name a --fleet to go lower";
            return Err(Error::setting("size", size, reason));
        }
        let lengths: Vec<_> = self.fleet().iter().map(|&length| length as u64).collect();
        self.with_board(within("size", size, 10..=LARGEST_SIZE as u64)?, &lengths)
    }

    /// Up to 200 ships of these lengths, on a board of 1 to 100 cells a side.
    pub fn with_board(self, size: u64, fleet: &[u64]) -> Result<Self> {
        within("size", size, 1..=LARGEST_SIZE as u64)?;
        if !(1..=MOST_SHIPS).contains(&fleet.len()) {
            let ships = format!("of {} ships", fleet.len());
            return Err(Error::setting("fleet", ships, format!("it must have 1 to {MOST_SHIPS}")));
        }
        if let Some(length) = fleet.iter().find(|length| !(1..=size).contains(length)) {
            let reason =
                format!("a ship of length {length}; on this board lengths are 1 to {size}");
            return Err(Error::setting("fleet", list(fleet, ","), reason));
        }
        let mut lengths: Vec<_> = fleet.iter().map(|&length| length as usize).collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { size: size as usize, fleet: Fleet(lengths.into()), ..self })
    }

    /// The same, with another rule on touching.
    #[must_use]
    pub fn with_touching(self, touching: Touching) -> Self {
        Self { touching, ..self }
    }

    /// The same, with other feedback.
    #[must_use]
    pub fn with_feedback(self, feedback: Feedback) -> Self {
        Self { feedback, ..self }
    }

    /// The same, with another way of drawing the fleet.
    #[must_use]
    pub fn with_placement(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// The cells on a side of the board.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The lengths of the ships, longest first.
    pub fn fleet(&self) -> &[usize] {
        &self.fleet.0
    }

    /// Whether ships may lie next to each other.
    pub fn touching(&self) -> Touching {
        self.touching
    }

    /// What the shooter is told.
    pub fn feedback(&self) -> Feedback {
        self.feedback
    }

    /// How the fleet is drawn.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    pub(crate) fn cells(&self) -> usize {
        self.size * self.size
    }

    pub(crate) fn ship_cells(&self) -> usize {
        self.fleet().iter().sum()
    }

    /// The water that must lie between two ships.
    pub(super) fn gap(&self) -> usize {
        usize::from(self.touching == Touching::No)
    }

    /// The area of a ship with the gap to its right and below. These never overlap, and all lie
    /// on a board that is one gap larger.
    pub(super) fn footprint(&self, length: usize) -> usize {
        (length + self.gap()) * (1 + self.gap())
    }
}
