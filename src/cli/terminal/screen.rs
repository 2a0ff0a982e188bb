//! Reports as text, with bold labels and aligned columns.

use std::io::{self, Write};

use anstyle::Style;
use comfy_table::{CellAlignment, presets};

use crate::battleships::geometry::{Grid, Square};
use crate::cli::reports::{Surface, Table};
use crate::transcript::battleships::labelled_grid;

const BOLD: Style = Style::new().bold();

pub(in crate::cli) struct Screen<'a>(pub &'a mut dyn Write);

impl Write for Screen<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Surface for Screen<'_> {
    fn heading(&mut self, game: &str, rules: &str) -> io::Result<()> {
        let colon = if rules.is_empty() { "" } else { ": " };
        writeln!(self, "{BOLD}{game}{BOLD:#}{colon}{rules}")
    }

    fn labelled(&mut self, label: &str, text: &str) -> io::Result<()> {
        writeln!(self, "{BOLD}{label:10}{BOLD:#} {text}")
    }

    fn table(&mut self, Table { header, rows, is_numeric, cut }: &Table) -> io::Result<()> {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING).set_header(header).add_rows(rows);
        for (column, &is_numeric) in table.column_iter_mut().zip(is_numeric) {
            let alignment = if is_numeric { CellAlignment::Right } else { CellAlignment::Left };
            column.set_padding((0, 2)).set_cell_alignment(alignment);
        }
        for (number, line) in table.lines().enumerate() {
            let style = if number == 0 { BOLD } else { Style::new() };
            writeln!(self, "{style}{}{style:#}", line.trim_end())?;
            if let Some((_, words)) = cut.as_ref().filter(|cut| cut.0 == number) {
                writeln!(self, "{words}")?;
            }
        }
        Ok(())
    }

    fn board(&mut self, grid: Grid, text: &dyn Fn(Square) -> String) -> io::Result<()> {
        writeln!(self, "{}", labelled_grid(grid, text).join("\n"))
    }

    fn command(&mut self, command: &str) -> io::Result<()> {
        writeln!(self, "{command}")
    }

    fn sketch(&mut self, draw: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        draw(self)
    }
}
