//! Exactly uniform layouts by trial: every ship goes anywhere, and a clash spoils the whole try.
//!
//! Few tries succeed (one in 84 for `lode`), so 64 are made side by side, a byte lane each.
//! One-cell ships clash most often, and come last by a kinder method: see [`add_singles`].
//!
//! ```text
//! repeat:
//!     for each longer ship, while any lane is left:
//!         draw its position in every lane
//!         drop the lanes where it clashes with an earlier ship
//!     for each lane left, lowest first:
//!         if the one-cell ships can be added, that is the next fleet
//! ```

use fearless_simd::{i8x64, mask8x64, prelude::*, u8x64, u16x32};

use super::{Blocks, Budget};
use crate::games::battleships::bits::Bits;
use crate::games::battleships::{Rules, Ship, Touching};
use crate::rng::{Rng, VectorRng};

/// A die with up to 255 faces in every lane, by Lemire's multiplication on bytes.
#[derive(Clone, Copy)]
struct Die<S: Simd> {
    faces: u16x32<S>,
    /// A product that leaves less than this over is unfair.
    threshold: u8x64<S>,
}

impl<S: Simd> Die<S> {
    #[inline(always)]
    fn new(simd: S, faces: usize) -> Self {
        Self {
            faces: u16x32::splat(simd, faces as u16),
            threshold: u8x64::splat(simd, (256 % faces) as u8),
        }
    }

    /// The faces, and the lanes in which they are fair. A `patient` roll repeats until all are.
    #[inline(always)]
    fn roll(&self, rng: &mut VectorRng<S>, patient: bool) -> (u8x64<S>, mask8x64<S>) {
        let mut bytes = rng.bytes().combine(rng.bytes());
        loop {
            let pairs: u16x32<S> = bytes.bitcast();
            let (even, odd) = ((pairs & 0xff) * self.faces, (pairs >> 8) * self.faces);
            let fair = (even & 0xff | odd << 8).to_bytes().simd_ge(self.threshold);
            if !patient || fair.all_true() {
                return ((even >> 8 | odd & 0xff00).bitcast(), fair);
            }
            bytes = fair.select(bytes, rng.bytes().combine(rng.bytes()));
        }
    }
}

/// One ship in every lane. Its bottom and right edges take in the gap.
#[derive(Clone, Copy)]
struct Hulls<S: Simd> {
    top: i8x64<S>,
    left: i8x64<S>,
    bottom: i8x64<S>,
    right: i8x64<S>,
}

impl<S: Simd> Hulls<S> {
    #[inline(always)]
    fn clear_of(&self, other: &Self) -> mask8x64<S> {
        let rows = self.top.simd_gt(other.bottom) | other.top.simd_gt(self.bottom);
        rows | self.left.simd_gt(other.right) | other.left.simd_gt(self.right)
    }
}

/// The tries at placing the ships of two or more cells.
struct Tries<S: Simd> {
    /// Chooses the row or column that a ship lies in.
    line: Die<S>,
    /// For each ship: its length less one, and a die for its place in the line. The lowest bit of
    /// that says whether it lies down.
    berths: Vec<(i8x64<S>, Die<S>)>,
    gap: i8x64<S>,
    /// An unfair roll simply spoils its try, unless that would spoil more than half of them.
    patient: bool,
    hulls: Vec<Hulls<S>>,
}

impl<S: Simd> Tries<S> {
    #[inline(always)]
    fn new(simd: S, rules: &Rules, lengths: &[usize]) -> Self {
        let (zero, mut berths, mut fair_share) = (i8x64::splat(simd, 0), Vec::new(), 1u64 << 32);
        for &length in lengths {
            let faces = 2 * (rules.size + 1 - length);
            berths.push((zero + (length - 1) as i8, Die::new(simd, faces)));
            fair_share =
                fair_share * ((256 - 256 % faces) * (256 - 256 % rules.size)) as u64 / (256 * 256);
        }
        Self {
            line: Die::new(simd, rules.size),
            berths,
            gap: zero + rules.gap() as i8,
            patient: fair_share < 1 << 31,
            hulls: vec![Hulls { top: zero, left: zero, bottom: zero, right: zero }; lengths.len()],
        }
    }

    /// Makes 64 tries, and returns a bit for each that succeeded.
    #[inline(always)]
    fn make(&mut self, rng: &mut VectorRng<S>, budget: &mut Budget) -> u64 {
        // Each arm is compiled on its own, and a copy of the generators can stay in registers.
        let mut copy = rng.clone();
        let (lanes, ships) = if self.patient {
            self.roll_ships(&mut copy, true)
        } else {
            self.roll_ships(&mut copy, false)
        };
        *rng = copy;
        budget.spend(ships * (ships + 24) + 1);
        lanes
    }

    /// Also returns how many ships it took to find out.
    #[inline(always)]
    fn roll_ships(&mut self, rng: &mut VectorRng<S>, patient: bool) -> (u64, usize) {
        let hulls = &mut self.hulls[..self.berths.len()];
        let mut legal = mask8x64::splat(self.gap.simd, true);
        for (at, (stern, berth)) in self.berths.iter().enumerate() {
            let (berth, fair_berth) = berth.roll(rng, patient);
            let (line, fair_line) = self.line.roll(rng, patient);
            let (down, along) = ((berth & 1).simd_eq(1), berth >> 1);
            let top: i8x64<S> = down.select(along, line).bitcast();
            let left: i8x64<S> = down.select(line, along).bitcast();
            let drop = down.to_vector() & *stern;
            let hull = Hulls {
                top,
                left,
                bottom: top + drop + self.gap,
                right: left + *stern - drop + self.gap,
            };
            legal &= fair_berth & fair_line;
            for earlier in &hulls[..at] {
                legal &= hull.clear_of(earlier);
            }
            hulls[at] = hull;
            // Small fleets are better off without a branch that cannot be predicted.
            if at >= 6 && !legal.any_true() {
                return (0, at + 1);
            }
        }
        (legal.to_bitmask(), hulls.len())
    }

    #[inline(always)]
    fn append_ships(&self, lane: usize, ships: &mut Vec<Ship>) {
        let gap = self.gap[0];
        ships.extend(self.hulls.iter().zip(&self.berths).map(|(hull, (stern, _))| Ship {
            length: stern[0] as u8 + 1,
            top: hull.top[lane % 64] as u8,
            left: hull.left[lane % 64] as u8,
            down: hull.bottom[lane % 64] > hull.top[lane % 64] + gap,
        }));
    }
}

/// For each generator, appends as many fleets as come with it, until the budget is spent.
#[inline(always)]
pub(super) fn place<S: Simd, const W: usize>(
    simd: S,
    rules: &Rules,
    blocks: Blocks,
    ships: &mut Vec<Ship>,
    budget: &mut Budget,
) {
    let longer = &rules.fleet()[..rules.fleet().partition_point(|&length| length > 1)];
    let (board, bounds) = (Bits::<W>::board(rules.size), bounds_on_free_cells(rules));
    let mut tries = Tries::new(simd, rules, longer);
    for (mut rng, mut fleets) in blocks {
        let mut lanes_rng = VectorRng::seeded_by(simd, &mut rng);
        let mut lanes = 0;
        while fleets > 0 {
            while lanes == 0 {
                if budget.is_spent() {
                    return;
                }
                lanes = tries.make(&mut lanes_rng, budget);
            }
            let first = ships.len();
            tries.append_ships(lanes.trailing_zeros() as usize, ships);
            lanes &= lanes - 1;
            if bounds.is_empty() || add_singles(rules, board, &bounds, first, ships, &mut rng) {
                fleets -= 1;
            } else {
                budget.spend((ships.len() - first + 2) * (W + 8));
                ships.truncate(first);
            }
        }
    }
}

/// Adds the one-cell ships to the fleet that begins at `first`, or returns false.
///
/// Each draws a number below a fixed bound, and takes the free cell of that rank if there is one.
/// So every free cell has the same chance whatever the other ships are, just as if it were drawn
/// from the whole board, but far fewer draws fail.
#[inline(always)]
fn add_singles<const W: usize>(
    rules: &Rules,
    board: Bits<W>,
    bounds: &[usize],
    first: usize,
    ships: &mut Vec<Ship>,
    rng: &mut Rng,
) -> bool {
    let mut taken = Bits::EMPTY;
    for &ship in &ships[first..] {
        taken |= Bits::ship(ship);
    }
    let keep_apart = rules.touching == Touching::No;
    let mut free = board - if keep_apart { taken.with_halo() } else { taken };
    for &bound in bounds {
        debug_assert!(free.count() <= bound);
        let rank = rng.below(bound);
        if rank >= free.count() {
            return false;
        }
        let spot = free.nth(rank);
        ships.push(Ship::new(1, Bits::<W>::cell(spot), false));
        free.remove(spot);
        if keep_apart {
            free -= Bits::beside(spot) | Bits::diagonal(spot);
        }
    }
    true
}

/// For each one-cell ship, the most cells that can be free for it.
///
/// With a gap, `n` free cells have 2 x 2 footprints that together cover at least `(sqrt(n) + 1)^2`
/// (the Brunn-Minkowski inequality), and these must lie in the area that earlier ships have left.
fn bounds_on_free_cells(rules: &Rules) -> Vec<usize> {
    let mut area = (rules.size + rules.gap()).pow(2);
    let mut bounds = Vec::new();
    for &length in rules.fleet() {
        match rules.touching {
            _ if length > 1 => {}
            Touching::Yes => bounds.push(area),
            // `(sqrt(area) - 1)^2`, rounded down.
            Touching::No => bounds.push(area - (4 * area - 1).isqrt()),
        }
        area -= rules.footprint(length);
    }
    bounds
}
