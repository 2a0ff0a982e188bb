//! The rounds of rejection sampling with each try in a byte lane: the fast twin of
//! [`hiders::rejection`](crate::battleships::hiders::rejection), which describes the method.

use fearless_simd::{i8x64, mask8x64, prelude::*, u8x64, u16x32};

use crate::battleships::bitboard::{Bitboard, SmallBoard};
use crate::battleships::geometry::{Axis, Grid, Hull};
use crate::battleships::hiders::rejection::{Proposal, Rounds, SHIPS_ALWAYS_DRAWN, TRIES, draw};
use crate::battleships::hiders::{Blocks, Budget, Sampler};
use crate::battleships::{Cell, Rules};
use crate::rng::{Rng, VectorRng};
use crate::simd::vectorized;

pub(super) struct LaneSampler<S>(pub S, pub Rules);

impl<S: Simd> Sampler for LaneSampler<S> {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        let Self(simd, rules) = self;
        let rounds = &mut LaneRounds::new(*simd, rules);
        match rules.grid().is_small() {
            true => vectorized!(*simd, draw::<SmallBoard>(rules, rounds, blocks, hulls, budget)),
            false => vectorized!(*simd, draw::<Bitboard>(rules, rounds, blocks, hulls, budget)),
        }
    }
}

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

    /// The faces, and the lanes in which they are fair. If it `redraws`, all are.
    #[inline(always)]
    fn roll(&self, rng: &mut VectorRng<S>, redraws: bool) -> (u8x64<S>, mask8x64<S>) {
        let mut bytes = rng.bytes().combine(rng.bytes());
        loop {
            let pairs: u16x32<S> = bytes.bitcast();
            let (even, odd) = ((pairs & 0xff) * self.faces, (pairs >> 8) * self.faces);
            let fair = (even & 0xff | odd << 8).to_bytes().simd_ge(self.threshold);
            if !redraws || fair.all_true() {
                return ((even >> 8 | odd & 0xff00).bitcast(), fair);
            }
            bytes = fair.select(bytes, rng.bytes().combine(rng.bytes()));
        }
    }
}

/// The bounding box of one ship in every lane. Its bottom and right edges take in the gap.
#[derive(Clone, Copy)]
struct Boxes<S: Simd> {
    top: i8x64<S>,
    left: i8x64<S>,
    bottom: i8x64<S>,
    right: i8x64<S>,
}

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    fn clear_of(&self, other: &Self) -> mask8x64<S> {
        let rows = self.top.simd_gt(other.bottom) | other.top.simd_gt(self.bottom);
        rows | self.left.simd_gt(other.right) | other.left.simd_gt(self.right)
    }
}

struct LaneRounds<S: Simd> {
    grid: Grid,
    rng: VectorRng<S>,
    line: Die<S>,
    /// For each ship: its length less one, and the die for its place.
    ships: Vec<(i8x64<S>, Die<S>)>,
    gap: i8x64<S>,
    redraws: bool,
    /// The ships of the last round.
    boxes: Vec<Boxes<S>>,
}

impl<S: Simd> LaneRounds<S> {
    fn new(simd: S, rules: &Rules) -> Self {
        let Proposal { lines, ships, redraws } = Proposal::new(rules);
        let zero = i8x64::splat(simd, 0);
        let dice =
            |&(length, places)| (i8x64::splat(simd, length as i8 - 1), Die::new(simd, places));
        Self {
            grid: rules.grid(),
            rng: VectorRng::unseeded(simd),
            line: Die::new(simd, lines),
            ships: ships.iter().map(dice).collect(),
            gap: i8x64::splat(simd, rules.gap() as i8),
            redraws,
            boxes: vec![Boxes { top: zero, left: zero, bottom: zero, right: zero }; ships.len()],
        }
    }

    /// With `REDRAWS` a constant, each kind of round compiles to just the steps that it needs.
    #[inline(never)]
    fn round<const REDRAWS: bool>(&mut self) -> (u64, usize) {
        vectorized!(self.gap.simd, {
            // A copy of the generators can stay in registers.
            let (mut rng, mut drawn) = (self.rng.clone(), 0);
            let boxes = &mut self.boxes[..self.ships.len()];
            let mut legal = mask8x64::splat(self.gap.simd, true);
            for (reach, place) in &self.ships {
                let (place, is_fair_place) = place.roll(&mut rng, REDRAWS);
                let (line, is_fair_line) = self.line.roll(&mut rng, REDRAWS);
                let (down, along) = ((place & 1).simd_eq(1), place >> 1);
                let top: i8x64<S> = down.select(along, line).bitcast();
                let left: i8x64<S> = down.select(line, along).bitcast();
                let drop = down.to_vector() & *reach;
                let (bottom, right) = (top + drop + self.gap, left + *reach - drop + self.gap);
                let new = Boxes { top, left, bottom, right };
                legal &= is_fair_place & is_fair_line;
                for earlier in &boxes[..drawn] {
                    legal &= new.clear_of(earlier);
                }
                boxes[drawn] = new;
                drawn += 1;
                if drawn >= SHIPS_ALWAYS_DRAWN && !legal.any_true() {
                    break;
                }
            }
            self.rng = rng;
            (legal.to_bitmask(), drawn)
        })
    }
}

impl<S: Simd> Rounds for LaneRounds<S> {
    #[inline(always)]
    fn seed(&mut self, parent: &mut Rng) {
        self.rng = VectorRng::seeded_by(self.gap.simd, parent);
    }

    #[inline(always)]
    fn next(&mut self) -> (u64, usize) {
        if self.redraws { self.round::<true>() } else { self.round::<false>() }
    }

    #[inline(always)]
    fn append(&self, attempt: usize, hulls: &mut Vec<Hull>) {
        // The remainder changes no lane, and spares the bounds checks.
        let (lane, gap) = (attempt % TRIES, self.gap[0]);
        let first = hulls.len();
        hulls.resize(first + self.boxes.len(), Hull::default());
        for ((hull, boxes), (reach, _)) in
            hulls[first..].iter_mut().zip(&self.boxes).zip(&self.ships)
        {
            let bow = Cell { row: boxes.top[lane] as usize, column: boxes.left[lane] as usize };
            let axis = Axis::down_if(boxes.bottom[lane] > boxes.top[lane] + gap);
            *hull = Hull::new(reach[0] as usize + 1, axis, self.grid.square(bow));
        }
    }
}
