//! The weight of a ship's position, by its length and its distance from the edges.
//!
//! `examples/fit_robust.rs` writes `weights.txt`: a line for each preset and length.

use crate::battleships::geometry::{Axis, Grid, Hull};
use crate::battleships::{Preset, Rules};
use crate::text::Keyword;

/// The weight of an ordinary position.
pub(super) const USUAL: i32 = 1000;
/// Distances from an edge are told apart below this.
const DEPTHS: usize = 5;
/// The kinds of position of one length.
pub(super) const PLACES: usize = DEPTHS * DEPTHS;

/// For each length that was fitted, its weights by [`place_of`].
pub(super) struct Weights(pub(super) Vec<(usize, [u16; PLACES])>);

/// By the distance of a ship's side from the nearer edge along it, and then that of its ends.
pub(super) fn place_of(grid: Grid, hull: Hull) -> usize {
    let [bow, stern] = grid.ends(hull).map(|end| grid.depths(end));
    let [rows, columns] = [0, 1].map(|axis| bow[axis].min(stern[axis]).min(DEPTHS - 1));
    match hull.axis {
        _ if hull.length() == 1 => rows.min(columns) * DEPTHS + rows.max(columns),
        Axis::Across => rows * DEPTHS + columns,
        Axis::Down => columns * DEPTHS + rows,
    }
}

impl Weights {
    /// Those that were fitted under the preset that these rules are most like.
    pub fn shipped(rules: &Rules) -> Self {
        let preset = match (rules.fleet().contains(&1), rules.announces_sinkings()) {
            (false, _) => Preset::Classic,
            (true, false) => Preset::Lode,
            (true, true) => Preset::Russian,
        };
        let line = |line: &str| {
            let numbers =
                line.strip_prefix(preset.word())?.split_whitespace().map(str::parse::<u16>);
            let numbers = numbers.collect::<Result<Vec<_>, _>>().ok()?;
            Some((numbers[0].into(), numbers[1..].try_into().ok()?))
        };
        Self(include_str!("weights.txt").lines().filter_map(line).collect())
    }

    /// A length that was not fitted has the weights of the nearest.
    pub(super) fn of(&self, grid: Grid, hull: Hull) -> u16 {
        let nearest = self.0.iter().min_by_key(|(length, _)| length.abs_diff(hull.length()));
        nearest.expect("each preset has weights").1[place_of(grid, hull)]
    }
}
