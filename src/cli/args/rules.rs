//! The rule flags, which follow from the games' settings, and every combination that they name.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::hiders::HiderArgs;
use super::values::{self, MOST_COMBINATIONS};
use crate::battleships::Rules;
use crate::cli::{Failure, Result};
use crate::error::Refusal;
use crate::games::{AnyRules, Game};
use crate::settings::{Declaration, PRESET, Syntax};
use crate::text::{BY, Keyword, grouped, list, quoted};

/// The rule flags that were given, each with its values as they were typed.
pub(in crate::cli) struct RuleArgs {
    given: Vec<(&'static str, Vec<String>)>,
    hiders: HiderArgs,
}

/// The setting whose values may be hiders that the user adds.
const HIDER: &str = "placement";

/// The name of each rule flag once, with the games that take it.
pub(super) fn flags() -> Vec<(&'static str, Vec<Game>)> {
    let mut flags: Vec<(_, Vec<_>)> = Vec::new();
    for &game in Game::ALL {
        for name in flags_of(game) {
            match flags.iter_mut().find(|flag| flag.0 == name) {
                Some((_, games)) => games.push(game),
                None => flags.push((name, vec![game])),
            }
        }
    }
    flags
}

fn flags_of(game: Game) -> Vec<&'static str> {
    let preset = (!game.presets().is_empty()).then_some(PRESET);
    let settings = game.settings().into_iter().filter(|setting| setting.syntax != Syntax::Part);
    preset.into_iter().chain(settings.map(|setting| setting.name)).collect()
}

fn declaration(game: Game, name: &str) -> Option<Declaration> {
    game.settings().into_iter().find(|setting| setting.name == name)
}

/// What the flag means in one game, with its default, and the words that it takes there.
fn meaning(game: Game, name: &str) -> (String, Vec<&'static str>) {
    let (usual, presets) = (game.default_rules(), game.presets());
    let Some(Declaration { help, syntax, .. }) = declaration(game, name) else {
        let default = presets.iter().find(|preset| preset.1 == usual);
        let default = default.map_or(String::new(), |preset| format!(" [default: {}]", preset.0));
        let help = format!("A preset, whose parts the other flags override{default}");
        return (help, presets.iter().map(|preset| preset.0).collect());
    };
    let value = |rules: &AnyRules| rules.typed().into_iter().find(|setting| setting.0 == name);
    let default = value(&usual).map_or(String::new(), |setting| setting.1);
    let words = if let Syntax::OneOf(words) = syntax { words.into() } else { Vec::new() };
    let names = if let Syntax::Name(names) = syntax {
        format!(": {}, or one that is added", list(names, ", "))
    } else {
        String::new()
    };
    (format!("{help}{names} [default: {default}]"), words)
}

pub(super) fn flag(name: &'static str, games: &[Game]) -> Arg {
    let (helps, words): (Vec<_>, Vec<_>) = games.iter().map(|&game| meaning(game, name)).unzip();
    let arg = match games {
        [game] => Arg::new(name).help(&helps[0]).help_heading(format!("Rules of {game}")),
        _ => {
            let helps = games.iter().zip(helps).map(|(game, help)| format!("In {game}: {help}"));
            Arg::new(name).help(list(helps, "\n")).help_heading("Rules")
        }
    };
    let mut all_words = Vec::new();
    for word in words.concat() {
        all_words.extend((!all_words.contains(&word)).then_some(word));
    }
    match declaration(games[0], name).map(|setting| setting.syntax) {
        Some(Syntax::Number | Syntax::Part) => arg.long(name).value_name("N"),
        Some(Syntax::Numbers) => arg.long(name).value_name("A,B,...").action(ArgAction::Append),
        Some(Syntax::Pairs) => arg.long(name).value_name("A:B,...").action(ArgAction::Append),
        Some(Syntax::Name(_)) => arg.long(name).value_name("NAME").value_delimiter(','),
        Some(Syntax::OneOf(_)) | None => (arg.long(name).value_name("WORD").value_delimiter(','))
            .value_parser(PossibleValuesParser::new(all_words))
            .ignore_case(true),
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        let heading = command.get_next_help_heading().map(str::to_owned);
        let command = command.args(flags().into_iter().map(|(name, games)| flag(name, &games)));
        HiderArgs::augment_args(command).next_help_heading(
            heading
                .map(clap::builder::Str::from)
                .map_or(clap::builder::Resettable::Reset, clap::builder::Resettable::Value),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(name, _)| Some((name, matches.get_many::<String>(name)?.cloned().collect()));
        let hiders = HiderArgs::from_arg_matches(matches)?;
        Ok(Self { given: flags().into_iter().filter_map(given).collect(), hiders })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl RuleArgs {
    /// Every combination, validated, in the order of the files. Equal ones count once.
    pub fn combinations(&self, game: Game) -> Result<Vec<AnyRules>> {
        let lists =
            self.given.iter().map(|(name, typed)| Ok((*name, values_of(game, name, typed)?)));
        let mut lists = lists.collect::<Result<Vec<_>>>()?;
        let added = Vec::from_iter(self.hiders.names().into_iter().map(String::from));
        if !added.is_empty() && game.default_rules().board().is_none() {
            return Err(Failure::invalid("layouts are for battleships"));
        } else if !added.is_empty() && lists.iter().all(|list| list.0 != HIDER) {
            lists.push((HIDER, added));
        }
        let count =
            lists.iter().fold(1u128, |count, list| count.saturating_mul(list.1.len() as u128));
        if count > MOST_COMBINATIONS.into() {
            let swept =
                lists.iter().filter(|list| list.1.len() > 1).map(|list| format!("--{}", list.0));
            let (swept, count, most) =
                (list(swept, " and "), grouped(count), grouped(MOST_COMBINATIONS));
            return Err(Failure::invalid(format!(
                "{swept} give {count} combinations; the limit is {most}"
            )));
        }
        let hiders = lists.extract_if(.., |list| list.0 == HIDER).next().map(|list| list.1);
        // Each combination is a number in mixed radix, with a digit for each flag.
        let combination = |mut number: usize| {
            let digit = |(name, values): &(&'static str, Vec<String>)| {
                let value = values[number % values.len()].clone();
                number /= values.len();
                (*name, value)
            };
            game.rules(&lists.iter().map(digit).collect::<Vec<_>>())
        };
        let count = count as usize / hiders.as_ref().map_or(1, Vec::len);
        let mut all = (0..count).map(combination).collect::<Result<Vec<_>, _>>()?;
        all.sort_unstable();
        if let Some(hiders) = hiders {
            let boards = Vec::from_iter(all.iter().filter_map(AnyRules::board));
            all = self.hiders.combine(&boards, &hiders)?.into_iter().map(Into::into).collect();
            all.sort_unstable();
        }
        all.dedup();
        Ok(all)
    }

    /// Those of a command for Battleships alone that takes no sweep.
    pub fn single_board(&self) -> Result<Rules> {
        Ok(self.single(Game::Battleships)?.board().expect("it is Battleships").clone())
    }

    /// The rules of a command that takes no sweep.
    pub fn single(&self, game: Game) -> Result<AnyRules> {
        let one = <[_; 1]>::try_from(self.combinations(game)?).map(|[rules]| rules);
        one.map_err(|_| {
            Failure::invalid("this command takes one value of each rule, not a list or a range")
        })
    }
}

/// The values that a flag lists, as a setting takes them.
fn values_of(game: Game, name: &str, typed: &[String]) -> Result<Vec<String>> {
    let own = flags_of(game);
    if !own.contains(&name) {
        return Err(Failure::invalid(format!(
            "--{name} is no rule of {game}, which takes --{}",
            own.join(", --")
        )));
    }
    match declaration(game, name).map(|setting| setting.syntax) {
        Some(Syntax::Number) => {
            // A shape such as `8x12` is the setting's to read, but `0x2a` is a number.
            let is_shape = |item: &&str| {
                item.contains(BY) && !item.trim().starts_with("0x") && !item.contains("**")
            };
            let (shapes, rest): (Vec<_>, Vec<_>) = typed[0].split(',').partition(is_shape);
            let numbers =
                if rest.is_empty() { Ok(Vec::new()) } else { values::sweep(&rest.join(",")) };
            let numbers =
                numbers.map_err(|reason| Refusal::new(name, quoted(&typed[0]), reason))?;
            Ok(numbers
                .iter()
                .map(u64::to_string)
                .chain(shapes.into_iter().map(Into::into))
                .collect())
        }
        _ => Ok(typed.to_vec()),
    }
}
