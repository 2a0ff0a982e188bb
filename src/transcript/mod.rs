//! Single games as text for people, in the form that the assignments give.

mod brief;

pub(crate) mod battleships;
pub(crate) mod ludo;
pub(crate) mod pix;

mod track;

use std::io::{self, Write};

pub(crate) use brief::brief_lines;

use crate::results::Moves;

#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    /// Write a line for each move, and only the last board.
    pub brief: bool,
    /// Write the heat map that each shot was chosen from.
    pub explain: bool,
}

/// Writes a game that is over.
pub(crate) fn write(game: &Moves, style: Style, out: &mut dyn Write) -> io::Result<()> {
    match game {
        Moves::Battleships(rules, game, heat) => {
            battleships::write(rules.grid(), game, heat, style, out)
        }
        _ if style.brief => brief::write_race(game, out),
        Moves::Ludo(rules, game) => ludo::write(game, rules.size(), out),
        Moves::Pix(rules, game) => pix::write(game, rules.length(), out),
    }
}

/// The last sentence of a game.
pub(crate) fn ending(game: &Moves) -> String {
    match game {
        Moves::Battleships(_, game, _) => battleships::ending(game.shots.len()),
        Moves::Ludo(_, game) => ludo::ending(game),
        Moves::Pix(_, game) => pix::ending(game).into(),
    }
}
