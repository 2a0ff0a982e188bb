//! A game of pix, leg by leg.

use std::io::{self, Write};

use super::track;
use crate::dice::pix::{Replay, Turn};
use crate::stats::Outcome;
use crate::text::list;

/// `length` is the position of Finish.
pub(crate) fn write(game: &Replay, length: u64, out: &mut dyn Write) -> io::Result<()> {
    for (number, leg) in (1..).zip(game.turns.chunks(2)) {
        let rolls = |(name, turn): (_, &Turn)| format!("{name}: {}", list(&turn.rolls, ", "));
        writeln!(out, "leg {number}\n{}", list(["Mat", "Pat"].iter().zip(leg).map(rolls), ", "))?;
        let last = &leg[leg.len() - 1];
        write_track(length, [last.mat, last.pat], out)?;
        writeln!(out)?;
    }
    writeln!(out, "{}", ending(game))
}

pub(super) fn ending(game: &Replay) -> &'static str {
    match game.outcome {
        Outcome::Mat => "M wins!",
        Outcome::Pat => "P wins!",
        _ => "Draw!",
    }
}

pub(super) fn write_track(length: u64, positions: [u64; 2], out: &mut dyn Write) -> io::Result<()> {
    const FIELDS_IN_A_LINE: u64 = 30;
    let fields = length - 1;
    let mut lines = track::lines(fields, FIELDS_IN_A_LINE, &positions);
    if lines.is_empty() {
        lines.push(1..=fields);
    }
    let margin = match (positions.contains(&0), fields > FIELDS_IN_A_LINE) {
        (true, _) => "M in Home".len(),
        (false, true) => fields.to_string().len().max("Home".len()),
        (false, false) => "Home".len(),
    };
    for line in lines {
        for (letter, position) in ["M", "P"].into_iter().zip(positions) {
            let place = |name: &str, at| match position == at {
                true => format!("{letter} in {name}"),
                false => name.to_owned(),
            };
            // A line that carries the track on begins with the number of its first field.
            let start =
                if *line.start() == 1 { place("Home", 0) } else { line.start().to_string() };
            let marks = line.clone().map(|field| if field == position { letter } else { "." });
            let finish = (*line.end() == fields).then(|| place("Finish", length));
            let start = format!("{start:>margin$}");
            let words = [start.as_str()].into_iter().chain(marks).chain(finish.as_deref());
            writeln!(out, "{}", list(words, " "))?;
        }
    }
    Ok(())
}
