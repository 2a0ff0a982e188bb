//! A block of games, one at a time: the twin of [`super::kernels`], and the source of replays.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Dice, DiceGame, LANES, OutOfDice, ROUND, stream};
use crate::rng::{Rng, Stream};
use crate::stop::Stop;

/// The games in a block: a power of two, chosen so that a block rolls about two million dice.
pub(super) fn block_length(race: &impl DiceGame) -> u64 {
    const DICE_IN_A_BLOCK: u64 = 1 << 21;
    (DICE_IN_A_BLOCK / race.typical_dice().next_power_of_two()).clamp(LANES as u64, 1 << 16)
}

pub(super) fn block_rng(seed: u64, block: u64) -> Rng {
    Rng::new(seed, Stream::Dice, block)
}

/// The dice of one lane, which are its column of the block's random bytes.
#[derive(Clone)]
pub(crate) struct LaneDice {
    lane: usize,
    rng: Rng,
    rows_used: usize,
}

impl LaneDice {
    /// The lane's die in the next row, or 0 for a blank.
    fn next_row(&mut self) -> u8 {
        self.rows_used += 1;
        stream::die(self.rng.word().to_le_bytes()[self.lane % 8], self.lane / 32)
    }
}

impl Dice for LaneDice {
    fn roll(&mut self) -> Result<u8, OutOfDice> {
        loop {
            if let die @ 1.. = self.next_row() {
                return Ok(die);
            }
        }
    }
}

struct Block {
    lanes: Vec<LaneDice>,
    /// For each lane: the row from which it is free, and its number. The earliest takes the next game.
    free: BinaryHeap<Reverse<(usize, usize)>>,
}

impl Block {
    fn new(mut rng: Rng) -> Self {
        let generators = rng.four();
        let lane = |lane| LaneDice { lane, rng: generators[lane % 32 / 8].clone(), rows_used: 0 };
        Self {
            lanes: (0..LANES).map(lane).collect(),
            free: (0..LANES).map(|lane| Reverse((0, lane))).collect(),
        }
    }

    fn next_lane(&self) -> usize {
        self.free.peek().expect("every lane is queued").0.1
    }

    /// Plays the block's next game, and returns its score.
    fn play_next(&mut self, race: &impl DiceGame) -> u32 {
        let lane = self.next_lane();
        let dice = &mut self.lanes[lane];
        let score = race.score(dice).expect("a lane's dice never end");
        while !dice.rows_used.is_multiple_of(ROUND) {
            dice.next_row();
        }
        self.free.pop();
        self.free.push(Reverse((dice.rows_used, lane)));
        score
    }
}

/// The scores of a block's first games, or `None` if stopped.
pub(super) fn scores(
    race: &impl DiceGame,
    rng: Rng,
    games: usize,
    stop: &Stop,
) -> Option<Vec<u32>> {
    let mut block = Block::new(rng);
    (0..games).map(|_| (!stop.is_requested()).then(|| block.play_next(race))).collect()
}

/// The dice that this game of a batch is played with.
pub(crate) fn dice_of_game(race: &impl DiceGame, seed: u64, game: u64) -> LaneDice {
    let length = block_length(race);
    let mut block = Block::new(block_rng(seed, game / length));
    // The first games start on the lanes in order. A later one's lane depends on all the games before it.
    let mut lane = (game % length) as usize;
    if lane >= LANES {
        for _ in 0..game % length {
            block.play_next(race);
        }
        lane = block.next_lane();
    }
    block.lanes.swap_remove(lane)
}
