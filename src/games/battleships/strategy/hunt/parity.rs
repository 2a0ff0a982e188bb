//! `parity`: like `hunt`, but it searches only every n-th diagonal, where n is the length of the
//! shortest ship afloat. One-cell ships wait until the longer ones are sunk.

use super::{Bits, Knowledge, Search};
use crate::games::battleships::Cell;

pub(in crate::games::battleships) struct Lattices<const W: usize> {
    /// By spacing, made on first use: the lattices that together cover the board.
    by_spacing: Vec<Vec<Bits<W>>>,
}

impl<const W: usize> Default for Lattices<W> {
    fn default() -> Self {
        Self { by_spacing: vec![Vec::new(); Bits::<W>::SIDE + 1] }
    }
}

impl<const W: usize> Search<W> for Lattices<W> {
    #[inline(always)]
    fn cells(&mut self, known: &Knowledge<W>) -> Bits<W> {
        let Some(length) = known.afloat.shortest_beyond(1) else { return known.possible };
        let roomy = known.possible.with_room_for(length);
        let lattices = &mut self.by_spacing[length];
        if lattices.is_empty() {
            *lattices = diagonals(known.rules.size, length);
        }
        // Any of them meets every position of the ship, so take the one with the least left to do.
        let mut smallest = roomy;
        for &lattice in lattices.iter() {
            if (lattice & roomy).count() < smallest.count() {
                smallest = lattice & roomy;
            }
        }
        if smallest.is_empty() { known.possible } else { smallest }
    }
}

#[cold]
fn diagonals<const W: usize>(size: usize, spacing: usize) -> Vec<Bits<W>> {
    let mut lattices = vec![Bits::EMPTY; spacing];
    for cell in Cell::all(size) {
        lattices[(cell.row + cell.column) % spacing].insert(Bits::<W>::spot(cell));
    }
    lattices
}
