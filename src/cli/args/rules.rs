//! The rule flags, which follow from the games' settings.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use rollcast::{Flag, Game, Sweep};

/// The rule flags that were given, each with a value as it was typed.
pub(in crate::cli) struct RuleArgs(Vec<(&'static str, String)>);

/// The name of each rule flag once, with what it means in each game that takes it.
pub(super) fn flags() -> Vec<(&'static str, Vec<(Game, Flag)>)> {
    let mut flags: Vec<(_, Vec<_>)> = Vec::new();
    for (game, flag) in
        Game::ALL.iter().flat_map(|&game| game.flags().into_iter().map(move |flag| (game, flag)))
    {
        match flags.iter_mut().find(|known| known.0 == flag.name) {
            Some((_, meanings)) => meanings.push((game, flag)),
            None => flags.push((flag.name, vec![(game, flag)])),
        }
    }
    flags
}

pub(super) fn arg(meanings: &[(Game, Flag)]) -> Arg {
    let Flag { name, value_name, is_repeated, .. } = meanings[0].1;
    let arg = Arg::new(name).long(name).value_name(value_name).action(if is_repeated {
        ArgAction::Append
    } else {
        ArgAction::Set
    });
    let arg = match meanings {
        [(game, flag)] => arg.help(&flag.help).help_heading(format!("Rules of {game}")),
        _ => {
            let helps = Vec::from_iter(
                meanings.iter().map(|(game, flag)| format!("In {game}: {}", flag.help)),
            );
            arg.help(helps.join("\n")).help_heading("Rules")
        }
    };
    let mut words = Vec::new();
    for word in meanings.iter().flat_map(|(_, flag)| &flag.words) {
        words.extend((!words.contains(word)).then_some(*word));
    }
    match words.is_empty() {
        true => arg,
        false => arg
            .value_delimiter(',')
            .value_parser(PossibleValuesParser::new(words))
            .ignore_case(true),
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(flags().iter().map(|(_, meanings)| arg(meanings)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(name, _)| {
            matches
                .get_many::<String>(name)
                .into_iter()
                .flatten()
                .map(move |text| (name, text.clone()))
        };
        Ok(Self(flags().into_iter().flat_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl RuleArgs {
    pub fn sweep(&self, game: Game) -> Sweep {
        self.0.iter().fold(Sweep::new(game), |sweep, (name, text)| sweep.with(name, text))
    }
}
