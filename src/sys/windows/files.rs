//! The parts of writing a file that only Windows has.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::path::{self, Component, Path, Prefix};

pub(in crate::sys) const NULL_DEVICE: &str = "NUL";
pub(in crate::sys) const STDOUT_NAMES: &[&str] = &["-"];

/// Without the buffer of [`io::Stdout`].
pub(in crate::sys) fn stdout() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

/// Whether it can only be written to, and not replaced: a device such as `NUL`, or a named pipe.
pub(in crate::sys) fn is_stream(path: &Path, opened: &File) -> io::Result<bool> {
    let is_device = matches!(
        path::absolute(path)?.components().next(),
        Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_))
    );
    Ok(is_device || !opened.metadata()?.is_file())
}

/// Whether `path` still names this file. One that was made anew has a later time of birth or change.
pub(in crate::sys) fn is_named(file: &File, path: &Path) -> bool {
    let times = |file: io::Result<std::fs::Metadata>| {
        file.ok().map(|file| (file.created().ok(), file.modified().ok()))
    };
    times(file.metadata()) == times(path.symlink_metadata())
}

/// Makes what was written outlast a power cut.
pub(in crate::sys) fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Windows has no way to ask for it. NTFS keeps a journal of names.
pub(in crate::sys) fn sync_folder(_: &Path) {}

/// Fails as a rename onto this regular file would, but leaves it as it is. That is so while another
/// program has it open without letting it be deleted.
pub(in crate::sys) fn check_replaceable(file: &Path, _spare: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE: u32 = 0x1_0000;
    File::options().access_mode(DELETE).open(file).map(drop)
}
