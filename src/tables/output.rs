//! Where a table goes: standard output, a pipe or device, or a file that is replaced whole.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::error::{Error, Result};

pub(crate) struct Output {
    /// As the user gave it.
    pub name: PathBuf,
    target: Target,
}

enum Target {
    Stream(File),
    /// With its links resolved, so that a link is written through and not replaced.
    File(PathBuf),
}

/// What is left to do once everything is written.
pub(super) struct Commit(Option<(TempPath, PathBuf)>);

impl Output {
    pub fn is_stdout(path: &Path) -> bool {
        ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
    }

    /// What `path` stands for, so that two names for one file can be told.
    pub fn identity(path: &Path) -> PathBuf {
        if Self::is_stdout(path) {
            "-".into()
        } else {
            resolve(path).unwrap_or_else(|_| path.into())
        }
    }

    /// Makes sure that `path` can be written, without touching a file that is there.
    pub fn open(path: &Path) -> Result<Self> {
        let target = Self::target(path).map_err(|source| cannot_write(path, source))?;
        Ok(Self { name: path.into(), target })
    }

    fn target(path: &Path) -> io::Result<Target> {
        if Self::is_stdout(path) {
            return Ok(Target::Stream(io::stdout().as_fd().try_clone_to_owned()?.into()));
        }
        let is_descriptor =
            ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|folder| path.starts_with(folder));
        match OpenOptions::new().append(true).open(path) {
            Ok(file) if is_descriptor || !file.metadata()?.is_file() => {
                return Ok(Target::Stream(file));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let path = resolve(path)?;
        draft_beside(&path)?.close()?;
        Ok(Target::File(path))
    }

    /// Whether it can be written again and again, and read back.
    pub fn is_file(&self) -> bool {
        matches!(self.target, Target::File(_))
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = self.begin().and_then(|(file, commit)| {
            let mut out = BufWriter::with_capacity(1 << 16, &file);
            contents(&mut out)?;
            out.flush()?;
            commit.finish(&file)
        });
        written.map_err(|source| self.error(source))
    }

    pub(super) fn begin(&self) -> io::Result<(File, Commit)> {
        match &self.target {
            Target::Stream(stream) => Ok((stream.try_clone()?, Commit(None))),
            Target::File(path) => {
                let (file, draft) = draft_beside(path)?.into_parts();
                Ok((file, Commit(Some((draft, path.clone())))))
            }
        }
    }

    pub(super) fn error(&self, source: io::Error) -> Error {
        match source.kind() {
            // Only the reader of standard output may leave without that being a failure.
            ErrorKind::BrokenPipe if !Self::is_stdout(&self.name) => {
                cannot_write(&self.name, io::Error::other("its reader has gone"))
            }
            _ => cannot_write(&self.name, source),
        }
    }
}

impl Commit {
    pub fn finish(self, written: &File) -> io::Result<()> {
        let Some((draft, path)) = self.0 else { return Ok(()) };
        written.sync_all()?;
        draft.persist(&path)?;
        // This makes the new name outlast a power cut, on the file systems that can do it.
        let _unsupported = path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

fn cannot_write(path: &Path, source: io::Error) -> Error {
    match Output::is_stdout(path) {
        true => source.into(),
        false => Error::io(format_args!("cannot write {}", path.display()), source),
    }
}

/// The absolute path without links, also of a file that does not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let named =
            path.file_name().filter(|_| !path.as_os_str().as_encoded_bytes().ends_with(b"/"));
        let (folder, name) = path.parent().zip(named).ok_or(ErrorKind::IsADirectory)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("too many links"))
}

/// An empty file in the same folder, with the permissions that `path` has or would get.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".rollcast-").suffix(".tmp").permissions(Permissions::from_mode(0o666));
    // The crate's message would name the draft, which means nothing to the user.
    let draft = builder.tempfile_in(path.parent().unwrap_or(path)).map_err(|error| error.kind())?;
    if let Ok(existing) = fs::metadata(path) {
        let _unsupported = draft.as_file().set_permissions(existing.permissions());
    }
    Ok(draft)
}
