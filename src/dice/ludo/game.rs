//! How a game of Ludo is played, which is written only here. The exact solver and the kernels take their tables from them.

use super::jumps::Jumps;
use super::{Enter, Overshoot, Sixes, Void};
use crate::dice::{Dice, GivenDice, OutOfDice};

/// The settings of a game, which [`Rules`](super::Rules) has checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::dice) struct Game {
    pub size: u32,
    pub start: u32,
    pub enter: Enter,
    pub sixes: Sixes,
    pub void: Void,
    pub overshoot: Overshoot,
    pub jumps: Jumps,
}

impl Default for Game {
    fn default() -> Self {
        let (enter, sixes, void, overshoot, jumps) = Default::default();
        Self { size: 20, start: 1, enter, sixes, void, overshoot, jumps }
    }
}

/// What a turn did to the piece.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Where the piece stands, or `None` while it waits to enter.
    pub field: Option<u32>,
    pub jumped_from: Option<u32>,
}

impl Game {
    /// Plays a game, and returns its turns. `watch` is called after each turn.
    pub(super) fn play<D: Dice>(
        &self,
        dice: &mut D,
        mut watch: impl FnMut(&mut D, Step),
    ) -> Result<u32, OutOfDice> {
        let (mut field, mut turns) = ((self.enter == Enter::Any).then_some(self.start), 0);
        while field != Some(self.size) {
            let step = match field {
                Some(field) => self.step(field, self.throw(dice)?),
                None if dice.roll()? != 6 => Step { field: None, jumped_from: None },
                None if self.throws_on_entering() => self.step(self.start, self.throw(dice)?),
                None => Step { field: Some(self.start), jumped_from: None },
            };
            (field, turns) = (step.field, turns + 1);
            watch(dice, step);
        }
        Ok(turns)
    }

    /// Whether the 6 that brings the piece in is followed by a throw in the same turn.
    pub fn throws_on_entering(&self) -> bool {
        self.sixes != Sixes::None && self.start != self.size
    }

    /// Rolls one throw, and returns its worth.
    pub fn throw(&self, dice: &mut impl Dice) -> Result<u32, OutOfDice> {
        let mut worth = 0;
        loop {
            let die = dice.roll()?;
            worth += u32::from(die);
            match (self.void, self.sixes, die) {
                (Void::Five, _, 5) => return Ok(0),
                (Void::ThreeSixes, _, 6) if worth == 18 => return Ok(0),
                (_, Sixes::Chain, 6) => {}
                (_, Sixes::Once, 6) if worth == 6 => {}
                _ => return Ok(worth),
            }
        }
    }

    /// Where a throw's move ends, before any jump. `None` if it is no move.
    fn moved(&self, field: u32, worth: u32) -> Option<u32> {
        match ((field + worth).saturating_sub(self.size), self.overshoot) {
            _ if worth == 0 => None,
            (0, _) => Some(field + worth),
            (_, Overshoot::Stay) => None,
            (_, Overshoot::Win) => Some(self.size),
            (excess, Overshoot::Bounce) => Some(self.size.saturating_sub(excess).max(self.start)),
        }
    }

    fn step(&self, field: u32, worth: u32) -> Step {
        let moved = self.moved(field, worth);
        let jump = moved.and_then(|end| self.jumps.from(end));
        Step { field: jump.or(moved).or(Some(field)), jumped_from: jump.and(moved) }
    }

    /// Where the piece stands after a throw.
    pub(super) fn after(&self, field: u32, worth: u32) -> u32 {
        self.step(field, worth).field.unwrap_or(field)
    }

    /// Lists the throws by playing each run of sixes with each die after it.
    pub(super) fn throws(&self) -> Throws {
        let mut found = Vec::new();
        for sixes in 0..Throws::MOST_ROLLS {
            for last in 1..=6 {
                let rolls = [vec![6; sixes], vec![last]].concat();
                let throw = |mut dice: GivenDice| Ok((self.throw(&mut dice)?, dice.left()));
                if let Ok((worth, 0)) = GivenDice::play(&rolls, throw) {
                    found.push((worth as usize, rolls.len()));
                }
            }
        }
        let rolls = found.iter().map(|throw| throw.1).max().unwrap_or(0);
        let outcomes_of = |rolls: usize| 6u64.pow(rolls as u32) as f64;
        let mut ways = vec![0.0; found.iter().map(|throw| throw.0 + 1).max().unwrap_or(0)];
        found.into_iter().for_each(|(worth, used)| ways[worth] += outcomes_of(rolls - used));
        Throws { ways, all: outcomes_of(rolls), is_cut: rolls == Throws::MOST_ROLLS }
    }
}

/// The distribution of a throw.
pub(super) struct Throws {
    /// Of `all` equally likely sequences of rolls, how many are worth 0, 1, 2, ...
    pub ways: Vec<f64>,
    pub all: f64,
    /// Whether longer throws than these are possible.
    pub is_cut: bool,
}

impl Throws {
    /// An endless chain of sixes is cut here, where its chance is 2e-19.
    const MOST_ROLLS: usize = 24;

    /// The highest worth of a throw.
    pub fn longest(&self) -> usize {
        self.ways.len() - 1
    }

    /// Each worth that can come, with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (usize, f64)> {
        self.ways.iter().map(|ways| ways / self.all).enumerate().filter(|throw| throw.1 > 0.0)
    }
}
