//! The mean turns on a track with jumps, and whether its games end at all, without playing any.
//!
//! The track is first reduced to a Markov chain on its *stations*: the start, the ends of the jumps,
//! and the fields within a throw of the last. That is solved by state reduction (after Grassmann,
//! Taksar and Heyman), which never subtracts, so that even a mean of 10^30 keeps its digits.

use super::Enter;
use super::game::{Game, Throws};

/// The mean turns that are still to come.
#[derive(Clone, Copy)]
pub(super) struct Duration {
    /// Of a whole game.
    pub mean: f64,
    /// The most from any station that the piece can reach, and that station.
    pub worst: (f64, u32),
}

/// A field that the piece can reach, and from which it can never reach the last.
pub(super) struct Trap(pub u32);

/// The way from one station to the next.
struct Leg {
    turns: f64,
    /// By station, the chance that it is the next. The last field is station 0.
    chances: Vec<f64>,
}

impl Game {
    pub(super) fn duration(&self) -> Result<Duration, Trap> {
        let mut walker = Walker::new(self);
        let mut legs = vec![Leg { turns: 0.0, chances: Vec::new() }];
        let start = walker.stations.number(self.start);
        while let Some(&field) = walker.stations.fields.get(legs.len()) {
            legs.push(walker.leg_from(field));
        }
        let fields = walker.stations.fields;
        let means = solve(legs).map_err(|station| Trap(fields[station]))?;
        let worst = means.iter().copied().zip(fields).max_by(|a, b| a.0.total_cmp(&b.0));
        let waiting = match self.enter {
            Enter::Any => 0.0,
            Enter::Six => 6.0 - f64::from(self.throws_on_entering()),
        };
        Ok(Duration { mean: waiting + means[start], worst: worst.unwrap_or_default() })
    }
}

/// The mean turns from each station to station 0, or a station that never gets there.
fn solve(mut legs: Vec<Leg>) -> Result<Vec<f64>, usize> {
    let stations = legs.len();
    legs.iter_mut().for_each(|leg| leg.chances.resize(stations, 0.0));
    for last in (1..stations).rev() {
        let (earlier, leg) = legs[..=last].split_last_mut().map(|(a, b)| (b, a)).ok_or(last)?;
        // A leg back to its own station is taken again, until it ends at an earlier one.
        leg.chances.truncate(last);
        let leaving: f64 = leg.chances.iter().sum();
        if leaving == 0.0 {
            return Err(last);
        }
        leg.turns /= leaving;
        leg.chances.iter_mut().for_each(|chance| *chance /= leaving);
        for other in earlier.iter_mut().filter(|other| other.chances[last] > 0.0) {
            let by_way_of_it = other.chances[last];
            other.turns += by_way_of_it * leg.turns;
            add_scaled(&mut other.chances, by_way_of_it, &leg.chances);
        }
    }
    let mut means = vec![0.0];
    for leg in &legs[1..] {
        let onward: f64 = leg.chances.iter().zip(&means).map(|(chance, mean)| chance * mean).sum();
        means.push(leg.turns + onward);
    }
    Ok(means)
}

fn add_scaled(sums: &mut [f64], factor: f64, numbers: &[f64]) {
    sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += factor * number);
}

/// The stations that were found so far, numbered as they were found.
struct Stations {
    fields: Vec<u32>,
    numbers: rustc_hash::FxHashMap<u32, usize>,
}

impl Stations {
    fn number(&mut self, field: u32) -> usize {
        *self.numbers.entry(field).or_insert_with(|| {
            self.fields.push(field);
            self.fields.len() - 1
        })
    }

    fn add(&mut self, leg: &mut Leg, field: u32, chance: f64) {
        let station = self.number(field);
        leg.chances.resize(leg.chances.len().max(station + 1), 0.0);
        leg.chances[station] += chance;
    }
}

/// Follows the piece's chances from a station to the next.
struct Walker<'a> {
    game: &'a Game,
    throws: Throws,
    /// The first field from which a throw can reach the last.
    home_stretch: usize,
    /// By the distance to a field, from 1: the chance that the first move to reach it ends 0, 1, 2,
    /// ... fields past it (the overshoot of a renewal process), and the mean turns until then.
    passages: Vec<(Vec<f64>, f64)>,
    mean_throw: f64,
    /// By field: the chance of a move that ends there.
    arrivals: Vec<f64>,
    stations: Stations,
}

impl<'a> Walker<'a> {
    /// From further away, the overshoot is the same to all digits.
    const FARTHEST: usize = 1500;

    fn new(game: &'a Game) -> Self {
        let (throws, size) = (game.throws(), game.size as usize);
        let mut passages: Vec<(Vec<f64>, f64)> = Vec::new();
        let moving = 1.0 - throws.ways[0] / throws.all;
        for distance in 1..=size.min(Self::FARTHEST) {
            let (mut chances, mut turns) = (vec![0.0; throws.longest()], 1.0 / moving);
            for (worth, chance) in throws.chances().filter(|throw| throw.0 > 0) {
                match worth.checked_sub(distance) {
                    Some(past) => chances[past] += chance / moving,
                    None => {
                        let (onward, more_turns) = &passages[distance - worth - 1];
                        add_scaled(&mut chances, chance / moving, onward);
                        turns += chance / moving * more_turns;
                    }
                }
            }
            passages.push((chances, turns));
        }
        let mut stations = Stations { fields: Vec::new(), numbers: Default::default() };
        stations.number(game.size);
        Self {
            game,
            home_stretch: size.saturating_sub(throws.longest()),
            passages,
            mean_throw: throws.chances().map(|(worth, chance)| worth as f64 * chance).sum(),
            arrivals: vec![0.0; size + 1],
            stations,
            throws,
        }
    }

    fn leg_from(&mut self, station: u32) -> Leg {
        let (game, mut leg) = (self.game, Leg { turns: 0.0, chances: Vec::new() });
        if station as usize >= self.home_stretch {
            for (worth, chance) in self.throws.chances() {
                self.stations.add(&mut leg, game.after(station, worth as u32), chance);
            }
            return Leg { turns: 1.0, ..leg };
        }
        let mut ahead = self.walk(station as usize, 1.0, &mut leg);
        while let Some(field) = ahead.next() {
            if self.arrivals[field] == 0.0 {
                continue;
            }
            let chance = std::mem::take(&mut self.arrivals[field]);
            match game.jumps.from(field as u32) {
                Some(end) => self.stations.add(&mut leg, end, chance),
                None if field >= self.home_stretch => {
                    self.stations.add(&mut leg, field as u32, chance)
                }
                None => ahead.end = self.walk(field, chance, &mut leg).end,
            }
        }
        leg
    }

    /// Moves this chance on from a field until it reaches the next jump or the home stretch, and
    /// returns the fields on which it may arrive.
    fn walk(&mut self, field: usize, chance: f64, leg: &mut Leg) -> std::ops::Range<usize> {
        let jumps = &self.game.jumps.0;
        let next_jump = jumps.get(jumps.partition_point(|jump| jump.0 as usize <= field));
        let goal = next_jump.map_or(usize::MAX, |jump| jump.0 as usize).min(self.home_stretch);
        let near = (goal - field).min(Self::FARTHEST);
        let (overshoots, turns) = &self.passages[near - 1];
        // Wald's identity gives the turns for the rest of the way.
        leg.turns += chance * (turns + (goal - field - near) as f64 / self.mean_throw);
        add_scaled(&mut self.arrivals[goal..], chance, overshoots);
        goal..goal + overshoots.len()
    }
}
