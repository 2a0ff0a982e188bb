//! A person as the hunter, at standard input.

use std::io::{self, BufRead, IsTerminal, Write};

use super::battleships::Marks;
use crate::battleships::answer::Reply;
use crate::battleships::geometry::Square;
use crate::battleships::hunters::{Builtin, Fault, Hunter};
use crate::battleships::{Contender, Contest, Feedback, Touching};
use crate::error::{Error, Result};
use crate::stop::Stop;
use crate::text::{counted, harmless, is_cut_short, list, read_line};

/// Lets the person hunt the fleet of this seed and index, then says how `rival` does. Returns their shots.
pub(crate) fn play(
    contest: &Contest,
    rival: Builtin,
    game: (u64, u64),
    out: &mut dyn Write,
) -> Result<usize> {
    let (rules, stop) = (&contest.rules, Stop::default());
    let touch = match rules.touching() {
        Touching::No => "do not touch, even at corners",
        Touching::Yes => "may touch",
        Touching::Corners => "may touch only at corners",
    };
    writeln!(out, "Ships of length {} are hidden here. They {touch}.", list(rules.fleet(), ", "))?;
    if rules.feedback() == Feedback::Ship {
        writeln!(out, "They are numbered in that order, from 1.")?;
    }
    writeln!(out, "Name a cell to shoot at, such as a1, or type hint.")?;

    let adviser = Contender::of(if rival.has_heat_map() { rival } else { Builtin::Density });
    let played = contest.hunter(&adviser, &stop).and_then(|adviser| {
        let mut person = Person { adviser, marks: Marks::new(rules.grid()), out };
        contest.play(&mut person, game, |person, square, reply| {
            Ok(person.marks.write_shot(square, reply, None, person.out)?)
        })
    });
    let shots = played.map_err(|fault| fault.in_game(adviser.name(), game.1))?;
    let needed = counted(contest.shots(&Contender::of(rival), game, &stop)? as u64, "shot");
    writeln!(out, "The computer ({rival}) needs {needed} on this fleet.")?;
    Ok(shots)
}

struct Person<'a> {
    /// Follows the game, to give hints.
    adviser: Box<dyn Hunter + 'a>,
    marks: Marks,
    out: &'a mut dyn Write,
}

impl Hunter for Person<'_> {
    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.marks.write_board(None, self.out)?;
        self.adviser.begin(seed)
    }

    /// Prompts until an untried cell is named.
    fn aim(&mut self) -> Result<Square, Fault> {
        loop {
            let line = self.prompt()?;
            let reason = match self.marks.grid.parse_square(&line) {
                _ if line.trim_ascii().eq_ignore_ascii_case(b"hint") => {
                    self.give_hint()?;
                    continue;
                }
                _ if is_cut_short(&line) => "that line is far too long for a cell".into(),
                Ok(square) if self.marks.hit[square].is_none() => return Ok(square),
                Ok(square) => format!("{} was already tried", self.marks.grid.cell(square)),
                Err(reason) => reason,
            };
            writeln!(self.out, "No shot: {reason}.")?;
        }
    }

    fn hear(&mut self, square: Square, reply: Reply) {
        self.adviser.hear(square, reply);
    }

    fn end(&mut self) -> Result<(), Fault> {
        Ok(self.marks.write_ending(self.out)?)
    }
}

impl Person<'_> {
    fn prompt(&mut self) -> Result<Vec<u8>> {
        let input = &mut io::stdin().lock();
        let unreadable = |source| Error::io("cannot read the input", source);
        write!(self.out, "Shot {}: ", self.marks.shots + 1)?;
        self.out.flush()?;
        let Some(line) = read_line(input).map_err(unreadable)? else {
            writeln!(self.out)?;
            let shots = counted(self.marks.shots as u64, "shot");
            return Err(Error::Failed(format!(
                "the input ended after {shots}, with ships still afloat"
            )));
        };
        if is_cut_short(&line) {
            input.skip_until(b'\n').map_err(unreadable)?;
        }
        if !input.is_terminal() {
            // A terminal would have shown what was typed.
            writeln!(self.out, "{}", harmless(String::from_utf8_lossy(&line).trim()))?;
        }
        Ok(line)
    }

    fn give_hint(&mut self) -> Result<(), Fault> {
        let cell = self.marks.grid.cell(self.adviser.aim()?);
        writeln!(self.out, "Try {cell}. Higher numbers mark better shots.")?;
        Ok(self.marks.write_board(self.adviser.heat_map().as_deref(), self.out)?)
    }
}
