//! A line for each move of a game.

use std::io::{self, Write};

use super::{battleships, ending, ludo, pix};
use crate::dice;
use crate::results::Moves;
use crate::text::list;

pub(crate) fn brief_lines(game: &Moves) -> Vec<String> {
    match game {
        Moves::Battleships(_, game, _) => (1..)
            .zip(&game.shots)
            .map(|(number, &shot)| battleships::shot_line(number, shot))
            .collect(),
        Moves::Ludo(_, game) => (1..).zip(&game.turns).map(turn_line).collect(),
        Moves::Pix(_, game) => (1..).zip(game.turns.chunks(2)).map(leg_line).collect(),
    }
}

fn turn_line((number, turn): (usize, &dice::ludo::Turn)) -> String {
    let place = match (turn.jumped_from, turn.field) {
        (_, 0) => "off the board".into(),
        (Some(from), field) => format!("field {from} and a jump to {field}"),
        (None, field) => format!("field {field}"),
    };
    format!("Turn {number}: throws {}, {place}", list(&turn.rolls, " "))
}

fn leg_line((number, leg): (usize, &[dice::pix::Turn])) -> String {
    let rolls = ["Mat", "Pat"]
        .iter()
        .zip(leg)
        .map(|(name, turn)| format!("{name} rolls {}", list(&turn.rolls, " ")));
    let last = &leg[leg.len() - 1];
    format!("Leg {number}: {}; Mat on {}, Pat on {}", list(rolls, ", "), last.mat, last.pat)
}

/// Writes the lines of a dice game, its last position and its ending.
pub(super) fn write_race(game: &Moves, out: &mut dyn Write) -> io::Result<()> {
    brief_lines(game).iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out)?;
    match game {
        Moves::Ludo(rules, game) => game
            .turns
            .last()
            .iter()
            .try_for_each(|last| ludo::write_track(rules.size(), last.field, out))?,
        Moves::Pix(rules, game) => game
            .turns
            .last()
            .iter()
            .try_for_each(|last| pix::write_track(rules.length(), [last.mat, last.pat], out))?,
        Moves::Battleships(..) => {}
    }
    writeln!(out, "\n{}", ending(game))
}
