//! A contest as the engine sees it: each worker lets every strategy play a deal of fleets in turn.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::game::{BatchHunter, Deal, Scores};
use super::geometry::{Grid, Square};
use super::hunters::{Fault, Hunter};
use super::referee::Referee;
use super::round::play_together;
use super::{Contest, Hunt};
use crate::engine::{Count, Detail, Player, Series, Simulation, Tally};
use crate::error::Result;
use crate::stats::{Bin, Counter, Histogram, Outcome, pairs};
use crate::stop::Stop;

/// Each strategy plays up to this many games in a row, so timing it costs nothing.
const GAMES_IN_A_DEAL: u64 = 256;

/// What some games of a contest gave.
#[derive(Default)]
pub(crate) struct ContestTally {
    pub tally: Tally,
    /// The forfeited hunts, and with [`Detail::shots`] all of them, by game and then by contender.
    pub hunts: Vec<NumberedHunt>,
}

pub(crate) struct NumberedHunt {
    pub game: u64,
    /// The contender's index in the contest.
    pub contender: usize,
    pub hunt: Hunt,
}

impl Count for ContestTally {
    fn games(&self) -> u64 {
        self.tally.games
    }
}

impl Simulation<ContestTally> for Contest<'_> {
    fn block(&self) -> u64 {
        self.contenders.iter().filter_map(|one| Some(one.batched.as_ref()?.0)).max().unwrap_or(1)
    }

    fn affordable_games(&self) -> u64 {
        self.affordable_fleets()
    }

    fn histograms(&self) -> usize {
        self.contenders.len() * (self.contenders.len() + 1) / 2
    }

    fn player(&self, seed: u64, detail: Detail) -> Box<dyn Player<ContestTally> + '_> {
        let referee = Referee::new(&self.rules);
        let seats = self.contenders.iter().map(|_| Seat::default()).collect();
        Box::new(ContestPlayer { contest: self, seed, detail, referee, seats })
    }
}

struct ContestPlayer<'a> {
    contest: &'a Contest<'a>,
    seed: u64,
    detail: Detail,
    referee: Referee,
    seats: Vec<Seat<'a>>,
}

/// One worker's hunter for one contender. It is made when it is first needed, which may fail.
#[derive(Default)]
struct Seat<'a> {
    for_deals: Option<Box<dyn BatchHunter + 'a>>,
    for_single_games: Option<Box<dyn Hunter + 'a>>,
}

impl Player<ContestTally> for ContestPlayer<'_> {
    fn play(&mut self, games: Range<u64>, stop: &Stop, counted: &mut ContestTally) -> Result<()> {
        let (ContestTally { tally, hunts }, contenders) = (counted, &self.contest.contenders);
        tally.series.resize_with(contenders.len(), Series::default);
        let mut shots = vec![Vec::new(); contenders.len()];
        let mut result = Ok(());
        while games.start + tally.games < games.end && result.is_ok() && !stop.is_requested() {
            let (first, started) = (games.start + tally.games, Instant::now());
            let most = GAMES_IN_A_DEAL.next_multiple_of(self.contest.block());
            let end = games.end.min((first + 1).next_multiple_of(most));
            let mut deal = self.contest.deal(self.seed, first..end, stop);
            tally.shared_time += started.elapsed();
            let mut all_scores = Vec::new();
            for (at, contender) in contenders.iter().enumerate() {
                let mut scores =
                    Scores { shots: Vec::new(), targets: self.detail.cells.then(Vec::new) };
                let may_forfeit =
                    self.contest.allows_forfeits() && contender.as_builtin().is_none();
                let time = &mut tally.series[at].time;
                let is_outside = contender.as_bot().is_some() || contender.batched.is_some();
                let played = if self.detail.shots || may_forfeit || is_outside {
                    let games = first..first + deal.seeds.len() as u64;
                    self.play_singly(at, games, (&mut scores, hunts, time), stop)
                } else {
                    self.play_deal(at, first, &mut deal, (&mut scores, time), stop)
                };
                // Only the games that every strategy finished are counted.
                deal.seeds.truncate(scores.shots.len());
                if let Err(fault @ (Fault::Strategy(_) | Fault::Other(_))) = played {
                    result = Err(fault.in_game(contender.name(), first + deal.seeds.len() as u64));
                }
                all_scores.push(scores);
            }
            for (shots, scores) in shots.iter_mut().zip(&all_scores) {
                shots.extend(&scores.shots[..deal.seeds.len()]);
            }
            if self.detail.cells {
                count_cells(self.contest.rules.grid(), &deal, &all_scores, tally);
            }
            tally.games += deal.seeds.len() as u64;
        }
        hunts.retain(|one| one.game < games.start + tally.games);
        hunts.sort_unstable_by_key(|one| (one.game, one.contender));
        self.count_shots(games.start, &shots, hunts, tally);
        result
    }
}

impl ContestPlayer<'_> {
    /// The fast way, by a kernel where there is one. It keeps only each game's number of shots.
    fn play_deal(
        &mut self,
        at: usize,
        first: u64,
        deal: &mut Deal,
        (scores, time): (&mut Scores, &mut Duration),
        stop: &Stop,
    ) -> Result<(), Fault> {
        if deal.seeds.is_empty() {
            return Ok(());
        }
        let (contest, started) = (self.contest, Instant::now());
        let hunter = match &mut self.seats[at].for_deals {
            Some(hunter) => hunter,
            empty => empty.insert(contest.fastest_hunter(&contest.contenders[at], stop)?),
        };
        if contest.rules.past() > 0 && hunter.needs_past() && deal.past.is_empty() {
            let games = first..first + deal.seeds.len() as u64;
            deal.past = games.map(|game| contest.hider.past(self.seed, game, stop)).collect();
        }
        let played = hunter.play_deal(&mut self.referee, deal, scores, stop);
        *time += started.elapsed();
        played
    }

    /// The way for bots, for strategies that are batched or may forfeit, and for keeping the shots.
    fn play_singly(
        &mut self,
        at: usize,
        games: Range<u64>,
        (scores, hunts, time): (&mut Scores, &mut Vec<NumberedHunt>, &mut Duration),
        stop: &Stop,
    ) -> Result<(), Fault> {
        let (contest, hunter) = (self.contest, &mut self.seats[at].for_single_games);
        let (contender, mut played) = (&contest.contenders[at], BTreeMap::new());
        if let Some((_, play)) = contender.batched.as_ref().filter(|_| !games.is_empty()) {
            let hunts = play_together(contest, &**play, (self.seed, games.clone()), stop)?;
            played = games.clone().zip(hunts).collect();
        }
        let mut play = |game| match played.remove(&game) {
            Some(hunt) => Ok(hunt),
            None => Hunt::play(contest, contender, hunter, (self.seed, game), stop),
        };
        for game in games.take_while(|_| !stop.is_requested()) {
            let mut hunt = match &contest.trials {
                Some(trials) => trials[at].hunt(game, &mut play)?,
                None => play(game)?,
            };
            if let Some(failure) = hunt.failure.take_if(|_| !contest.allows_forfeits()) {
                return Err(Fault::Strategy(failure));
            }
            *time += hunt.time;
            scores.shots.push(hunt.result(&contest.rules).moves);
            match (&mut scores.targets, &hunt.failure) {
                (Some(targets), Some(_)) => targets.extend(contest.rules.grid().squares()),
                (Some(targets), None) => targets.extend(hunt.shots.iter().map(|shot| shot.0)),
                (None, _) => {}
            }
            if self.detail.shots || hunt.failure.is_some() {
                hunts.push(NumberedHunt { game, contender: at, hunt });
            }
        }
        Ok(())
    }

    /// `shots` has, for each contender, the number of shots in each game from `first` on.
    fn count_shots(
        &self,
        first: u64,
        shots: &[Vec<i32>],
        hunts: &[NumberedHunt],
        tally: &mut Tally,
    ) {
        for (at, (series, shots)) in tally.series.iter_mut().zip(shots).enumerate() {
            // While counting, a negative number stands for a forfeit.
            let mut scores = shots.clone();
            let forfeits =
                hunts.iter().filter(|one| one.contender == at && one.hunt.failure.is_some());
            forfeits.for_each(|one| scores[(one.game - first) as usize] *= -1);
            let bin = |score: i32| Bin {
                outcome: if score < 0 { Outcome::Forfeit } else { Outcome::Sunk },
                moves: score.abs(),
            };
            series.histogram = histogram(first, scores.iter().copied(), bin);
            if self.detail.results {
                series.results = scores.into_iter().map(bin).collect();
            }
        }
        for (a, b) in pairs(shots.len()) {
            let differences = shots[a].iter().zip(&shots[b]).map(|(a, b)| a - b);
            let bin = |moves| Bin { outcome: Outcome::Difference, moves };
            tally.differences.insert((a, b), histogram(first, differences, bin));
        }
    }
}

fn histogram(first: u64, scores: impl Iterator<Item = i32>, bin: fn(i32) -> Bin) -> Histogram {
    let mut counter = Counter::default();
    (first..).zip(scores).for_each(|(game, score)| counter.record(score, game));
    counter.into_histogram(bin)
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
