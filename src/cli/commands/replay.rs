//! `replay`: one game, move by move.

use std::io::{self, Write};

use super::{dismiss_bots, shown_seed, warn_of_stand_ins};
use crate::battleships::hunters::Builtin;
use crate::battleships::{Contender, Contest, Rules, Shot};
use crate::cli::args::{Invocation, ReplayArgs};
use crate::cli::outputs::{Outputs, Precautions, Replacement, Table};
use crate::cli::page::{self, Page};
use crate::cli::reports::Surface;
use crate::cli::reports::layout::write_heading;
use crate::cli::terminal::{print, warn};
use crate::cli::{Failure, Result, interrupts};
use crate::dice::{self, GivenDice, OutOfDice};
use crate::export::json;
use crate::games::AnyRules;
use crate::results::report::Heading;
use crate::results::{StrategyId, Subject, setup_columns};
use crate::simd::Backend;
use crate::stop::Stop;
use crate::text::counted;
use crate::transcript::{self, PlayedGame, shot_line};
use crate::value::describe;

pub(super) fn replay(args: &ReplayArgs, invocation: &Invocation) -> Result<()> {
    let rules = args.rules.single(args.game)?;
    let contenders = args.strategies.contenders(args.game, &[], true)?;
    refuse_misfits(args, &contenders)?;
    let stop = if rules.board().is_some() {
        interrupts::listen()?
    } else {
        interrupts::clean_up_on_signals().map(|()| Stop::default())?
    };
    let wanted = [(Table::Json, &args.whole.json), (Table::Html, &args.whole.html)];
    let precautions = Precautions { overwrites: args.whole.overwrite, ..Precautions::default() };
    let outputs = Outputs::open(&wanted, precautions, &stop)?;
    let contest = rules.board().map(|board| contest(args, board, &contenders[0])).transpose()?;
    let seed = args.dice.is_none().then(|| shown_seed(args.seed));
    let viewer = Viewer {
        args,
        rules: &rules,
        contest: contest.as_ref().zip(contenders.first()),
        seed,
        stop: &stop,
    };
    let shown = match wanted.iter().any(|output| output.1.is_some()) {
        // The files come first, so that a reader who leaves costs them nothing.
        true => viewer.play(&mut io::sink()).and_then(|game| {
            let written = viewer.write_files(&game, &outputs, invocation);
            Failure::worst([written].into_iter().chain(
                outputs.leave_room_for_report().then(|| print(|out| viewer.show_again(&game, out))),
            ))
        }),
        false => print(|out| viewer.play(out).map(drop)),
    };
    dismiss_bots(&contenders);
    shown
}

fn refuse_misfits(args: &ReplayArgs, contenders: &[Contender]) -> Result<()> {
    Err(Failure::invalid(match args.game.has_strategies() {
        false if args.explain => "--explain shows a strategy's heat map, so it is for battleships",
        true if args.dice.is_some() => {
            "--dice is for ludo and pix; battleships takes --seed and --game"
        }
        true if contenders.len() != 1 => "a replay shows one strategy: choose it with --strategy",
        _ => return Ok(()),
    }))
}

fn contest(
    args: &ReplayArgs,
    rules: &Rules,
    contender: &Contender<'static>,
) -> Result<Contest<'static>> {
    if args.explain && !contender.as_builtin().is_some_and(Builtin::has_heat_map) {
        warn(format!("{contender} has no heat map for --explain to show; density has one"));
    }
    warn_of_stand_ins(std::slice::from_ref(contender), [rules]);
    Ok(Contest::new(rules, Backend::best())?)
}

struct Viewer<'a> {
    args: &'a ReplayArgs,
    rules: &'a AnyRules,
    contest: Option<(&'a Contest<'static>, &'a Contender<'static>)>,
    /// `None` with `--dice`.
    seed: Option<u64>,
    stop: &'a Stop,
}

impl Viewer<'_> {
    /// Battleships is written as it goes, since a bot may fail part way.
    fn play(&self, out: &mut dyn Write) -> Result<PlayedGame> {
        let (args, index) = (self.args, self.args.index);
        let game = match self.rules {
            AnyRules::Ludo(rules) => PlayedGame::Ludo(
                rules.clone(),
                self.dice_game(|seed| rules.record_game(seed, index), |dice| rules.record(dice))?,
            ),
            AnyRules::Pix(rules) => PlayedGame::Pix(
                rules.length(),
                self.dice_game(|seed| rules.record_game(seed, index), |dice| rules.record(dice))?,
            ),
            AnyRules::Battleships(rules) => {
                let ((contest, contender), grid) =
                    (self.contest.expect("it is Battleships"), rules.grid());
                let (game, mut number) = ((self.seed.unwrap_or_default(), index), 0);
                if !args.brief {
                    let game = transcript::battleships::write(
                        contest,
                        contender,
                        game,
                        args.explain,
                        self.stop,
                        out,
                    )?;
                    return Ok(PlayedGame::Battleships(grid, game));
                }
                let game =
                    contest.record(contender, game, self.stop, &mut |_, square, reply| {
                        number += 1;
                        writeln!(out, "{}", shot_line(number, Shot::of(grid, square, reply)))?;
                        Ok(out.flush()?)
                    })?;
                let game = PlayedGame::Battleships(grid, game);
                game.write_end(out)?;
                return Ok(game);
            }
        };
        self.show_again(&game, out)?;
        Ok(game)
    }

    fn show_again(&self, game: &PlayedGame, out: &mut dyn Write) -> Result<()> {
        match game {
            _ if self.args.brief => {
                game.brief_lines().iter().try_for_each(|line| writeln!(out, "{line}"))?;
                game.write_end(out)?;
            }
            PlayedGame::Ludo(rules, game) => transcript::ludo::write(game, rules.size(), out)?,
            PlayedGame::Pix(length, game) => transcript::pix::write(game, *length, out)?,
            // Only the hunter has its heat maps.
            PlayedGame::Battleships(..) if self.args.explain => _ = self.play(out)?,
            PlayedGame::Battleships(grid, game) => {
                transcript::battleships::write_again(*grid, game, out)?
            }
        }
        Ok(())
    }

    /// The game of the seed, or else that of `--dice`.
    fn dice_game<T>(
        &self,
        of_seed: impl FnOnce(u64) -> T,
        of_dice: impl FnOnce(&mut GivenDice) -> Result<T, OutOfDice>,
    ) -> Result<T> {
        let Some(rolls) = &self.args.dice else {
            return Ok(of_seed(self.seed.unwrap_or_default()));
        };
        let (game, spare) =
            GivenDice::play(&rolls.0, |mut dice| Ok((of_dice(&mut dice)?, dice.left())))?;
        if spare > 0 {
            warn(format!("the game leaves {} of --dice unused", counted(spare as u64, "roll")));
        }
        Ok(game)
    }

    fn write_files(
        &self,
        game: &PlayedGame,
        outputs: &Outputs,
        invocation: &Invocation,
    ) -> Result<()> {
        let subject = match self.contest {
            Some((contest, one)) => {
                let revision = one
                    .revision(&contest.rules, self.stop)
                    .map_err(|fault| fault.in_game(one.name(), self.args.index))?;
                Subject::Strategy(StrategyId { name: one.name.clone(), revision })
            }
            None => Subject::Dice(dice::REVISION),
        };
        let setup =
            setup_columns(AnyRules::format_for([self.rules]), self.rules, &subject, self.seed);
        let index = self.seed.map(|_| self.args.index);
        let which = setup.iter().filter(|column| ["strategy", "seed"].contains(&column.0)).cloned();
        let which = describe(&Vec::from_iter(
            which.chain([("game", index.into())]).filter(|_| index.is_some()),
        ));
        let report = &|out: &mut dyn Surface| {
            write_heading(&Heading::of(&[self.rules]), out).and_then(|()| writeln!(out, "{which}"))
        };
        Failure::worst([
            outputs.write(Table::Json, Replacement::Table, &mut |out| {
                json::write_game(setup.clone(), index, game, out)
            }),
            outputs.write(Table::Html, Replacement::Table, &mut |out| {
                let (verdict, figures) = (game.ending(), page::replay::figures(game));
                Page { verdict, figures, report, command: invocation.again(self.seed) }.write(out)
            }),
        ])
    }
}
