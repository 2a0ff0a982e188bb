//! Playing counted games again, to notice a strategy whose results depend on more than the seed:
//! another program under the name of a stored one, or a bot that remembers earlier games.

use rayon::prelude::*;

use super::plan::Plan;
use super::point::Point;
use super::run::Run;
use crate::battleships::hunters::Fault;
use crate::battleships::{Contender, TRIAL_GAMES};
use crate::error::Result;
use crate::results::{Group, HistogramFile};
use crate::stats::{Bin, Outcome};
use crate::stop::Stop;

/// Before resuming, each strategy plays about this many stored games again, spread over the points.
const STORED_GAMES: usize = 48;
/// It plays at least this many in each point.
const STORED_GAMES_OF_A_POINT: usize = 4;
/// After a batch, each bot plays this many games again.
const OWN_GAMES: usize = 3;

/// One game to play again.
#[derive(Clone, Copy)]
struct Recheck<'a> {
    point: &'a Point<'a>,
    contender: &'a Contender<'a>,
    /// The group that counted it.
    group: &'a Group,
    game: u64,
}

impl Recheck<'_> {
    /// Says how the game differs from what its group has counted, if it does.
    ///
    /// A histogram names the first game of each bin. So such a game must fall in that bin again, and
    /// any other in a bin that an earlier game began.
    fn difference(&self, stop: &Stop) -> Result<Option<String>> {
        let (Self { contender, group, game, .. }, Some(contest)) = (*self, self.point.contest())
        else {
            return Ok(None);
        };
        let hunt = contest.hunt(contender, (group.seed(), game), stop);
        let hunt = hunt.map_err(|fault: Fault| fault.in_game(contender.name(), game))?;
        let (now, counted) = (
            hunt.result(&contest.rules),
            group.histogram.bars().find(|(_, bar)| bar.example == game),
        );
        // A bot that is out forfeited its later games unplayed, and might have finished them.
        let is_still_out = || {
            let fails = |early| {
                contest
                    .hunt(contender, (group.seed(), early), stop)
                    .is_ok_and(|hunt| hunt.failure.is_some())
            };
            group.histogram.longest().is_none() && (0..TRIAL_GAMES as u64).all(fails)
        };
        let agrees = match counted {
            Some((bin, _)) => bin == now,
            None => group.histogram.bar(now).is_some_and(|bar| bar.example < game),
        };
        let before = match counted {
            Some((Bin { outcome: Outcome::Forfeit, .. }, _)) => "forfeited".into(),
            Some((bin, _)) => format!("took {} shots in", bin.moves),
            None => "had another result in".to_owned(),
        };
        let now = hunt
            .reason()
            .map_or(format!("took {}", now.moves), |reason| format!("failed ({reason})"));
        Ok((!agrees && !is_still_out()).then(|| {
            format!("{contender} {before} game {game}, and {now} when it played that again")
        }))
    }
}

/// Each contender of a point, with each of its groups in the file.
fn groups_of<'a>(
    point: &'a Point<'a>,
    file: &'a HistogramFile,
) -> impl Iterator<Item = (&'a Contender<'a>, &'a [Group])> {
    let contenders = point.contest().into_iter().flat_map(|contest| &contest.contenders);
    contenders.zip(point.setups.iter().map(|setup| file.groups_of(setup)))
}

/// Says how one of the stored games differs when it is played now, if one does. Half of those that
/// are tried are the first games, and half are spread from the shortest to the longest.
pub(super) fn stored_game_that_differs(
    run: &Run,
    plan: &Plan,
    files: &[HistogramFile],
) -> Result<Option<String>> {
    let points_of_one =
        plan.points.len() * plan.points[0].setups.len() / plan.contenders.len().max(1);
    let wanted = (STORED_GAMES / points_of_one).max(STORED_GAMES_OF_A_POINT);
    let mut rechecks = Vec::new();
    for (point, file) in plan.points.iter().zip(files) {
        for (contender, groups) in groups_of(point, file) {
            let half = wanted.div_ceil(2 * groups.len().clamp(1, wanted));
            for group in groups.iter().take(wanted) {
                let examples = Vec::from_iter(group.histogram.bars().map(|(_, bar)| bar.example));
                let spread =
                    (0..half).map(|step| examples[step * (examples.len() - 1) / (half - 1).max(1)]);
                let mut games = Vec::from_iter(spread.chain(group.games().take(half)));
                games.sort_unstable();
                games.dedup();
                // A hanging bot is slow to fail, so one of its forfeits must do.
                if group.histogram.longest().is_none() {
                    games.truncate(1);
                }
                rechecks.extend(games.into_iter().map(|game| Recheck {
                    point,
                    contender,
                    group,
                    game,
                }));
            }
        }
    }
    let stop = &run.stop;
    let found = run
        .workers()?
        .install(|| rechecks.par_iter().find_map_first(|one| one.difference(stop).transpose()));
    found.transpose()
}

/// Lets each bot play a few of its games again, in a process that has played others, and warns of
/// each whose result differs.
pub(super) fn warn_of_bots_that_do_not_repeat(run: &Run, plan: &Plan, file: &HistogramFile) {
    let last_rules = plan.points.last().map(|point| &point.rules);
    for point in plan.points.iter().filter(|point| Some(&point.rules) == last_rules) {
        for (contender, groups) in groups_of(point, file).filter(|(one, _)| one.as_bot().is_some())
        {
            let Some(group) = groups.first() else { continue };
            let finished =
                group.histogram.bars().filter(|(bin, _)| bin.outcome != Outcome::Forfeit);
            let mut games = Vec::from_iter(finished.map(|(_, bar)| bar.example));
            games.sort_unstable();
            let mut rechecks = games.into_iter().take(OWN_GAMES).map(|game| Recheck {
                point,
                contender,
                group,
                game,
            });
            if let Some(difference) = rechecks.find_map(|one| one.difference(&run.stop).ok()?) {
                run.warn(format!("{difference}: it remembers earlier games or has randomness of its own, so its games do not replay"));
            }
        }
    }
}
