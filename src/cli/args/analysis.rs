//! The flags of the commands that are about hunters and hiders.

use std::path::PathBuf;

use clap::Args;

use super::values::{self, whole};
use super::{GateArgs, OUTPUTS, OutputArgs, RuleArgs, StrategyArgs, WorkArgs};
use crate::battleships::analysis::worst;
use crate::engine::{INDEX_LIMIT, Precision};

#[derive(Args)]
pub(in crate::cli) struct ReviewArgs {
    /// The game
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// Review this one game instead, such as 'e5 miss, f6 hit, f7 sunk 2'
    #[arg(long, value_name = "SHOTS", conflicts_with_all = ["games", "seed", "first", "precision", "baseline", "pairs"])]
    pub shots: Option<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub strategies: StrategyArgs,

    /// Games for each strategy [default: 1000, fewer for slow strategies]
    #[arg(short = 'n', long, value_name = "N", value_parser = whole(1..=INDEX_LIMIT), help_heading = "Batch")]
    pub games: Option<u64>,
    /// The same seed gives the same games [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = whole(0..=INDEX_LIMIT - 1), help_heading = "Batch")]
    pub seed: Option<u64>,
    /// The index of the first game
    #[arg(long, value_name = "I", default_value = "0", value_parser = whole(0..=INDEX_LIMIT - 1), help_heading = "Batch")]
    pub first: u64,
    /// Stop once the adjusted mean, or each difference, is within +-E; -n is then the cap
    #[arg(long, value_name = "E", value_parser = values::precision, help_heading = "Batch")]
    pub precision: Option<Precision>,
    #[command(flatten)]
    pub work: WorkArgs,
    #[command(flatten)]
    pub gate: GateArgs,

    /// A row for each strategy
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub summary: Option<PathBuf>,
    /// A row for each pair of strategies, on the adjusted shots
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub pairs: Option<PathBuf>,
    /// A row for each of the costliest shots, worst first
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub mistakes: Option<PathBuf>,
    #[command(flatten)]
    pub whole: super::WholeReportArgs,
}

#[derive(Args)]
pub(in crate::cli) struct AdviseArgs {
    /// The game
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// The shots so far, in order, such as 'e5 miss, f6 hit, f7 sunk 2' [default: none]
    #[arg(long, value_name = "SHOTS", conflicts_with = "board")]
    pub shots: Option<String>,
    /// Or the board: X is a hit, . a miss and ? an untried cell; - is standard input
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// A row for each cell: its chance of a ship
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub heatmap: Option<PathBuf>,
    #[command(flatten)]
    pub whole: super::WholeReportArgs,
}

#[derive(Args)]
pub(in crate::cli) struct WorstArgs {
    /// The game
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// The games of the search [default: 1M, fewer for slow strategies]
    #[arg(short = 'n', long, value_name = "N", value_parser = whole(1..=worst::MOST_GAMES))]
    pub games: Option<u64>,
    /// How many layouts to report
    #[arg(long, value_name = "K", default_value = "10", value_parser = whole(1..=1000))]
    pub keep: u64,
    /// The same seed finds the same layouts [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = whole(0..=INDEX_LIMIT - 1))]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub strategies: StrategyArgs,
    #[command(flatten)]
    pub work: WorkArgs,
    #[command(flatten)]
    pub outputs: OutputArgs,
    /// The layouts, worst first, as --layouts reads them
    #[arg(long, value_name = "FILE", help_heading = OUTPUTS)]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub(in crate::cli) struct LayoutsArgs {
    /// The game
    #[arg(value_parser = ["battleships"])]
    game: String,
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value = "10", value_parser = whole(1..=INDEX_LIMIT))]
    pub games: u64,
    /// The seed of the batch [default: drawn at random, and shown]
    #[arg(long, value_name = "S", value_parser = whole(0..=INDEX_LIMIT - 1))]
    pub seed: Option<u64>,
    /// The index of the first game
    #[arg(long, value_name = "I", default_value = "0", value_parser = whole(0..=INDEX_LIMIT - 1))]
    pub first: u64,
    #[command(flatten)]
    pub rules: RuleArgs,
}
