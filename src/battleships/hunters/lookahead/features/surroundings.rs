//! The board near a shot.

use std::array;
use std::sync::LazyLock;

use crate::battleships::Cell;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{Grid, Square};
use crate::battleships::inference::Evidence;

/// The squares of a ring lie so far from its centre along one axis and the other.
const DISTANCES: [[usize; 2]; 6] = [[0, 1], [1, 1], [0, 2], [1, 2], [2, 2], [0, 3]];

/// By centre.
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
pub(super) fn features(evidence: &Evidence, square: Square) -> [f32; 9] {
    let (rings, Cell { row, column }) = (&RINGS[square], Grid::SMALL.cell(square));
    let untried = |ring: usize| (rings[ring] & evidence.possible).len() as f32;
    let to_edge = |at: usize, length: usize| at.min(length - 1 - at).min(3) as f32;
    let (down, across) = (to_edge(row, evidence.grid.rows), to_edge(column, evidence.grid.columns));
    [
        untried(0) / 2.0 - 1.5,
        untried(1) / 2.0 - 1.0,
        untried(2) / 2.0 - 1.0,
        untried(3) / 3.0 - 1.5,
        untried(4) / 2.0 - 1.0,
        untried(5) / 2.0 - 1.0,
        (rings[0] & evidence.open).len() as f32,
        down.min(across) / 2.0 - 0.7,
        down.max(across) / 2.0 - 1.0,
    ]
}
