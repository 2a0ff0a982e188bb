//! The search for the layouts that cost some strategies most: an evolutionary algorithm. A layout is
//! worth the mean shots of the strategy that does best on it.
//!
//! ```text
//! play a few layouts twice, to learn whether the strategies choose at random
//! until the games are spent:
//!     add children of the best layouts so far, or at first random ones
//!     without random choices: play each child once
//!     with them: play all a little, the best third more, and the best ninth most (successive halving)
//!     keep the best
//! ```
//!
//! A layout that is kept goes on being played, so one that was only lucky soon falls back. Each step
//! is one batch of the engine, whose results do not depend on the threads.

use std::ops::ControlFlow;

use rayon::ThreadPool;
use rustc_hash::FxHashSet;

use super::mutation::Mutator;
use crate::battleships::geometry::Hull;
use crate::battleships::layout::sort_ships;
use crate::battleships::placement::shuffled_order;
use crate::battleships::{Contest, ContestTally, Rules};
use crate::engine::{self, Detail, INDEX_LIMIT, Job, Options};
use crate::error::Error;
use crate::rng::{Rng, Stream};
use crate::stop::Stop;

/// The search plays the games from here on, so that those from 0 on are fresh.
const FIRST_GAME: u64 = INDEX_LIMIT / 2;
pub(crate) const MOST_GAMES: u64 = INDEX_LIMIT / 2;
/// The most layouts in one generation, and the most that are remembered. This bounds the memory.
const MOST_LAYOUTS: u64 = 20_000;
/// A tiny board runs out of layouts, so the search ends after this many generations without a new one.
const MOST_IDLE_GENERATIONS: u32 = 20;

/// What to search for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The strategies to search against. The hider gives the first layouts.
    pub contest: &'a Contest<'a>,
    pub games: u64,
    pub keep: usize,
    pub seed: u64,
    pub pool: &'a ThreadPool,
    pub stop: &'a Stop,
    /// Is told the number of games whenever some have been played.
    pub advance: &'a dyn Fn(u64),
}

pub(crate) struct Findings {
    /// The worst first, as far as the search could tell. There may be fewer than were asked for.
    pub layouts: Vec<Vec<Hull>>,
    pub games: u64,
    /// Whether two games of a strategy on one layout differed.
    pub is_noisy: bool,
    /// Why the search ended early, with the rules of the batch that failed.
    pub failure: Option<(Error, Rules)>,
}

struct Candidate {
    layout: Vec<Hull>,
    games: u64,
    /// For each strategy: the sum of its shots, and the sum of their squares.
    sums: Vec<[f64; 2]>,
}

struct Search<'a> {
    request: &'a Request<'a>,
    mutator: Mutator<'a>,
    played: u64,
    /// The number of random layouts so far.
    drawn: u64,
    /// For each strategy, the standard deviation of its games on one layout.
    noise: Vec<f64>,
    /// The first layouts that were tried.
    seen: FxHashSet<Vec<Hull>>,
    idle_generations: u32,
    failure: Option<(Error, Rules)>,
}

impl Request<'_> {
    pub fn search(&self) -> Findings {
        let mut search = Search {
            request: self,
            mutator: Mutator::new(&self.contest.rules, Rng::new(self.seed, Stream::Search, 0)),
            played: 0,
            drawn: 0,
            noise: Vec::new(),
            seen: FxHashSet::default(),
            idle_generations: 0,
            failure: None,
        };
        let mut best = search.measure_noise();
        let is_noisy = search.noise.iter().any(|&noise| noise > 0.0);
        while search.left() > 0 && (is_noisy || search.idle_generations < MOST_IDLE_GENERATIONS) {
            if is_noisy {
                search.race_a_generation(&mut best)
            } else {
                search.play_a_generation(&mut best)
            }
        }
        best.retain(|candidate| candidate.games > 0);
        search.keep_best(&mut best, self.keep);
        let layouts = best.into_iter().map(|candidate| candidate.layout).collect();
        Findings { layouts, games: search.played, is_noisy, failure: search.failure }
    }
}

impl Search<'_> {
    fn left(&self) -> u64 {
        let has_ended = self.failure.is_some() || self.request.stop.is_requested();
        if has_ended { 0 } else { self.request.games - self.played }
    }

    /// Plays some random layouts twice each, and returns them.
    fn measure_noise(&mut self) -> Vec<Candidate> {
        let mut first = Vec::new();
        self.add_new(&mut first, (self.request.games / 20).clamp(4, 64) as usize, true);
        self.play(&mut first, 2);
        let twice = first.iter().filter(|one| one.games == 2);
        let noise = |strategy: usize| {
            let sums = twice.clone().map(|one| one.sums[strategy]);
            let variances = sums.map(|[shots, squares]| squares - shots * shots / 2.0);
            (variances.sum::<f64>() / twice.clone().count().max(1) as f64).sqrt()
        };
        self.noise = (0..self.request.contest.contenders.len()).map(noise).collect();
        first
    }

    fn play_a_generation(&mut self, best: &mut Vec<Candidate>) {
        let children = (self.request.games.isqrt() / 2).clamp(8, MOST_LAYOUTS) as usize;
        let parents = best.len();
        // A hider with few layouts has soon given them all, and only their children can be new.
        let are_random = self.played < self.request.games / 10 && self.idle_generations == 0;
        self.add_new(best, children, are_random);
        // Children go first, so that they win ties and the search drifts along plateaus.
        best.rotate_left(parents);
        let children = best.len() - parents;
        self.play(&mut best[..children], 1);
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
        let seen = self.seen.len();
        if seen < MOST_LAYOUTS as usize {
            self.seen.extend(layouts.iter().cloned());
            self.idle_generations =
                if self.seen.len() > seen { 0 } else { self.idle_generations + 1 };
        }
        let mut known: FxHashSet<_> = all.iter().map(|one| one.layout.clone()).collect();
        let new = layouts.into_iter().filter(|layout| known.insert(layout.clone()));
        let sums = vec![[0.0; 2]; contest.contenders.len()];
        all.extend(new.map(|layout| Candidate { layout, games: 0, sums: sums.clone() }));
    }

    /// Ranks the layouts by their mean less its standard error, so that few games must show more.
    fn keep_best(&self, all: &mut Vec<Candidate>, count: usize) {
        let worth = |one: &Candidate| match one.games as f64 {
            0.0 => f64::NEG_INFINITY,
            games => (one.sums.iter().zip(&self.noise))
                .map(|([shots, _], noise)| shots / games - noise / games.sqrt())
                .fold(f64::INFINITY, f64::min),
        };
        all.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        all.truncate(count);
    }

    /// Plays so many games on each layout, as far as there are any left.
    fn play(&mut self, all: &mut [Candidate], each: u64) {
        let (Request { contest, seed, pool, stop, advance, .. }, count) =
            (*self.request, all.len() as u64);
        let (first, games) = (FIRST_GAME + self.played, self.left().min(count * each));
        if games == 0 {
            return;
        }
        // The list undoes the shuffle, so that the games go through the candidates in their order.
        let mut places = Vec::from_iter(shuffled_order(all.len(), seed).into_iter().zip(&*all));
        places.sort_unstable_by_key(|&(place, _)| place);
        let hulls = places.iter().flat_map(|(_, one)| one.layout.iter().copied()).collect();
        let rules = contest.rules.with_list("search", hulls, None);
        let contest = contest.against(&rules).expect("the layouts are legal");
        let detail = Detail { results: true, ..Detail::default() };
        let options = Options { detail, ..Options::new(seed, pool) };
        let job = Job { simulation: &contest, games: first..first + games };
        let ended =
            engine::run(&[job], options, stop, &mut |_, first, ContestTally { tally, .. }| {
                for (at, game) in (first..first + tally.games).enumerate() {
                    let one = &mut all[(game % count) as usize];
                    one.games += 1;
                    for ([sum, squares], series) in one.sums.iter_mut().zip(&tally.series) {
                        let shots = f64::from(series.results[at].moves);
                        (*sum, *squares) = (*sum + shots, *squares + shots * shots);
                    }
                }
                self.played += tally.games;
                advance(tally.games);
                Ok(ControlFlow::Continue(()))
            });
        self.failure = ended.err().map(|error| (error, contest.rules));
    }
}
