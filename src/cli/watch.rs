//! `replay` and `play`: one game, move by move.

use std::io::Write;

use super::args::{PlayArgs, ReplayArgs};
use super::batch::random_seed;
use super::{print, signals, tell, warn};
use crate::error::{Error, Result};
use crate::games::battleships::transcript::Replay;
use crate::games::battleships::{self, Builtin, Contender, Contest};
use crate::games::race::{Dice, GivenDice, Race, dice_of_game};
use crate::games::{Kind, Rules};
use crate::simd::Backend;
use crate::text::counted;

pub(super) fn replay(args: &ReplayArgs) -> Result<()> {
    let rules = args.rules.single(args.kind)?;
    let contenders = args.strategies.contenders(args.kind, &[], true)?;
    match &rules {
        Rules::Battleships(rules) => replay_battleships(args, rules, &contenders),
        _ if args.explain => Err(Error::Invalid(
            "--explain shows a strategy's heat map, so it is for battleships".into(),
        )),
        Rules::Ludo(rules) => {
            replay_race(args, rules, |mut dice, out| rules.transcribe(&mut dice, out).map(drop))
        }
        Rules::Pix(rules) => {
            replay_race(args, rules, |mut dice, out| rules.transcribe(&mut dice, out).map(drop))
        }
    }
}

fn replay_race(
    args: &ReplayArgs,
    race: &impl Race,
    transcribe: impl FnOnce(&mut dyn Dice, &mut dyn Write) -> Result<()>,
) -> Result<()> {
    let Some(rolls) = &args.dice else {
        return print(|out| {
            transcribe(&mut dice_of_game(race, shown_seed(args.seed), args.game), out)
        });
    };
    let mut dice = GivenDice(&rolls.0);
    if let spare @ 1.. = dice.clone().spare_after(race)? {
        warn(format!("the game leaves {} of --dice unused", counted(spare as u64, "roll")));
    }
    print(|out| transcribe(&mut dice, out))
}

fn replay_battleships(
    args: &ReplayArgs,
    rules: &battleships::Rules,
    contenders: &[Contender],
) -> Result<()> {
    if args.dice.is_some() {
        return Err(Error::Invalid(
            "--dice is for ludo and pix; battleships takes --seed and --game".into(),
        ));
    }
    let [contender] = contenders else {
        return Err(Error::Invalid(
            "a replay shows one strategy: choose it with --strategy".into(),
        ));
    };
    if args.explain && !contender.as_builtin().is_some_and(Builtin::has_heat_map) {
        warn(format!("{} has no heat map for --explain to show; density has one", contender.name));
    }
    let contest = &Contest::new(rules, Backend::best())?;
    let stop = signals::listen()?;
    let replay = Replay {
        contest,
        contender,
        seed: shown_seed(args.seed),
        game: args.game,
        explain: args.explain,
    };
    print(|out| replay.play(Some(out), &stop).map(drop))
}

pub(super) fn play(args: &PlayArgs) -> Result<()> {
    let Rules::Battleships(rules) = args.rules.single(Kind::Battleships)? else { unreachable!() };
    let (contest, contender) =
        (&Contest::new(&rules, Backend::best())?, &Contender::of(args.strategy));
    let game = Replay { contest, contender, seed: shown_seed(args.seed), game: 0, explain: false };
    print(|out| battleships::play::play(&game, out).map(drop))
}

fn shown_seed(given: Option<u64>) -> u64 {
    given.unwrap_or_else(|| {
        let seed = random_seed();
        tell(format_args!("Seed {seed}"));
        seed
    })
}
