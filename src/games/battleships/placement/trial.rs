//! Exactly uniform layouts by trial: every ship goes anywhere, and a clash spoils the whole try.
//!
//! Few tries succeed (one in 84 for `lode`), so 32 are made side by side, a byte lane each:
//!
//! ```text
//! until a lane is left:
//!     for each ship, while any lane is left:
//!         draw its position in every lane
//!         drop the lanes where it clashes with an earlier ship
//! take the lowest lane
//! ```

use fearless_simd::{i8x32, mask8x32, prelude::*, u8x32, u16x16};

use super::Budget;
use crate::games::battleships::{Rules, Ship};
use crate::rng::{Rng, VectorRng};

/// The positions of a ship of one length: `berths` in each of `lines` rows, and as many in columns.
#[derive(Clone, Copy)]
struct Positions {
    length: u8,
    /// A berth's lowest bit says whether the ship lies down.
    berths: u16,
    lines: u16,
    /// A draw that leaves less than this over is unfair, and is repeated.
    threshold: u16,
}

impl Positions {
    fn new(size: usize, length: usize) -> Self {
        let berths = 2 * (size + 1 - length);
        let threshold = ((1 << 16) % (berths * size)) as u16;
        Self { length: length as u8, berths: berths as u16, lines: size as u16, threshold }
    }

    /// Lemire's method, taking both the berth and the line from one 16-bit number.
    #[inline(always)]
    fn draw<S: Simd>(self, rng: &mut VectorRng<S>) -> (u16x16<S>, u16x16<S>) {
        let mut random: u16x16<S> = rng.bytes().bitcast();
        loop {
            let unfair = (random * (self.berths * self.lines)).simd_lt(self.threshold);
            if !unfair.any_true() {
                return (
                    high_half(random, self.berths),
                    high_half(random * self.berths, self.lines),
                );
            }
            random = unfair.select(rng.bytes().bitcast(), random);
        }
    }
}

#[inline(always)]
fn high_half<S: Simd>(numbers: u16x16<S>, factor: u16) -> u16x16<S> {
    let mut halves = numbers.to_array();
    for half in &mut halves {
        *half = ((u32::from(*half) * u32::from(factor)) >> 16) as u16;
    }
    halves.simd_into(numbers.simd)
}

/// One ship in every lane. Its bottom and right edges take in the gap.
#[derive(Clone, Copy)]
struct Hulls<S: Simd> {
    top: i8x32<S>,
    left: i8x32<S>,
    bottom: i8x32<S>,
    right: i8x32<S>,
}

impl<S: Simd> Hulls<S> {
    #[inline(always)]
    fn draw(positions: Positions, gap: i8, rng: &mut VectorRng<S>) -> Self {
        let (low, high) = (positions.draw(rng), positions.draw(rng));
        let berth: u8x32<S> = low.0.relaxed_narrow(high.0);
        let line: i8x32<S> = low.1.relaxed_narrow(high.1).bitcast();
        let (down, along) = ((berth & 1).simd_eq(1), (berth >> 1).bitcast::<i8x32<S>>());
        let (top, left) = (down.select(along, line), down.select(line, along));
        let stern = positions.length as i8 - 1;
        let drop = down.to_vector() & stern;
        Self { top, left, bottom: top + drop + gap, right: left - drop + (stern + gap) }
    }

    #[inline(always)]
    fn clear_of(&self, other: &Self) -> mask8x32<S> {
        let rows = self.top.simd_gt(other.bottom) | other.top.simd_gt(self.bottom);
        rows | self.left.simd_gt(other.right) | other.left.simd_gt(self.right)
    }
}

/// Appends a fleet for each generator, until the budget is spent.
#[inline(always)]
pub(super) fn place<S: Simd>(
    simd: S,
    rules: &Rules,
    rngs: impl Iterator<Item = Rng>,
    ships: &mut Vec<Ship>,
    budget: &mut Budget,
) {
    let fleet: Vec<_> =
        rules.fleet().iter().map(|&length| Positions::new(rules.size, length)).collect();
    let (gap, zero) = (rules.gap() as i8, i8x32::splat(simd, 0));
    let mut hulls = vec![Hulls { top: zero, left: zero, bottom: zero, right: zero }; fleet.len()];
    for mut rng in rngs {
        let mut rng = VectorRng::seeded_by(simd, &mut rng);
        let lane = 'tries: loop {
            if budget.is_spent() {
                return;
            }
            let mut legal = mask8x32::splat(simd, true);
            for (at, &positions) in fleet.iter().enumerate() {
                let hull = Hulls::draw(positions, gap, &mut rng);
                for earlier in &hulls[..at] {
                    legal &= hull.clear_of(earlier);
                }
                hulls[at] = hull;
                budget.spend(at + 12);
                if !legal.any_true() {
                    continue 'tries;
                }
            }
            break legal.to_bitmask().trailing_zeros() as usize % 32;
        };
        ships.extend(fleet.iter().zip(&hulls).map(|(positions, hull)| Ship {
            length: positions.length,
            top: hull.top[lane] as u8,
            left: hull.left[lane] as u8,
            down: hull.bottom[lane] > hull.top[lane] + gap,
        }));
    }
}
