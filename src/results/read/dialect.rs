//! Finds the table in a file, however a spreadsheet or data frame has saved it.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use csv::ByteRecord;

use crate::text::{LONGEST_ROW, Lines, too_long};

/// So many lines may come before the header.
const MOST_TITLE_LINES: u64 = 100;
const DELIMITERS: &[u8] = b",;\t| ";

/// The rows of a table, after its header.
pub(super) struct Sheet<'a> {
    /// The names of the columns, in lower case.
    pub header: Vec<String>,
    title_lines: u64,
    records: csv::Reader<BufReader<Lines<'a>>>,
}

/// A line's number, and what is wrong with it.
pub(super) type ParseError = (u64, String);

impl<'a> Sheet<'a> {
    /// Passes over any title, and learns the delimiter from the header. Each line is tried on its
    /// own, since a title may hold a stray quote.
    pub fn open(input: impl BufRead + 'a) -> Result<Self, ParseError> {
        let (mut text, mut title_lines) =
            (BufReader::new(Lines::new(crate::text::decoded(input))), 0);
        loop {
            let mut line = Vec::new();
            text.get_mut().start_row();
            text.read_until(b'\n', &mut line)
                .map_err(|error| (title_lines + 1, error.to_string()))?;
            if let Some((delimiter, header)) = as_header(&line) {
                let records = records(text, delimiter);
                return Ok(Self { header, title_lines, records });
            } else if line.is_empty() || title_lines == MOST_TITLE_LINES {
                let cause = "no header found: this is not one of rollcast's histogram files";
                return Err((title_lines.max(1), cause.into()));
            }
            title_lines += 1;
        }
    }

    /// The number of the line on which the last row ended, or the header.
    pub fn line(&self) -> u64 {
        self.title_lines + self.records.position().line()
    }

    /// Whether the file ended within a line.
    pub fn ends_abruptly(&self) -> bool {
        self.records.get_ref().get_ref().ends_abruptly
    }

    /// Reads the next row that is not empty, or returns false.
    pub fn read_row(&mut self, row: &mut ByteRecord) -> Result<bool, ParseError> {
        loop {
            let next_line = self.line() + 1;
            self.records.get_mut().get_mut().start_row();
            return match self.records.read_byte_record(row) {
                Err(error) => Err((next_line, error.to_string())),
                Ok(false) => Ok(false),
                // A row ends with its line, unless a quote has taken in the rest of the file.
                Ok(true) if self.records.get_ref().get_ref().has_ended => {
                    Err((next_line, "a quote is never closed".into()))
                }
                Ok(true) if row.as_slice().len() > LONGEST_ROW => Err((self.line(), too_long())),
                Ok(true) if row.iter().all(|field| trimmed(field).is_empty()) => continue,
                Ok(true) => Ok(true),
            };
        }
    }
}

/// A field without the padding that programs put around it.
pub(super) fn trimmed(field: &[u8]) -> Cow<'_, str> {
    let is_padding = |sign: char| sign.is_whitespace() || "\"\u{feff}\u{200b}\x1a".contains(sign);
    match String::from_utf8_lossy(field) {
        Cow::Borrowed(text) => text.trim_matches(is_padding).into(),
        Cow::Owned(text) => text.trim_matches(is_padding).to_owned().into(),
    }
}

fn records<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

/// The delimiter that splits this line into some of our columns, if one does, and all the names.
fn as_header(line: &[u8]) -> Option<(u8, Vec<String>)> {
    DELIMITERS.iter().find_map(|&delimiter| {
        let fields = records(line, delimiter).into_byte_records().next()?.ok()?;
        let names: Vec<_> = fields.iter().map(|name| trimmed(name).to_lowercase()).collect();
        let is_ours = |name: &&String| {
            ["format", "game", "outcome", "moves", "seed"].contains(&name.as_str())
        };
        // A title is likelier to hold two of those words between spaces.
        let enough = if delimiter == b' ' { 4 } else { 2 };
        (names.iter().filter(is_ours).count() >= enough).then_some((delimiter, names))
    })
}
