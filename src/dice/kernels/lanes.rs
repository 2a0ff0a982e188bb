//! Playing the lanes of some blocks, a stretch of rounds at a time.

use super::Block;
use super::stream::{Row, deal};
use crate::dice::ROUND;
use crate::rng::VectorRng;
use crate::simd::{Element, Isa, Mask, Vector, vectorized};

/// The number of rounds that are played before their [`Notes`] are read.
pub(super) const STRETCH: usize = 16;

/// A race that can be played in lanes.
pub(crate) trait LaneRace: Copy + Sync {
    /// The state of a vector of games.
    type Games<V: Copy>: Copy;

    /// The largest number in the state of a game. A lane must be able to hold one more.
    fn largest_value(&self) -> u32;

    fn start<I: Isa, E: Element>(&self, isa: I) -> Self::Games<Vector<I, E>>;

    /// Plays one round, in which a die of 0 is no roll, and starts the finished games afresh.
    /// Returns their scores, and `E::MAX` in the other lanes.
    fn round<I: Isa, E: Element>(
        &self,
        games: &mut Self::Games<Vector<I, E>>,
        dice: &[Vector<I, E>; ROUND],
    ) -> Vector<I, E>;

    /// The score so far, if it can grow without bound. One die may add at most 1 to it.
    fn running_score<V: Copy>(_games: &mut Self::Games<V>) -> Option<&mut V> {
        None
    }
}

/// The lanes whose die is neither a blank nor a six.
#[inline(always)]
pub(super) fn ends_turn<I: Isa, E: Element>(die: Vector<I, E>) -> Mask<I, E> {
    // Adding this carries a six, and only a six, over the top of the signed range.
    let lift = Vector::<I, E>::splat(die.isa, E::of(E::MAX.bits() / 2 - 5));
    (die + lift).cast::<E::WithSign>().exceeds(lift.cast()).cast()
}

/// The results of a stretch of rounds.
pub(super) struct Notes<I, E> {
    pub isa: I,
    /// For each round, the score of each game that finished, and `E::MAX` in the other lanes.
    pub scores: [Row<E>; STRETCH],
    /// For each half of a [`Row`], a bit for each lane that had [`Self::CARRY`] taken off its running
    /// score at the end, so that the next stretch cannot overflow it.
    carried: [u64; 2],
}

/// Picks the 64 lanes of one block out of the masks of the two halves of a [`Row`].
#[inline(always)]
fn of_block([first, second]: [u64; 2], block: usize) -> u64 {
    u64::from((first >> (32 * block)) as u32) | second >> (32 * block) << 32
}

impl<I: Isa, E: Element> Notes<I, E> {
    /// What is taken off a running score that might overflow its lane in the next stretch.
    pub const CARRY: u64 = (1 << (8 * size_of::<E>())) - (STRETCH * ROUND + 2) as u64;

    /// The lanes of a block that finished a game in the round with these scores.
    #[inline(always)]
    pub fn finished(&self, scores: &Row<E>, block: usize) -> u64 {
        let mut playing = [0; 2];
        for (playing, scores) in playing.iter_mut().zip(&scores.0) {
            for lane in (0..I::BYTES).step_by(Vector::<I, E>::LANES) {
                *playing |= Vector::load(self.isa, &scores[lane..]).equals(E::MAX).bits() << lane;
            }
        }
        !of_block(playing, block)
    }

    pub fn has_carried(&self) -> bool {
        self.carried != [0, 0]
    }

    pub fn carried(&self, block: usize) -> u64 {
        of_block(self.carried, block)
    }
}

/// The games under way in the lanes of one or two blocks.
pub(super) struct Lanes<I: Isa, E: Element, R: LaneRace> {
    race: R,
    generators: VectorRng<I>,
    /// Half a row fills as many vectors as a lane has bytes. Each entry has one from either half.
    games: [[R::Games<Vector<I, E>>; 2]; 4],
    dice: [[Row<u8>; ROUND]; STRETCH],
    notes: Notes<I, E>,
}

impl<I: Isa, E: Element, R: LaneRace> Lanes<I, E, R> {
    pub fn new(isa: I, race: &R, blocks: &[Block]) -> Self {
        // Lanes without a block of their own play the first block again, and are not read.
        let parents = blocks.iter().cycle().take(VectorRng::<I>::PARENTS);
        let mut parents: Vec<_> = parents.map(|block| block.0.clone()).collect();
        Self {
            race: *race,
            generators: VectorRng::seeded_by(isa, &mut parents),
            games: [[race.start(isa); 2]; 4],
            dice: [[Row::new(); ROUND]; STRETCH],
            notes: Notes { isa, scores: [Row::new(); STRETCH], carried: [0; 2] },
        }
    }

    #[inline(never)]
    pub fn play_stretch(&mut self) -> &Notes<I, E> {
        let Self { race, generators, games, dice, notes } = self;
        let isa = notes.isa;
        deal(isa, generators, dice.as_flattened_mut());
        notes.carried = [0; 2];
        vectorized!(isa, {
            for (part, stored) in games[..size_of::<E>()].iter_mut().enumerate() {
                // Copies can stay in registers. The two halves hide each other's latency.
                let (race, [mut first, mut second]) = (*race, *stored);
                let lane = part * Vector::<I, E>::LANES;
                for (rows, Row(scores)) in dice.iter().zip(&mut notes.scores) {
                    race.round(&mut first, &load(isa, rows, 0, lane)).store(&mut scores[0][lane..]);
                    race.round(&mut second, &load(isa, rows, 1, lane))
                        .store(&mut scores[1][lane..]);
                }
                *stored = [first, second];
                for (games, carried) in stored.iter_mut().zip(&mut notes.carried) {
                    if let Some(score) = R::running_score(games) {
                        let carry = Vector::splat(isa, E::of(Notes::<I, E>::CARRY));
                        let is_long = score.exceeds(carry);
                        *score -= carry.only_where(is_long);
                        *carried |= is_long.bits() << lane;
                    }
                }
            }
        });
        notes
    }
}

/// A round's dice for one vector, which begins at this lane of this half.
#[inline(always)]
fn load<I: Isa, E: Element>(
    isa: I,
    rows: &[Row<u8>; ROUND],
    half: usize,
    lane: usize,
) -> [Vector<I, E>; ROUND] {
    let mut round = [Vector::zero(isa); ROUND];
    for (die, row) in round.iter_mut().zip(rows) {
        let dice = &row.0[half][lane..][..Vector::<I, E>::LANES];
        *die = match size_of::<E>() {
            1 => Vector::load(isa, dice).cast(),
            _ => Vector::from_fn(isa, |lane| E::of(dice[lane].into())),
        };
    }
    round
}
