//! `parity`: like `hunt`, but it searches only every n-th diagonal, where n is the length of the
//! shortest ship afloat. One-cell ships wait until the longer ones are sunk.

use std::hint::select_unpredictable;

use super::hunt::SearchArea;
use crate::battleships::bitboard::SquareSet;
use crate::battleships::geometry::Grid;
use crate::battleships::knowledge::Knowledge;

/// A *lattice* is every n-th diagonal. Any of the n lattices meets every position of a ship of
/// length n.
pub(in crate::battleships) struct SmallestLattice<B> {
    /// By spacing, made on first use.
    lattices: Vec<Vec<B>>,
    area: B,
    /// Room to work in.
    spare: B,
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
    fn new(grid: Grid) -> Self {
        Self { lattices: Vec::new(), area: B::empty(grid), spare: B::empty(grid) }
    }

    #[inline(always)]
    fn squares<'a>(&'a mut self, known: &'a Knowledge<B>) -> &'a B {
        let Some(length) = known.afloat.shortest_beyond(1) else { return &known.possible };
        if self.lattices.get(length).is_none_or(Vec::is_empty) {
            self.make_lattices(known.grid, length);
        }
        self.area.clone_from(&known.possible);
        self.area.keep_room_for(length, &mut self.spare);
        let (mut smallest, mut fewest) = (&known.board, usize::MAX);
        for lattice in &self.lattices[length] {
            let squares = lattice.shared_with(&self.area);
            (smallest, fewest) =
                select_unpredictable(squares < fewest, (lattice, squares), (smallest, fewest));
        }
        self.area &= smallest;
        if fewest == 0 { &known.possible } else { &self.area }
    }
}
