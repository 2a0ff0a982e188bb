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
    /// That `a` wins if it shoots first, and if it shoots second. Whoever is first wins a tie.
    pub fn of_duel(a: &Histogram, b: &Histogram) -> [Self; 2] {
        [1, 0].map(|head_start| {
            let of_a = moments(a, b, |ours, theirs| ours < theirs + head_start);
            let of_b = moments(b, a, |theirs, ours| ours < theirs + head_start);
            let (value, games) = (of_a.0.clamp(0.0, 1.0), a.games().min(b.games()) as f64);
            let variance = of_a.1 + of_b.1;
            let duels = if variance > 1e-30 { value * (1.0 - value) / variance } else { games };
            Self { value, interval: wilson_of(value * duels, duels) }
        })
    }
}

/// For each of one side's games, the share of the other's against which `wins` holds. Returns the
/// mean of those shares, and its variance.
fn moments(side: &Histogram, other: &Histogram, wins: impl Fn(i32, i32) -> bool) -> (f64, f64) {
    let (games, others) = (side.games() as f64, other.games() as f64);
    let share = |moves| other.count_where(|bin| wins(moves, bin.moves)) as f64 / others;
    let shares: Vec<_> =
        side.bars().map(|(bin, bar)| (share(bin.moves), bar.count as f64)).collect();
    let mean = shares.iter().map(|(share, count)| share * count).sum::<f64>() / games;
    let squares: f64 = shares.iter().map(|(share, count)| (share - mean).powi(2) * count).sum();
    (mean, squares / (games * (games - 1.0).max(1.0)))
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
