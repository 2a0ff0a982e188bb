//! Where the ships that were hit may lie: a beam search over the ways to explain the open hits, one
//! hit at a time. As a rule the beam holds them all.

use crate::battleships::bitboard::{Bitboard, SquareSet};
use crate::battleships::geometry::{Halo, Hull, Square};
use crate::battleships::knowledge::{Knowledge, Wreck};

/// The width of the beam is this number divided by the number of open hits.
const MOST_WORK: usize = 1500;

pub(super) struct WoundedShips {
    /// Each square's chance of such a ship.
    pub chances: Vec<f32>,
    /// The number of such ships that are expected, by length.
    pub by_length: Vec<f32>,
}

/// Some ships that explain the hits so far.
#[derive(Clone)]
struct Explanation {
    weight: f64,
    free: Bitboard,
    ships: Vec<Hull>,
}

struct Beam<'a> {
    known: &'a Knowledge,
    room: &'a dyn Fn(usize) -> usize,
    all: Vec<Explanation>,
}

impl WoundedShips {
    /// `room` gives the number of positions that a ship of some length would have elsewhere.
    pub fn of(known: &Knowledge, room: &dyn Fn(usize) -> usize) -> Self {
        let (grid, mut free) = (known.grid, known.possible.clone());
        free |= &known.open;
        let first = Explanation { weight: 1.0, free: free.clone(), ships: Vec::new() };
        let mut beam = Beam { known, room, all: vec![first] };
        known.wrecks.iter().for_each(|wreck| beam.explain_wreck(wreck));
        known.open.squares().for_each(|hit| beam.explain_hit(hit, &free));

        let (mut chances, mut by_length) =
            (vec![0.0; grid.table_length()], vec![0.0; grid.longer_side() + 1]);
        let total: f64 = beam.all.iter().map(|one| one.weight).sum();
        for Explanation { weight, ships, .. } in &beam.all {
            for ship in ships {
                by_length[ship.length()] += (weight / total) as f32;
                ship.squares(grid.stride)
                    .for_each(|part| chances[part.index()] += (weight / total) as f32);
            }
        }
        // Every explanation in the beam met a dead end, so all that is known is that a ship may go on.
        if beam.all.is_empty() {
            known.frontier.squares().for_each(|square| chances[square.index()] = 0.3);
        }
        Self { chances, by_length }
    }
}

impl Beam<'_> {
    /// How much likelier an explanation becomes with one more such ship, or `None` if there is none left.
    fn odds(&self, before: &Explanation, length: usize) -> Option<f64> {
        let used = before.ships.iter().filter(|ship| ship.length() == length).count();
        let left = self.known.afloat.count(length).checked_sub(used).filter(|&left| left > 0)?;
        Some(left as f64 / ((self.room)(length) as f64).max(0.01))
    }

    fn explain_wreck(&mut self, wreck: &Wreck<Bitboard>) {
        let mut longer = Vec::new();
        for (before, line) in
            self.all.iter().flat_map(|before| wreck.lines.iter().map(move |line| (before, line)))
        {
            let mut hits = line.squares.clone();
            hits &= &self.known.open;
            let odds = if wreck.is_struck_off { Some(1.0) } else { self.odds(before, line.length) };
            if let Some(odds) = odds.filter(|_| hits.is_within(&before.free)) {
                let mut after = Explanation {
                    weight: before.weight * odds * self.worth(hits.len()),
                    ..before.clone()
                };
                after.free -= &hits;
                let ends = line.squares.first().zip(line.squares.squares().last());
                let grid = self.known.grid;
                let ship = ends
                    .and_then(|(bow, stern)| grid.hull_between(grid.cell(bow), grid.cell(stern)));
                after.ships.extend(ship.filter(|_| !wreck.is_struck_off));
                longer.push(after);
            }
        }
        self.keep_best(longer);
    }

    fn explain_hit(&mut self, hit: Square, free: &Bitboard) {
        let (positions, mut longer) = (self.positions(hit, free), Vec::new());
        for before in std::mem::take(&mut self.all) {
            if !before.free.contains(hit) {
                longer.push(before);
                continue;
            }
            for &(ship, hits) in positions.iter().filter(|one| before.free.has_hull(one.0)) {
                if let Some(odds) = self.odds(&before, ship.length()) {
                    let mut after = Explanation {
                        weight: before.weight * odds * self.worth(hits),
                        ..before.clone()
                    };
                    after.free.remove_hull(ship, self.known.rules.halo());
                    after.ships.push(ship);
                    longer.push(after);
                }
            }
        }
        self.keep_best(longer);
    }

    /// The positions through a hit that the replies allow, each with its number of hits.
    fn positions(&self, hit: Square, free: &Bitboard) -> Vec<(Hull, usize)> {
        let (known, stride) = (self.known, self.known.grid.stride);
        let covers = |ship: Hull, square| ship.squares(stride).any(|part| part == square);
        let wound = known.wounds.iter().find(|wound| covers(wound.span, hit));
        let with_hits = |ship: Hull| {
            let hits = ship.squares(stride).filter(|&part| known.open.contains(part)).count();
            let spares_others = known.rules.halo() == Halo::None || {
                let mut others = known.open.clone();
                others.remove_hull(ship, known.rules.halo());
                others.len() + hits == known.open.len()
            };
            let is_named = wound.is_none_or(|wound| {
                let own =
                    wound.span.squares(stride).filter(|&part| known.open.contains(part)).count();
                wound.length == ship.length()
                    && own == hits
                    && wound.span.squares(stride).all(|part| covers(ship, part))
            });
            let is_afloat = hits < ship.length() || !known.rules.announces_sinkings();
            (spares_others && is_named && is_afloat).then_some((ship, hits))
        };
        let lengths = std::iter::successors(known.afloat.shortest_beyond(0), |&last| {
            known.afloat.shortest_beyond(last)
        });
        let all = lengths.flat_map(|length| Hull::all_through(hit, length, stride));
        all.filter(|&ship| free.has_hull(ship)).filter_map(with_hits).collect()
    }

    /// The factor for covering so many hits. All explanations cover the same hits in the end, so it only
    /// keeps those that are ahead from being dropped.
    fn worth(&self, hits: usize) -> f64 {
        let odds_against_a_hit =
            self.known.grid.area() as f64 / self.known.rules.ship_cells() as f64;
        (0..hits).fold(1.0, |worth, _| worth * odds_against_a_hit)
    }

    fn keep_best(&mut self, mut all: Vec<Explanation>) {
        all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        all.truncate((MOST_WORK / self.known.open.len().max(1)).max(8));
        let best = all.first().map_or(1.0, |best| best.weight);
        all.iter_mut().for_each(|one| one.weight /= best);
        self.all = all;
    }
}
