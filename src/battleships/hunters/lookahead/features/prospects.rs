//! Where the ships and their halos may lie.
//!
//! Where ships keep apart, a miss in a halo is wasted, as finding that ship would have ruled the
//! square out for nothing. Any other miss is partly repaid: a later search need not go there.

use super::TINY;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::inference::multiversioned;
use crate::battleships::inference::{Evidence, Marginals, Padded, ShipChances, SquareMap};
use crate::simd::Backend;

/// The ships are told apart by their place in the fleet afloat, so that any fleet can be described.
/// The classes are: one square, the shortest beyond that, the next shortest, and all longer ones.
const CLASSES: usize = 4;

pub struct Prospects {
    /// The chances of the positions that have no hit in them, for ships of two or more squares.
    pub unhit_ships: Vec<ShipChances>,
    /// The lengths of the two middle classes, or 0.
    pub short_lengths: [usize; 2],
    /// Each square's chance of any ship.
    pub chances: SquareMap,
    /// Each square's chance of a ship that is not hit yet, by class.
    pub unhit: [SquareMap; CLASSES],
    /// Each square's chance of a ship that is hit, by class. At an open hit, that tells whose hit it is.
    pub wounded: [SquareMap; CLASSES],
    /// By axis, the chance that one ship covers both a square and the square before it.
    pub joints: [SquareMap; 2],
    /// The untried squares that the wounded ships will likely leave to the others.
    pub water: SmallBoard,
    /// The number of ships that are expected to touch a square: those of one square, longer ones that
    /// are not hit, and those that are hit.
    pub halos: [SquareMap; 3],
    /// Each square's chance to be clear of the longer ships and their halos, and of all ships and halos.
    pub clear: [SquareMap; 2],
    /// The highest number of `chances`.
    pub best_chance: f32,
    /// The highest number of each map of `unhit`.
    best_unhit: [f32; CLASSES],
}

impl Prospects {
    #[inline(never)]
    pub fn of(backend: Backend, evidence: &Evidence, marginals: &Marginals) -> Self {
        multiversioned!(backend, {
            let mut longer = evidence.lengths().filter(|&length| length > 1);
            let possible = SquareMap::of(evidence.possible, 1.0);
            let ships = &marginals.ships;
            let mut prospects = Self {
                unhit_ships: Vec::with_capacity(ships.len()),
                short_lengths: [longer.next().unwrap_or(0), longer.next().unwrap_or(0)],
                chances: SquareMap::ZERO,
                unhit: [SquareMap::ZERO; CLASSES],
                wounded: [SquareMap::ZERO; CLASSES],
                joints: [SquareMap::ZERO; 2],
                water: evidence.possible,
                halos: [SquareMap::ZERO; 3],
                clear: [possible; 2],
                best_chance: 0.0,
                best_unhit: [0.0; CLASSES],
            };
            let mut padded = Padded::ZERO;
            for both_axes in ships.chunk_by(|a, b| a.length == b.length) {
                let (length, mut claimed) = (both_axes[0].length, SquareMap::ZERO);
                for ships in both_axes {
                    claimed += prospects.add(evidence, ships, &mut padded);
                }
                // The ships are taken as independent here.
                let afloat = evidence.afloat[length];
                let spared = (claimed * (-1.0 / f32::from(afloat)) + 1.0).at_least(0.0);
                for clear in &mut prospects.clear[usize::from(length == 1)..] {
                    for _ in 0..afloat {
                        *clear = *clear * spared;
                    }
                }
            }
            prospects.chances = prospects.chances * possible;
            prospects.best_chance = prospects.chances.most();
            for class in 0..CLASSES {
                prospects.best_unhit[class] = prospects.unhit[class].most();
            }
            let taken = prospects.any_wounded() + prospects.halos[2];
            if !evidence.open.is_empty() {
                for square in evidence.possible.squares().filter(|&at| taken[at] > 0.77) {
                    prospects.water.remove(square);
                }
            }
            prospects
        })
    }

    /// Adds these ships to the maps. Returns how many of them are expected to keep others from each square.
    #[inline(always)]
    fn add(&mut self, evidence: &Evidence, ships: &ShipChances, padded: &mut Padded) -> SquareMap {
        let ShipChances { length, axis, ref chances } = *ships;
        let class = match self.short_lengths.iter().position(|&short| short == length) {
            _ if length == 1 => 0,
            Some(rank) => 1 + rank,
            None => 3,
        };
        let (covered, halo) = footprint(ships, chances, evidence.apart, padded);
        self.chances += covered;
        self.joints[axis] += covered - *chances;
        let (mut unhit, mut unhit_covered, mut unhit_halo) = (*chances, covered, halo);
        if !evidence.open.is_empty() {
            unhit = unhit * SquareMap::of(evidence.possible.bows(length, axis), 1.0);
            (unhit_covered, unhit_halo) = footprint(ships, &unhit, evidence.apart, padded);
            self.wounded[class] += covered - unhit_covered;
            self.halos[2] += halo - unhit_halo;
        }
        self.unhit[class] += unhit_covered;
        self.halos[usize::from(length > 1)] += unhit_halo;
        if length > 1 {
            self.unhit_ships.push(ShipChances { chances: unhit, length, axis });
        }
        covered + halo
    }

    /// An untried square's chance of a ship that is hit.
    #[inline(always)]
    pub fn any_wounded(&self) -> SquareMap {
        let [single, shortest, next, longer] = self.unhit;
        self.chances - single - shortest - next - longer
    }

    /// The features that all shots share.
    #[inline(always)]
    pub fn shared(&self) -> [f32; 10] {
        let (chances, best, wounded) = (self.chances, self.best_chance, self.any_wounded());
        let evenness = chances.dot(&chances) / (chances.total() * best + TINY);
        [
            best * 3.0 - 1.0,
            evenness * 3.0 - 2.0,
            self.unhit[0].total().min(1.0) - 0.5,
            self.unhit[1].total().min(8.0) / 3.0 - 1.0,
            (self.unhit[2] + self.unhit[3]).total().min(16.0) / 6.0 - 1.0,
            self.unhit[3].total().min(9.0) / 4.0 - 0.5,
            wounded.most() * 2.0 - 0.5,
            wounded.total().min(8.0) / 2.0 - 0.5,
            (wounded - wounded * wounded).total().min(4.0) - 0.5,
            self.clear[1].total() / 20.0 - 1.5,
        ]
    }

    #[inline(always)]
    pub(super) fn features(&self, square: Square) -> [f32; 19] {
        let chance = self.chances[square];
        let share = |class: usize| self.unhit[class][square] / chance;
        let standing = |class: usize| self.unhit[class][square] / (self.best_unhit[class] + TINY);
        let halo = |kind: usize| self.halos[kind][square].min(1.5) * 4.0;
        [
            chance * 4.0 - 1.0,
            chance * (1.0 - chance) * 8.0 - 1.2,
            chance / self.best_chance * 5.0 - 4.0,
            share(0) * 3.0 - 0.5,
            share(1) * 3.0 - 1.0,
            share(2) * 3.0 - 1.0,
            share(3) * 3.0 - 1.0,
            1.0 - (share(0) + share(1) + share(2) + share(3)),
            self.wounded[1][square] / chance * 2.0,
            self.wounded[2][square] / chance * 2.0,
            standing(0) * 2.0 - 1.0,
            standing(1) * 3.0 - 2.0,
            standing(2) * 3.0 - 1.5,
            standing(3) * 3.0 - 1.5,
            halo(0) - 0.5,
            halo(1) - 1.0,
            halo(2),
            self.clear[0][square] * 4.0 - 2.0,
            self.clear[1][square] * 4.0 - 2.0,
        ]
    }
}

/// Each square's chance to lie under one of these ships, and to lie in the halo of one.
#[inline(always)]
fn footprint(
    ships: &ShipChances,
    by_bow: &SquareMap,
    has_halo: bool,
    padded: &mut Padded,
) -> (SquareMap, SquareMap) {
    let covered = ships.spread(padded.set(by_bow));
    if !has_halo {
        return (covered, SquareMap::ZERO);
    }
    let ends = ships.spread_to_ends(padded);
    (covered, ends + ships.flanks(padded.set(&(covered + ends))))
}
