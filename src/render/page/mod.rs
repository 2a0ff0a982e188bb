//! `--html`: a report as one page that needs no other file. `maud` escapes all text.

// Imports point down this list.
pub(super) mod plots;
pub(super) mod replay;

mod sweep;

mod boards;
mod charts;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Block, Document, TextTable};
use crate::text::harmless;

/// The boards of a page have no more cells than this in all.
const MOST_CELLS: usize = 30_000;

/// What a page says of itself.
#[derive(Clone, Debug, Default)]
pub struct PageNotes {
    /// Its heading, in place of the name of the game.
    pub title: Option<String>,
    /// The command that makes the page again. The page adds `--seed` to it.
    pub command: Option<String>,
}

/// `mark` says which games the page is about, and `seed` is that of games which were just played.
pub(super) fn of(
    doc: &Document,
    figures: Vec<Markup>,
    mark: &str,
    notes: &PageNotes,
    seed: Option<u64>,
) -> String {
    let title = notes.title.as_deref().map(harmless);
    let seed = seed.map(|seed| format!(" --seed {seed}")).unwrap_or_default();
    let (mut figures, mut room) = (Some(figures), MOST_CELLS);
    let blocks = doc.blocks.iter().map(|block| match block {
        Block::Figures => html! { div.figures { @for figure in figures.take().into_iter().flatten() { (figure) } } },
        Block::Board(grid, _) if grid.area() > room => html! { p.quiet { "This board is left out, to keep the page small." } },
        Block::Board(grid, cells) => {
            room -= grid.area();
            boards::marked(*grid, &|square| cells[grid.rank(square)].clone())
        }
        Block::Text(text) => html! { p { (typeset(text)) } },
        Block::Labelled { label, text, command } => html! {
            p.labelled { b { (label) } " " span { (typeset(&harmless(text))) @if let Some(command) = command { " " code { (harmless(command)) } } } }
        },
        Block::Table(text) => table(text),
        Block::Command(command) => html! { pre { (harmless(command)) } },
        Block::Gap | Block::Sketch(_) => html! {},
    });
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="rollcast";
                meta name="rollcast_coverage" content=(mark);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title.clone().unwrap_or(format!("{}: {}", doc.game, typeset(&doc.verdict)))) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1.game[title.is_none()] { (title.as_ref().unwrap_or(&doc.game)) }
                    p.verdict { (typeset(&doc.verdict)) }
                    p.quiet { @if title.is_some() { (doc.game) ": " } (doc.rules) br; (doc.scope) }
                }
                main { @for block in blocks { (block) } }
                footer {
                    p.quiet { "Made by rollcast " (env!("CARGO_PKG_VERSION")) "." @if notes.command.is_some() { " To make it again:" } }
                    @if let Some(command) = &notes.command { pre { (harmless(command)) (seed) } }
                }
            }
        }
    };
    page.into_string()
}

fn table(TextTable { header, rows, is_numeric, cut }: &TextTable) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for (name, &is_numeric) in header.iter().zip(is_numeric) { th.number[is_numeric] { (name) } } } }
            tbody { @for (at, row) in rows.iter().enumerate() {
                @if let Some((_, words)) = cut.as_ref().filter(|cut| cut.0 == at) {
                    tr { td.quiet colspan=(header.len()) { (words) } }
                }
                tr { @for (text, &is_numeric) in row.iter().zip(is_numeric) { td.number[is_numeric] { (typeset(text)) } } }
            } }
        } }
    }
}

/// Puts in the plus-minus sign, which a terminal may lack.
fn typeset(text: &str) -> String {
    text.replace("+-", "±")
}
