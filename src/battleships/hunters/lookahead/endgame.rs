//! Expectimax search with iterative deepening and a transposition table. With few layouts left,
//! shots are tried to the end of the game in all of them.
//!
//! Every ship square must be hit in any case, so only misses are counted. At depth 0 the search
//! always fires at the likeliest square. At each greater depth it tries several squares first, and it
//! deepens until its work is spent or the game is solved.

use fearless_simd::Simd;
use rustc_hash::FxHashMap;

use crate::battleships::Feedback;
use crate::battleships::bitboard::{SmallBoard, SquareSet};
use crate::battleships::geometry::Square;
use crate::battleships::inference::{Evidence, LENGTHS, Marginals, SquareMap, layouts};
use crate::simd::{set_bits, vectorized};

/// A set of layouts, a bit each.
type LayoutSet = u64;
const MOST_LAYOUTS: usize = LayoutSet::BITS as usize;
/// The squares that are tried in a position, likeliest first.
const WIDTH: usize = 6;

struct Expectimax<S> {
    simd: S,
    feedback: Feedback,
    /// By layout: the hulls of its ships afloat.
    hulls: Vec<Vec<SmallBoard>>,
    /// By square: the layouts with a ship there.
    occupied: [LayoutSet; SmallBoard::SQUARES],
    /// The misses of a position, and the depth at which they were found.
    known: FxHashMap<(LayoutSet, SmallBoard), (u32, u32)>,
    work_left: usize,
}

/// The fewer misses a shot leads to, the higher its value. `None` if there are too many layouts.
pub(super) fn evaluate<S: Simd>(
    simd: S,
    evidence: &Evidence,
    marginals: &Marginals,
) -> Option<SquareMap> {
    // A tiny board has so few positions that nearly all are cached, and so it can be solved outright.
    // Elsewhere a longer search gains next to nothing over the network.
    let (most_layouts, work_left) =
        if evidence.grid.longer_side() <= 4 { (MOST_LAYOUTS, 100_000) } else { (24, 600) };
    if !marginals.is_exact || marginals.layouts > most_layouts as f32 {
        return None;
    }
    let chances = marginals.chances(evidence);
    let hulls = layouts(simd, evidence, 16 * MOST_LAYOUTS)
        .filter(|all| (1..=MOST_LAYOUTS).contains(&all.len()))?;
    let mut occupied = [0; SmallBoard::SQUARES];
    for (layout, ships) in hulls.iter().enumerate() {
        let cells = ships.iter().flat_map(|&hull| hull & evidence.possible);
        cells.for_each(|square| occupied[square] |= 1 << layout);
    }
    let all = LayoutSet::MAX >> (MOST_LAYOUTS - hulls.len());
    let mut search = Expectimax {
        simd,
        feedback: evidence.feedback,
        hulls,
        occupied,
        known: FxHashMap::default(),
        work_left,
    };
    let (shots, untried) = search.likeliest::<{ 2 * WIDTH }>(all, evidence.possible);
    let mut values = chances;
    if shots[0].0 == all.count_ones() {
        return Some(values);
    }
    for depth in 0..untried.len() as u32 {
        let mut deeper = SquareMap::ZERO;
        for &(_, square) in shots.iter().filter(|shot| shot.0 > 0) {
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

impl<S: Simd> Expectimax<S> {
    /// The likeliest squares, each with the number of layouts that have a ship there, and all the
    /// squares that are still worth a shot. Of squares that the same layouts occupy, one is enough.
    #[inline(always)]
    fn likeliest<const N: usize>(
        &self,
        layouts: LayoutSet,
        untried: SmallBoard,
    ) -> ([(u32, Square); N], SmallBoard) {
        let (mut best, mut useful) = ([(0, Square::default()); N], untried);
        for square in untried.squares() {
            let hit = self.occupied[square] & layouts;
            let count = hit.count_ones();
            if count == 0 {
                useful.remove(square);
            } else if count > best[N - 1].0
                && best.iter().all(|shot| shot.0 != count || self.occupied[shot.1] & layouts != hit)
            {
                let place = best.partition_point(|shot| shot.0 >= count);
                best.copy_within(place..N - 1, place + 1);
                best[place] = (count, square);
            }
        }
        (best, useful)
    }

    /// The misses of all these layouts together, or `None` once the work is spent.
    fn misses(&mut self, layouts: LayoutSet, untried: SmallBoard, depth: u32) -> Option<u32> {
        vectorized!(self.simd, {
            let count = layouts.count_ones();
            if count <= 1 {
                return Some(0);
            }
            self.work_left = self.work_left.checked_sub(1)?;
            let (shots, untried) = self.likeliest::<WIDTH>(layouts, untried);
            match shots[0] {
                (0, _) => return Some(0),
                // A sure hit must be fired some time, and costs nothing now.
                (hits, square) if hits == count => {
                    return self.after(square, layouts, untried, depth);
                }
                _ => {}
            }
            // Beyond this depth a search of so few layouts finds nothing new.
            let depth = depth.min(count.saturating_sub(3));
            let mut fewest = match self.known.get(&(layouts, untried)) {
                Some(&(misses, searched)) if searched >= depth => return Some(misses),
                Some(&(misses, _)) => misses,
                None => u32::MAX,
            };
            for &(hits, square) in &shots[..if depth == 0 { 1 } else { WIDTH }] {
                if hits > 0 && count - hits < fewest {
                    fewest = fewest.min(self.after(
                        square,
                        layouts,
                        untried,
                        depth.saturating_sub(1),
                    )?);
                }
            }
            self.known.insert((layouts, untried), (fewest, depth));
            Some(fewest)
        })
    }

    /// The same, if the next shot goes to `square`.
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
        if self.feedback != Feedback::Hit {
            for mut group in self.by_length_told(square, hit, untried) {
                hit ^= group;
                while group != 0 {
                    let alike = self.answered_like_first(square, group, untried);
                    misses += self.misses(alike, untried, depth)?;
                    group ^= alike;
                }
            }
        }
        Some(misses + self.misses(hit, untried, depth)?)
    }

    #[inline(always)]
    fn ship_at(&self, square: Square, layout: usize) -> SmallBoard {
        self.hulls[layout].iter().copied().find(|hull| hull.contains(square)).unwrap_or_default()
    }

    /// The layouts in which more than "hit" is told of this shot, by the length that it tells.
    #[inline(always)]
    fn by_length_told(
        &self,
        square: Square,
        hit: LayoutSet,
        untried: SmallBoard,
    ) -> [LayoutSet; LENGTHS] {
        let mut groups = [0; LENGTHS];
        for layout in set_bits(hit) {
            let ship = self.ship_at(square, layout);
            if self.feedback == Feedback::Ship || !ship.meets(&untried) {
                groups[if self.feedback == Feedback::Bare { 0 } else { ship.len() }] |= 1 << layout;
            }
        }
        groups
    }

    /// Those of such a group that give the same answer as its first. A ship's number or place also
    /// tells which hits are its own.
    #[inline(always)]
    fn answered_like_first(
        &self,
        square: Square,
        group: LayoutSet,
        untried: SmallBoard,
    ) -> LayoutSet {
        if !matches!(self.feedback, Feedback::Ship | Feedback::Cells) {
            return group;
        }
        let hits = |layout| self.ship_at(square, layout) - untried;
        let first = hits(group.trailing_zeros() as usize);
        set_bits(group)
            .filter(|&layout| hits(layout) == first)
            .fold(0, |set, layout| set | 1 << layout)
    }
}
