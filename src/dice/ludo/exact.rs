//! The distribution of the number of turns: a Markov chain, followed field by field and turn by turn.

use std::ops::Range;

use super::game::Throws;
use super::{Enter, Game, Rules};
use crate::dice::DiceGame;
use crate::error::{Refusal, Result};
use crate::stats::Distribution;
use crate::text::grouped;

/// The longest track that the solver takes.
const LARGEST_SIZE: u32 = 100_000;
/// The limit on the mean turns of a track with jumps, which bounds the distribution's bins.
const LONGEST_MEAN: u64 = 50_000;
/// The limit on that mean times the size, which bounds the solver's time.
const MOST_FIELD_TURNS: u64 = 50_000_000;
/// Fields less likely than this are dropped, which keeps the work near `size^1.5`.
const NEGLIGIBLE: f64 = 1e-40;

impl Rules {
    /// The exact distribution of the result, for sizes up to 100,000. With jumps, the mean turns may be
    /// up to 50,000, and up to 50 million divided by the size.
    pub fn exact(&self) -> Result<Distribution> {
        self.distribution_cost()?;
        Ok(self.distribution())
    }

    /// Roughly the nanoseconds that [`Self::distribution`] takes, or why it is refused.
    pub(crate) fn distribution_cost(&self) -> Result<u64, Refusal> {
        let (size, turns) = (self.size(), u64::from(self.worst_mean_turns));
        let most_turns = LONGEST_MEAN.min(MOST_FIELD_TURNS / size);
        if size > LARGEST_SIZE.into() {
            let reason = format!("the exact solver takes sizes up to {LARGEST_SIZE}");
            return Err(Refusal::new("size", size, reason));
        } else if turns > most_turns {
            let [turns, most] = [turns, most_turns].map(grouped);
            let reason = format!(
                "games take up to {turns} turns on average, and at this size the exact solver's limit is {most}"
            );
            return Err(Refusal::new("jumps", "of this track", reason));
        }
        let longer_throws = if self.game.is_the_assignments() { 1 } else { 8 };
        Ok(longer_throws * (50_000 + 100 * size * size.isqrt() + 40 * turns * (size + 100)))
    }

    pub(crate) fn distribution(&self) -> Distribution {
        let (game, mut chances) = (&self.game, Vec::new());
        let (throws, start, goal) = (game.throws(), game.start as usize, game.size as usize);
        let (mut now, mut next) = (Fields::new(goal), Fields::new(goal));
        let mut waiting = f64::from(game.enter == Enter::Six);
        now.add(start, 1.0 - waiting);
        for turns in 0.. {
            chances.push((self.bin(turns), now.take(game.size)));
            if waiting + now.chances[now.live.clone()].iter().sum::<f64>()
                < Distribution::CUT / 10.0
            {
                break;
            }
            let entering = waiting / 6.0;
            waiting -= entering;
            let [before, after] =
                if game.throws_on_entering() { [entering, 0.0] } else { [0.0, entering] };
            now.add(start, before);
            game.throw_from(&now, &throws, &mut next);
            next.add(start, after);
            next.trim();
            now.clear();
            (now, next) = (next, now);
        }
        Distribution::new(chances)
    }
}

/// The chance that the piece is on each field.
struct Fields {
    chances: Vec<f64>,
    /// The range of fields outside which every chance is 0.
    live: Range<usize>,
}

impl Fields {
    fn new(goal: usize) -> Self {
        Self { chances: vec![0.0; goal + 1], live: 0..0 }
    }

    fn add(&mut self, field: usize, chance: f64) {
        if chance > 0.0 {
            self.chances[field] += chance;
            let live = if self.live.is_empty() { field..field } else { self.live.clone() };
            self.live = live.start.min(field)..live.end.max(field + 1);
        }
    }

    fn take(&mut self, field: u32) -> f64 {
        std::mem::take(&mut self.chances[field as usize])
    }

    /// Drops the negligible chances at both ends.
    fn trim(&mut self) {
        let Self { chances, live } = self;
        while live.start < live.end && chances[live.start] < NEGLIGIBLE {
            (chances[live.start], live.start) = (0.0, live.start + 1);
        }
        while live.start < live.end && chances[live.end - 1] < NEGLIGIBLE {
            (chances[live.end - 1], live.end) = (0.0, live.end - 1);
        }
    }

    fn clear(&mut self) {
        self.chances[std::mem::take(&mut self.live)].fill(0.0);
    }
}

impl Game {
    /// Writes to `next`, which must be empty, each field's chance after one more throw.
    fn throw_from(&self, now: &Fields, throws: &Throws, next: &mut Fields) {
        let (Range { start, end }, fields) = (now.live.clone(), now.chances.len());
        next.live = start..(end + throws.longest()).min(fields);
        // A piece that stays on the first field of a jump does not take it. So its chance is set aside
        // until the pieces that arrive there have jumped.
        let mut resting = Vec::new();
        for (worth, &ways) in throws.ways.iter().enumerate().filter(|throw| *throw.1 > 0.0) {
            let overshooting = fields.saturating_sub(worth).clamp(start, end);
            let moved = next.chances.iter_mut().skip(start + worth);
            moved.zip(&now.chances[start..overshooting]).for_each(|(to, from)| *to += ways * from);
            for field in overshooting..end {
                let (to, chance) =
                    (self.after(field as u32, worth as u32), ways * now.chances[field]);
                match self.jumps.from(to) {
                    Some(_) => resting.push((to, chance)),
                    None => next.add(to as usize, chance),
                }
            }
            if worth == 0 {
                resting.extend(self.jumps.0.iter().map(|&(from, _)| (from, next.take(from))));
            }
        }
        resting.extend(self.jumps.0.iter().map(|&(from, to)| (to, next.take(from))));
        resting.into_iter().for_each(|(field, chance)| next.add(field as usize, chance));
        next.chances[next.live.clone()].iter_mut().for_each(|chance| *chance /= throws.all);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Rules {
        text.parse().unwrap()
    }

    #[test]
    fn known_answers() {
        let means = [0.0, 6.0, 7.2, 10.062_347_103, 29.590_010_939, 249.251_027_888];
        for (size, mean) in [1, 2, 7, 20, 100, 1000].into_iter().zip(means) {
            let distribution = parsed(&format!("size {size}")).distribution();
            assert!((distribution.mean() - mean).abs() < 1e-9, "size {size}");
        }
        let distribution = Rules::default().distribution();
        assert!((distribution.sd() - 5.718_561_640).abs() < 1e-9);
        assert_eq!(distribution.chances()[0].0.moves, 2);
        assert!((distribution.chances()[0].1 - 1.0 / 108.0).abs() < 1e-16);
    }

    #[test]
    fn known_answers_of_the_switches_by_both_solvers() {
        let known = [
            ("start 0", 10.304_917),
            ("enter six", 15.062_347),
            ("sixes once", 10.004_483),
            ("sixes none", 10.197_206),
            ("void five", 12.219_796),
            ("void none", 10.054_553),
            ("overshoot win", 5.287_626),
            ("overshoot bounce", 10.809_441),
            // Althoen, King and Schilling (1993) give 39.2.
            ("snakes", 39.225_122),
            ("snakes overshoot win", 35.834_938),
            ("snakes overshoot bounce", 43.324_597),
        ];
        for (text, mean) in known {
            assert!((parsed(text).distribution().mean() - mean).abs() < 1e-6, "{text}");
            assert!(
                (parsed(text).game.duration().ok().unwrap().mean - mean).abs() < 1e-6,
                "{text}"
            );
        }
    }

    #[test]
    fn the_two_solvers_agree_under_every_combination() {
        // Jumps onto the foot of another, from the start field, to the end, and across a long gap.
        for track in [
            "size 14 start 3 jumps 3:9,9:1,12:3,5:14",
            "size 9 start 9",
            "size 1700 jumps 5:30,1650:1600",
        ] {
            for rules in parsed(track).with_every_switch() {
                let (distribution, duration) =
                    (rules.distribution(), rules.game.duration().ok().unwrap());
                let total: f64 = distribution.chances().iter().map(|bin| bin.1).sum();
                assert!((total - 1.0).abs() < 1e-12, "{rules}");
                assert!(
                    (distribution.mean() - duration.mean).abs() <= 1e-10 * duration.mean,
                    "{rules}"
                );
            }
        }
    }

    #[test]
    fn the_two_solvers_agree_where_long_walks_share_their_tails() {
        let jump = |at: u32| format!("{}:{}", 90 * at, 90 * at + at * at % 61 - 45);
        let jumps = crate::text::list((1..60).filter(|at| at * at % 61 != 45).map(jump), ",");
        for switches in ["sixes none", "void five overshoot bounce"] {
            let rules = parsed(&format!("size 5500 {switches} jumps {jumps}"));
            let mean = rules.game.duration().ok().unwrap().mean;
            assert!((rules.distribution().mean() - mean).abs() <= 1e-10 * mean, "{switches}");
        }
    }

    #[test]
    fn traps_and_endless_games_are_refused() {
        let refusal = |text: &str| text.parse::<Rules>().unwrap_err().to_string();
        let wall =
            |fields: Range<u32>| crate::text::list(fields.map(|from| format!("{from}:1")), ",");
        assert!(
            refusal(&format!("sixes none jumps {}", wall(8..14)))
                .contains("trapped: from field 1 ")
        );
        // The same wall is no trap for a piece that starts beyond it, or that can throw two sixes.
        parsed(&format!("sixes none start 14 jumps {}", wall(8..14)));
        parsed(&format!("jumps {}", wall(8..14)));
        // Only sixes lead on, and ten in a row take (6^11 - 6) / 5 rolls.
        let walls = crate::text::list((0..10).map(|at| wall(6 * at + 2..6 * at + 7)), ",");
        assert!(
            refusal(&format!("size 61 sixes none jumps {walls}"))
                .contains("take 72559410.00 turns")
        );
        assert!(refusal("jumps 20:3").contains("last field"));
        assert!(refusal("snakes size 99").contains("80:100 is off the track"));
    }
}
