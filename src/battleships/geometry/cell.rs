//! Cells as people write them: a row's letters and a column's number.

use std::fmt;
use std::str::FromStr;

use super::{Grid, LARGEST_SIDE, Square};
use crate::error::{Error, Result};
use crate::text::quoted;

/// A cell of the board. It is displayed as players say it: row 2, column 6 is `c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub column: usize,
}

/// The label of a row: `a` to `z`, then `aa`, `ab` and so on.
pub(crate) fn row_label(row: usize) -> String {
    let mut label = if row < 26 { String::new() } else { row_label(row / 26 - 1) };
    label.push(char::from(b'a' + (row % 26) as u8));
    label
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", row_label(self.row), self.column as u128 + 1)
    }
}

/// Reads a cell of the largest board, such as `c7`, `C-7` or `7c`.
impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let grid = Grid::new(LARGEST_SIDE, LARGEST_SIDE);
        grid.parse_square(text.as_bytes()).map(|square| grid.cell(square)).map_err(Error::Invalid)
    }
}

impl Grid {
    /// Reads a cell in any letter case and with any spaces, or says why it is not on this board.
    pub fn parse_square(self, line: &[u8]) -> Result<Square, String> {
        let text = str::from_utf8(line).map_err(|_| "that is not UTF-8 text")?.trim();
        let packed: String = text.split_whitespace().flat_map(str::chars).collect();
        let Some((letters, digits)) = letters_and_digits(&packed) else {
            let what = if text.is_empty() { "an empty line".into() } else { quoted(text) };
            return Err(format!(
                "{what} is not a cell: give a row letter and a column number, like a1"
            ));
        };
        let add_letter = |row: usize, letter: u8| {
            let worth = usize::from(letter.to_ascii_lowercase() - b'a') + 1;
            row.saturating_mul(26).saturating_add(worth)
        };
        let row = letters.bytes().fold(0, add_letter);
        if row > self.rows {
            let last = row_label(self.rows - 1);
            return Err(format!("{} is off the board: rows are a to {last}", quoted(text)));
        }
        match digits.parse::<usize>() {
            Ok(column) if (1..=self.columns).contains(&column) => {
                Ok(self.square(Cell { row: row - 1, column: column - 1 }))
            }
            _ => {
                Err(format!("{} is off the board: columns are 1 to {}", quoted(text), self.columns))
            }
        }
    }
}

/// Splits a cell into its letters and its digits. Either may come first, and one separator between.
fn letters_and_digits(text: &str) -> Option<(&str, &str)> {
    let is_letter = |sign: char| sign.is_ascii_alphabetic();
    let is_digit = |sign: char| sign.is_ascii_digit();
    let is_first_kind = if text.starts_with(is_letter) { is_letter } else { is_digit };
    let (first, rest) = text.split_at(text.find(|sign| !is_first_kind(sign))?);
    let second = rest.strip_prefix(['-', ',', ':', ';', '/']).unwrap_or(rest);
    let is_cell = |&(letters, digits): &(&str, &str)| {
        !letters.is_empty()
            && !digits.is_empty()
            && letters.chars().all(is_letter)
            && digits.chars().all(is_digit)
    };
    [(first, second), (second, first)].into_iter().find(is_cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_reads_back() {
        for cell in Grid::new(100, 100).cells() {
            assert_eq!(cell.to_string().parse::<Cell>().unwrap(), cell);
        }
        assert_eq!([0, 25, 26, 27, 99].map(row_label), ["a", "z", "aa", "ab", "cv"]);
        for text in [" A 10\r\n", "10a", "A-10", "a,10", "10, a", "a:10"] {
            assert_eq!(text.parse::<Cell>().unwrap(), Cell { row: 0, column: 9 }, "{text}");
        }
    }

    #[test]
    fn what_is_no_cell_gets_its_reason() {
        let cases: [(&[u8], _); 10] = [
            (b"3 7", "a row letter and a column number, like a1"),
            (b"1a2", "is not a cell"),
            (b"a20", "columns are 1 to 10"),
            (b"a0", "columns are 1 to 10"),
            (b"a99999999999999999999999", "columns are 1 to 10"),
            (b"k1", "rows are a to j"),
            (b"zzzzzzzzzzzzzzzzzzzzzzzz1", "rows are a to j"),
            ("č1".as_bytes(), "'č1' is not a cell"),
            (b"\n", "an empty line"),
            (b"\xff1", "not UTF-8"),
        ];
        for (line, reason) in cases {
            assert!(Grid::SMALL.parse_square(line).unwrap_err().contains(reason), "{reason}");
        }
    }
}
