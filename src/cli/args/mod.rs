//! The commands and their flags.

mod help;

mod analysis;

mod gate;
mod invocation;
mod rules;
mod strategies;

mod hiders;
mod parameters;
mod values;

use std::path::PathBuf;

pub(super) use analysis::{AdviseArgs, LayoutsArgs, ReviewArgs, WorstArgs};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use gate::GateArgs;
pub(super) use hiders::{ONE_LAYOUT, open};
pub(super) use invocation::Invocation;
use rules::RuleArgs;
use strategies::StrategyArgs;
pub(super) use values::nearest;
use values::{Rolls, Shard, keyword, whole};

use super::terminal::{progress, warn};
use crate::battleships::Name;
use crate::battleships::hunters::Builtin;
use crate::engine::{INDEX_LIMIT, MOST_THREADS, Precision, Workers};
use crate::games::Game;
use crate::text::Keyword;

/// Reads the arguments of this process.
pub(super) fn parse() -> Result<(Command, Invocation), clap::Error> {
    let mut definition = Cli::command();
    let words = Vec::from_iter(std::env::args_os());
    let matches = definition
        .try_get_matches_from_mut(&words)
        .map_err(|error| help::tailored(error, &words))?;
    Ok((Cli::from_arg_matches(&matches)?.command, Invocation::of(&definition, &matches)))
}

/// Plays Battleships, Ludo and pix by the billion, with figures that can be checked.
#[derive(Parser)]
#[command(
    name = "rollcast",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  rollcast run battleships -n 1M --csv shots.csv
  rollcast compare battleships --rules classic -n 100k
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
A rule whose one value holds commas is repeated instead.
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
  rollcast compare battleships --strategy hunt,parity,density -n 100k
  rollcast compare battleships --rules classic --precision 0.2 --pairs pairs.csv
  rollcast compare battleships --rules classic --placement uniform,human,edge -n 20k"))]
    Compare(BatchArgs),

    /// Judge every shot: where a strategy loses, and its true mean
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
Examples:
  rollcast review battleships --rules classic --strategy parity,density -n 200
  rollcast review battleships --strategy hunt,parity --baseline hunt --sprt 0,0.2
  rollcast review battleships --rules classic --shots 'a1 miss, e5 hit, j1 miss'"))]
    Review(ReviewArgs),

    /// Show the chances and the best shots in a real game
    #[command(
        allow_negative_numbers = true,
        after_help = "\
Examples:
  rollcast advise battleships --rules classic --shots 'e5 miss, f6 hit'"
    )]
    Advise(AdviseArgs),

    /// Search for the layouts that cost a strategy most
    #[command(allow_negative_numbers = true, after_help = with_strategies("\
The search begins with layouts of --placement, and may leave them behind.

Examples:
  rollcast worst battleships --strategy density -n 100k --save worst.txt
  rollcast compare battleships --layouts worst=worst.txt -n 10k"))]
    Worst(WorstArgs),

    /// Write the fleets of a batch, one a line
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

    /// Work out the answer without sampling
    #[command(
        allow_negative_numbers = true,
        after_help = "\
Examples:
  rollcast exact ludo --size 20 -n 1000
  rollcast exact pix --length 10..30:10 --summary -
  rollcast exact battleships --size 6 --fleet 3,2,2 --heatmap cells.csv"
    )]
    Exact(ExactArgs),

    /// Add histogram files up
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

    /// Put a built-in strategy behind the bot protocol
    #[command(after_help = with_strategies("\
Examples:
  rollcast run battleships -n 100 --bot 'own=rollcast bot --strategy density'"))]
    Bot {
        /// The strategy
        #[arg(long, value_name = "NAME", value_parser = keyword::<Builtin>(), hide_possible_values = true)]
        strategy: Builtin,
    },

    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:\n  rollcast completions bash > rollcast.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },

    /// Print the manual page of rollcast, or of one command
    #[command(
        after_help = "Examples:\n  rollcast man > rollcast.1\n  rollcast man run > rollcast-run.1"
    )]
    Man {
        /// The command
        command: Option<String>,
    },
}

fn with_strategies(examples: &str) -> String {
    let lines: String =
        Builtin::ALL.iter().map(|one| format!("  {one:10} {}\n", one.about())).collect();
    format!("Strategies:\n{lines}\n{examples}")
}

#[derive(Args)]
pub(super) struct BatchArgs {
    /// The game
    #[arg(value_parser = keyword::<Game>())]
    pub game: Game,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub strategies: StrategyArgs,

    /// Games for each combination, as 1000000, 1e9, 250k, 5M or 2G [default: 1M, fewer for slow strategies]
    #[arg(short = 'n', long, value_name = "N", value_parser = whole(1..=INDEX_LIMIT), help_heading = "Batch")]
    pub games: Option<u64>,
    /// The same seed gives the same games [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = whole(0..=INDEX_LIMIT - 1), help_heading = "Batch")]
    pub seed: Option<u64>,
    /// The index of the first game
    #[arg(long, value_name = "I", default_value = "0", value_parser = whole(0..=INDEX_LIMIT - 1), help_heading = "Batch")]
    pub first: u64,
    /// Play the K-th of M equal parts of the games, K from 1
    #[arg(long, value_name = "K/M", value_parser = values::shard, requires = "seed", conflicts_with_all = ["precision", "sprt"], help_heading = "Batch")]
    pub shard: Option<Shard>,
    /// Stop once every headline 95% interval is within +-E; -n is then the cap
    #[arg(long, value_name = "E", value_parser = values::precision, help_heading = "Batch")]
    pub precision: Option<Precision>,
    /// Play only the games that the --csv file lacks
    #[arg(long, requires = "csv", help_heading = "Batch")]
    pub resume: bool,
    /// Play nothing, and fail unless the --csv file holds every game of the batch
    #[arg(long, requires = "csv", conflicts_with_all = ["resume", "precision", "sprt", "check", "summary", "json", "html", "pairs", "duels", "per_game", "heatmap"], help_heading = "Batch")]
    pub verify: bool,
    /// Test the histogram against the exact distribution
    #[arg(long, help_heading = "Batch")]
    pub check: bool,
    /// Force a back end: scalar, sse4.2, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Batch")]
    pub simd: String,
    #[command(flatten)]
    pub work: WorkArgs,
    #[command(flatten)]
    pub gate: GateArgs,

    #[command(flatten)]
    pub outputs: OutputArgs,
    /// A row for each pair of strategies (compare)
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub pairs: Option<PathBuf>,
    /// A row for each pair: the chance of winning a two-player game (compare)
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub duels: Option<PathBuf>,
    /// A row for each game, streamed
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub per_game: Option<PathBuf>,
    /// A row for each cell: how often it held a ship, and was shot (Battleships)
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub heatmap: Option<PathBuf>,
}

const OUTPUTS: &str = "Outputs (- is standard output)";

#[derive(Args)]
#[command(next_help_heading = "Batch")]
pub(super) struct WorkArgs {
    /// Worker threads [default: the cores that the process may use]
    #[arg(short = 'j', long, value_name = "T", value_parser = whole(1..=MOST_THREADS))]
    threads: Option<u64>,
    /// Progress on standard error; auto is a bar on a terminal, and lines suits job logs
    #[arg(long, value_name = "STYLE", default_value = "auto", value_parser = keyword::<progress::Style>())]
    pub progress: progress::Style,
}

impl WorkArgs {
    pub fn workers(&self) -> Workers<'static> {
        let workers = Workers::threads(self.threads.map(|threads| threads as usize));
        if let Some(asked) = Workers::threads_in_environment().filter(|_| self.threads.is_none())
            && asked > workers.count()
        {
            warn(format!("RAYON_NUM_THREADS is {asked}, but the limit is {MOST_THREADS} threads"));
        }
        workers
    }
}

#[derive(Args)]
#[command(next_help_heading = OUTPUTS)]
pub(super) struct OutputArgs {
    /// The histogram: a row for each bin
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// A row for each combination of rules and strategy
    #[arg(long, value_name = "FILE")]
    pub summary: Option<PathBuf>,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}

#[derive(Args)]
#[command(next_help_heading = OUTPUTS)]
pub(super) struct WholeReportArgs {
    /// All of it as data
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// All of it as one page, to open in a browser
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Keep no backup of a file that would be missed
    #[arg(long)]
    pub overwrite: bool,
}

#[derive(Args)]
pub(super) struct ReplayArgs {
    /// The game
    #[arg(value_name = "GAME", value_parser = keyword::<Game>())]
    pub game: Game,
    /// The seed of the batch [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = whole(0..=INDEX_LIMIT - 1))]
    pub seed: Option<u64>,
    /// The index of the game in the batch
    #[arg(long = "game", value_name = "I", default_value = "0", value_parser = whole(0..=INDEX_LIMIT - 1))]
    pub index: u64,
    /// Play with these rolls instead (Ludo and pix)
    #[arg(long, value_name = "6,2,...", value_parser = values::rolls, conflicts_with_all = ["seed", "index"])]
    pub dice: Option<Rolls>,
    /// Show beside each board the heat map that the shot was chosen from (Battleships)
    #[arg(long)]
    pub explain: bool,
    /// Show a line for each move, and only the last board
    #[arg(long, conflicts_with = "explain")]
    pub brief: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub strategies: StrategyArgs,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}

#[derive(Args)]
pub(super) struct PlayArgs {
    /// The game
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// The same seed hides the same fleet [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = whole(0..=INDEX_LIMIT - 1))]
    pub seed: Option<u64>,
    /// The strategy that gives hints, and that you are measured against
    #[arg(long, value_name = "NAME", default_value = "hunt", value_parser = keyword::<Builtin>(), hide_possible_values = true)]
    pub strategy: Builtin,
    /// Let this strategy shoot back, at a fleet of yours
    #[arg(long, value_name = "STRATEGY", value_parser = keyword::<Builtin>(), hide_possible_values = true)]
    pub against: Option<Builtin>,
    /// Your fleet, as 'a1-a4 c3-e3 ...' [default: asked for on a terminal, or drawn]
    #[arg(long, value_name = "SHIPS", requires = "against")]
    pub my_layout: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub(super) struct ExactArgs {
    /// The game
    #[arg(value_parser = keyword::<Game>())]
    pub game: Game,
    /// Also give the range in which the result of N games falls 95% of the time
    #[arg(short = 'n', long, value_name = "N", value_parser = whole(1..=INDEX_LIMIT))]
    pub games: Option<u64>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub work: WorkArgs,
    #[command(flatten)]
    pub outputs: OutputArgs,
    /// A row for each cell: its chance of holding a ship (Battleships)
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub heatmap: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct MergeArgs {
    /// Histogram files, as --csv writes them
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Where the sum goes; - is standard output
    #[arg(long, value_name = "OUT")]
    pub csv: PathBuf,
    /// Keep no backup of a file that would be missed
    #[arg(long)]
    pub overwrite: bool,
}

#[derive(Args)]
pub(super) struct ReportArgs {
    /// Histogram files, as --csv writes them, or those of --per-game, whose strategies are paired
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Test only the pairs with this strategy
    #[arg(long, value_name = "NAME", value_parser = gate::name)]
    pub baseline: Option<Name>,
    /// Test the histogram against the exact distribution
    #[arg(long)]
    pub check: bool,
    #[command(flatten)]
    pub outputs: OutputArgs,
    /// A row for each pair of strategies, from compare or from --per-game files
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub pairs: Option<PathBuf>,
    /// A row for each pair: the chance of winning a two-player game
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub duels: Option<PathBuf>,
}
