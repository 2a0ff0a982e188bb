//! Adding histogram files up.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Ledger, Setup, read_file};
use crate::error::{Error, Result};

pub(crate) fn merge(files: &[PathBuf], warn: fn(String)) -> Result<Ledger> {
    let mut merged: Option<Ledger> = None;
    let mut origins: BTreeMap<Setup, Vec<(Range<u64>, &Path)>> = BTreeMap::new();
    for file in files {
        let ledger = read_file(file, warn)?;
        let merged = merged.get_or_insert_with(|| Ledger::new(ledger.kind));
        if merged.kind != ledger.kind {
            let (first, this) = (files[0].display(), file.display());
            let holds = format!("{first} holds {} and {this} holds {}", merged.kind, ledger.kind);
            return Err(Error::Failed(format!("{holds}: a file holds one game")));
        }
        for (setup, run) in ledger.runs() {
            let origins = origins.entry(setup.clone()).or_default();
            if let Err(twice) = merged.add(setup, run.games.clone(), run.histogram.clone()) {
                let origin = origins.iter().find(|(games, _)| games.contains(&twice.0));
                let both = format!(
                    "{} and {}",
                    origin.map_or(&**file, |origin| origin.1).display(),
                    file.display()
                );
                let game = format!("game {} of {}", twice.0, setup.describe());
                return Err(Error::Failed(format!("{both} overlap: both hold {game}")));
            }
            origins.push((run.games.clone(), file));
        }
    }
    merged.ok_or_else(|| Error::Invalid("no file was named".into()))
}
