//! Battleships as the engine sees it: some strategies, all hunting the same fleets. That is the
//! method of common random numbers, and makes their differences far less noisy.

use std::ops::Range;
use std::sync::Arc;

use super::answer::Reply;
use super::game::{self, BatchHunter, Deal};
use super::geometry::{Hull, Square};
use super::hiders::Hider;
use super::hunters::builtin::stand_in;
use super::hunters::cache::Cache;
use super::hunters::{Fault, Hunter};
use super::hunts::{Hunt, Trial};
use super::kernels;
use super::referee::Referee;
use super::{Contender, Rules};
use crate::error::{Refusal, Result};
use crate::rng::{Stream, hash};
use crate::simd::Backend;
use crate::stop::Stop;

/// The `watch` of [`game::play`], for any hunter.
pub type Watcher<'a> = &'a mut dyn FnMut(&mut dyn Hunter, Square, Reply) -> Result<(), Fault>;

#[derive(Clone)]
pub struct Contest<'a> {
    pub rules: Rules,
    /// The contenders, in the order of their names.
    pub contenders: Vec<Contender<'a>>,
    /// For benchmarks and tests: the names of kernels to do without.
    pub skipped_kernels: &'a [&'a str],
    /// If a strategy that fails forfeits its game: each contender's trial.
    pub(super) trials: Option<Arc<[Trial]>>,
    pub(super) hider: Arc<Hider>,
    pub backend: Backend,
    cache: Cache,
}

impl<'a> Contest<'a> {
    /// A contest that nobody has entered yet. Fails if the fleet cannot be placed.
    pub fn new(rules: &Rules, backend: Backend) -> Result<Self, Refusal> {
        Ok(Self {
            rules: rules.clone(),
            contenders: Vec::new(),
            skipped_kernels: &[],
            trials: None,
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

    /// From now on a strategy that fails forfeits that game, and the contest goes on.
    pub fn allow_forfeits(&mut self) {
        self.trials = Some(self.contenders.iter().map(|_| Trial::default()).collect());
    }

    pub fn allows_forfeits(&self) -> bool {
        self.trials.is_some()
    }

    /// About how many games' fleets one core draws in ten seconds, if those are few.
    pub fn affordable_fleets(&self) -> u64 {
        self.hider.affordable_fleets()
    }

    /// The same contenders against the hider of other rules.
    pub fn against(&self, other: &Rules) -> Result<Self, Refusal> {
        let rules = self.rules.with_hider_of(other);
        Ok(Self { hider: hider(&rules, self.backend)?, rules, ..self.clone() })
    }

    /// Draws the fleets of these games, or of the first few if it is stopped.
    pub(super) fn deal(&self, seed: u64, games: Range<u64>, stop: &Stop) -> Deal {
        let ships_in_a_fleet = self.rules.fleet().len();
        let hulls = self.hider.fleets(seed, games.clone(), stop);
        let seeds = games.take(hulls.len() / ships_in_a_fleet).map(|game| hunter_seed(seed, game));
        Deal { ships_in_a_fleet, seeds: seeds.collect(), hulls, past: Vec::new() }
    }

    pub fn fleet(&self, seed: u64, game: u64) -> Vec<Hull> {
        self.fleets(seed, game..game + 1)
    }

    /// The fleets of these games, one after the other.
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

    /// Lets a contender play one game, and shows each shot to `watch`.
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

    /// Lets a contender play one game. A failure of the strategy is part of the result.
    pub fn hunt(
        &self,
        contender: &Contender,
        game: (u64, u64),
        stop: &Stop,
    ) -> Result<Hunt, Fault> {
        Hunt::play(self, contender, &mut None, game, stop)
    }

    /// The number of shots that a contender needs in one game.
    pub fn shots(&self, contender: &Contender, game: (u64, u64), stop: &Stop) -> Result<usize> {
        self.watch(contender, game, stop, &mut |_, _, _| Ok(()))
    }

    pub(super) fn fastest_hunter<'b>(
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
