//! A report as HTML.

use std::io::{self, Write};

use maud::{Markup, html};

use super::{boards, typeset};
use crate::battleships::geometry::{Grid, Square};
use crate::cli::reports::{Surface, Table};
use crate::text::harmless;

/// The boards of a page have no more cells than this in all.
const MOST_CELLS: usize = 30_000;

#[derive(Default)]
pub(super) struct Body {
    pub game: String,
    pub rules: String,
    blocks: Vec<Markup>,
    /// Running text that is in no block yet.
    text: Vec<u8>,
    cells: usize,
}

impl Body {
    fn end_text(&mut self) {
        let text = std::mem::take(&mut self.text);
        let text = typeset(&String::from_utf8_lossy(&text));
        let lines = text.lines().filter(|line| !line.is_empty());
        self.blocks.extend(lines.map(|line| html! { p { (line) } }));
    }

    fn add(&mut self, block: Markup) -> io::Result<()> {
        self.end_text();
        self.blocks.push(block);
        Ok(())
    }

    pub fn finish(mut self) -> Markup {
        self.end_text();
        html! { @for block in self.blocks { (block) } }
    }
}

impl Write for Body {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Surface for Body {
    fn heading(&mut self, game: &str, rules: &str) -> io::Result<()> {
        (self.game, self.rules) = (game.into(), rules.into());
        Ok(())
    }

    fn labelled(&mut self, label: &str, text: &str) -> io::Result<()> {
        // A command must stay as it is.
        let (words, command) = text.split_at(text.find("rollcast replay ").unwrap_or(text.len()));
        let command = html! { @if !command.is_empty() { code { (harmless(command)) } } };
        self.add(html! { p.labelled { b { (label) } span { (typeset(words)) (command) } } })
    }

    fn table(&mut self, Table { header, rows, is_numeric, cut }: &Table) -> io::Result<()> {
        self.add(html! {
            div.scroll { table {
                thead { tr { @for (name, &is_numeric) in header.iter().zip(is_numeric) { th.number[is_numeric] { (name) } } } }
                tbody { @for (at, row) in rows.iter().enumerate() {
                    @if let Some((_, words)) = cut.as_ref().filter(|cut| cut.0 == at) {
                        tr { td.quiet colspan=(header.len()) { (words) } }
                    }
                    tr { @for (text, &is_numeric) in row.iter().zip(is_numeric) { td.number[is_numeric] { (typeset(text)) } } }
                } }
            } }
        })
    }

    fn board(&mut self, grid: Grid, text: &dyn Fn(Square) -> String) -> io::Result<()> {
        self.cells += grid.area();
        if self.cells > MOST_CELLS { Ok(()) } else { self.add(boards::marked(grid, text)) }
    }

    fn command(&mut self, command: &str) -> io::Result<()> {
        self.add(html! { pre { (harmless(command)) } })
    }

    fn sketch(&mut self, _: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        Ok(())
    }
}
