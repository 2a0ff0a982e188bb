//! A game of Ludo, turn by turn.

use std::io::{self, Write};

use super::track;
use crate::dice::ludo::Replay;
use crate::text::list;

/// `size` is the number of fields.
pub(crate) fn write(game: &Replay, size: u64, out: &mut dyn Write) -> io::Result<()> {
    for (number, turn) in (1..).zip(&game.turns) {
        writeln!(out, "Turn: {number}\nThrows: {}", list(&turn.rolls, " "))?;
        if let Some(from) = turn.jumped_from {
            writeln!(
                out,
                "{}: {from} to {}",
                if from < turn.field { "Ladder" } else { "Snake" },
                turn.field
            )?;
        }
        if turn.field == 0 {
            writeln!(out, "The piece is off the board.")?;
        }
        write_track(size, turn.field, out)?;
        writeln!(out)?;
    }
    writeln!(out, "{}", ending(game))
}

pub(super) fn ending(game: &Replay) -> String {
    let turns = game.turns.len();
    format!("The game ended in {turns} turn{}.", if turns == 1 { "" } else { "s" })
}

pub(super) fn write_track(size: u64, piece: u64, out: &mut dyn Write) -> io::Result<()> {
    let width = size.to_string().len().max(2);
    let fields_in_a_line = if width == 2 { 20 } else { 10 * (8 / (width as u64 + 1)) };
    for fields in track::lines(size, fields_in_a_line, &[piece]) {
        let mark = |field| if field == piece { "#" } else { "-" }.repeat(width);
        writeln!(out, "{}", list(fields.clone().map(mark), " "))?;
        writeln!(out, "{}", list(fields.map(|field| format!("{field:width$}")), " "))?;
    }
    Ok(())
}
