//! One game to step through. The page holds all of it, and its script only hides the moves to come.

use maud::{Markup, PreEscaped, html};

use super::boards::{self, Frame, HIT, MISS, Sign};
use super::{MOST_CELLS, note};
use crate::battleships::geometry::Grid;
use crate::battleships::{Answer, Replay};
use crate::results::Moves;
use crate::text::{grouped, list};
use crate::transcript::brief_lines;

/// The most cells in the heat maps of all the shots.
const MOST_HEAT: usize = 1_000_000;

const SHIP: Sign = Sign { class: "ship", text: "", meaning: "hidden ship" };
const LATEST: Sign = Sign { class: "fired", text: "", meaning: "this shot" };
const HEAT: Sign = Sign {
    class: "heat",
    text: "99",
    meaning: "how the strategy rated the cell before this shot, from 0 to 99",
};

pub(in crate::render) fn figures(game: &Moves) -> Vec<Markup> {
    let (stage, places) = match game {
        Moves::Battleships(rules, replay, maps) => (board(rules.grid(), replay, maps), Vec::new()),
        Moves::Ludo(rules, replay) => {
            let places =
                [rules.start()].into_iter().chain(replay.turns.iter().map(|turn| turn.field));
            (tracks(&["The piece"], rules.size()), places.map(|field| field.to_string()).collect())
        }
        Moves::Pix(rules, replay) => {
            let legs =
                replay.turns.chunks(2).filter_map(<[_]>::last).map(|turn| [turn.mat, turn.pat]);
            (
                tracks(&["Mat", "Pat"], rules.length()),
                [[0, 0]].into_iter().chain(legs).map(|both| list(both, " ")).collect(),
            )
        }
    };
    let is_wide = matches!(game, Moves::Battleships(rules, ..) if boards::is_wide(rules.grid()));
    let buttons = [
        ("first", "|‹", "First"),
        ("back", "‹", "Back"),
        ("next", "›", "Next"),
        ("last", "›|", "Last"),
    ];
    let stage = html! {
        figure #stage .wide[is_wide] {
            nav hidden {
                @for (id, sign, name) in buttons { button id=(id) type="button" aria-label=(name) title=(name) { (sign) } }
                span.quiet { "or the arrow keys" }
            }
            p #now aria-live="polite" {}
            (stage)
        }
    };
    let moves = html! {
        ul #moves .scroll data-places=(places.join(",")) { @for line in brief_lines(game) { li { (line) } } }
        script { (PreEscaped(include_str!("replay.js"))) }
    };
    vec![stage, moves]
}

/// The board with every shot. `maps` are the heat maps of the shots, if they were asked for.
fn board(grid: Grid, game: &Replay, maps: &[Vec<Option<u8>>]) -> Markup {
    let frame = Frame::of(grid, 2);
    let room = if grid.area() > MOST_CELLS { 0 } else { MOST_HEAT / grid.area() };
    let shown = &maps[..maps.len().min(room)];
    let spelled = |map: &Vec<Option<u8>>| {
        list(map.iter().map(|heat| heat.map_or(String::new(), |heat| heat.to_string())), " ")
    };
    let cells = html! {
        @if !shown.is_empty() {
            g #heat { @for cell in grid.cells() { g { (frame.shaded(cell, 0.0, "")) } } }
        }
        @for (at, shot) in game.shots.iter().enumerate() {
            g.shot data-heat=[shown.get(at).map(spelled)] {
                (frame.span("blank", shot.cell, shot.cell))
                (frame.sign(shot.cell, if shot.answer == Answer::Miss { MISS } else { HIT }))
            }
        }
        @for ship in &game.fleet { (frame.span(SHIP.class, ship.cells[0], ship.cells[ship.cells.len() - 1])) }
    };
    let key = [SHIP, HIT, MISS, LATEST].into_iter().chain(shown.first().map(|_| HEAT));
    html! {
        (frame.around("The board", cells))
        (boards::key(key))
        @if shown.len() < maps.len() {
            (note(&format!(
                "The heat maps after shot {} are left out, to keep the page small. --json FILE writes them all.",
                grouped(shown.len() as u64)
            )))
        }
    }
}

fn tracks(pieces: &[&str], last: u64) -> Markup {
    html! {
        svg viewBox={ "0 0 420 " (70 * pieces.len()) } data-last=(last) role="img" aria-label="The track" {
            @for (at, name) in pieces.iter().enumerate() {
                g transform={ "translate(20 " (42 + 70 * at) ")" } class={ "s" (at + 1) } {
                    text x="-14" y="-28" { (name) }
                    path.zero d="M0 0H380M0 -6V6M380 -6V6" {}
                    text.middle.quiet y="22" { "0" }
                    text.middle.quiet x="380" y="22" { (last) }
                    g.piece { circle r="7" {} text.middle y="-11" {} }
                }
            }
        }
    }
}
