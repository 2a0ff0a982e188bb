//! The settings of a game of Battleships.

use std::sync::Arc;

use super::geometry::{Grid, LARGEST_SIDE};
use crate::error::{Refusal, Result};
use crate::settings::{
    Configurable, Declaration, Given, Setting, Syntax, keyword_setting, number_setting,
    rules_as_text,
};
use crate::text::{Keyword, items, keywords, list};
use crate::value::Value;

const MOST_SHIPS: usize = 200;
/// The assignment's smallest board, which holds unless a fleet is named.
const SMALLEST_PRESET_SIZE: usize = 10;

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

/// The rules of a game of Battleships.
///
/// ```
/// use rollcast::battleships::{Feedback, Preset, Rules};
///
/// let rules = Rules::preset(Preset::Classic).with_board(8, &[2, 4, 3])?.with_feedback(Feedback::Hit);
/// assert_eq!(rules.fleet(), [4, 3, 2]);
/// assert_eq!(rules, "classic size 8 fleet 4,3,2 feedback hit".parse()?);
/// # Ok::<(), rollcast::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    size: usize,
    /// The lengths of the ships, longest first.
    fleet: Arc<[usize]>,
    touching: Touching,
    feedback: Feedback,
    placement: Placement,
}

impl Configurable for Rules {
    const SETTINGS: &[Setting<Self>] = &[
        number_setting!("size", size in 1..=LARGEST_SIDE as u64, "Cells on a side of the board"),
        Setting {
            declaration: Declaration {
                name: "fleet",
                help: "The lengths of the ships",
                syntax: Syntax::Numbers,
            },
            get: |rules| Value::Text(list(rules.fleet(), "+")),
            set: |rules, text| parse_fleet(text).map(|fleet| rules.fleet = fleet),
        },
        keyword_setting!("touching", touching: Touching, "Whether ships may lie next to each other"),
        keyword_setting!("feedback", feedback: Feedback, "Whether only hits are announced, or sinkings too"),
        keyword_setting!("placement", placement: Placement, "Ship by ship, or every layout equally likely"),
    ];

    fn presets() -> Vec<(&'static str, Self)> {
        Preset::ALL.iter().map(|&preset| (preset.word(), Self::preset(preset))).collect()
    }

    fn settled(self, given: &Given) -> Result<Self, Refusal> {
        if self.size < SMALLEST_PRESET_SIZE && given.iter().all(|(name, _)| *name != "fleet") {
            let reason = "a preset's fleet needs a size from 10 to 100";
            return Err(
                Refusal::new("size", self.size, reason).advising("To go lower, name a", "fleet")
            );
        }
        match self.fleet.iter().find(|length| !(1..=self.size).contains(length)) {
            Some(length) => Err(self.refuse_fleet(format_args!(
                "a ship of length {length}; on this board lengths are 1 to {}",
                self.size
            ))),
            None => Ok(self),
        }
    }
}

rules_as_text!(Rules);

fn parse_fleet(text: &str) -> Result<Arc<[usize]>, String> {
    let lengths = items(text).map(|length| length.parse().ok());
    let mut lengths: Vec<usize> = (lengths.collect::<Option<_>>())
        .ok_or("a fleet is a list of ship lengths, such as 5,4,3,3,2")?;
    if !(1..=MOST_SHIPS).contains(&lengths.len()) {
        return Err(format!("it has {} ships, and must have 1 to {MOST_SHIPS}", lengths.len()));
    }
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    Ok(lengths.into())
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
        Self { size: 10, fleet: fleet.into(), touching, feedback, placement: Placement::Uniform }
    }

    /// The same fleet on a board of 10 to 100 cells a side.
    pub fn with_size(self, size: u64) -> Result<Self> {
        Ok(self.changed(&[("size", size.to_string())])?)
    }

    /// Up to 200 ships of these lengths, on a board of 1 to 100 cells a side.
    pub fn with_board(self, size: u64, fleet: &[u64]) -> Result<Self> {
        Ok(self.changed(&[("size", size.to_string()), ("fleet", list(fleet, ","))])?)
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
        &self.fleet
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

    pub(crate) fn grid(&self) -> Grid {
        Grid::new(self.size, self.size)
    }

    pub(crate) fn ship_cells(&self) -> usize {
        self.fleet().iter().sum()
    }

    /// Whether each ship has a *halo*: water on all sides and at all corners.
    pub(crate) fn keeps_ships_apart(&self) -> bool {
        self.touching == Touching::No
    }

    pub(super) fn announces_sinkings(&self) -> bool {
        self.feedback == Feedback::Sunk
    }

    /// The water that must lie between two ships.
    pub(super) fn gap(&self) -> usize {
        self.keeps_ships_apart().into()
    }

    /// The area of a ship with the gap to its right and below. Footprints never overlap.
    pub(super) fn footprint(&self, length: usize) -> usize {
        (length + self.gap()) * (1 + self.gap())
    }

    /// The area that all footprints lie in: that of a board that is one gap larger.
    pub(super) fn room_for_footprints(&self) -> usize {
        (self.grid().rows + self.gap()) * (self.grid().columns + self.gap())
    }

    pub(super) fn refuse_fleet(&self, reason: impl std::fmt::Display) -> Refusal {
        Refusal::new("fleet", list(self.fleet(), ","), reason)
    }
}
