//! Adding histogram files up.

use std::path::{Path, PathBuf};

use super::file::Overlap;
use super::read::read_either;
use super::single_games::SingleGames;
use super::{Contrast, HistogramFile};
use crate::error::{Error, Notice, Notify, Result};
use crate::text::list;

impl HistogramFile {
    /// Reads these files and adds them up, as `rollcast merge` does. `-` is standard input. It warns
    /// of games that are missing between others, and an error names the files that are to blame.
    pub fn sum_of(paths: &[PathBuf], notify: Notify) -> Result<Self> {
        let sum = sum_of(paths, &mut |path| read_either(path, None, notify))?;
        warn_of_gaps(&sum, notify);
        Ok(sum)
    }

    /// The games of both. It fails if they are of different games, or if a game is in both.
    pub fn merge(mut self, other: Self) -> Result<Self> {
        if self.game != other.game {
            return Err(other_games([&"one", &"the other"], [&self, &other]));
        }
        self.groups.extend(other.groups);
        Self::of(self.game, self.groups).map_err(|twice| overlap("the files", &twice))
    }
}

fn other_games(names: [&dyn std::fmt::Display; 2], files: [&HistogramFile; 2]) -> Error {
    let ([a, b], [of_a, of_b]) = (names, files.map(|file| file.game));
    Error::Failed(format!("{a} holds {of_a} and {b} holds {of_b}: a file holds one game"))
}

fn overlap(files: &str, Overlap(setup, game): &Overlap) -> Error {
    Error::Failed(format!("{files} overlap: both hold game {game} of {setup}"))
}

/// Reads and adds up files, some of which may be tables of single games, whose strategies are then paired.
pub(super) fn pair_files(
    paths: &[PathBuf],
    notify: Notify,
) -> Result<(HistogramFile, Vec<Contrast>)> {
    let mut singles = SingleGames::default();
    let mut sum = sum_of(paths, &mut |path| read_either(path, Some(&mut singles), notify))?;
    let (groups, contrasts) = singles.into_groups().map_err(Error::Failed)?;
    if !groups.is_empty() {
        sum.groups.extend(groups);
        let both = |twice| overlap("a histogram and a table of single games", &twice);
        sum = HistogramFile::of(sum.game, sum.groups).map_err(both)?;
    }
    warn_of_gaps(&sum, notify);
    Ok((sum, contrasts))
}

fn warn_of_gaps(sum: &HistogramFile, notify: Notify) {
    const MOST_NAMED: usize = 20;
    let mut gaps = sum.gaps();
    for (setup, gap) in gaps.by_ref().take(MOST_NAMED) {
        let (first, last) = (gap.start, gap.end - 1);
        notify(Notice::Warning(format!("gap: games {first} to {last} are missing ({setup})")));
    }
    if let more @ 1.. = gaps.count() {
        notify(Notice::Warning(format!("and {more} more gaps")));
    }
}

fn sum_of(
    paths: &[PathBuf],
    read: &mut dyn FnMut(&Path) -> Result<HistogramFile>,
) -> Result<HistogramFile> {
    let (first, others) = paths.split_first().ok_or(Error::Invalid("no file was named".into()))?;
    let mut sum = read(first)?;
    if others.is_empty() {
        return Ok(sum);
    }
    // For each group that was read: the hash of its setup, its games, and its file.
    let origins_of = |file: &HistogramFile, path| -> Vec<_> {
        let groups = file.groups.iter();
        groups.map(|group| (group.setup.fingerprint(), group.games(), path)).collect()
    };
    let (mut origins, mut settled) = (origins_of(&sum, first), sum.groups.len());
    for (number, path) in (1..).zip(others) {
        let file = read(path)?;
        if file.game != sum.game {
            return Err(other_games([&first.display(), &path.display()], [&sum, &file]));
        }
        origins.extend(origins_of(&file, path));
        sum.groups.extend(file.groups);
        // Joining groups whenever they have doubled bounds the memory, at little cost in time.
        if sum.groups.len() >= 2 * settled || number == others.len() {
            sum = HistogramFile::of(sum.game, sum.groups).map_err(|twice| {
                let hash = twice.0.fingerprint();
                let holders =
                    origins.iter().filter(|one| one.0 == hash && one.1.contains(&twice.1));
                overlap(&list(holders.take(2).map(|one| one.2.display()), " and "), &twice)
            })?;
            settled = sum.groups.len();
        }
    }
    Ok(sum)
}
