//! Reads a histogram file, and refuses it unless every group of rows is whole.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::Path;

use super::columns::{HISTOGRAM, setup_names};
use super::dialect::Sheet;
use super::row::{Column, Row};
use super::{Ledger, Setup};
use crate::error::{Error, Result};
use crate::games::Kind;
use crate::stats::Histogram;
use crate::text::{Keyword, grouped, list};

const MOST_GROUPS: usize = 1_000_000;

/// The rows that cover one run of games.
struct Group {
    first_line: u64,
    counted: u64,
    histogram: Histogram,
}

/// A cause, and the line that shows it.
type Damage = (u64, String);

/// `-` is standard input.
pub(crate) fn read_file(path: &Path, warn: fn(String)) -> Result<Ledger> {
    let name = path.display();
    let unreadable = |source| Error::io(format_args!("cannot read {name}"), source);
    let sheet = match path == Path::new("-") {
        true => Sheet::new(io::stdin()),
        false => File::open(path).and_then(Sheet::new),
    };
    let mut sheet = sheet.map_err(unreadable)?;
    let ledger = read_sheet(&mut sheet, &name)?;
    if sheet.ends_abruptly {
        // The counts add up, but nothing vouches for the digits of an example.
        let line = sheet.line_number;
        warn(format!(
            "{name}, line {line}: it has no line ending; if the file was cut off, its last field may be wrong"
        ));
    }
    Ok(ledger)
}

#[cfg(test)]
pub(super) fn read(input: impl io::Read) -> Result<Ledger> {
    read_sheet(&mut Sheet::new(input)?, &"test.csv")
}

fn read_sheet(sheet: &mut Sheet, name: &dyn Display) -> Result<Ledger> {
    let read = read_groups(sheet).map_err(|cause| (sheet.line_number.max(1), cause.to_string()));
    let ledger = read.and_then(|(kind, groups)| into_ledger(kind, groups));
    ledger.map_err(|(line, cause)| Error::Failed(format!("{name}, line {line}: {cause}")))
}

type Groups = BTreeMap<(Setup, (u64, u64)), Group>;

fn read_groups(sheet: &mut Sheet) -> Result<(Kind, Groups), Box<dyn std::error::Error>> {
    let header =
        sheet.header()?.ok_or("no header found: this is not a histogram file from --csv")?;
    let (kind, columns) = match find_columns(&header) {
        Ok(found) => found,
        Err(cause) => {
            // A later format may well have other columns.
            let line = sheet.line_number;
            let format: Vec<_> = header
                .iter()
                .position(|name| name == "format")
                .map(|at| ("format", at))
                .into_iter()
                .collect();
            if let (Ok(Some(fields)), [_]) = (sheet.row(), &format[..]) {
                Row { columns: &format, fields: &fields }.check_format()?;
            }
            sheet.line_number = line;
            return Err(cause.into());
        }
    };
    let mut groups = Groups::new();
    // Most rows repeat the setup of the one before.
    let (setup_columns, mut last) =
        (&columns[..columns.len() - HISTOGRAM.len()], None::<(Vec<String>, Setup)>);
    let mut row_names = None;
    while let Some(mut fields) = sheet.row()? {
        if fields.len() == header.len()
            && fields.iter().zip(&header).all(|(a, b)| a.eq_ignore_ascii_case(b))
        {
            continue;
        }
        // R's `write.table` begins each row with a name that the header leaves out.
        if *row_names.get_or_insert_with(|| {
            fields.get(columns[1].1 + 1).is_some_and(|game| Kind::parse(game).is_ok())
        }) {
            fields.remove(0);
        }
        if fields.iter().skip(header.len()).any(|field| !field.is_empty()) {
            return Err(format!(
                "it has {} fields, but the header has {}",
                fields.len(),
                header.len()
            )
            .into());
        }
        let row = Row { columns: &columns, fields: &fields };
        let same_setup = |(before, _): &(Vec<String>, _)| {
            setup_columns.iter().all(|&(_, at)| before.get(at) == fields.get(at))
        };
        let setup = match last.take().filter(same_setup) {
            Some((_, setup)) => setup,
            None => row.setup(kind)?,
        };
        let games = row.games()?;
        let (bin, bar) = row.bar(&setup, games)?;
        let new =
            || Group { first_line: sheet.line_number, counted: 0, histogram: Histogram::default() };
        let group = groups.entry((setup.clone(), games)).or_insert_with(new);
        if group.histogram.count(bin) > 0 {
            return Err(format!(
                "the bin '{},{}' is there twice for the same games",
                bin.outcome, bin.moves
            )
            .into());
        }
        group.counted = group.counted.saturating_add(bar.count);
        group.histogram.add_bar(bin, bar);
        if groups.len() > MOST_GROUPS {
            return Err(format!(
                "the file has more than {} groups of rows",
                grouped(MOST_GROUPS as u64)
            )
            .into());
        }
        last = Some((fields, setup));
    }
    Ok((kind, groups))
}

/// The game whose columns these are, and the place of each.
fn find_columns(header: &[String]) -> Result<(Kind, Vec<Column>), String> {
    let has = |name: &str| header.iter().any(|column| column == name);
    let others = [
        ("mean_diff", "a --pairs table"),
        ("probability", "an exact law"),
        ("occupied", "a --heatmap table"),
        ("mean", "a summary"),
        ("index", "a --per-game table"),
    ];
    if let Some((_, other)) = others.into_iter().find(|&(sign, _)| has(sign) && !has("example")) {
        return Err(format!(
            "this is {other}, not a histogram: give the file that run or compare wrote with --csv"
        ));
    }
    let names_of = |kind| [setup_names(kind), HISTOGRAM.into()].concat();
    let present = |&kind: &Kind| names_of(kind).into_iter().filter(|name| has(name)).count();
    let kind = Kind::ALL
        .iter()
        .copied()
        .max_by_key(|kind| (present(kind), *kind == Kind::Ludo))
        .unwrap_or(Kind::Ludo);
    let (mut columns, mut missing) = (Vec::new(), Vec::new());
    for name in names_of(kind) {
        let mut places = header.iter().enumerate().filter(|(_, column)| *column == name);
        match (places.next(), places.next()) {
            (Some((place, _)), None) => columns.push((name, place)),
            (None, _) => missing.push(name),
            _ => return Err(format!("the column {name} is there twice")),
        }
    }
    if missing.is_empty() {
        Ok((kind, columns))
    } else {
        Err(format!("columns are missing: {}", list(missing, ", ")))
    }
}

fn into_ledger(kind: Kind, groups: Groups) -> Result<Ledger, Damage> {
    let mut ledger = Ledger::new(kind);
    for ((setup, (first, games)), Group { first_line, counted, histogram }) in groups {
        if counted != games {
            let cause =
                format!("the counts of this row's group add up to {counted}, but games is {games}");
            return Err((first_line, cause + ": rows or digits were lost or changed"));
        }
        let added = ledger.add(&setup, first..first + games, histogram);
        added.map_err(|twice| {
            (first_line, format!("game {} is also in another group of rows", twice.0))
        })?;
    }
    Ok(ledger)
}
