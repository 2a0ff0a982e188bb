//! `parity`: like `hunt`, but it searches only every n-th diagonal, where n is the length of the
//! shortest ship afloat. One-cell ships wait until the longer ones are sunk.

use super::hunt::SearchArea;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::Grid;
use crate::battleships::knowledge::Knowledge;

/// A *lattice* is every n-th diagonal. Any of the n lattices meets every position of a ship of
/// length n.
pub(in crate::battleships) struct SmallestLattice<B> {
    /// By spacing, made on first use.
    lattices: Vec<Vec<B>>,
}

impl<B> Default for SmallestLattice<B> {
    fn default() -> Self {
        Self { lattices: Vec::new() }
    }
}

impl<B: SquareSet> SmallestLattice<B> {
    #[cold]
    fn make_lattices(&mut self, grid: Grid, spacing: usize) {
        let mut lattices = vec![B::empty(grid); spacing];
        for cell in grid.cells() {
            lattices[(cell.row + cell.column) % spacing].insert(grid.square(cell));
        }
        self.lattices.resize(grid.longer_side() + 1, Vec::new());
        self.lattices[spacing] = lattices;
    }
}

impl<B: SquareSet> SearchArea<B> for SmallestLattice<B> {
    #[inline(always)]
    fn squares(&mut self, known: &Knowledge<B>) -> B {
        let Some(length) = known.afloat.shortest_beyond(1) else { return known.possible.clone() };
        if self.lattices.get(length).is_none_or(Vec::is_empty) {
            self.make_lattices(known.grid, length);
        }
        let mut roomy = known.possible.with_room_for(length);
        let (mut smallest, mut fewest) = (&known.board, roomy.len());
        for lattice in &self.lattices[length] {
            let squares = lattice.shared_with(&roomy);
            if squares < fewest {
                (smallest, fewest) = (lattice, squares);
            }
        }
        roomy &= smallest;
        if fewest == 0 { known.possible.clone() } else { roomy }
    }
}
