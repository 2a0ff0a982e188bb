//! The fields of one row of a histogram file.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use csv::ByteRecord;

use super::dialect::trimmed;
use super::number::{Trust, whole};
use crate::battleships::Name;
use crate::engine::INDEX_LIMIT;
use crate::games::{AnyRules, Game};
use crate::results::{Setup, StrategyId, Subject};
use crate::settings::{Declaration, Format, Syntax};
use crate::stats::{Bar, Bin, Outcome};
use crate::text::{Keyword, list, quoted};

/// The name of a column that we need, and its place in a row.
pub(super) type Column = (&'static str, usize);

/// One row. Its methods fail with the cause in words.
pub(super) struct Row<'a> {
    pub columns: &'a [Column],
    pub fields: &'a ByteRecord,
}

const INDICES: RangeInclusive<i64> = 0..=INDEX_LIMIT as i64 - 1;

impl Row<'_> {
    pub fn text(&self, name: &str) -> Cow<'_, str> {
        let place = self.columns.iter().find(|column| column.0 == name);
        trimmed(place.and_then(|&(_, place)| self.fields.get(place)).unwrap_or_default())
    }

    fn wrong(&self, name: &str, reason: impl Display) -> String {
        match &*self.text(name) {
            "" => format!("{name} is empty"),
            text => format!("{name} {} {reason}", quoted(text)),
        }
    }

    fn whole(&self, name: &str, allowed: RangeInclusive<i64>) -> Result<i64, String> {
        self.whole_in(name, &self.text(name), allowed)
    }

    fn whole_in(
        &self,
        name: &str,
        text: &str,
        allowed: RangeInclusive<i64>,
    ) -> Result<i64, String> {
        let trust = match name {
            // The counts must add up to it.
            "games" => Trust::CrossChecked,
            "seed" | "example" => Trust::Arbitrary,
            _ => Trust::Plain,
        };
        let value = whole(text, trust).map_err(|reason| self.wrong(name, reason))?;
        let outside =
            || self.wrong(name, format!("is not from {} to {}", allowed.start(), allowed.end()));
        i64::try_from(value).ok().filter(|value| allowed.contains(value)).ok_or_else(outside)
    }

    pub fn number(&self, name: &str) -> Result<u64, String> {
        Ok(self.whole(name, INDICES)? as u64)
    }

    /// Numbers between plus signs. A single one may have such a sign in its exponent.
    fn numbers(&self, name: &str) -> Result<Vec<u64>, String> {
        let number = |part: &str| Ok(self.whole_in(name, part.trim(), INDICES)? as u64);
        let several = |_| self.text(name).split('+').map(number).collect();
        self.number(name).map(|only| vec![only]).or_else(several)
    }

    pub fn keyword<K: Keyword>(&self, name: &str) -> Result<K, String> {
        K::parse(&self.text(name)).map_err(|reason| format!("{name} {reason}"))
    }

    /// A quick sign that the row is no header.
    pub fn has_moves(&self) -> bool {
        self.text("moves").starts_with(|sign: char| sign.is_ascii_digit())
    }

    /// The text of the columns before this one, by which equal setups are recognised.
    pub fn text_before(&self, end: &str) -> Vec<u8> {
        let columns = self.columns.iter().take_while(|column| column.0 != end);
        Vec::from_iter(columns.map(|&(_, at)| self.fields.get(at).unwrap_or_default())).join(&b'\n')
    }

    pub fn format(&self) -> Result<Format, String> {
        let later =
            || format!("is later than format {}: use a newer rollcast", Format::LATEST as u64);
        match self.whole("format", 1..=i64::MAX)? {
            1 => Ok(Format::One),
            2 => Ok(Format::Two),
            3 => Ok(Format::Three),
            _ => Err(self.wrong("format", later())),
        }
    }

    pub fn setup(&self, rules: AnyRules) -> Result<Setup, String> {
        Ok(Setup { subject: self.subject(rules.game())?, rules, seed: self.number("seed")? })
    }

    pub fn rules(&self, game: Game) -> Result<AnyRules, String> {
        let format = self.format()?;
        if self.keyword::<Game>("game")? != game {
            return Err(self.wrong(
                "game",
                format!("does not go with the columns, which are those of {game}"),
            ));
        }
        let plainly = |Declaration { name, syntax, .. }| match syntax {
            _ if self.columns.iter().all(|column| column.0 != name) => {
                Err(format!("format {} needs one column named {name}", format as u64))
            }
            Syntax::Number | Syntax::Part => {
                self.number(name).map(|number| (name, number.to_string()))
            }
            Syntax::Numbers => self.numbers(name).map(|numbers| (name, list(numbers, "+"))),
            Syntax::OneOf(_) | Syntax::Name(_) | Syntax::Pairs => {
                Ok((name, self.text(name).into()))
            }
        };
        let settings = game.settings().into_iter().filter(|setting| setting.since <= format);
        let settings = settings.map(plainly).collect::<Result<Vec<_>, _>>()?;
        game.rules(&settings).map_err(|refusal| refusal.to_string())
    }

    fn subject(&self, game: Game) -> Result<Subject, String> {
        if !game.has_strategies() {
            return self.number("revision").map(Subject::Dice);
        }
        let name =
            |name: &str| Name::new(name.trim()).map_err(|reason| format!("strategy {reason}"));
        let names = self.text("strategy").split(':').map(name).collect::<Result<Vec<_>, _>>()?;
        let id = |name: &Name, revision| StrategyId { name: name.clone(), revision };
        match (&names[..], &self.numbers("revision")?[..]) {
            ([one], &[revision]) => Ok(Subject::Strategy(id(one, revision))),
            ([a, b], &[of_a, of_b]) if a < b => {
                Ok(Subject::Difference([id(a, of_a), id(b, of_b)].into()))
            }
            ([_, _], [_, _]) => Err(self.wrong("strategy", "is not in the order of the alphabet")),
            _ => Err(self.wrong("revision", "is not one number for each strategy")),
        }
    }

    /// The games of its group.
    pub fn games(&self) -> Result<Range<u64>, String> {
        let first = self.whole("first", INDICES)?;
        Ok(first as u64..(first + self.whole("games", 1..=INDEX_LIMIT as i64 - first)?) as u64)
    }

    pub fn bin(&self, setup: &Setup) -> Result<Bin, String> {
        let possible = setup.rules.possible_moves();
        let widest = possible.end() - possible.start();
        let outcome = self.keyword("outcome")?;
        let (outcomes, moves) = match (&setup.subject, outcome) {
            (Subject::Difference(..), _) => (&[Outcome::Difference][..], -widest..=widest),
            (Subject::Strategy(_), Outcome::Forfeit) => {
                (&[Outcome::Forfeit][..], *possible.end()..=*possible.end())
            }
            _ => (setup.rules.game().outcomes(), possible),
        };
        if !outcomes.contains(&outcome) {
            return Err(self.wrong("outcome", "does not go with the rest of the row"));
        }
        Ok(Bin { outcome, moves: self.whole("moves", moves)? as i32 })
    }

    pub fn bar(&self, setup: &Setup, games: &Range<u64>) -> Result<(Bin, Bar), String> {
        let bin = self.bin(setup)?;
        let count = self.whole("count", 1..=(games.end - games.start) as i64)? as u64;
        let example = self.whole("example", games.start as i64..=games.end as i64 - 1)? as u64;
        Ok((bin, Bar { count, example }))
    }
}
