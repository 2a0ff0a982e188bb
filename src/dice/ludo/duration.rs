//! The mean turns on a track with jumps, and whether its games end at all, without playing any.
//!
//! The track is first reduced to a Markov chain on its *stations*: the start, the ends of the jumps,
//! and the fields within a throw of the last. That is solved by state reduction (after Grassmann,
//! Taksar and Heyman), which never subtracts, so that even a mean of 10^30 keeps its digits.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Enter;
use super::game::{Game, Throws};

/// How many turns a game takes on average.
#[derive(Clone, Copy)]
pub(super) struct Duration {
    /// The mean turns of a whole game.
    pub mean: f64,
    /// The highest mean from any station that the piece can reach, and that station's field.
    pub worst: (f64, u32),
}

/// A field that the piece can reach, and from which it can never reach the last.
pub(super) struct Trap(pub u32);

/// The way from one station to the next.
#[derive(Default)]
struct Leg {
    /// The mean turns that it takes.
    turns: f64,
    /// By station, the chance that it is the next. The last field is station 0.
    chances: Vec<f64>,
}

impl Leg {
    /// Adds another leg, which is taken with this chance.
    fn add(&mut self, chance: f64, other: &Self) {
        self.turns += chance * other.turns;
        self.chances.resize(self.chances.len().max(other.chances.len()), 0.0);
        add_scaled(&mut self.chances, chance, &other.chances);
    }
}

impl Game {
    pub(super) fn duration(&self) -> Result<Duration, Trap> {
        let mut walker = Walker::new(self);
        let mut legs = vec![Leg::default()];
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
        let (leg, earlier) = legs[..=last].split_last_mut().ok_or(last)?;
        // A leg back to its own station is taken again, until it ends at an earlier one.
        leg.chances.truncate(last);
        let leaving: f64 = leg.chances.iter().sum();
        if leaving == 0.0 {
            return Err(last);
        }
        leg.turns /= leaving;
        leg.chances.iter_mut().for_each(|chance| *chance /= leaving);
        for other in earlier.iter_mut().filter(|other| other.chances[last] > 0.0) {
            other.add(other.chances[last], leg);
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
    numbers: FxHashMap<u32, usize>,
}

impl Stations {
    fn number(&mut self, field: u32) -> usize {
        *self.numbers.entry(field).or_insert_with(|| {
            self.fields.push(field);
            self.fields.len() - 1
        })
    }

    /// Adds to `leg` the chance that it ends on `field`.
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
    /// By the first field of a jump: the shares of the arrivals from there on when a long walk last came
    /// by, and the rest of its leg.
    tails: FxHashMap<usize, (Vec<f64>, Leg)>,
}

impl<'a> Walker<'a> {
    /// After so many fields, where a walk began no longer shows in any digit of its overshoot.
    const FARTHEST: usize = 1500;

    fn new(game: &'a Game) -> Self {
        let throws = game.throws();
        let size = game.size as usize;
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
            tails: FxHashMap::default(),
            throws,
        }
    }

    fn leg_from(&mut self, station: u32) -> Leg {
        let mut leg = Leg::default();
        if station as usize >= self.home_stretch {
            for (worth, chance) in self.throws.chances() {
                self.stations.add(&mut leg, self.game.after(station, worth as u32), chance);
            }
            return Leg { turns: 1.0, ..leg };
        }
        let ahead = self.walk(station as usize, 1.0, &mut leg);
        self.follow(ahead, station as usize + Self::FARTHEST, &mut leg);
        leg
    }

    /// Follows the arrivals on the fields `ahead` to their stations. At the first jump from the field
    /// `far` on, it leaves the rest to [`Self::follow_tail`].
    fn follow(&mut self, mut ahead: Range<usize>, far: usize, leg: &mut Leg) {
        while let Some(field) = ahead.next() {
            if self.arrivals[field] == 0.0 {
                continue;
            }
            let jump = self.game.jumps.from(field as u32);
            if jump.is_some() && (far..self.home_stretch).contains(&field) {
                return self.follow_tail(field..ahead.end, leg);
            }
            let chance = std::mem::take(&mut self.arrivals[field]);
            match jump {
                Some(end) => self.stations.add(leg, end, chance),
                None if field >= self.home_stretch => self.stations.add(leg, field as u32, chance),
                None => ahead.end = self.walk(field, chance, leg).end,
            }
        }
    }

    /// Long walks come to a jump with their arrivals in the same shares, wherever they began. So the
    /// rest of the way is worked out once, and not once for each station.
    fn follow_tail(&mut self, ahead: Range<usize>, leg: &mut Leg) {
        let arrivals = &mut self.arrivals[ahead.clone()];
        let total: f64 = arrivals.iter().sum();
        arrivals.iter_mut().for_each(|chance| *chance /= total);
        let shares = arrivals.to_vec();
        let is_known = self.tails.get(&ahead.start).is_some_and(|(known, _)| {
            let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-13 * a;
            known.len() == shares.len() && known.iter().zip(&shares).all(is_close)
        });
        if is_known {
            arrivals.fill(0.0);
        } else {
            let mut tail = Leg::default();
            self.follow(ahead.clone(), ahead.start + 1, &mut tail);
            self.tails.insert(ahead.start, (shares, tail));
        }
        leg.add(total, &self.tails[&ahead.start].1);
    }

    /// Moves this chance on from a field until it reaches the next jump or the home stretch, and
    /// returns the fields on which it may arrive.
    fn walk(&mut self, field: usize, chance: f64, leg: &mut Leg) -> Range<usize> {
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
