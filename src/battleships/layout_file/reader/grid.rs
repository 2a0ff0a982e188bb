//! Finds the grids that may begin on a line.
//!
//! A grid is as many lines as the board has rows. Some adjacent columns of their fields are its cells,
//! and each other column must be empty, a frame, labels or notes. A line of labels may stand above it
//! or below it. A label names its row or column, so letters across the top mean that the board's rows
//! are drawn as columns.

use std::ops::Range;

use super::ParseError;
use super::labels::Labels;
use super::line::{Line, signs, words};
use super::title::{has_prose, header};
use crate::battleships::Rules;
use crate::text::{counted, quoted};

/// The mark of an empty cell in a grid whose rows may stop short.
const GAP: &str = " ";

/// The labels down the side of a grid, and those across it.
pub(super) type Axes = [Option<Labels>; 2];

/// One way to see a grid in the first few lines.
pub(super) struct Grid<'a> {
    /// How many lines it takes.
    pub lines: usize,
    /// The marks in the board's reading order, or why its labels do not suit the board.
    pub marks: Result<Vec<&'a str>, String>,
    pub axes: Axes,
    /// 1, or 3 if it has column labels, or 2 if those are out of line with its cells.
    pub score: usize,
}

/// The grids that may begin with the first of these lines. `earlier` are the labels of the grid before,
/// and whether that ends right above.
pub(super) fn find<'a>(lines: &[Line<'a>], rules: &Rules, earlier: (Axes, bool)) -> Vec<Grid<'a>> {
    let mut found = Vec::from_iter(on_one_line(&lines[0], rules));
    let mut shapes = vec![(rules.size(), rules.width()), (rules.width(), rules.size())];
    shapes.dedup();
    for (height, width) in shapes {
        let header = header(&lines[0], width, rules);
        for rows in &choices_of_rows(lines, height, width, header.is_some()) {
            let header = header.filter(|_| rows[0] > 0);
            let block =
                Block { lines, rows, left: 1, width, position: None, header, earlier, rules };
            let widest = rows.iter().map(|&at| lines[at].fields.len()).max().unwrap_or(0);
            let lefts = 0..(widest + 1).saturating_sub(width).min(9);
            let by_separators = lefts.filter_map(|left| Block { left, ..block }.grids());
            let by_separators = Vec::from_iter(by_separators.flatten());
            // Labels, frames and notes may pass for cells, unless the rows are even and the grid is a
            // square of some size.
            let is_even = rows.iter().all(|&at| lines[at].fields.len() == widest);
            let is_settled = !by_separators.is_empty() && is_even && width == height && width > 3;
            let margins = 0..if is_settled { 0 } else { 9 };
            let positions = margins.flat_map(|margin| (1..=4).map(move |pitch| (margin, pitch)));
            let blocks = positions.map(|position| Block { position: Some(position), ..block });
            found
                .extend(by_separators.into_iter().chain(blocks.filter_map(Block::grids).flatten()));
        }
    }
    found
}

/// The ways to pick the lines that are rows. Of the fillers, none may be rows, or those with enough
/// fields, or all. A blank line is never the first row.
fn choices_of_rows(
    lines: &[Line],
    height: usize,
    width: usize,
    has_header: bool,
) -> Vec<Vec<usize>> {
    let spacers = lines[1..].iter().take_while(|line| line.is_filler).count();
    let last_start = if has_header { spacers + 1 } else { 0 };
    let mut choices = Vec::new();
    for start in (0..=last_start).rev() {
        for fewest_fields in [usize::MAX, width, 0] {
            let is_row = |line: &Line| !line.is_filler || line.fields.len() >= fewest_fields;
            let rows = (start..lines.len()).filter(|&at| is_row(&lines[at]));
            choices.push(Vec::from_iter(rows.take(height)));
        }
    }
    choices.retain(|rows| {
        rows.len() == height && rows[0] <= last_start && !lines[rows[0]].text.is_empty()
    });
    choices.dedup();
    choices
}

/// A whole grid on one line: a field for each cell, a word for each row as in `XX./.../..X`, or one word.
fn on_one_line<'a>(line: &Line<'a>, rules: &Rules) -> Option<Grid<'a>> {
    let area = rules.grid().area();
    let is_key = |word: &&str| word.chars().all(char::is_lowercase) && has_prose(word);
    let rows = words(line.text).flat_map(|word| word.split('/')).filter(|word| !is_key(word));
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(signs(row))));
    let are_rows = [1, rules.size(), area].contains(&rows.len())
        && rows.iter().all(|row| row.len() * rows.len() == area);
    let marks = if are_rows { rows.concat() } else { line.fields.clone() };
    (marks.len() == area).then_some(Grid { lines: 1, marks: Ok(marks), axes: [None; 2], score: 1 })
}

/// A guess at where the cells of a grid are.
#[derive(Clone, Copy)]
struct Block<'a, 'b> {
    lines: &'b [Line<'a>],
    /// The indices of the lines that are its rows.
    rows: &'b [usize],
    /// The cells are `width` fields from the field `left` on.
    left: usize,
    width: usize,
    /// The margin and the pitch, if the lines are cut by position and not at separators.
    position: Option<(usize, usize)>,
    /// The column labels in the first line.
    header: Option<Labels>,
    earlier: (Axes, bool),
    rules: &'b Rules,
}

impl<'a> Block<'a, '_> {
    /// The grid with each choice of column labels: those above it, below it, or of the grid before.
    fn grids(self) -> Option<Vec<Grid<'a>>> {
        let cells = self.left..self.left + self.width;
        let fields = self.rows.iter().map(|&at| self.row(at)).collect::<Option<Vec<_>>>()?;
        let may_have_gaps =
            self.position.is_some() || fields.iter().any(|row| (1..cells.end).contains(&row.len()));
        let empty = if may_have_gaps { GAP } else { "" };
        let marks = Vec::from_iter(
            fields.iter().flat_map(|row| cells.clone().map(|at| field(row, at, empty))),
        );
        let side = side_labels(&fields, cells.clone(), &marks)?;
        // Gaps must be the water, or else they are cells that were forgotten.
        let gaps = marks.iter().filter(|&&mark| mark == GAP).count();
        if (1..=marks.len() / 2).contains(&gaps)
            || side.is_none() && self.misjudges_a_filler(&marks, empty)
        {
            return None;
        }
        // Only a margin or the labels can tell spaces that indent from spaces that are water.
        let is_anchored = self.position.is_none_or(|(margin, _)| {
            gaps == 0
                || fields.iter().all(|row| [0, cells.end].map(|at| field(row, at, "")) != ["", ""])
                || margin == 0 && fields.iter().all(|row| row.len() <= cells.end)
        });
        let grid = |top: Option<Labels>, top_line: Option<usize>, last: usize| {
            let above = top_line.and_then(|at| self.fields(at)).unwrap_or_default();
            let is_in_line = above.get(cells.clone()).map(|above| Labels::of(above).is_some());
            let score = 1 + top_line.map_or(0, |_| if is_in_line == Some(false) { 1 } else { 2 });
            let (axes, marks) = ([side, top], self.in_reading_order(&marks, [side, top])?);
            (is_anchored || is_in_line == Some(true)).then_some(Grid {
                lines: last + 1,
                marks,
                axes,
                score,
            })
        };
        let last = *self.rows.last()?;
        let below = (last + 1..self.lines.len())
            .find(|&at| !self.lines[at].is_filler || self.lines[at].text.is_empty());
        let footer =
            below.and_then(|at| Some((header(&self.lines[at], self.width, self.rules)?, at)));
        let footer = footer.filter(|footer| self.header.is_none_or(|header| header == footer.0));
        // The grids of a table share its header. After a blank line or a title, that is only one guess.
        let ([earlier_side, earlier_top], is_stacked) = self.earlier;
        let shared = earlier_top.filter(|_| self.header.is_none() && earlier_side == side);
        let grids = [
            (shared.is_none() || !is_stacked)
                .then(|| grid(self.header, self.header.map(|_| 0), last)),
            shared.map(|_| grid(shared, None, last)),
            footer.map(|(labels, at)| grid(Some(labels), Some(at), at)),
        ];
        Some(grids.into_iter().flatten().flatten().collect())
    }

    fn fields(self, line: usize) -> Option<Vec<&'a str>> {
        match self.position {
            Some((margin, pitch)) => self.lines[line].fields_by_position(margin, pitch, self.width),
            None => Some(self.lines[line].fields.clone()),
        }
    }

    /// The fields of a row. It may stop short only if it is blank, or its empty cells at the end were dropped.
    fn row(self, line: usize) -> Option<Vec<&'a str>> {
        let (text, fields) = (self.lines[line].text, self.fields(line)?);
        let is_trimmed = fields.last().is_some_and(|last| !last.is_empty())
            && (self.position.is_some() || !text.contains(' '));
        match text {
            "" => Some(Vec::new()),
            _ => (fields.len() >= self.left + self.width || is_trimmed).then_some(fields),
        }
    }

    /// Whether a filler at either end is not drawn like the water of the other rows, or a skipped one is.
    fn misjudges_a_filler(self, marks: &[&str], empty: &str) -> bool {
        let (first, last) = (self.rows[0], self.rows[self.rows.len() - 1]);
        let others = self
            .rows
            .iter()
            .zip(marks.chunks(self.width))
            .filter(|row| !self.lines[*row.0].is_filler);
        let is_like_water = |line: usize| {
            let row = self.row(line).filter(|row| !row.is_empty() || empty == GAP);
            row.is_some_and(|row| {
                others.clone().any(|other| other.1.contains(&field(&row, self.left, empty)))
            })
        };
        let is_used = |sign| others.clone().any(|other| self.lines[*other.0].text.contains(sign));
        let is_own = |at: usize| is_like_water(at) && self.lines[at].text.starts_with(is_used);
        let mut skipped = (first..last).filter(|at| !self.rows.contains(at));
        [first, last].iter().any(|&at| self.lines[at].is_filler && !is_own(at))
            || skipped.any(is_like_water)
    }

    /// Moves each mark to the cell that its labels name. `None` if the grid is another board's.
    fn in_reading_order(
        self,
        drawn: &[&'a str],
        axes: Axes,
    ) -> Option<Result<Vec<&'a str>, String>> {
        let (height, width) = (self.rows.len(), self.width);
        let is_transposed =
            axes.map(|axis| axis.is_some_and(|axis| axis.are_letters)) == [false, true];
        if self.rules.width() != if is_transposed { height } else { width } {
            let cause = "letters name the rows, wherever they are drawn";
            return is_transposed
                .then(|| Err(format!("{cause}, so this board has size {width}x{height}")));
        }
        let place = |axis: usize, at: usize| match axes[axis].is_some_and(|axis| axis.is_reversed) {
            true => [height, width][axis] - 1 - at,
            false => at,
        };
        let mark = |at: usize| {
            let (down, across) =
                if is_transposed { (at % height, at / height) } else { (at / width, at % width) };
            drawn[place(0, down) * width + place(1, across)]
        };
        Some(Ok((0..drawn.len()).map(mark).collect()))
    }
}

/// A field of a row, or `empty` if it is empty or missing.
fn field<'a>(row: &[&'a str], at: usize, empty: &'a str) -> &'a str {
    row.get(at).copied().filter(|field| !field.is_empty()).unwrap_or(empty)
}

/// The labels among the fields beside the `cells`, if there are any. The outer `None` means that
/// something stands there that might be a cell.
fn side_labels(
    fields: &[Vec<&str>],
    cells: Range<usize>,
    marks: &[&str],
) -> Option<Option<Labels>> {
    let is_foreign = |field: &str| {
        let shares_a_sign = || signs(field).any(|sign| sign != GAP && marks.contains(&sign));
        !marks.contains(&field) && (has_prose(field) || !shares_a_sign())
    };
    let begins_note =
        |field: &str| (has_prose(field) || field.starts_with(['#', '<', '←'])) && is_foreign(field);
    let notes = Vec::from_iter(
        fields.iter().map(|row| (cells.end..row.len()).find(|&at| begins_note(row[at]))),
    );
    let mut found = None::<Labels>;
    for at in (0..cells.start).chain(cells.end..fields.iter().map(Vec::len).max()?) {
        let column = Vec::from_iter(fields.iter().map(|row| field(row, at, "")));
        // A `#` on the left alone comments the grid out.
        let is_frame = column.iter().all(|&field| field == column[0])
            && is_foreign(column[0])
            && (column[0] != "#" || fields[0].len() > cells.end);
        let is_harmless = |(field, note): (&&str, &Option<usize>)| {
            words(field).next().is_none() || note.is_some_and(|note| note <= at)
        };
        match (Labels::of(&column), found) {
            // Labels may stand on both sides, or a table's index beside the letters.
            (Some(labels), Some(other)) if labels.is_reversed != other.is_reversed => return None,
            (Some(labels), _) => found = found.filter(|other| other.are_letters).or(Some(labels)),
            _ if is_frame || column.iter().zip(&notes).all(is_harmless) => {}
            _ => return None,
        }
    }
    Some(found)
}

/// Says why no grid begins with the first of these lines, and on which line.
pub(super) fn why_none(lines: &[Line], rules: &Rules, advice: &str) -> ParseError {
    let (height, width) = (rules.size(), rules.width());
    let rows_from = |start: usize| {
        let rows = lines[start..].iter().take_while(|line| !line.text.is_empty());
        Vec::from_iter(
            rows.filter(|line| !line.is_filler || line.fields.len() >= width).take(height),
        )
    };
    let are_labelled = |rows: &[&Line]| {
        rows.len() == height.max(2)
            && Labels::of(&Vec::from_iter(rows.iter().map(|row| field(&row.fields, 0, ""))))
                .is_some()
    };
    let has_header = header(&lines[0], width, rules).is_some()
        || !are_labelled(&rows_from(0)) && are_labelled(&rows_from(1));
    let rows = rows_from(has_header.into());
    let has_labels = are_labelled(&rows);
    let cells = |row: &Line| match &row.fields[usize::from(has_labels)..] {
        [word] => signs(word).count(),
        fields => fields.len(),
    };
    let (line, fault) = match rows.iter().find(|row| cells(row) != width) {
        Some(row) => (*row, format!("as a row it has {}", counted(cells(row) as u64, "cell"))),
        None if rows.len() < height => {
            (&lines[0], format!("the grid here has {}", counted(rows.len() as u64, "row")))
        }
        None => (&lines[0], "the rows or their labels do not match".into()),
    };
    let text = quoted(line.text.trim());
    (
        line.number,
        format!("{text} is no title, and fits no {height}x{width} grid: {fault}. {advice}"),
    )
}
