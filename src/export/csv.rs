//! The CSV tables. No field of ours ever needs quoting, since even a strategy's name is limited
//! to plain letters. So rows are only joined, at several times the speed of a general writer.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::engine::Series;
use crate::error::Result;
use crate::games::{AnyRules, Game};
use crate::results::{
    Group, HISTOGRAM_COLUMNS, HistogramFile, PER_GAME_COLUMNS, Setup, setup_names,
};
use crate::settings::Format;
use crate::stats::Bin;
use crate::stop::Stop;
use crate::sys::Output;
use crate::text::{Keyword, list};
use crate::value::Record;

/// Writes a header, taken from the first row, and the rows.
pub(crate) fn write_rows(
    rows: &mut dyn Iterator<Item = Record>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = Vec::new();
    for (number, row) in rows.enumerate() {
        if number == 0 {
            writeln!(out, "{}", list(row.iter().map(|(name, _)| name), ","))?;
        }
        line.clear();
        push_fields(&row, &mut line);
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// Each with a comma after it.
fn push_fields(record: &Record, line: &mut Vec<u8>) {
    for (_, value) in record {
        let _never_fails = write!(line, "{value},");
    }
}

#[inline]
fn push_number(number: impl itoa::Integer, then: u8, line: &mut Vec<u8>) {
    line.extend(itoa::Buffer::new().format(number).as_bytes());
    line.push(then);
}

#[inline]
fn push_bin(bin: Bin, then: u8, line: &mut Vec<u8>) {
    line.extend_from_slice(bin.outcome.word().as_bytes());
    line.push(b',');
    push_number(bin.moves, then, line);
}

pub(crate) fn write_header(
    format: Format,
    game: Game,
    more: &[&str],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", [&setup_names(format, game)[..], more].concat().join(","))
}

/// The histogram file. It has its header even when it has no games.
pub(crate) fn write_histograms<'a>(
    game: Game,
    groups: impl IntoIterator<Item = &'a Group> + Clone,
    out: &mut dyn Write,
) -> io::Result<()> {
    let format = AnyRules::format_for(groups.clone().into_iter().map(Group::rules));
    write_header(format, game, &HISTOGRAM_COLUMNS, out)?;
    let mut line = Vec::new();
    for group in groups {
        line.clear();
        push_fields(&group.setup.columns(format), &mut line);
        push_number(group.games.start, b',', &mut line);
        push_number(group.len(), b',', &mut line);
        let head = line.len();
        for (bin, bar) in group.histogram.bars() {
            line.truncate(head);
            push_bin(bin, b',', &mut line);
            push_number(bar.count, b',', &mut line);
            push_number(bar.example, b'\n', &mut line);
            out.write_all(&line)?;
        }
    }
    Ok(())
}

impl HistogramFile {
    /// Writes the bytes that the command would. A file that is there is replaced atomically, unless
    /// a running command is writing to it.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let output = Output::open(&Path::new(".").join(path))?;
        output
            .write(&Stop::default(), &mut |out| write_histograms(self.game, self.groups(), out))?
            .commit()
    }

    /// The same to any writer.
    pub fn to_writer(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        write_histograms(self.game, self.groups(), &mut out)?;
        Ok(out.flush()?)
    }
}

pub(crate) fn write_per_game_header(
    format: Format,
    game: Game,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_header(format, game, &PER_GAME_COLUMNS, out)
}

/// The rows of the games from `first` on. `setups` are those of the series.
pub(crate) fn write_games(
    format: Format,
    setups: &[Setup],
    first: u64,
    series: &[Series],
    out: &mut dyn Write,
) -> io::Result<()> {
    // Small enough to stay in the nearest cache.
    const BUFFER: usize = 1 << 13;
    let mut heads: Vec<_> =
        setups.iter().map(|setup| Head::new(&setup.columns(format), first)).collect();
    let mut rows = Vec::with_capacity(2 * BUFFER);
    for game in 0..series[0].results.len() {
        for (head, series) in heads.iter_mut().zip(series) {
            rows.extend(&head.text);
            push_bin(series.results[game], b'\n', &mut rows);
            head.advance();
        }
        if rows.len() >= BUFFER {
            out.write_all(&rows)?;
            rows.clear();
        }
    }
    out.write_all(&rows)
}

/// The fields of a row up to the game's index. Counting that up like an odometer is quicker than
/// formatting each anew.
struct Head {
    text: Vec<u8>,
    index_start: usize,
}

impl Head {
    fn new(setup: &Record, game: u64) -> Self {
        let mut text = Vec::new();
        push_fields(setup, &mut text);
        let index_start = text.len();
        push_number(game, b',', &mut text);
        Self { text, index_start }
    }

    fn advance(&mut self) {
        for digit in self.text[self.index_start..].iter_mut().rev().skip(1) {
            if *digit < b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        self.text.insert(self.index_start, b'1');
    }
}
