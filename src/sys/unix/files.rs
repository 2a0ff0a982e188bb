//! The parts of writing a file that only Unix has.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::io::Errno;

pub(in crate::sys) const NULL_DEVICE: &str = "/dev/null";
pub(in crate::sys) const STDOUT_NAMES: &[&str] =
    &["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];

/// Without the buffer of [`io::Stdout`].
pub(in crate::sys) fn stdout() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// Whether it can only be written to, and not replaced: a pipe, a device, or an open descriptor.
pub(in crate::sys) fn is_stream(path: &Path, opened: &File) -> io::Result<bool> {
    let is_descriptor =
        ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|folder| path.starts_with(folder));
    Ok(is_descriptor || !opened.metadata()?.is_file())
}

/// Whether `path` still names this file.
pub(in crate::sys) fn is_named(file: &File, path: &Path) -> bool {
    let identity = |file: fs::Metadata| (file.dev(), file.ino());
    file.metadata()
        .is_ok_and(|file| fs::symlink_metadata(path).map(identity).ok() == Some(identity(file)))
}

/// Makes what was written outlast a power cut, as far as the file system can.
pub(in crate::sys) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that is `F_FULLFSYNC`, which network drives refuse. They do take `fsync`.
    #[cfg(target_vendor = "apple")]
    let synced = synced.or_else(|_| rustix::fs::fsync(file).map_err(io::Error::from));
    let is_unsupported = |error: &io::Error| {
        matches!(Errno::from_io_error(error), Some(Errno::NOTSUP | Errno::INVAL | Errno::NOSYS))
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// The same for a new name in a folder.
pub(in crate::sys) fn sync_folder(folder: &Path) {
    let _unsupported = File::open(folder).and_then(|folder| sync(&folder));
}

/// Fails as a rename onto this regular file would, but leaves it as it is. `spare` is an unused
/// name beside it.
pub(in crate::sys) fn check_replaceable(file: &Path, spare: &Path) -> io::Result<()> {
    // Linux asks whether a name may be removed, as another user's in /tmp may not, before it
    // notices that this one is no folder.
    if let Err(error) = fs::remove_dir(file)
        && error.kind() == ErrorKind::PermissionDenied
    {
        return Err(error);
    }
    // A file that is mounted on its own, as into a container, can be neither linked nor replaced.
    match fs::hard_link(file, spare) {
        Ok(()) => fs::remove_file(spare),
        Err(error) if error.kind() == ErrorKind::CrossesDevices && is_mount_point(file) => {
            Err(io::Error::other("it is a mount point, which cannot be replaced: mount its folder"))
        }
        Err(_) => Ok(()),
    }
}

/// A union of file systems may refuse a link in the same words, and yet allow a rename.
fn is_mount_point(file: &Path) -> bool {
    let mounts = fs::read_to_string("/proc/self/mounts").unwrap_or_default();
    let name = file.to_string_lossy().replace(' ', "\\040");
    mounts.lines().any(|mount| mount.split(' ').nth(1) == Some(&name))
}
