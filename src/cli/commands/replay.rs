//! `replay`: one game, move by move.

use super::{dismiss_bots, shown_seed, warn_of_stand_ins};
use crate::battleships::hunters::Builtin;
use crate::battleships::{self, Contender, Contest};
use crate::cli::args::ReplayArgs;
use crate::cli::terminal::{print, warn};
use crate::cli::{Failure, Result, interrupts};
use crate::dice::{GivenDice, OutOfDice};
use crate::games::AnyRules;
use crate::simd::Backend;
use crate::text::counted;
use crate::transcript;

pub(super) fn replay(args: &ReplayArgs) -> Result<()> {
    let rules = args.rules.single(args.game)?;
    let contenders = args.strategies.contenders(args.game, &[], true)?;
    match &rules {
        AnyRules::Battleships(rules) => replay_battleships(args, rules, &contenders),
        _ if args.explain => {
            Err(Failure::invalid("--explain shows a strategy's heat map, so it is for battleships"))
        }
        AnyRules::Ludo(rules) => {
            let game = dice_game(
                args,
                |seed| rules.record_game(seed, args.index),
                |dice| rules.record(dice),
            )?;
            print(|out| Ok(transcript::ludo::write(&game, rules.size(), out)?))
        }
        AnyRules::Pix(rules) => {
            let game = dice_game(
                args,
                |seed| rules.record_game(seed, args.index),
                |dice| rules.record(dice),
            )?;
            print(|out| Ok(transcript::pix::write(&game, rules.length(), out)?))
        }
    }
}

/// The game of `--dice`, or else that of the seed.
fn dice_game<T>(
    args: &ReplayArgs,
    of_seed: impl FnOnce(u64) -> T,
    of_dice: impl FnOnce(&mut GivenDice) -> Result<T, OutOfDice>,
) -> Result<T> {
    let Some(rolls) = &args.dice else { return Ok(of_seed(shown_seed(args.seed))) };
    let (game, spare) =
        GivenDice::play(&rolls.0, |mut dice| Ok((of_dice(&mut dice)?, dice.left())))?;
    if spare > 0 {
        warn(format!("the game leaves {} of --dice unused", counted(spare as u64, "roll")));
    }
    Ok(game)
}

fn replay_battleships(
    args: &ReplayArgs,
    rules: &battleships::Rules,
    contenders: &[Contender],
) -> Result<()> {
    if args.dice.is_some() {
        return Err(Failure::invalid(
            "--dice is for ludo and pix; battleships takes --seed and --game",
        ));
    }
    let [contender] = contenders else {
        return Err(Failure::invalid("a replay shows one strategy: choose it with --strategy"));
    };
    if args.explain && !contender.as_builtin().is_some_and(Builtin::has_heat_map) {
        warn(format!("{contender} has no heat map for --explain to show; density has one"));
    }
    warn_of_stand_ins(contenders, [rules]);
    let (contest, stop) = (Contest::new(rules, Backend::best())?, interrupts::listen()?);
    let game = (shown_seed(args.seed), args.index);
    let shown = print(|out| {
        Ok(transcript::battleships::write(&contest, contender, game, args.explain, &stop, out)
            .map(drop)?)
    });
    dismiss_bots(contenders);
    shown
}
