//! The part of a plan that needs no seed, no file and no bot.

use std::ops::Range;

use super::Mode;
use crate::batch::game_range;
use crate::cli::args::BatchArgs;
use crate::engine::{Game, INDEX_LIMIT};
use crate::error::{Error, Result};
use crate::games::Rules;
use crate::games::battleships::{Builtin, Contender, Contest};
use crate::games::race::Racing;
use crate::simd::Backend;

pub(super) struct Entries {
    pub backend: Backend,
    pub contenders: Vec<Contender>,
    pub games: Range<u64>,
    /// Each with the places in `contenders` of those who play it.
    pub contests: Vec<(Rules, Box<dyn Game>, Range<usize>)>,
}

impl Entries {
    pub fn new(args: &BatchArgs, mode: Mode) -> Result<Self> {
        let backend = Backend::named(&args.simd)?;
        let combinations = args.rules.combinations(args.game)?;
        let beside_bots: &[Builtin] = if mode == Mode::Compare { &Builtin::FAST } else { &[] };
        let contenders = args.strategies.contenders(args.game, beside_bots, false)?;
        if mode == Mode::Compare && contenders.len() < 2 {
            return Err(Error::setting(
                "strategy",
                &contenders[0].name,
                "compare needs two or more, such as hunt,density",
            ));
        }
        let unless_given = match args.precision {
            Some(_) => INDEX_LIMIT - args.first,
            None => default_games(&combinations, &contenders),
        };
        let games = game_range(args.first, args.games.unwrap_or(unless_given))?;
        let games = args.shard.map_or(games.clone(), |shard| shard.of(games));
        let mut contests: Vec<(_, Box<dyn Game>, _)> = Vec::new();
        for rules in combinations {
            match &rules {
                Rules::Ludo(race) => {
                    contests.push((rules.clone(), Box::new(Racing { race: *race, backend }), 0..0))
                }
                Rules::Pix(race) => {
                    contests.push((rules.clone(), Box::new(Racing { race: *race, backend }), 0..0))
                }
                Rules::Battleships(board) => {
                    let contest = Contest::new(board, backend)?;
                    let together = if mode == Mode::Compare { contenders.len() } else { 1 };
                    for places in
                        (0..contenders.len()).step_by(together).map(|first| first..first + together)
                    {
                        contests.push((
                            rules.clone(),
                            Box::new(contest.between(&contenders[places.clone()])?),
                            places,
                        ));
                    }
                }
            }
        }
        Ok(Self { backend, contenders, games, contests })
    }
}

/// A million, or as many fewer as it takes for the slowest strategy to end in seconds.
fn default_games(combinations: &[Rules], contenders: &[Contender]) -> u64 {
    let size = match combinations.last() {
        Some(Rules::Battleships(rules)) => rules.size,
        _ => 0,
    };
    let games = |contender: &Contender| {
        let [small, medium, large] = match contender.as_builtin() {
            None => [2_000, 200, 20],
            Some(Builtin::Random | Builtin::Hunt | Builtin::Parity) => [1_000_000, 100_000, 10_000],
            Some(Builtin::Density) => [1_000_000, 10_000, 200],
            Some(Builtin::Posterior) => [2_000, 10_000, 200],
            Some(Builtin::Lookahead) => [500, 10_000, 200],
        };
        match size {
            ..=10 => small,
            11..=32 => medium,
            _ => large,
        }
    };
    contenders.iter().map(games).min().unwrap_or(1_000_000)
}
