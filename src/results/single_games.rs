//! The rows of `--per-game` files, from which strategies that were played apart are paired.

use std::collections::BTreeMap;

use super::{Group, Setup, SetupColumns};
use crate::games::AnyRules;
use crate::stats::{Bar, Bin, Histogram, Outcome, pairs};
use crate::text::grouped;

const MOST_ROWS: u64 = 50_000_000;
const MOST_RIVALS: usize = 64;
/// The most games that are listed for each pair, in each direction.
const MOST_CONTRASTS: usize = 3;

/// By setup: the index and the result of each game.
#[derive(Default)]
pub(super) struct SingleGames {
    games: BTreeMap<Setup, Vec<(u64, Bin)>>,
    rows: u64,
}

/// A game in which two strategies differ much.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Contrast {
    /// The setup of their difference.
    #[serde(flatten)]
    pub setup: SetupColumns,
    pub index: u64,
    pub a_shots: i32,
    pub b_shots: i32,
    /// The commands that replay the game with each strategy.
    pub replay: Vec<String>,
}

impl SingleGames {
    pub fn add(&mut self, setup: &Setup, game: u64, result: Bin) -> Result<(), String> {
        self.rows += 1;
        if self.rows > MOST_ROWS {
            return Err(format!("the limit is {} rows of single games", grouped(MOST_ROWS)));
        }
        match self.games.get_mut(setup) {
            Some(games) => games.push((game, result)),
            None => _ = self.games.insert(setup.clone(), vec![(game, result)]),
        }
        Ok(())
    }

    /// The groups that `compare` would have made of them. A game that comes twice counts once.
    pub fn into_groups(self) -> Result<(Vec<Group>, Vec<Contrast>), String> {
        let (mut all, mut groups, mut contrasts) =
            (Vec::from_iter(self.games), Vec::new(), Vec::new());
        for (setup, games) in &mut all {
            games.sort_unstable();
            games.dedup();
            if let Some([(game, one), (_, other)]) = games.array_windows().find(|[a, b]| a.0 == b.0)
            {
                let (noun, one, other) = (setup.rules.game().move_noun(), one.moves, other.moves);
                return Err(format!(
                    "game {game} of {setup} is there twice, with {one} and {other} {noun}s"
                ));
            }
            groups.extend(groups_of(setup, games));
        }
        all.sort_by(|(a, _), (b, _)| (&a.rules, a.seed).cmp(&(&b.rules, b.seed)));
        for rivals in all.chunk_by(|(a, _), (b, _)| (&a.rules, a.seed) == (&b.rules, b.seed)) {
            if rivals.len() > MOST_RIVALS {
                return Err(format!(
                    "the limit is {MOST_RIVALS} strategies under the same rules and seed"
                ));
            }
            for ((a, of_a), (b, of_b)) in pairs(rivals.len()).map(|(a, b)| (&rivals[a], &rivals[b]))
            {
                // A file cannot hold the difference between two revisions of one name.
                let Some(setup) =
                    a.minus(b).filter(|_| a.subject.strategy() != b.subject.strategy())
                else {
                    continue;
                };
                let in_both = |&(game, own): &(u64, Bin)| {
                    let other = of_b[of_b.binary_search_by_key(&game, |one| one.0).ok()?].1;
                    Some((game, [own.moves, other.moves]))
                };
                let mut both = Vec::from_iter(of_a.iter().filter_map(in_both));
                let difference = |&(game, [a, b]): &(u64, [i32; 2])| {
                    (game, Bin { outcome: Outcome::Difference, moves: a - b })
                };
                groups.extend(groups_of(&setup, &Vec::from_iter(both.iter().map(difference))));
                for sign in [1, -1] {
                    both.sort_unstable_by_key(|&(game, [a, b])| (sign * (b - a), game));
                    let widest =
                        both.iter().take(MOST_CONTRASTS).filter(|(_, [a, b])| sign * (a - b) > 0);
                    contrasts.extend(widest.map(|&(index, [a_shots, b_shots])| Contrast {
                        setup: setup.columns(AnyRules::format_for([&setup.rules])),
                        index,
                        a_shots,
                        b_shots,
                        replay:
                            [a, b].iter().flat_map(|one| one.replay_command(index, &[])).collect(),
                    }));
                }
            }
        }
        Ok((groups, contrasts))
    }
}

/// Makes a group for each run of consecutive games.
fn groups_of(setup: &Setup, games: &[(u64, Bin)]) -> impl Iterator<Item = Group> {
    games.chunk_by(|a, b| a.0 + 1 == b.0).map(|run| {
        let mut histogram = Histogram::default();
        run.iter().for_each(|&(example, bin)| histogram.add_bar(bin, Bar { count: 1, example }));
        Group {
            setup: setup.clone(),
            games: run[0].0..run[0].0 + run.len() as u64,
            histogram: histogram.into(),
        }
    })
}
