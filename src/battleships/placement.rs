//! Who hides the fleet: a built-in hider, or a list of layouts that the user adds.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex, PoisonError};

use super::geometry::{Grid, Halo, Hull};
use crate::error::{Error, Result};
use crate::rng::{Rng, Stream, mix};
use crate::text::{is_plain_name, list};

/// The hider: how the hidden fleet is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// Longest ship first, each uniform over its legal positions, starting over at a dead end.
    Sequential,
    /// Every legal layout is equally likely.
    Uniform,
    /// Uniform among the layouts whose ships lie wholly on the rim.
    Edge,
    /// Uniform among the layouts in which no ships touch, whatever the rules allow.
    Apart,
    /// As `Sequential`, but each ship lies as close to an earlier one as the rules allow.
    Cluster,
    /// A model of where people put their ships: far more often in the corners and on the rim.
    Human,
    /// The layouts that [`Rules::with_layouts`](super::Rules::with_layouts) has read.
    Listed(Arc<LayoutList>),
}

impl Placement {
    /// The hiders that need nothing but their name.
    pub const BUILT_IN: &[Self] =
        &[Self::Sequential, Self::Uniform, Self::Edge, Self::Apart, Self::Cluster, Self::Human];

    /// The names of [`Self::BUILT_IN`].
    pub(crate) const WORDS: &[&str] =
        &["sequential", "uniform", "edge", "apart", "cluster", "human"];

    /// Its name in the `placement` column.
    pub fn label(&self) -> &str {
        match self {
            Self::Listed(list) => &list.label,
            _ => Self::WORDS[Self::BUILT_IN.iter().take_while(|&other| other != self).count()],
        }
    }

    /// Reads the name of a built-in hider, or the label of a list.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let built_in = Self::BUILT_IN.iter().find(|one| one.label().eq_ignore_ascii_case(text));
        let listed = || LayoutList::from_label(text).map(|list| Self::Listed(list.into()));
        let unknown = || format!("the hiders are {}", list(Self::WORDS, ", "));
        built_in.cloned().or_else(listed).ok_or_else(unknown)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.label())
    }
}

/// Reads what `Display` writes.
impl FromStr for Placement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text.trim()).map_err(Error::Invalid)
    }
}

/// A named list of layouts. A results file holds only its label, and two lists are equal if their
/// labels are.
pub struct LayoutList {
    /// `NAME@COUNT-HASH`. Tables of formats 1 and 2 have `NAME@HASH`.
    pub(crate) label: String,
    count: Option<u64>,
    pub(crate) contents: Option<Contents>,
}

/// All that decides which layouts are legal: the board, the fleet and the rule on touching.
pub(crate) type Board = (Grid, Arc<[usize]>, Halo);

/// The layouts of a list.
pub(crate) struct Contents {
    /// What they were checked against.
    pub(super) board: Board,
    /// Layout after layout, each with its ships sorted.
    hulls: Vec<Hull>,
    /// A file from which they can be read again.
    pub file: Option<PathBuf>,
    /// The last seed that was asked for, and its [`Self::order`].
    shuffled: Mutex<Option<(u64, Arc<[u32]>)>>,
}

impl Contents {
    pub fn len(&self) -> usize {
        self.hulls.len() / self.board.1.len()
    }

    /// The layout at this place in the list, from 0.
    pub fn layout(&self, place: usize) -> &[Hull] {
        let ships = self.board.1.len();
        &self.hulls[place * ships..][..ships]
    }

    /// Gives the place of the layout that each game of this seed hunts. Games go round one shuffled
    /// order, so any run of them is a fair sample of the list, and repeats no layout too soon.
    pub fn order(&self, seed: u64) -> impl Fn(u64) -> usize + use<> {
        let mut shuffled = self.shuffled.lock().unwrap_or_else(PoisonError::into_inner);
        shuffled.take_if(|(other, _)| *other != seed);
        let (_, order) =
            shuffled.get_or_insert_with(|| (seed, shuffled_order(self.len(), seed).into()));
        let order = order.clone();
        move |game| order[(game % order.len() as u64) as usize] as usize
    }
}

/// The order in which the games of this seed go through a list of so many layouts (Fisher-Yates).
pub(super) fn shuffled_order(layouts: usize, seed: u64) -> Vec<u32> {
    let (mut order, mut rng) =
        (Vec::from_iter(0..layouts as u32), Rng::new(seed, Stream::LayoutOrder, 0));
    (1..layouts).for_each(|at| order.swap(at, rng.below(at + 1)));
    order
}

impl LayoutList {
    /// The hash goes by the ships' cells and the order of the layouts. Files hold it, so it is fixed.
    pub(super) fn new(name: &str, board: Board, hulls: Vec<Hull>, file: Option<PathBuf>) -> Self {
        let ends = hulls.iter().flat_map(|&ship| board.0.ends(ship));
        let hash = ends.fold(0, |hash, end| mix(hash ^ (end.row << 8 | end.column) as u64));
        let contents = Contents { board, hulls, file, shuffled: Mutex::default() };
        let count = contents.len() as u64;
        let label = format!("{name}@{count}-{:08x}", hash >> 32);
        Self { label, count: Some(count), contents: Some(contents) }
    }

    fn from_label(label: &str) -> Option<Self> {
        let (name, rest) = label.split_once('@')?;
        let (count, hash) = match rest.split_once('-') {
            Some((count, hash)) => (Some(count.parse().ok().filter(|&count| count > 0)?), hash),
            None => (None, rest),
        };
        let is_hash = hash.len() == 8 && hash.bytes().all(|digit| digit.is_ascii_hexdigit());
        let label = format!("{name}@{}", rest.to_ascii_lowercase());
        (is_plain_name(name) && is_hash).then_some(Self { label, count, contents: None })
    }

    /// The name that the user gave it.
    pub fn name(&self) -> &str {
        self.label.split('@').next().unwrap_or_default()
    }

    /// The number of its layouts. Tables of formats 1 and 2 do not record it.
    pub fn count(&self) -> Option<u64> {
        self.count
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
