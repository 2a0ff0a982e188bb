//! A *point* of a sweep: one combination of rules, played by one strategy or by several together.

use std::ops::Range;

use crate::battleships::analysis::review::{Assessment, Judge};
use crate::battleships::{Contender, Contest, ContestTally, NumberedHunt};
use crate::engine::{Count, Detail, Player, Simulation, Tally};
use crate::error::{Refusal, Result};
use crate::games::AnyRules;
use crate::results::{Group, HistogramFile, Setup};
use crate::rng::{Rng, Stream};
use crate::simd::Backend;
use crate::stats::pairs;
use crate::stop::Stop;

pub(super) struct Point<'a> {
    pub rules: AnyRules,
    pub playable: Playable<'a>,
    /// What each series of its tallies is a histogram of, once the seed and the revisions are known.
    pub setups: Vec<Setup>,
    /// Whether every shot is judged.
    pub is_reviewed: bool,
}

pub(super) enum Playable<'a> {
    Dice(Box<dyn Simulation>),
    Contest(Contest<'a>),
}

/// What some games of a point gave.
#[derive(Default)]
pub(super) struct PointTally {
    pub tally: Tally,
    /// See [`ContestTally::hunts`].
    pub hunts: Vec<NumberedHunt>,
    /// In a review: an assessment of each of those hunts.
    pub assessments: Vec<Assessment>,
}

impl Count for PointTally {
    fn games(&self) -> u64 {
        self.tally.games
    }
}

impl<'a> Point<'a> {
    /// One point for each team of contenders, or just one for a game that has no strategies.
    pub fn for_teams(
        rules: &AnyRules,
        teams: &[&[Contender<'a>]],
        backend: Backend,
    ) -> Result<Vec<Self>, Refusal> {
        let point = |playable| Self {
            rules: rules.clone(),
            playable,
            setups: Vec::new(),
            is_reviewed: false,
        };
        Ok(match rules {
            AnyRules::Ludo(rules) => vec![point(Playable::Dice(rules.simulation(backend)))],
            AnyRules::Pix(rules) => vec![point(Playable::Dice(rules.simulation(backend)))],
            AnyRules::Battleships(rules) => {
                let contest = Contest::new(rules, backend)?;
                let contests = teams
                    .iter()
                    .map(|team| contest.between(team).map(Playable::Contest).map(point));
                contests.collect::<Result<_, _>>()?
            }
        })
    }

    pub fn contest(&self) -> Option<&Contest<'a>> {
        if let Playable::Contest(contest) = &self.playable { Some(contest) } else { None }
    }

    /// The setups of its series, and then those of the differences between them.
    pub fn all_setups(&self) -> impl Iterator<Item = Setup> {
        let differences =
            pairs(self.setups.len()).filter_map(|(a, b)| self.setups[a].minus(&self.setups[b]));
        self.setups.iter().cloned().chain(differences)
    }

    /// Moves the histograms of a tally, whose first game is `first`, into a file that lacks its games.
    pub fn file_away(&self, first: u64, tally: &mut Tally, file: &mut HistogramFile) {
        let singles = tally.series.iter_mut().map(|one| std::mem::take(&mut one.histogram));
        let histograms = singles.chain(std::mem::take(&mut tally.differences).into_values());
        for (setup, histogram) in self.all_setups().zip(histograms) {
            file.add(Group {
                setup,
                games: first..first + tally.games,
                histogram: histogram.into(),
            });
        }
    }
}

impl Simulation<PointTally> for Point<'_> {
    fn block(&self) -> u64 {
        match &self.playable {
            Playable::Dice(dice) => dice.block(),
            Playable::Contest(contest) => contest.block(),
        }
    }

    fn histograms(&self) -> usize {
        self.contest().map_or(1, Contest::histograms)
    }

    fn affordable_games(&self) -> u64 {
        match &self.playable {
            Playable::Dice(dice) => dice.affordable_games(),
            Playable::Contest(contest) => contest.affordable_games(),
        }
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player<PointTally> + '_> {
        match &self.playable {
            Playable::Dice(dice) => Box::new(dice.player(seed, detail)),
            Playable::Contest(contest) => {
                let judge = self.is_reviewed.then(|| Judge::new(&contest.rules, contest.backend));
                Box::new(Hunters { contest, seed, player: contest.player(seed, detail), judge })
            }
        }
    }
}

impl Player<PointTally> for Box<dyn Player + '_> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, counted: &mut PointTally) -> Result<()> {
        (**self).play(games, stop, &mut counted.tally)
    }
}

/// One worker's player of a contest, and in a review its judge.
struct Hunters<'a> {
    contest: &'a Contest<'a>,
    seed: u64,
    player: Box<dyn Player<ContestTally> + 'a>,
    judge: Option<Judge<'a>>,
}

impl Player<PointTally> for Hunters<'_> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, counted: &mut PointTally) -> Result<()> {
        let mut played = ContestTally::default();
        let result = self.player.play(games, stop, &mut played);
        if let Some(judge) = &mut self.judge {
            for of_game in played.hunts.chunk_by(|a, b| a.game == b.game) {
                // The task of a batched strategy is long, so a stop must not wait for its end.
                if stop.is_requested() {
                    return Ok(());
                }
                let (game, fleet) =
                    (of_game[0].game, self.contest.fleet(self.seed, of_game[0].game));
                // All strategies get the same samples, so those that play alike are judged alike.
                let assess = |one: &NumberedHunt| {
                    judge.assess(
                        &fleet,
                        one.hunt.shots.clone(),
                        Rng::new(self.seed, Stream::Review, game),
                    )
                };
                counted.assessments.extend(of_game.iter().map(assess));
            }
        }
        (counted.tally, counted.hunts) = (played.tally, played.hunts);
        result
    }
}
