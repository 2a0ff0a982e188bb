//! Distributions drawn in text.

use unicode_width::UnicodeWidthStr;

use crate::stats::{Distribution, Histogram};

/// The share of games with each number of moves, ascending.
pub(super) type Shares = Vec<(i32, f64)>;

/// Sums the weights of equal moves, and scales them to add up to 1.
fn shares(weights: impl Iterator<Item = (i32, f64)>) -> Shares {
    let mut sums = std::collections::BTreeMap::new();
    weights.for_each(|(moves, weight)| *sums.entry(moves).or_insert(0.0) += weight);
    let total: f64 = sums.values().sum();
    sums.into_iter().map(|(moves, sum)| (moves, sum / total)).collect()
}

pub(super) fn of_games(games: &Histogram) -> Shares {
    shares(games.bars().map(|(bin, bar)| (bin.moves, bar.count as f64)))
}

pub(super) fn of_chances(distribution: &Distribution) -> Shares {
    shares(distribution.chances().iter().map(|&(bin, chance)| (bin.moves, chance)))
}

/// Equal steps over some moves. The first and last step take in whatever lies beyond.
struct Scale {
    low: i32,
    step: i32,
    steps: usize,
}

impl Scale {
    /// The scale leaves out tails of a thousandth, which would squeeze the rest.
    fn spanning(all: &[&Shares], most_steps: i32) -> Self {
        let end = |mut shares: &mut dyn Iterator<Item = &(i32, f64)>| {
            let mut seen = 0.0;
            let inside = (&mut shares).find(|(_, share)| {
                seen += share;
                seen > 0.001
            });
            inside.map_or(0, |&(moves, _)| moves)
        };
        let low = all.iter().map(|shares| end(&mut shares.iter())).min().unwrap_or(0);
        let high = all.iter().map(|shares| end(&mut shares.iter().rev())).max().unwrap_or(0);
        let step = (high - low) / most_steps + 1;
        Self { low, step, steps: ((high - low) / step + 1) as usize }
    }

    fn gather(&self, shares: &Shares) -> Vec<f64> {
        let mut heights = vec![0.0; self.steps];
        for &(moves, share) in shares {
            heights[(((moves - self.low) / self.step).max(0) as usize).min(self.steps - 1)] +=
                share;
        }
        heights
    }

    fn start_of(&self, step: usize) -> i32 {
        self.low + step as i32 * self.step
    }
}

/// A bar for each range of moves.
pub(super) fn histogram(shares: &Shares, noun: &str) -> String {
    const WIDTH: f64 = 50.0;
    let (Some(&(fewest, _)), Some(&(most, _))) = (shares.first(), shares.last()) else {
        return String::new();
    };
    let axis = Scale::spanning(&[shares], 24);
    let heights = axis.gather(shares);
    let tallest = heights.iter().copied().fold(0.0, f64::max);
    let label = |step: usize| {
        let from = if step == 0 { fewest } else { axis.start_of(step) };
        let to = if step + 1 == axis.steps { most } else { axis.start_of(step + 1) - 1 };
        if from == to { from.to_string() } else { format!("{from}-{to}") }
    };
    let margin = (0..axis.steps).map(|step| label(step).len()).fold(noun.len() + 1, usize::max);
    let mut text = format!("{:>margin$}   share\n", format!("{noun}s"));
    for (step, height) in heights.into_iter().enumerate() {
        let eighths = (height / tallest * WIDTH * 8.0).round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        let space = if bar.is_empty() { "" } else { " " };
        text += &format!("{:>margin$} {:6.2}%{space}{bar}\n", label(step), 100.0 * height);
    }
    text
}

/// A line for each distribution over one axis, each scaled to its own peak.
pub(super) fn ridges(named: &[(String, Shares)], noun: &str) -> String {
    const LEVELS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const TICK: usize = 10;
    let axis = Scale::spanning(&named.iter().map(|(_, shares)| shares).collect::<Vec<_>>(), 80);
    let margin = named.iter().map(|(name, _)| name.width()).fold(noun.len() + 1, usize::max);
    let mut text = String::new();
    for (name, shares) in named {
        let heights = axis.gather(shares);
        let peak = heights.iter().copied().fold(0.0, f64::max);
        let ridge: String =
            heights.iter().map(|height| LEVELS[(height / peak * 8.0 + 0.8) as usize]).collect();
        text += &format!("{name}{}  {}\n", " ".repeat(margin - name.width()), ridge.trim_end());
    }
    let ticks: String = (0..axis.steps)
        .step_by(TICK)
        .map(|step| format!("|{:<1$}", axis.start_of(step), TICK - 1))
        .collect();
    text + &format!("{:margin$}  {}", format!("{noun}s"), ticks.trim_end())
}
