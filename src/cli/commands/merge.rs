//! `merge`: adds histogram files up.

use std::path::PathBuf;

use crate::cli::args::MergeArgs;
use crate::cli::outputs::{Outputs, Precautions, Replacement, Table};
use crate::cli::terminal::warn;
use crate::cli::{Result, interrupts};
use crate::export::csv;
use crate::results::{HistogramFile, merge_files};
use crate::stop::Stop;

pub(super) fn merge(args: &MergeArgs) -> Result<()> {
    interrupts::clean_up_on_signals()?;
    let precautions =
        Precautions { overwrites: args.overwrite, resumes: false, inputs: &args.files };
    let outputs = Outputs::open(
        &[(Table::Histogram, &Some(args.csv.clone()))],
        precautions,
        &Stop::default(),
    )?;
    write_sum(&sum_of(&args.files)?, &outputs)
}

/// It warns of gaps.
pub(super) fn sum_of(files: &[PathBuf]) -> Result<HistogramFile> {
    const MOST_NAMED: usize = 20;
    let sum = merge_files(files, warn)?;
    let mut gaps = sum.gaps();
    for (setup, gap) in gaps.by_ref().take(MOST_NAMED) {
        warn(format!("gap: games {} to {} are missing ({setup})", gap.start, gap.end - 1));
    }
    if let more @ 1.. = gaps.count() {
        warn(format!("and {more} more gaps"));
    }
    Ok(sum)
}

pub(super) fn write_sum(sum: &HistogramFile, outputs: &Outputs) -> Result<()> {
    outputs.write(Table::Histogram, Replacement::Sum(sum), &mut |out| {
        csv::write_histograms(sum.game, sum.groups(), out)
    })
}
