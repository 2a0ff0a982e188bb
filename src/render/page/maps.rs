//! Heat maps: of a board's cells, and of the matrix of strategies and hiders.

use maud::{Markup, html};

use super::boards::{self, Frame, HIT, MISS, Sign};
use super::plots::named;
use super::{MOST_CELLS, note};
use crate::battleships::geometry::Grid;
use crate::battleships::{Advice, Cell, Ship};
use crate::games::AnyRules;
use crate::results::{Heading, Matrix, Results, Solution};
use crate::text::counted;
use crate::transcript::battleships::Marks;

const MOST_MAPS: usize = 64;

const BEST: Sign = Sign { class: "best", text: "", meaning: "the best shot" };
const GOOD: Sign = Sign { class: "good", text: "", meaning: "the next best" };

/// The cells of a map of `shares`, which are in reading order, in percent. A sign stands in the place of a share.
fn cells(grid: Grid, shares: &[f64], sign: impl Fn(Cell) -> Option<Sign<'static>>) -> Markup {
    let (frame, all) = (Frame::of(grid, 3), || grid.cells().zip(shares));
    let highest = all().filter(|one| sign(one.0).is_none()).fold(1e-9, |high, one| one.1.max(high));
    let places = usize::from(highest < 0.0995);
    html! {
        @for (cell, share) in all() {
            @match sign(cell) {
                Some(sign) => (frame.sign(cell, sign)),
                None => (frame.shaded(cell, share / highest, &format!("{:.places$}", 100.0 * share))),
            }
        }
    }
}

fn figure(title: &str, grid: Grid, cells: Markup, key: Option<Markup>) -> Markup {
    html! {
        figure.wide[boards::is_wide(grid)] {
            figcaption { (title) }
            (Frame::of(grid, 3).around(title, cells))
            (key.unwrap_or_default())
        }
    }
}

/// As many maps as fit a page, and a note on the others. Each has its rules, its title and its shares.
fn fitting(heading: &Heading, all: Vec<(&AnyRules, String, &[f64])>) -> Vec<Markup> {
    let (count, mut room) = (all.len(), MOST_CELLS);
    let map = |(rules, title, shares): (&AnyRules, String, &[f64])| {
        let grid = rules.board()?.grid();
        room = room.checked_sub(grid.area())?;
        Some(figure(&named(heading, rules, title), grid, cells(grid, shares, |_| None), None))
    };
    let mut maps = Vec::from_iter(all.into_iter().take(MOST_MAPS).map_while(map));
    if maps.len() < count {
        let words = format!(
            "To stay small, this page shows {} of the {count} heat maps. The file of --heatmap has them all.",
            maps.len()
        );
        maps.insert(0, note(&words));
    }
    maps
}

pub(in crate::render) fn of_batch(results: &Results) -> Vec<Markup> {
    let mut all = Vec::new();
    for rivals in results.estimates.chunk_by(|a, b| a.rules() == b.rules()) {
        let counted = rivals.iter().filter_map(|one| Some((one, one.cells.as_ref()?)));
        all.extend(counted.clone().next().map(|(one, cells)| {
            (one.rules(), "Percent of games with a ship on the cell".into(), &cells.occupied[..])
        }));
        all.extend(counted.map(|(one, cells)| {
            let name = results.label_of(one);
            let title = format!("Percent of games in which {name} fires at the cell");
            (one.rules(), title, &cells.shot[..])
        }));
    }
    fitting(&results.heading, all)
}

pub(in crate::render) fn of_solutions(all: &[Solution]) -> Vec<Markup> {
    let heading = Heading::of(&Vec::from_iter(all.iter().map(Solution::rules)));
    let mapped = all.iter().filter(|one| !one.occupied.is_empty() && one.layouts != Some(0));
    let title = "The exact chance of a ship, in percent";
    fitting(&heading, mapped.map(|one| (one.rules(), title.into(), &one.occupied[..])).collect())
}

/// Where the hider put the ships of the fleets that a hunter was shown.
pub(in crate::render) fn of_past(rules: &AnyRules, past: &[Vec<Ship>]) -> Vec<Markup> {
    let Some(board) = rules.board().filter(|_| !past.is_empty()) else { return Vec::new() };
    let grid = board.grid();
    if grid.area() > MOST_CELLS {
        return vec![note("The map of the past fleets is left out, to keep the page small.")];
    }
    let mut shares = vec![0.0; grid.area()];
    for &cell in past.iter().flatten().flat_map(|ship| &ship.cells) {
        shares[grid.rank(grid.square(cell))] += 1.0 / past.len() as f64;
    }
    let fleets = counted(past.len() as u64, "past fleet");
    let title = format!("Percent of the {fleets} with a ship on the cell");
    vec![figure(&title, grid, cells(grid, &shares, |_| None), None)]
}

pub(in crate::render) fn of_advice(advice: &Advice) -> Markup {
    let grid = advice.rules.grid();
    let (frame, marks) = (Frame::of(grid, 3), Marks::of(grid, &advice.fired));
    let sign = |cell| marks.hit[grid.square(cell)].map(|is_hit| if is_hit { HIT } else { MISS });
    let cells = html! {
        (cells(grid, &advice.occupied, sign))
        @for (place, shot) in advice.shots.iter().enumerate().rev() {
            (frame.span(if place == 0 { BEST } else { GOOD }.class, shot.cell, shot.cell))
        }
    };
    let key = boards::key([BEST, GOOD, HIT, MISS]);
    figure("The chance of a ship, in percent", grid, cells, Some(key))
}

pub(super) fn of_matrix(results: &Results, matrix: &Matrix) -> Markup {
    let leads = Vec::from_iter(matrix.columns.iter().map(|column| results.lead(&column.field)));
    let cell = |column: usize, estimate: usize| {
        let (lead, one) = (&leads[column], &results.estimates[estimate]);
        let mut tied = lead.identical.iter().chain(&lead.unbeaten).peekable();
        let has_beaten_all = matrix.columns[column].unbeaten.is_empty();
        let sign = match one.id() == lead.leader.id() {
            true if tied.peek().is_some() => "=",
            true if has_beaten_all && matrix.columns[column].field.len() > 1 => "*",
            false if tied.any(|rival| rival.id() == one.id()) => "=",
            _ => "",
        };
        // Equal means get equal shades, and the shade fades fast enough to show a few percent.
        let strength = (lead.leader.score().mean / one.score().mean).min(1.0).powi(6);
        html! {
            td.shaded style={ "--shade:" (boards::opacity(strength)) } { (format!("{:.1}", one.score().mean)) b { (sign) } }
        }
    };
    let settings = results.settings_of(matrix);
    html! {
        figure.wide {
            figcaption { "Mean shots against each hider" @if !settings.is_empty() { ", " (settings) } }
            div.scroll { table {
                tr { th {} @for column in &matrix.columns { th { (column.hider) } } }
                @for row in &matrix.rows {
                    tr {
                        th.text { (results.label(&row.strategy)) }
                        @for (column, estimate) in row.cells.iter().enumerate() {
                            @match estimate { Some(estimate) => (cell(column, *estimate)), None => td {} }
                        }
                    }
                }
            } }
            (note("Fewer shots are better, and the strongest colour in a column is on its lowest mean. * marks a strategy that the paired tests show to be the best against that hider. = marks a tie for first place: the tests do not separate these."))
        }
    }
}
