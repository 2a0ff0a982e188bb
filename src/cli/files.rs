//! `merge` and `report`.

use super::args::{MergeArgs, ReportArgs};
use super::laws::Laws;
use super::outputs::{Outputs, worst};
use super::report::Report;
use super::warn;
use crate::error::{Error, Result};
use crate::tables::{self, Findings, Ledger, Output, columns};

pub(super) fn merge(args: &MergeArgs) -> Result<()> {
    let output = Output::open(&args.csv)?;
    let ledger = tables::merge(&args.files, warn)?;
    warn_of_gaps(&ledger);
    output.write(|out| columns::write_ledger(&ledger, out))
}

pub(super) fn report(args: &ReportArgs) -> Result<()> {
    let outputs = Outputs::open(&args.outputs, &[("pairs", &args.pairs)], &args.files)?;
    let ledger = tables::merge(&args.files, warn)?;
    warn_of_gaps(&ledger);
    let findings = Findings::of(&ledger)?;
    if findings.entries.is_empty() {
        return Err(Error::Failed("there are no games in these files to report on".into()));
    }
    if args.pairs.is_some() && findings.pairs.is_empty() {
        return Err(Error::Failed(
            "--pairs needs the paired differences that compare writes, and these files have none"
                .into(),
        ));
    }
    let tables = [
        outputs.write("csv", |out| columns::write_ledger(&ledger, out)),
        outputs.write_findings(&findings),
    ];
    let laws = Laws::of(&findings, &[], args.check, 0.0, None)?;
    let report = Report { findings: &findings, laws: &laws, contenders: &[], batch: None };
    worst(tables.into_iter().chain([report.deliver(&outputs)]))
}

fn warn_of_gaps(ledger: &Ledger) {
    const MOST_NAMED: usize = 20;
    let mut gaps = ledger.gaps();
    for (setup, gap) in gaps.by_ref().take(MOST_NAMED) {
        warn(format!(
            "gap: games {} to {} are missing ({})",
            gap.start,
            gap.end - 1,
            setup.describe()
        ));
    }
    if let more @ 1.. = gaps.count() {
        warn(format!("and {more} more gaps"));
    }
}
