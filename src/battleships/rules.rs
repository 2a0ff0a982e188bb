//! The settings of a game of Battleships.

use std::cmp::Ordering;
use std::path::PathBuf;
use std::sync::Arc;

use super::geometry::{Grid, Halo, Hull, LARGEST_SIDE};
use super::placement::{Board, Contents, LayoutList, Placement};
use crate::error::{Refusal, Result, within};
use crate::settings::{
    Configurable, Format, Given, Setting, Syntax, keyword_setting, number_in, number_setting,
    rules_as_text,
};
use crate::text::{BY, Keyword, items, keywords, list};
use crate::value::{Record, Value};

const MOST_SHIPS: usize = 200;
const MOST_PAST: u64 = 1000;
/// The assignment's smallest side. It holds for its own fleet, unless that is named.
const SMALLEST_LODE_SIDE: usize = 10;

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
        /// Ships 5, 4, 4, 3, 3, 3, 2, 2, 2, 2, which may not touch. Sinkings are announced.
        German = "german",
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
        /// They may meet at a corner, but not along a side.
        Corners = "corners",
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
        /// As `Sunk`, and each hit names its ship, as in the boxed game.
        Ship = "ship",
        /// As `Sunk`, and a sinking shows where the ship lay, as in most apps.
        Cells = "cells",
        /// That a hit sank a ship, but not how long it was.
        Bare = "bare",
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The rows.
    size: usize,
    /// The columns.
    width: usize,
    /// The lengths of the ships, longest first.
    fleet: Arc<[usize]>,
    touching: Touching,
    feedback: Feedback,
    /// `None` in the rules that a hunter is shown, if it is not told of the hider.
    placement: Option<Placement>,
    past: usize,
}

impl Configurable for Rules {
    const SETTINGS: &[Setting<Self>] = &[
        Setting::new(
            "size",
            Syntax::Number,
            "Cells on a side of the board, or rows and columns as in 8x12",
            |rules| rules.size.into(),
            |rules, text| {
                let (rows, columns) = text.split_once(BY).unwrap_or((text, text));
                (rules.size, rules.width) = (parse_side(rows)?, parse_side(columns)?);
                Ok(())
            },
        ),
        Setting::new(
            "width",
            Syntax::Part,
            "The columns of the board",
            |rules: &Self| rules.width.into(),
            |rules, text| parse_side(text).map(|columns| rules.width = columns),
        )
        .since(Format::Two),
        Setting::new(
            "fleet",
            Syntax::Numbers,
            "The lengths of the ships",
            |rules| Value::Text(list(rules.fleet(), "+")),
            |rules, text| parse_fleet(text).map(|fleet| rules.fleet = fleet),
        ),
        keyword_setting!("touching", touching: Touching, "Whether ships may lie next to each other"),
        keyword_setting!("feedback", feedback: Feedback, "What is told besides hit or miss"),
        Setting::new(
            "placement",
            Syntax::Name(Placement::WORDS),
            "Who hides the fleet",
            |rules| rules.hider().into(),
            |rules, text| Placement::parse(text).map(|hider| rules.placement = Some(hider)),
        ),
        number_setting!("past", past in 0..=MOST_PAST, "Show the strategy this many other fleets of the same hider before each game")
            .since(Format::Three),
    ];

    fn presets() -> Vec<(&'static str, Self)> {
        Preset::ALL.iter().map(|&preset| (preset.word(), Self::preset(preset))).collect()
    }

    fn is_variant_of(&self, preset: &Self) -> bool {
        self.fleet == preset.fleet
    }

    fn format(&self) -> Format {
        if self.past > 0 || self.list().is_some_and(|list| list.count().is_some()) {
            Format::Three
        } else if self.grid().is_square() {
            Format::One
        } else {
            Format::Two
        }
    }

    fn flags(&self) -> Record {
        let mut flags = self.columns(Format::One);
        flags[0].1 = self.shape();
        flags.push(("past", self.past.into()));
        flags
    }

    fn settled(self, given: &Given) -> Result<Self, Refusal> {
        let is_lode =
            self.is_variant_of(&Self::default()) && given.iter().all(|(name, _)| *name != "fleet");
        if is_lode && self.size.min(self.width) < SMALLEST_LODE_SIDE {
            let refusal = Refusal::new("size", self.shape(), "lode needs a size from 10 to 100");
            return Err(refusal.advising("To go lower, name a", "fleet"));
        }
        let longest = self.grid().longer_side();
        match self.fleet.iter().find(|length| !(1..=longest).contains(length)) {
            Some(length) => Err(self.refuse_fleet(format_args!(
                "a ship of length {length}; on this board lengths are 1 to {longest}"
            ))),
            None => Ok(self),
        }
    }
}

/// As their columns sort: numbers by value, and words alphabetically.
impl Ord for Rules {
    fn cmp(&self, other: &Self) -> Ordering {
        let words = |rules: &Self| [rules.touching.word(), rules.feedback.word()];
        let board =
            (self.size, self.width, &self.fleet).cmp(&(other.size, other.width, &other.fleet));
        board.then_with(|| {
            (words(self), self.hider(), self.past).cmp(&(words(other), other.hider(), other.past))
        })
    }
}

impl PartialOrd for Rules {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

rules_as_text!(Rules);

fn parse_side(text: &str) -> Result<usize, String> {
    number_in(text.trim(), 1..=LARGEST_SIDE as u64).map(|side| side as usize)
}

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
            Preset::German => (&[5, 4, 4, 3, 3, 3, 2, 2, 2, 2], Touching::No, Feedback::Sunk),
        };
        Self {
            size: 10,
            width: 10,
            fleet: fleet.into(),
            touching,
            feedback,
            placement: Some(Placement::Uniform),
            past: 0,
        }
    }

    /// The same fleet on a square board of up to 100 cells a side. That of `lode` needs 10 or more.
    pub fn with_size(self, size: u64) -> Result<Self> {
        Ok(self.changed(&[("size", size.to_string())])?)
    }

    /// The same fleet on a board of up to 100 rows and 100 columns.
    pub fn with_shape(self, rows: u64, columns: u64) -> Result<Self> {
        Ok(self.changed(&[("size", format!("{rows}x{columns}"))])?)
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
        Self { placement: Some(placement), ..self }
    }

    /// The same, where the hunter is shown up to 1,000 other fleets of the hider before each game.
    pub fn with_past(self, fleets: u64) -> Result<Self> {
        Ok(Self { past: within("past", fleets, 0..=MOST_PAST)? as usize, ..self })
    }

    /// The rows of the board, and on a square one the columns too.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The columns of the board.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The lowest version of the bot protocol that can tell these rules and their answers: 2 for a
    /// board that is not square, [`Touching::Corners`], and any feedback but `Hit` and `Sunk`.
    pub(super) fn protocol(&self) -> u32 {
        let has_basic_answers = matches!(self.feedback, Feedback::Hit | Feedback::Sunk);
        if self.has_basic_layouts() && has_basic_answers { 1 } else { 2 }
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

    /// The hider. In the rules that a strategy is shown, it is `None` unless it is `Uniform` or
    /// `Sequential`.
    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    /// How many other fleets of the same hider the hunter is shown before each game.
    pub fn past(&self) -> usize {
        self.past
    }

    /// The `placement` column, which is also what a bot is told.
    pub(crate) fn hider(&self) -> &str {
        self.placement().map_or("unknown", Placement::label)
    }

    pub(crate) fn list(&self) -> Option<&LayoutList> {
        if let Some(Placement::Listed(list)) = &self.placement { Some(list) } else { None }
    }

    /// The layouts of its list, if they are at hand and were checked against these rules.
    pub(crate) fn listed(&self) -> Option<&Contents> {
        self.list()?.contents.as_ref().filter(|contents| contents.board == self.board())
    }

    /// The same with a list as the hider. `hulls` are legal layouts, each with its ships sorted.
    pub(crate) fn with_list(&self, name: &str, hulls: Vec<Hull>, file: Option<PathBuf>) -> Self {
        let list = LayoutList::new(name, self.board(), hulls, file);
        self.clone().with_placement(Placement::Listed(list.into()))
    }

    /// The same with the hider of `other`.
    pub(crate) fn with_hider_of(&self, other: &Self) -> Self {
        Self { placement: other.placement.clone(), ..self.clone() }
    }

    pub(crate) fn board(&self) -> Board {
        (self.grid(), self.fleet.clone(), self.halo())
    }

    /// The rules that a hunter is shown. They never hold a list, which would give the fleet away.
    pub(crate) fn as_told(&self) -> Self {
        let is_told = |hider: &_| matches!(hider, Placement::Sequential | Placement::Uniform);
        Self { placement: self.placement.clone().filter(is_told), ..self.clone() }
    }

    pub(crate) fn grid(&self) -> Grid {
        Grid::new(self.size, self.width)
    }

    /// `10`, or `8x12`.
    pub(super) fn shape(&self) -> Value {
        match self.grid().is_square() {
            true => self.size.into(),
            false => Value::Text(format!("{}x{}", self.size, self.width)),
        }
    }

    /// The same with rows and columns swapped.
    pub(super) fn transposed(&self) -> Self {
        Self { size: self.width, width: self.size, ..self.clone() }
    }

    /// Whether the board is square, and ships may touch anywhere or nowhere.
    pub(super) fn has_basic_layouts(&self) -> bool {
        self.grid().is_square() && self.touching != Touching::Corners
    }

    /// The number of cells that the ships cover.
    pub fn ship_cells(&self) -> usize {
        self.fleet().iter().sum()
    }

    #[inline]
    pub(super) fn halo(&self) -> Halo {
        match self.touching {
            Touching::No => Halo::Full,
            Touching::Yes => Halo::None,
            Touching::Corners => Halo::Sides,
        }
    }

    /// Whether no two ships share a side, so that hits which do are of one ship.
    #[inline]
    pub(super) fn keeps_ships_apart(&self) -> bool {
        self.touching != Touching::Yes
    }

    #[inline]
    pub(super) fn announces_sinkings(&self) -> bool {
        self.feedback != Feedback::Hit
    }

    /// The water that must lie between two ships in every direction.
    pub(super) fn gap(&self) -> usize {
        (self.touching == Touching::No).into()
    }

    /// The area of a ship with the gap to its right and below. Footprints never overlap.
    pub(super) fn footprint(&self, length: usize) -> usize {
        (length + self.gap()) * (1 + self.gap())
    }

    /// The area that all footprints lie in: that of a board that is one gap larger.
    pub(super) fn room_for_footprints(&self) -> usize {
        (self.grid().rows + self.gap()) * (self.grid().columns + self.gap())
    }

    pub(super) fn refuse_hider(&self, reason: impl std::fmt::Display) -> Refusal {
        Refusal::new("placement", self.hider(), reason)
    }

    pub(super) fn refuse_fleet(&self, reason: impl std::fmt::Display) -> Refusal {
        Refusal::new("fleet", list(self.fleet(), ","), reason)
    }
}
