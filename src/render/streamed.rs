//! The rows of the tables that are written while the games are played.

use std::io::{self, Write};

use super::csv::{push_bin, push_number, real, setup_fields, write_header};
use crate::battleships::analysis::review::{Assessment, Limit};
use crate::battleships::{NumberedHunt, Shot};
use crate::games::Game;
use crate::results::{PER_GAME_COLUMNS, Setup};
use crate::settings::Format;
use crate::stats::Bin;
use crate::text::harmless;

pub(crate) fn write_games_header(
    format: Format,
    game: Game,
    out: &mut dyn Write,
) -> io::Result<()> {
    let layout: &[_] = if format == Format::Three { &["layout"] } else { &[] };
    write_header(format, game, &[&PER_GAME_COLUMNS[..], layout].concat(), out)
}

/// Writes the games from `first` on. For each of the setups, `results` has that of each game.
pub(crate) fn write_games(
    format: Format,
    setups: &[Setup],
    first: u64,
    results: &[&[Bin]],
    out: &mut dyn Write,
) -> io::Result<()> {
    // Small enough to stay in the nearest cache.
    const BUFFER: usize = 1 << 13;
    let mut heads: Vec<_> =
        setups.iter().map(|setup| Head::new(setup_fields(setup, format), first)).collect();
    let order =
        setups[0].rules.board().and_then(|rules| Some(rules.listed()?.order(setups[0].seed)));
    let mut rows = Vec::with_capacity(2 * BUFFER);
    for at in 0..results[0].len() {
        for (head, results) in heads.iter_mut().zip(results) {
            head.push_to(&mut rows);
            push_bin(results[at], if format == Format::Three { b',' } else { b'\n' }, &mut rows);
            match &order {
                Some(order) => push_number(order(first + at as u64) + 1, b'\n', &mut rows),
                None if format == Format::Three => rows.push(b'\n'),
                None => {}
            }
        }
        if rows.len() >= BUFFER {
            out.write_all(&rows)?;
            rows.clear();
        }
    }
    out.write_all(&rows)
}

/// The fields of a row up to the game's index. Counting that up like an odometer is quicker than
/// formatting each anew.
struct Head {
    text: Vec<u8>,
    index_start: usize,
    /// The index's last digit, which `text` lacks: copying a text just after a change to it would stall.
    last_digit: u8,
}

impl Head {
    fn new(mut text: Vec<u8>, game: u64) -> Self {
        let index_start = text.len();
        push_number(game, b',', &mut text);
        text.truncate(text.len() - 2);
        Self { text, index_start, last_digit: b'0' + (game % 10) as u8 }
    }

    /// Appends the fields, and moves on to the next game.
    fn push_to(&mut self, rows: &mut Vec<u8>) {
        rows.extend(&self.text);
        rows.extend([self.last_digit, b',']);
        if self.last_digit < b'9' {
            self.last_digit += 1;
            return;
        }
        self.last_digit = b'0';
        for digit in self.text[self.index_start..].iter_mut().rev() {
            if *digit < b'9' {
                *digit += 1;
                return;
            }
            *digit = b'0';
        }
        self.text.insert(self.index_start, b'1');
    }
}

pub(crate) fn write_moves_header(
    format: Format,
    has_costs: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let columns = ["index", "shot", "cell", "answer", "cost"];
    write_header(format, Game::Battleships, &columns[..4 + usize::from(has_costs)], out)
}

/// In a review, `assessments` has one for each hunt.
pub(crate) fn write_moves(
    format: Format,
    setups: &[Setup],
    hunts: &[NumberedHunt],
    assessments: &[Assessment],
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(rules) = setups[0].rules.board() else { return Ok(()) };
    let (heads, are_priced) = (
        Vec::from_iter(setups.iter().map(|setup| setup_fields(setup, format))),
        Limit::of(rules).is_none(),
    );
    for (at, NumberedHunt { game, contender, hunt }) in hunts.iter().enumerate() {
        for (shot, &(square, reply)) in hunt.shots.iter().enumerate() {
            let Shot { cell, answer } = Shot::of(rules.grid(), square, reply);
            out.write_all(&heads[*contender])?;
            write!(out, "{game},{},{cell},{answer}", shot + 1)?;
            match assessments.get(at).map(|assessment| assessment.costs[shot]) {
                // Where shots cannot be priced, only the cost of a wasted one is known.
                Some(cost) if are_priced || cost > 0.0 => writeln!(out, ",{}", real(cost))?,
                Some(_) => writeln!(out, ",")?,
                None => writeln!(out)?,
            }
        }
    }
    Ok(())
}

pub(crate) fn write_failures_header(out: &mut dyn Write) -> io::Result<()> {
    write_header(Format::Three, Game::Battleships, &["index", "reason"], out)
}

pub(crate) fn write_failures(
    setups: &[Setup],
    hunts: &[NumberedHunt],
    out: &mut dyn Write,
) -> io::Result<()> {
    for NumberedHunt { game, contender, hunt } in hunts {
        let Some(reason) = hunt.reason().map(harmless) else { continue };
        // A reason may begin with a line of the bot's, in quotes, and a spreadsheet would drop the first.
        let reason = if reason.starts_with(char::is_alphabetic) {
            reason
        } else {
            format!("its line {reason}")
        };
        out.write_all(&setup_fields(&setups[*contender], Format::Three))?;
        writeln!(out, "{game},\"{}\"", reason.replace('"', "\"\""))?;
    }
    Ok(())
}
