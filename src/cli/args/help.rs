//! Help that fits the call: only the flags of the game that it names, and for `-h` one screen.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, Command, CommandFactory};
use rollcast::Game;

use super::{Cli, rules};

/// The flags, apart from the rules, that only one game takes.
const FLAGS_OF_ONE_GAME: [(Game, &str); 2] = [
    (
        Game::Battleships,
        "strategy bot bots bot-timeout game-time on-failure parameter-list heatmap explain moves failures",
    ),
    (Game::Ludo, "players"),
];
/// The flags that `-h` shows, as far as they apply and fit. Without a few words, their choices are listed.
const ESSENTIAL: &[(&str, &str)] = &[
    ("shots", "Give one game's shots, as 'e5 miss, f6 hit'"),
    ("board", "Give its board instead, drawn with X, . and ?"),
    ("against", "Let this strategy shoot back"),
    ("games", "Play this many games, such as 1000, 250k or 1e9"),
    ("seed", "The same seed gives the same games"),
    ("game", "Show the game of this index"),
    ("rules", ""),
    ("size", "Set the side of a board, or the length of a track"),
    ("length", "Set the position of Finish, in pix"),
    ("legs", "Call a draw after this many legs, in pix"),
    ("strategy", "Choose strategies, such as hunt, density or lookahead"),
    ("bot", "Add a program of your own as a strategy"),
    ("bots", "Add a file of such programs, for a tournament"),
    ("players", "Race this many players"),
    ("csv", "Write the histogram"),
    ("summary", "Write the means"),
    ("html", "Write one page to open in a browser"),
    ("brief", "Show a line for each move"),
    ("mistakes", "Write the costliest shots"),
    ("save", "Write the layouts"),
    ("baseline", "Test the other strategies only against this one"),
    ("sprt", "Play until the gain over the baseline is clear"),
    ("placement", "Choose who hides the fleet, such as uniform or human"),
    ("layouts", "Add a hider whose fleets are in a file"),
    ("fleet", "Set the lengths of the ships"),
    ("sixes", ""),
    ("touching", ""),
    ("feedback", ""),
    ("heatmap", "Write each cell's chance of a ship"),
];
const MOST_FLAGS: usize = 14;

/// Fits help to the call, and so too the flag that is offered for a mistyped one.
pub(super) fn tailored(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    if !matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::UnknownArgument) {
        return error;
    }
    let words = Vec::from_iter(words.iter().skip(1).filter_map(|word| word.to_str()));
    let is_short = words.iter().find(|word| ["-h", "--help"].contains(word)) == Some(&"-h");
    let all = Cli::command();
    let named = words.first().and_then(|name| all.find_subcommand(name)).map(|command| {
        let takes = command
            .get_positionals()
            .find(|arg| arg.get_id() == "game")
            .map(Arg::get_possible_values);
        let is_for_battleships =
            command.get_name() == "compare" || takes.as_ref().is_some_and(|games| games.len() == 1);
        let named = words.iter().find_map(|word| word.parse().ok());
        (
            command.clone(),
            if is_for_battleships { Some(Game::Battleships) } else { takes.and(named) },
        )
    });
    let mut asked = match named {
        Some((command, game)) if error.kind() == ErrorKind::UnknownArgument => {
            offer_own_flag(&mut error, &for_game(command, game));
            return error;
        }
        Some((command, game)) => all.mut_subcommand(command.get_name(), |command| {
            let command = for_game(command, game);
            if is_short { shortened(command, game) } else { command }
        }),
        None if is_short => all.help_template(
            "{about}\n\n{usage-heading} {usage}\n\n{subcommands}\n\nExample: rollcast run battleships -n 1M --csv shots.csv",
        ),
        None => return error,
    };
    let call = ["rollcast"].into_iter().chain(words);
    asked.try_get_matches_from_mut(call).err().unwrap_or(error)
}

/// Clap offers the nearest flag even if it is hidden. So this asks a command that has only the others.
fn offer_own_flag(error: &mut clap::Error, command: &Command) {
    let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidArg) else { return };
    let own = command.get_arguments().filter(|arg| !arg.is_hide_set()).filter_map(Arg::get_long);
    let own = Command::new("rollcast")
        .args(own.map(|long| Arg::new(long.to_owned()).long(long.to_owned())));
    let offer = own
        .try_get_matches_from(["rollcast", typed])
        .err()
        .and_then(|own| own.get(ContextKind::SuggestedArg).cloned());
    error.remove(ContextKind::SuggestedArg);
    error.remove(ContextKind::Usage);
    offer.into_iter().for_each(|offer| _ = error.insert(ContextKind::SuggestedArg, offer));
}

/// Hides the flags that do not apply to this command and game.
fn for_game(command: Command, game: Option<Game>) -> Command {
    let refused: &[&str] = match command.get_name() {
        "run" => &["ranking", "pairs", "duels", "baseline", "sprt"],
        "advise" => &["past"],
        "worst" => &["past", "parameter-list"],
        "replay" => &["parameter-list"],
        _ => &[],
    };
    let rule_flags = rules::flags();
    let command = command.mut_args(|arg| {
        let name = arg.get_long().unwrap_or_default();
        let is_foreign = match (game, rule_flags.iter().find(|flag| flag.0 == name)) {
            _ if refused.contains(&name) => true,
            (Some(game), Some((_, meanings))) => {
                match meanings.iter().position(|meaning| meaning.0 == game) {
                    Some(at) => {
                        return rules::arg(&meanings[at..=at])
                            .display_order(arg.get_display_order());
                    }
                    None => true,
                }
            }
            (Some(Game::Battleships), None) if name == "dice" => true,
            (Some(game), None) => FLAGS_OF_ONE_GAME
                .iter()
                .any(|(own, flags)| *own != game && flags.split(' ').any(|flag| flag == name)),
            (None, _) => false,
        };
        arg.hide(is_foreign)
    });
    let Some(game) = game else { return command };
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let is_own = |line: &&str| {
        Game::ALL.iter().all(|&other| other == game || !line.contains(&format!(" {other}")))
    };
    let parts = after
        .split("\n\n")
        .filter(|part| game.has_strategies() || !part.starts_with("Strategies:"));
    command.after_help(list(parts.map(|part| list(part.lines().filter(is_own), "\n")), "\n\n"))
}

fn list(items: impl IntoIterator<Item: ToString>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}

fn shortened(command: Command, game: Option<Game>) -> Command {
    let line = |&(long, words): &(&str, &str)| {
        let arg = command
            .get_arguments()
            .find(|arg| arg.get_long() == Some(long) && !arg.is_hide_set())?;
        let name = arg.get_short().map_or(format!("--{long}"), |short| format!("-{short}"));
        let value =
            arg.get_value_names().filter(|_| arg.get_action().takes_values()).unwrap_or_default();
        let choices = list(arg.get_possible_values().iter().map(|choice| choice.get_name()), ", ");
        let meaning =
            if words.is_empty() { format!("Choose from {choices}") } else { words.into() };
        Some(format!("  {:22}{meaning}\n", format!("{name} {}", list(value, " "))))
    };
    let flags: String = ESSENTIAL.iter().filter_map(line).take(MOST_FLAGS).collect();
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let own = format!("rollcast {}", command.get_name());
    let example = after
        .lines()
        .find(|line| line.starts_with("  ") && line.contains(&own))
        .unwrap_or_default();
    let call = list(
        [command.get_name().to_owned()].into_iter().chain(game.map(|game| game.to_string())),
        " ",
    );
    let text =
        format!("{flags}\nExample:\n{example}\n\nFor all the flags, see rollcast {call} --help");
    command
        .after_help(text.trim_start_matches('\n').to_owned())
        .term_width(0)
        .help_template("{about}\n\n{usage-heading} {usage}{after-help}")
}
