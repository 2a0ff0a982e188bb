//! What a report says, apart from how it looks. Each is built once, for the terminal and the page.

use std::fmt::Display;

use crate::battleships::geometry::{Grid, Square};
use crate::games::AnyRules;
use crate::results::Heading;
use crate::stats::Interval;
use crate::text::grouped;
use crate::value::describe;

/// The most rows that a table keeps, which a page shows. A longer one is cut in the middle.
pub(super) const MOST_ROWS: usize = 1000;

#[derive(Default)]
pub struct Document {
    pub(super) game: String,
    /// The settings that all its games have alike.
    pub(super) rules: String,
    /// Which games it is about, such as their seed and number.
    pub(super) scope: String,
    pub(super) verdict: String,
    pub(super) blocks: Vec<Block>,
}

pub(super) enum Block {
    /// A break between two sections.
    Gap,
    Text(String),
    /// A line under a label, perhaps with a command at its end. An empty label carries on the last.
    Labelled {
        label: String,
        text: String,
        command: Option<String>,
    },
    Table(TextTable),
    /// A board with a short text in each cell, in reading order.
    Board(Grid, Vec<String>, Signs),
    /// A command that can be pasted into a shell.
    Command(String),
    /// A chart drawn in text. A page has plots instead.
    Sketch(String),
    /// Where a page has its plots.
    Figures,
}

/// What the texts on a board stand for.
#[derive(Clone, Copy)]
pub(super) enum Signs {
    /// A letter for each ship, and `.` for water.
    Ships,
    /// `X` for a hit, `.` for a miss and `?` for an untried cell, with `!` for a shot and `*` for a better one.
    Shots,
}

pub(super) struct TextTable {
    pub header: Vec<String>,
    rows: Vec<Vec<String>>,
    /// For each column, whether it holds numbers.
    pub is_numeric: Vec<bool>,
    /// The number of rows before any were cut.
    count: usize,
    /// The flag that writes the whole table.
    whole: String,
}

impl TextTable {
    /// The rows to show, and what to say in their middle if some are left out.
    pub fn at_most(&self, most: usize) -> (Vec<&Vec<String>>, Option<String>) {
        let cut = (self.count > most).then(|| {
            let (more, whole) = (grouped((self.count - most) as u64), &self.whole);
            format!("... {more} more rows; run the command with {whole} FILE to get them all ...")
        });
        (first_and_last(&self.rows, most).collect(), cut)
    }
}

/// At most `most` items: half from the start, and half from the end.
fn first_and_last<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let (first, rest) = items.split_at(items.len().min(most / 2));
    first.iter().chain(&rest[rest.len().saturating_sub(most / 2)..])
}

/// The cells of a row, each under the name of its column.
pub(super) type Row = Vec<(String, String)>;

pub(crate) fn cell(column: &str, text: impl Display) -> (String, String) {
    (column.into(), text.to_string())
}

/// A cell that is empty for `None`.
pub(super) fn optional(column: &str, text: Option<impl Display>) -> (String, String) {
    (column.into(), text.map(|text| text.to_string()).unwrap_or_default())
}

impl Document {
    pub(super) fn new(heading: &Heading, scope: impl Display, verdict: &str) -> Self {
        let (game, rules) = (heading.game.to_string(), describe(&heading.shared));
        let (scope, verdict) = (scope.to_string(), verdict.into());
        let mut doc = Self { game, rules, scope, verdict, blocks: vec![Block::Gap] };
        for (number, list) in (1..).zip(&heading.long_lists) {
            doc.label(&format!("List {number}"), list);
        }
        doc.add(Block::Gap);
        doc
    }

    pub(super) fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub(super) fn say(&mut self, text: impl Display) {
        self.add(Block::Text(text.to_string()));
    }

    /// Begins a section with this sentence.
    pub(crate) fn section(&mut self, text: impl Display) {
        self.add(Block::Gap);
        self.say(text);
    }

    pub(super) fn label(&mut self, label: &str, text: impl Display) {
        self.add(Block::Labelled { label: label.into(), text: text.to_string(), command: None });
    }

    pub(super) fn board(&mut self, grid: Grid, signs: Signs, text: impl Fn(Square) -> String) {
        self.add(Block::Board(grid, grid.squares().map(text).collect(), signs));
    }

    /// Adds a table with a row for each item. Columns that are empty throughout are left out. If it
    /// is cut, it names the flag that writes it `whole`.
    pub(crate) fn table<T>(&mut self, items: &[T], whole: &str, row: impl Fn(&T) -> Row) {
        self.add_rows(first_and_last(items, MOST_ROWS).map(row).collect(), items.len(), whole);
    }

    fn add_rows(&mut self, shown: Vec<Row>, count: usize, whole: &str) {
        let Some(first) = shown.first() else { return };
        let used = Vec::from_iter(
            (0..first.len()).filter(|&at| shown.iter().any(|row| !row[at].1.is_empty())),
        );
        let is_number = |text: &str| !text.starts_with(char::is_alphabetic);
        self.add(Block::Table(TextTable {
            header: used.iter().map(|&at| first[at].0.clone()).collect(),
            rows: shown
                .iter()
                .map(|row| used.iter().map(|&at| row[at].1.clone()).collect())
                .collect(),
            is_numeric: used
                .iter()
                .map(|&at| {
                    first[at].0 != "strategy" && shown.iter().all(|row| is_number(&row[at].1))
                })
                .collect(),
            count,
            whole: whole.into(),
        }));
    }
}

/// The settings that tell these rules from the others under the heading.
pub(super) fn varying_cells(rules: &AnyRules, heading: &Heading) -> Row {
    heading.tell_apart(rules).into_iter().map(|(name, value)| cell(name, value)).collect()
}

/// Enough decimals to show two digits of the interval's width.
pub(super) fn decimals(interval: Option<Interval>) -> usize {
    interval.map_or(2, Interval::decimals)
}

/// `1.23 to 1.27`.
pub(super) fn ends(interval: Option<Interval>, decimals: usize) -> String {
    interval.map_or("undefined".into(), |interval| format!("{interval:.decimals$}"))
}

/// `equals` goes before a value that is given, not bounded.
pub(super) fn p_value(p: Option<f64>, equals: &str) -> String {
    match p {
        None => String::new(),
        Some(p) if p < 1e-15 => "< 1e-15".into(),
        Some(p) if p < 1e-3 => format!("{equals}{p:.1e}"),
        Some(p) => format!("{equals}{p:.3}"),
    }
}
