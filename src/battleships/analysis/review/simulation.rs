//! A review as the engine sees it: each worker plays a game with each strategy, and judges it.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::judge::{Assessment, Judge};
use crate::battleships::Contest;
use crate::battleships::geometry::Hull;
use crate::battleships::hunters::{Fault, Hunter};
use crate::engine::{self, Detail, Job, Options, Player, Simulation, Tally};
use crate::error::Result;
use crate::rng::{Rng, Stream};
use crate::stop::Stop;

pub(crate) struct ReviewedGames<'a> {
    contest: &'a Contest<'a>,
    /// By game, until they are collected: one for each contender. A tally has only their number.
    assessments: Mutex<BTreeMap<u64, Vec<Assessment>>>,
}

impl<'a> ReviewedGames<'a> {
    /// Passes `collect` each game in order, until that breaks.
    pub fn play(
        contest: &'a Contest<'a>,
        games: Range<u64>,
        options: Options,
        stop: &Stop,
        collect: &mut dyn FnMut(u64, Vec<Assessment>) -> ControlFlow<()>,
    ) -> Result<()> {
        let this = Self { contest, assessments: Mutex::default() };
        let options = Options { detail: Detail { results: true, cells: false }, ..options };
        engine::run(&[Job { simulation: &this, games }], options, stop, &mut |_, first, tally| {
            Ok((first..first + tally.games).try_for_each(|game| {
                let assessments = this.assessments().remove(&game).expect("it was counted");
                collect(game, assessments)
            }))
        })
    }

    fn assessments(&self) -> MutexGuard<'_, BTreeMap<u64, Vec<Assessment>>> {
        self.assessments.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Simulation for ReviewedGames<'_> {
    fn block(&self) -> u64 {
        1
    }

    fn player(&self, seed: u64, _: Detail) -> Box<dyn Player + '_> {
        let Contest { rules, backend, .. } = self.contest;
        let judge = Judge::new(rules, *backend);
        Box::new(Reviewer { games: self, seed, judge, hunters: Vec::new() })
    }
}

struct Reviewer<'a> {
    games: &'a ReviewedGames<'a>,
    seed: u64,
    judge: Judge<'a>,
    /// They are made as they are first needed, since a bot may fail to start.
    hunters: Vec<Box<dyn Hunter + 'a>>,
}

impl Player for Reviewer<'_> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, tally: &mut Tally) -> Result<()> {
        let contest = self.games.contest;
        for game in games.take_while(|_| !stop.is_requested()) {
            let (fleet, mut all) = (contest.fleet(self.seed, game), Vec::new());
            for (at, contender) in contest.contenders.iter().enumerate() {
                match self.assess(at, game, &fleet, stop) {
                    Ok(assessment) => all.push(assessment),
                    Err(Fault::Stopped) => return Ok(()),
                    Err(fault) => return Err(fault.in_game(contender.name(), game)),
                }
            }
            self.games.assessments().insert(game, all);
            tally.games += 1;
        }
        Ok(())
    }
}

impl Reviewer<'_> {
    fn assess(
        &mut self,
        at: usize,
        game: u64,
        fleet: &[Hull],
        stop: &Stop,
    ) -> Result<Assessment, Fault> {
        let (contest, mut shots) = (self.games.contest, Vec::new());
        if at == self.hunters.len() {
            self.hunters.push(contest.hunter(&contest.contenders[at], stop)?);
        }
        contest.play(&mut *self.hunters[at], (self.seed, game), |_, square, reply| {
            shots.push((square, reply));
            Ok(())
        })?;
        // All strategies get the same samples, so those that play alike are judged alike.
        Ok(self.judge.assess(fleet, shots, Rng::new(self.seed, Stream::Review, game)))
    }
}
