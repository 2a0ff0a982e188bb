//! Ludo in vector lanes, a die at a time: one kernel for the assignment's rules, and one for all.
//! Both learn how a throw goes and where a move leads by asking the plain rules.

use std::array;

use super::LaneRace;
use super::lanes::ends_turn;
use crate::dice::ludo::{Enter, Game, Overshoot};
use crate::dice::{GivenDice, ROUND};
use crate::simd::{Element, Isa, Vector};

/// The state of a game in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Games<V> {
    /// Fields still to go. A finished game is at 0, where it neither counts turns nor moves.
    distance: V,
    /// The worth of the sixes of an unfinished throw.
    sixes: V,
    /// 1 while the piece waits to enter.
    waiting: V,
    turns: V,
}

impl<I: Isa, E: Element> Games<Vector<I, E>> {
    #[inline(always)]
    fn new(isa: I, distance: u32, waits: bool) -> Self {
        let (all, zero) = (|value: u32| Vector::splat(isa, E::of(value.into())), Vector::zero(isa));
        Self { distance: all(distance), sixes: zero, waiting: all(waits.into()), turns: zero }
    }

    /// Ends a round. See [`LaneRace::round`].
    #[inline(always)]
    fn restart(&mut self, fresh: Self) -> Vector<I, E> {
        let (is_over, turns) = (self.distance.is_zero(), self.turns);
        self.distance |= fresh.distance.only_where(is_over);
        self.waiting |= fresh.waiting.only_where(is_over);
        self.sixes = self.sixes.only_where(!is_over);
        self.turns = turns.only_where(!is_over);
        is_over.select(turns, E::MAX)
    }
}

/// The worth of a throw of these rolls, or `None` if it goes on.
fn worth_of(game: &Game, rolls: &[u8]) -> Option<u32> {
    GivenDice::play(rolls, |mut dice| game.throw(&mut dice)).ok()
}

/// The kernel for the assignment's rules, on a track of any size.
#[derive(Clone, Copy)]
pub(in crate::dice) struct Assignment {
    distance: u32,
    /// For each sum of a throw so far: that sum if the throw goes on, and else 0.
    unfinished: [u8; 16],
    /// Always 1, but hidden from the optimiser, which would turn `min(x, 1)` into a slower compare
    /// and select.
    one_turn: u8,
}

impl Assignment {
    pub fn new(game: &Game) -> Self {
        let goes_on =
            |sum: usize| sum.is_multiple_of(6) && worth_of(game, &vec![6; sum / 6]).is_none();
        Self {
            distance: game.size - game.start,
            unfinished: array::from_fn(|sum| sum as u8 * u8::from(goes_on(sum))),
            one_turn: std::hint::black_box(1),
        }
    }
}

impl LaneRace for Assignment {
    type Games<V: Copy> = Games<V>;

    fn largest_value(&self) -> u32 {
        self.distance
    }

    #[inline(always)]
    fn start<I: Isa, E: Element>(&self, isa: I) -> Games<Vector<I, E>> {
        Games::new(isa, self.distance, false)
    }

    #[inline(always)]
    fn round<I: Isa, E: Element>(
        &self,
        games: &mut Games<Vector<I, E>>,
        dice: &[Vector<I, E>; ROUND],
    ) -> Vector<I, E> {
        for &die in dice {
            let sum = games.sixes + die;
            // Sums of 16 to 18 give 0 on every back end, as do those of 0 to 2.
            games.sixes = sum.look_up(self.unfinished);
            let worth = sum - games.sixes;
            games.turns += worth.min(games.distance).min(E::of(self.one_turn.into()));
            // A throw that is too long wraps around to more than the distance.
            let moved = games.distance - worth.only_where(!worth.equals(E::of(18)));
            games.distance = games.distance.min(moved);
        }
        games.restart(self.start(dice[0].isa))
    }

    fn running_score<V: Copy>(games: &mut Games<V>) -> Option<&mut V> {
        Some(&mut games.turns)
    }
}

/// Where a move really ends, once the jump from its field is taken.
pub(in crate::dice) struct JumpTable {
    /// For each distance from the last field, the distance after the jump. Empty without jumps.
    distances: Vec<u32>,
    /// The same for byte lanes, as a hash table that byte shuffles can read. A jump lies in the slot
    /// of its distance modulo 16, in the first layer that has room. A layer is `[from, to]`.
    layers: Vec<[[u8; 16]; 2]>,
}

impl JumpTable {
    pub fn new(game: &Game) -> Self {
        let fields = if game.jumps.0.is_empty() { 0..0 } else { 0..game.size + 1 };
        let distances: Vec<_> =
            fields.rev().map(|field| game.size - game.jumps.from(field).unwrap_or(field)).collect();
        // An empty slot holds a distance that belongs in another slot, and so never matches.
        let empty = [array::from_fn(|slot| slot as u8 ^ 1); 2];
        let (mut layers, mut filled) = (Vec::new(), [0; 16]);
        for (from, &to) in (0..u8::MAX).zip(&distances).filter(|&(from, &to)| to != u32::from(from))
        {
            let slot = usize::from(from % 16);
            layers.resize(layers.len().max(filled[slot] + 1), empty);
            let [froms, tos] = &mut layers[filled[slot]];
            (froms[slot], tos[slot]) = (from, to as u8);
            filled[slot] += 1;
        }
        Self { distances, layers }
    }

    #[inline(always)]
    fn after<I: Isa, E: Element>(&self, distance: Vector<I, E>) -> Vector<I, E> {
        if size_of::<E>() > 1 {
            let lanes = distance.to_array();
            return Vector::from_fn(distance.isa, |lane| {
                E::of(self.distances[lanes[lane].bits() as usize].into())
            });
        }
        let (slot, mut after) = (distance & E::of(15), distance);
        for &[from, to] in &self.layers {
            after = slot.look_up(from).equals(distance).select(slot.look_up(to), after);
        }
        after
    }
}

/// The kernel for any rules under which the piece has some way to go. Its branches go the same way
/// for every die, and so cost little.
#[derive(Clone, Copy)]
pub(in crate::dice) struct Switched<'a> {
    distance: u32,
    /// Whether the piece needs a six to enter.
    waits: bool,
    /// The sum at which a run of sixes ends the throw. If none does it is 1, which ends it anyway.
    last_sixes: u8,
    /// The face that voids a throw. If there is none, `void_sum` is the sum that does, or 0.
    void_face: Option<u8>,
    void_sum: u8,
    overshoot: Overshoot,
    jumps: &'a JumpTable,
    largest_value: u32,
}

impl<'a> Switched<'a> {
    pub fn new(game: &Game, jumps: &'a JumpTable) -> Self {
        let sixes =
            (1..=3).find_map(|count| Some((6 * count, worth_of(game, &vec![6; count.into()])?)));
        let farthest = jumps.distances.len().saturating_sub(1) as u32;
        let distance = game.size - game.start;
        Self {
            distance,
            waits: game.enter == Enter::Six,
            last_sixes: sixes.map_or(1, |(sum, _)| sum),
            void_face: (1..=5).find(|&face| worth_of(game, &[face]) == Some(0)),
            void_sum: sixes.filter(|&(_, worth)| worth == 0).map_or(0, |(sum, _)| sum),
            overshoot: game.overshoot,
            jumps,
            // An endless chain of sixes saturates, which must not shorten a bounce.
            largest_value: distance.max(farthest)
                + if sixes.is_none() && game.overshoot == Overshoot::Bounce { distance } else { 0 },
        }
    }
}

impl LaneRace for Switched<'_> {
    type Games<V: Copy> = Games<V>;

    fn largest_value(&self) -> u32 {
        self.largest_value
    }

    #[inline(always)]
    fn start<I: Isa, E: Element>(&self, isa: I) -> Games<Vector<I, E>> {
        Games::new(isa, self.distance, self.waits)
    }

    #[inline(always)]
    fn round<I: Isa, E: Element>(
        &self,
        games: &mut Games<Vector<I, E>>,
        dice: &[Vector<I, E>; ROUND],
    ) -> Vector<I, E> {
        let (fresh, byte) = (self.start::<I, E>(dice[0].isa), |byte: u8| E::of(byte.into()));
        // First the throws, which do not depend on the moves: what each die completes, and a 1 in
        // the lanes where it ends a turn. A throw of a single roll is just its die.
        let (mut worths, mut throws) = (*dice, *dice);
        if self.last_sixes == 6 && self.void_face.is_none() && !self.waits {
            for thrown in &mut throws {
                *thrown = thrown.min(byte(1));
            }
        } else {
            for (worth, thrown) in worths.iter_mut().zip(&mut throws) {
                let (die, mut sum) = (*worth, games.sixes.saturating_add(*worth));
                let is_last = ends_turn(die) | sum.equals(byte(self.last_sixes));
                let is_void = match self.void_face {
                    Some(face) => die.equals(byte(face)),
                    None => sum.equals(byte(self.void_sum)),
                };
                if self.waits {
                    sum = sum.only_where(games.waiting.is_zero());
                    games.waiting = games.waiting.only_where(!die.equals(byte(6)));
                }
                games.sixes = sum.only_where(!is_last);
                *worth = sum.only_where(is_last & !is_void);
                *thrown = Vector::splat(die.isa, byte(1)).only_where(is_last);
            }
        }
        for (&worth, &thrown) in worths.iter().zip(&throws) {
            let distance = games.distance;
            games.turns += thrown.min(distance);
            let end = match self.overshoot {
                // A throw that is too long wraps around to more than the distance.
                Overshoot::Stay => distance.min(distance - worth),
                Overshoot::Win => distance.saturating_sub(worth),
                Overshoot::Bounce => {
                    let excess = worth.saturating_sub(distance).only_where(!distance.is_zero());
                    distance.saturating_sub(worth) | excess.min(fresh.distance)
                }
            };
            games.distance = match self.overshoot {
                _ if self.jumps.distances.is_empty() => end,
                Overshoot::Bounce => worth.is_zero().select(end, self.jumps.after(end)),
                _ => end.equals(distance).select(end, self.jumps.after(end)),
            };
        }
        games.restart(fresh)
    }

    fn running_score<V: Copy>(games: &mut Games<V>) -> Option<&mut V> {
        Some(&mut games.turns)
    }
}
