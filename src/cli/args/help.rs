//! Help that fits the call: only the flags of the game that it names, and for `-h` one screen.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, Command, CommandFactory};

use super::{Cli, rules};
use crate::games::Game;
use crate::text::{Keyword, list};

const FOR_BATTLESHIPS: &[&str] = &[
    "strategy",
    "bot",
    "bot-timeout",
    "parameter-list",
    "layouts",
    "layout",
    "heatmap",
    "explain",
];
/// The flags that `-h` shows, as far as they apply and fit. Without a few words, their choices are listed.
const ESSENTIAL: &[(&str, &str)] = &[
    ("shots", "One game's shots so far, as 'e5 miss, f6 hit'"),
    ("board", "Or its board of X, . and ?"),
    ("against", "Let this strategy shoot back"),
    ("games", "The number of games, as 1000, 250k or 1e9"),
    ("seed", "The same seed gives the same games"),
    ("game", "The index of the game in its batch"),
    ("rules", ""),
    ("size", "The side of a board, or the fields of a track"),
    ("length", "The position of Finish, in pix"),
    ("legs", "The legs before a draw, in pix"),
    ("strategy", "Such as hunt, parity, robust, density or lookahead"),
    ("bot", "A program of your own as a strategy"),
    ("csv", "Write the histogram"),
    ("summary", "Write the means"),
    ("html", "Write one page to open in a browser"),
    ("brief", "Show a line for each move"),
    ("mistakes", "Write the costliest shots"),
    ("save", "Write the layouts"),
    ("baseline", "Test only the pairs with this strategy"),
    ("sprt", "Play until the gain over the baseline is clear"),
    ("placement", "Who hides the fleet, such as uniform, human or edge"),
    ("fleet", "The lengths of the ships"),
    ("sixes", ""),
    ("touching", ""),
    ("feedback", ""),
    ("heatmap", "Write a row for each cell"),
];
const MOST_FLAGS: usize = 14;

/// Passes any other error on as it is.
pub(super) fn tailored(error: clap::Error, words: &[OsString]) -> clap::Error {
    if error.kind() != ErrorKind::DisplayHelp {
        return error;
    }
    let words = Vec::from_iter(words.iter().skip(1).filter_map(|word| word.to_str()));
    let is_short = words.iter().find(|word| ["-h", "--help"].contains(word)) == Some(&"-h");
    let (all, mut named) = (Cli::command(), words.iter().filter_map(|word| Game::parse(word).ok()));
    let mut asked = match words.first().filter(|&&word| all.find_subcommand(word).is_some()) {
        Some(name) => all.mut_subcommand(name, |command| {
            let takes = command.get_positionals().find(|arg| arg.get_id() == "game").map(Arg::get_possible_values);
            let is_for_battleships = *name == "compare" || takes.as_ref().is_some_and(|games| games.len() == 1);
            let game = if is_for_battleships { Some(Game::Battleships) } else { takes.and(named.next()) };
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

fn for_game(command: Command, game: Option<Game>) -> Command {
    let (rule_flags, refused): (_, &[&str]) = (
        rules::flags(),
        match command.get_name() {
            "run" => &["pairs", "duels", "baseline", "sprt"],
            "advise" => &["placement", "layouts", "layout"],
            "replay" | "worst" => &["parameter-list"],
            _ => &[],
        },
    );
    let command = command.mut_args(|arg| {
        let name = arg.get_long().unwrap_or_default();
        let is_foreign = match (game, rule_flags.iter().find(|flag| flag.0 == name)) {
            _ if refused.contains(&name) => true,
            (Some(game), Some((name, games))) if games.contains(&game) => {
                return rules::flag(name, &[game]).display_order(arg.get_display_order());
            }
            (Some(_), Some(_)) => true,
            (Some(Game::Battleships), None) => name == "dice",
            (Some(_), None) => FOR_BATTLESHIPS.contains(&name),
            (None, _) => false,
        };
        arg.hide(is_foreign)
    });
    let Some(game) = game else { return command };
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let is_foreign = |line: &&str| {
        Game::ALL.iter().any(|&other| other != game && line.contains(&format!(" {other}")))
    };
    let parts = after
        .split("\n\n")
        .filter(|part| game.has_strategies() || !part.starts_with("Strategies:"));
    command.after_help(list(
        parts.map(|part| list(part.lines().filter(|line| !is_foreign(line)), "\n")),
        "\n\n",
    ))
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
        let meaning = if words.is_empty() { format!("One of: {choices}") } else { words.into() };
        Some(format!("  {:22}{meaning}\n", format!("{name} {}", list(value, " "))))
    };
    let flags: String = ESSENTIAL.iter().filter_map(line).take(MOST_FLAGS).collect();
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let own = format!("rollcast {}", command.get_name());
    let example = after
        .lines()
        .find(|line| line.starts_with("  ") && line.contains(&own))
        .unwrap_or_default();
    let call = list([command.get_name()].into_iter().chain(game.map(Keyword::word)), " ");
    let text = format!("{flags}\nExample:\n{example}\n\nFor everything: rollcast {call} --help");
    command
        .after_help(text.trim_start_matches('\n').to_owned())
        .term_width(0)
        .help_template("{about}\n\n{usage-heading} {usage}{after-help}")
}
