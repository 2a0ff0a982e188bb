//! The game of `play`: commands, an opponent, and on a terminal line editing and colour.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::Terminal;
use super::person::{Desk, ask_plainly};
use crate::battleships::answer::Reply;
use crate::battleships::geometry::{Grid, Hull, Square, row_label};
use crate::battleships::hunters::{Builtin, Fault};
use crate::battleships::{Cell, Feedback, Rules, Shot};
use crate::text::{counted, list};
use crate::transcript::battleships::Marks;

const HELP: &str = "  c7    shoot at row c, column 7
  hint  show the best shots; it costs nothing
  help  show this
  quit  give up
On the board X is a hit, . a miss and ? an untried cell. The game ends when every ship cell is hit.";

/// The computer's game against the person's fleet. It is shown a shot at a time.
pub(super) struct Opponent {
    pub strategy: Builtin,
    pub fleet: Vec<Hull>,
    pub shots: Vec<(Square, Reply)>,
}

pub(super) struct PlayersDesk<'a> {
    rules: &'a Rules,
    terminal: Option<&'a mut dyn Terminal>,
    pub opponent: Option<Opponent>,
    /// The person's shots.
    pub shots: Vec<(Square, Reply)>,
}

impl<'a> PlayersDesk<'a> {
    pub fn new(rules: &'a Rules, terminal: Option<&'a mut dyn Terminal>) -> Self {
        Self { rules, terminal, opponent: None, shots: Vec::new() }
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal.is_some()
    }

    /// Whether it keeps to the output of the assignment.
    pub fn is_plain(&self) -> bool {
        !self.is_terminal() && self.opponent.is_none()
    }

    pub fn has_won(&self) -> bool {
        self.shots.iter().filter(|shot| shot.1.hit).count() == self.rules.ship_cells()
    }

    /// The ships that are still afloat, as far as the rules tell.
    fn afloat(&self) -> Option<String> {
        let (mut fleet, sinkings) =
            (self.rules.fleet().to_vec(), self.shots.iter().filter(|shot| shot.1.sinks));
        match self.rules.feedback() {
            Feedback::Hit => None,
            Feedback::Bare => Some(counted((fleet.len() - sinkings.count()) as u64, "ship")),
            _ => {
                sinkings.for_each(|(_, reply)| {
                    _ = fleet.extract_if(.., |length| *length == reply.length()).next()
                });
                Some(list(fleet, ", "))
            }
        }
    }
}

impl Desk for PlayersDesk<'_> {
    fn ask(&mut self, prompt: &str, out: &mut dyn Write) -> Result<Option<Vec<u8>>, Fault> {
        let Some(terminal) = &mut self.terminal else { return ask_plainly(prompt, out) };
        out.flush()?;
        Ok(terminal.read_line(prompt)?.map(String::into_bytes))
    }

    fn obeys(&mut self, word: &str, out: &mut dyn Write) -> Result<bool, Fault> {
        match word {
            "quit" | "exit" => Err(Fault::Stopped),
            "help" | "?" => Ok(writeln!(out, "{HELP}").map(|()| true)?),
            _ => Ok(false),
        }
    }

    fn show(
        &mut self,
        marks: &Marks,
        last: Option<(Square, Reply)>,
        out: &mut dyn Write,
    ) -> Result<(), Fault> {
        self.shots.extend(last);
        if self.is_plain() {
            return Ok(marks.write_board(None, out)?);
        }
        let (grid, has_won) = (self.rules.grid(), self.has_won());
        let mut lines = board(grid, &self.shots, &[], "?");
        if let Some(Opponent { strategy, fleet, shots }) = &self.opponent {
            let fired = &shots[..self.shots.len() - usize::from(has_won)];
            if let Some(&(square, reply)) = fired.last().filter(|_| !has_won) {
                writeln!(out, "{strategy} fires back: {}", Shot::of(grid, square, reply))?;
            }
            let (own, width) = (board(grid, fired, fleet, " "), lines[0].len());
            if 2 * width + 4 <= self.terminal.as_ref().map_or(80, |terminal| terminal.columns()) {
                writeln!(out, "{:width$}    Your fleet", "Their fleet")?;
                lines.iter_mut().zip(own).for_each(|(line, own)| *line += &format!("    {own}"));
            } else {
                writeln!(out, "Your fleet\n{}\nTheir fleet", own.join("\n"))?;
            }
        }
        lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
        self.afloat()
            .iter()
            .filter(|_| !has_won)
            .try_for_each(|ships| writeln!(out, "Still afloat: {ships}"))?;
        writeln!(out)?;
        let has_lost = !has_won
            && self.opponent.as_ref().is_some_and(|one| one.shots.len() == self.shots.len());
        if has_lost { Err(Fault::Stopped) } else { Ok(()) }
    }
}

/// The lines of a board, with the last shot in brackets and these ships shown as `O`.
pub(super) fn board(
    grid: Grid,
    shots: &[(Square, Reply)],
    ships: &[Hull],
    untried: &str,
) -> Vec<String> {
    let mut signs = vec![(untried, Style::new().dimmed()); grid.table_length()];
    let ship_squares = ships.iter().flat_map(|ship| ship.squares(grid.stride));
    ship_squares.for_each(|square| signs[square.index()] = ("O", AnsiColor::Yellow.on_default()));
    for &(square, reply) in shots {
        signs[square.index()] = if reply.hit {
            ("X", AnsiColor::Red.on_default().bold())
        } else {
            (".", AnsiColor::Cyan.on_default().bold())
        };
    }
    let cell = |square: Square| {
        let (sign, style) = signs[square.index()];
        let [before, after] =
            if shots.last().is_some_and(|last| last.0 == square) { ['[', ']'] } else { [' '; 2] };
        format!("{before}{style}{sign}{style:#}{after}")
    };
    let margin = row_label(grid.rows - 1).len() + 1;
    let row = |row| {
        format!(
            "{:margin$}{}",
            row_label(row),
            String::from_iter(
                (0..grid.columns).map(|column| cell(grid.square(Cell { row, column })))
            )
        )
    };
    let numbers = " ".repeat(margin)
        + &String::from_iter((1..=grid.columns).map(|column| format!("{column:>2} ")));
    [numbers].into_iter().chain((0..grid.rows).map(row)).collect()
}
