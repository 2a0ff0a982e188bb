//! Showing the games of a batch without counting them: one game move by move, or each game's fleet.

use std::io::Write;

use super::run::Run;
use crate::battleships::hunters::Builtin;
use crate::battleships::layout::spelled;
use crate::battleships::{Contender, Contest, Rules};
use crate::dice::{self, GivenDice, OutOfDice};
use crate::engine::check_game;
use crate::error::{Error, Result};
use crate::games::AnyRules;
use crate::results::{Moves, PlayedGame, RuleColumns, SetupColumns, StrategyId, Subject};
use crate::text::counted;
use crate::transcript::{self, Style};

/// How [`Run::replay`] shows its game.
#[derive(Clone, Debug, Default)]
pub struct Showing {
    /// Write a line for each move, and only the last board.
    pub brief: bool,
    /// In Battleships: add the heat map that each shot was chosen from.
    pub explain: bool,
    /// In Ludo and pix: play with these rolls instead of the seed's.
    pub dice: Option<Vec<u8>>,
}

impl Run<'_> {
    /// Plays the batch's first game alone, and writes it to `out` move by move, as `rollcast replay`
    /// does. A bot's stderr stays connected to ours.
    pub fn replay(self, showing: &Showing, out: &mut dyn Write) -> Result<PlayedGame> {
        let (rules, contenders) = (self.only_rules("a replay")?, self.entrants(true)?);
        match rules.game().has_strategies() {
            false if showing.explain => {
                Err("`explain` shows a strategy's heat map, so it is for battleships")
            }
            true if showing.dice.is_some() => {
                Err("`dice` is for ludo and pix; battleships takes `seed` and `game`")
            }
            true if contenders.len() != 1 => {
                Err("a replay shows one strategy: choose it with `strategy`")
            }
            _ => Ok(()),
        }
        .map_err(Error::invalid)?;
        let style = Style { brief: showing.brief, explain: showing.explain };
        // A game is written as it goes, since a bot may fail part way. But files come first, so that
        // a reader who leaves costs them nothing.
        let is_live =
            rules.board().is_some() && self.outputs.is_none_or(|outputs| outputs.is_empty());
        let game = self.play_one(
            rules,
            &contenders,
            showing,
            (style, Some(&mut *out).filter(|_| is_live)),
        );
        self.dismiss_bots(&contenders);
        let game = game?;
        let saved = self.save(&game);
        let shown = if is_live { Ok(()) } else { transcript::write(&game.moves, style, out) };
        Error::worst([saved, shown.map_err(Error::from)]).map(|()| game)
    }

    /// The given seed, or a random one that is then told.
    fn told_seed(&self) -> Result<u64> {
        let seed = self.draw_seed()?;
        if self.batch.seed.is_none() {
            self.tell(format_args!("Seed {seed}"));
        }
        Ok(seed)
    }

    fn play_one(
        &self,
        rules: &AnyRules,
        contenders: &[Contender],
        showing: &Showing,
        live: (Style, Option<&mut (dyn Write + '_)>),
    ) -> Result<PlayedGame> {
        let (seed, index) =
            (showing.dice.is_none().then(|| self.told_seed()).transpose()?, self.batch.first);
        check_game(0, index)?;
        let of_seed = seed.unwrap_or_default();
        let (subject, moves) = match (rules, &showing.dice) {
            (AnyRules::Battleships(rules), _) => {
                self.hunt(rules, &contenders[0], (of_seed, index), live)?
            }
            (AnyRules::Ludo(rules), given) => {
                let game = self.with_dice(given, |dice| rules.record(dice))?;
                (
                    Subject::Dice(dice::REVISION),
                    Moves::Ludo(
                        rules.clone(),
                        game.unwrap_or_else(|| rules.record_game(of_seed, index)),
                    ),
                )
            }
            (AnyRules::Pix(rules), given) => {
                let game = self.with_dice(given, |dice| rules.record(dice))?;
                (
                    Subject::Dice(dice::REVISION),
                    Moves::Pix(*rules, game.unwrap_or_else(|| rules.record_game(of_seed, index))),
                )
            }
        };
        let setup = SetupColumns { rules: RuleColumns::of(rules), subject, seed };
        Ok(PlayedGame { setup, index: seed.map(|_| index), moves })
    }

    /// The game of the given rolls, if there are any.
    fn with_dice<T>(
        &self,
        rolls: &Option<Vec<u8>>,
        play: impl FnOnce(&mut GivenDice) -> Result<T, OutOfDice>,
    ) -> Result<Option<T>> {
        let Some(rolls) = rolls else { return Ok(None) };
        let (game, spare) = GivenDice::play(rolls, |mut dice| Ok((play(&mut dice)?, dice.left())))?;
        if spare > 0 {
            self.warn(format!(
                "the game leaves {} of `dice` unused",
                counted(spare as u64, "roll")
            ));
        }
        Ok(Some(game))
    }

    fn hunt(
        &self,
        rules: &Rules,
        contender: &Contender,
        game: (u64, u64),
        (style, out): (Style, Option<&mut (dyn Write + '_)>),
    ) -> Result<(Subject, Moves)> {
        if style.explain && !contender.as_builtin().is_some_and(Builtin::has_heat_map) {
            self.warn(format!(
                "{contender} has no heat map for `explain` to show; density has one"
            ));
        }
        let contest = Contest::new(rules, self.backend()?)?;
        let moves =
            transcript::battleships::play(&contest, contender, game, style, &self.stop, out)?;
        let revision = contender
            .revision(rules, &self.stop)
            .map_err(|fault| fault.in_game(contender.name(), game.1))?;
        Ok((Subject::Strategy(StrategyId { name: contender.name.clone(), revision }), moves))
    }

    /// Writes the fleet of each of the batch's games on a line, as `rollcast layouts` does. By default there are ten.
    pub fn write_fleets(self, out: &mut dyn Write) -> Result<()> {
        let rules = self
            .only_rules("layouts")?
            .board()
            .ok_or(Error::invalid("layouts are for battleships"))?;
        let (games, contest) = (self.batch.range(10)?, Contest::new(rules, self.backend()?)?);
        // A reader that leaves is noticed within a second or so.
        let (seed, at_once) =
            (self.told_seed()?, (contest.affordable_fleets() / 10).clamp(1, 1024));
        for first in games.clone().step_by(at_once as usize) {
            let fleets = contest.fleets(seed, first..games.end.min(first + at_once));
            for fleet in fleets.chunks(rules.fleet().len()) {
                writeln!(out, "{}", spelled(rules.grid(), fleet))?;
            }
            out.flush()?;
        }
        Ok(())
    }
}
