//! `--html`: a report as one page that needs no other file. `maud` escapes all text.

// Imports point down this list.
pub(super) mod plots;
pub(super) mod replay;

mod distributions;
pub(super) mod maps;
mod sweep;

mod boards;
mod charts;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Block, Document, MOST_ROWS, TextTable};
use crate::text::harmless;

/// The most cells in all the boards of a page, and again in all its heat maps.
const MOST_CELLS: usize = 20_000;
/// A table with more rows scrolls under its header.
const LONGEST_PLAIN_TABLE: usize = 70;

/// What a page says of itself.
#[derive(Clone, Debug, Default)]
pub struct PageNotes {
    /// Its heading, in place of the name of the game.
    pub title: Option<String>,
    /// The command that makes the page again. The page adds `--seed` to it.
    pub command: Option<String>,
}

/// The `plots` go where the document asks for them, and the heat `maps` after all else. `mark` says
/// which games the page is about, and `seed` is that of games which were just played.
pub(super) fn of(
    doc: &Document,
    [plots, maps]: [Vec<Markup>; 2],
    mark: &str,
    notes: &PageNotes,
    seed: Option<u64>,
) -> String {
    let title = notes.title.as_deref().map(harmless);
    let seed = seed.map(|seed| format!(" --seed {seed}")).unwrap_or_default();
    let mut room = MOST_CELLS;
    let blocks = doc.blocks.iter().map(|block| match block {
        Block::Figures => figures(&plots),
        Block::Board(grid, ..) if grid.area() > room => {
            note("This board is left out, to keep the page small.")
        }
        Block::Board(grid, cells, signs) => {
            room -= grid.area();
            boards::marked(*grid, cells, *signs)
        }
        Block::Text(text) => html! { p { (typeset(text)) } },
        Block::Labelled { label, text, command } => html! {
            p.labelled {
                b { (label) } " "
                span {
                    (typeset(text))
                    @if let Some(command) = command { " " code { (by_flags(command)) } }
                }
            }
        },
        Block::Table(text) => table(text),
        Block::Command(command) => html! { pre { (by_flags(command)) } },
        Block::Gap => html! { div.gap {} },
        Block::Sketch(_) => html! {},
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="rollcast";
                meta name="rollcast_coverage" content=(mark);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title.clone().unwrap_or(format!("{}: {}", doc.game, signed(&doc.verdict)))) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1.game[title.is_none()] { (title.as_ref().unwrap_or(&doc.game)) }
                    p.verdict.failed[doc.verdict.contains("FAILED")] { (signed(&doc.verdict)) }
                    div.quiet { @if title.is_some() { (doc.game) @if !doc.rules.is_empty() { ": " } } (doc.rules) }
                    div.quiet { (doc.scope) }
                }
                main {
                    @for block in blocks { (block) }
                    @if !maps.is_empty() { h2 { "Heat maps" } (figures(&maps)) }
                }
                footer {
                    p.quiet {
                        "Made by rollcast " (env!("CARGO_PKG_VERSION")) "."
                        @if notes.command.is_some() { " To make it again:" }
                    }
                    @if let Some(command) = &notes.command { pre { (by_flags(&format!("{command}{seed}"))) } }
                }
                script { (PreEscaped(include_str!("values.js"))) }
            }
        }
    };
    page.into_string()
}

fn figures(all: &[Markup]) -> Markup {
    html! { div.figures { @for figure in all { (figure) } } }
}

/// Small print, such as what a page leaves out.
fn note(text: &str) -> Markup {
    html! { p.note { (typeset(text)) } }
}

fn table(table: &TextTable) -> Markup {
    let (TextTable { header, is_numeric, .. }, (rows, cut)) = (table, table.at_most(MOST_ROWS));
    html! {
        div.scroll.long[rows.len() > LONGEST_PLAIN_TABLE] { table {
            thead { tr {
                @for (name, is_numeric) in header.iter().zip(is_numeric) { th.text[!is_numeric] { (name) } }
            } }
            tbody { @for (at, row) in rows.iter().enumerate() {
                @if let Some(words) = cut.as_ref().filter(|_| at == MOST_ROWS / 2) {
                    tr { td.quiet.text colspan=(header.len()) { (words) } }
                }
                tr { @for (text, is_numeric) in row.iter().zip(is_numeric) { td.text[!is_numeric] { (signed(text)) } } }
            } }
        } }
    }
}

/// Puts in the plus-minus sign, which a terminal may lack.
fn signed(text: &str) -> String {
    text.replace("+-", "±")
}

/// Keeps a browser from wrapping a line at a hyphen, as inside `--strategy`.
fn unbroken(text: &str) -> Markup {
    html! {
        @for (at, word) in harmless(text).split(' ').enumerate() {
            @if at > 0 { " " }
            @if word.contains('-') { span.word { (word) } } @else { (word) }
        }
    }
}

/// A command that wraps before a flag, rather than between the flag and its value.
fn by_flags(command: &str) -> Markup {
    let mut parts = command.split(" -");
    html! {
        (unbroken(parts.next().unwrap_or_default()))
        @for part in parts { " " span.word { (unbroken(&format!("-{part}"))) } }
    }
}

fn typeset(text: &str) -> Markup {
    unbroken(&signed(text))
}
