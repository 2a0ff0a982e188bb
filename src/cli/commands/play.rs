//! `play`: a person hunts a fleet, and the computer may shoot back.

use std::io::Write;

use super::{shown_seed, warn_of_stand_ins};
use crate::battleships::analysis::review::Appraiser;
use crate::battleships::geometry::Hull;
use crate::battleships::hunters::{Builtin, Fault};
use crate::battleships::layout::spelled;
use crate::battleships::{Contender, Contest, Placement, Rules, layout_file};
use crate::cli::args::PlayArgs;
use crate::cli::reports::layout::{cell, table};
use crate::cli::reports::review::write_costliest;
use crate::cli::terminal::desk::{Opponent, PlayersDesk, board};
use crate::cli::terminal::{Screen, print};
use crate::cli::{Failure, Result};
use crate::error::{Error, Refusal};
use crate::results::review::mistakes_of_game;
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::{Keyword, counted, quoted};
use crate::transcript::person::{self, Desk, PLAIN_INVITATION};

/// That of a process that Ctrl-C has ended. The line editor takes that key itself.
const INTERRUPTED: u8 = 130;

/// Returns the exit status.
pub(super) fn play(args: &PlayArgs) -> Result<u8> {
    let contest = &Contest::new(&args.rules.single_board()?, Backend::best())?;
    let rules = &contest.rules;
    let given = |text: &String| {
        one_layout(text.as_bytes(), rules)
            .map_err(|cause| Refusal::new("my-layout", quoted(text), cause))
    };
    let own_fleet = args.my_layout.as_ref().map(given).transpose()?;
    warn_of_stand_ins(
        &Vec::from_iter(args.against.into_iter().chain([args.strategy]).map(Contender::of)),
        [rules],
    );
    let (game, mut desk) = ((shown_seed(args.seed), 0), PlayersDesk::new(rules));
    print(|out| {
        match play_game(args, contest, own_fleet, game, &mut desk, out) {
            Ok(_) if desk.is_plain() => {
                return Ok(person::write_rival(contest, args.strategy, game, out)?);
            }
            Ok(_) | Err(Fault::Stopped) => {}
            Err(fault) => return Err(Failure(fault.in_game(args.strategy.word(), game.1))),
        }
        if desk.is_plain() || desk.was_interrupted {
            Ok(())
        } else {
            write_summing_up(contest, game, &desk, out)
        }
    })?;
    Ok(if desk.was_interrupted { INTERRUPTED } else { 0 })
}

fn one_layout(text: &[u8], rules: &Rules) -> Result<Vec<Hull>, String> {
    let hulls = layout_file::read(text, &[rules]).map_err(|(_, cause)| cause)?.remove(0);
    (hulls.len() == rules.fleet().len()).then_some(hulls).ok_or("give one layout".into())
}

fn play_game(
    args: &PlayArgs,
    contest: &Contest,
    mut own_fleet: Option<Vec<Hull>>,
    game: (u64, u64),
    desk: &mut PlayersDesk,
    out: &mut dyn Write,
) -> Result<usize, Fault> {
    person::introduce(&contest.rules, out)?;
    if let Some(strategy) = args.against {
        if own_fleet.is_none() && desk.is_terminal() {
            own_fleet = ask_for_fleet(&contest.rules, desk, out)?;
        }
        desk.opponent = Some(opponent(strategy, contest, own_fleet, game)?);
        writeln!(out, "You shoot first, and {strategy} shoots back. Your ships are marked O.")?;
    }
    let invitation = "Name a cell to shoot at, such as a1, or type hint, help or quit.";
    writeln!(out, "{}", if desk.is_plain() { PLAIN_INVITATION } else { invitation })?;
    person::play(contest, args.strategy, game, desk, out)
}

/// `None` to have it drawn.
fn ask_for_fleet(
    rules: &Rules,
    desk: &mut PlayersDesk,
    out: &mut dyn Write,
) -> Result<Option<Vec<Hull>>, Fault> {
    writeln!(
        out,
        "Place such a fleet of your own, each ship from end to end as in a1-a3 c5-d5, or press Enter to have it drawn."
    )?;
    loop {
        let line = desk
            .ask("Your ships: ", out)?
            .ok_or(Error::Failed("the input ended before the game".into()))?;
        let word = String::from_utf8_lossy(&line).trim().to_lowercase();
        match one_layout(&line, rules) {
            _ if word.is_empty() => return Ok(None),
            _ if desk.obeys(&word, out)? => {}
            Ok(fleet) => return Ok(Some(fleet)),
            Err(cause) => writeln!(out, "No fleet: {cause}.")?,
        }
    }
}

/// It plays the next game of the seed.
fn opponent(
    strategy: Builtin,
    contest: &Contest,
    fleet: Option<Vec<Hull>>,
    (seed, game): (u64, u64),
) -> crate::Result<Opponent> {
    let rules = match (fleet, &contest.rules) {
        (Some(fleet), rules) => rules.with_list("own", fleet, None),
        // A list may have but one layout, which the person must not see.
        (None, rules) if rules.list().is_some() => rules.clone().with_placement(Placement::Uniform),
        (None, rules) => rules.clone(),
    };
    let (contest, mut shots) = (contest.against(&rules)?, Vec::new());
    contest.watch(
        &Contender::of(strategy),
        (seed, game + 1),
        &Stop::default(),
        &mut |_, square, reply| {
            shots.push((square, reply));
            Ok(())
        },
    )?;
    Ok(Opponent { strategy, fleet: contest.fleet(seed, game + 1), shots })
}

fn write_summing_up(
    contest: &Contest,
    game: (u64, u64),
    desk: &PlayersDesk,
    out: &mut dyn Write,
) -> Result<()> {
    let (rules, shots, out) = (&contest.rules, &desk.shots, &mut Screen(out));
    match &desk.opponent {
        Some(Opponent { strategy, shots: needed, .. }) if desk.has_won() => {
            writeln!(
                out,
                "You win! {strategy} would have needed {} to sink your fleet.",
                counted(needed.len() as u64, "shot")
            )?;
        }
        Some(Opponent { strategy, shots: needed, .. }) if needed.len() == shots.len() => {
            writeln!(
                out,
                "You lose: {strategy} sank your fleet in {}.",
                counted(needed.len() as u64, "shot")
            )?;
        }
        _ => {}
    }
    let (grid, fleet) = (rules.grid(), &contest.fleet(game.0, game.1));
    writeln!(
        out,
        "\nThe hidden fleet: {}\n{}",
        spelled(grid, fleet),
        board(grid, shots, fleet, " ").join("\n")
    )?;
    if desk.has_won() {
        let mut all = vec![(shots.len(), "you")];
        for &builtin in Builtin::ALL {
            let contender = Contender::of(builtin);
            if contender.stand_in_notice(rules).is_none() {
                all.push((contest.shots(&contender, game, &Stop::default())?, builtin.word()));
            }
        }
        all.sort_by_key(|&(shots, _)| shots);
        let rank = |shots: usize| 1 + all.partition_point(|other| other.0 < shots);
        writeln!(out, "\nOn this fleet you rank {} of {}:", rank(shots.len()), all.len())?;
        table(
            all.len(),
            &|at| {
                vec![
                    cell("#", rank(all[at].0)),
                    cell("hunter", all[at].1),
                    cell("shots", all[at].0),
                ]
            },
            out,
        )?;
    }
    let (appraisals, _) = Appraiser::new(rules).each_of(shots);
    Ok(write_costliest(rules.grid(), &mistakes_of_game(shots, &appraisals), out)?)
}
