//! Reads a histogram file, and refuses it unless every group of rows is whole. It also reads a table
//! of single games, where those are wanted.

mod coverage;

mod row;

mod dialect;
mod number;

use std::collections::hash_map::Entry;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use csv::ByteRecord;
use dialect::{ParseError, Sheet, trimmed};
use indexmap::IndexMap;
use row::{Column, Row};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::file::Overlap;
use super::single_games::SingleGames;
use super::{Group, HistogramFile, Setup, setup_names};
use crate::error::{Error, Notice, Notify, Result};
use crate::games::Game;
use crate::settings::Format;
use crate::stats::Histogram;
use crate::text::{grouped, list};

/// The columns of a histogram file that follow the setup columns.
pub(crate) const HISTOGRAM_COLUMNS: [&str; 6] =
    ["first", "games", "outcome", "moves", "count", "example"];
pub(crate) const PER_GAME_COLUMNS: [&str; 3] = ["index", "outcome", "moves"];
const MOST_GROUPS: usize = 1_000_000;

type Singles<'a> = Option<&'a mut SingleGames>;

impl HistogramFile {
    /// Reads a file, also one that a spreadsheet has saved. One that is damaged is refused.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        read_path(path.as_ref(), None).map(|(file, _)| file)
    }

    /// The same from any reader.
    pub fn from_reader(input: impl Read) -> Result<Self> {
        read(Box::new(BufReader::new(input)), "the input", None).map(|(file, _)| file)
    }
}

/// `-` is standard input.
pub(crate) fn read_file(path: &Path, notify: Notify) -> Result<HistogramFile> {
    read_either(path, None, notify)
}

/// The rows of a table of single games go to `singles`, and its histogram file is then empty.
pub(super) fn read_either(path: &Path, singles: Singles, notify: Notify) -> Result<HistogramFile> {
    let (file, doubt) = match path == Path::new("-") {
        true => read(Box::new(io::stdin().lock()), "-", singles)?,
        false => read_path(path, singles)?,
    };
    doubt.into_iter().map(Notice::Warning).for_each(notify);
    Ok(file)
}

fn read_path(path: &Path, singles: Singles) -> Result<(HistogramFile, Option<String>)> {
    let unreadable = |source| Error::io(format_args!("cannot read {}", path.display()), source);
    let mut input = BufReader::new(File::open(path).map_err(unreadable)?);
    // A folder can be opened, but not read.
    input.fill_buf().map_err(unreadable)?;
    read(Box::new(input), &path.display().to_string(), singles)
}

/// Reads a file, and also returns a warning if one is due.
fn read(
    input: Box<dyn BufRead + '_>,
    name: &str,
    singles: Singles,
) -> Result<(HistogramFile, Option<String>)> {
    let damaged =
        |(line, cause): ParseError| Error::Failed(format!("{name}, line {line}: {cause}"));
    let mut sheet = Sheet::open(input).map_err(damaged)?;
    let file = read_sheet(&mut sheet, singles).map_err(damaged)?;
    // The counts add up, but nothing vouches for the digits of an example.
    let doubt = "it has no line ending; if the file was cut off, its last field may be wrong";
    Ok((file, sheet.ends_abruptly().then(|| format!("{name}, line {}: {doubt}", sheet.line()))))
}

/// By setup and games: the line of the group's first row, and its bars so far.
type Groups = IndexMap<(Setup, Range<u64>), (u64, Histogram), FxBuildHasher>;

fn read_sheet(sheet: &mut Sheet, singles: Singles) -> Result<HistogramFile, ParseError> {
    let (header, header_line, mut fields) = (sheet.header.clone(), sheet.line(), ByteRecord::new());
    let has_rows = sheet.read_row(&mut fields);
    let has = |name: &str| header.iter().any(|column| column == name);
    let singles =
        singles.filter(|_| has("index") && has("outcome") && !has("example") && !has("count"));
    let (game, mut columns) = find_columns(&header, singles.is_some()).map_err(|cause| {
        // A later format may well have other columns.
        let format =
            header.iter().position(|name| name == "format").filter(|_| has_rows == Ok(true));
        let check = |at| Row { columns: &[("format", at)], fields: &fields }.format().err();
        format.and_then(check).map_or((header_line, cause), |later| (sheet.line(), later))
    })?;
    let row_names = usize::from(has_row_names(&columns, &fields));
    columns.iter_mut().for_each(|(_, place)| *place += row_names);

    let mut table = Rows {
        game,
        columns,
        row_names,
        width: header.len() + row_names,
        groups: Groups::default(),
        last: None,
        singles,
        setups: FxHashMap::default(),
    };
    let mut has_row = has_rows?;
    while has_row {
        table.add(&fields, sheet.line()).map_err(|cause| (sheet.line(), cause))?;
        has_row = sheet.read_row(&mut fields)?;
    }
    into_file(game, table.groups)
}

/// R's `write.table` begins each row with a name that the header leaves out.
fn has_row_names(columns: &[Column], fields: &ByteRecord) -> bool {
    let names_a_game = |shift| {
        let shifted: Vec<_> = columns.iter().map(|&(name, place)| (name, place + shift)).collect();
        Row { columns: &shifted, fields }.keyword::<Game>("game").is_ok()
    };
    !names_a_game(0) && names_a_game(1)
}

/// The rows that were read so far.
struct Rows<'a> {
    game: Game,
    columns: Vec<Column>,
    /// 1 if each row begins with a name, and else 0.
    row_names: usize,
    width: usize,
    groups: Groups,
    /// The last row that began a group, and that group's place. Most rows carry on the one before.
    last: Option<(ByteRecord, usize)>,
    singles: Singles<'a>,
    /// The setups of single games, by the text of their columns.
    setups: FxHashMap<Vec<u8>, Setup>,
}

impl Rows<'_> {
    /// Where files were joined end to end, a header comes again, perhaps that of another format.
    fn take_as_header(&mut self, fields: &ByteRecord) -> Result<bool, String> {
        let has = |name: &str| fields.iter().any(|field| trimmed(field).eq_ignore_ascii_case(name));
        let row = Row { columns: &self.columns, fields };
        if row.has_moves() || !(has("format") && has("moves")) {
            return Ok(false);
        }
        let header: Vec<_> = fields.iter().map(|name| trimmed(name).to_lowercase()).collect();
        let (game, mut columns) = find_columns(&header, self.singles.is_some())?;
        if game != self.game {
            return Err(format!("this header is of {game}, and a file holds one game"));
        }
        columns.iter_mut().for_each(|(_, place)| *place += self.row_names);
        (self.columns, self.width, self.last) = (columns, header.len() + self.row_names, None);
        self.setups.clear();
        Ok(true)
    }

    fn add(&mut self, fields: &ByteRecord, line: u64) -> Result<(), String> {
        if self.take_as_header(fields)? {
            return Ok(());
        }
        if fields.iter().skip(self.width).any(|field| !trimmed(field).is_empty()) {
            return Err(format!(
                "it has {} fields, but the header has {}",
                fields.len(),
                self.width
            ));
        }
        let row = Row { columns: &self.columns, fields };
        if let Some(singles) = &mut self.singles {
            let setup = match self.setups.entry(row.text_before("index")) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(row.setup(row.rules(self.game)?)?),
            };
            singles.add(setup, row.number("index")?, row.bin(setup)?)?;
            return (self.setups.len() <= MOST_GROUPS).then_some(()).ok_or_else(too_many_groups);
        }
        // The place of the last group, if the columns before this one are the same as in its row.
        let last_up_to = |end: &str| {
            let (last, place) = self.last.as_ref()?;
            let mut columns = self.columns.iter().take_while(|column| column.0 != end);
            columns.all(|&(_, at)| last.get(at) == fields.get(at)).then_some(*place)
        };
        let place = match last_up_to("outcome") {
            Some(place) => place,
            None => {
                // Sharing the rules saves reading them again, and a fleet for each group.
                let after_rules = if self.game.has_strategies() { "strategy" } else { "revision" };
                let last = last_up_to(after_rules).and_then(|place| self.groups.get_index(place));
                let rules = last.map_or_else(
                    || row.rules(self.game),
                    |((last, _), _)| Ok(last.rules.clone()),
                )?;
                let entry = self.groups.entry((row.setup(rules)?, row.games()?));
                let place = entry.index();
                entry.or_insert((line, Histogram::default()));
                self.last.insert((fields.clone(), place)).1
            }
        };
        let ((setup, games), (_, histogram)) = (self.groups.get_index_mut(place))
            .filter(|_| place < MOST_GROUPS)
            .ok_or_else(too_many_groups)?;
        let (bin, bar) = row.bar(setup, games)?;
        if histogram.count(bin) > 0 {
            return Err(format!(
                "the bin '{},{}' is there twice for the same games",
                bin.outcome, bin.moves
            ));
        }
        histogram.add_bar(bin, bar);
        Ok(())
    }
}

fn too_many_groups() -> String {
    format!("the file has more than {} groups of rows", grouped(MOST_GROUPS as u64))
}

/// The game whose columns these are, and the place of each.
fn find_columns(header: &[String], are_single_games: bool) -> Result<(Game, Vec<Column>), String> {
    let has = |name: &str| header.iter().any(|column| column == name);
    let others = [
        ("mean_diff", "a table of pairs"),
        ("probability", "an exact distribution"),
        ("occupied", "a heat map"),
        ("rank_low", "a ranking"),
        ("mean", "a summary"),
        ("answer", "a table of moves"),
        ("reason", "a table of failures"),
        ("better", "a table of mistakes"),
        ("index", "a table of single games"),
    ];
    let own: &[_] = if are_single_games { &PER_GAME_COLUMNS } else { &HISTOGRAM_COLUMNS };
    let names_in = |format, game| [&setup_names(format, game), own].concat();
    let is_other = |&(sign, _): &(&str, _)| has(sign) && !has("example") && !are_single_games;
    if let Some((_, other)) = others.into_iter().find(is_other) {
        return Err(format!(
            "this is {other}, not a histogram: give the csv output of run or compare"
        ));
    }
    // The game with the most of its columns present, and then the fewest missing.
    let candidates = Game::ALL.iter().map(|&game| {
        let names = names_in(Format::One, game);
        let (present, missing): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| has(name));
        (game, present, missing)
    });
    let likeliest = candidates.max_by_key(|(_, present, missing)| (present.len(), !missing.len()));
    let (game, present, missing) = likeliest.expect("there are games");
    if !missing.is_empty() {
        return Err(format!("columns are missing: {}", list(missing, ", ")));
    }
    let column = |name| {
        let mut places = header.iter().enumerate().filter(|(_, column)| *column == name);
        match (places.next(), places.next()) {
            (Some((place, _)), None) => Ok((name, place)),
            _ => Err(format!("the column {name} is there twice")),
        }
    };
    // In a row of format 1, a later format's column is one that the user added.
    let all = names_in(Format::LATEST, game).into_iter().map(|name| (name, column(name)));
    let needed = all.filter(|(name, found)| found.is_ok() || present.contains(name));
    Ok((game, needed.map(|(_, found)| found).collect::<Result<_, _>>()?))
}

fn into_file(game: Game, groups: Groups) -> Result<HistogramFile, ParseError> {
    // Where each group was, in case that two overlap.
    let mut lines = Vec::with_capacity(groups.len());
    let whole = |((setup, games), (line, histogram)): ((Setup, Range<u64>), (u64, Histogram))| {
        let counted: u128 = histogram.bars().map(|(_, bar)| u128::from(bar.count)).sum();
        let group = Group { setup, games, histogram: histogram.shrunk().into() };
        if counted != group.len().into() {
            let cause = format!(
                "the counts of this row's group add up to {counted}, but games is {}",
                group.len()
            );
            return Err((line, cause + ": rows or digits were lost or changed"));
        }
        lines.push((group.setup.fingerprint(), group.games.start, line));
        Ok(group)
    };
    let groups = groups.into_iter().map(whole).collect::<Result<_, _>>()?;
    HistogramFile::of(game, groups).map_err(|Overlap(setup, twice)| {
        let found = lines.iter().rfind(|line| (line.0, line.1) == (setup.fingerprint(), twice));
        (found.map_or(1, |line| line.2), format!("game {twice} is also in another group of rows"))
    })
}
