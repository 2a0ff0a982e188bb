//! The chance of winning a two-player game, from each player's shots alone.
//!
//! Neither player's shots depend on the other's, so it is the chance that one draw from a histogram
//! is below one from another: the Mann-Whitney statistic, with the variance of DeLong and others.

use super::summary::wilson_of;
use super::{Histogram, Interval};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    pub value: f64,
    /// Wilson's, for as many duels as would have that variance.
    pub interval: Interval,
}

impl Chance {
    /// The chances that `a` wins if it shoots first, and if it shoots second. The first wins a tie.
    pub fn of_duel(a: &Histogram, b: &Histogram) -> [Self; 2] {
        [1, 0].map(|head_start| {
            let (value, of_a) = mean_share(a, b, -head_start, |longer| longer);
            let (_, of_b) = mean_share(b, a, head_start - 1, |longer| a.games() - longer);
            let (value, variance) = (value.clamp(0.0, 1.0), of_a + of_b);
            let duels = match variance > 1e-30 {
                true => value * (1.0 - value) / variance,
                false => a.observations().min(b.observations()) as f64,
            };
            Self { value, interval: wilson_of(value * duels, duels) }
        })
    }
}

/// For each game of `side`, counts `other`'s games that are longer by more than `lead`, from which `wins`
/// gives the duels that are won. Returns the mean share of those, and the variance of that mean.
fn mean_share(
    side: &Histogram,
    other: &Histogram,
    lead: i32,
    wins: impl Fn(u64) -> u64,
) -> (f64, f64) {
    let (games, others) = (side.games() as f64, other.games());
    let (mut theirs, mut longer) = (other.by_moves().into_iter().peekable(), others);
    let share = |(moves, count): (i32, u64)| {
        while let Some((_, passed)) = theirs.next_if(|theirs| theirs.0 <= moves + lead) {
            longer -= passed;
        }
        (wins(longer) as f64 / others as f64, count as f64)
    };
    let shares: Vec<_> = side.by_moves().into_iter().map(share).collect();
    let mean = shares.iter().map(|(share, count)| share * count).sum::<f64>() / games;
    let squares: f64 = shares.iter().map(|(share, count)| (share - mean).powi(2) * count).sum();
    (mean, squares / (games * (side.observations() as f64 - 1.0).max(1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Rng, Stream};
    use crate::stats::Outcome;

    #[test]
    fn whoever_shoots_first_wins_the_ties() {
        let a = Histogram::of(Outcome::Sunk, &[(3, 1), (5, 3)]);
        let b = Histogram::of(Outcome::Sunk, &[(4, 1), (5, 1)]);
        assert_eq!(Chance::of_duel(&a, &b).map(|chance| chance.value), [0.625, 0.25]);
        let sure = Chance::of_duel(&a, &Histogram::of(Outcome::Sunk, &[(9, 4)]))[1];
        assert!(sure.value == 1.0 && sure.interval.high == 1.0 && sure.interval.low < 0.6);
    }

    #[test]
    fn the_interval_holds_95_times_in_100() {
        let mut rng = Rng::new(1, Stream::Dice, 0);
        let mut dice = |lowest: i32| {
            let rolls = Vec::from_iter((0..100).map(|_| (lowest + rng.below(6) as i32, 1)));
            Histogram::of(Outcome::Sunk, &rolls)
        };
        let holds = |_: &u32| {
            let Interval { low, high } = Chance::of_duel(&dice(1), &dice(2))[0].interval;
            (low..high).contains(&(26.0 / 36.0))
        };
        assert!((1870..=1930).contains(&(0..2000).filter(holds).count()));
    }
}
