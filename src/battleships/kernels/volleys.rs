//! `hunt` and `parity` on a large board, where the work of a shot must not grow with the board.
//!
//! A search is one tight loop of draws from the shuffle: a *volley*. The chase that follows keeps
//! only the line of its hits, and nearly always that is just one ship. If it is not, the plain
//! deductions take over until no hit is open.

use crate::battleships::Rules;
use crate::battleships::answer::Reply;
use crate::battleships::bitboard::{Bitboard, SquareSet, Words};
use crate::battleships::game::{BatchHunter, Deal, Scores};
use crate::battleships::geometry::{Axis, Hull, Square};
use crate::battleships::hunters::Fault;
use crate::battleships::hunters::hunt::{Everywhere, SearchArea, finishing_shot};
use crate::battleships::hunters::parity::SmallestLattice;
use crate::battleships::knowledge::Knowledge;
use crate::battleships::referee::Referee;
use crate::rng::{Rng, Stream};
use crate::simd::{Isa, PLACES, vectorized};
use crate::stop::Stop;

/// An axis, and whether to go forward along it. In this order the squares come in reading order.
pub(super) const UP_LEFT_RIGHT_DOWN: [(Axis, bool); 4] =
    [(Axis::Down, false), (Axis::Across, false), (Axis::Across, true), (Axis::Down, true)];

/// [`PLACES`], as wide as the number of a square.
static WIDE_PLACES: [[u16; 8]; 256] = {
    let (mut places, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        places[at / 8][at % 8] = PLACES[at / 8][at % 8] as u16;
        at += 1;
    }
    places
};

/// More than any board has. As a power of two, a remainder by it spares a bounds check.
const MOST_SQUARES: usize = 1 << 14;

/// `hunt`, or else `parity`.
pub(super) fn boxed<I: Isa>(isa: I, rules: &Rules, is_hunt: bool) -> Box<dyn BatchHunter> {
    fn on<W: Words + 'static>(isa: impl Isa, rules: &Rules, is_hunt: bool) -> Box<dyn BatchHunter> {
        match is_hunt {
            true => Box::new(Volleys::<_, W, Everywhere>::new(isa, rules)),
            false => Box::new(Volleys::<_, W, SmallestLattice<_>>::new(isa, rules)),
        }
    }
    match rules.grid().is_at_most_medium() {
        true => on::<[u64; 4]>(isa, rules, is_hunt),
        false => on::<Box<[u64]>>(isa, rules, is_hunt),
    }
}

struct Volleys<I, W, A> {
    isa: I,
    known: Knowledge<Bitboard<W>>,
    area: A,
    /// The squares of the search, as a `Shuffle` has them, and room for eight more.
    list: Box<[u16; MOST_SQUARES + 8]>,
    /// Those of the chase.
    hits: Vec<(Square, Reply)>,
}

impl<I: Isa, W: Words, A: SearchArea<Bitboard<W>>> Volleys<I, W, A> {
    fn new(isa: I, rules: &Rules) -> Self {
        let (known, area) = (Knowledge::new(rules), A::new(rules.grid()));
        Self { isa, known, area, list: Box::new([0; _]), hits: Vec::new() }
    }

    /// Lists the area to search, eight squares at a time, and returns their number.
    #[inline(always)]
    fn list_area(&mut self) -> usize {
        let (mut listed, mut first) = (0, [0; 8]);
        let words = self.known.grid.table_length().div_ceil(64);
        for word in &self.area.squares(&self.known).words()[..words] {
            for byte in word.to_le_bytes() {
                let places = &WIDE_PLACES[usize::from(byte)];
                let squares: [u16; 8] = std::array::from_fn(|at| first[at] + places[at]);
                self.list[listed % MOST_SQUARES..][..8].copy_from_slice(&squares);
                (listed, first) =
                    (listed + byte.count_ones() as usize, first.map(|square| square + 8));
            }
        }
        listed
    }

    /// Fires the misses of the search, and returns the shot that will hit.
    #[inline(always)]
    fn fire_volley(&mut self, referee: &Referee, rng: &mut Rng) -> Square {
        loop {
            for last in (0..self.list_area()).rev() {
                let drawn = rng.below(last + 1) % MOST_SQUARES;
                let square = Square::new(self.list[drawn].into());
                if !referee.misses(square) {
                    return square;
                }
                self.list[drawn] = self.list[last % MOST_SQUARES];
                self.known.hear_distant_miss(square);
            }
        }
    }

    /// Fires at `first`, which will hit, and along its lines until there is something to deduce.
    #[inline(always)]
    fn chase(&mut self, referee: &mut Referee, first: Square) {
        let (mut line, mut reply) = (Hull::new(1, Axis::Across, first), referee.answer(first));
        let first_reply = reply;
        self.hits.clear();
        self.hits.push((first, reply));
        'chase: for (axis, forward) in UP_LEFT_RIGHT_DOWN {
            let (step, mut square) = (axis.step(self.known.grid.stride), first);
            while line.length() == 1 || line.axis == axis {
                if reply.sinks | referee.is_over() | reply.names_another_ship(first_reply)
                    || !self.may_grow(line)
                {
                    break 'chase;
                }
                square = if forward { square.forward(step) } else { square.back(step) };
                if !self.known.possible.contains(square) {
                    break;
                }
                if referee.misses(square) {
                    self.known.hear_distant_miss(square);
                    break;
                }
                reply = referee.answer(square);
                self.hits.push((square, reply));
                line = Hull::new(line.length() + 1, axis, line.bow.min(square));
            }
        }
        if self.known.rules.keeps_ships_apart() || reply.length() == line.length() {
            self.known.hear_whole_ship(line);
        } else {
            self.hits.iter().for_each(|&(hit, reply)| self.known.hear(hit, reply));
        }
    }

    /// False if sinkings must be inferred, and no longer ship has room along this line of hits.
    #[inline(always)]
    fn may_grow(&self, line: Hull) -> bool {
        let known = &self.known;
        if known.rules.announces_sinkings() || !known.rules.keeps_ships_apart() {
            return true;
        }
        let Some(longer) = known.afloat.shortest_beyond(line.length()) else { return false };
        // For one square more, the chase itself finds out.
        let lacking = longer - line.length();
        let has_room = |axis: Axis| {
            let (step, stern) = (axis.step(known.grid.stride), line.stern(known.grid.stride));
            let (mut room, mut before, mut after) = (0, true, true);
            for far in 1..=lacking {
                before &= known.possible.contains(line.bow.back(far * step));
                after &= known.possible.contains(stern.forward(far * step));
                room += usize::from(before) + usize::from(after);
            }
            room >= lacking
        };
        lacking == 1 || has_room(line.axis) || (line.length() == 1 && has_room(Axis::Down))
    }

    #[inline(never)]
    fn close_open_hits(&mut self, referee: &mut Referee, rng: &mut Rng) {
        vectorized!(self.isa, {
            while !self.known.open.is_empty() && !referee.is_over() {
                let square = match finishing_shot(&self.known) {
                    Some(square) => square,
                    None => self.fire_volley(referee, rng),
                };
                self.known.hear(square, referee.answer(square));
            }
        });
    }
}

impl<I: Isa, W: Words, A: SearchArea<Bitboard<W>>> BatchHunter for Volleys<I, W, A> {
    fn play_deal(
        &mut self,
        referee: &mut Referee,
        deal: &Deal,
        scores: &mut Scores,
        _: &Stop,
    ) -> Result<(), Fault> {
        vectorized!(self.isa, {
            for (fleet, seed) in deal.games() {
                let mut rng = Rng::new(seed.into(), Stream::Hunter, 0);
                referee.hide(fleet);
                self.known.begin();
                while !referee.is_over() {
                    let hit = self.fire_volley(referee, &mut rng);
                    self.chase(referee, hit);
                    if !self.known.open.is_empty() {
                        // Through a copy, so that the generator itself can stay in registers.
                        let mut copy = rng.clone();
                        self.close_open_hits(referee, &mut copy);
                        rng = copy;
                    }
                }
                scores.add_game(&self.known);
            }
            Ok(())
        })
    }
}
