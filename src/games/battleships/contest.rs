//! Battleships as the engine sees it: some strategies, all hunting the same fleets.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::placement::Placer;
use super::seat::{Scores, Seat};
use super::strategy::{Cache, Fault};
use super::{Contender, Rules, Ship};
use crate::engine::{Detail, Game, Player, Stop, Tally};
use crate::error::{Error, Result};
use crate::rng::{Stream, hash};
use crate::simd::Backend;
use crate::stats::{Bin, Counter, Outcome, pairs};

#[derive(Clone)]
pub(crate) struct Contest {
    pub rules: Rules,
    /// In the order of their names.
    pub contenders: Vec<Contender>,
    placer: Arc<Placer>,
    backend: Backend,
    cache: Cache,
}

impl Contest {
    /// A contest that nobody has entered yet. Fails if the fleet cannot be placed.
    pub fn new(rules: &Rules, backend: Backend) -> Result<Self> {
        let placer = Arc::new(Placer::new(rules, backend)?);
        Ok(Self {
            rules: rules.clone(),
            contenders: Vec::new(),
            placer,
            backend,
            cache: Cache::default(),
        })
    }

    pub fn between(&self, contenders: &[Contender]) -> Result<Self> {
        let twice = |name| Error::Invalid(format!("two strategies are named {name}"));
        Ok(Self {
            contenders: Contender::lined_up(contenders.to_vec()).map_err(twice)?,
            ..self.clone()
        })
    }

    pub fn fleet_of_game(&self, seed: u64, game: u64) -> Vec<Ship> {
        self.placer.place(seed, game..game + 1, &Stop::default())
    }

    pub(super) fn seat(&self, contender: &Contender, stop: &Stop) -> Box<dyn Seat> {
        contender.seat(&self.rules, self.backend, &self.cache, stop)
    }
}

/// All that a strategy learns of a game's seed and index. It is unrelated to the fleet.
#[inline]
pub(super) fn shooter_seed(seed: u64, game: u64) -> u32 {
    (hash(seed, Stream::ShooterSeed, game) >> 32) as u32
}

impl Game for Contest {
    fn block(&self) -> u64 {
        1
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player + '_> {
        Box::new(Table { contest: self, seed, detail, seats: Vec::new(), ships: Vec::new() })
    }
}

struct Table<'a> {
    contest: &'a Contest,
    seed: u64,
    detail: Detail,
    seats: Vec<(Box<dyn Seat>, Scores)>,
    ships: Vec<Ship>,
}

impl Player for Table<'_> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()> {
        // Each strategy plays this many fleets in a row, so timing it costs nothing.
        const HAND: u64 = 256;
        let Contest { rules, contenders, .. } = self.contest;
        for contender in &contenders[self.seats.len()..] {
            let scores = Scores { shots: Vec::new(), targets: self.detail.cells.then(Vec::new) };
            self.seats.push((self.contest.seat(contender, stop), scores));
        }
        tally.strategy_times = vec![Duration::ZERO; contenders.len()];
        if self.detail.cells {
            tally.cells = vec![vec![0; rules.cells()]; 1 + contenders.len()];
        }
        let mut counters =
            vec![Counter::default(); contenders.len() + pairs(contenders.len()).count()];
        let mut result = Ok(());
        while games.start + tally.games < games.end && result.is_ok() && !stop.requested() {
            let first = games.start + tally.games;
            let finished;
            (finished, result) = self.play_hand(
                first..games.end.min((first + 1).next_multiple_of(HAND)),
                stop,
                tally,
            );
            self.count(first, finished, &mut counters, tally);
        }
        let histogram = |(series, counter): (usize, Counter)| {
            let outcome =
                if series < contenders.len() { Outcome::Sunk } else { Outcome::Difference };
            counter.into_histogram(|moves| Bin { outcome, moves })
        };
        tally.series = counters.into_iter().enumerate().map(histogram).collect();
        result
    }
}

impl Table<'_> {
    /// Returns how many of the games every strategy finished, and why not more.
    fn play_hand(
        &mut self,
        games: Range<u64>,
        stop: &Stop,
        tally: &mut Tally,
    ) -> (usize, Result<()>) {
        self.ships = self.contest.placer.place(self.seed, games.clone(), stop);
        let placed = self.ships.len() / self.contest.rules.fleet().len();
        let mut seeds: Vec<_> =
            games.clone().take(placed).map(|game| shooter_seed(self.seed, game)).collect();
        let mut result = Ok(());
        for (at, (seat, scores)) in self.seats.iter_mut().enumerate() {
            scores.shots.clear();
            scores.targets.iter_mut().for_each(Vec::clear);
            let started = Instant::now();
            let played = seat.play(&self.ships, &seeds, scores);
            tally.strategy_times[at] += started.elapsed();
            seeds.truncate(scores.shots.len());
            if let Err(fault @ Fault::Broke(_)) = played {
                result = Err(
                    fault.blame(&self.contest.contenders[at], games.start + seeds.len() as u64)
                );
            }
        }
        (seeds.len(), result)
    }

    fn count(&self, first: u64, games: usize, counters: &mut [Counter], tally: &mut Tally) {
        let shots = |seat: usize| &self.seats[seat].1.shots[..games];
        let (singles, differences) = counters.split_at_mut(self.seats.len());
        for (seat, counter) in singles.iter_mut().enumerate() {
            (first..).zip(shots(seat)).for_each(|(game, &shots)| counter.record(shots, game));
        }
        for ((a, b), counter) in pairs(self.seats.len()).zip(differences) {
            let both = shots(a).iter().zip(shots(b));
            (first..).zip(both).for_each(|(game, (a, b))| counter.record(a - b, game));
        }
        if self.detail.results {
            let all =
                (0..games).flat_map(|game| self.seats.iter().map(move |seat| seat.1.shots[game]));
            tally.results.extend(all.map(|moves| Bin { outcome: Outcome::Sunk, moves }));
        }
        if let [occupied, shot @ ..] = &mut tally.cells[..] {
            let rules = &self.contest.rules;
            let hulls =
                self.ships[..games * rules.fleet().len()].iter().flat_map(|ship| ship.cells());
            hulls.for_each(|cell| occupied[cell.index(rules.size)] += 1);
            for (seat, counts) in shot.iter_mut().enumerate() {
                let fired = shots(seat).iter().sum::<i32>() as usize;
                let targets = self.seats[seat].1.targets.iter().flatten().take(fired);
                targets.for_each(|cell| counts[cell.index(rules.size)] += 1);
            }
        }
        tally.games += games as u64;
    }
}
