//! Where a table goes: standard output, a pipe or device, or a file that is replaced atomically, by
//! renaming a finished draft onto it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::claim::Claim;
use super::platform::files;
use super::pump::Pump;
use crate::error::{Error, Result};
use crate::stop::Stop;

/// File systems allow names of 255 bytes, and the backup's number must fit.
const LONGEST_BACKUP_STEM: usize = 245;

pub(crate) struct Output {
    /// As the user gave it.
    pub name: PathBuf,
    target: Target,
}

enum Target {
    Stream(File),
    File(Claim),
}

/// An output that is being written. A file stays as it was unless this is committed.
pub(crate) struct Draft<'a> {
    output: &'a Output,
    file: File,
    pump: Pump,
}

impl Output {
    pub fn is_stdout(path: &Path) -> bool {
        files::STDOUT_NAMES.iter().any(|name| path == Path::new(name))
    }

    /// Whether what is written there is thrown away.
    pub fn is_null(path: &Path) -> bool {
        path.as_os_str().eq_ignore_ascii_case(files::NULL_DEVICE)
            || Self::identity(path) == Path::new(files::NULL_DEVICE)
    }

    /// What `path` stands for, so that two names for one file can be told.
    pub fn identity(path: &Path) -> PathBuf {
        if Self::is_stdout(path) {
            "-".into()
        } else {
            resolve(path).unwrap_or_else(|_| path.into())
        }
    }

    /// Makes sure that `path` can be written, without touching a file that is there. No other run
    /// can then open that file.
    pub fn open(path: &Path) -> Result<Self> {
        let target = Self::target(path).map_err(|source| cannot_write(path, source))?;
        Ok(Self { name: path.into(), target })
    }

    fn target(path: &Path) -> io::Result<Target> {
        if Self::is_stdout(path) {
            return files::stdout().map(Target::Stream);
        }
        match OpenOptions::new().append(true).open(path) {
            Ok(file) if files::is_stream(path, &file)? => return Ok(Target::Stream(file)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        Claim::new(resolve(path)?).map(Target::File)
    }

    /// The regular file that it replaces, which can be written again and again, and read back.
    pub fn file(&self) -> Option<&Path> {
        if let Target::File(claim) = &self.target { Some(&claim.target) } else { None }
    }

    /// Once `stop` is requested, it gives up on a reader who has stalled.
    pub fn begin(&self, stop: &Stop) -> Result<Draft<'_>> {
        let begin = || {
            let (file, gives_up_on) = match &self.target {
                Target::Stream(stream) => {
                    // Standard output may be a file on a slow disk, which has no reader to stall.
                    let has_reader = !stream.metadata().is_ok_and(|kind| kind.is_file());
                    (stream.try_clone()?, has_reader.then(|| stop.clone()))
                }
                Target::File(claim) => (claim.create_draft()?, None),
            };
            Ok(Draft { output: self, pump: Pump::start(file.try_clone()?, gives_up_on)?, file })
        };
        begin().map_err(|source| cannot_write(&self.name, source))
    }

    /// A whole draft.
    pub fn write(
        &self,
        stop: &Stop,
        contents: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Draft<'_>> {
        let mut draft = self.begin(stop)?;
        draft.append(|out| contents(out).and_then(|()| out.flush()))?;
        Ok(draft)
    }

    /// Gives the file that is there the first free name of `FILE.~1~`, `FILE.~2~` and so on, as well
    /// as or instead of its own. Returns that name.
    pub fn back_up(&self) -> Result<PathBuf> {
        let file = self.file().unwrap_or(&self.name);
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let stem = match name.floor_char_boundary(LONGEST_BACKUP_STEM) {
            end if end < name.len() => file.with_file_name(&name[..end]),
            _ => file.into(),
        };
        let mut names = (1u64..).map(|number| stem.with_added_extension(format!("~{number}~")));
        let backup = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        // With a link there is no moment without the file.
        let kept = fs::hard_link(file, &backup).or_else(|_| fs::rename(file, &backup));
        kept.map_err(|source| {
            Error::io(format_args!("cannot back up {}", self.name.display()), source)
        })?;
        Ok(backup)
    }
}

impl Draft<'_> {
    pub fn append(
        &mut self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        contents(&mut self.pump).map_err(|source| cannot_write(&self.output.name, source))
    }

    /// The hidden file that holds the draft of a regular file.
    pub fn path(&self) -> Option<&Path> {
        if let Target::File(claim) = &self.output.target { Some(&claim.draft) } else { None }
    }

    pub fn commit(&mut self) -> Result<()> {
        let committed = self.pump.flush().and_then(|()| match &self.output.target {
            Target::Stream(_) => Ok(()),
            Target::File(claim) => files::sync(&self.file).and_then(|()| claim.replace_by_draft()),
        });
        committed.map_err(|source| cannot_write(&self.output.name, source))
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if let Target::File(claim) = &self.output.target {
            claim.remove_draft();
        }
    }
}

fn cannot_write(path: &Path, source: io::Error) -> Error {
    let action = format!("cannot write {}", path.display());
    match source.kind() {
        _ if Output::is_stdout(path) => source.into(),
        // Only the reader of standard output may leave without that being a failure.
        ErrorKind::BrokenPipe => {
            Error::io(action, io::Error::new(ErrorKind::ConnectionAborted, "its reader has gone"))
        }
        _ => Error::io(action, source),
    }
}

/// The absolute path without links, also of a file that does not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        let name = path.file_name().filter(|_| !ends_in_separator);
        let (folder, name) = path.parent().zip(name).ok_or(ErrorKind::IsADirectory)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            // Where letter case tells no files apart, this finds the spelling of one that is there.
            Err(_) => {
                return path.canonicalize().or_else(|_| Ok(folder.canonicalize()?.join(name)));
            }
        }
    }
    Err(io::Error::other("too many links"))
}
