//! The board near a shot.

use std::array;
use std::sync::LazyLock;

use super::flag;
use crate::battleships::Cell;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Grid, Square};
use crate::battleships::inference::Evidence;

/// A *ring* is the squares that lie so far from a centre along one axis, and so far along the other.
const DISTANCES: [[usize; 2]; 9] =
    [[0, 1], [1, 1], [0, 2], [1, 2], [2, 2], [0, 3], [1, 3], [3, 3], [0, 4]];

/// For each centre, its ring at each of those distances.
static RINGS: LazyLock<[[SmallBoard; DISTANCES.len()]; SmallBoard::SQUARES]> =
    LazyLock::new(|| {
        let ring = |centre: Cell, [near, far]: [usize; 2]| {
            let on_ring = |cell: &Cell| {
                let apart = [cell.row.abs_diff(centre.row), cell.column.abs_diff(centre.column)];
                apart == [near, far] || apart == [far, near]
            };
            Grid::SMALL.cells().filter(on_ring).map(|cell| Grid::SMALL.square(cell)).collect()
        };
        array::from_fn(|index| {
            DISTANCES.map(|distances| ring(Grid::SMALL.cell(Square::new(index)), distances))
        })
    });

#[inline(always)]
pub(super) fn features(evidence: &Evidence, square: Square) -> [f32; 16] {
    let (rings, Cell { row, column }) = (&RINGS[square], Grid::SMALL.cell(square));
    let untried = |ring: usize| (rings[ring] & evidence.possible).len() as f32;
    let to_edge = |at: usize, length: usize| at.min(length - 1 - at).min(4) as f32;
    let (down, across) = (to_edge(row, evidence.grid.rows), to_edge(column, evidence.grid.columns));
    [
        untried(0) / 2.0 - 1.5,
        untried(1) / 2.0 - 1.0,
        untried(2) / 2.0 - 1.0,
        untried(3) / 3.0 - 1.5,
        untried(4) / 2.0 - 1.0,
        untried(5) / 2.0 - 1.0,
        untried(6) / 3.0 - 1.2,
        untried(7) / 2.0 - 0.7,
        untried(8) / 2.0 - 0.8,
        (rings[0] & evidence.open).len() as f32,
        (rings[2] & evidence.open).len() as f32,
        flag(down.min(across) == 0.0),
        flag(down == across),
        flag((down + across) as usize % 2 == 1),
        down.min(across) / 2.0 - 0.7,
        down.max(across) / 2.0 - 1.0,
    ]
}
