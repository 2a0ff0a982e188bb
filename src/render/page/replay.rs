//! One game to step through. The page holds all of it, and its script only hides the moves to come.

use maud::{Markup, PreEscaped, html};

use super::boards::Frame;
use crate::battleships::geometry::Grid;
use crate::battleships::{Answer, Replay};
use crate::results::Moves;
use crate::text::list;
use crate::transcript::brief_lines;

pub(in crate::render) fn figures(game: &Moves) -> Vec<Markup> {
    let (stage, places) = match game {
        Moves::Battleships(rules, replay, _) => (board(rules.grid(), replay), Vec::new()),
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
    let buttons = [
        ("first", "|‹", "First"),
        ("back", "‹", "Back"),
        ("next", "›", "Next"),
        ("last", "›|", "Last"),
    ];
    let stage = html! {
        figure #stage {
            (stage)
            nav hidden {
                @for (id, sign, name) in buttons { button id=(id) type="button" aria-label=(name) title=(name) { (sign) } }
                span.quiet { "or the arrow keys" }
            }
            p #now aria-live="polite" {}
        }
    };
    let moves = html! {
        ul #moves data-places=(places.join(",")) { @for line in brief_lines(game) { li { (line) } } }
        script { (PreEscaped(include_str!("replay.js"))) }
    };
    vec![stage, moves]
}

fn board(grid: Grid, game: &Replay) -> Markup {
    let (frame, place) =
        (Frame::of(grid, 2), |cell: &crate::battleships::Cell| [cell.row, cell.column]);
    let cells = html! {
        @for shot in &game.shots {
            @let (at, is_hit) = (place(&shot.cell), shot.answer != Answer::Miss);
            g.shot { (frame.span(if is_hit { "hit" } else { "miss" }, at, at, None)) (frame.text(at, if is_hit { "X" } else { "•" })) }
        }
        @for ship in &game.fleet { (frame.span("ship", place(&ship.cells[0]), place(&ship.cells[ship.cells.len() - 1]), None)) }
    };
    frame.around("The board, with the hidden ships outlined", cells)
}

fn tracks(pieces: &[&str], last: u64) -> Markup {
    html! {
        svg viewBox={ "0 0 420 " (60 * pieces.len() + 10) } data-last=(last) role="img" aria-label="The track" {
            @for (at, name) in pieces.iter().enumerate() {
                g transform={ "translate(20 " (40 + 60 * at) ")" } class={ "s" (at + 1) } {
                    text x="-14" y="-24" { (name) }
                    path.zero d="M0 0H380M0 -6V6M380 -6V6" {}
                    text.middle.quiet y="22" { "0" }
                    text.middle.quiet x="380" y="22" { (last) }
                    g.piece { circle r="7" {} text.middle y="-11" {} }
                }
            }
        }
    }
}
