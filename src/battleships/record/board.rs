//! Reads the board that the game prints: `X` is a hit, `.` a miss and `?` an untried cell.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::GameRecord;
use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Hull, Square, row_label};
use crate::battleships::layout_file::Damage;
use crate::battleships::{Answer, Cell, Feedback, Rules, Shot};
use crate::text::{Lines, counted, quoted};

const MOST_LINES: u64 = 1000;

/// The cells that were shot, in reading order, each with whether it was a hit.
#[derive(Debug, PartialEq)]
pub(crate) struct MarkedBoard(Vec<(Square, bool)>);

impl MarkedBoard {
    pub fn read(input: impl Read, rules: &Rules) -> Result<Self, Damage> {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(input);
        let (mut text, grid) = (BufReader::new(Lines::new(text)), rules.grid());
        let (mut marks, mut line, mut is_transposed) = (Vec::new(), Vec::new(), false);
        for number in 1..=MOST_LINES {
            line.clear();
            text.get_mut().start_row();
            let rows = marks.len() / grid.columns;
            if text.read_until(b'\n', &mut line).map_err(|error| (number, error.to_string()))? == 0
            {
                let shot = |cell @ Cell { row, column }| {
                    let mark = marks[if is_transposed {
                        column * grid.columns + row
                    } else {
                        row * grid.columns + column
                    }];
                    (mark != '?').then_some((grid.square(cell), mark == 'x'))
                };
                let found = counted(rows as u64, "row");
                return match rows == grid.rows {
                    true => Ok(Self(grid.cells().filter_map(shot).collect())),
                    false => Err((
                        number.max(2) - 1,
                        format!("it has {found} of X, . and ?, and the board {}", grid.rows),
                    )),
                };
            }
            let signs = signs_of(&String::from_utf8_lossy(&line));
            // Paper grids have their letters across the top. Each cell keeps its name.
            if grid.columns > 1 && signs == String::from_iter((0..grid.columns).map(row_label)) {
                is_transposed = grid.is_square().then_some(true).ok_or((
                    number,
                    "letters must name the rows, and numbers the columns".into(),
                ))?;
            }
            let row = row_of(&signs, rows, grid.columns);
            marks.extend(row.map_err(|cause| (number, cause))?);
            if marks.len() > grid.area() {
                return Err((
                    number,
                    format!("this is a row too many: give one board of {} rows", grid.rows),
                ));
            }
        }
        Err((MOST_LINES, format!("the limit is {MOST_LINES} lines")))
    }

    /// Fails if it is impossible, or if the rules told more than it shows.
    pub fn into_record(self, rules: &Rules) -> Result<GameRecord, String> {
        let (grid, feedback) = (rules.grid(), rules.feedback());
        let unordered = |rules| GameRecord { is_ordered: false, ..GameRecord::new(rules) };
        let without_sinkings = rules.clone().with_feedback(Feedback::Hit);
        let mut plain = unordered(&without_sinkings);
        for &(square, is_hit) in &self.0 {
            plain.add(Shot::new(
                grid.cell(square),
                if is_hit { Answer::HIT } else { Answer::Miss },
            ))?;
        }
        if feedback == Feedback::Hit {
            return Ok(plain);
        }
        let ask = |doubt: String| {
            format!(
                "the board cannot tell {doubt}, as feedback {feedback} did. Give the game with --shots"
            )
        };
        let doubt = |ship: Hull| ask(format!("whether a ship was sunk at {}", grid.cell(ship.bow)));
        let sunk = plain.history.sunk_ships().map_err(doubt)?;
        let (mut record, mut numbers) =
            (unordered(rules), Vec::from_iter((1..).zip(rules.fleet())));
        let mut number = |ship: Hull| {
            numbers.extract_if(.., |one| *one.1 == ship.length()).next().map_or(0, |one| one.0)
        };
        let sunk = Vec::from_iter(sunk.into_iter().map(|ship| (number(ship), ship)));
        for &(square, is_hit) in &self.0 {
            let reply = match sunk
                .iter()
                .find(|one| one.1.squares(grid.stride).any(|part| part == square))
            {
                Some(&ship) => Reply::of_hit(feedback, ship, square == ship.1.stern(grid.stride)),
                None if !is_hit => Answer::Miss.into(),
                None if feedback != Feedback::Ship => Answer::HIT.into(),
                None => return Err(ask(format!("which ship was hit at {}", grid.cell(square)))),
            };
            record.add(Shot::of(grid, square, reply))?;
        }
        Ok(record)
    }
}

/// In lower case, and without what parts them.
fn signs_of(line: &str) -> String {
    let is_padding = |sign: char| sign.is_whitespace() || ",;:|│\"'[]\u{feff}".contains(sign);
    line.to_lowercase().replace(is_padding, "").replace('…', "...")
}

/// The marks of the row with so many above it, or none for a title or the labels of the columns.
fn row_of(signs: &str, above: usize, columns: usize) -> Result<Vec<char>, String> {
    let is_mark = |sign: &char| "x.?".contains(*sign);
    let is_too_long = signs.chars().count() > columns;
    let labels = [row_label(above), (above + 1).to_string(), above.to_string()];
    let unlabelled = labels
        .iter()
        .find_map(|label| signs.strip_prefix(label).filter(|_| is_too_long || label != "x"));
    let signs = Vec::from_iter(unlabelled.unwrap_or(signs).chars());
    let marks = signs.iter().filter(|sign| is_mark(sign)).count();
    match signs.iter().find(|sign| !is_mark(sign)) {
        _ if 2 * marks <= signs.len() => Ok(Vec::new()),
        Some(other) => Err(format!(
            "{} is not X for a hit, . for a miss or ? for an untried cell",
            quoted(&other.to_string())
        )),
        None if marks == columns => Ok(signs),
        None => Err(format!(
            "this row has {}, and the board {}; an untried cell is ?",
            counted(marks as u64, "cell"),
            counted(columns as u64, "column")
        )),
    }
}
