//! Finds the grids among the lines of a file.
//!
//! A title, the labels of the columns, or a spreadsheet's empty row can look like a row of the board.
//! Such a line is passed over only if that is the one way to read the lines around it as layouts.

use std::collections::VecDeque;

use super::row::{Line, Mark, Row, are_labels};
use super::{Damage, ships, split};
use crate::battleships::Rules;
use crate::battleships::geometry::Hull;
use crate::text::counted;

/// Those that may wait for the end of their run.
const MOST_CELLS: usize = 20_000_000;

pub(super) struct Grids<'a> {
    rules: &'a Rules,
    /// The last rows of a *run*, which is rows with no other line between them.
    rows: VecDeque<Row>,
    /// The first of them begins a grid, or may be no row. The end of the run will tell.
    is_undecided: bool,
    /// What is wrong with the grid that would begin at the last line that was passed over.
    passed_over: Option<Damage>,
    /// A grid has been taken from this run.
    has_grid: bool,
}

impl<'a> Grids<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            rows: VecDeque::new(),
            is_undecided: false,
            passed_over: None,
            has_grid: false,
        }
    }

    pub fn is_undecided(&self) -> bool {
        self.is_undecided
    }

    /// Appends the layouts that this line settles.
    pub fn take(&mut self, number: u64, text: &str, hulls: &mut Vec<Hull>) -> Result<(), Damage> {
        match Line::of(number, text, self.rules.width()) {
            Line::Row(row) => self.rows.push_back(row),
            Line::RowOfAnotherBoard(cells) => return Err((number, self.wrong_width(cells))),
            Line::Border => return Ok(()),
            Line::Title if ships::names_cells(text) => {
                return Err((number, "give each ship from end to end, as in a1-a5 c3-f3".into()));
            }
            Line::Title => return self.end(hulls),
        }
        if self.rows.len() * self.rules.width() > MOST_CELLS {
            return Err(self.ambiguity());
        }
        if self.is_undecided { Ok(()) } else { self.take_sure_grids(hulls, false) }
    }

    /// Ends a run.
    pub fn end(&mut self, hulls: &mut Vec<Hull>) -> Result<(), Damage> {
        if std::mem::take(&mut self.is_undecided) {
            self.take_only_reading(hulls)?;
            // If there is none, the plainest reading names the cause.
            self.take_sure_grids(hulls, true)?;
        }
        let (rows, passed_over) = (std::mem::take(&mut self.rows), self.passed_over.take());
        let has_grid = std::mem::take(&mut self.has_grid);
        let Some(first) = rows.iter().position(|row| !row.may_be_none) else { return Ok(()) };
        let (found, wanted) = (counted((rows.len() - first) as u64, "row"), self.rules.size());
        let cause = match has_grid {
            true => format!("a grid has {wanted} rows, which leaves {found} over from here on"),
            false => format!("this grid has {found}, and the board {wanted}"),
        };
        Err(passed_over.unwrap_or((rows[first].number, cause)))
    }

    fn take_sure_grids(&mut self, hulls: &mut Vec<Hull>, is_last_try: bool) -> Result<(), Damage> {
        while self.rows.len() >= self.rules.size() {
            match (self.grid_at(0), self.rows[0].may_be_none) {
                (Ok(_), true) if !is_last_try => {
                    self.is_undecided = true;
                    break;
                }
                (Ok(layout), _) => {
                    hulls.extend(layout);
                    self.rows.drain(..self.rules.size());
                    (self.passed_over, self.has_grid) = (None, true);
                }
                (Err(damage), true) => {
                    self.passed_over = Some(damage);
                    self.rows.pop_front();
                }
                (Err(damage), false) => return Err(damage),
            }
        }
        Ok(())
    }

    /// Counts the readings from the end of the run backwards, and takes the one if there is just one.
    fn take_only_reading(&mut self, hulls: &mut Vec<Hull>) -> Result<(), Damage> {
        let (length, height) = (self.rows.len(), self.rules.size());
        let (mut readings, mut grids) = (vec![0u8; length + height], vec![None; length]);
        readings[length] = 1;
        for at in (0..length).rev() {
            grids[at] = (readings[at + height] > 0).then(|| self.grid_at(at).ok()).flatten();
            let as_row = if grids[at].is_some() { readings[at + height] } else { 0 };
            readings[at] =
                as_row.saturating_add(if self.rows[at].may_be_none { readings[at + 1] } else { 0 });
        }
        match readings[0] {
            0 => return Ok(()),
            1 => self.rows.clear(),
            _ => return Err(self.ambiguity()),
        }
        let mut at = 0;
        while let Some(grid) = grids.get(at) {
            hulls.extend(grid.iter().flatten());
            at += if grid.is_some() { height } else { 1 };
        }
        Ok(())
    }

    fn ambiguity(&self) -> Damage {
        let cause = "from here on it is unclear which empty rows are water; label the rows, or write water as a point";
        (self.rows[0].number, cause.into())
    }

    fn wrong_width(&self, cells: usize) -> String {
        format!(
            "this row has {}, and the board {}",
            counted(cells as u64, "cell"),
            counted(self.rules.width() as u64, "column")
        )
    }

    /// The layout of the grid that begins with this row.
    fn grid_at(&self, first: usize) -> Result<Vec<Hull>, Damage> {
        let (rows, columns) =
            (Vec::from_iter(self.rows.range(first..first + self.rules.size())), self.rules.width());
        let has_labels_in = |column: usize| {
            rows.iter().all(|row| row.marks.len() > column)
                && are_labels(rows.iter().map(|row| row.marks[column]))
        };
        let is_empty = |column: usize| {
            rows.iter().all(|row| row.marks.get(column).is_none_or(|mark| mark.is_empty()))
        };
        let spare = rows.iter().map(|row| row.marks.len() - columns).min().unwrap_or(0);
        let margin = (0..spare).take_while(|&column| is_empty(column)).count();
        let left = match margin {
            _ if margin < spare && has_labels_in(margin) => margin + 1,
            1.. if is_empty(margin + columns - 1) => {
                return Err((
                    rows[0].number,
                    "it is unclear which empty columns are water; label the rows".into(),
                ));
            }
            _ => margin,
        };
        let right = left + columns + usize::from(has_labels_in(left + columns));
        if let Some(row) =
            rows.iter().find(|row| row.marks.iter().skip(right).any(|mark| !mark.is_empty()))
        {
            return Err((row.number, self.wrong_width(row.marks.len() - left)));
        }
        let cells: Vec<Mark> =
            rows.iter().flat_map(|row| &row.marks[left..][..columns]).copied().collect();
        // A line of dashes is no water in a grid that spells water otherwise.
        let sure = || {
            rows.iter()
                .zip(cells.chunks(columns))
                .filter(|row| !row.0.may_be_none)
                .flat_map(|row| row.1)
        };
        let is_foreign = |mark: &Mark| {
            mark.is_water && sure().any(|own| own.is_water) && !sure().any(|own| own == mark)
        };
        let outer = [0, rows.len() - 1].into_iter().filter(|&at| rows[at].may_be_none);
        if { outer }.any(|at| is_foreign(&cells[at * columns + columns - 1])) {
            return Err((
                rows[0].number,
                format!("this grid has fewer rows than the board's {}", rows.len()),
            ));
        }
        split::into_fleet(&cells, self.rules)
            .map_err(|cause| (rows[0].number, format!("in this grid, {cause}")))
    }
}
