//! Boards and heat maps as SVG.

use maud::{Markup, html};

use crate::battleships::geometry::{Grid, Square, row_label};

/// Labelled rows and columns of cells.
pub(super) struct Frame {
    rows: Vec<String>,
    columns: Vec<String>,
    /// Those of a cell.
    width: usize,
    margin: usize,
}

const HEIGHT: usize = 30;
/// About that of a letter.
const LETTER: usize = 8;

impl Frame {
    pub fn new(rows: Vec<String>, columns: Vec<String>, longest_text: usize) -> Self {
        let longest = |labels: &[String]| labels.iter().map(String::len).max().unwrap_or(0);
        let width = (LETTER * longest(&columns).max(longest_text) + 4).max(HEIGHT);
        Self { margin: LETTER * longest(&rows) + 12, rows, columns, width }
    }

    pub fn of(grid: Grid, longest_text: usize) -> Self {
        let columns = (1..=grid.columns).map(|column| column.to_string()).collect();
        Self::new((0..grid.rows).map(row_label).collect(), columns, longest_text)
    }

    /// A box over the cells from one row and column to another.
    pub fn span(
        &self,
        class: &str,
        [top, left]: [usize; 2],
        [bottom, right]: [usize; 2],
        shade: Option<f64>,
    ) -> Markup {
        let (x, y) = (self.margin + left * self.width, 20 + top * HEIGHT);
        let (width, height) = ((right + 1 - left) * self.width, (bottom + 1 - top) * HEIGHT);
        html! { rect class=(class) x=(x) y=(y) width=(width) height=(height) fill-opacity=[shade.map(|shade| format!("{shade:.2}"))] {} }
    }

    pub fn text(&self, [row, column]: [usize; 2], text: &str) -> Markup {
        html! { text x=(self.margin + column * self.width + self.width / 2) y=(40 + row * HEIGHT) { (text) } }
    }

    /// It shrinks to fit a phone only as far as it stays legible, and then scrolls.
    pub fn around(&self, name: &str, cells: Markup) -> Markup {
        let (width, height) =
            (self.margin + self.columns.len() * self.width + 2, 22 + self.rows.len() * HEIGHT);
        let whole = [self.rows.len() - 1, self.columns.len() - 1];
        let across = (1..self.rows.len())
            .map(|row| format!("M{} {}H{}", self.margin, 20 + row * HEIGHT, width - 2));
        let down = (1..self.columns.len())
            .map(|column| format!("M{} 20V{}", self.margin + column * self.width, height - 2));
        html! {
            div.scroll {
                svg.board viewBox={ "0 0 " (width) " " (height) } style={ "max-width:" (width * 6 / 5) "px;min-width:" (width * 2 / 3) "px" } role="img" aria-label=(name) {
                    @for (column, label) in self.columns.iter().enumerate() {
                        text.quiet x=(self.margin + column * self.width + self.width / 2) y="14" { (label) }
                    }
                    @for (row, label) in self.rows.iter().enumerate() {
                        text.quiet.end x=(self.margin - 6) y=(40 + row * HEIGHT) { (label) }
                    }
                    path.grid d=(String::from_iter(across.chain(down))) {}
                    (self.span("grid", [0, 0], whole, None))
                    (cells)
                }
            }
        }
    }

    /// `cell` gives a value, which shades it, and a text.
    pub fn heat_map(
        &self,
        title: &str,
        cell: &dyn Fn([usize; 2]) -> (Option<f64>, String),
    ) -> Markup {
        let places = (0..self.rows.len())
            .flat_map(|row| (0..self.columns.len()).map(move |column| [row, column]));
        let cells = Vec::from_iter(places.map(|place| (place, cell(place))));
        let values = cells.iter().filter_map(|(_, (value, _))| *value);
        let (low, high) =
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        let shaded = html! {
            @for (place, (value, text)) in &cells {
                @if let Some(value) = value { (self.span("heat", *place, *place, Some(0.04 + 0.6 * (value - low) / (high - low).max(1e-9)))) }
                (self.text(*place, text))
            }
        };
        html! { figure.wide[self.columns.len() > 14] { figcaption { (title) } (self.around(title, shaded)) } }
    }
}

/// Shares in percent. `sign` may stand in the place of one.
pub(super) fn shares(
    title: &str,
    grid: Grid,
    share: &dyn Fn(Square) -> f64,
    sign: &dyn Fn(Square) -> Option<&'static str>,
) -> Markup {
    let places =
        usize::from(grid.squares().all(|square| sign(square).is_some() || share(square) < 0.0995));
    Frame::of(grid, 3).heat_map(title, &|[row, column]| {
        let square = grid.square(crate::battleships::Cell { row, column });
        match sign(square) {
            Some(sign) => (None, sign.into()),
            None => (Some(share(square)), format!("{:.places$}", 100.0 * share(square))),
        }
    })
}

/// A board in the signs of the terminal.
pub(super) fn marked(grid: Grid, text: &dyn Fn(Square) -> String) -> Markup {
    let frame = Frame::of(grid, 2);
    let cells = html! {
        @for cell in grid.cells() {
            @let (place, text) = ([cell.row, cell.column], text(grid.square(cell)));
            @match text.as_str() {
                "?" => {}
                "." => (frame.text(place, "•")),
                sign => {
                    (frame.span(match sign { "!" => "fired", "*" => "better", _ => "hit" }, place, place, None))
                    (frame.text(place, sign))
                }
            }
        }
    };
    frame.around("A board", cells)
}
