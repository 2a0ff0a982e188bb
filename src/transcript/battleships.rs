//! A game of Battleships, shot by shot.

use std::io::{self, Write};

use crate::battleships::answer::{Reply, from_end_to_end};
use crate::battleships::geometry::{Grid, Hull, Square, row_label};
use crate::battleships::{Answer, Cell, Contender, Contest, Replay, Shot};
use crate::error::Result;
use crate::stop::Stop;
use crate::text::counted;

/// Plays the game of this seed and index onto `out` as it goes, and returns it. With
/// `explain` it shows the heat map that each shot was chosen from.
pub(crate) fn write(
    contest: &Contest,
    contender: &Contender,
    game: (u64, u64),
    explain: bool,
    stop: &Stop,
    out: &mut dyn Write,
) -> Result<Replay> {
    let mut marks = Marks::new(contest.rules.grid());
    let replay = contest.record(contender, game, stop, &mut |hunter, square, reply| {
        writeln!(out, "Shot {}: {}", marks.shots + 1, marks.grid.cell(square))?;
        let heat = if explain { hunter.heat_map() } else { None };
        marks.write_reply(Shot::of(marks.grid, square, reply), out)?;
        marks.write_board(heat.as_deref(), out)?;
        Ok(out.flush()?)
    })?;
    marks.write_ending(out)?;
    Ok(replay)
}

/// The same for a game that is over.
pub(crate) fn write_again(grid: Grid, game: &Replay, out: &mut dyn Write) -> io::Result<()> {
    let mut marks = Marks::new(grid);
    for shot in &game.shots {
        writeln!(out, "Shot {}: {}", marks.shots + 1, shot.cell)?;
        marks.write_reply(*shot, out)?;
        marks.write_board(None, out)?;
    }
    marks.write_ending(out)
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

    /// The board and an empty line. A heat map goes beside it, scaled so that its best cell is 99.
    pub fn write_board(&self, heat: Option<&[f64]>, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = labelled_grid(self.grid, |square| self.sign(square).into());
        if let Some(heat) = heat {
            let hottest = heat.iter().copied().fold(0.0, f64::max);
            let map = labelled_grid(self.grid, |square| match heat[square] {
                value if value > 0.0 => ((value / hottest * 99.0) as u8).to_string(),
                _ => "-".into(),
            });
            lines.iter_mut().zip(map).for_each(|(line, beside)| *line += &format!("     {beside}"));
        }
        writeln!(out, "{}\n", lines.join("\n"))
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
