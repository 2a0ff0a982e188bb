//! The lengths of games, as a histogram and a cumulative curve.

use maud::Markup;

use super::charts::{self, Curve, Point, Stroke};
use crate::games::Game;
use crate::render::sketches::{self, Shares};
use crate::stats::Distribution;
use crate::text::{grouped, list};

const FEWEST_BINS: i32 = 16;
const MOST_BINS: i32 = 200;
/// A long tail is cut where no more than this share of the games is left.
const TAIL: f64 = 0.005;

pub(super) struct Series {
    pub name: String,
    pub stroke: Stroke,
    pub shares: Shares,
    /// The number of games, unless the shares are exact.
    pub games: Option<u64>,
}

impl Series {
    /// An exact distribution, without the chances that are too small to see.
    pub fn exact(name: String, stroke: Stroke, distribution: &Distribution) -> Self {
        let mut shares = sketches::of_chances(distribution);
        let peak = shares.iter().map(|one| one.1).fold(0.0, f64::max);
        shares.retain(|one| one.1 > 1e-6 * peak);
        Self { name, stroke, shares, games: None }
    }

    /// The last number of moves before the tail.
    fn before_tail(&self) -> Option<i32> {
        let mut beyond = 0.0;
        let last = self.shares.iter().rfind(|(_, share)| {
            beyond += share;
            beyond > TAIL
        });
        last.map(|&(moves, _)| moves)
    }

    /// The commonest number of moves: the lowest, if several are as common.
    fn mode(&self) -> Option<i32> {
        self.shares.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(moves, _)| moves)
    }

    /// The percent of games in each bin of `width` moves from `low` to `high`, or in it and all before it.
    fn curve(&self, [low, high]: [i32; 2], width: i32, is_cumulative: bool) -> Curve {
        let mut heights = vec![0.0; ((high - low) / width + 1) as usize];
        for &(moves, share) in &self.shares {
            if let Some(height) = heights.get_mut(((moves - low) / width) as usize) {
                *height += 100.0 * share;
            }
        }
        if is_cumulative {
            (1..heights.len()).for_each(|at| heights[at] += heights[at - 1]);
        }
        let point = |(bin, y): (i32, f64)| {
            let (first, last) = (low + bin * width, low + bin * width + width - 1);
            let label = if width == 1 { first.to_string() } else { format!("{first}–{last}") };
            Point { x: f64::from(first).midpoint(last.into()), y, interval: None, label }
        };
        let points = (0..).zip(heights).map(point).collect();
        Curve { name: self.name.clone(), stroke: self.stroke, points }
    }
}

/// `remark` is a sentence on which games these are, or is empty.
pub(super) fn plots(game: Game, all: &[Series], remark: &str) -> Vec<Markup> {
    let moves = all.iter().flat_map(|one| one.shares.iter().map(|bin| bin.0));
    let Some((low, longest)) = moves.clone().min().zip(moves.max()) else { return Vec::new() };
    // A tail is cut only if it would take more than a fifth of the axis.
    let cut = all.iter().filter_map(Series::before_tail).max();
    let high = cut.filter(|cut| longest - cut > (longest - low) / 5).unwrap_or(longest);
    // Few games need wide bins, or their histogram is all spikes. The cumulative curve does not.
    let games = all.iter().filter_map(|one| one.games).min().unwrap_or(u64::MAX);
    let most_bins = (2 * games.isqrt()).clamp(FEWEST_BINS as u64, MOST_BINS as u64) as i32;
    let [width, step] = [most_bins, MOST_BINS].map(|bins| (high - low) / bins + 1);
    let noun = format!("{}s", game.move_noun());
    let curves = |width, is_cumulative| {
        Vec::from_iter(all.iter().map(|one| one.curve([low, high], width, is_cumulative)))
    };
    let bins = if width > 1 { format!(", in bins of {width}") } else { String::new() };
    let mut notes = vec![modes(all, &noun)];
    if high < longest {
        let (end, tail) = (grouped(high as u64), 100.0 * TAIL);
        notes.push(format!(
            "The tail beyond {end} {noun} is left out: it holds {tail}% of the games at most."
        ));
    }
    notes.push(remark.into());
    let title = format!("Percent of games by their {noun}{bins}");
    vec![
        charts::curves(&title, &noun, curves(width, false), notes.join(" ").trim_end()),
        charts::curves("Percent of games that have ended", &noun, curves(step, true), ""),
    ]
}

/// A sentence with the mode of each series. Beside several series of games, their exact modes would only crowd it.
fn modes(all: &[Series], noun: &str) -> String {
    let named = all.iter().filter(|one| one.stroke != Stroke::Rings || all.len() == 2);
    let modes = named.filter_map(|one| match one.name.as_str() {
        "" => Some(one.mode()?.to_string()),
        name => Some(format!("{} ({name})", one.mode()?)),
    });
    format!("The mode, or commonest number of {noun}: {}.", list(modes, ", "))
}
