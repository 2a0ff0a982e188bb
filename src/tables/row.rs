//! The fields of one row of a histogram file, read with care for what spreadsheets do to numbers.

use std::ops::RangeInclusive;

use super::setup::FORMAT;
use super::{Entrant, Setup, Subject};
use crate::engine::INDEX_LIMIT;
use crate::error::{Error, Result};
use crate::games::battleships::Name;
use crate::games::{Kind, Rules, Settings};
use crate::stats::{Bar, Bin, Outcome};
use crate::text::{Keyword, Whole, quoted};

/// The name of a column that we need, and its place in the file.
pub(super) type Column = (&'static str, usize);

pub(super) struct Row<'a> {
    pub columns: &'a [Column],
    pub fields: &'a [String],
}

const INDICES: RangeInclusive<i64> = 0..=INDEX_LIMIT as i64 - 1;

impl Row<'_> {
    pub fn text(&self, name: &str) -> &str {
        let place = self.columns.iter().find(|column| column.0 == name);
        place.and_then(|&(_, place)| self.fields.get(place)).map_or("", String::as_str)
    }

    fn wrong(&self, name: &str, reason: impl std::fmt::Display) -> Error {
        match self.text(name) {
            "" => Error::Failed(format!("{name} is empty")),
            text => Error::Failed(format!("{name} {} {reason}", quoted(text))),
        }
    }

    pub fn whole(&self, name: &str, allowed: RangeInclusive<i64>) -> Result<i64> {
        self.whole_in(name, self.text(name), allowed)
    }

    fn whole_in(&self, name: &str, text: &str, allowed: RangeInclusive<i64>) -> Result<i64> {
        // The counts must add up to `games`, which would show any misreading of it.
        let value = whole(text, name == "games").map_err(|reason| self.wrong(name, reason))?;
        let outside =
            || self.wrong(name, format!("is not from {} to {}", allowed.start(), allowed.end()));
        i64::try_from(value).ok().filter(|value| allowed.contains(value)).ok_or_else(outside)
    }

    pub fn check_format(&self) -> Result<()> {
        match self.whole("format", 1..=i64::MAX)? as u64 {
            FORMAT => Ok(()),
            _ => Err(self
                .wrong("format", format!("is later than format {FORMAT}: use a newer rollcast"))),
        }
    }

    pub fn setup(&self, kind: Kind) -> Result<Setup> {
        self.check_format()?;
        if self.keyword::<Kind>("game")? != kind {
            return Err(self.wrong(
                "game",
                format!("does not go with the columns, which are those of {kind}"),
            ));
        }
        let rules = Rules::from_settings(kind, self)?;
        Ok(Setup { rules, subject: self.subject(kind)?, seed: self.number("seed")? })
    }

    fn subject(&self, kind: Kind) -> Result<Subject> {
        if !kind.has_strategies() {
            return self.number("revision").map(Subject::Dice);
        }
        let name = |name: &str| {
            Name::new(name.trim()).map_err(|reason| Error::Failed(format!("strategy {reason}")))
        };
        let names = self.text("strategy").split(':').map(name).collect::<Result<Vec<_>>>()?;
        let entrant = |name: &Name, revision| Entrant { name: name.clone(), revision };
        match (&names[..], &self.numbers("revision")?[..]) {
            ([one], &[revision]) => Ok(Subject::Strategy(entrant(one, revision))),
            ([a, b], &[of_a, of_b]) if a < b => {
                Ok(Subject::Difference(entrant(a, of_a), entrant(b, of_b)))
            }
            ([_, _], [_, _]) => Err(self.wrong("strategy", "is not in the order of the alphabet")),
            _ => Err(self.wrong("revision", "is not one number for each strategy")),
        }
    }

    /// `first` and `games`.
    pub fn games(&self) -> Result<(u64, u64)> {
        let first = self.whole("first", INDICES)?;
        Ok((first as u64, self.whole("games", 1..=INDEX_LIMIT as i64 - first)? as u64))
    }

    pub fn bar(&self, setup: &Setup, (first, games): (u64, u64)) -> Result<(Bin, Bar)> {
        let most = i64::from(setup.rules.most_moves());
        let (outcomes, moves) = match setup.subject {
            Subject::Difference(..) => (&[Outcome::Difference][..], -most..=most),
            _ => (setup.rules.kind().outcomes(), 0..=most),
        };
        let outcome = self.keyword("outcome")?;
        if !outcomes.contains(&outcome) {
            return Err(self.wrong("outcome", "does not go with the rest of the row"));
        }
        let bin = Bin { outcome, moves: self.whole("moves", moves)? as i32 };
        let count = self.whole("count", 1..=games as i64)? as u64;
        let example = self.whole("example", first as i64..=(first + games - 1) as i64)? as u64;
        Ok((bin, Bar { count, example }))
    }
}

impl Settings for Row<'_> {
    fn number(&self, name: &str) -> Result<u64> {
        Ok(self.whole(name, INDICES)? as u64)
    }

    fn numbers(&self, name: &str) -> Result<Vec<u64>> {
        if let Ok(only) = self.number(name) {
            return Ok(vec![only]);
        }
        let number = |part: &str| Ok(self.whole_in(name, part.trim(), INDICES)? as u64);
        self.text(name).split('+').map(number).collect()
    }

    fn keyword<K: Keyword>(&self, name: &str) -> Result<K> {
        K::parse(self.text(name)).map_err(|reason| Error::Failed(format!("{name} {reason}")))
    }
}

/// A whole number as any of the usual programs writes it, in any locale.
fn whole(text: &str, is_cross_checked: bool) -> Result<i128, &'static str> {
    if let Ok(plain) = text.parse() {
        return Ok(plain);
    }
    let text =
        without_thousands(&text.replace('\u{2212}', "-"), is_cross_checked)?.replace(',', ".");
    let Whole { value, padded } = Whole::parse(&text, 0).ok_or("is not a whole number")?;
    // R writes an exponent only where that is exact and shorter, and in lower case. A spreadsheet
    // writes one, in upper case, when it rounds a number of twelve digits or more.
    let rounded =
        text.len() >= value.to_string().len() || (text.contains('E') && value >= 100_000_000_000);
    if padded && rounded && !is_cross_checked {
        return Err(
            "may have been rounded by a spreadsheet: use the original file, or save all its digits",
        );
    }
    Ok(value)
}

/// Takes out separators that stand before groups of three digits.
fn without_thousands(text: &str, is_cross_checked: bool) -> Result<String, &'static str> {
    let is_separator =
        |letter| matches!(letter, ',' | '.' | '\'' | '’' | ' ' | '\u{a0}' | '\u{202f}');
    let Some(separator) = text.chars().find(|&letter| is_separator(letter)) else {
        return Ok(text.into());
    };
    let units =
        text.split(|letter| is_separator(letter) && letter != separator).next().unwrap_or(text);
    let groups: Vec<_> = units.trim_start_matches('-').split(separator).collect();
    let is_group =
        |group: &&str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    if !(1..=3).contains(&groups[0].len())
        || groups[0].starts_with('0')
        || !groups[1..].iter().all(is_group)
    {
        return Ok(text.into());
    }
    if !is_cross_checked
        && units == text
        && groups[1..] == ["000"]
        && matches!(separator, ',' | '.')
    {
        return Err("could have thousands or decimals: save the numbers without separators");
    }
    Ok(text.replace(separator, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_in_many_spellings() {
        let spellings = [
            "1e+06",
            "1E+06",
            "1000000.0",
            "1000000,00",
            "1,000,000",
            "1.000.000,0",
            "1 000 000",
            "1'000'000",
        ];
        for text in spellings {
            assert_eq!(whole(text, false), Ok(1_000_000), "{text}");
        }
        assert_eq!(whole("1,234", false), Ok(1234));
        assert_eq!(whole("1.2e+14", false), Ok(120_000_000_000_000));
    }

    #[test]
    fn lost_or_doubtful_digits_are_refused() {
        for text in ["1.23457E+11", "1,23457E+11", "1E+11", "1.23457e+06", "1.23E+05"] {
            assert!(whole(text, false).unwrap_err().contains("rounded"), "{text}");
        }
        assert!(whole("7.000", false).unwrap_err().contains("thousands or decimals"));
        assert_eq!(whole("1,23", false), Err("is not a whole number"));
    }
}
