//! Finds the table in a file, however a spreadsheet or data frame has saved it.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::grouped;

const LONGEST_LINE: usize = 1 << 16;
/// The header must be among this many lines.
const MOST_TITLE_LINES: u64 = 100;

/// The lines of a file, split into trimmed fields. A quoted field may hold line breaks.
pub(super) struct Sheet<'a> {
    text: BufReader<Box<dyn Read + 'a>>,
    /// The number of the line that was read last.
    pub line_number: u64,
    line: Vec<u8>,
    after_return: bool,
    /// The file ends within a line.
    pub ends_abruptly: bool,
    parser: csv_core::Reader,
}

impl<'a> Sheet<'a> {
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        let mut input = BufReader::new(input);
        // UTF-16 without a mark gives itself away by the zero half of its first letter.
        let mark: &[u8] = match input.fill_buf()? {
            [1..0x80, 0, ..] => b"\xff\xfe",
            [0, 1..0x80, ..] => b"\xfe\xff",
            _ => b"",
        };
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(mark.chain(input));
        Ok(Self {
            text: BufReader::new(Box::new(decoded)),
            line_number: 0,
            line: Vec::new(),
            after_return: false,
            ends_abruptly: false,
            parser: csv_core::Reader::new(),
        })
    }

    /// Passes over any title, learns the delimiter, and returns the header in lower case.
    pub fn header(&mut self) -> io::Result<Option<Vec<String>>> {
        while self.line_number < MOST_TITLE_LINES {
            self.line.clear();
            if !self.append_line()? {
                break;
            }
            for delimiter in *b",;\t| " {
                self.parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
                let names: Vec<_> = self.split().iter().map(|name| name.to_lowercase()).collect();
                let is_ours = |name: &&String| {
                    ["format", "game", "outcome", "moves", "seed"].contains(&name.as_str())
                };
                if names.iter().filter(is_ours).count() >= 2 + 2 * usize::from(delimiter == b' ') {
                    return Ok(Some(names));
                }
            }
        }
        Ok(None)
    }

    /// The next row that is not empty.
    pub fn row(&mut self) -> io::Result<Option<Vec<String>>> {
        loop {
            self.line.clear();
            if !self.append_line()? {
                return Ok(None);
            }
            while self.line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
                && self.ends_in_quotes()
            {
                self.line.push(b' ');
                if !self.append_line()? {
                    return Err(io::Error::other("a quote is never closed"));
                }
            }
            let fields = self.split();
            if fields.iter().any(|field| !field.is_empty()) {
                return Ok(Some(fields));
            }
        }
    }

    /// Whether a line break here would be part of a field.
    fn ends_in_quotes(&mut self) -> bool {
        self.line.push(b'\n');
        let (ended, _) = self.parse();
        self.line.pop();
        !ended
    }

    /// Reads up to a line feed, a carriage return or both. Returns false at the end of the file.
    fn append_line(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.after_return) && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        if self.text.fill_buf()?.is_empty() {
            return Ok(false);
        }
        self.line_number += 1;
        loop {
            let buffer = self.text.fill_buf()?;
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            self.line.extend(&buffer[..length]);
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.text.consume(length + usize::from(end.is_some()));
            if self.line.len() > LONGEST_LINE {
                return Err(io::Error::other(format!(
                    "it is longer than {} bytes",
                    grouped(LONGEST_LINE as u64)
                )));
            }
            if end.is_some() || length == 0 {
                self.ends_abruptly = end.is_none();
                return Ok(true);
            }
        }
    }

    fn split(&mut self) -> Vec<String> {
        self.line.push(b'\n');
        let (_, fields) = self.parse();
        self.line.pop();
        fields
    }

    /// Whether the line holds a whole record, and its fields.
    fn parse(&mut self) -> (bool, Vec<String>) {
        let (mut text, mut ends) = (vec![0; self.line.len()], vec![0; self.line.len()]);
        self.parser.reset();
        let (result, _, _, fields) = self.parser.read_record(&self.line, &mut text, &mut ends);
        let starts = [0].into_iter().chain(ends.iter().copied());
        let padding = |letter: char| {
            letter.is_whitespace() || matches!(letter, '"' | '\u{feff}' | '\u{200b}' | '\x1a')
        };
        let field = |(start, &end): (usize, &usize)| {
            String::from_utf8_lossy(&text[start..end]).trim_matches(padding).to_owned()
        };
        (
            result == csv_core::ReadRecordResult::Record,
            starts.zip(&ends[..fields]).map(field).collect(),
        )
    }
}
