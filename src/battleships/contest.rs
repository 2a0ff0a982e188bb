//! Battleships as the engine sees it: some strategies, all hunting the same fleets. That is the
//! method of common random numbers, and makes their differences far less noisy.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::answer::Reply;
use super::game::{self, BatchHunter, Deal, Scores};
use super::geometry::{Grid, Hull, Square};
use super::hiders::Hider;
use super::hunters::builtin::stand_in;
use super::hunters::cache::Cache;
use super::hunters::{Fault, Hunter};
use super::kernels;
use super::referee::Referee;
use super::{Contender, Rules};
use crate::engine::{Detail, Player, Series, Simulation, Tally};
use crate::error::{Refusal, Result};
use crate::rng::{Stream, hash};
use crate::simd::Backend;
use crate::stats::{Bin, Counter, Histogram, Outcome, pairs};
use crate::stop::Stop;

/// The `watch` of [`game::play`], for any hunter.
pub type Watcher<'a> = &'a mut dyn FnMut(&mut dyn Hunter, Square, Reply) -> Result<(), Fault>;

#[derive(Clone)]
pub struct Contest<'a> {
    pub rules: Rules,
    /// In the order of their names.
    pub contenders: Vec<Contender<'a>>,
    /// For benchmarks and tests: the names of kernels to do without.
    pub skipped_kernels: &'a [&'a str],
    hider: Arc<Hider>,
    pub(super) backend: Backend,
    cache: Cache,
}

impl<'a> Contest<'a> {
    /// A contest that nobody has entered yet. Fails if the fleet cannot be placed.
    pub fn new(rules: &Rules, backend: Backend) -> Result<Self, Refusal> {
        Ok(Self {
            rules: rules.clone(),
            contenders: Vec::new(),
            skipped_kernels: &[],
            hider: hider(rules, backend.for_mixed_work())?,
            backend,
            cache: Cache::default(),
        })
    }

    pub fn between(&self, contenders: &[Contender<'a>]) -> Result<Self, Refusal> {
        if contenders.is_empty() {
            return Err(Refusal::new("strategy", "list", "it is empty, so nobody would play"));
        }
        let twice = |name| Refusal::new("strategy", name, "it is named twice");
        let contenders = Contender::sorted(contenders.to_vec()).map_err(twice)?;
        let (backend, strategies) = (self.backend, contenders.iter().map(Contender::as_builtin));
        let may_be_wider = backend.for_mixed_work().name() != backend.name();
        let hider = match may_be_wider && kernels::is_all_vectors(&self.rules, strategies) {
            true => hider(&self.rules, backend)?,
            false => self.hider.clone(),
        };
        Ok(Self { contenders, hider, ..self.clone() })
    }

    /// The same contenders against the hider of other rules.
    pub fn against(&self, other: &Rules) -> Result<Self, Refusal> {
        let rules = self.rules.with_hider_of(other);
        Ok(Self { hider: hider(&rules, self.backend)?, rules, ..self.clone() })
    }

    /// The first few of these games if it is stopped, and else all.
    fn deal(&self, seed: u64, games: Range<u64>, stop: &Stop) -> Deal {
        let ships_in_a_fleet = self.rules.fleet().len();
        let hulls = self.hider.fleets(seed, games.clone(), stop);
        let seeds = games.take(hulls.len() / ships_in_a_fleet).map(|game| hunter_seed(seed, game));
        Deal { ships_in_a_fleet, seeds: seeds.collect(), hulls, past: Vec::new() }
    }

    pub fn fleet(&self, seed: u64, game: u64) -> Vec<Hull> {
        self.fleets(seed, game..game + 1)
    }

    /// One after the other.
    pub fn fleets(&self, seed: u64, games: Range<u64>) -> Vec<Hull> {
        self.hider.fleets(seed, games, &Stop::default())
    }

    /// The past fleets of one game, one after the other.
    pub fn past(&self, seed: u64, game: u64) -> Vec<Hull> {
        self.hider.past(seed, game, &Stop::default())
    }

    /// The plain hunter of a contender, who need not have entered.
    pub fn hunter<'b>(
        &self,
        contender: &'b Contender,
        stop: &Stop,
    ) -> Result<Box<dyn Hunter + 'b>, Fault> {
        Ok(contender.hunter(&self.rules, self.backend, &self.cache, stop)?)
    }

    /// Lets `hunter` play one game of the batch of `seed`. See [`game::play`].
    pub fn play<H: Hunter + ?Sized>(
        &self,
        hunter: &mut H,
        (seed, game): (u64, u64),
        watch: impl FnMut(&mut H, Square, Reply) -> Result<(), Fault>,
    ) -> Result<usize, Fault> {
        let (referee, fleet) = (&mut Referee::new(&self.rules), self.fleet(seed, game));
        if hunter.studies() && self.rules.past() > 0 {
            hunter.study(&self.past(seed, game));
        }
        game::play(referee, &fleet, hunter, hunter_seed(seed, game), watch)
    }

    /// The same for a contender.
    pub fn watch(
        &self,
        contender: &Contender,
        (seed, game): (u64, u64),
        stop: &Stop,
        watch: Watcher,
    ) -> Result<usize> {
        let played = self.hunter(contender, stop).and_then(|mut hunter| {
            self.play(&mut *hunter, (seed, game), |hunter, square, reply| {
                watch(hunter, square, reply)
            })
        });
        played.map_err(|fault| fault.in_game(contender.name(), game))
    }

    /// The shots that a contender needs in one game.
    pub fn shots(&self, contender: &Contender, game: (u64, u64), stop: &Stop) -> Result<usize> {
        self.watch(contender, game, stop, &mut |_, _, _| Ok(()))
    }

    fn fastest_hunter<'b>(
        &self,
        contender: &'b Contender,
        stop: &Stop,
    ) -> Result<Box<dyn BatchHunter + 'b>, Fault> {
        let kernel = contender.as_builtin().and_then(|builtin| {
            kernels::hunter(
                stand_in(builtin, &self.rules),
                &self.rules,
                self.backend,
                self.skipped_kernels,
            )
        });
        match kernel {
            Some(kernel) => Ok(kernel),
            None => Ok(contender.hunter(&self.rules, self.backend, &self.cache, stop)?),
        }
    }
}

fn hider(rules: &Rules, backend: Backend) -> Result<Arc<Hider>, Refusal> {
    Hider::new(rules, &|proposal| kernels::rejection_sampler(proposal, backend)).map(Arc::new)
}

/// All that a strategy learns of a game's seed and index. It is unrelated to the fleet.
#[inline]
pub(super) fn hunter_seed(seed: u64, game: u64) -> u32 {
    (hash(seed, Stream::HunterSeed, game) >> 32) as u32
}

impl Simulation for Contest<'_> {
    fn block(&self) -> u64 {
        1
    }

    fn affordable_games(&self) -> u64 {
        self.hider.affordable_fleets()
    }

    fn histograms(&self) -> usize {
        self.contenders.len() * (self.contenders.len() + 1) / 2
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player + '_> {
        let (referee, hunters) = (Referee::new(&self.rules), Vec::new());
        Box::new(ContestPlayer { contest: self, seed, detail, referee, hunters })
    }
}

/// One worker's hunters.
struct ContestPlayer<'a> {
    contest: &'a Contest<'a>,
    seed: u64,
    detail: Detail,
    referee: Referee,
    /// They are made as they are first needed, since a bot may fail to start.
    hunters: Vec<Box<dyn BatchHunter + 'a>>,
}

impl Player for ContestPlayer<'_> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()> {
        // Each strategy plays this many games in a row, so timing it costs nothing.
        const GAMES_IN_A_DEAL: u64 = 256;
        let contenders = self.contest.contenders.len();
        tally.series.resize_with(contenders, Series::default);
        let mut shots = vec![Vec::new(); contenders];
        let mut result = Ok(());
        while games.start + tally.games < games.end && result.is_ok() && !stop.is_requested() {
            let first = games.start + tally.games;
            let end = games.end.min((first + 1).next_multiple_of(GAMES_IN_A_DEAL));
            let mut deal = self.contest.deal(self.seed, first..end, stop);
            let mut scores = Vec::new();
            for at in 0..contenders {
                scores
                    .push(Scores { shots: Vec::new(), targets: self.detail.cells.then(Vec::new) });
                let started = Instant::now();
                let played = self.play_deal(at, first, &mut deal, &mut scores[at], stop);
                tally.series[at].time += started.elapsed();
                // Only the games that every strategy finished are counted.
                deal.seeds.truncate(scores[at].shots.len());
                if let Err(fault @ (Fault::Strategy(_) | Fault::Other(_))) = played {
                    let name = self.contest.contenders[at].name();
                    result = Err(fault.in_game(name, first + deal.seeds.len() as u64));
                }
            }
            for (shots, scores) in shots.iter_mut().zip(&scores) {
                shots.extend(&scores.shots[..deal.seeds.len()]);
            }
            if self.detail.cells {
                count_cells(self.contest.rules.grid(), &deal, &scores, tally);
            }
            tally.games += deal.seeds.len() as u64;
        }
        self.count_shots(games.start, &shots, tally);
        result
    }
}

impl ContestPlayer<'_> {
    fn play_deal(
        &mut self,
        at: usize,
        first: u64,
        deal: &mut Deal,
        scores: &mut Scores,
        stop: &Stop,
    ) -> Result<(), Fault> {
        if deal.seeds.is_empty() {
            return Ok(());
        }
        if at == self.hunters.len() {
            self.hunters.push(self.contest.fastest_hunter(&self.contest.contenders[at], stop)?);
        }
        if self.contest.rules.past() > 0 && self.hunters[at].needs_past() && deal.past.is_empty() {
            let games = first..first + deal.seeds.len() as u64;
            deal.past = games.map(|game| self.contest.hider.past(self.seed, game, stop)).collect();
        }
        self.hunters[at].play_deal(&mut self.referee, deal, scores, stop)
    }

    /// `shots` has, for each contender, those of each game from `first` on.
    fn count_shots(&self, first: u64, shots: &[Vec<i32>], tally: &mut Tally) {
        for (series, shots) in tally.series.iter_mut().zip(shots) {
            series.histogram = histogram(Outcome::Sunk, first, shots.iter().copied());
            if self.detail.results {
                series.results =
                    shots.iter().map(|&moves| Bin { outcome: Outcome::Sunk, moves }).collect();
            }
        }
        for (a, b) in pairs(shots.len()) {
            let differences = shots[a].iter().zip(&shots[b]).map(|(a, b)| a - b);
            tally.differences.insert((a, b), histogram(Outcome::Difference, first, differences));
        }
    }
}

fn histogram(outcome: Outcome, first: u64, moves: impl Iterator<Item = i32>) -> Histogram {
    let mut counter = Counter::default();
    (first..).zip(moves).for_each(|(game, moves)| counter.record(moves, game));
    counter.into_histogram(|moves| Bin { outcome, moves })
}

fn count_cells(grid: Grid, deal: &Deal, scores: &[Scores], tally: &mut Tally) {
    let count = |counts: &mut Vec<u64>, squares: &mut dyn Iterator<Item = Square>| {
        counts.resize(grid.area(), 0);
        squares.for_each(|square| counts[grid.rank(square)] += 1);
    };
    let hulls = deal.games().flat_map(|(fleet, _)| fleet);
    count(&mut tally.occupied, &mut hulls.flat_map(|hull| hull.squares(grid.stride)));
    for (series, scores) in tally.series.iter_mut().zip(scores) {
        let fired = scores.shots[..deal.seeds.len()].iter().sum::<i32>() as usize;
        count(&mut series.shot_at, &mut scores.targets.iter().flatten().copied().take(fired));
    }
}
