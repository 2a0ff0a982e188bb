//! One line of a file of grids, as cells.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::battleships::geometry::row_label;

/// What stands in a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    /// Marks are the same if this is.
    text: u64,
    pub is_water: bool,
    /// As a label: the number that it is, or that of its letters from 1.
    count: Option<u8>,
}

impl Mark {
    fn of(text: &str) -> Self {
        let number = text.trim_end_matches([':', ')', '.']).parse::<f64>().ok();
        let letters = text.trim_end_matches([':', ')', '.']);
        let count = match letters.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => {
                Some(letter.to_ascii_lowercase() - b'a' + 1)
            }
            [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => (27..=100)
                .find(|&count| row_label(usize::from(count) - 1).eq_ignore_ascii_case(letters)),
            _ => number.map(|number| number as u8),
        };
        let is_water = ["", ".", "~", "-", "_"].contains(&text) || number == Some(0.0);
        // `1` and `1.0` are one mark.
        let hash = number.map_or(FxBuildHasher.hash_one(text), |number| {
            FxBuildHasher.hash_one(number.to_bits())
        });
        Self { text: if text.is_empty() { 0 } else { hash | 1 }, is_water, count }
    }

    pub fn is_empty(self) -> bool {
        self.text == 0
    }
}

/// Whether these marks count up or down by one, as the labels of rows and columns do.
pub(super) fn are_labels(marks: impl Iterator<Item = Mark>) -> bool {
    let Some(counts) = marks.map(|mark| mark.count).collect::<Option<Vec<_>>>() else {
        return false;
    };
    // Ten is often written as 0, to keep a label one sign wide.
    let follows = |a: u8, b: u8| a.checked_add(1) == Some(b) || (a, b) == (9, 0);
    let rises = counts.array_windows().all(|&[a, b]| follows(a, b))
        && counts.first().is_some_and(|&first| first <= 1);
    rises
        || (counts.array_windows().all(|&[a, b]| follows(b, a))
            && counts.last().is_some_and(|&last| last <= 1))
}

/// A line with about as many cells as a row of the board.
pub(super) struct Row {
    pub number: u64,
    pub marks: Vec<Mark>,
    /// It could also be a title, the labels of the columns, or a line between grids.
    pub may_be_none: bool,
}

pub(super) enum Line {
    Row(Row),
    /// It has so many cells.
    RowOfAnotherBoard(usize),
    /// A line of a table's frame.
    Border,
    /// Or a blank line.
    Title,
}

impl Line {
    pub fn of(number: u64, text: &str, columns: usize) -> Self {
        if text.contains("--")
            && text.contains('|')
            && text.chars().all(|sign| "|-+: ".contains(sign))
            && text.len() > 2 * columns
        {
            return Self::Border;
        }
        // A bar may also be a ship's mark, or the frame at each end of a row.
        let has_bars = text.matches('|').count() >= columns.max(4) - 1 && text.len() > columns + 2;
        let delimiter = ['\t', ';', ',']
            .into_iter()
            .find(|&sign| text.contains(sign))
            .or(has_bars.then_some('|'));
        let text = text
            .trim()
            .strip_prefix('|')
            .and_then(|text| text.strip_suffix('|'))
            .filter(|_| has_bars)
            .unwrap_or(text);
        let cells = |text: &str| match delimiter {
            Some(sign) => parted(text, sign, columns),
            None => spaced(text, columns),
        };
        let mut marks = cells(text);
        if !(columns..=columns + 1).contains(&marks.len()) && text.contains(FRAME) {
            marks = cells(&text.replace(FRAME, " "));
        }
        let filled = || marks.iter().copied().filter(|mark| !mark.is_empty());
        let used = marks.iter().rposition(|mark| !mark.is_empty()).map_or(0, |last| last + 1);
        let is_title = if delimiter.is_some() {
            filled().count() <= 1 && (used <= 1 || has_a_word(text))
        } else {
            has_a_word(text)
        };
        let is_rule = filled().all(|mark| Some(mark) == filled().next())
            && !text.contains(['.', '0'])
            && filled().count() == marks.len();
        if marks.len() >= columns && used <= columns + 2 {
            let may_be_none = is_title
                || is_rule
                || are_labels(filled())
                || is_header_run_together(text, columns);
            Self::Row(Row { number, marks, may_be_none })
        } else if text.contains(|sign| "-=─".contains(sign))
            && !text.contains(char::is_alphanumeric)
            && !text.contains(['.', '#', '*'])
        {
            Self::Border
        } else if !is_title
            && !is_rule
            && !has_a_word(text)
            && marks.len() >= 3
            && 2 * marks.iter().filter(|mark| mark.is_water).count() >= marks.len()
        {
            Self::RowOfAnotherBoard(marks.len())
        } else {
            Self::Title
        }
    }
}

const FRAME: [char; 4] = ['|', '│', '[', ']'];

fn parted(text: &str, delimiter: char, columns: usize) -> Vec<Mark> {
    let unquoted = |cell: &str| {
        Mark::of(cell.trim_matches(|sign: char| sign.is_whitespace() || "\"'[]".contains(sign)))
    };
    let marks: Vec<_> = text.split(delimiter).map(unquoted).collect();
    // A tab may only indent a row, or part it from its label.
    match spaced(text, columns) {
        others if delimiter == '\t' && marks.len() < columns && others.len() >= columns => others,
        _ => marks,
    }
}

/// Cells that are parted by spaces or run together. Labels may stand apart from those, or not.
fn spaced(text: &str, columns: usize) -> Vec<Mark> {
    let words: Vec<_> = text.split_whitespace().map(|word| word.trim_matches('"')).collect();
    let signs = |word: &str| Vec::from_iter(word.split_inclusive(|_| true).map(Mark::of));
    let is_row = |word: &&str| word.chars().count() == columns;
    match words[..] {
        _ if words.len() >= columns => words.into_iter().map(Mark::of).collect(),
        _ if words.iter().any(is_row) => words
            .iter()
            .flat_map(|word| if is_row(word) { signs(word) } else { vec![Mark::of(word)] })
            .collect(),
        [word]
            if word.is_ascii()
                && word.len() == columns + 2
                && Mark::of(&word[..2]).count > Some(9) =>
        {
            [vec![Mark::of(&word[..2])], signs(&word[2..])].concat()
        }
        _ => words.into_iter().flat_map(signs).collect(),
    }
}

/// Three different letters in a row, which ships seldom spell.
fn has_a_word(text: &str) -> bool {
    let letters: Vec<_> = text.chars().collect();
    letters
        .array_windows()
        .any(|&[a, b, c]| [a, b, c].iter().all(|sign| sign.is_alphabetic()) && a != b && b != c)
}

/// `12345678910`.
fn is_header_run_together(text: &str, columns: usize) -> bool {
    columns >= 10 && text.trim().starts_with("12345678910")
}
