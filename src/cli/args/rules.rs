//! From the rule flags to every combination of rules that they name.

use clap::Args;

use super::parse::{self, MOST_COMBINATIONS, Sweep, keyword};
use crate::error::{Error, Result};
use crate::games::battleships::{self, Feedback, Fleet, Placement, Preset, Touching};
use crate::games::pix::{self, Capture, Move, Sixes};
use crate::games::{Kind, Rules, ludo};
use crate::text::grouped;

const BATTLESHIPS: &str = "Rules of Battleships";
const PIX: &str = "Rules of pix";

#[derive(Args)]
pub(in crate::cli) struct RuleArgs {
    /// Fields of the Ludo track [default: 20], or cells on a side of the Battleships board [default: 10].
    /// In run, compare and exact it can be swept: 10,15,20 or 2..50 or 10..100:10
    #[arg(long, value_name = "N", value_parser = parse::sweep, help_heading = "Rules")]
    size: Option<Sweep>,

    /// A preset for the next three flags [default: lode]
    #[arg(long, value_name = "PRESET", value_parser = keyword::<Preset>(), help_heading = BATTLESHIPS)]
    rules: Option<Preset>,
    /// The lengths of the ships
    #[arg(long, value_name = "5,4,...", value_parser = Fleet::lengths_in, help_heading = BATTLESHIPS)]
    fleet: Option<::std::vec::Vec<u64>>,
    /// Whether ships may lie next to each other
    #[arg(long, value_parser = keyword::<Touching>(), help_heading = BATTLESHIPS)]
    touching: Option<Touching>,
    /// Whether only hits are announced, or sinkings too
    #[arg(long, value_parser = keyword::<Feedback>(), help_heading = BATTLESHIPS)]
    feedback: Option<Feedback>,
    /// Every layout equally likely, or ship by ship [default: uniform]
    #[arg(long, value_parser = keyword::<Placement>(), help_heading = BATTLESHIPS)]
    placement: Option<Placement>,

    /// The position of Finish; sweeps like --size [default: 20]
    #[arg(long, value_name = "N", value_parser = parse::sweep, help_heading = PIX)]
    length: Option<Sweep>,
    /// The legs before it is a draw; sweeps like --size [default: 12]
    #[arg(long, value_name = "N", value_parser = parse::sweep, help_heading = PIX)]
    legs: Option<Sweep>,
    /// Whether every 6 earns another roll, or only the first [default: chain]
    #[arg(long, value_parser = keyword::<Sixes>(), help_heading = PIX)]
    sixes: Option<Sixes>,
    /// Whether each die is a move, or the turn's sum [default: die]
    #[arg(long = "move", value_name = "MOVE", value_parser = keyword::<Move>(), help_heading = PIX)]
    step: Option<Move>,
    /// Whether every move captures, or only the end of a turn [default: move]
    #[arg(long, value_parser = keyword::<Capture>(), help_heading = PIX)]
    capture: Option<Capture>,
}

impl RuleArgs {
    /// Every combination, validated, in the order of the files.
    pub fn combinations(&self, kind: Kind) -> Result<Vec<Rules>> {
        self.refuse_foreign_flags(kind)?;
        let values =
            |sweep: &Option<Sweep>, default| sweep.clone().map_or(vec![default], |sweep| sweep.0);
        match kind {
            Kind::Battleships => {
                let rules = |size| self.battleships(size).map(Rules::Battleships);
                values(&self.size, 10).into_iter().map(rules).collect()
            }
            Kind::Ludo => {
                let sizes = values(&self.size, ludo::Rules::default().size());
                sizes.into_iter().map(|size| ludo::Rules::new(size).map(Rules::Ludo)).collect()
            }
            Kind::Pix => {
                let usual = pix::Rules::default();
                let (lengths, legs) = (
                    values(&self.length, usual.length.into()),
                    values(&self.legs, usual.legs.into()),
                );
                let count = lengths.len() as u64 * legs.len() as u64;
                if count > MOST_COMBINATIONS {
                    let (count, most) = (grouped(count), grouped(MOST_COMBINATIONS));
                    return Err(Error::Invalid(format!(
                        "--length and --legs give {count} combinations; the limit is {most}"
                    )));
                }
                let tracks =
                    lengths.iter().flat_map(|&length| legs.iter().map(move |&legs| (length, legs)));
                tracks.map(|(length, legs)| self.pix(length, legs).map(Rules::Pix)).collect()
            }
        }
    }

    /// The rules of a command that takes no sweep.
    pub fn single(&self, kind: Kind) -> Result<Rules> {
        let one = <[_; 1]>::try_from(self.combinations(kind)?).map(|[rules]| rules);
        one.map_err(|_| {
            Error::Invalid(
                "one game takes one value each of --size, --length and --legs, not a sweep".into(),
            )
        })
    }

    fn battleships(&self, size: u64) -> Result<battleships::Rules> {
        let preset = battleships::Rules::preset(self.rules.unwrap_or_default());
        let mut rules = match &self.fleet {
            Some(fleet) => preset.with_board(size, fleet)?,
            None => preset.with_size(size)?,
        };
        rules.touching = self.touching.unwrap_or(rules.touching);
        rules.feedback = self.feedback.unwrap_or(rules.feedback);
        rules.placement = self.placement.unwrap_or(rules.placement);
        Ok(rules)
    }

    fn pix(&self, length: u64, legs: u64) -> Result<pix::Rules> {
        let (sixes, step) = (self.sixes.unwrap_or_default(), self.step.unwrap_or_default());
        Ok(pix::Rules::new(length, legs)?.with_reading(
            sixes,
            step,
            self.capture.unwrap_or_default(),
        ))
    }

    fn refuse_foreign_flags(&self, kind: Kind) -> Result<()> {
        let given = [
            ("size", self.size.is_some()),
            ("rules", self.rules.is_some() && kind != Kind::Battleships),
            ("fleet", self.fleet.is_some()),
            ("touching", self.touching.is_some()),
            ("feedback", self.feedback.is_some()),
            ("placement", self.placement.is_some()),
            ("length", self.length.is_some()),
            ("legs", self.legs.is_some()),
            ("sixes", self.sixes.is_some()),
            ("move", self.step.is_some()),
            ("capture", self.capture.is_some()),
        ];
        let own: Vec<_> =
            kind.default_rules().settings().into_iter().map(|(name, _)| name).collect();
        match given.into_iter().find(|(flag, given)| *given && !own.contains(flag)) {
            Some((flag, _)) => Err(Error::Invalid(format!(
                "--{flag} is no rule of {kind}, which takes --{}",
                own.join(", --")
            ))),
            None => Ok(()),
        }
    }
}
