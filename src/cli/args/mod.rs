//! The commands and their flags.

// Imports point down this list.
mod help;

mod commands;

mod groups;
mod invocation;
mod rules;

mod values;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
pub(super) use commands::*;
pub(super) use groups::{GamesArgs, OnFailure, Tables, WholeReportArgs, batch};
pub(super) use invocation::Invocation;
use rollcast::battleships::Contender;

pub(super) fn parse(words: &[OsString]) -> Result<(Command, Invocation), clap::Error> {
    let mut definition = Cli::command();
    let matches =
        definition.try_get_matches_from_mut(words).map_err(|error| help::tailored(error, words))?;
    Ok((Cli::from_arg_matches(&matches)?.command, Invocation::of(&definition, &matches, words)))
}

/// A message of the library, with the settings that it names spelled as flags.
pub(super) fn with_flags(message: &str) -> String {
    if !message.contains('`') && !message.starts_with("invalid ") {
        return message.into();
    }
    let (all, mut message) = (Cli::command(), message.to_owned());
    for flag in
        all.get_subcommands().flat_map(clap::Command::get_arguments).filter_map(clap::Arg::get_long)
    {
        message = message.replace(&format!("`{flag}`"), &format!("--{flag}"));
        if let Some(rest) = message.strip_prefix(&format!("invalid {flag} ")) {
            message = format!("invalid --{flag} {rest}");
        }
    }
    message
}

/// Simulate Battleships, Ludo and pix on all cores, and compare strategies
#[derive(Parser)]
#[command(
    name = "rollcast",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  rollcast run battleships -n 1M --csv shots.csv
  rollcast compare battleships --rules classic -n 10k
  rollcast exact ludo --size 20"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play a batch of games and report on it
    ///
    /// Any one game of a batch can be watched with `rollcast replay`.
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
Every rule takes a list, and a number also a range: --size 10,15,20 or 2..50 or 10..100:10.
Where one value already holds commas, as a fleet does, repeat the flag instead.
To watch any one game of a batch, see `rollcast replay --help`.

Examples:
  rollcast run battleships -n 1M --csv shots.csv
  rollcast run ludo --size 2..50 --summary means.csv
  rollcast run ludo --rules snakes --overshoot stay,win,bounce
  rollcast run pix --precision 0.001 --check"))]
    Run(BatchArgs),

    /// Let strategies hunt the same fleets, and test each pair
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
Examples:
  rollcast compare battleships --strategy hunt,parity,density -n 10k
  rollcast compare battleships --rules classic --precision 0.2 --pairs pairs.csv
  rollcast compare battleships --rules classic --placement uniform,human,edge -n 2k"))]
    Compare(BatchArgs),

    /// Judge every shot, and show where a strategy loses
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
Examples:
  rollcast review battleships --rules classic --strategy parity,density -n 50
  rollcast review battleships --strategy hunt,parity --baseline hunt --sprt 0,0.2
  rollcast review battleships --rules classic --shots 'a1 miss, e5 hit, j1 miss'"))]
    Review(ReviewArgs),

    /// Show the chances and the best shots in a real game
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
It learns the hider's habits from all the fleets of --layouts, or from those of a --placement.
On a terminal and without --shots or --board, it follows a whole game, and takes undo and quit.

Examples:
  rollcast advise battleships --rules classic --shots 'e5 miss, f6 hit'"))]
    Advise(AdviseArgs),

    /// Search for the layouts that take the most shots to sink
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
With several strategies, it looks for the layouts on which the best of them does worst.
The search starts from layouts of --placement, but is not limited to them.

Examples:
  rollcast worst battleships --strategy density -n 5k --save worst.txt
  rollcast compare battleships --layouts worst=worst.txt -n 1k"))]
    Worst(WorstArgs),

    /// Print the fleets of a batch, one a line
    #[command(
        allow_negative_numbers = true,
        after_help = "\
Examples:
  rollcast layouts battleships --placement human -n 1000 --seed 7 > fleets.txt"
    )]
    Layouts(LayoutsArgs),

    /// Show one game of a batch, move by move
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
Examples:
  rollcast replay battleships --seed 7 --game 12 --strategy density --explain
  rollcast replay pix --seed 7 --brief --html game.html
  rollcast replay ludo --size 20 --dice 1,6,5,6,2,5,6,6,6,4,2"))]
    Replay(ReplayArgs),

    /// Hunt a fleet yourself
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
Name a cell such as b4 to shoot at it, or type hint, help or quit.

Examples:
  rollcast play battleships
  rollcast play battleships --rules classic --against lookahead"))]
    Play(PlayArgs),

    /// Calculate the exact answer, without sampling
    #[command(
        allow_negative_numbers = true,
        after_help = "\
Examples:
  rollcast exact ludo --size 20 -n 1000
  rollcast exact ludo --rules snakes --players 2
  rollcast exact pix --length 10..30:10 --summary -
  rollcast exact battleships --size 6 --fleet 3,2,2 --heatmap cells.csv"
    )]
    Exact(ExactArgs),

    /// Add up histogram files
    #[command(after_help = "\
Examples:
  rollcast run ludo -n 1M --seed 7 --shard 1/2 --csv part1.csv
  rollcast run ludo -n 1M --seed 7 --shard 2/2 --csv part2.csv
  rollcast merge part1.csv part2.csv --csv all.csv")]
    Merge(MergeArgs),

    /// Report on stored games, as `run` or `compare` would
    #[command(after_help = "\
Examples:
  rollcast run pix --csv legs.csv
  rollcast report legs.csv --summary -")]
    Report(ReportArgs),

    /// Run a built-in strategy as a bot
    #[command(after_help = with_strategies("\
Examples:
  rollcast run battleships -n 100 --bot 'own=rollcast bot --strategy density'"))]
    Bot {
        /// Play this strategy
        #[arg(long, value_name = "NAME", value_parser = values::built_in(), hide_possible_values = true)]
        strategy: String,
    },

    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:\n  rollcast completions bash > rollcast.bash")]
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },

    /// Print the manual page of rollcast, or of one command
    #[command(
        after_help = "Examples:\n  rollcast man > rollcast.1\n  rollcast man run > rollcast-run.1"
    )]
    Man {
        /// The command whose page is printed
        command: Option<String>,
    },
}

fn with_strategies(examples: &str) -> String {
    let lines: String =
        Contender::built_in().map(|(name, about)| format!("  {name:10} {about}\n")).collect();
    format!("Strategies:\n{lines}\n{examples}")
}
