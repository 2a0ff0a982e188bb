//! A person as the hunter, at standard input.

use std::io::{self, BufRead, IsTerminal, Write};

use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Hull, Square};
use crate::battleships::hunters::{Builtin, Fault, Hunter};
use crate::battleships::{Contender, Contest, Feedback, Rules, Shot, Touching};
use crate::error::{Error, Result};
use crate::stop::Stop;
use crate::text::{counted, harmless, is_cut_short, list, read_line};
use crate::transcript::battleships::{Marks, scaled};

/// Where a person plays. Its provided methods are the plain game of the assignment.
pub(crate) trait Desk {
    /// A line, or `None` at the end of input.
    fn ask(&mut self, prompt: &str, out: &mut dyn Write) -> Result<Option<Vec<u8>>, Fault> {
        ask_plainly(prompt, out)
    }

    /// Whether it has taken this word as a command. [`Fault::Stopped`] ends the game.
    fn obeys(&mut self, _word: &str, _out: &mut dyn Write) -> Result<bool, Fault> {
        Ok(false)
    }

    /// Shows how things stand: at the start, and after each shot.
    fn show(
        &mut self,
        marks: &Marks,
        _last: Option<(Square, Reply)>,
        out: &mut dyn Write,
    ) -> Result<(), Fault> {
        Ok(marks.write_board(None, out)?)
    }
}

/// Asks for a line on standard input.
pub(crate) fn ask_plainly(prompt: &str, out: &mut dyn Write) -> Result<Option<Vec<u8>>, Fault> {
    let input = &mut io::stdin().lock();
    let unreadable = |source| Error::io("cannot read the input", source);
    write!(out, "{prompt}")?;
    out.flush()?;
    let Some(line) = read_line(input).map_err(unreadable)? else {
        writeln!(out)?;
        return Ok(None);
    };
    if is_cut_short(&line) {
        input.skip_until(b'\n').map_err(unreadable)?;
    }
    if !input.is_terminal() {
        // A terminal would have shown what was typed.
        writeln!(out, "{}", harmless(String::from_utf8_lossy(&line).trim()))?;
    }
    Ok(Some(line))
}

/// Lets the person hunt the fleet of this seed and index, then says how `hunt` does. Returns their shots.
pub(crate) fn play_plainly(
    contest: &Contest,
    game: (u64, u64),
    out: &mut dyn Write,
) -> Result<usize> {
    struct Plain;
    impl Desk for Plain {}
    introduce(&contest.rules, out)?;
    writeln!(out, "{PLAIN_INVITATION}")?;
    let shots = play(contest, Builtin::Hunt, game, &mut Plain, out)
        .map_err(|fault| fault.in_game("hunt", game.1))?;
    write_rival(contest, Builtin::Hunt, game, out)?;
    Ok(shots)
}

pub(crate) const PLAIN_INVITATION: &str = "Name a cell to shoot at, such as a1, or type hint.";

pub(crate) fn introduce(rules: &Rules, out: &mut dyn Write) -> io::Result<()> {
    let touch = match rules.touching() {
        Touching::No => "do not touch, even at corners",
        Touching::Yes => "may touch",
        Touching::Corners => "may touch only at corners",
    };
    writeln!(out, "Ships of length {} are hidden here. They {touch}.", list(rules.fleet(), ", "))?;
    if rules.feedback() == Feedback::Ship {
        writeln!(out, "They are numbered in that order, from 1.")?;
    }
    Ok(())
}

/// `adviser` gives the hints, if it has a heat map.
pub(crate) fn play(
    contest: &Contest,
    adviser: Builtin,
    game: (u64, u64),
    desk: &mut dyn Desk,
    out: &mut dyn Write,
) -> Result<usize, Fault> {
    let adviser = Contender::of(if adviser.has_heat_map() { adviser } else { Builtin::Density });
    let (adviser, grid) = (contest.hunter(&adviser, &Stop::default())?, contest.rules.grid());
    let mut person = Person { adviser, marks: Marks::new(grid), desk, out };
    contest.play(&mut person, game, |person, square, reply| {
        person.marks.write_reply(Shot::of(grid, square, reply), person.out)?;
        person.desk.show(&person.marks, Some((square, reply)), person.out)
    })
}

pub(crate) fn write_rival(
    contest: &Contest,
    rival: Builtin,
    game: (u64, u64),
    out: &mut dyn Write,
) -> Result<()> {
    let needed =
        counted(contest.shots(&Contender::of(rival), game, &Stop::default())? as u64, "shot");
    Ok(writeln!(out, "The computer ({rival}) needs {needed} on this fleet.")?)
}

struct Person<'a> {
    /// Follows the game, to give hints.
    adviser: Box<dyn Hunter + 'a>,
    marks: Marks,
    desk: &'a mut dyn Desk,
    out: &'a mut dyn Write,
}

impl Hunter for Person<'_> {
    fn studies(&self) -> bool {
        self.adviser.studies()
    }

    fn study(&mut self, past: &[Hull]) {
        self.adviser.study(past);
    }

    fn begin(&mut self, seed: u32) -> Result<(), Fault> {
        self.desk.show(&self.marks, None, self.out)?;
        self.adviser.begin(seed)
    }

    /// Prompts until an untried cell is named.
    fn aim(&mut self) -> Result<Square, Fault> {
        loop {
            let line = self.prompt()?;
            let word = String::from_utf8_lossy(&line).trim().to_lowercase();
            let reason = match self.marks.grid.parse_square(&line) {
                _ if word == "hint" => {
                    self.give_hint()?;
                    continue;
                }
                _ if self.desk.obeys(&word, self.out)? => continue,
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
    fn prompt(&mut self) -> Result<Vec<u8>, Fault> {
        let (line, shots) = (
            self.desk.ask(&format!("Shot {}: ", self.marks.shots + 1), self.out)?,
            self.marks.shots,
        );
        let ended = || {
            format!(
                "the input ended after {}, with ships still afloat",
                counted(shots as u64, "shot")
            )
        };
        Ok(line.ok_or_else(|| Error::Failed(ended()))?)
    }

    fn give_hint(&mut self) -> Result<(), Fault> {
        let cell = self.marks.grid.cell(self.adviser.aim()?);
        writeln!(self.out, "Try {cell}. Higher numbers mark better shots.")?;
        let heat = self.adviser.heat_map().map(|heat| scaled(self.marks.grid, &heat));
        Ok(self.marks.write_board(heat.as_deref(), self.out)?)
    }
}
