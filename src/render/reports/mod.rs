//! Each kind of report: its tables, and what its text and its page say.

// Imports point down this list.
mod advice;
mod exact;
mod played_game;
mod worst;

mod batch;

pub(super) mod game_review;

use serde::Serialize;

use crate::battleships::Rules;

/// The columns of a cell in a heat map, which count from 1.
#[derive(Serialize)]
struct CellRow {
    row: usize,
    column: usize,
    occupied: f64,
}

/// A row for each cell, given its chance of a ship in reading order.
fn cell_rows(rules: &Rules, occupied: &[f64]) -> impl Iterator<Item = CellRow> {
    let cells = rules.grid().cells().zip(occupied);
    cells.map(|(cell, &occupied)| CellRow { row: cell.row + 1, column: cell.column + 1, occupied })
}
