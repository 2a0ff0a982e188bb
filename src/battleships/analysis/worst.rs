//! The search for the layouts that cost a strategy most: an evolutionary algorithm.
//!
//! ```text
//! play a few layouts twice, to learn whether the strategy has dice
//! until the games are spent:
//!     add children of the best layouts so far, or at first random ones
//!     without dice: play each child once
//!     with dice: play all a little, the best third more, and the best ninth most (successive halving)
//!     keep the best
//! ```
//!
//! A layout that is kept goes on being played, so one that was only lucky soon falls back. Each step
//! is one batch of the engine, whose results do not depend on the threads.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::mutation::Mutator;
use crate::battleships::geometry::Hull;
use crate::battleships::layout::sort_ships;
use crate::battleships::{Contest, Rules};
use crate::engine::{self, Detail, INDEX_LIMIT, Job, Options, Workers};
use crate::error::Error;
use crate::rng::{Rng, Stream};
use crate::stop::Stop;

/// The search plays the games from here on, so that those from 0 on are fresh.
const FIRST_GAME: u64 = INDEX_LIMIT / 2;
pub(crate) const MOST_GAMES: u64 = INDEX_LIMIT / 2;
/// Those in one generation, which bounds the memory.
const MOST_LAYOUTS: u64 = 20_000;

/// What to search for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// It has one contender, and its hider gives the first layouts.
    pub contest: &'a Contest<'a>,
    pub games: u64,
    pub keep: usize,
    pub seed: u64,
    pub workers: Workers<'a>,
    pub stop: &'a Stop,
    /// It is told of the games as they are played.
    pub advance: &'a dyn Fn(u64),
}

pub(crate) struct Findings {
    /// The worst first, as far as the search could tell. There may be fewer than were asked for.
    pub layouts: Vec<Vec<Hull>>,
    pub games: u64,
    /// Whether two games on one layout differed.
    pub has_dice: bool,
    /// Why it ended early, with the rules of the batch that failed.
    pub failure: Option<(Error, Rules)>,
}

#[derive(Clone)]
struct Candidate {
    layout: Vec<Hull>,
    games: u64,
    shots: u64,
    squares: f64,
}

struct Search<'a> {
    request: &'a Request<'a>,
    mutator: Mutator<'a>,
    played: u64,
    /// The random layouts so far.
    drawn: u64,
    /// The standard deviation of the games on one layout.
    noise: f64,
    failure: Option<(Error, Rules)>,
}

impl Request<'_> {
    pub fn search(&self) -> Findings {
        let mutator = Mutator::new(&self.contest.rules, Rng::new(self.seed, Stream::Search, 0));
        let mut search =
            Search { request: self, mutator, played: 0, drawn: 0, noise: 0.0, failure: None };
        let mut best = search.try_for_dice();
        let has_dice = search.noise > 0.0;
        while search.left() > 0 {
            if has_dice {
                search.race_a_generation(&mut best)
            } else {
                search.play_a_generation(&mut best)
            }
        }
        best.retain(|candidate| candidate.games > 0);
        search.keep_best(&mut best, self.keep);
        let layouts = best.into_iter().map(|candidate| candidate.layout).collect();
        Findings { layouts, games: search.played, has_dice, failure: search.failure }
    }
}

impl Search<'_> {
    fn left(&self) -> u64 {
        let has_ended = self.failure.is_some() || self.request.stop.is_requested();
        if has_ended { 0 } else { self.request.games - self.played }
    }

    fn try_for_dice(&mut self) -> Vec<Candidate> {
        let mut first = Vec::new();
        self.add_new(&mut first, (self.request.games / 20).clamp(4, 64) as usize, true);
        self.play(&mut first, 2);
        let twice = first.iter().filter(|one| one.games == 2);
        let variances = twice.clone().map(|one| one.squares - (one.shots as f64).powi(2) / 2.0);
        self.noise = (variances.sum::<f64>() / twice.count().max(1) as f64).sqrt();
        first
    }

    fn play_a_generation(&mut self, best: &mut Vec<Candidate>) {
        let children = (self.request.games.isqrt() / 2).clamp(8, MOST_LAYOUTS) as usize;
        let parents = best.len();
        self.add_new(best, children, self.played < self.request.games / 10);
        // Children go first, so that they win ties and the search drifts along plateaus.
        best.rotate_left(parents);
        let children = best.len() - parents;
        // On a tiny board every layout may be known.
        self.play(&mut best[..if children == 0 { parents } else { children }], 1);
        self.keep_best(best, self.request.keep.max(children / 2));
    }

    fn race_a_generation(&mut self, best: &mut Vec<Candidate>) {
        // A cube root, in whole numbers so that all machines agree.
        let generations =
            (1..).take_while(|count: &u64| 16 * count.pow(3) <= self.request.games).count().max(1);
        let games = self.request.games.div_ceil(generations as u64);
        let mut field = (games.isqrt().clamp(9, MOST_LAYOUTS) as usize).max(2 * self.request.keep);
        self.add_new(best, field.saturating_sub(best.len()), self.drawn < field as u64 / 2);
        for _ in 0..3 {
            let racing = field.min(best.len());
            self.play(&mut best[..racing], (games / 3).div_ceil(racing.max(1) as u64));
            field = field.div_ceil(3);
            self.keep_best(best, self.request.keep.max(field));
        }
    }

    /// Adds up to so many layouts that are not there yet: random ones, or children of the others.
    fn add_new(&mut self, all: &mut Vec<Candidate>, count: usize, are_random: bool) {
        let (Request { contest, seed, .. }, parents) = (self.request, all.len());
        let mut layouts: Vec<_> = if are_random {
            let first = FIRST_GAME + self.drawn;
            self.drawn += count as u64;
            let hulls = contest.fleets(*seed, first..first + count as u64);
            hulls.chunks(contest.rules.fleet().len()).map(<[_]>::to_vec).collect()
        } else {
            let mut child = || {
                // The better of two is the parent (tournament selection).
                let [a, b, mate] = [(); 3].map(|()| self.mutator.rng.below(parents));
                self.mutator.child(&all[a.min(b)].layout, &all[mate].layout)
            };
            (0..count).map(|_| child()).collect()
        };
        layouts.iter_mut().for_each(|layout| sort_ships(layout));
        let mut known: FxHashSet<_> = all.iter().map(|one| one.layout.clone()).collect();
        let new = layouts.into_iter().filter(|layout| known.insert(layout.clone()));
        all.extend(new.map(|layout| Candidate { layout, games: 0, shots: 0, squares: 0.0 }));
    }

    /// Ranks them by their mean less its standard error, so that few games must show more.
    fn keep_best(&self, all: &mut Vec<Candidate>, count: usize) {
        let worth = |one: &Candidate| match one.games as f64 {
            0.0 => f64::NEG_INFINITY,
            games => one.shots as f64 / games - self.noise / games.sqrt(),
        };
        all.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        all.truncate(count);
    }

    /// Plays so many games on each, as far as there are any left.
    fn play(&mut self, all: &mut [Candidate], each: u64) {
        let (Request { contest, seed, workers, stop, advance, .. }, count) =
            (*self.request, all.len() as u64);
        let (first, games) = (FIRST_GAME + self.played, self.left().min(count * each));
        if games == 0 {
            return;
        }
        let hulls = all.iter().flat_map(|one| one.layout.iter().copied()).collect();
        let contest = contest
            .against(&contest.rules.with_list("search", hulls, None))
            .expect("the layouts are legal");
        let options = Options {
            detail: Detail { results: true, cells: false },
            ..Options::new(seed, workers)
        };
        let order = contest.rules.listed().expect("it is a list").order(seed);
        let job = Job { simulation: &contest, games: first..first + games };
        let ended = engine::run(&[job], options, stop, &mut |_, first, tally| {
            for (game, result) in (first..).zip(&tally.series[0].results) {
                let (one, shots) = (&mut all[order(game)], result.moves as u64);
                (one.games, one.shots) = (one.games + 1, one.shots + shots);
                one.squares += (shots * shots) as f64;
            }
            self.played += tally.games;
            advance(tally.games);
            Ok(ControlFlow::Continue(()))
        });
        self.failure = ended.err().map(|error| (error, contest.rules));
    }
}
