//! The board near a shot.

use std::array;
use std::sync::LazyLock;

use crate::games::battleships::Cell;
use crate::games::battleships::strategy::inference::{Board, Position};

/// The cells of a ring lie so far from its centre along one axis and the other.
const DISTANCES: [[usize; 2]; 6] = [[0, 1], [1, 1], [0, 2], [1, 2], [2, 2], [0, 3]];

/// By centre.
static RINGS: LazyLock<[[Board; DISTANCES.len()]; Board::SPOTS]> = LazyLock::new(|| {
    let ring = |centre: Cell, [near, far]: [usize; 2]| {
        let on_ring = |cell: &Cell| {
            let apart = [cell.row.abs_diff(centre.row), cell.column.abs_diff(centre.column)];
            apart == [near, far] || apart == [far, near]
        };
        Cell::all(Board::SIDE).filter(on_ring).map(Board::spot).collect()
    };
    array::from_fn(|spot| DISTANCES.map(|distances| ring(Board::cell(spot), distances)))
});

#[inline(always)]
pub(super) fn features(position: &Position, spot: usize) -> [f32; 9] {
    let (rings, Cell { row, column }) = (&RINGS[spot], Board::cell(spot));
    let untried = |ring: usize| (rings[ring] & position.possible).count() as f32;
    let [down, across] = [row, column].map(|at| at.min(position.size - 1 - at).min(3) as f32);
    [
        untried(0) / 2.0 - 1.5,
        untried(1) / 2.0 - 1.0,
        untried(2) / 2.0 - 1.0,
        untried(3) / 3.0 - 1.5,
        untried(4) / 2.0 - 1.0,
        untried(5) / 2.0 - 1.0,
        (rings[0] & position.open).count() as f32,
        down.min(across) / 2.0 - 0.7,
        down.max(across) / 2.0 - 1.0,
    ]
}
