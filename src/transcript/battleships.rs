//! A game of Battleships, shot by shot.

use std::io::{self, Write};

use super::Style;
use crate::battleships::answer::{Reply, from_end_to_end};
use crate::battleships::geometry::{Grid, Hull, Square, row_label};
use crate::battleships::{Answer, Cell, Contender, Contest, Replay, Ship, Shot};
use crate::error::Result;
use crate::results::Moves;
use crate::stop::Stop;
use crate::text::{counted, list};

/// Plays the game of this seed and index, and writes it to `out` as it goes.
pub(crate) fn play(
    contest: &Contest,
    contender: &Contender,
    game: (u64, u64),
    style: Style,
    stop: &Stop,
    out: Option<&mut (dyn Write + '_)>,
) -> Result<Moves> {
    let (mut marks, mut maps, mut out) = (Marks::new(contest.rules.grid()), Vec::new(), out);
    let past = Ship::fleets(&contest.rules, &contest.past(game.0, game.1));
    out.iter_mut().try_for_each(|out| write_past(&past, *out))?;
    let replay = contest.record(contender, game, stop, &mut |hunter, square, reply| {
        let heat = if style.explain { hunter.heat_map() } else { None };
        maps.extend(heat.map(|heat| scaled(marks.grid, &heat)));
        let Some(out) = &mut out else { return Ok(()) };
        marks.write_shot(
            Shot::of(marks.grid, square, reply),
            maps.get(marks.shots).map(Vec::as_slice),
            style,
            *out,
        )?;
        Ok(out.flush()?)
    })?;
    out.into_iter().try_for_each(|out| marks.write_end(style, out))?;
    Ok(Moves::Battleships(contest.rules.clone(), replay, maps))
}

/// Writes a game that is over, with any heat maps of its shots.
pub(super) fn write(
    grid: Grid,
    game: &Replay,
    maps: &[Vec<Option<u8>>],
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut marks = Marks::new(grid);
    write_past(&game.past, out)?;
    for (at, &shot) in game.shots.iter().enumerate() {
        marks.write_shot(shot, maps.get(at).map(Vec::as_slice), style, out)?;
    }
    marks.write_end(style, out)
}

pub(crate) fn write_past(past: &[Vec<Ship>], out: &mut dyn Write) -> io::Result<()> {
    (1..)
        .zip(past)
        .try_for_each(|(number, fleet)| writeln!(out, "Past fleet {number}: {}", list(fleet, " ")))
}

pub(super) fn shot_line(number: usize, shot: Shot) -> String {
    format!("Shot {number}: {shot}")
}

/// A hunter's heat map in reading order, scaled so that its best cell is 99. A cell without heat is `None`.
pub(crate) fn scaled(grid: Grid, heat: &[f64]) -> Vec<Option<u8>> {
    let hottest = heat.iter().copied().fold(0.0, f64::max);
    grid.squares()
        .map(|square| (heat[square] > 0.0).then(|| (heat[square] / hottest * 99.0) as u8))
        .collect()
}

/// The shots so far, as a player marks them on paper.
pub(crate) struct Marks {
    pub grid: Grid,
    /// By square: whether a shot there hit.
    pub hit: Box<[Option<bool>]>,
    pub shots: usize,
}

impl Marks {
    pub fn new(grid: Grid) -> Self {
        Self { grid, hit: vec![None; grid.table_length()].into(), shots: 0 }
    }

    pub fn of(grid: Grid, shots: &[(Square, Reply)]) -> Self {
        let mut marks = Self { shots: shots.len(), ..Self::new(grid) };
        shots.iter().for_each(|&(square, reply)| marks.hit[square] = Some(reply.hit));
        marks
    }

    pub fn sign(&self, square: Square) -> &'static str {
        match self.hit[square] {
            Some(true) => "X",
            Some(false) => ".",
            None => "?",
        }
    }

    /// Marks a shot, and writes its reply.
    pub fn write_reply(&mut self, shot: Shot, out: &mut dyn Write) -> io::Result<()> {
        self.hit[self.grid.square(shot.cell)] = Some(shot.answer != Answer::Miss);
        self.shots += 1;
        match shot.answer {
            Answer::Miss => write!(out, "Miss")?,
            Answer::Hit { .. } => write!(out, "Hit")?,
            Answer::Sunk { .. } => write!(out, "Hit and sunk")?,
        }
        shot.answer.length().iter().try_for_each(|length| write!(out, " ({length})"))?;
        shot.answer.ship().iter().try_for_each(|number| write!(out, ": ship {number}"))?;
        shot.answer
            .ends()
            .iter()
            .try_for_each(|&ends| write!(out, ": {}", from_end_to_end(ends)))?;
        writeln!(out)
    }

    fn write_shot(
        &mut self,
        shot: Shot,
        heat: Option<&[Option<u8>]>,
        style: Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if style.brief {
            self.write_reply(shot, &mut io::sink())?;
            return writeln!(out, "{}", shot_line(self.shots, shot));
        }
        writeln!(out, "Shot {}: {}", self.shots + 1, shot.cell)?;
        self.write_reply(shot, out)?;
        self.write_board(heat, out)
    }

    /// Writes the board and an empty line, with a [`scaled`] heat map beside the board.
    pub fn write_board(&self, heat: Option<&[Option<u8>]>, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = labelled_grid(self.grid, |square| self.sign(square).into());
        if let Some(heat) = heat {
            let map = labelled_grid(self.grid, |square| {
                heat[self.grid.rank(square)].map_or("-".into(), |heat| heat.to_string())
            });
            lines.iter_mut().zip(map).for_each(|(line, beside)| *line += &format!("     {beside}"));
        }
        writeln!(out, "{}\n", lines.join("\n"))
    }

    fn write_end(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        if style.brief {
            writeln!(out)?;
            self.write_board(None, out)?;
        }
        self.write_ending(out)
    }

    pub fn write_ending(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", ending(self.shots))
    }
}

pub(super) fn ending(shots: usize) -> String {
    format!("The fleet was sunk in {}.", counted(shots as u64, "shot"))
}

/// The text of each square, where the ships are lettered in their order. `--layouts` reads such a board back.
pub(crate) fn ship_letters(grid: Grid, fleet: &[Hull]) -> impl Fn(Square) -> String + use<> {
    let mut marks = vec![".".to_owned(); grid.table_length()];
    for (number, ship) in fleet.iter().enumerate() {
        ship.squares(grid.stride)
            .for_each(|square| marks[square.index()] = row_label(number).to_uppercase());
    }
    move |square| marks[square.index()].clone()
}

/// The lines of a board of short texts, with its row letters and column numbers.
pub(crate) fn labelled_grid(grid: Grid, text: impl Fn(Square) -> String) -> Vec<String> {
    let widest = grid.squares().map(|square| text(square).len()).fold(2, usize::max);
    let (margin, width) =
        (row_label(grid.rows - 1).len(), grid.columns.to_string().len().max(widest));
    let line = |label: String, text: &dyn Fn(usize) -> String| {
        let mut line = format!("{label:margin$}");
        line.extend((0..grid.columns).map(|column| format!(" {:>width$}", text(column))));
        line
    };
    let row = |row| line(row_label(row), &|column| text(grid.square(Cell { row, column })));
    let numbers = line(String::new(), &|column| (column + 1).to_string());
    [numbers].into_iter().chain((0..grid.rows).map(row)).collect()
}
