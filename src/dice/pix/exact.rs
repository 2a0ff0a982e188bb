//! The distribution of a game of pix: a Markov chain on pairs of positions, followed turn by turn.

use super::{Capture, Move, Rules, Sixes};
use crate::dice::DiceGame;
use crate::error::{Refusal, Result};
use crate::stats::Distribution;

const LONGEST_TRACK: u32 = 500;

/// The chance of each standing, as `[mover][other]`.
type Standings = Vec<Vec<f64>>;

impl Rules {
    /// The exact distribution of the result, for lengths up to 500.
    pub fn exact(&self) -> Result<Distribution> {
        self.distribution_cost()?;
        Ok(self.distribution())
    }

    /// Roughly the nanoseconds that [`Self::distribution`] takes, or why it is refused.
    pub(crate) fn distribution_cost(&self) -> Result<u64, Refusal> {
        if self.length > LONGEST_TRACK {
            let reason = format!("the exact solver takes lengths up to {LONGEST_TRACK}");
            return Err(Refusal::new("length", self.length, reason));
        }
        let legs_that_matter = self.legs.min(3 * self.length + 150);
        Ok(20 * u64::from(self.length + 8).pow(2) * u64::from(legs_that_matter))
    }

    pub(crate) fn distribution(&self) -> Distribution {
        let mut standings = self.no_standings();
        standings[0][0] = 1.0;
        let mut chances = Vec::new();
        for turn in 1..=self.drawn() {
            let undecided: f64 = standings.iter().flatten().sum();
            if turn == self.drawn() {
                chances.push((self.bin(turn), undecided));
            }
            if turn == self.drawn() || undecided < Distribution::CUT / 10.0 {
                break;
            }
            let mut after = self.after_a_turn(standings);
            chances.push((self.bin(turn), after[self.length as usize].iter().sum()));
            after[self.length as usize].fill(0.0);
            standings =
                (0..after.len()).map(|to| after.iter().map(|row| row[to]).collect()).collect();
        }
        Distribution::new(chances)
    }

    fn no_standings(&self) -> Standings {
        vec![vec![0.0; self.length as usize + 1]; self.length as usize + 1]
    }

    /// The chances after the mover's turn. The players' roles are not swapped yet.
    fn after_a_turn(&self, before: Standings) -> Standings {
        let finish = self.length as usize;
        let mut after = self.no_standings();
        if self.step == Move::Sum {
            // A sum that passes Finish moves nothing. The loop below drops those sums, so they are added here.
            for (mover, row) in before.iter().enumerate() {
                add(&mut after[mover], row, self.chance_of_more_than(finish - mover), None);
            }
        }
        let mut first_roll = before;
        let mut later_roll = self.no_standings();
        // A six only ever leads further along, so one pass sees all that reaches a position.
        for mover in 0..finish {
            for is_first in [true, false] {
                let rolling = if is_first { &mut first_roll } else { &mut later_roll };
                let row = std::mem::take(&mut rolling[mover]);
                self.roll(mover, &row, is_first, &mut later_roll, &mut after);
            }
        }
        after
    }

    /// Spreads one roll from the position `mover` over the standings that it leads to.
    fn roll(
        &self,
        mover: usize,
        row: &[f64],
        is_first: bool,
        rolling: &mut Standings,
        ended: &mut Standings,
    ) {
        let finish = self.length as usize;
        let six_rolls_again = is_first || self.sixes == Sixes::Chain;
        // Where a six moves nothing and can be repeated for ever, its chance goes to the other five faces.
        let six_is_idle =
            self.sixes == Sixes::Chain && self.step == Move::Die && mover + 6 > finish;
        let faces = if six_is_idle { 5 } else { 6 };
        let chance = 1.0 / faces as f64;
        for die in 1..=faces {
            let to = match self.step {
                _ if mover + die <= finish => mover + die,
                Move::Die => mover,
                Move::Sum => continue,
            };
            if die < 6 || !six_rolls_again || (to == finish && self.step == Move::Die) {
                add(&mut ended[to], row, chance, Some(to));
            } else {
                let captures = self.step == Move::Die && self.capture == Capture::Move;
                add(&mut rolling[to], row, chance, captures.then_some(to));
            }
        }
    }

    /// The chance that a turn's dice add up to more than `distance`.
    fn chance_of_more_than(&self, distance: usize) -> f64 {
        let (sixes, rest) = (distance / 6, distance % 6);
        if self.sixes == Sixes::Once && sixes >= 2 {
            return 0.0;
        }
        (0..sixes).fold((6 - rest) as f64 / 6.0, |chance, _| chance / 6.0)
    }
}

/// Adds a share of `from` to `to`. If the other player stands on `captured`, that part goes Home.
fn add(to: &mut [f64], from: &[f64], share: f64, captured: Option<usize>) {
    let spared = captured.filter(|&at| at > 0).map(|at| (at, to[at]));
    to.iter_mut().zip(from).for_each(|(to, from)| *to += share * from);
    if let Some((at, before)) = spared {
        to[at] = before;
        to[0] += share * from[at];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::pix::OUTCOMES;

    #[test]
    fn known_answers_of_all_six_readings() {
        let known = [
            [0.482_073_602, 0.441_740_921, 0.076_185_477],
            [0.484_106_459, 0.440_800_688, 0.075_092_853],
            [0.446_876_011, 0.416_737_327, 0.136_386_662],
            [0.476_528_666, 0.438_444_138, 0.085_027_196],
            [0.478_411_918, 0.437_639_131, 0.083_948_951],
            [0.447_765_872, 0.417_773_252, 0.134_460_876],
        ];
        for (rules, shares) in Rules::default().readings().zip(known) {
            for (outcome, share) in OUTCOMES.into_iter().zip(shares) {
                assert!(
                    (rules.distribution().share(outcome) - share).abs() < 1e-9,
                    "{rules:?} {outcome}"
                );
            }
        }
    }

    #[test]
    fn distributions_sum_to_one() {
        for (length, legs) in [(1, 1), (5, 3), (6, 1_000_000), (12, 2), (13, 40), (40, 100)] {
            for rules in Rules::new(length, legs).unwrap().readings() {
                let total: f64 = rules.distribution().chances().iter().map(|bin| bin.1).sum();
                assert!((total - 1.0).abs() < 1e-13, "{rules:?}: {total}");
            }
        }
    }
}
