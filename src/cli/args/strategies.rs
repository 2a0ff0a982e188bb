//! From `--strategy` and `--bot` to contenders.

use std::slice;
use std::time::Duration;

use clap::Args;

use super::parameters::Parameters;
use super::values;
use crate::battleships::hunters::Builtin;
use crate::battleships::hunters::bot::Bot;
use crate::battleships::{Contender, Name};
use crate::cli::terminal::warn;
use crate::cli::{Failure, Result};
use crate::error::Refusal;
use crate::games::Game;
use crate::sys;
use crate::text::{Keyword, list, quoted};

const MOST_STRATEGIES: usize = 64;

#[derive(Args)]
#[command(next_help_heading = "Strategies of Battleships")]
pub(in crate::cli) struct StrategyArgs {
    /// Built-in strategies (listed below) or bots [default: the bots, else hunt; in compare, the bots and the fast built-ins]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Add a strategy that is another program; COMMAND is split into words and run without a shell
    #[arg(long, value_name = "NAME=COMMAND", value_parser = bot)]
    bot: Vec<(String, Vec<String>)>,
    /// Make a bot for each value, with {VAR} replaced by it in the name and the command
    #[arg(short = 'L', long, value_names = ["VAR", "A,B,..."], num_args = 2, allow_hyphen_values = true)]
    parameter_list: Vec<String>,
    /// How long a bot may take over each answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = values::seconds)]
    bot_timeout: Duration,
}

fn bot(text: &str) -> Result<(String, Vec<String>), String> {
    let (name, command) =
        text.split_once('=').ok_or("it must be NAME=COMMAND, such as 'mine=python3 bot.py'")?;
    let words = sys::split_command(command).map_err(|error| format!("in its command: {error}"))?;
    if words.is_empty() {
        return Err("its command is empty".into());
    }
    if !name.contains('{') {
        Name::new(name.trim())?;
    }
    Ok((name.trim().into(), words))
}

fn is_misread_in_data_frames(name: &str) -> bool {
    let words = ["na", "nan", "null", "none", "true", "false", "inf", "infinity"];
    ["T", "F"].contains(&name) || words.iter().any(|word| word.eq_ignore_ascii_case(name))
}

impl StrategyArgs {
    pub fn is_given(&self) -> bool {
        !(self.strategy.is_empty() && self.bot.is_empty() && self.parameter_list.is_empty())
    }

    /// The strategies named, or else the bots and `beside_bots`, or else `hunt`.
    pub fn contenders(
        &self,
        game: Game,
        beside_bots: &[Builtin],
        show_stderr: bool,
    ) -> Result<Vec<Contender<'static>>> {
        if !game.has_strategies() {
            return match !self.is_given() {
                true => Ok(Vec::new()),
                false => Err(Failure::invalid(format!(
                    "{game} has no choices to make, so it takes no --strategy or --bot"
                ))),
            };
        }
        let parameters = Parameters::new(&self.parameter_list, MOST_STRATEGIES)?;
        parameters.check_use(&self.bot, &self.strategy)?;
        let enter = |mut words: Vec<String>| {
            let name = words.remove(0);
            let name = Name::new(&name).map_err(|reason| {
                let refusal = Refusal::new("bot", quoted(&name), reason);
                if name.contains('{') {
                    refusal.advising("Give the values of a {VAR} with", "parameter-list")
                } else {
                    refusal
                }
            })?;
            if is_misread_in_data_frames(name.as_str()) {
                warn(format!(
                    "pandas or R may read the name {name} as missing, a truth value or a number"
                ));
            }
            Ok(Contender::of_bot(name, Bot::new(words, self.bot_timeout, show_stderr)))
        };
        let words =
            |(name, command): &(String, Vec<String>)| [slice::from_ref(name), command].concat();
        let bots = self.bot.iter().flat_map(|bot| parameters.expand(words(bot))).map(enter);
        let bots = distinct("bot", bots.collect::<Result<_, Refusal>>()?)?;
        let with_bots = |builtins: &[Builtin]| {
            let builtins = builtins.iter().map(|&builtin| Contender::of(builtin));
            let unhidden =
                builtins.filter(|builtin| bots.iter().all(|bot| bot.name != builtin.name));
            unhidden.chain(bots.iter().cloned()).collect::<Vec<_>>()
        };
        if self.strategy.is_empty() {
            let nobody = bots.is_empty() && beside_bots.is_empty();
            return Ok(distinct(
                "bot",
                with_bots(if nobody { &[Builtin::Hunt] } else { beside_bots }),
            )?);
        }
        let known = with_bots(Builtin::ALL);
        let names = self.strategy.iter().flat_map(|name| parameters.expand(vec![name.clone()]));
        let find = |name: String| {
            let found = known.iter().find(|known| known.name().eq_ignore_ascii_case(name.trim()));
            let names = list(known.iter().map(Contender::name), ", ");
            found.cloned().ok_or(Refusal::new(
                "strategy",
                quoted(&name),
                format!(
                    "the strategies are {names}{}",
                    values::nearest(&name, known.iter().map(Contender::name))
                ),
            ))
        };
        Ok(distinct("strategy", names.flatten().map(find).collect::<Result<_, _>>()?)?)
    }
}

/// Sorts them by name, and refuses a name that comes twice.
fn distinct(
    flag: &str,
    contenders: Vec<Contender<'static>>,
) -> Result<Vec<Contender<'static>>, Refusal> {
    if contenders.len() > MOST_STRATEGIES {
        return Err(Refusal::new(
            flag,
            format!("of {}", contenders.len()),
            format!("the limit is {MOST_STRATEGIES} strategies"),
        ));
    }
    Contender::sorted(contenders).map_err(|twice| Refusal::new(flag, twice, "it is named twice"))
}
