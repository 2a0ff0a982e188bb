//! How near a ship lies to other ships.

use super::positions::PositionIndex;
use crate::battleships::geometry::{Grid, Halo, Hull, Square};

/// The water between two ships, narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::battleships) enum Gap {
    /// They share a cell, which no rules allow.
    Overlap,
    Side,
    Corner,
    OneCell,
    TwoCells,
    Wide,
}

impl Gap {
    pub const COUNT: usize = Self::ALL.len();
    pub const ALL: [Self; 6] =
        [Self::Overlap, Self::Side, Self::Corner, Self::OneCell, Self::TwoCells, Self::Wide];
    /// Ships whose nearest cells lie more rows or columns apart than this have a wide gap.
    const FARTHEST: usize = 3;

    /// The gap between a ship and the nearest of some others.
    #[inline]
    pub fn to_nearest(grid: Grid, ship: Hull, others: &[Hull]) -> Self {
        let gaps = others.iter().map(|&other| gap_between(ends(grid, ship), ends(grid, other)));
        gaps.min().map_or(Self::Wide, |gap| Self::ALL[usize::from(gap)])
    }

    /// The narrowest gap that the rules allow.
    pub fn narrowest(halo: Halo) -> Self {
        match halo {
            Halo::None => Self::Side,
            Halo::Sides => Self::Corner,
            Halo::Full => Self::OneCell,
        }
    }
}

/// The row and column of a ship's bow, and of its stern. Bytes let a vector hold many.
type Ends = [[u8; 2]; 2];

#[inline]
fn ends(grid: Grid, ship: Hull) -> Ends {
    let [bow, stern] = grid.ends(ship);
    [[bow.row as u8, bow.column as u8], [stern.row as u8, stern.column as u8]]
}

/// The gap between two ships, as `Gap as u8`.
#[inline(always)]
fn gap_between([bow, stern]: Ends, [other_bow, other_stern]: Ends) -> u8 {
    let apart = |axis: usize| {
        bow[axis].saturating_sub(other_stern[axis]) | other_bow[axis].saturating_sub(stern[axis])
    };
    let (rows, columns) = (apart(0), apart(1));
    rows.max(columns).min(Gap::FARTHEST as u8 + 1) + u8::from(rows + columns > 1)
}

/// For each square, the gaps to the two nearest ships, as `Gap as u8`. Squares off the board count as
/// overlapping, so the least value under a position is its gap, and says whether it is legal.
pub(in crate::battleships) struct GapMap {
    grid: Grid,
    rows: Vec<u8>,
    columns: Vec<u8>,
    empty_board: Vec<u8>,
    pub nearest: Vec<u8>,
    second_nearest: Vec<u8>,
    /// The number of the nearest ship.
    owners: Vec<u8>,
}

impl GapMap {
    pub fn new(index: &PositionIndex) -> Self {
        let mut empty_board = index.padded_board();
        index.grid.squares().for_each(|square| empty_board[square.index()] = Gap::Wide as u8);
        let cells = (0..index.sheet_length).map(|square| index.grid.cell(Square::new(square)));
        Self {
            grid: index.grid,
            rows: cells.clone().map(|cell| cell.row as u8).collect(),
            columns: cells.map(|cell| cell.column as u8).collect(),
            nearest: empty_board.clone(),
            second_nearest: empty_board.clone(),
            owners: index.padded_board(),
            empty_board,
        }
    }

    pub fn clear(&mut self) {
        self.nearest.copy_from_slice(&self.empty_board);
        self.second_nearest.copy_from_slice(&self.empty_board);
    }

    /// Puts the ship with this number on the board.
    pub fn add(&mut self, number: usize, ship: Hull) {
        let [bow, stern] = ends(self.grid, ship);
        let first = usize::from(bow[0]).saturating_sub(Gap::FARTHEST) * self.grid.stride;
        let end = (usize::from(stern[0]) + Gap::FARTHEST + 1) * self.grid.stride;
        let near = first..self.rows.len().min(first + (end - first).next_multiple_of(16));
        let cells = self.rows[near.clone()].iter().zip(&self.columns[near.clone()]);
        let gaps =
            self.nearest[near.clone()].iter_mut().zip(&mut self.second_nearest[near.clone()]);
        for (((&row, &column), (nearest, second)), owner) in
            cells.zip(gaps).zip(&mut self.owners[near])
        {
            let gap = gap_between([bow, stern], [[row, column]; 2]);
            *second = gap.max(*nearest).min(*second);
            *owner = if gap < *nearest { number as u8 } else { *owner };
            *nearest = gap.min(*nearest);
        }
    }

    /// Writes each square's gap to the nearest ship other than the one with this number.
    pub fn without(&self, number: usize, gaps: &mut [u8]) {
        let both = self.nearest.iter().zip(&self.second_nearest);
        for ((gap, &owner), (&nearest, &second)) in gaps.iter_mut().zip(&self.owners).zip(both) {
            *gap = if owner == number as u8 { second } else { nearest };
        }
    }
}
