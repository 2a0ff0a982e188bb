//! Reads the board that the game prints: `X` is a hit, `.` a miss and `?` an untried cell.

use std::io::Read;

use super::GameRecord;
use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::layout_file::ParseError;
use crate::battleships::layout_file::reader::{self, Subject};
use crate::battleships::{Answer, Feedback, Rules, Shot};
use crate::text::quoted;

const ADVICE: &str = "Write X for a hit, . for a miss and ? for an untried cell";

const BOARD: Subject<MarkedBoard> = Subject {
    read_grid: MarkedBoard::of_marks,
    read_line: |_, _| Ok(None),
    limit: (1, "this is a second board: give only one"),
    advice: ADVICE,
};

/// The cells that were shot, in reading order, each with whether it was a hit.
#[derive(Debug, PartialEq, Hash)]
pub(crate) struct MarkedBoard(Vec<(Square, bool)>);

impl MarkedBoard {
    /// Reads a file that holds one board.
    pub fn read(input: impl Read, rules: &Rules) -> Result<Self, ParseError> {
        Ok(reader::read(&reader::text_of(input)?, rules, &BOARD)?.remove(0))
    }

    fn of_marks(marks: &[&str], rules: &Rules) -> Result<Self, String> {
        let mut shots = Vec::new();
        for (square, mark) in rules.grid().squares().zip(marks) {
            match mark.trim() {
                "X" | "x" | "." => shots.push((square, *mark != ".")),
                "?" => {}
                // All the untried cells may be left empty instead.
                "" if !marks.contains(&"?") && marks.iter().any(|other| other != mark) => {}
                "" => return Err(format!("{} is empty. {ADVICE}", rules.grid().cell(square))),
                _ => {
                    return Err(format!(
                        "{} is {}. {ADVICE}",
                        rules.grid().cell(square),
                        quoted(mark)
                    ));
                }
            }
        }
        Ok(Self(shots))
    }

    /// The shots with the answers that the rules gave. Fails if the board is impossible, or if the rules
    /// told more than it shows.
    pub fn into_record(self, rules: &Rules) -> Result<GameRecord, String> {
        let (grid, feedback) = (rules.grid(), rules.feedback());
        let unordered = |rules: &Rules| GameRecord { is_ordered: false, ..GameRecord::new(rules) };
        let mut hits_only = unordered(&rules.clone().with_feedback(Feedback::Hit));
        for &(square, is_hit) in &self.0 {
            let answer = if is_hit { Answer::HIT } else { Answer::Miss };
            hits_only.add(Shot::new(grid.cell(square), answer))?;
        }
        if feedback == Feedback::Hit {
            return Ok(hits_only);
        }
        let cannot_tell = |what: &str, square| {
            let (cell, advice) = (grid.cell(square), "Give the game with --shots");
            format!("the board cannot tell {what} at {cell}, as feedback {feedback} did. {advice}")
        };
        let sunk = hits_only.history.sunk_ships();
        let sunk = sunk.map_err(|ship| cannot_tell("whether a ship was sunk", ship.bow))?;
        // Each sunk ship takes the lowest free number of its length.
        let mut free = Vec::from_iter((1..).zip(rules.fleet()));
        let mut number = |ship: Hull| {
            free.extract_if(.., |free| *free.1 == ship.length()).next().map_or(0, |free| free.0)
        };
        let sunk = Vec::from_iter(sunk.into_iter().map(|ship| (number(ship), ship)));
        let mut record = unordered(rules);
        for &(square, is_hit) in &self.0 {
            let covers = |ship: &&(_, Hull)| ship.1.squares(grid.stride).any(|own| own == square);
            let reply = match sunk.iter().find(covers) {
                Some(&ship) => Reply::of_hit(feedback, ship, square == ship.1.stern(grid.stride)),
                None if !is_hit => Answer::Miss.into(),
                None if feedback != Feedback::Ship => Answer::HIT.into(),
                None => return Err(cannot_tell("which ship was hit", square)),
            };
            record.add(Shot::of(grid, square, reply))?;
        }
        Ok(record)
    }
}
