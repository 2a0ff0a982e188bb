//! Where the ships and their halos may lie.
//!
//! Where ships keep apart, a miss in a halo is wasted, as finding that ship would have ruled the
//! cell out for nothing. Any other miss is partly repaid: a later search need not go there.

use fearless_simd::Simd;

use super::TINY;
use crate::games::battleships::strategy::inference::{Berths, Map, Odds, Position, STEPS};
use crate::simd::vectorized;

/// The ships are told apart by their place in the fleet afloat, so that any fleet can be described.
/// The classes are: one cell, the shortest beyond that, the next shortest, and all longer ones.
const CLASSES: usize = 4;

pub(in super::super) struct Prospects {
    pub berths: Vec<Berths>,
    /// The same for the ships of two or more cells, as far as they have no hit in them.
    pub unhit_berths: Vec<Berths>,
    /// The lengths of the two middle classes, or 0.
    pub short_lengths: [usize; 2],
    /// Each cell's chance of any ship.
    pub chances: Map,
    /// Its chance of a ship that is not hit yet, by class.
    pub unhit: [Map; CLASSES],
    /// How many ships are expected to touch it: of one cell, longer and not hit, and hit.
    pub halos: [Map; 3],
    /// Its chance to be clear of the longer ships and their halos, and of all ships and halos.
    pub clear: [Map; 2],
    /// The highest of `chances`, and of `unhit` by class.
    best: (f32, [f32; CLASSES]),
}

impl Prospects {
    #[inline(never)]
    pub fn of<S: Simd>(simd: S, position: &Position, odds: &Odds) -> Self {
        vectorized!(simd, {
            let mut longer = position.lengths().filter(|&length| length > 1);
            let possible = Map::of(simd, position.possible, 1.0);
            let berths = odds.berths(position);
            let mut prospects = Self {
                berths: Vec::new(),
                unhit_berths: Vec::with_capacity(berths.len()),
                short_lengths: [longer.next().unwrap_or(0), longer.next().unwrap_or(0)],
                chances: Map::ZERO,
                unhit: [Map::ZERO; CLASSES],
                halos: [Map::ZERO; 3],
                clear: [possible; 2],
                best: (0.0, [0.0; CLASSES]),
            };
            for both_axes in berths.chunk_by(|a, b| a.length == b.length) {
                let (length, mut claimed) = (both_axes[0].length, Map::ZERO);
                for berths in both_axes {
                    claimed += prospects.add(simd, position, berths);
                }
                // The ships are taken as independent here.
                let ships = position.afloat[length];
                let spared = (claimed * (-1.0 / f32::from(ships)) + 1.0).at_least(0.0);
                for clear in &mut prospects.clear[usize::from(length == 1)..] {
                    for _ in 0..ships {
                        *clear = *clear * spared;
                    }
                }
            }
            prospects.chances = prospects.chances * possible;
            prospects.best.0 = prospects.chances.most();
            for (best, unhit) in prospects.best.1.iter_mut().zip(&prospects.unhit) {
                *best = unhit.most();
            }
            Self { berths, ..prospects }
        })
    }

    /// Returns, for each cell, how many of these ships are expected to keep others from it.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, position: &Position, berths: &Berths) -> Map {
        let Berths { length, axis, chances } = *berths;
        let unhit = chances * Map::of(simd, position.possible.bows(length, STEPS[axis]), 1.0);
        let class = match self.short_lengths.iter().position(|&short| short == length) {
            _ if length == 1 => 0,
            Some(rank) => 1 + rank,
            None => 3,
        };
        let (covered, covered_unhit) = (berths.spread(chances), berths.spread(unhit));
        self.chances += covered;
        self.unhit[class] += covered_unhit;
        if length > 1 {
            self.unhit_berths.push(Berths { chances: unhit, length, axis });
        }
        if !position.apart {
            return covered;
        }
        let claimed = berths.spread_with_halo(chances);
        let halo_unhit = berths.spread_with_halo(unhit) - covered_unhit;
        self.halos[usize::from(length > 1)] += halo_unhit;
        self.halos[2] += claimed - covered - halo_unhit;
        claimed
    }

    /// The features that all shots share.
    #[inline(always)]
    pub fn shared(&self) -> [f32; 5] {
        let (chances, best) = (self.chances, self.best.0);
        let evenness = (chances * chances).total() / (chances.total() * best + TINY);
        [
            best * 3.0 - 1.0,
            evenness * 3.0 - 2.0,
            self.unhit[0].total().min(1.0) - 0.5,
            self.unhit[1].total().min(8.0) / 3.0 - 1.0,
            (self.unhit[2] + self.unhit[3]).total().min(16.0) / 6.0 - 1.0,
        ]
    }

    #[inline(always)]
    pub(super) fn features(&self, spot: usize) -> [f32; 17] {
        let chance = self.chances[spot];
        let share = |class: usize| self.unhit[class][spot] / chance;
        let standing = |class: usize| self.unhit[class][spot] / (self.best.1[class] + TINY);
        let halo = |kind: usize| self.halos[kind][spot].min(1.5) * 4.0;
        [
            chance * 4.0 - 1.0,
            chance * (1.0 - chance) * 8.0 - 1.2,
            chance / self.best.0 * 5.0 - 4.0,
            share(0) * 3.0 - 0.5,
            share(1) * 3.0 - 1.0,
            share(2) * 3.0 - 1.0,
            share(3) * 3.0 - 1.0,
            1.0 - (0..CLASSES).map(share).sum::<f32>(),
            standing(0) * 2.0 - 1.0,
            standing(1) * 3.0 - 2.0,
            standing(2) * 3.0 - 1.5,
            standing(3) * 3.0 - 1.5,
            halo(0) - 0.5,
            halo(1) - 1.0,
            halo(2),
            self.clear[0][spot] * 4.0 - 2.0,
            self.clear[1][spot] * 4.0 - 2.0,
        ]
    }
}
