//! What the reports say. Each is written once, to a [`Surface`] that is the terminal or a page.

// Imports point down this list.
pub(super) mod advice;
pub(super) mod exact;
pub(super) mod review;
pub(super) mod worst;

pub(super) mod batch;

pub(super) mod pairs;

pub(super) mod layout;
pub(super) mod sketches;

use std::io::{self, Write};

use crate::battleships::geometry::{Grid, Square};

/// What is written to it as bytes is running text.
pub(super) trait Surface: Write {
    fn heading(&mut self, game: &str, rules: &str) -> io::Result<()>;

    /// A line under a label. An empty label carries on the last.
    fn labelled(&mut self, label: &str, text: &str) -> io::Result<()>;

    fn table(&mut self, table: &Table) -> io::Result<()>;

    /// A board with a short text in each square.
    fn board(&mut self, grid: Grid, text: &dyn Fn(Square) -> String) -> io::Result<()>;

    /// One that can be pasted into a shell.
    fn command(&mut self, command: &str) -> io::Result<()>;

    /// A chart drawn in text. A page has plots instead.
    fn sketch(&mut self, draw: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()>;
}

pub(super) struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// By column: whether it holds numbers.
    pub is_numeric: Vec<bool>,
    /// If it was cut in the middle: the rows before the cut, and what to say there.
    pub cut: Option<(usize, String)>,
}
