//! A *cover* is a set of shots that is sure to find a ship: a hitting set of its positions. Shots
//! outside the smallest covers lengthen the search.

use fearless_simd::Simd;

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{SMALL_SIDE, SMALL_STRIDE, Square};
use crate::battleships::inference::{Evidence, SquareMap};
use crate::simd::vectorized;

/// Raises the squares of the smallest covers of the shortest ship, enough to win near-ties.
#[inline(always)]
pub(super) fn favour_covers<S: Simd>(simd: S, evidence: &Evidence, values: &mut SquareMap) {
    let Some(shortest) = evidence.shortest_beyond_one() else { return };
    // One-square ships will have all the water searched, so then a tidy search saves less.
    let factor = match (evidence.afloat[1], shortest) {
        (2.., _) => return,
        (1, _) => 1.17,
        _ if !evidence.open.is_empty() && evidence.apart => return,
        _ if !evidence.open.is_empty() => 1.25,
        (_, 2) => 1.35,
        _ => 1.1,
    };
    smallest_covers(simd, evidence.possible, shortest)
        .squares()
        .for_each(|square| values[square] *= factor);
}

/// The squares that belong to some smallest set which meets every position of a ship within `squares`.
/// That is exact for length 2. For longer ships, only sets of diagonals are considered.
#[inline(never)]
pub(super) fn smallest_covers<S: Simd>(simd: S, squares: SmallBoard, length: usize) -> SmallBoard {
    vectorized!(simd, {
        let mut roomy = squares.with_room_for(length);
        if length == 2 {
            return always_matched(roomy);
        }
        let mut covers = SmallBoard::EMPTY;
        while let Some(square) = roomy.first() {
            let region = connected_to(square, roomy);
            let lattices = lattices(length).iter().map(|&lattice| lattice & region);
            let fewest = lattices.clone().map(|lattice| lattice.len()).min();
            lattices
                .filter(|lattice| Some(lattice.len()) == fewest)
                .for_each(|lattice| covers |= lattice);
            roomy -= region;
        }
        covers
    })
}

/// Every n-th diagonal, in each phase and both directions.
#[inline(always)]
pub(super) fn lattices(spacing: usize) -> &'static [SmallBoard] {
    // The two colours of a chessboard are the same in both directions.
    &LATTICES[spacing][..if spacing == 2 { 2 } else { 2 * spacing }]
}

static LATTICES: [[SmallBoard; 2 * SMALL_SIDE]; SMALL_SIDE + 1] = {
    let mut lattices = [[SmallBoard::EMPTY; 2 * SMALL_SIDE]; SMALL_SIDE + 1];
    let mut at = 0;
    while at < SMALL_SIDE * SMALL_SIDE * SMALL_SIDE {
        let (spacing, index) = (at / (SMALL_SIDE * SMALL_SIDE) + 1, at % (SMALL_SIDE * SMALL_SIDE));
        let (row, column) = (index / SMALL_SIDE, index % SMALL_SIDE);
        let square = row * SMALL_STRIDE + column;
        lattices[spacing][(row + column) % spacing].0[square / 64] |= 1 << (square % 64);
        lattices[spacing][spacing + (row + SMALL_SIDE - column) % spacing].0[square / 64] |=
            1 << (square % 64);
        at += 1;
    }
    lattices
};

#[inline(always)]
fn connected_to(square: Square, squares: SmallBoard) -> SmallBoard {
    let mut region = SmallBoard::only(square);
    loop {
        let wider = region.with_sides() & squares;
        if wider == region {
            return region;
        }
        region = wider;
    }
}

/// By Kőnig's theorem a smallest cover is as large as a largest set of disjoint dominoes, and a
/// square is in some smallest cover exactly if every such set of dominoes uses it.
#[inline(always)]
fn always_matched(squares: SmallBoard) -> SmallBoard {
    let dominoes = Dominoes::most_in(squares);
    // A square can be freed if a chain of dominoes can slide from it onto an unmatched one.
    let (mut avoidable, mut fresh) = (dominoes.unmatched, dominoes.unmatched);
    while let Some(square) = fresh.first() {
        let freed: SmallBoard = (SmallBoard::sides(square) & squares)
            .squares()
            .map(|next| dominoes.partners[next])
            .collect();
        fresh = (fresh | (freed - avoidable)) - SmallBoard::only(square);
        avoidable |= freed;
    }
    squares - avoidable
}

/// A maximum matching of squares that share a side.
pub(super) struct Dominoes {
    squares: SmallBoard,
    partners: [Square; SmallBoard::SQUARES],
    pub unmatched: SmallBoard,
}

impl Dominoes {
    #[inline(always)]
    pub fn most_in(squares: SmallBoard) -> Self {
        let mut dominoes = Self {
            squares,
            partners: [Square::default(); SmallBoard::SQUARES],
            unmatched: squares,
        };
        for square in (squares & lattices(2)[0]).squares() {
            if dominoes.find_partner(square, &mut { SmallBoard::EMPTY }) {
                dominoes.unmatched.remove(square);
            }
        }
        dominoes
    }

    /// Pairs this square with a neighbour, moving other dominoes if it must (Kuhn's algorithm).
    fn find_partner(&mut self, square: Square, visited: &mut SmallBoard) -> bool {
        let neighbours = (SmallBoard::sides(square) & self.squares) - *visited;
        *visited |= neighbours;
        let partner = (neighbours & self.unmatched).first().or_else(|| {
            neighbours.squares().find(|&taken| self.find_partner(self.partners[taken], visited))
        });
        let Some(partner) = partner else { return false };
        (self.partners[square], self.partners[partner]) = (partner, square);
        self.unmatched.remove(partner);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleships::geometry::{Axis, Grid};
    use crate::rng::{Rng, Stream};

    #[test]
    fn covers_of_dominoes_equal_brute_force() {
        let mut rng = Rng::new(1, Stream::Sampler, 0);
        for _ in 0..60 {
            let squares = SmallBoard::full(Grid::new(4, 4))
                & SmallBoard::from_bits((rng.word() | rng.word()).into());
            let listed: Vec<_> = squares.squares().collect();
            let subset = |chosen: u32| {
                (0..listed.len()).filter(|at| chosen >> at & 1 == 1).map(|at| listed[at]).collect()
            };
            let is_cover = |set: &SmallBoard| {
                Axis::BOTH.iter().all(|&axis| (squares - *set).bows(2, axis).is_empty())
            };
            let covers: Vec<SmallBoard> =
                (0..1 << listed.len()).map(subset).filter(is_cover).collect();
            let fewest = covers.iter().map(SmallBoard::len).min().unwrap();
            let smallest = covers.into_iter().filter(|cover| cover.len() == fewest);
            assert_eq!(
                smallest_covers(crate::simd::baseline(), squares, 2),
                smallest.fold(SmallBoard::EMPTY, |all, cover| all | cover)
            );
        }
    }
}
