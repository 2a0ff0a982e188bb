//! Reads layouts as people keep them: one a line as `a1-a5 c3-f3`, or drawn as grids.

// Imports point down this list.
mod split;

mod ships;

pub(super) mod reader;

use std::io::Read;

pub(crate) use reader::ParseError;
use reader::Subject;

use super::Rules;
use super::geometry::Hull;
use crate::error::{Error, Result};
use crate::text::plain_name;

impl Rules {
    /// The same rules with a hider that is a list of up to 1,000,000 layouts: games go through them
    /// in an order that is shuffled by the seed. They are read as `--layouts` reads them, for the board, fleet and touching
    /// that the rules have now.
    ///
    /// ```
    /// use rollcast::battleships::{Contender, Rules};
    ///
    /// let rules = "size 4 fleet 3,1".parse::<Rules>()?.with_layouts("mine", "a1-a3 d4".as_bytes())?;
    /// assert_eq!(rules.replay(&Contender::builtin("hunt")?, 7, 0)?.fleet[1].to_string(), "d4");
    /// # Ok::<(), rollcast::Error>(())
    /// ```
    pub fn with_layouts(self, name: &str, layouts: impl Read) -> Result<Self> {
        let name = plain_name(name).map_err(Error::Invalid)?;
        let damaged =
            |(line, cause)| Error::Invalid(format!("the layouts {name}, line {line}: {cause}"));
        Ok(self.with_list(name, read(layouts, &[&self]).map_err(damaged)?.remove(0), None))
    }
}

/// Reads a file under several rules at once, since a pipe can be read only once. For each of the rules
/// it returns the ships of all the layouts, one layout after the other.
pub(crate) fn read(input: impl Read, all: &[&Rules]) -> Result<Vec<Vec<Hull>>, ParseError> {
    let text = reader::text_of(input)?;
    all.iter().map(|rules| Ok(reader::read(&text, rules, &LAYOUTS)?.concat())).collect()
}

const LAYOUTS: Subject<Vec<Hull>> = Subject {
    read_grid: split::into_fleet,
    read_line: ships::read,
    limit: (1_000_000, "the limit is 1,000,000 layouts"),
    advice: ships::ADVICE,
};

#[cfg(test)]
mod tests;
