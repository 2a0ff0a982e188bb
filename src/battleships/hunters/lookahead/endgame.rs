//! Expectimax search with iterative deepening and a transposition table. With few layouts left,
//! shots are tried to the end of the game in all of them.
//!
//! Every ship square must be hit in any case, so only misses are counted. At depth 0 the search
//! always fires at the likeliest square. At each greater depth it tries several squares first, and it
//! deepens until its work is spent or the game is solved.

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::battleships::Feedback;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::inference::{Evidence, Marginals, SquareMap, list_layouts, multiversioned};
use crate::simd::{Backend, set_bits};

/// A set of layouts, a bit each.
type LayoutSet = u64;
const MOST_LAYOUTS: usize = LayoutSet::BITS as usize;
/// The number of squares that are tried in a position, likeliest first.
const WIDTH: usize = 6;

struct Expectimax {
    backend: Backend,
    feedback: Feedback,
    /// For each layout, the squares of each of its ships afloat.
    hulls: Vec<Vec<SmallBoard>>,
    /// For each square, the layouts with a ship there.
    occupied: [LayoutSet; SmallBoard::SQUARES],
    /// The transposition table: the misses from a position, and the depth at which they were found.
    known: FxHashMap<(LayoutSet, u128), (u32, u32)>,
    work_left: usize,
}

/// Gives a shot the higher a value, the fewer misses it leads to. Returns `None` if there are too
/// many layouts.
pub(super) fn evaluate(
    backend: Backend,
    evidence: &Evidence,
    marginals: &Marginals,
    chances: &SquareMap,
) -> Option<SquareMap> {
    // A tiny board has so few positions that nearly all are cached, and so it can be solved outright.
    // Elsewhere a longer search gains next to nothing over the network.
    let (most_layouts, work_left) =
        if evidence.grid.longer_side() <= 4 { (MOST_LAYOUTS, 100_000) } else { (12, 200) };
    if !marginals.is_exact() || marginals.layouts > most_layouts as f32 {
        return None;
    }
    let hulls = list_layouts(evidence, 16 * MOST_LAYOUTS)
        .filter(|all| (1..=MOST_LAYOUTS).contains(&all.len()))?;
    let mut occupied = [0; SmallBoard::SQUARES];
    for (layout, ships) in hulls.iter().enumerate() {
        let cells = ships.iter().flat_map(|&hull| hull & evidence.possible);
        cells.for_each(|square| occupied[square] |= 1 << layout);
    }
    let all = LayoutSet::MAX >> (MOST_LAYOUTS - hulls.len());
    let mut search = Expectimax {
        backend,
        feedback: evidence.feedback,
        hulls,
        occupied,
        known: FxHashMap::with_capacity_and_hasher(200, FxBuildHasher),
        work_left,
    };
    let (mut shots, untried) = (Vec::new(), search.likeliest(all, evidence.possible, 0).useful);
    let mut shot = search.likeliest(all, untried, 0);
    while shot.hits != 0 && shots.len() < 2 * WIDTH {
        shots.push(shot.square);
        shot = search.likeliest(all, shot.useful, shot.hits);
    }
    let mut values = *chances;
    for depth in 0..=deepest(all) {
        let mut deeper = SquareMap::ZERO;
        for &square in &shots {
            let Some(misses) = search.after(square, all, untried, depth) else {
                return Some(values);
            };
            // The chance only breaks ties: it adds less than one miss takes away.
            deeper[square] = 1.0 / (1.0 + misses as f32 - chances[square] / 2.0);
        }
        values = deeper;
    }
    Some(values)
}

/// The depth beyond which a search of so few layouts finds nothing new.
fn deepest(layouts: LayoutSet) -> u32 {
    layouts.count_ones().saturating_sub(3)
}

/// The likeliest of some squares.
struct Likeliest {
    square: Square,
    /// The layouts that have a ship there.
    hits: LayoutSet,
    /// All the squares that were worth a shot.
    useful: SmallBoard,
}

impl Expectimax {
    /// Of squares that the same layouts occupy, one is enough. So this passes over those that exactly
    /// the layouts `tried` occupy, and calling it again with each result goes through the squares in order.
    #[inline(always)]
    fn likeliest(&self, layouts: LayoutSet, squares: SmallBoard, tried: LayoutSet) -> Likeliest {
        let (mut best, mut useful) = (0, squares);
        for word in 0..2 {
            for bit in set_bits(squares.0[word]) {
                let index = (64 * word + bit) % SmallBoard::SQUARES;
                let hits = self.occupied[index] & layouts;
                let hits = if hits == tried { 0 } else { hits };
                useful.0[word] ^= u64::from(hits == 0) << bit;
                // The first of equally likely squares has the highest key.
                best = best.max(hits.count_ones() << 8 | u32::from(!(index as u8)));
            }
        }
        let square = Square::new(usize::from(!(best as u8)));
        let hits = if useful.is_empty() { 0 } else { self.occupied[square] & layouts };
        Likeliest { square, hits, useful }
    }

    /// The misses of all these layouts together, or `None` once the work is spent.
    #[inline(always)]
    fn misses(&mut self, layouts: LayoutSet, untried: SmallBoard, depth: u32) -> Option<u32> {
        if layouts.count_ones() <= 1 { Some(0) } else { self.search(layouts, untried, depth) }
    }

    fn search(&mut self, layouts: LayoutSet, untried: SmallBoard, depth: u32) -> Option<u32> {
        multiversioned!(self.backend, {
            self.work_left = self.work_left.checked_sub(1)?;
            let mut shot = self.likeliest(layouts, untried, 0);
            let (untried, depth) = (shot.useful, depth.min(deepest(layouts)));
            if shot.hits == 0 {
                return Some(0);
            }
            // A sure hit must be fired some time, and costs nothing now.
            if shot.hits == layouts {
                return self.after(shot.square, layouts, untried, depth);
            }
            let mut fewest = match self.known.get(&(layouts, untried.bits())) {
                Some(&(misses, searched)) if searched >= depth => return Some(misses),
                Some(&(misses, _)) => misses,
                None => u32::MAX,
            };
            for tries in 1..=WIDTH {
                if shot.hits == 0 || (layouts ^ shot.hits).count_ones() >= fewest {
                    break;
                }
                let deeper = depth.saturating_sub(1);
                fewest = fewest.min(self.after(shot.square, layouts, untried, deeper)?);
                if depth == 0 || tries == WIDTH {
                    break;
                }
                shot = self.likeliest(layouts, shot.useful, shot.hits);
            }
            self.known.insert((layouts, untried.bits()), (fewest, depth));
            Some(fewest)
        })
    }

    /// The misses of all these layouts together if the next shot goes to `square`.
    #[inline(always)]
    fn after(
        &mut self,
        square: Square,
        layouts: LayoutSet,
        untried: SmallBoard,
        depth: u32,
    ) -> Option<u32> {
        let (mut hit, untried) =
            (layouts & self.occupied[square], untried - SmallBoard::only(square));
        let mut misses =
            (layouts ^ hit).count_ones() + self.misses(layouts ^ hit, untried, depth)?;
        let mut told =
            if self.feedback == Feedback::Hit { 0 } else { self.told_more(square, hit, untried) };
        hit ^= told;
        while told != 0 {
            let alike = self.answered_like_first(square, told, untried);
            misses += self.misses(alike, untried, depth)?;
            told ^= alike;
        }
        Some(misses + self.misses(hit, untried, depth)?)
    }

    #[inline(always)]
    fn ship_at(&self, square: Square, layout: usize) -> SmallBoard {
        self.hulls[layout].iter().copied().find(|hull| hull.contains(square)).unwrap_or_default()
    }

    /// Those of these layouts in which a shot at `square` gets more of an answer than "hit".
    #[inline(always)]
    fn told_more(&self, square: Square, layouts: LayoutSet, untried: SmallBoard) -> LayoutSet {
        let is_named = self.feedback == Feedback::Ship;
        subset(layouts, |layout| is_named || !self.ship_at(square, layout).meets(&untried))
    }

    /// Those of such layouts that give the same answer as the first.
    #[inline(always)]
    fn answered_like_first(
        &self,
        square: Square,
        layouts: LayoutSet,
        untried: SmallBoard,
    ) -> LayoutSet {
        let answer = |layout| {
            let ship = self.ship_at(square, layout);
            match self.feedback {
                Feedback::Hit | Feedback::Bare => (0, SmallBoard::EMPTY),
                Feedback::Sunk => (ship.len(), SmallBoard::EMPTY),
                // A ship's number or place also tells which hits are its own.
                Feedback::Ship | Feedback::Cells => (ship.len(), ship - untried),
            }
        };
        let first = answer(layouts.trailing_zeros() as usize);
        subset(layouts, |layout| answer(layout) == first)
    }
}

#[inline(always)]
fn subset(layouts: LayoutSet, is_kept: impl Fn(usize) -> bool) -> LayoutSet {
    let mut kept = 0;
    for layout in set_bits(layouts) {
        kept |= LayoutSet::from(is_kept(layout)) << layout;
    }
    kept
}
