//! The output flags of a command, checked before any work is done.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::args::OutputArgs;
use crate::error::{Error, Result};
use crate::tables::{Findings, Output, columns};
use crate::value::Record;

/// The tables that were asked for, by flag.
pub(super) struct Outputs(Vec<(&'static str, Output)>);

impl Outputs {
    /// Only `--csv` may replace one of the `inputs`, since it alone keeps all that they hold.
    pub fn open(
        common: &OutputArgs,
        more: &[(&'static str, &Option<PathBuf>)],
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let common = [("csv", &common.csv), ("summary", &common.summary), ("json", &common.json)];
        let given =
            common.iter().chain(more).filter_map(|(flag, path)| Some((*flag, path.as_deref()?)));
        let given: Vec<_> =
            given.map(|(flag, path)| (flag, path, Output::identity(path))).collect();
        let inputs: Vec<_> = inputs
            .iter()
            .filter(|input| *input != "-")
            .map(|input| Output::identity(input))
            .collect();
        for (at, (flag, path, identity)) in given.iter().enumerate() {
            let clash = match given[..at].iter().find(|other| other.2 == *identity) {
                _ if identity == Path::new("/dev/null") => continue,
                Some((other, ..)) => {
                    format!("--{other} writes there too; give each output its own file")
                }
                None if *flag != "csv" && inputs.contains(identity) => {
                    "that would overwrite an input".into()
                }
                None => continue,
            };
            return Err(Error::setting(flag, path.display(), clash));
        }
        let opened = given.into_iter().map(|(flag, path, _)| Ok((flag, Output::open(path)?)));
        opened.collect::<Result<_>>().map(Self)
    }

    pub fn get(&self, flag: &str) -> Option<&Output> {
        self.0.iter().find(|output| output.0 == flag).map(|output| &output.1)
    }

    /// A table on standard output is there alone.
    pub fn leave_room_for_report(&self) -> bool {
        !self.0.iter().any(|(_, output)| Output::is_stdout(&output.name))
    }

    /// Writes the table of this flag, if it was asked for.
    pub fn write(
        &self,
        flag: &str,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.get(flag).map_or(Ok(()), |output| output.write(contents))
    }

    pub fn write_rows(&self, flag: &str, rows: impl IntoIterator<Item = Record>) -> Result<()> {
        self.write(flag, |out| columns::write_csv(rows, out))
    }

    pub fn write_findings(&self, findings: &Findings) -> Result<()> {
        let summary = self.write_rows("summary", columns::summaries(findings));
        worst([summary, self.write_rows("pairs", findings.pairs.iter().map(columns::pair))])
    }
}

/// The first failure among steps that were all tried, so that one cannot cost the others their
/// work. A reader who has left is the least of failures.
pub(super) fn worst(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    results
        .into_iter()
        .filter_map(Result::err)
        .min_by_key(Error::is_broken_pipe)
        .map_or(Ok(()), Err)
}
