//! A document as text, with bold labels and aligned columns.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::document::{Block, Document, TextTable};
use crate::text::{harmless, list};
use crate::transcript::battleships::labelled_grid;

/// A longer table is cut in the middle.
const MOST_LINES: usize = 120;

impl Document {
    /// With `is_styled` the text has a terminal's codes for bold and colour.
    pub(crate) fn text(&self, is_styled: bool) -> String {
        let [bold, ink] = [Style::new().bold(), AnsiColor::Cyan.on_default()]
            .map(|style| if is_styled { style } else { Style::new() });
        let colon = if self.rules.is_empty() { "" } else { ": " };
        let head = [
            format!("{bold}{}{bold:#}{colon}{}", self.game, self.rules),
            self.scope.clone(),
            self.verdict.clone(),
        ];
        let mut lines = Vec::from_iter(
            head.into_iter().filter(|line| !self.game.is_empty() && !line.is_empty()),
        );
        for block in &self.blocks {
            match block {
                Block::Gap if lines.last().is_some_and(String::is_empty) => {}
                Block::Gap => lines.push(String::new()),
                Block::Text(text) | Block::Command(text) => lines.push(text.clone()),
                Block::Labelled { label, text, command } => {
                    let text = list([harmless(text)].iter().chain(command), " ");
                    lines.push(format!("{bold}{label:10}{bold:#} {text}"));
                }
                Block::Table(table) => lines.extend(aligned(table, bold)),
                Block::Board(grid, cells, _) => {
                    lines.extend(labelled_grid(*grid, |square| cells[grid.rank(square)].clone()))
                }
                Block::Sketch(sketch) => lines.extend(sketch.lines().map(|line| {
                    let (labels, bars) = line.split_at(
                        line.find(|sign| ('▁'..='▏').contains(&sign)).unwrap_or(line.len()),
                    );
                    if bars.is_empty() {
                        labels.into()
                    } else {
                        format!("{labels}{ink}{bars}{ink:#}")
                    }
                })),
                Block::Figures => {}
            }
        }
        lines.join("\n").trim_end().to_owned() + "\n"
    }
}

fn aligned(table: &TextTable, bold: Style) -> Vec<String> {
    let (TextTable { header, is_numeric, .. }, (rows, cut)) = (table, table.at_most(MOST_LINES));
    let all = || [header].into_iter().chain(rows.iter().copied());
    let widths = Vec::from_iter(
        (0..header.len()).map(|at| all().map(|row| row[at].width()).max().unwrap_or(0)),
    );
    let padded = |(at, text): (usize, &String)| {
        let padding = " ".repeat(widths[at] - text.width());
        if is_numeric[at] { padding + text } else { format!("{text}{padding}") }
    };
    let mut lines = Vec::from_iter(
        all().map(|row| list(row.iter().enumerate().map(padded), "  ").trim_end().to_owned()),
    );
    lines[0] = format!("{bold}{}{bold:#}", lines[0]);
    cut.into_iter().for_each(|words| lines.insert(1 + MOST_LINES / 2, words));
    lines
}
