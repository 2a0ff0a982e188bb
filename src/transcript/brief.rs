//! A whole game of any kind, and a line for each of its moves.

use std::io::{self, Write};

use super::battleships::Marks;
use super::{ludo, pix};
use crate::battleships::geometry::Grid;
use crate::battleships::{self, Answer, Shot};
use crate::dice;
use crate::text::list;

pub(crate) enum PlayedGame {
    Battleships(Grid, battleships::Replay),
    Ludo(dice::ludo::Rules, dice::ludo::Replay),
    /// With the position of Finish.
    Pix(u64, dice::pix::Replay),
}

pub(crate) fn shot_line(number: usize, shot: Shot) -> String {
    format!("Shot {number}: {shot}")
}

impl PlayedGame {
    pub fn brief_lines(&self) -> Vec<String> {
        match self {
            Self::Battleships(_, game) => {
                (1..).zip(&game.shots).map(|(number, &shot)| shot_line(number, shot)).collect()
            }
            Self::Ludo(_, game) => {
                let line = |(number, turn): (usize, &dice::ludo::Turn)| {
                    let place = match (turn.jumped_from, turn.field) {
                        (_, 0) => "off the board".into(),
                        (Some(from), field) => format!("field {from} and a jump to {field}"),
                        (None, field) => format!("field {field}"),
                    };
                    format!("Turn {number}: throws {}, {place}", list(&turn.rolls, " "))
                };
                (1..).zip(&game.turns).map(line).collect()
            }
            Self::Pix(_, game) => {
                let line = |(number, leg): (usize, &[dice::pix::Turn])| {
                    let rolls = ["Mat", "Pat"]
                        .iter()
                        .zip(leg)
                        .map(|(name, turn)| format!("{name} rolls {}", list(&turn.rolls, " ")));
                    let last = &leg[leg.len() - 1];
                    format!(
                        "Leg {number}: {}; Mat on {}, Pat on {}",
                        list(rolls, ", "),
                        last.mat,
                        last.pat
                    )
                };
                (1..).zip(game.turns.chunks(2)).map(line).collect()
            }
        }
    }

    /// In a sentence.
    pub fn ending(&self) -> String {
        match self {
            Self::Battleships(_, game) => super::battleships::ending(game.shots.len()),
            Self::Ludo(_, game) => ludo::ending(game),
            Self::Pix(_, game) => pix::ending(game).into(),
        }
    }

    /// The last board, and the ending.
    pub fn write_end(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out)?;
        match self {
            Self::Battleships(grid, game) => {
                let mut marks = Marks::new(*grid);
                game.shots.iter().for_each(|shot| {
                    marks.hit[grid.square(shot.cell)] = Some(shot.answer != Answer::Miss)
                });
                marks.shots = game.shots.len();
                marks.write_board(None, out)?;
                return marks.write_ending(out);
            }
            Self::Ludo(rules, game) => game
                .turns
                .last()
                .iter()
                .try_for_each(|last| ludo::write_track(rules.size(), last.field, out))?,
            Self::Pix(length, game) => game
                .turns
                .last()
                .iter()
                .try_for_each(|last| pix::write_track(*length, [last.mat, last.pat], out))?,
        }
        writeln!(out, "\n{}", self.ending())
    }
}
