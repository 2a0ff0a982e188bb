//! A *cover* is a set of shots that is sure to find a ship: a hitting set of its positions. Shots
//! outside the smallest covers lengthen the search.

use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::{SMALL_SIDE, SMALL_STRIDE, Square};
use crate::battleships::inference::multiversioned;
use crate::battleships::inference::{Evidence, SquareMap};
use crate::simd::Backend;

/// Raises the squares of the smallest covers of the shortest ship, enough to win near-ties.
#[inline(always)]
pub(super) fn favour_covers(backend: Backend, evidence: &Evidence, values: &mut SquareMap) {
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
    smallest_covers(backend, evidence.possible, shortest)
        .squares()
        .for_each(|square| values[square] *= factor);
}

/// The squares that belong to some smallest set which meets every position of a ship within `squares`.
/// That is exact for length 2. For longer ships, only sets of diagonals are considered.
#[inline(never)]
pub(super) fn smallest_covers(backend: Backend, squares: SmallBoard, length: usize) -> SmallBoard {
    multiversioned!(backend, {
        let mut roomy = squares.with_room_for(length);
        if length == 2 {
            return always_matched(roomy);
        }
        let mut covers = SmallBoard::EMPTY;
        while let Some(square) = roomy.first() {
            let region = connected_to(square, roomy);
            let fewest = smallest_lattice(region, length);
            for &lattice in lattices(length) {
                if lattice.shared_with(&region) == fewest {
                    covers |= lattice & region;
                }
            }
            roomy -= region;
        }
        covers
    })
}

/// The fewest of these squares that a lattice of this spacing has, or 0 if the spacing is 0.
#[inline(always)]
pub(super) fn smallest_lattice(squares: SmallBoard, spacing: usize) -> usize {
    let mut fewest = if spacing == 0 { 0 } else { usize::MAX };
    for lattice in lattices(spacing) {
        fewest = fewest.min(lattice.shared_with(&squares));
    }
    fewest
}

/// A *lattice* is every n-th diagonal. These are all of one spacing, in each phase and both directions.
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
        let mut freed = SmallBoard::EMPTY;
        for next in SmallBoard::sides(square) & squares {
            freed.insert(dominoes.partners[next]);
        }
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
        // Most squares are paired at once with the one to their right, or else the one below.
        let black = squares & lattices(2)[0];
        for step in [1, SMALL_STRIDE] {
            for firsts in [black, squares - black] {
                let firsts = firsts & dominoes.unmatched & dominoes.unmatched >> step;
                dominoes.unmatched -= firsts | firsts << step;
                for square in firsts {
                    dominoes.pair(square, square.forward(step));
                }
            }
        }
        for square in black & dominoes.unmatched {
            if dominoes.find_partner(square, &mut { SmallBoard::EMPTY }) {
                dominoes.unmatched.remove(square);
            }
        }
        dominoes
    }

    #[inline(always)]
    fn pair(&mut self, a: Square, b: Square) {
        (self.partners[a], self.partners[b]) = (b, a);
    }

    /// Pairs this square with a neighbour, moving other dominoes if it must (Kuhn's algorithm).
    fn find_partner(&mut self, square: Square, visited: &mut SmallBoard) -> bool {
        let neighbours = (SmallBoard::sides(square) & self.squares) - *visited;
        *visited |= neighbours;
        let partner = (neighbours & self.unmatched).first().or_else(|| {
            neighbours.squares().find(|&taken| self.find_partner(self.partners[taken], visited))
        });
        let Some(partner) = partner else { return false };
        self.pair(square, partner);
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
                smallest_covers(Backend::best(), squares, 2),
                smallest.fold(SmallBoard::EMPTY, |all, cover| all | cover)
            );
        }
    }
}
