//! How a shot fits into the search for the ships that are not hit yet.
//!
//! A short search meets each position of a ship once. So a good shot meets positions that no other
//! good shot would, and keeps to a regular pattern that the ship cannot slip through.

use super::competition::Competition;
use super::{Prospects, TINY, flag};
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::hunters::cover::{lattices, smallest_covers, smallest_lattice};
use crate::battleships::inference::{Evidence, Padded, SquareMap, multiversioned};
use crate::simd::{Backend, baseline};

pub(super) struct SearchFeatures<'a> {
    competition: &'a Competition,
    /// The sum, over the positions through a square, of the chances of their other squares. The
    /// first map is for the shortest ships, and the second for the others.
    overlaps: [SquareMap; 2],
    /// For each of the three shortest lengths, the squares of its [`smallest_covers`].
    pub covers: [SmallBoard; 3],
    /// For those lengths, a sum over the lattices through a square: 1 for a smallest lattice, and
    /// less for a larger one.
    merits: [SquareMap; 3],
}

impl<'a> SearchFeatures<'a> {
    #[inline(never)]
    pub fn of(
        backend: Backend,
        evidence: &Evidence,
        prospects: &Prospects,
        competition: &'a Competition,
    ) -> Self {
        multiversioned!(backend, {
            let Competition { any, shortest, .. } = *competition;
            let mut features = Self {
                competition,
                overlaps: [shortest * any * -1.0, (any - shortest) * any * -1.0],
                covers: [SmallBoard::EMPTY; 3],
                merits: [SquareMap::ZERO; 3],
            };
            let (mut by_square, mut by_bow) = (Padded::ZERO, Padded::ZERO);
            by_square.set(&any);
            for ships in &prospects.unhit_ships {
                by_bow.set(&(ships.chances * ships.gather(&by_square)));
                let is_longer = ships.length > prospects.short_lengths[0];
                features.overlaps[usize::from(is_longer)] += ships.spread(&by_bow);
            }
            for (rank, length) in evidence.lengths().filter(|&of| of > 1).take(3).enumerate() {
                let (roomy, mut merits) = (prospects.water.with_room_for(length), SquareMap::ZERO);
                let fewest = smallest_lattice(roomy, length);
                for &lattice in lattices(length) {
                    let excess = lattice.shared_with(&roomy) - fewest;
                    merits.add_at(baseline(), lattice, 2.0 / (2 + excess) as f32);
                }
                features.merits[rank] = merits;
                features.covers[rank] = smallest_covers(backend, prospects.water, length);
            }
            features
        })
    }

    #[inline(always)]
    pub fn features(&self, square: Square) -> [f32; 15] {
        let Competition { won_of_any, won_of_shortest, won_of_longer, .. } = self.competition;
        let any = self.competition.any[square] + TINY;
        let shortest = self.competition.shortest[square] + TINY;
        let best = self.competition.best + TINY;
        let share = |won: &SquareMap, chance: f32| (won[square] / chance).min(1.0) * 3.0 - 1.5;
        [
            any / best * 4.0 - 3.0,
            (self.overlaps[0][square] / shortest / best).clamp(0.0, 4.0) * 2.0 - 1.5,
            (self.overlaps[1][square] / any / best).clamp(0.0, 5.0) - 1.0,
            share(&won_of_any[0], any),
            share(&won_of_any[1], any),
            share(&won_of_shortest[0], shortest),
            share(&won_of_shortest[1], shortest),
            share(&won_of_shortest[2], shortest),
            share(won_of_longer, (any - shortest).max(1e-4)),
            flag(self.covers[0].contains(square)),
            flag(self.covers[1].contains(square)),
            flag(self.covers[2].contains(square)),
            self.merits[0][square] - 0.7,
            self.merits[1][square] - 0.7,
            self.merits[2][square] - 0.7,
        ]
    }
}
