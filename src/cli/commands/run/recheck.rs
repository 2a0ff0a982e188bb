//! Playing a few games again, to notice a strategy whose results depend on more than the seed: a
//! bot that remembers or has dice of its own, or another program under the name of a stored one.

use super::plan::Plan;
use crate::battleships::Contender;
use crate::cli::terminal::warn;
use crate::results::{Group, HistogramFile};
use crate::stats::{Bar, Bin};
use crate::stop::Stop;

const MOST_GAMES: usize = 3;

/// A game whose result a histogram gives, as the example of its bin.
#[derive(Clone, Copy)]
struct Example {
    point: usize,
    game: u64,
    shots: i32,
    is_stored: bool,
}

impl Example {
    fn new(point: usize, (bin, bar): (Bin, Bar), is_stored: bool) -> Self {
        Self { point, game: bar.example, shots: bin.moves, is_stored }
    }
}

/// For each contender, the games to play again.
pub(super) struct Rechecks(Vec<Vec<Example>>);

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
        let examples = |contender| {
            let Some((point, group)) = groups_of(contender, files).next() else {
                return Vec::new();
            };
            let (mut bars, example) =
                (group.histogram.bars(), |bar| Example::new(point, bar, true));
            [bars.next(), bars.last()].into_iter().flatten().map(example).collect()
        };
        Self(plan.contenders.iter().map(examples).collect())
    }

    /// Adds for each bot the first game under the rules of a process that has played, and fills up
    /// with others, since two plays of one game can take as many shots by chance.
    pub fn with_first_games(mut self, plan: &Plan, files: &[HistogramFile]) -> Self {
        for (contender, examples) in plan.contenders.iter().zip(&mut self.0) {
            let Some(rules) = contender.as_bot().and_then(|bot| bot.rules_of_spare()) else {
                continue;
            };
            let found = groups_of(contender, files)
                .find(|(_, group)| group.rules().board().is_some_and(|own| own.as_told() == rules));
            let Some((point, group)) = found else { continue };
            let is_first = |(_, bar): &(Bin, Bar)| bar.example == group.games.start;
            // With --resume, the first game may be one of the file's.
            let may_be_stored = !examples.is_empty();
            let example = |bar| Example::new(point, bar, may_be_stored);
            examples.splice(..0, group.histogram.bars().find(is_first).map(example));
            examples.extend(group.histogram.bars().filter(|bar| !is_first(bar)).map(example));
            examples.truncate(MOST_GAMES);
        }
        self
    }

    /// Warns of each contender that plays one of its games differently now.
    pub fn play(&self, plan: &Plan, stop: &Stop) {
        for (contender, examples) in plan.contenders.iter().zip(&self.0) {
            let difference = |example: &Example| {
                let (Example { game, shots, .. }, contest) =
                    (*example, plan.points[example.point].contest()?);
                let now = match contest.shots(contender, (plan.seed, game), stop) {
                    Ok(now) if now as i32 == shots => return None,
                    Ok(now) => format!("took {now}"),
                    Err(error) => {
                        format!("failed ({})", error.to_string().lines().next().unwrap_or(""))
                    }
                };
                let causes =
                    "it remembers earlier games or has dice of its own, so its games do not replay";
                let or = if example.is_stored {
                    "the file's games are another program's, or "
                } else {
                    ""
                };
                Some(format!(
                    "{contender} took {shots} shots in game {game}, and {now} when it played that again: {or}{causes}"
                ))
            };
            examples.iter().find_map(difference).into_iter().for_each(warn);
        }
    }
}
