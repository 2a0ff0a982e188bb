//! The flags of each command.

use std::path::PathBuf;

use clap::Args;
use rollcast::Game;

use super::groups::{
    GamesArgs, HistogramArgs, OUTPUTS, RivalArgs, StrategyArgs, WholeReportArgs, WorkArgs,
};
use super::rules::RuleArgs;
use super::values::{self, Rolls, whole};

#[derive(Args)]
pub(in crate::cli) struct BatchArgs {
    /// The game to play
    #[arg(value_parser = values::game())]
    pub game: Game,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub strategies: StrategyArgs,
    #[command(flatten)]
    pub games: GamesArgs,
    /// Play only the K-th of M equal parts of the games, counted from 1
    #[arg(long, value_name = "K/M", value_parser = values::shard, help_heading = "Batch")]
    pub shard: Option<(u64, u64)>,
    /// Play only the games that the --csv file lacks
    #[arg(long, requires = "csv", help_heading = "Batch")]
    pub resume: bool,
    /// Play nothing, and fail unless the --csv file holds every game of the batch
    #[arg(long, requires = "csv", help_heading = "Batch", conflicts_with_all = [
        "resume", "precision", "sprt", "check", "summary", "json", "html", "ranking", "pairs", "duels", "per_game", "moves", "failures", "heatmap",
    ])]
    pub verify: bool,
    /// Test the histogram against the exact distribution
    #[arg(long, help_heading = "Batch")]
    pub check: bool,
    /// Use this SIMD back end: scalar, sse4.2, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Batch")]
    pub simd: String,
    #[command(flatten)]
    pub histogram: HistogramArgs,
    #[command(flatten)]
    pub rivals: RivalArgs,
    /// Write how often each cell held a ship, and how often it was fired at (Battleships)
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub heatmap: Option<PathBuf>,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}

#[derive(Args)]
pub(in crate::cli) struct ReviewArgs {
    /// The game to play
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// Review one game that is given as its shots, such as 'e5 miss, f6 hit, f7 sunk 2'
    #[arg(long, value_name = "SHOTS", conflicts_with_all = [
        "games", "seed", "first", "precision", "baseline", "sprt", "strategy", "bot", "bots", "parameter_list", "ranking", "pairs", "duels", "per_game", "moves", "failures",
    ])]
    pub shots: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub strategies: StrategyArgs,
    #[command(flatten)]
    pub games: GamesArgs,
    /// Write each strategy's mean, adjusted mean and lost shots
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub summary: Option<PathBuf>,
    /// Write the costliest shots, each with a better one
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub mistakes: Option<PathBuf>,
    #[command(flatten)]
    pub rivals: RivalArgs,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}

#[derive(Args)]
pub(in crate::cli) struct AdviseArgs {
    /// The game to play
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// Advise after these shots, such as 'e5 miss, f6 hit, f7 sunk 2' [default: on a terminal, follow a whole game]
    #[arg(long, value_name = "SHOTS", conflicts_with = "board")]
    pub shots: Option<String>,
    /// Advise on the board in this file, where X is a hit, . a miss and ? an untried cell. The file - is standard input
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Rank the shots by this strategy. Only lookahead and adaptive heed the habits [default: lookahead]
    #[arg(long, value_name = "NAME", value_parser = values::built_in(), ignore_case = true, hide_possible_values = true)]
    pub strategy: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// Write each cell's chance of holding a ship
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub heatmap: Option<PathBuf>,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}

#[derive(Args)]
pub(in crate::cli) struct WorstArgs {
    /// The game to play
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// Spend this many games on the search [default: 1M, fewer for slow strategies]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
    /// Report this many layouts
    #[arg(long, value_name = "K", default_value = "10", value_parser = whole(1..=1000))]
    pub keep: u64,
    /// The same seed finds the same layouts [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::index)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub strategies: StrategyArgs,
    #[command(flatten)]
    pub work: WorkArgs,
    #[command(flatten)]
    pub histogram: HistogramArgs,
    /// Write the layouts, worst first, in the form that --layouts reads
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}

#[derive(Args)]
pub(in crate::cli) struct LayoutsArgs {
    /// The game to play
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// Print this many fleets [default: 10]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
    /// Use the batch of this seed [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::index)]
    pub seed: Option<u64>,
    /// Start with the game of this index
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::index)]
    pub first: u64,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub(in crate::cli) struct ReplayArgs {
    /// The game to play
    #[arg(value_name = "GAME", value_parser = values::game())]
    pub game: Game,
    /// Use the batch of this seed [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::index)]
    pub seed: Option<u64>,
    /// Show the game of this index
    #[arg(long = "game", value_name = "I", default_value = "0", value_parser = values::index)]
    pub index: u64,
    /// Play with these rolls instead of a seed's (Ludo and pix)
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
pub(in crate::cli) struct PlayArgs {
    /// The game to play
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// The same seed hides the same fleet [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::index)]
    pub seed: Option<u64>,
    /// Take hints from this strategy, and compare your result with it [default: hunt]
    #[arg(long, value_name = "NAME", value_parser = values::built_in(), hide_possible_values = true)]
    pub strategy: Option<String>,
    /// Let this strategy shoot back, at a fleet of yours
    #[arg(long, value_name = "STRATEGY", value_parser = values::built_in(), hide_possible_values = true)]
    pub against: Option<String>,
    /// Give your own fleet, as 'a1-a4 c3-e3 ...' [default: asked for on a terminal, or drawn]
    #[arg(long, value_name = "SHIPS", requires = "against")]
    pub my_layout: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub(in crate::cli) struct ExactArgs {
    /// The game to play
    #[arg(value_parser = values::game())]
    pub game: Game,
    /// Also give the range in which the result of N games falls 95% of the time
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
    /// Race N pieces that take turns, and give each seat's chance to win (Ludo)
    #[arg(long, value_name = "N", value_parser = whole(2..=16))]
    pub players: Option<u64>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub work: WorkArgs,
    #[command(flatten)]
    pub histogram: HistogramArgs,
    /// Write each cell's chance of holding a ship (Battleships)
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub heatmap: Option<PathBuf>,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}

#[derive(Args)]
pub(in crate::cli) struct MergeArgs {
    /// The histogram files to add up, as --csv writes them
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Write the sum to this file, or with - to standard output
    #[arg(long, value_name = "OUT")]
    pub csv: PathBuf,
    /// Replace a file that holds other results without keeping a backup
    #[arg(long)]
    pub overwrite: bool,
}

#[derive(Args)]
pub(in crate::cli) struct ReportArgs {
    /// The files to report on, as --csv or --per-game writes them. The strategies of --per-game files are paired
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Test the other strategies only against this one
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    /// Test the histogram against the exact distribution
    #[arg(long)]
    pub check: bool,
    #[command(flatten)]
    pub histogram: HistogramArgs,
    #[command(flatten)]
    pub rivals: RivalArgs,
    #[command(flatten)]
    pub whole: WholeReportArgs,
}
