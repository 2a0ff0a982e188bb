//! The CSV tables. Our names and numbers never need quoting, so fields are only joined, at several
//! times the speed of a general writer.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::Value as Json;

use crate::error::Result;
use crate::games::Game;
use crate::results::{Group, HISTOGRAM_COLUMNS, HistogramFile, Setup, setup_names};
use crate::settings::Format;
use crate::stats::Bin;
use crate::stop::Stop;
use crate::sys::Output;
use crate::text::{Keyword, list};

/// Writes a table of anything that serializes as a struct. It has the rows' setup columns, which are
/// their fields up to the first of `columns`, and then those of `columns` that the rows have.
pub(super) fn write_rows(
    columns: &[&str],
    rows: impl Iterator<Item: Serialize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_values(columns, &mut rows.map(serde_json::to_value), out)
}

fn write_values(
    columns: &[&str],
    rows: &mut dyn Iterator<Item = serde_json::Result<Json>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut header = Vec::new();
    for row in rows {
        let row = row?;
        if header.is_empty() {
            let names = row.as_object().into_iter().flat_map(|row| row.keys());
            header.extend(names.take_while(|name| !columns.contains(&name.as_str())).cloned());
            header.extend(
                columns.iter().filter(|&&name| row.get(name).is_some()).map(|&name| name.into()),
            );
            writeln!(out, "{}", header.join(","))?;
        }
        writeln!(out, "{}", list(header.iter().map(|name| field(&row[name])), ","))?;
    }
    Ok(())
}

fn field(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Number(number) if number.is_f64() => real(number.as_f64().unwrap_or_default()),
        other => other.to_string(),
    }
}

/// The shortest digits that read back exactly.
pub(super) fn real(number: f64) -> String {
    if number != 0.0 && number.abs() < 1e-5 { format!("{number:e}") } else { number.to_string() }
}

/// The setup columns of a row, each with a comma after it.
pub(super) fn setup_fields(setup: &Setup, format: Format) -> Vec<u8> {
    (list(setup.columns(format).record().into_iter().map(|column| column.1), ",") + ",").into()
}

#[inline]
pub(super) fn push_number(number: impl itoa::Integer, then: u8, line: &mut Vec<u8>) {
    line.extend(itoa::Buffer::new().format(number).as_bytes());
    line.push(then);
}

#[inline]
pub(super) fn push_bin(bin: Bin, then: u8, line: &mut Vec<u8>) {
    line.extend_from_slice(bin.outcome.word().as_bytes());
    line.push(b',');
    push_number(bin.moves, then, line);
}

pub(super) fn write_header(
    format: Format,
    game: Game,
    more: &[&str],
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{}", [&setup_names(format, game)[..], more].concat().join(","))
}

/// Writes the histogram file. It has its header even when it has no games.
pub(crate) fn write_histograms(
    game: Game,
    groups: &[&Group],
    out: &mut dyn Write,
) -> io::Result<()> {
    let format = Group::format_for(groups.iter().copied());
    write_header(format, game, &HISTOGRAM_COLUMNS, out)?;
    for group in groups {
        let mut line = setup_fields(&group.setup, format);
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
        output.write(&Stop::default(), &mut |out| self.write_rows(out))?.commit()
    }

    /// Writes the same bytes to any writer.
    pub fn to_writer(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        self.write_rows(&mut out)?;
        Ok(out.flush()?)
    }

    pub(super) fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        write_histograms(self.game, &Vec::from_iter(self.groups()), out)
    }
}

#[test]
fn floats_are_short_and_read_back() {
    let spelled = [0.0, 6.0, 0.1, 1e-300, f64::NAN].map(|number| field(&number.into()));
    assert_eq!(spelled, ["0", "6", "0.1", "1e-300", ""]);
}
