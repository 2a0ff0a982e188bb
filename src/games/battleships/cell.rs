//! Cells and ships, and how cells are spelled.

use std::fmt;

use crate::text::quoted;

/// A cell of the board. It is displayed as players say it: row 2, column 6 is `c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cells of a board in reading order.
    pub(crate) fn all(size: usize) -> impl Iterator<Item = Self> + Clone {
        (0..size * size).map(move |index| Self { row: index / size, column: index % size })
    }

    /// Its place in reading order.
    #[inline(always)]
    pub(crate) fn index(self, size: usize) -> usize {
        self.row * size + self.column
    }

    /// Reads a cell in any letter case and with any spaces, or says why it is none.
    pub(crate) fn parse(line: &[u8], size: usize) -> Result<Self, String> {
        let text = str::from_utf8(line).map_err(|_| "that is not UTF-8 text")?.trim();
        let packed: String = text.split_whitespace().flat_map(str::chars).collect();
        let digits = packed.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let letters = &packed[..packed.len() - digits.len()];
        if letters.is_empty() || digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            let what = if text.is_empty() { "an empty line".into() } else { quoted(text) };
            return Err(format!(
                "{what} is not a cell: give a row letter and a column number, like a1"
            ));
        }
        let add_letter = |row: usize, letter: u8| {
            row.saturating_mul(26)
                .saturating_add(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
        };
        let row = letters.bytes().fold(0, add_letter);
        if row > size {
            let last = row_label(size - 1);
            return Err(format!("{} is off the board: rows are a to {last}", quoted(text)));
        }
        match digits.parse::<usize>() {
            Ok(column) if (1..=size).contains(&column) => {
                Ok(Self { row: row - 1, column: column - 1 })
            }
            _ => Err(format!("{} is off the board: columns are 1 to {size}", quoted(text))),
        }
    }
}

/// `a` to `z`, then `aa`, `ab` and so on.
pub(super) fn row_label(row: usize) -> String {
    let mut label = if row < 26 { String::new() } else { row_label(row / 26 - 1) };
    label.push(char::from(b'a' + (row % 26) as u8));
    label
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", row_label(self.row), self.column as u128 + 1)
    }
}

/// A ship in its place. One of a single cell never lies down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ship {
    pub length: u8,
    pub top: u8,
    pub left: u8,
    pub down: bool,
}

impl Ship {
    #[inline(always)]
    pub fn new(length: usize, bow: Cell, down: bool) -> Self {
        Self { length: length as u8, top: bow.row as u8, left: bow.column as u8, down }
    }

    #[inline(always)]
    pub fn bow(self) -> Cell {
        Cell { row: self.top.into(), column: self.left.into() }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Cell { row, column } = self.bow();
        (0..self.length.into()).map(move |along: usize| match self.down {
            true => Cell { row: row + along, column },
            false => Cell { row, column: column + along },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_reads_back() {
        for cell in Cell::all(100) {
            assert_eq!(Cell::parse(cell.to_string().as_bytes(), 100), Ok(cell));
        }
        assert_eq!([0, 25, 26, 27, 99].map(row_label), ["a", "z", "aa", "ab", "cv"]);
        assert_eq!(Cell::parse(b" A 10\r\n", 10), Ok(Cell { row: 0, column: 9 }));
    }

    #[test]
    fn what_is_no_cell_gets_its_reason() {
        let cases: [(&[u8], _); 8] = [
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
            assert!(Cell::parse(line, 10).unwrap_err().contains(reason), "{reason}");
        }
    }
}
