//! A race of several pieces that take turns and never meet.
//!
//! The pieces are independent, so the race follows from the distribution of one piece's turns. A seat
//! wins in round `t` if its piece needs `t` turns, the earlier seats need more, and the later seats need
//! at least as many.

use super::Rules;
use crate::error::{Result, within};

/// The exact result of a race. [`Rules::race`] gives one.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Race {
    /// For each seat in the order of play, its chance to finish first.
    pub wins: Vec<f64>,
    /// The mean number of turns that all the players take together.
    pub turns: f64,
}

impl Rules {
    /// The exact result of a race of 2 to 16 players, within the limits of [`Self::exact`].
    ///
    /// ```
    /// let race = rollcast::ludo::Rules::snakes().race(2)?;
    /// assert!(race.wins[0] > 0.507 && race.wins[1] < 0.493);
    /// # Ok::<(), rollcast::Error>(())
    /// ```
    pub fn race(&self, players: u64) -> Result<Race> {
        let players = within("players", players, 2..=16)? as usize;
        let distribution = self.exact()?;
        let mut race = Race { wins: vec![0.0; players], turns: 0.0 };
        // The chance that a piece needs more turns than `round`. Summing from the tail keeps its digits.
        let mut slower = 0.0;
        for &(bin, chance) in distribution.chances().iter().rev() {
            let round = f64::from(bin.moves);
            for seat in 0..players {
                let factor = |other| if other < seat { slower } else { slower + chance };
                let win = chance * (0..players - 1).map(factor).product::<f64>();
                // A piece that starts on the last field wins in round 0, before any turn.
                let turns = ((round - 1.0) * players as f64 + seat as f64 + 1.0).max(0.0);
                race.wins[seat] += win;
                race.turns += win * turns;
            }
            slower += chance;
        }
        // Dividing by the total cancels the rounding that all chances have in common.
        let total: f64 = race.wins.iter().sum();
        race.wins.iter_mut().for_each(|win| *win /= total);
        race.turns /= total;
        Ok(race)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Stream};

    fn race(rules: &str, players: u64) -> Result<Race> {
        rules.parse::<Rules>().unwrap().race(players)
    }

    #[test]
    fn two_players_give_the_published_figures() {
        let moved = |(from, to)| (if from == 47 { 48 } else { from }, to);
        let jumps = Vec::from_iter(Rules::snakes().jumps().map(moved));
        let race = Rules::snakes().with_jumps(&jumps).unwrap().race(2).unwrap();
        assert!((race.turns - 52.518_789).abs() < 1e-6, "{race:?}");
        assert!((race.wins[0] - 0.507_80).abs() < 5e-6, "{race:?}");
    }

    /// Moves the pieces in turn until one finishes. Returns its seat, and the turns of all together.
    fn play(rules: &Rules, players: usize, dice: &mut Rng) -> (usize, u32) {
        let (game, mut turns) = (&rules.game, 0);
        let mut fields = vec![game.start; players];
        loop {
            for (seat, field) in fields.iter_mut().enumerate() {
                *field = game.after(*field, game.throw(dice).unwrap());
                turns += 1;
                if *field == game.size {
                    return (seat, turns);
                }
            }
        }
    }

    #[test]
    fn played_races_agree_within_four_standard_errors() {
        const RACES: usize = 100_000;
        let mut dice = Rng::new(25, Stream::Dice, 0);
        for (text, players) in [("snakes", 3), ("size 20", 2), ("size 12 overshoot bounce", 7)] {
            let rules: Rules = text.parse().unwrap();
            let played = Vec::from_iter((0..RACES).map(|_| play(&rules, players, &mut dice)));
            let assert_mean = |exact: f64, value: &dyn Fn(&(usize, u32)) -> f64| {
                let errors = || played.iter().map(|race| value(race) - exact);
                let spread = errors().map(|error| error * error).sum::<f64>().sqrt();
                assert!(errors().sum::<f64>().abs() < 4.0 * spread, "{text}");
            };
            let race = rules.race(players as u64).unwrap();
            assert_mean(race.turns, &|played| played.1.into());
            for (seat, &win) in race.wins.iter().enumerate() {
                assert_mean(win, &|played| (played.0 == seat).into());
            }
        }
    }

    #[test]
    fn a_race_to_the_first_one_is_geometric() {
        for players in [2, 3, 16] {
            let race = race("size 2 sixes none", players).unwrap();
            let first = 1.0 / 6.0 / (1.0 - (5.0f64 / 6.0).powi(players as i32));
            for (seat, win) in (0..).zip(race.wins) {
                assert!((win - first * (5.0f64 / 6.0).powi(seat)).abs() < 1e-13);
            }
            assert!((race.turns - 6.0).abs() < 1e-12);
        }
    }

    #[test]
    fn a_track_of_one_field_takes_no_turn_and_players_are_bounded() {
        assert_eq!(race("size 1", 3).unwrap(), Race { wins: vec![1.0, 0.0, 0.0], turns: 0.0 });
        for players in [0, 1, 17] {
            assert!(race("size 9", players).unwrap_err().to_string().contains("from 2 to 16"));
        }
    }
}
