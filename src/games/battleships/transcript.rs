//! A game of Battleships, shot by shot, for people.

use std::io::{self, Write};

use super::cell::row_label;
use super::contest::shooter_seed;
use super::referee::Referee;
use super::strategy::Fault;
use super::{Answer, Cell, Contender, Contest};
use crate::engine::Stop;
use crate::error::Result;
use crate::text::counted;

/// One game of a batch, to be watched.
pub(crate) struct Replay<'a> {
    pub contest: &'a Contest,
    pub contender: &'a Contender,
    pub seed: u64,
    pub game: u64,
    /// Show the heat map that each shot was chosen from.
    pub explain: bool,
}

impl Replay<'_> {
    /// Plays the game onto `out`, if there is one, and returns its shots.
    pub fn play(&self, mut out: Option<&mut dyn Write>, stop: &Stop) -> Result<usize> {
        let blame = |fault: Fault| fault.blame(self.contender, self.game);
        let ships = self.contest.fleet_of_game(self.seed, self.game);
        let mut referee = Referee::new(&self.contest.rules, &ships);
        let mut seat = self.contest.seat(self.contender, stop);
        seat.begin(shooter_seed(self.seed, self.game)).map_err(blame)?;
        while !referee.is_over() {
            let heat = if self.explain { seat.heat() } else { None };
            let cell = seat.aim().map_err(blame)?;
            let answer = referee.shoot(cell);
            seat.hear(cell, answer);
            if let Some(out) = &mut out {
                writeln!(out, "Shot {}: {cell}", referee.shots())?;
                write_answer(answer, out)?;
                write_board(&referee, heat.as_deref(), out)?;
                out.flush()?;
            }
        }
        seat.end().map_err(blame)?;
        out.map(|out| write_ending(&referee, out)).transpose()?;
        Ok(referee.shots())
    }
}

pub(super) fn write_answer(answer: Answer, out: &mut dyn Write) -> io::Result<()> {
    match answer {
        Answer::Miss => writeln!(out, "Miss"),
        Answer::Hit => writeln!(out, "Hit"),
        Answer::Sunk(length) => writeln!(out, "Hit and sunk ({length})"),
    }
}

pub(super) fn write_ending(referee: &Referee, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "The fleet was sunk in {}.",
        counted(referee.shots() as u64, "shot").replace(',', "")
    )
}

/// The board and an empty line. A heat map goes beside it, scaled so that its best cell is 99.
pub(super) fn write_board(
    referee: &Referee,
    heat: Option<&[f64]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut lines = grid(referee.size(), |cell| match referee.mark(cell) {
        Some(true) => "X".into(),
        Some(false) => ".".into(),
        None => "?".into(),
    });
    if let Some(heat) = heat {
        let hottest = heat.iter().copied().fold(0.0, f64::max);
        let map = grid(referee.size(), |cell| match heat[cell.index(referee.size())] {
            value if value > 0.0 => ((value / hottest * 99.0) as u8).to_string(),
            _ => "-".into(),
        });
        lines.iter_mut().zip(map).for_each(|(line, beside)| *line += &format!("     {beside}"));
    }
    writeln!(out, "{}\n", lines.join("\n"))
}

/// A labelled square of short texts.
pub(crate) fn grid(size: usize, text: impl Fn(Cell) -> String) -> Vec<String> {
    let (margin, width) = (row_label(size - 1).len(), size.to_string().len().max(2));
    let line = |label: String, text: &dyn Fn(usize) -> String| {
        let mut line = format!("{label:margin$}");
        line.extend((0..size).map(|column| format!(" {:>width$}", text(column))));
        line
    };
    let rows = (0..size).map(|row| line(row_label(row), &|column| text(Cell { row, column })));
    [line(String::new(), &|column| (column + 1).to_string())].into_iter().chain(rows).collect()
}
