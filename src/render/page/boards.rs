//! Boards as SVG, and the keys to their signs.

use maud::{Markup, html};

use crate::battleships::Cell;
use crate::battleships::geometry::{Grid, row_label};
use crate::render::document::Signs;

/// How a cell is drawn, and what the key says of it.
#[derive(Clone, Copy)]
pub(super) struct Sign<'a> {
    pub class: &'a str,
    pub text: &'a str,
    pub meaning: &'a str,
}

pub(super) const HIT: Sign = Sign { class: "hit", text: "X", meaning: "hit" };
pub(super) const MISS: Sign = Sign { class: "miss", text: "•", meaning: "miss" };
const UNTRIED: Sign = Sign { class: "grid", text: "", meaning: "untried" };
const FIRED: Sign = Sign { class: "fired", text: "!", meaning: "the shot" };
const BETTER: Sign = Sign { class: "better", text: "*", meaning: "a better one" };
const SHIP: Sign = Sign { class: "hit", text: "A", meaning: "a ship, with a letter of its own" };
const WATER: Sign = Sign { meaning: "water", ..UNTRIED };

/// The height of a cell, and its least width.
const SIDE: usize = 30;
/// The height of the line of column numbers.
const TOP: usize = 20;
/// About the width of a letter.
const LETTER: usize = 8;

/// The rows and columns of a board, with their labels.
pub(super) struct Frame {
    grid: Grid,
    cell_width: usize,
    /// The width of the row labels.
    margin: usize,
}

impl Frame {
    pub fn of(grid: Grid, longest_text: usize) -> Self {
        let longest = longest_text.max(grid.columns.to_string().len());
        let margin = LETTER * row_label(grid.rows - 1).len() + 12;
        Self { grid, cell_width: (LETTER * longest + 4).max(SIDE), margin }
    }

    fn x(&self, column: usize) -> usize {
        self.margin + column * self.cell_width
    }

    fn y(&self, row: usize) -> usize {
        TOP + row * SIDE
    }

    /// A box from one cell to another below it or to its right.
    pub fn span(&self, class: &str, from: Cell, to: Cell) -> Markup {
        let (x, y) = (self.x(from.column), self.y(from.row));
        let (width, height) = (self.x(to.column + 1) - x, self.y(to.row + 1) - y);
        html! { rect class=(class) x=(x) y=(y) width=(width) height=(height) {} }
    }

    fn text(&self, Cell { row, column }: Cell, text: &str) -> Markup {
        html! { text x=(self.x(column) + self.cell_width / 2) y=(self.y(row) + 20) { (text) } }
    }

    pub fn sign(&self, cell: Cell, sign: Sign) -> Markup {
        html! { (self.span(sign.class, cell, cell)) (self.text(cell, sign.text)) }
    }

    /// A cell of a heat map, whose `strength` is from 0 to 1.
    pub fn shaded(&self, cell: Cell, strength: f64, text: &str) -> Markup {
        html! {
            rect.heat x=(self.x(cell.column)) y=(self.y(cell.row)) width=(self.cell_width) height=(SIDE)
                fill-opacity=(opacity(strength)) {}
            (self.text(cell, text))
        }
    }

    /// The whole board. It shrinks to fit a phone only as far as it stays legible, and then scrolls.
    pub fn around(&self, name: &str, cells: Markup) -> Markup {
        let Grid { rows, columns, .. } = self.grid;
        let (right, bottom) = (self.x(columns), self.y(rows));
        let across = (0..=rows).map(|row| format!("M{} {}H{right}", self.margin, self.y(row)));
        let down = (0..=columns).map(|column| format!("M{} {TOP}V{bottom}", self.x(column)));
        let widths = format!("max-width:{}px;min-width:{}px", right * 6 / 5, right * 2 / 3);
        html! {
            div.scroll {
                svg.board viewBox={ "0 0 " (right + 2) " " (bottom + 2) } style=(widths) role="img" aria-label=(name) {
                    @for column in 0..columns {
                        text.quiet x=(self.x(column) + self.cell_width / 2) y="14" { (column + 1) }
                    }
                    @for row in 0..rows {
                        text.quiet.end x=(self.margin - 6) y=(self.y(row) + 20) { (row_label(row)) }
                    }
                    path.grid d=(String::from_iter(across.chain(down))) {}
                    (cells)
                }
            }
        }
    }
}

/// The opacity of a shade from 0 to 1. Text can be read on the strongest.
pub(super) fn opacity(strength: f64) -> String {
    format!("{:.2}", 0.6 * strength)
}

/// Whether a board needs the whole width of the page.
pub(super) fn is_wide(grid: Grid) -> bool {
    grid.columns > 14
}

pub(super) fn key<'a>(signs: impl IntoIterator<Item = Sign<'a>>) -> Markup {
    html! {
        ul.key.signs { @for Sign { class, text, meaning } in signs {
            li {
                svg viewBox="-1 -1 24 24" aria-hidden="true" {
                    rect.grid width="22" height="22" {}
                    rect class=(class) width="22" height="22" fill-opacity=(opacity(1.0)) {}
                    text.middle x="11" y="16" { (text) }
                }
                (meaning)
            }
        } }
    }
}

/// A board of the terminal, whose `cells` are in reading order, with its key.
pub(super) fn marked(grid: Grid, cells: &[String], signs: Signs) -> Markup {
    let frame = Frame::of(grid, 2);
    let drawn = grid.cells().zip(cells).filter_map(|(cell, text)| {
        let sign = match (signs, text.as_str()) {
            (Signs::Ships, ".") | (Signs::Shots, "?") => return None,
            (Signs::Ships, text) => Sign { text, ..SHIP },
            (Signs::Shots, ".") => MISS,
            (Signs::Shots, "!") => FIRED,
            (Signs::Shots, "*") => BETTER,
            (Signs::Shots, _) => HIT,
        };
        Some(frame.sign(cell, sign))
    });
    let (name, all) = match signs {
        Signs::Ships => ("The layout", &[SHIP, WATER][..]),
        Signs::Shots => ("The board at that shot", &[FIRED, BETTER, HIT, MISS, UNTRIED][..]),
    };
    html! { figure { (frame.around(name, html! { @for sign in drawn { (sign) } })) (key(all.to_vec())) } }
}
