//! The one place that lists the games. All that tables, reports and commands know of one is here.

use std::fmt;
use std::ops::RangeInclusive;

use crate::battleships;
use crate::dice::{ludo, pix};
use crate::error::Refusal;
use crate::settings::{Configurable, Declaration, Format, Given};
use crate::stats::{Distribution, Outcome};
use crate::text::keywords;
use crate::value::Record;

keywords! {
    /// One of the three games.
    #[non_exhaustive]
    pub enum Game {
        /// See [`battleships`].
        Battleships = "battleships",
        /// See [`ludo`].
        Ludo = "ludo",
        /// See [`pix`].
        Pix = "pix",
    }
}

/// What an outcome is called, where its share of the games is reported.
#[derive(Debug)]
pub(crate) struct ShareNames {
    pub outcome: Outcome,
    /// The label in a report.
    pub label: &'static str,
    /// The columns of its count, and of the ends of its share's interval.
    pub columns: [&'static str; 3],
}

const PIX_SHARES: [ShareNames; 3] = [
    ShareNames {
        outcome: Outcome::Mat,
        label: "Mat wins",
        columns: ["mat_wins", "mat_low", "mat_high"],
    },
    ShareNames {
        outcome: Outcome::Pat,
        label: "Pat wins",
        columns: ["pat_wins", "pat_low", "pat_high"],
    },
    ShareNames {
        outcome: Outcome::Draw,
        label: "Draws",
        columns: ["draws", "draw_low", "draw_high"],
    },
];

/// Evaluates `$body` with `$Rules` standing for the type of this game's rules.
macro_rules! with_rules_type {
    ($game:expr, $Rules:ident => $body:expr) => {
        match $game {
            Game::Battleships => {
                type $Rules = battleships::Rules;
                $body
            }
            Game::Ludo => {
                type $Rules = ludo::Rules;
                $body
            }
            Game::Pix => {
                type $Rules = pix::Rules;
                $body
            }
        }
    };
}

impl Game {
    /// All the games.
    pub const ALL: &[Self] = <Self as crate::text::Keyword>::ALL;

    /// What its moves are called, in the singular.
    pub(crate) fn move_noun(self) -> &'static str {
        match self {
            Self::Battleships => "shot",
            Self::Ludo => "turn",
            Self::Pix => "leg",
        }
    }

    pub(crate) fn outcomes(self) -> &'static [Outcome] {
        match self {
            Self::Battleships => &[Outcome::Sunk],
            Self::Ludo => &[Outcome::Finished],
            Self::Pix => &pix::OUTCOMES,
        }
    }

    /// The outcomes whose shares are reported: none where there is only one.
    pub(crate) fn shares(self) -> &'static [ShareNames] {
        match self {
            Self::Battleships | Self::Ludo => &[],
            Self::Pix => &PIX_SHARES,
        }
    }

    /// Whether its players have choices to make.
    pub fn has_strategies(self) -> bool {
        match self {
            Self::Battleships => true,
            Self::Ludo | Self::Pix => false,
        }
    }

    pub(crate) fn settings(self) -> Vec<Declaration> {
        with_rules_type!(self, Rules => Rules::declarations())
    }

    pub(crate) fn presets(self) -> Vec<(&'static str, AnyRules)> {
        with_rules_type!(self, Rules => {
            Rules::presets().into_iter().map(|(name, rules)| (name, rules.into())).collect()
        })
    }

    pub(crate) fn default_rules(self) -> AnyRules {
        with_rules_type!(self, Rules => Rules::default().into())
    }

    pub(crate) fn rules(self, given: &Given) -> Result<AnyRules, Refusal> {
        with_rules_type!(self, Rules => Rules::from_given(given).map(Into::into))
    }
}

/// The rules of any game. They sort as their settings do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AnyRules {
    /// Those of Battleships.
    Battleships(battleships::Rules),
    /// Those of Ludo.
    Ludo(ludo::Rules),
    /// Those of pix.
    Pix(pix::Rules),
}

macro_rules! any_rules_from {
    ($($variant:ident($rules:ty)),*) => {$(
        impl From<$rules> for AnyRules {
            fn from(rules: $rules) -> Self {
                Self::$variant(rules)
            }
        }
    )*};
}
any_rules_from!(Battleships(battleships::Rules), Ludo(ludo::Rules), Pix(pix::Rules));

/// Evaluates `$body` with `$rules` bound to the rules of whichever game it is.
macro_rules! with_rules {
    ($any:expr, $rules:ident => $body:expr) => {
        match $any {
            AnyRules::Battleships($rules) => $body,
            AnyRules::Ludo($rules) => $body,
            AnyRules::Pix($rules) => $body,
        }
    };
}

/// The game and its settings: `ludo: size 20`.
impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        with_rules!(self, rules => write!(f, "{}: {rules}", self.game()))
    }
}

impl AnyRules {
    /// The game whose rules these are.
    pub fn game(&self) -> Game {
        match self {
            Self::Battleships(_) => Game::Battleships,
            Self::Ludo(_) => Game::Ludo,
            Self::Pix(_) => Game::Pix,
        }
    }

    /// The rules of Battleships, if that is the game.
    pub fn board(&self) -> Option<&battleships::Rules> {
        if let Self::Battleships(rules) = self { Some(rules) } else { None }
    }

    /// The format of a table that has a row for each of these.
    pub(crate) fn format_for<'a>(all: impl IntoIterator<Item = &'a Self>) -> Format {
        let formats = all.into_iter().map(|any| with_rules!(any, rules => rules.format()));
        formats.max().unwrap_or_default()
    }

    pub(crate) fn columns(&self, format: Format) -> Record {
        with_rules!(self, rules => rules.columns(format))
    }

    pub(crate) fn flags(&self) -> Record {
        with_rules!(self, rules => rules.flags())
    }

    pub(crate) fn notable(&self) -> Record {
        with_rules!(self, rules => rules.notable())
    }

    /// The name and the flags of the preset that these rules are, or are a variant of.
    pub(crate) fn preset(&self) -> Option<(&'static str, Record)> {
        with_rules!(self, rules => {
            let found = Configurable::presets().into_iter().find(|one| rules.is_variant_of(&one.1));
            found.map(|(name, preset)| (name, preset.flags()))
        })
    }

    pub(crate) fn typed(&self) -> Vec<(&'static str, String)> {
        with_rules!(self, rules => rules.typed())
    }

    pub(crate) fn typed_briefly(&self) -> Vec<(&'static str, String)> {
        with_rules!(self, rules => rules.typed_briefly())
    }

    /// The number of layouts, if the hider is a list that says how many it has.
    pub(crate) fn listed_layouts(&self) -> Option<u64> {
        self.board()?.list()?.count()
    }

    /// Whether the hider is a list from a table of format 1 or 2, whose layouts were played in the
    /// order of their file and were not counted.
    pub(crate) fn has_uncounted_list(&self) -> bool {
        self.board().and_then(|board| board.list()).is_some_and(|list| list.count().is_none())
    }

    /// No game has fewer or more moves than these.
    pub(crate) fn possible_moves(&self) -> RangeInclusive<i64> {
        match self {
            Self::Battleships(rules) => rules.ship_cells() as i64..=rules.grid().area() as i64,
            Self::Ludo(rules) => rules.needs_a_turn().into()..=i32::MAX.into(),
            Self::Pix(rules) => 1..=rules.legs() as i64,
        }
    }

    /// Roughly the nanoseconds that [`Self::distribution`] takes, or the limit that rules it out.
    pub(crate) fn distribution_cost(&self) -> Result<u64, Refusal> {
        match self {
            Self::Battleships(rules) => Ok(10 * rules.grid().area() as u64),
            Self::Ludo(rules) => rules.distribution_cost(),
            Self::Pix(rules) => rules.distribution_cost(),
        }
    }

    /// The exact distribution of the result. For Battleships it is that of blind fire.
    pub(crate) fn distribution(&self) -> Distribution {
        match self {
            Self::Battleships(rules) => rules.blind_fire(),
            Self::Ludo(rules) => rules.distribution(),
            Self::Pix(rules) => rules.distribution(),
        }
    }
}
