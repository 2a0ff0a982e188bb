//! The distribution of the number of turns: a Markov chain, followed field by field and turn by turn.

use super::Rules;
use crate::dice::Race;
use crate::error::{Refusal, Result};
use crate::stats::Distribution;

const LARGEST_SIZE: u32 = 100_000;
const LONGEST_THROW: usize = 17;
/// Of 216 equally likely throws, how many are worth 0, 1, 2, ...
const THROWS: [u8; LONGEST_THROW + 1] = [1, 36, 36, 36, 36, 36, 0, 6, 6, 6, 6, 6, 0, 1, 1, 1, 1, 1];
/// Fields less likely than this are dropped, which keeps the work near `size^1.5`.
const NEGLIGIBLE: f64 = 1e-40;

impl Rules {
    /// The exact distribution of the result, for sizes up to 100,000.
    pub fn exact(&self) -> Result<Distribution> {
        self.distribution_cost()?;
        Ok(self.distribution())
    }

    /// Roughly the nanoseconds that [`Self::distribution`] takes, or why it is refused.
    pub(crate) fn distribution_cost(&self) -> Result<u64, Refusal> {
        if self.size > LARGEST_SIZE {
            let reason = format!("the exact solver takes sizes up to {LARGEST_SIZE}");
            return Err(Refusal::new("size", self.size, reason));
        }
        Ok(50_000 + 100 * self.size() * self.size().isqrt())
    }

    pub(crate) fn distribution(&self) -> Distribution {
        let goal = self.size as usize - 1;
        let mut chances = Vec::new();
        // The chances of the fields from `rear` on, counted from 0.
        let (mut rear, mut fields) = (0, vec![1.0]);
        for turns in 0.. {
            if rear + fields.len() > goal {
                chances.extend(fields.pop().map(|chance| (self.bin(turns), chance)));
            }
            if fields.iter().sum::<f64>() < Distribution::CUT / 10.0 {
                break;
            }
            fields = after_a_throw(&fields, goal - rear);
            let unlikely = fields.iter().take_while(|&&chance| chance < NEGLIGIBLE).count();
            fields.drain(..unlikely);
            rear += unlikely;
            while fields.pop_if(|chance| *chance < NEGLIGIBLE).is_some() {}
        }
        Distribution::new(chances)
    }
}

fn after_a_throw(fields: &[f64], goal: usize) -> Vec<f64> {
    let mut next = vec![0.0; (fields.len() + LONGEST_THROW).min(goal + 1)];
    for (worth, ways) in THROWS.map(f64::from).into_iter().enumerate() {
        let moving = fields.len().min((goal + 1).saturating_sub(worth));
        for (to, from) in next.iter_mut().skip(worth).zip(&fields[..moving]) {
            *to += ways * from;
        }
        for (to, from) in next[moving..].iter_mut().zip(&fields[moving..]) {
            *to += ways * from;
        }
    }
    next.iter_mut().for_each(|chance| *chance /= 216.0);
    next
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::GivenDice;
    use crate::dice::ludo::throw;

    #[test]
    fn the_table_of_throws_follows_from_the_rules() {
        let mut ways = [0; LONGEST_THROW + 1];
        for rolls in (0..216).map(|n| [n / 36 + 1, n / 6 % 6 + 1, n % 6 + 1]) {
            ways[GivenDice::play(&rolls, |mut dice| throw(&mut dice)).unwrap() as usize] += 1;
        }
        assert_eq!(ways, THROWS);
    }

    #[test]
    fn known_answers() {
        let means = [0.0, 6.0, 7.2, 10.062_347_103, 29.590_010_939, 249.251_027_888];
        for (size, mean) in [1, 2, 7, 20, 100, 1000].into_iter().zip(means) {
            let distribution = Rules::new(size).unwrap().distribution();
            assert!(
                (distribution.mean() - mean).abs() < 1e-9,
                "size {size}: {}",
                distribution.mean()
            );
            assert!(
                (distribution.chances().iter().map(|bin| bin.1).sum::<f64>() - 1.0).abs() < 1e-13
            );
        }
        let distribution = Rules::default().distribution();
        assert!((distribution.sd() - 5.718_561_640).abs() < 1e-9);
        assert_eq!(distribution.chances()[0].0.moves, 2);
        assert!((distribution.chances()[0].1 - 1.0 / 108.0).abs() < 1e-16);
    }
}
