//! Results as bytes: CSV tables, JSON, text for a terminal, and a page. Nothing here computes a figure.

// Imports point down this list.
mod reports;

mod page;
mod screen;

mod document;
mod sketches;

pub(crate) mod streamed;

pub(crate) mod csv;

use std::io::{self, BufWriter, Write};

pub(crate) use document::{Document, cell};
use maud::Markup;
pub use page::PageNotes;
pub(crate) use reports::game_review::add_costliest;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::games::Game;
use crate::results::Coverage;
use crate::text::keywords;

keywords! {
    /// An output of the command, which is displayed as the name of its flag.
    #[non_exhaustive]
    pub enum Table {
        /// The histograms, or the exact distributions.
        Csv = "csv",
        /// The worst layouts, one a line.
        Save = "save",
        /// A row for each combination of rules and strategy.
        Summary = "summary",
        /// A row for each strategy, the best first.
        Ranking = "ranking",
        /// A row for each pair of strategies, with its test.
        Pairs = "pairs",
        /// A row for each pair, with its chances in a two-player game.
        Duels = "duels",
        /// A row for each of the costliest shots of a review.
        Mistakes = "mistakes",
        /// A row for each cell of the board.
        HeatMap = "heatmap",
        /// A row for each game and strategy.
        PerGame = "per-game",
        /// A row for each shot.
        Moves = "moves",
        /// A row for each forfeited game, with the reason.
        Failures = "failures",
        /// The whole report as data.
        Json = "json",
        /// The whole report as one page.
        Html = "html",
    }
}

impl Table {
    /// Whether it is written while the games are played, and so only by [`Run::save_to`](crate::Run::save_to).
    pub fn is_streamed(self) -> bool {
        matches!(self, Self::PerGame | Self::Moves | Self::Failures)
    }
}

/// Any result that can be shown as the command shows it.
///
/// ```
/// use rollcast::{Batch, Report, Table, ludo};
///
/// let results = Batch::new(1000).run(ludo::Rules::default()).play()?;
/// let mut csv = Vec::new();
/// results.write(Table::Summary, &mut csv)?;
/// assert!(csv.starts_with(b"format,game,size,revision,seed,games,mean,"));
/// assert!(results.text().contains("A game takes"));
/// # Ok::<(), rollcast::Error>(())
/// ```
pub trait Report: Render {
    /// Writes one of its tables, or its JSON or page. It fails if it has no such table.
    fn write(&self, table: Table, out: &mut dyn Write) -> Result<()> {
        if !self.has(table)? {
            return Err(lacking(table));
        }
        let mut out = BufWriter::new(out);
        self.render(table, &PageNotes::default(), &mut out)?;
        Ok(out.flush()?)
    }

    /// The report as plain text.
    fn text(&self) -> String {
        self.document().text(false)
    }

    /// The report as text with a terminal's codes for bold and colour.
    fn styled_text(&self) -> String {
        self.document().text(true)
    }
}

/// What each kind of report supplies. Other crates cannot name this trait.
pub trait Render {
    fn seed(&self) -> Option<u64> {
        None
    }

    fn coverage(&self) -> Coverage<'_>;

    /// Whether this table is due. It fails if the report can never have such a table.
    fn has(&self, table: Table) -> Result<bool>;

    /// Writes a table that it has, or its JSON.
    fn write_data(&self, table: Table, out: &mut dyn Write) -> io::Result<()>;

    fn document(&self) -> Document;

    /// The plots of its page.
    fn figures(&self) -> Vec<Markup>;

    /// The heat maps at the end of its page.
    fn heat_maps(&self) -> Vec<Markup> {
        Vec::new()
    }

    fn render(&self, table: Table, notes: &PageNotes, out: &mut dyn Write) -> io::Result<()> {
        if table != Table::Html {
            return self.write_data(table, out);
        }
        let figures = [self.figures(), self.heat_maps()];
        let page = page::of(&self.document(), figures, &self.coverage().mark(), notes, self.seed());
        writeln!(out, "{page}")
    }
}

fn lacking(table: Table) -> Error {
    Error::Invalid(format!("these results have no table for `{table}`"))
}

/// Passes the JSON, the page and these tables, and refuses any other.
fn only(tables: &[Table], table: Table) -> Result<bool> {
    let has = tables.contains(&table) || matches!(table, Table::Json | Table::Html);
    if has { Ok(true) } else { Err(lacking(table)) }
}

/// Two structs, serialized as one that has the fields of both.
#[derive(Serialize)]
struct Joined<A, B> {
    #[serde(flatten)]
    a: A,
    #[serde(flatten)]
    b: B,
}

fn joined<A, B>(a: A, b: B) -> Joined<A, B> {
    Joined { a, b }
}

fn write_json(
    report: &(impl Render + Serialize),
    game: Game,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Head {
        version: &'static str,
        game: Game,
        #[serde(rename = "rollcast_coverage")]
        coverage: String,
    }
    let head =
        Head { version: env!("CARGO_PKG_VERSION"), game, coverage: report.coverage().mark() };
    // Tokens are tiny, and only a buffer of a known type takes them without a call each.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer_pretty(&mut out, &joined(head, report))?;
    writeln!(out)?;
    out.flush()
}

/// The [`Coverage::mark`] near the start of a JSON report or a page.
pub(crate) fn mark_in(text: &str) -> Option<&str> {
    text.split_once("\"rollcast_coverage\"")?.1.split('"').nth(1)
}
