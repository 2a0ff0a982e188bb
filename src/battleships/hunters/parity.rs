//! `parity`: like [`hunt`](super::hunt), but it searches only a *lattice*. That is every n-th
//! diagonal, where n is the length of the shortest ship afloat. Each of the n lattices meets every
//! position of such a ship, so it takes the one with the fewest squares left. Ships of one cell wait
//! until the longer ones are sunk.

use std::hint::select_unpredictable;

use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::Grid;
use crate::battleships::knowledge::Knowledge;

pub(in crate::battleships) struct Lattices<B> {
    /// The lattices of each spacing, which are made on first use.
    by_spacing: Vec<Vec<B>>,
    scratch: B,
}

impl<B: SquareSet> Lattices<B> {
    pub fn new(grid: Grid) -> Self {
        Self { by_spacing: vec![Vec::new(); grid.longer_side() + 1], scratch: B::empty(grid) }
    }

    #[cold]
    fn make(&mut self, grid: Grid, spacing: usize) {
        let mut lattices = vec![B::empty(grid); spacing];
        for cell in grid.cells() {
            lattices[(cell.row + cell.column) % spacing].insert(grid.square(cell));
        }
        self.by_spacing[spacing] = lattices;
    }

    /// Narrows `area`, which holds the possible squares, to those that `parity` searches.
    #[inline(always)]
    pub fn narrow(&mut self, area: &mut B, known: &Knowledge<B>) {
        let Some(length) = known.afloat.shortest_beyond(1) else { return };
        if self.by_spacing[length].is_empty() {
            self.make(known.grid, length);
        }
        area.keep_room_for(length, &mut self.scratch);
        let mut smallest = (usize::MAX, &known.board);
        for lattice in &self.by_spacing[length] {
            let squares = lattice.shared_with(area);
            smallest = select_unpredictable(squares < smallest.0, (squares, lattice), smallest);
        }
        match smallest {
            (0, _) => area.clone_from(&known.possible),
            (_, lattice) => *area &= lattice,
        }
    }
}
