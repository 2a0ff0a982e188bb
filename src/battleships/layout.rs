//! Whole fleets in their places: one as text, and a named list of them.

use std::cmp::Reverse;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use super::answer::from_end_to_end;
use super::geometry::{Grid, Halo, Hull};
use crate::rng::mix;
use crate::text::list;

/// The one order in which layouts are compared: longest ship first, and then by bow.
pub(crate) fn sort_ships(fleet: &mut [Hull]) {
    fleet.sort_unstable_by_key(|ship| (Reverse(ship.length()), ship.bow));
}

/// `a1-a5 c3-f3 e9`.
pub(crate) fn spelled(grid: Grid, fleet: &[Hull]) -> String {
    let mut fleet = fleet.to_vec();
    sort_ships(&mut fleet);
    list(fleet.into_iter().map(|ship| from_end_to_end(grid.ends(ship))), " ")
}

/// A hider that is a list of layouts. Two are equal if their labels are.
pub(crate) struct LayoutList {
    /// `NAME@HASH`.
    pub label: String,
    /// A histogram file has only the label.
    pub contents: Option<Contents>,
}

pub(crate) struct Contents {
    /// What they were checked against.
    pub(super) board: (Grid, Arc<[usize]>, Halo),
    /// Layout after layout, each with its ships sorted.
    pub hulls: Vec<Hull>,
    /// A file from which they can be read again.
    pub file: Option<PathBuf>,
}

impl Contents {
    pub fn len(&self) -> usize {
        self.hulls.len() / self.board.1.len()
    }

    /// The layout that this game hunts.
    pub fn of_game(&self, game: u64) -> &[Hull] {
        let ships = self.board.1.len();
        &self.hulls[(game % self.len() as u64) as usize * ships..][..ships]
    }
}

impl LayoutList {
    /// The hash goes by the ships' cells and the order of the layouts. Files hold it, so it is fixed.
    pub(super) fn new(name: &str, contents: Contents) -> Self {
        let ends = contents.hulls.iter().flat_map(|&ship| contents.board.0.ends(ship));
        let hash = ends.fold(0, |hash, end| mix(hash ^ (end.row << 8 | end.column) as u64));
        Self { label: format!("{name}@{:08x}", hash >> 32), contents: Some(contents) }
    }

    pub fn name(&self) -> &str {
        self.label.split('@').next().unwrap_or_default()
    }
}

impl PartialEq for LayoutList {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Eq for LayoutList {}

impl Hash for LayoutList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.label.hash(state);
    }
}

impl fmt::Debug for LayoutList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.label)
    }
}
