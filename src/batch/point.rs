//! A *point* of a sweep: one combination of rules, played by one strategy or by several together.

use std::ops::ControlFlow;

use crate::battleships::{Contender, Contest};
use crate::dice;
use crate::engine::{self, Job, Options, Simulation, Tally};
use crate::error::{Refusal, Result};
use crate::games::{AnyRules, Playable};
use crate::results::{Group, HistogramFile, Setup, StrategyId, Subject};
use crate::simd::Backend;
use crate::stats::pairs;
use crate::stop::Stop;

pub(crate) struct Point<'a> {
    pub rules: AnyRules,
    playable: Playable<'a>,
    /// What each series of its tallies is a histogram of, once [`Self::identify`] has been called.
    pub setups: Vec<Setup>,
}

impl<'a> Point<'a> {
    /// One point for each team of contenders, or just one for a game that has no strategies.
    pub fn for_teams(
        rules: &AnyRules,
        teams: &[&[Contender<'a>]],
        backend: Backend,
    ) -> Result<Vec<Self>, Refusal> {
        let point = |playable| Self { rules: rules.clone(), playable, setups: Vec::new() };
        match (rules.playable(backend)?, teams.iter().find_map(|team| team.first())) {
            (Playable::Contest(contest), _) => teams
                .iter()
                .map(|team| contest.between(team).map(Playable::Contest).map(point))
                .collect(),
            (dice, None) => Ok(vec![point(dice)]),
            (_, Some(one)) => Err(Refusal::new(
                "strategy",
                one,
                format!("{} has no choices to make", rules.game()),
            )),
        }
    }

    /// Sets the seed, and asks each strategy for its revision, which starts a bot. A failure is
    /// put down to game `first`.
    pub fn identify(&mut self, seed: u64, first: u64, stop: &Stop) -> Result<()> {
        let subjects = match self.contest() {
            None => vec![Subject::Dice(dice::REVISION)],
            Some(contest) => {
                let subject = |one: &Contender| match one.revision(&contest.rules, stop) {
                    Ok(revision) => {
                        Ok(Subject::Strategy(StrategyId { name: one.name.clone(), revision }))
                    }
                    Err(fault) => Err(fault.in_game(one.name(), first)),
                };
                contest.contenders.iter().map(subject).collect::<Result<_>>()?
            }
        };
        let setup = |subject| Setup { rules: self.rules.clone(), subject, seed };
        self.setups = subjects.into_iter().map(setup).collect();
        Ok(())
    }

    pub fn contest(&self) -> Option<&Contest<'a>> {
        if let Playable::Contest(contest) = &self.playable { Some(contest) } else { None }
    }

    pub fn skip_kernels(&mut self, names: &'a [&'a str]) {
        if let Playable::Contest(contest) = &mut self.playable {
            contest.skipped_kernels = names;
        }
    }

    pub fn simulation(&self) -> &dyn Simulation {
        match &self.playable {
            Playable::Dice(simulation) => &**simulation,
            Playable::Contest(contest) => contest,
        }
    }

    /// The setups of the differences between its series.
    pub fn differences(&self) -> impl Iterator<Item = Setup> {
        pairs(self.setups.len()).filter_map(|(a, b)| self.setups[a].minus(&self.setups[b]))
    }

    /// Plays the first so many games of each point, which must have been identified. If it is stopped,
    /// the file lacks some.
    pub fn play_all(
        points: &[(Self, u64)],
        options: Options,
        stop: &Stop,
        advance: &dyn Fn(u64),
    ) -> Result<HistogramFile> {
        let jobs = points
            .iter()
            .map(|(point, games)| Job { simulation: point.simulation(), games: 0..*games });
        let mut file = HistogramFile::new(points[0].0.rules.game());
        engine::run(&Vec::from_iter(jobs), options, stop, &mut |job, first, mut tally| {
            points[job].0.file_away(first, &mut tally, &mut file);
            advance(tally.games);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(file)
    }

    /// Moves the histograms of a tally, whose first game is `first`, into a file that lacks its games.
    pub fn file_away(&self, first: u64, tally: &mut Tally, file: &mut HistogramFile) {
        let singles =
            self.setups.iter().cloned().zip(tally.series.iter_mut().map(|one| &mut one.histogram));
        for (setup, histogram) in
            singles.chain(self.differences().zip(tally.differences.values_mut()))
        {
            let (games, histogram) = (first..first + tally.games, std::mem::take(histogram));
            file.add(Group { setup, games, histogram });
        }
        tally.differences.clear();
    }
}
