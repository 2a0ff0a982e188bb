//! The groups of flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use rollcast::{Batch, Lineup, MOST_THREADS, Run, Table};

use super::values::{self, whole};
use crate::cli::terminal::progress;

pub(super) const OUTPUTS: &str = "Outputs (- is standard output)";

#[derive(Args)]
#[command(next_help_heading = "Strategies of Battleships")]
pub(in crate::cli) struct StrategyArgs {
    /// Play these bots or built-in strategies, which are listed below [default: the bots, or else hunt; compare adds random, hunt, parity and density]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Add a program of your own as a strategy. COMMAND is split into words, and runs without a shell
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,
    /// Add the bots of a file, one NAME=COMMAND a line. Without --strategy, only these play
    #[arg(long, value_name = "FILE")]
    bots: Option<PathBuf>,
    /// Make a bot for each value of a list, or of a range such as 2..10:2. The value replaces {VAR} in the bot's name and command
    #[arg(short = 'L', long, value_names = ["VAR", "A,B,..."], num_args = 2, allow_hyphen_values = true)]
    parameter_list: Vec<String>,
    /// Give a bot this long to start, and for each shot [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    bot_timeout: Option<Duration>,
    /// Give a bot this much thinking time for a whole game
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    game_time: Option<Duration>,
}

impl StrategyArgs {
    pub fn lineup(&self) -> Lineup {
        Lineup {
            strategies: self.strategy.clone(),
            bots: self.bot.clone(),
            bots_file: self.bots.clone(),
            parameters: self
                .parameter_list
                .as_chunks()
                .0
                .iter()
                .map(|[variable, values]| (variable.clone(), values.clone()))
                .collect(),
            timeout: self.bot_timeout,
            game_time: self.game_time,
        }
    }
}

/// The flags of `run`, `compare` and `review` that say which games are played, and what is kept of each.
#[derive(Args)]
#[command(next_help_heading = "Batch")]
pub(in crate::cli) struct GamesArgs {
    /// Play this many games for each combination of rules and strategy, written as 1000000, 1e9, 250k, 5M or 2G [default: 1M, or 1000 in review; fewer for slow strategies]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    games: Option<u64>,
    /// The same seed gives the same games [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::index)]
    seed: Option<u64>,
    /// Start with the game of this index
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::index)]
    first: u64,
    /// Stop once the 95% interval of each main figure has a half-width of at most E. Then -n is the cap
    #[arg(long, value_name = "E", value_parser = values::precision)]
    precision: Option<f64>,
    /// When a bot fails, either stop the batch, or let the bot forfeit that game. A forfeit counts as many shots as the board has cells
    #[arg(long, value_name = "ACTION", default_value = "stop", ignore_case = true)]
    pub on_failure: OnFailure,
    #[command(flatten)]
    pub work: WorkArgs,

    /// Test the other strategies only against this one. Their gain is the number of shots that they save over it
    #[arg(long, value_name = "NAME", help_heading = GATE)]
    baseline: Option<String>,
    /// Play until a sequential test shows a gain above LOW (exit status 0) or below HIGH (status 3). If -n games come first, the status is 4
    #[arg(long, value_name = "LOW,HIGH", value_parser = values::bounds, allow_hyphen_values = true, help_heading = GATE)]
    sprt: Option<[f64; 2]>,

    /// Write the result of every game
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    per_game: Option<PathBuf>,
    /// Write every shot with its answer, and in review with its cost
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    moves: Option<PathBuf>,
    /// Write the reason for every forfeit
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    failures: Option<PathBuf>,
}

const GATE: &str = "Testing a change (compare, review)";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(in crate::cli) enum OnFailure {
    Stop,
    Forfeit,
}

impl GamesArgs {
    pub fn batch(&self) -> Batch {
        self.work.batch(self.games, self.seed).first(self.first)
    }

    pub fn apply<'a>(&self, mut run: Run<'a>) -> Run<'a> {
        run = self.precision.into_iter().fold(run, Run::precision);
        run = self.baseline.as_deref().into_iter().fold(run, Run::baseline);
        run = self.sprt.into_iter().fold(run, |run, [low, high]| run.gate(low, high));
        if self.on_failure == OnFailure::Forfeit { run.allow_forfeits() } else { run }
    }

    pub fn tables(&self) -> Tables<'_> {
        vec![
            (Table::PerGame, &self.per_game),
            (Table::Moves, &self.moves),
            (Table::Failures, &self.failures),
        ]
    }
}

/// The batch of so many games of a seed, as far as those are given.
pub(in crate::cli) fn batch(games: Option<u64>, seed: Option<u64>) -> Batch {
    seed.into_iter().fold(games.into_iter().fold(Batch::default(), Batch::games), Batch::seed)
}

#[derive(Args)]
#[command(next_help_heading = "Batch")]
pub(in crate::cli) struct WorkArgs {
    /// Use this many threads [default: the cores that the process may use]
    #[arg(short = 'j', long, value_name = "T", value_parser = whole(1..=MOST_THREADS))]
    threads: Option<u64>,
    /// Show progress on standard error. The style auto draws a bar on a terminal, and lines suits job logs
    #[arg(long, value_name = "STYLE", default_value = "auto")]
    pub progress: progress::Style,
}

impl WorkArgs {
    pub fn batch(&self, games: Option<u64>, seed: Option<u64>) -> Batch {
        self.threads
            .into_iter()
            .fold(batch(games, seed), |batch, threads| batch.threads(threads as usize))
    }
}

/// Some tables, each with its file if it was asked for.
pub(in crate::cli) type Tables<'a> = Vec<(Table, &'a Option<PathBuf>)>;

#[derive(Args)]
#[command(next_help_heading = OUTPUTS)]
pub(in crate::cli) struct HistogramArgs {
    /// Write the histogram, with a row for each bin
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write the mean and other statistics of each combination of rules and strategy
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
}

impl HistogramArgs {
    pub fn tables(&self) -> Tables<'_> {
        vec![(Table::Csv, &self.csv), (Table::Summary, &self.summary)]
    }
}

#[derive(Args)]
#[command(next_help_heading = OUTPUTS)]
pub(in crate::cli) struct RivalArgs {
    /// Write the strategies, best first, each with the range of ranks that the tests allow
    #[arg(long, value_name = "FILE")]
    ranking: Option<PathBuf>,
    /// Write the paired test of each pair of strategies
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// Write each pair's chances of winning a two-player game
    #[arg(long, value_name = "FILE")]
    duels: Option<PathBuf>,
}

impl RivalArgs {
    pub fn tables(&self) -> Tables<'_> {
        vec![
            (Table::Ranking, &self.ranking),
            (Table::Pairs, &self.pairs),
            (Table::Duels, &self.duels),
        ]
    }
}

#[derive(Args)]
#[command(next_help_heading = OUTPUTS)]
pub(in crate::cli) struct WholeReportArgs {
    /// Write the whole report as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the whole report with its plots as one page, to open in a browser
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Give that page this heading
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Replace a file that holds other results without keeping a backup
    #[arg(long)]
    pub overwrite: bool,
}
