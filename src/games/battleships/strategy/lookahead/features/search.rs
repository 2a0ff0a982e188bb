//! How a shot fits into the search for the ships that are not hit yet.
//!
//! A short search meets each berth once. So a good shot meets berths that no other good shot would.

use fearless_simd::Simd;

use super::{Prospects, TINY, flag};
use crate::games::battleships::strategy::cover::{lattices, smallest_covers};
use crate::games::battleships::strategy::inference::{Berths, Board, Map, Position};
use crate::simd::vectorized;

pub(super) struct Search {
    /// Each cell's chance of such a ship of two or more cells, and of a shortest one.
    any: Map,
    shortest: Map,
    /// The highest of `any`.
    pub best: f32,
    /// Over the berths through a cell: the chances of their other cells. For the shortest ships,
    /// and for the others.
    overlaps: [Map; 2],
    /// What a cell wins in [`contest`]s for the berths of all these ships, and of the shortest.
    won_of_any: [Map; 2],
    won_of_shortest: [Map; 3],
    /// For the two shortest lengths.
    patterns: [Pattern; 2],
    cells: usize,
}

impl Search {
    #[inline(never)]
    pub fn of<S: Simd>(simd: S, position: &Position, prospects: &Prospects) -> Self {
        vectorized!(simd, {
            let (all, [shortest_length, next_length]) =
                (&prospects.unhit_berths, prospects.short_lengths);
            let [_, shortest, next, longer] = prospects.unhit;
            let any = shortest + next + longer;
            let mut overlaps = [shortest * any * -1.0, (next + longer) * any * -1.0];
            for berths in all {
                overlaps[usize::from(berths.length > shortest_length)] +=
                    berths.spread(berths.chances * berths.gather(any));
            }
            let short = &all[..all.partition_point(|berths| berths.length == shortest_length)];
            let first =
                [contest(simd, all, any, FIERCE, 1), contest(simd, short, shortest, FIERCE, 1)];
            Self {
                any,
                shortest,
                best: any.most(),
                overlaps,
                won_of_any: [first[0], contest(simd, all, first[0], FIERCE, 3)],
                won_of_shortest: [
                    first[1],
                    contest(simd, short, first[1], FIERCE, 3),
                    contest(simd, short, shortest, !FIERCE, 6),
                ],
                patterns: [
                    Pattern::of(simd, position.possible, shortest_length),
                    Pattern::of(simd, position.possible, next_length),
                ],
                cells: position.possible.count(),
            }
        })
    }

    /// The features that all shots share.
    #[inline(always)]
    pub fn shared(&self) -> [f32; 4] {
        let [shots, next_shots] = self.patterns.each_ref().map(|pattern| pattern.shots as f32);
        [
            self.best * 6.0 - 1.0,
            shots / 15.0 - 1.0,
            shots * 4.0 / self.cells as f32 - 1.4,
            next_shots / 15.0 - 0.5,
        ]
    }

    #[inline(always)]
    pub fn features(&self, spot: usize) -> [f32; 12] {
        let (any, shortest) = (self.any[spot] + TINY, self.shortest[spot] + TINY);
        let best = self.best + TINY;
        let share = |won: &Map, chance: f32| (won[spot] / chance).min(1.0) * 3.0 - 1.5;
        [
            any / best * 4.0 - 3.0,
            (self.overlaps[0][spot] / shortest / best).clamp(0.0, 4.0) * 2.0 - 1.5,
            (self.overlaps[1][spot] / any / best).clamp(0.0, 5.0) - 1.0,
            share(&self.won_of_any[0], any),
            share(&self.won_of_any[1], any),
            share(&self.won_of_shortest[0], shortest),
            share(&self.won_of_shortest[1], shortest),
            share(&self.won_of_shortest[2], shortest),
            flag(self.patterns[0].covers.has(spot)),
            flag(self.patterns[1].covers.has(spot)),
            self.patterns[0].merits[spot] - 0.7,
            self.patterns[1].merits[spot] - 0.7,
        ]
    }
}

const FIERCE: bool = true;

/// In each round, every berth's chance is shared among its cells by what they won in the round
/// before, or by the square of that if it is `fierce`. The winners settle into a search pattern.
#[inline(never)]
fn contest<S: Simd>(simd: S, all: &[Berths], mut won: Map, fierce: bool, rounds: usize) -> Map {
    vectorized!(simd, {
        for _ in 0..rounds {
            let (strengths, mut offers) = (if fierce { won * won } else { won } + TINY, Map::ZERO);
            for berths in all {
                offers += berths.spread(berths.chances / (berths.gather(strengths) + TINY * TINY));
            }
            won = offers * strengths;
        }
        won
    })
}

/// The regular ways to search for a ship of one length.
struct Pattern {
    /// See [`smallest_covers`].
    covers: Board,
    /// The cells of the smallest lattice.
    shots: usize,
    /// Over the lattices through a cell: 1 for a smallest, and less for a larger one.
    merits: Map,
}

impl Pattern {
    #[inline(always)]
    fn of<S: Simd>(simd: S, cells: Board, length: usize) -> Self {
        if length == 0 {
            return Self { covers: Board::EMPTY, shots: 0, merits: Map::ZERO };
        }
        let (roomy, mut merits) = (cells.with_room_for(length), Map::ZERO);
        let size = |&lattice: &Board| (lattice & roomy).count();
        let shots = lattices(length).iter().map(size).min().unwrap_or(0);
        for lattice in lattices(length) {
            merits.add_at(simd, *lattice, 2.0 / (2 + size(lattice) - shots) as f32);
        }
        Self { covers: smallest_covers(cells, length), shots, merits }
    }
}
