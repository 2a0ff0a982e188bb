//! Playing a few games again, to notice a strategy whose results depend on more than the seed: a
//! bot that remembers or has dice of its own, or another program under the name of a stored one.

use super::plan::Plan;
use crate::battleships::Contender;
use crate::cli::terminal::warn;
use crate::results::{Group, HistogramFile};
use crate::stats::{Bar, Bin};
use crate::stop::Stop;

/// A game whose result a histogram gives, as the example of its bin.
#[derive(Clone, Copy)]
struct Sample {
    point: usize,
    game: u64,
    shots: i32,
    is_stored: bool,
}

impl Sample {
    fn new(point: usize, (bin, bar): (Bin, Bar), is_stored: bool) -> Self {
        Self { point, game: bar.example, shots: bin.moves, is_stored }
    }
}

/// For each contender, up to three games.
pub(super) struct Rechecks(Vec<Vec<Sample>>);

/// The contender's first group in each point, the last point first.
fn groups_of<'a>(
    contender: &Contender,
    files: &'a [HistogramFile],
) -> impl Iterator<Item = (usize, &'a Group)> {
    let is_its = |group: &&Group| {
        group.setup.subject.strategies().map(|one| &one.name).eq([&contender.name])
    };
    files
        .iter()
        .enumerate()
        .rev()
        .filter_map(move |(point, file)| Some((point, file.groups().iter().find(is_its)?)))
}

impl Rechecks {
    /// The shortest and the longest of the games that were there before this process played any.
    pub fn of_stored(plan: &Plan, files: &[HistogramFile]) -> Self {
        let samples = |contender| {
            let Some((point, group)) = groups_of(contender, files).next() else {
                return Vec::new();
            };
            let (mut bars, sample) = (group.histogram.bars(), |bar| Sample::new(point, bar, true));
            [bars.next(), bars.last()].into_iter().flatten().map(sample).collect()
        };
        Self(plan.contenders.iter().map(samples).collect())
    }

    /// Adds for each bot the first game under the rules of a process that has played.
    pub fn with_first_games(mut self, plan: &Plan, files: &[HistogramFile]) -> Self {
        for (contender, samples) in plan.contenders.iter().zip(&mut self.0) {
            let Some(rules) = contender.as_bot().and_then(|bot| bot.rules_of_spare()) else {
                continue;
            };
            let found = groups_of(contender, files)
                .find(|(_, group)| group.rules().board() == Some(&rules));
            let Some((point, group)) = found else { continue };
            let first = group.histogram.bars().find(|(_, bar)| bar.example == group.games.start);
            let may_be_stored = !samples.is_empty();
            samples.splice(..0, first.map(|bar| Sample::new(point, bar, may_be_stored)));
        }
        self
    }

    /// Warns of each contender that plays one of its games differently now.
    pub fn play(&self, plan: &Plan, stop: &Stop) {
        for (contender, samples) in plan.contenders.iter().zip(&self.0) {
            let difference = |sample: &Sample| {
                let (Sample { game, shots, .. }, contest) =
                    (*sample, plan.points[sample.point].contest()?);
                let now = match contest.shots(contender, (plan.seed, game), stop) {
                    Ok(now) if now as i32 == shots => return None,
                    Ok(now) => format!("took {now}"),
                    Err(error) => {
                        format!("failed ({})", error.to_string().lines().next().unwrap_or(""))
                    }
                };
                let causes =
                    "it remembers earlier games or has dice of its own, so its games do not replay";
                let or = if sample.is_stored {
                    "the file's games are another program's, or "
                } else {
                    ""
                };
                Some(format!(
                    "{contender} took {shots} shots in game {game}, and {now} when it played that again: {or}{causes}"
                ))
            };
            samples.iter().find_map(difference).into_iter().for_each(warn);
        }
    }
}
