//! With few layouts left, shots are tried to the end of the game in all of them.
//!
//! Every ship cell must be hit in any case, so only misses are counted. At depth 0 the search
//! always fires at the likeliest cell. At each greater depth it tries several cells first, and it
//! deepens until its work is spent or the game is solved.

use fearless_simd::Simd;
use rustc_hash::FxHashMap;

use super::super::inference::{Board, Map, Odds, Position, layouts};
use crate::simd::vectorized;

/// A set of layouts, a bit each.
type Layouts = u64;
const MOST_LAYOUTS: usize = Layouts::BITS as usize;
/// The cells that are tried in a position, likeliest first.
const WIDTH: usize = 6;

struct Search<S> {
    simd: S,
    announces: bool,
    /// By layout: the hulls of its ships afloat.
    hulls: Vec<Vec<Board>>,
    /// By spot: the layouts with a ship there.
    occupied: [Layouts; Board::SPOTS],
    /// The misses of a position, and the depth at which they were found.
    known: FxHashMap<(Layouts, Board), (u32, u32)>,
    work_left: usize,
}

/// The fewer misses a shot leads to, the higher its value. `None` if there are too many layouts.
pub(super) fn rate<S: Simd>(simd: S, position: &Position, odds: &Odds) -> Option<Map> {
    if !odds.is_exact || odds.layouts > MOST_LAYOUTS as f32 {
        return None;
    }
    let chances = odds.chances(position);
    // A tiny board has so few positions that nearly all are cached, and so it can be solved outright.
    let work_left = if position.size <= 4 { 100_000 } else { 1500 };
    let hulls = layouts(simd, position, 16 * MOST_LAYOUTS)
        .filter(|all| (1..=MOST_LAYOUTS).contains(&all.len()))?;
    let mut occupied = [0; Board::SPOTS];
    for (layout, ships) in hulls.iter().enumerate() {
        let cells = ships.iter().flat_map(|&hull| (hull & position.possible).spots());
        cells.for_each(|spot| occupied[spot] |= 1 << layout);
    }
    let all = Layouts::MAX >> (MOST_LAYOUTS - hulls.len());
    let mut search = Search {
        simd,
        announces: position.announces,
        hulls,
        occupied,
        known: FxHashMap::default(),
        work_left,
    };
    let (shots, untried) = search.likeliest::<{ 2 * WIDTH }>(all, position.possible);
    let mut values = chances;
    if shots[0].0 == all.count_ones() {
        return Some(values);
    }
    for depth in 0..untried.count() as u32 {
        let mut deeper = Map::ZERO;
        for &(_, spot) in shots.iter().filter(|shot| shot.0 > 0) {
            let Some(misses) = search.after(spot, all, untried, depth) else { return Some(values) };
            // The chance only breaks ties: it adds less than one miss takes away.
            deeper[spot] = 1.0 / (1.0 + misses as f32 - chances[spot] / 2.0);
        }
        values = deeper;
    }
    Some(values)
}

impl<S: Simd> Search<S> {
    /// The likeliest cells, each with the number of layouts that have a ship there, and all the
    /// cells that are still worth a shot. Of cells that the same layouts occupy, one is enough.
    #[inline(always)]
    fn likeliest<const N: usize>(
        &self,
        layouts: Layouts,
        untried: Board,
    ) -> ([(u32, usize); N], Board) {
        let (mut best, mut useful) = ([(0, 0); N], untried);
        for spot in untried.spots() {
            let hit = self.occupied[spot] & layouts;
            let count = hit.count_ones();
            if count == 0 {
                useful.remove(spot);
            } else if count > best[N - 1].0
                && best.iter().all(|shot| shot.0 != count || self.occupied[shot.1] & layouts != hit)
            {
                let place = best.partition_point(|shot| shot.0 >= count);
                best.copy_within(place..N - 1, place + 1);
                best[place] = (count, spot);
            }
        }
        (best, useful)
    }

    /// The misses of all these layouts together, or `None` once the work is spent.
    fn misses(&mut self, layouts: Layouts, untried: Board, depth: u32) -> Option<u32> {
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
                (hits, spot) if hits == count => return self.after(spot, layouts, untried, depth),
                _ => {}
            }
            // Beyond this depth a search of so few layouts finds nothing new.
            let depth = depth.min(count.saturating_sub(3));
            let mut fewest = match self.known.get(&(layouts, untried)) {
                Some(&(misses, searched)) if searched >= depth => return Some(misses),
                Some(&(misses, _)) => misses,
                None => u32::MAX,
            };
            for &(hits, spot) in &shots[..if depth == 0 { 1 } else { WIDTH }] {
                if hits > 0 && count - hits < fewest {
                    fewest =
                        fewest.min(self.after(spot, layouts, untried, depth.saturating_sub(1))?);
                }
            }
            self.known.insert((layouts, untried), (fewest, depth));
            Some(fewest)
        })
    }

    /// The same, if the next shot goes to `spot`.
    #[inline(always)]
    fn after(&mut self, spot: usize, layouts: Layouts, untried: Board, depth: u32) -> Option<u32> {
        let (mut hit, untried) = (layouts & self.occupied[spot], untried - Board::only(spot));
        let mut misses =
            (layouts ^ hit).count_ones() + self.misses(layouts ^ hit, untried, depth)?;
        if self.announces {
            let mut sunk_by_length = [0; Board::SIDE + 1];
            for layout in Board::split(hit.into()).spots() {
                if let Some(hull) =
                    self.hulls[layout].iter().find(|hull| hull.has(spot) && !hull.meets(untried))
                {
                    sunk_by_length[hull.count()] |= 1 << layout;
                }
            }
            for sunk in sunk_by_length.into_iter().filter(|&sunk| sunk != 0) {
                misses += self.misses(sunk, untried, depth)?;
                hit ^= sunk;
            }
        }
        Some(misses + self.misses(hit, untried, depth)?)
    }
}
