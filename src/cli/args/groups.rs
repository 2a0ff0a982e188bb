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
    /// Built-in strategies (listed below) or bots [default: the bots, else hunt; in compare, the bots and the fast built-ins]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Add a strategy that is another program; COMMAND is split into words and run without a shell
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,
    /// Add the bots of a file, one NAME=COMMAND a line; without --strategy, only these play
    #[arg(long, value_name = "FILE")]
    bots: Option<PathBuf>,
    /// Make a bot for each value of a list or a range such as 2..10:2, with {VAR} replaced by it in the name and the command
    #[arg(short = 'L', long, value_names = ["VAR", "A,B,..."], num_args = 2, allow_hyphen_values = true)]
    parameter_list: Vec<String>,
    /// How long a bot may take over each answer [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    bot_timeout: Option<Duration>,
    /// How long a bot may think in a whole game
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
    /// Games for each combination, as 1000000, 1e9, 250k, 5M or 2G [default: 1M, or 1000 in review; fewer for slow strategies]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    games: Option<u64>,
    /// The same seed gives the same games [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = values::index)]
    seed: Option<u64>,
    /// The index of the first game
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::index)]
    first: u64,
    /// Stop once every headline 95% interval is within +-E; -n is then the cap
    #[arg(long, value_name = "E", value_parser = values::precision)]
    precision: Option<f64>,
    /// What a bot's failure does: stop the batch, or forfeit that game, which then costs the whole board
    #[arg(long, value_name = "ACTION", default_value = "stop", ignore_case = true)]
    pub on_failure: OnFailure,
    #[command(flatten)]
    pub work: WorkArgs,

    /// Test only the pairs with this strategy; another's gain is its shots minus that one's
    #[arg(long, value_name = "NAME", help_heading = GATE)]
    baseline: Option<String>,
    /// Play until a gain of LOW or less (status 3) is told from one of HIGH or more (status 0); -n is then the cap (status 4)
    #[arg(long, value_name = "LOW,HIGH", value_parser = values::bounds, allow_hyphen_values = true, help_heading = GATE)]
    sprt: Option<[f64; 2]>,

    /// A row for each game, streamed
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    per_game: Option<PathBuf>,
    /// A row for each shot, streamed; in review with its cost
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    moves: Option<PathBuf>,
    /// A row for each forfeited game, with the reason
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
    /// Worker threads [default: the cores that the process may use]
    #[arg(short = 'j', long, value_name = "T", value_parser = whole(1..=MOST_THREADS))]
    threads: Option<u64>,
    /// Progress on standard error; auto is a bar on a terminal, and lines suits job logs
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
    /// The histogram: a row for each bin
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// A row for each combination of rules and strategy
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
    /// A row for each strategy, best first, with the ranks that the tests allow
    #[arg(long, value_name = "FILE")]
    ranking: Option<PathBuf>,
    /// A row for each pair of strategies, with its paired test
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// A row for each pair: the chance of winning a two-player game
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
    /// The whole report as data
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// The whole report as one page, to open in a browser
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// The heading of that page
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Keep no backup of a file that holds other results
    #[arg(long)]
    pub overwrite: bool,
}
