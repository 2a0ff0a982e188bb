//! Places the ships that are left: first one on each hit, and then the others in free water, longest
//! first. It tries every way, or one at random (sequential importance sampling).

use super::Constraints;
use crate::battleships::bitboard::{Positions, SquareSet};
use crate::battleships::geometry::{Grid, Hull, Square};
use crate::rng::Rng;

/// A position is tried so many times more readily for each further hit that it explains.
const WORTH_OF_A_HIT: f64 = 4.0;

/// The weight of some layouts, in all and by the squares that they occupy.
pub(super) struct Totals {
    pub weight: f64,
    pub occupied: Vec<f64>,
}

impl Totals {
    pub fn new(grid: Grid) -> Self {
        Self { weight: 0.0, occupied: vec![0.0; grid.table_length()] }
    }

    #[inline]
    fn add(&mut self, ships: &[Hull], weight: f64, stride: usize) {
        self.weight += weight;
        for ship in ships {
            ship.squares(stride).for_each(|square| self.occupied[square.index()] += weight);
        }
    }
}

/// The ships of one length.
struct Class {
    length: usize,
    ships: usize,
    /// Its positions at the start. Weights are in units of these, or they would overflow.
    room: f64,
}

/// A way to explain a hit.
#[derive(Clone, Copy)]
struct Cover {
    ship: Hull,
    class: usize,
    /// How readily it is tried, beside its class's others.
    worth: f64,
}

pub(super) struct Placer<'a, B> {
    left: &'a Constraints,
    grid: Grid,
    free: B,
    classes: Vec<Class>,
    hits: Vec<(Square, Vec<Cover>)>,
}

impl<'a, B: SquareSet> Placer<'a, B> {
    pub fn new(left: &'a Constraints) -> Self {
        let (grid, mut free) = (left.rules.grid(), B::empty(left.rules.grid()));
        left.free.squares().for_each(|square| free.insert(square));
        let class = |alike: &[usize]| {
            let room = Positions::within(&free, alike[0]).count.max(1) as f64;
            Class { length: alike[0], ships: alike.len(), room }
        };
        let classes: Vec<_> = left.fleet.chunk_by(|a, b| a == b).map(class).collect();
        let mut all_hits = B::empty(grid);
        left.hits.iter().for_each(|hit| all_hits.insert(hit.0));
        let cover = |&ship: &Hull| {
            let hits = ship.squares(grid.stride).filter(|&part| all_hits.contains(part));
            let class = classes.partition_point(|class| class.length > ship.length());
            Cover { ship, class, worth: hits.skip(1).fold(1.0, |worth, _| worth * WORTH_OF_A_HIT) }
        };
        let hits = left.hits.iter().map(|(hit, ships)| (*hit, ships.iter().map(cover).collect()));
        Self { left, grid, hits: hits.collect(), free, classes }
    }

    fn counts(&self) -> Vec<usize> {
        self.classes.iter().map(|class| class.ships).collect()
    }

    /// The layouts that a mean weight of 1 stands for. Ships of one length are interchangeable.
    pub fn unit_of_weight(&self) -> f64 {
        let each = |class: &'_ Class| {
            (1..=class.ships).map(|ship| class.room / ship as f64).product::<f64>()
        };
        self.classes.iter().map(each).product()
    }

    /// Adds so many samples, of which the dead ends weigh nothing.
    pub fn sample(&self, samples: usize, rng: &mut Rng, totals: &mut Totals) {
        let (all, halo) = (self.counts(), self.left.rules.halo());
        let (mut free, mut counts) = (self.free.clone(), all.clone());
        let (mut ships, mut choices) = (Vec::new(), Vec::new());
        'samples: for _ in 0..samples {
            free.clone_from(&self.free);
            counts.copy_from_slice(&all);
            ships.clear();
            let mut weight = 1.0;
            for (hit, covers) in &self.hits {
                if !free.contains(*hit) {
                    continue;
                }
                let mut total = 0.0;
                choices.clear();
                for cover in
                    covers.iter().filter(|one| counts[one.class] > 0 && free.has_hull(one.ship))
                {
                    total +=
                        cover.worth * counts[cover.class] as f64 / self.classes[cover.class].room;
                    choices.push((total, cover));
                }
                let drawn = rng.fraction() * total;
                let Some((_, cover)) = choices.iter().find(|choice| drawn < choice.0) else {
                    continue 'samples;
                };
                weight *= total / cover.worth;
                counts[cover.class] -= 1;
                free.remove_hull(cover.ship, halo);
                ships.push(cover.ship);
            }
            for (class, &count) in self.classes.iter().zip(&counts) {
                for _ in 0..count {
                    let positions = Positions::within(&free, class.length);
                    if positions.count == 0 {
                        continue 'samples;
                    }
                    let ship = positions.nth(rng.below(positions.count));
                    weight *= positions.count as f64 / class.room;
                    free.remove_hull(ship, halo);
                    ships.push(ship);
                }
            }
            totals.add(&ships, weight, self.grid.stride);
        }
    }

    /// Every layout with weight 1, unless that takes more than so many steps.
    pub fn enumerate(&self, steps: usize) -> Option<Totals> {
        let (counts, totals) = (self.counts(), Totals::new(self.grid));
        let mut search = Enumeration { placer: self, counts, ships: Vec::new(), steps, totals };
        search.extend(&self.free, None)?;
        Some(search.totals)
    }
}

struct Enumeration<'a, B> {
    placer: &'a Placer<'a, B>,
    /// By class: the ships still to place.
    counts: Vec<usize>,
    ships: Vec<Hull>,
    steps: usize,
    totals: Totals,
}

impl<B: SquareSet> Enumeration<'_, B> {
    /// `previous` is the last ship that went into free water.
    fn extend(&mut self, free: &B, previous: Option<Hull>) -> Option<()> {
        let Placer { hits, classes, grid, .. } = self.placer;
        self.steps = self.steps.checked_sub(4 + grid.area() / 128 + hits.len() / 8)?;
        if let Some((_, covers)) = hits.iter().find(|hit| free.contains(hit.0)) {
            for cover in covers.iter().filter(|cover| free.has_hull(cover.ship)) {
                if self.counts[cover.class] > 0 {
                    self.place(free, cover.class, cover.ship, None)?;
                }
            }
        } else if let Some(class) = self.counts.iter().position(|&count| count > 0) {
            let positions = Positions::within(free, classes[class].length);
            // Ships of one length are interchangeable, so they are placed in one order only.
            let is_next = |ship: &Hull| {
                previous.is_none_or(|twin| twin.length() != ship.length() || twin < *ship)
            };
            for ship in (0..positions.count).map(|rank| positions.nth(rank)).filter(is_next) {
                self.place(free, class, ship, Some(ship))?;
            }
        } else {
            self.totals.add(&self.ships, 1.0, grid.stride);
        }
        Some(())
    }

    fn place(&mut self, free: &B, class: usize, ship: Hull, previous: Option<Hull>) -> Option<()> {
        let mut free = free.clone();
        free.remove_hull(ship, self.placer.left.rules.halo());
        self.counts[class] -= 1;
        self.ships.push(ship);
        self.extend(&free, previous)?;
        self.ships.pop();
        self.counts[class] += 1;
        Some(())
    }
}
