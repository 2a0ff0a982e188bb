//! The games, and the one place that lists them. A game knows no file or terminal.

pub mod battleships;
pub mod ludo;
pub mod pix;
pub(crate) mod race;
mod track;

use crate::engine::Headline;
use crate::error::{Error, Result};
use crate::stats::{Law, Outcome};
use crate::text::{Keyword, keywords};
use crate::value::{Record, Value, record};

keywords! {
    pub(crate) enum Kind {
        Battleships = "battleships",
        Ludo = "ludo",
        Pix = "pix",
    }
}

impl Kind {
    /// What its moves are called, in the singular.
    pub fn move_noun(self) -> &'static str {
        match self {
            Self::Battleships => "shot",
            Self::Ludo => "turn",
            Self::Pix => "leg",
        }
    }

    pub fn outcomes(self) -> &'static [Outcome] {
        match self {
            Self::Battleships => &[Outcome::Sunk],
            Self::Ludo => &[Outcome::Finished],
            Self::Pix => &pix::OUTCOMES,
        }
    }

    /// The outcomes whose shares are reported: none where there is only one.
    pub fn shares(self) -> &'static [Outcome] {
        if self.outcomes().len() > 1 { self.outcomes() } else { &[] }
    }

    pub fn headline(self) -> Headline {
        if self.shares().is_empty() { Headline::Mean } else { Headline::Shares(self.shares()) }
    }

    pub fn has_strategies(self) -> bool {
        self == Self::Battleships
    }

    pub fn default_rules(self) -> Rules {
        match self {
            Self::Battleships => Rules::Battleships(battleships::Rules::default()),
            Self::Ludo => Rules::Ludo(ludo::Rules::default()),
            Self::Pix => Rules::Pix(pix::Rules::default()),
        }
    }
}

/// The rules of any game. They sort as their settings do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rules {
    Battleships(battleships::Rules),
    Ludo(ludo::Rules),
    Pix(pix::Rules),
}

/// Settings by name, from wherever they were written down.
pub(crate) trait Settings {
    fn number(&self, name: &str) -> Result<u64>;
    fn numbers(&self, name: &str) -> Result<Vec<u64>>;
    fn keyword<K: Keyword>(&self, name: &str) -> Result<K>;
}

impl Rules {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Battleships(_) => Kind::Battleships,
            Self::Ludo(_) => Kind::Ludo,
            Self::Pix(_) => Kind::Pix,
        }
    }

    /// Each setting under the name of its column, which is also that of its flag.
    pub fn settings(&self) -> Record {
        match self {
            Self::Battleships(rules) => record! {
                "size" => rules.size,
                "fleet" => Value::text(&rules.fleet),
                "touching" => rules.touching.word(),
                "feedback" => rules.feedback.word(),
                "placement" => rules.placement.word(),
            },
            Self::Ludo(rules) => record! { "size" => rules.size() },
            Self::Pix(rules) => record! {
                "length" => rules.length,
                "legs" => rules.legs,
                "sixes" => rules.sixes.word(),
                "move" => rules.step.word(),
                "capture" => rules.capture.word(),
            },
        }
    }

    /// The inverse of [`Self::settings`].
    pub fn from_settings(kind: Kind, from: &impl Settings) -> Result<Self> {
        Ok(match kind {
            Kind::Battleships => Self::Battleships(
                battleships::Rules::default()
                    .with_board(from.number("size")?, &from.numbers("fleet")?)?
                    .with_touching(from.keyword("touching")?)
                    .with_feedback(from.keyword("feedback")?)
                    .with_placement(from.keyword("placement")?),
            ),
            Kind::Ludo => Self::Ludo(ludo::Rules::new(from.number("size")?)?),
            Kind::Pix => Self::Pix(
                pix::Rules::new(from.number("length")?, from.number("legs")?)?.with_reading(
                    from.keyword("sixes")?,
                    from.keyword("move")?,
                    from.keyword("capture")?,
                ),
            ),
        })
    }

    /// The most moves that a game can have.
    pub fn most_moves(&self) -> i32 {
        match self {
            Self::Battleships(rules) => rules.cells() as i32,
            Self::Ludo(_) => i32::MAX,
            Self::Pix(rules) => rules.legs as i32,
        }
    }

    /// Roughly the nanoseconds that [`Self::law`] takes, or the limit that rules it out.
    pub fn law_cost(&self) -> Result<u64, Error> {
        match self {
            Self::Battleships(rules) => Ok(10 * rules.cells() as u64),
            Self::Ludo(rules) => rules.law_cost(),
            Self::Pix(rules) => rules.law_cost(),
        }
    }

    /// The exact law of the result. For Battleships it is that of blind fire.
    pub fn law(&self) -> Law {
        match self {
            Self::Battleships(rules) => rules.blind_fire(),
            Self::Ludo(rules) => rules.law(),
            Self::Pix(rules) => rules.law(),
        }
    }
}
