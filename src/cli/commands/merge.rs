//! `merge`: adds histogram files up.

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
    let sum = merge_files(&args.files, warn)?;
    warn_of_gaps(&sum);
    write_sum(&sum, &outputs)
}

pub(super) fn warn_of_gaps(sum: &HistogramFile) {
    const MOST_NAMED: usize = 20;
    let mut gaps = sum.gaps();
    for (setup, gap) in gaps.by_ref().take(MOST_NAMED) {
        warn(format!("gap: games {} to {} are missing ({setup})", gap.start, gap.end - 1));
    }
    if let more @ 1.. = gaps.count() {
        warn(format!("and {more} more gaps"));
    }
}

pub(super) fn write_sum(sum: &HistogramFile, outputs: &Outputs) -> Result<()> {
    outputs.write(Table::Histogram, Replacement::Sum(sum), &mut |out| {
        csv::write_histograms(sum.game, sum.groups(), out)
    })
}
