//! The fewest shots that are sure to find a ship. Shots outside such a set lengthen the search.

use super::inference::{Board, Map, Position};

/// Raises the cells of the smallest covers of the shortest ship, enough to win near-ties.
#[inline(always)]
pub(super) fn favour_covers(position: &Position, values: &mut Map) {
    let Some(shortest) = position.shortest_beyond_one() else { return };
    // One-cell ships will have all the water searched, so then a tidy search saves less.
    let factor = match (position.afloat[1], shortest) {
        (2.., _) => return,
        (1, _) => 1.17,
        _ if !position.open.is_empty() => {
            if position.apart {
                return;
            } else {
                1.25
            }
        }
        (_, 2) => 1.35,
        _ => 1.1,
    };
    smallest_covers(position.possible, shortest).spots().for_each(|spot| values[spot] *= factor);
}

/// The cells that belong to some smallest set which meets every position of a ship within `cells`.
/// That is exact for length 2. For longer ships, only sets of diagonals are considered.
#[inline(always)]
pub(super) fn smallest_covers(cells: Board, length: usize) -> Board {
    let mut roomy = cells.with_room_for(length);
    if length == 2 {
        return always_matched(roomy);
    }
    let mut covers = Board::EMPTY;
    while let Some(spot) = roomy.first() {
        let lake = lake_around(spot, roomy);
        let lattices = lattices(length).iter().map(|&lattice| lattice & lake);
        let fewest = lattices.clone().map(|lattice| lattice.count()).min();
        lattices
            .filter(|lattice| Some(lattice.count()) == fewest)
            .for_each(|lattice| covers |= lattice);
        roomy -= lake;
    }
    covers
}

/// Every n-th diagonal, in each phase and both directions.
#[inline(always)]
pub(super) fn lattices(spacing: usize) -> &'static [Board] {
    // The two colours of a chessboard are the same in both directions.
    &LATTICES[spacing][..if spacing == 2 { 2 } else { 2 * spacing }]
}

static LATTICES: [[Board; 2 * Board::SIDE]; Board::SIDE + 1] = {
    let mut lattices = [[Board::EMPTY; 2 * Board::SIDE]; Board::SIDE + 1];
    let mut at = 0;
    while at < Board::SIDE * Board::SIDE * Board::SIDE {
        let (spacing, index) =
            (at / (Board::SIDE * Board::SIDE) + 1, at % (Board::SIDE * Board::SIDE));
        let (row, column) = (index / Board::SIDE, index % Board::SIDE);
        let spot = row * Board::STRIDE + column;
        lattices[spacing][(row + column) % spacing].0[spot / 64] |= 1 << (spot % 64);
        lattices[spacing][spacing + (row + Board::SIDE - column) % spacing].0[spot / 64] |=
            1 << (spot % 64);
        at += 1;
    }
    lattices
};

#[inline(always)]
fn lake_around(spot: usize, cells: Board) -> Board {
    let mut lake = Board::only(spot);
    loop {
        let wider = lake.widened() & cells;
        if wider == lake {
            return lake;
        }
        lake = wider;
    }
}

/// By Kőnig's theorem a smallest cover is as large as a largest set of disjoint dominoes, and a
/// cell is in some smallest cover exactly if every such set of dominoes uses it.
#[inline(always)]
fn always_matched(cells: Board) -> Board {
    let dominoes = Dominoes::most_in(cells);
    // A cell can be freed if a chain of dominoes can slide from it onto an unmatched one.
    let (mut avoidable, mut fresh) = (dominoes.unmatched, dominoes.unmatched);
    while let Some(spot) = fresh.first() {
        let freed: Board = (Board::beside(spot) & cells)
            .spots()
            .map(|next| dominoes.partners[next].into())
            .collect();
        fresh = (fresh | (freed - avoidable)) - Board::only(spot);
        avoidable |= freed;
    }
    cells - avoidable
}

pub(super) struct Dominoes {
    cells: Board,
    partners: [u8; Board::SPOTS],
    pub unmatched: Board,
}

impl Dominoes {
    #[inline(always)]
    pub fn most_in(cells: Board) -> Self {
        let mut dominoes = Self { cells, partners: [0; Board::SPOTS], unmatched: cells };
        for spot in (cells & lattices(2)[0]).spots() {
            if dominoes.find_partner(spot, &mut { Board::EMPTY }) {
                dominoes.unmatched.remove(spot);
            }
        }
        dominoes
    }

    /// Pairs this cell with a neighbour, moving other dominoes if it must (Kuhn's algorithm).
    fn find_partner(&mut self, spot: usize, visited: &mut Board) -> bool {
        let neighbours = (Board::beside(spot) & self.cells) - *visited;
        *visited |= neighbours;
        let partner = (neighbours & self.unmatched).first().or_else(|| {
            neighbours
                .spots()
                .find(|&taken| self.find_partner(self.partners[taken].into(), visited))
        });
        let Some(partner) = partner else { return false };
        (self.partners[spot], self.partners[partner]) = (partner as u8, spot as u8);
        self.unmatched.remove(partner);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Stream};

    #[test]
    fn covers_of_dominoes_equal_brute_force() {
        let mut rng = Rng::new(1, Stream::Sampler, 0);
        for _ in 0..60 {
            let cells = Board::board(4) & Board::split((rng.word() | rng.word()).into());
            let spots: Vec<_> = cells.spots().collect();
            let subset = |chosen: u32| {
                (0..spots.len()).filter(|at| chosen >> at & 1 == 1).map(|at| spots[at]).collect()
            };
            let is_cover = |set: &Board| {
                Board::STEPS.iter().all(|&step| (cells - *set).bows(2, step).is_empty())
            };
            let covers: Vec<Board> = (0..1 << spots.len()).map(subset).filter(is_cover).collect();
            let fewest = covers.iter().map(Board::count).min().unwrap();
            let smallest = covers.into_iter().filter(|cover| cover.count() == fewest);
            assert_eq!(
                smallest_covers(cells, 2),
                smallest.fold(Board::EMPTY, |all, cover| all | cover)
            );
        }
    }
}
