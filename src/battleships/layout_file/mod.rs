//! Reads layouts as people keep them: one a line as `a1-a5 c3-f3`, or as grids.

// Imports point down this list.
mod grids;

mod row;
mod split;

mod ships;

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use grids::Grids;

use super::Rules;
use super::geometry::Hull;
use crate::error::{Error, Result};
use crate::text::{Lines, grouped, plain_name};

const MOST_LAYOUTS: u64 = 1_000_000;
/// So many lines in a row may be blank or titles.
const MOST_IDLE_LINES: u64 = 1000;

/// A line's number, and what is wrong there.
pub(crate) type Damage = (u64, String);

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

/// For each of the rules: the layouts, one after the other. A pipe can be read only once.
pub(crate) fn read(input: impl Read, all: &[&Rules]) -> Result<Vec<Vec<Hull>>, Damage> {
    let mut text = BufReader::new(Lines::new(
        DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(input),
    ));
    let mut readers: Vec<_> = all.iter().map(|rules| Reader::new(rules)).collect();
    let (mut line, mut number) = (Vec::new(), 0);
    loop {
        line.clear();
        text.get_mut().start_row();
        if text.read_until(b'\n', &mut line).map_err(|error| (number + 1, error.to_string()))? == 0
        {
            return readers.into_iter().map(|reader| reader.finish(number.max(1))).collect();
        }
        number += 1;
        let line = String::from_utf8_lossy(&line[..line.len() - 1]);
        // Files that were joined with `cat` have a mark at each seam.
        let line = line.trim_start_matches('\u{feff}');
        readers.iter_mut().try_for_each(|reader| reader.take(number, line))?;
    }
}

struct Reader<'a> {
    rules: &'a Rules,
    grids: Grids<'a>,
    hulls: Vec<Hull>,
    /// The last line that added to a layout.
    last_useful: u64,
}

impl<'a> Reader<'a> {
    fn new(rules: &'a Rules) -> Self {
        Self { rules, grids: Grids::new(rules), hulls: Vec::new(), last_useful: 0 }
    }

    fn take(&mut self, number: u64, line: &str) -> Result<(), Damage> {
        let (before, line) = (self.hulls.len(), if ships::is_comment(line) { "" } else { line });
        if let Some(layout) = ships::read(line, self.rules) {
            self.grids.end(&mut self.hulls)?;
            self.hulls.extend(layout.map_err(|cause| (number, cause))?);
        } else {
            self.grids.take(number, line, &mut self.hulls)?;
        }
        if self.hulls.len() > before || self.grids.is_undecided() {
            self.last_useful = number;
        } else if number - self.last_useful > MOST_IDLE_LINES {
            return Err((
                number,
                format!("{} lines in a row hold no layout", grouped(MOST_IDLE_LINES)),
            ));
        }
        self.check_count(number)
    }

    fn check_count(&self, number: u64) -> Result<(), Damage> {
        match (self.hulls.len() / self.rules.fleet().len()) as u64 > MOST_LAYOUTS {
            true => Err((number, format!("the limit is {} layouts", grouped(MOST_LAYOUTS)))),
            false => Ok(()),
        }
    }

    fn finish(mut self, number: u64) -> Result<Vec<Hull>, Damage> {
        self.grids.end(&mut self.hulls)?;
        self.check_count(number)?;
        let (rows, columns) = (self.rules.size(), self.rules.width());
        let forms =
            format!("ships as in a1-a5 c3-f3, or grids of {rows} rows and {columns} columns");
        match self.hulls.is_empty() {
            true => Err((number, format!("no layout found: give {forms}"))),
            false => Ok(self.hulls),
        }
    }
}

#[cfg(test)]
mod tests;
