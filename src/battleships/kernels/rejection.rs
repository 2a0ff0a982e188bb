//! The rounds of rejection sampling with each try in a byte lane: the fast twin of
//! [`hiders::rejection`](crate::battleships::hiders::rejection), which describes the method.

use std::slice;

use crate::battleships::Cell;
use crate::battleships::bitboard::{Bitboard, SmallBoard};
use crate::battleships::geometry::{Axis, Grid, Halo, Hull};
use crate::battleships::hiders::rejection::{Proposal, Rounds, SHIPS_ALWAYS_DRAWN, TRIES, draw};
use crate::battleships::hiders::{Blocks, Budget, Sampler};
use crate::rng::{Rng, Stream, VectorRng};
use crate::simd::{Isa, Mask, Vector, vectorized};

/// The sampler for a proposal. Its instruction set must have a byte lane for each try.
pub(super) struct LaneSampler<I>(pub I, pub Proposal);

impl<I: Isa> Sampler for LaneSampler<I> {
    fn draw(&self, blocks: Blocks, hulls: &mut Vec<Hull>, budget: &mut Budget) {
        const { assert!(I::BYTES == TRIES) };
        let Self(isa, proposal) = self;
        vectorized!(*isa, {
            let rounds = &mut LaneRounds::new(*isa, proposal);
            match proposal.rules.grid().is_small() {
                true => draw::<SmallBoard>(proposal, rounds, blocks, hulls, budget),
                false => draw::<Bitboard>(proposal, rounds, blocks, hulls, budget),
            }
        });
    }
}

type Bytes<I> = Vector<I, i8>;
type Generators<I> = VectorRng<<I as Isa>::Portable>;

/// A die with up to 255 faces in every lane, by Lemire's multiplication on bytes.
#[derive(Clone, Copy)]
struct Die<I: Isa> {
    faces: Vector<I, u16>,
    /// A product whose low byte is below this would bias the die.
    threshold: Vector<I, u8>,
}

impl<I: Isa> Die<I> {
    #[inline(always)]
    fn new(isa: I, faces: usize) -> Self {
        Self {
            faces: Vector::splat(isa, faces as u16),
            threshold: Vector::splat(isa, (256 % faces) as u8),
        }
    }

    #[inline(always)]
    fn random_bytes(&self, rng: &mut Generators<I>) -> Vector<I, u8> {
        Vector::join(
            self.faces.isa,
            #[inline(always)]
            || rng.bytes(),
        )
    }

    /// Rolls the die, and returns the faces and the lanes in which they are fair. With `redraws`,
    /// unfair lanes are rolled again.
    #[inline(always)]
    fn roll(&self, rng: &mut Generators<I>, redraws: bool) -> (Vector<I, u16>, Mask<I, i8>) {
        let mut bytes = self.random_bytes(rng);
        loop {
            let pairs = bytes.cast::<u16>();
            let (even, odd) = ((pairs & 0xff) * self.faces, (pairs >> 8) * self.faces);
            let left_over = (even & 0xff | odd << 8).cast::<u8>();
            let is_fair = left_over.max(self.threshold).equals(left_over);
            if !redraws || is_fair.bits() == u64::MAX {
                return (even >> 8 | odd & 0xff00, is_fair.cast());
            }
            bytes = is_fair.select(bytes, self.random_bytes(rng));
        }
    }
}

/// The bounding box of one ship in every lane. Its bottom and right edges lie just beyond the gap.
#[derive(Clone, Copy)]
struct Boxes<V> {
    top: V,
    left: V,
    bottom: V,
    right: V,
}

/// A vector in memory, from which a single lane is quick to read.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Stored([i8; TRIES]);

impl Boxes<Stored> {
    #[inline(always)]
    fn load<I: Isa>(&self, isa: I) -> Boxes<Bytes<I>> {
        let (top, left) = (Vector::load(isa, &self.top.0), Vector::load(isa, &self.left.0));
        Boxes {
            top,
            left,
            bottom: Vector::load(isa, &self.bottom.0),
            right: Vector::load(isa, &self.right.0),
        }
    }
}

impl<I: Isa> Boxes<Bytes<I>> {
    #[inline(always)]
    fn store(self, stored: &mut Boxes<Stored>) {
        self.top.store(&mut stored.top.0);
        self.left.store(&mut stored.left.0);
        self.bottom.store(&mut stored.bottom.0);
        self.right.store(&mut stored.right.0);
    }

    #[inline(always)]
    fn overlaps(&self, other: &Self) -> Mask<I, i8> {
        let rows = other.bottom.exceeds(self.top) & self.bottom.exceeds(other.top);
        rows & other.right.exceeds(self.left) & self.right.exceeds(other.left)
    }

    /// For boxes without a gap: whether they overlap once one is a cell taller, or a cell wider.
    #[inline(always)]
    fn overlaps_or_shares_a_side(&self, other: &Self) -> Mask<I, i8> {
        let taller = Self { top: self.top - 1, bottom: self.bottom + 1, ..*self };
        let wider = Self { left: self.left - 1, right: self.right + 1, ..*self };
        taller.overlaps(other) | wider.overlaps(other)
    }

    /// These boxes in the lanes where `is_kept` holds, and the others elsewhere.
    #[inline(always)]
    fn or_where(self, is_kept: Mask<I, i8>, other: Self) -> Self {
        Self {
            top: is_kept.select(self.top, other.top),
            left: is_kept.select(self.left, other.left),
            bottom: is_kept.select(self.bottom, other.bottom),
            right: is_kept.select(self.right, other.right),
        }
    }
}

// The kinds of round. Each is compiled on its own, with just the steps that its rules need.
const BASIC: u8 = 0;
const REDRAWS: u8 = 1;
const ANY_RULES: u8 = 2;

struct LaneRounds<'a, I: Isa> {
    proposal: &'a Proposal,
    grid: Grid,
    rng: Generators<I>,
    line: Die<I>,
    /// For each ship: its length less one, and the die for its place.
    ships: Vec<(Bytes<I>, Die<I>)>,
    /// One more than the gap that ships must keep.
    margin: Bytes<I>,
    /// The ships of the last round.
    boxes: Vec<Boxes<Stored>>,
}

impl<'a, I: Isa> LaneRounds<'a, I> {
    #[inline(always)]
    fn new(isa: I, proposal: &'a Proposal) -> Self {
        let (grid, zero, mut ships) = (proposal.rules.grid(), Stored([0; TRIES]), Vec::new());
        for &(length, places) in &proposal.ships {
            ships.push((Vector::splat(isa, length as i8 - 1), Die::new(isa, places)));
        }
        Self {
            proposal,
            grid,
            rng: VectorRng::seeded_by(isa.portable(), &mut [Rng::new(0, Stream::Fleet, 0)]),
            line: Die::new(isa, grid.rows),
            margin: Vector::splat(isa, proposal.rules.gap() as i8 + 1),
            boxes: vec![Boxes { top: zero, left: zero, bottom: zero, right: zero }; ships.len()],
            ships,
        }
    }

    /// Draws a position of this ship in each lane, and returns the lanes in which it is valid.
    #[inline(always)]
    fn roll(
        &self,
        (extent, place): &(Bytes<I>, Die<I>),
        rng: &mut Generators<I>,
        redraws: bool,
        is_square: bool,
    ) -> (Boxes<Bytes<I>>, Mask<I, i8>) {
        let (place, is_fair_place) = place.roll(rng, redraws);
        let (line, is_fair_line) = self.line.roll(rng, redraws);
        let is_down = (place.cast::<i8>() & 1).equals(1);
        let (along, line) = ((place >> 1 & 0x7f7f).cast::<i8>(), line.cast::<i8>());
        let (top, left) = match is_square {
            true => (is_down.select(along, line), is_down.select(line, along)),
            false => (line, along),
        };
        let (drop, mut is_unspoiled) = (extent.only_where(is_down), is_fair_place & is_fair_line);
        let across = *extent - drop;
        if !is_square {
            let isa = extent.isa;
            let rows_below = Vector::splat(isa, self.grid.rows as i8) - top;
            let columns_ahead = Vector::splat(isa, self.grid.columns as i8) - left;
            is_unspoiled = is_unspoiled & rows_below.exceeds(drop) & columns_ahead.exceeds(across);
        }
        (
            Boxes {
                top,
                left,
                bottom: top + drop + self.margin,
                right: left + across + self.margin,
            },
            is_unspoiled,
        )
    }

    /// See [`Rounds::next`].
    #[inline(never)]
    fn round<const KIND: u8>(&mut self) -> (u64, usize) {
        vectorized!(self.margin.isa, {
            let redraws = KIND == REDRAWS || (KIND == ANY_RULES && self.proposal.redraws);
            let is_square = KIND != ANY_RULES || self.grid.is_square();
            let meet_at_corners = KIND == ANY_RULES && self.proposal.rules.halo() == Halo::Sides;
            // A copy of the generators can stay in registers.
            let (mut rng, mut drawn, mut legal) = (self.rng, 0, self.margin.equals(self.margin));
            for ship in &self.ships {
                let (mut new, mut is_unspoiled) = self.roll(ship, &mut rng, redraws, is_square);
                while !is_square
                    && is_unspoiled.bits().count_zeros() as usize > self.proposal.most_spoiled
                {
                    let (other, is_better) = self.roll(ship, &mut rng, false, false);
                    (new, is_unspoiled) =
                        (new.or_where(is_unspoiled, other), is_unspoiled | is_better);
                }
                legal = legal & is_unspoiled;
                for earlier in &self.boxes[..drawn] {
                    let earlier = &earlier.load(self.margin.isa);
                    legal = legal
                        & !if meet_at_corners {
                            new.overlaps_or_shares_a_side(earlier)
                        } else {
                            new.overlaps(earlier)
                        };
                }
                new.store(&mut self.boxes[drawn]);
                drawn += 1;
                if drawn >= SHIPS_ALWAYS_DRAWN && legal.bits() == 0 {
                    break;
                }
            }
            self.rng = rng;
            (legal.bits(), drawn)
        })
    }
}

impl<I: Isa> Rounds for LaneRounds<'_, I> {
    #[inline(always)]
    fn seed(&mut self, parent: &mut Rng) {
        self.rng = VectorRng::seeded_by(self.margin.isa.portable(), slice::from_mut(parent));
    }

    #[inline(always)]
    fn next(&mut self) -> (u64, usize) {
        match self.proposal.redraws {
            _ if !self.proposal.rules.has_basic_layouts() => self.round::<ANY_RULES>(),
            true => self.round::<REDRAWS>(),
            false => self.round::<BASIC>(),
        }
    }

    #[inline(always)]
    fn ship(&self, attempt: usize, ship: usize) -> Hull {
        // The remainder changes no lane, and spares the bounds checks.
        let (Boxes { top, left, bottom, right }, lane) = (&self.boxes[ship], attempt % TRIES);
        let (top, left) = (top.0[lane], left.0[lane]);
        let axis = Axis::down_if(bottom.0[lane] - top > right.0[lane] - left);
        let bow = self.grid.square(Cell { row: top as usize, column: left as usize });
        Hull::new(self.proposal.ships[ship].0, axis, bow)
    }

    #[inline(always)]
    fn nth_bit(&self, word: u64, rank: usize) -> usize {
        self.margin.isa.nth_bit(word, rank)
    }
}
