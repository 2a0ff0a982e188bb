//! The shortest regular searches. A *lattice* is every n-th diagonal, in either direction.

use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Axis, Grid};

pub(super) struct Lattices {
    grid: Grid,
    /// The lattices of each spacing, which are made on first use.
    all: Vec<Vec<Bitboard>>,
}

impl Lattices {
    pub fn new(grid: Grid) -> Self {
        Self { grid, all: vec![Vec::new(); grid.longer_side() + 1] }
    }

    /// Splits the water that has room for such a ship into connected regions. In each it takes the
    /// lattices that have the fewest squares there, and returns all those squares.
    #[inline(always)]
    pub fn smallest(&mut self, water: &Bitboard, length: usize) -> Bitboard {
        if self.all[length].is_empty() {
            self.make(length);
        }
        let (mut roomy, mut smallest) = (water.with_room_for(length), Bitboard::empty(self.grid));
        while !roomy.is_empty() {
            let region = first_region(&roomy, self.grid);
            let sizes =
                self.all[length].iter().map(|lattice| (lattice.shared_with(&region), lattice));
            let fewest = sizes.clone().map(|(size, _)| size).min();
            for (_, lattice) in sizes.filter(|&(size, _)| Some(size) == fewest) {
                let mut part = region.clone();
                part &= lattice;
                smallest |= &part;
            }
            roomy -= &region;
        }
        smallest
    }

    #[cold]
    fn make(&mut self, spacing: usize) {
        let (grid, all) = (self.grid, &mut self.all[spacing]);
        all.resize(2 * spacing, Bitboard::empty(grid));
        for cell in grid.cells() {
            all[(cell.row + cell.column) % spacing].insert(grid.square(cell));
            all[spacing + (cell.row + grid.columns - cell.column) % spacing]
                .insert(grid.square(cell));
        }
    }
}

/// The squares that are connected to the first, by a flood fill.
#[inline(always)]
fn first_region(squares: &Bitboard, grid: Grid) -> Bitboard {
    let (mut left, mut fresh) = (squares.clone(), Vec::from_iter(squares.first()));
    fresh.iter().for_each(|&first| left.remove(first));
    while let Some(square) = fresh.pop() {
        for step in Axis::BOTH.map(|axis| axis.step(grid.stride)) {
            for side in [square.back(step), square.forward(step)] {
                if left.contains(side) {
                    left.remove(side);
                    fresh.push(side);
                }
            }
        }
    }
    let mut region = squares.clone();
    region -= &left;
    region
}
