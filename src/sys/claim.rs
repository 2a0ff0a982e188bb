//! The sole right to replace a file, by an advisory lock on a hidden file beside it.
//!
//! The system lifts the lock when its holder ends, however that happens. The lock file names the
//! holder's draft, so that the next holder can clear away what a killed one left.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::platform::files;
use crate::rng::mix;

/// The lock files and drafts of this process.
static SCRATCH_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn scratch_files() -> MutexGuard<'static, Vec<PathBuf>> {
    SCRATCH_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For an exit that runs no destructors. None can be made afterwards.
pub(crate) fn remove_scratch_files() {
    let paths = scratch_files();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    std::mem::forget(paths);
}

pub(super) struct Claim {
    /// The file that may be replaced. Its links are resolved, so that a link is written through.
    pub target: PathBuf,
    pub draft: PathBuf,
    /// `None` on a file system without locks.
    lock: Option<(PathBuf, File)>,
}

impl Claim {
    /// Also makes sure that the file can be replaced, without touching it.
    pub fn new(target: PathBuf) -> io::Result<Self> {
        let name = target.file_name().unwrap_or_default().as_encoded_bytes();
        let tag = name.iter().fold(0, |hash, &byte| mix(hash ^ u64::from(byte)));
        let beside = |number: u64, ending| {
            target.with_file_name(format!(".rollcast-{number:016x}.{ending}"))
        };
        let (lock_path, ours) = (beside(tag, "lock"), RandomState::new().hash_one(0));
        let (draft, spare) = (beside(ours, "tmp"), beside(ours, "try"));
        let mut lock = {
            let mut scratch_files = scratch_files();
            let lock = lock(&lock_path)?;
            scratch_files.extend([draft.clone(), spare.clone()]);
            scratch_files.extend(lock.as_ref().map(|_| lock_path.clone()));
            lock
        };
        if let Some(lock) = &mut lock {
            let mut theirs = [0; 8];
            if lock.read_exact(&mut theirs).is_ok() {
                let _never_made = fs::remove_file(beside(u64::from_le_bytes(theirs), "tmp"));
            }
            let _only_tidiness_is_lost =
                lock.rewind().and_then(|()| lock.write_all(&ours.to_le_bytes()));
        }
        let claim = Self { target, draft, lock: lock.map(|file| (lock_path, file)) };
        drop(claim.create_draft()?);
        fs::rename(&claim.draft, &spare)?;
        fs::remove_file(&spare)?;
        if claim.target.is_file() {
            files::check_replaceable(&claim.target, &spare)?;
        }
        Ok(claim)
    }

    /// An empty file in the same folder, with the permissions that the target has or would get.
    pub fn create_draft(&self) -> io::Result<File> {
        let _not_while_exiting = scratch_files();
        self.remove_draft();
        let draft = File::create_new(&self.draft)?;
        if let Ok(target) = fs::metadata(&self.target) {
            let _unsupported = draft.set_permissions(target.permissions());
        }
        Ok(draft)
    }

    pub fn remove_draft(&self) {
        let _never_made = fs::remove_file(&self.draft);
    }

    pub fn replace_by_draft(&self) -> io::Result<()> {
        // On Windows a virus scanner holds a new file for a moment, and then no rename works.
        const PAUSES_IN_MS: [u64; 5] = [10, 50, 150, 300, 500];
        let mut pauses = PAUSES_IN_MS.into_iter();
        while let Err(error) = fs::rename(&self.draft, &self.target) {
            std::thread::sleep(Duration::from_millis(pauses.next().ok_or(error)?));
        }
        self.target.parent().into_iter().for_each(files::sync_folder);
        Ok(())
    }
}

/// The locked file, or `None` where there are no locks.
fn lock(path: &Path) -> io::Result<Option<File>> {
    // Its last holder may remove it between our opening and locking it.
    for _ in 0..10 {
        let opened =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        // One that another user left can still be locked.
        let file = opened.or_else(|error| File::open(path).map_err(|_| error))?;
        match file.try_lock() {
            Ok(()) if files::is_named(&file, path) => return Ok(Some(file)),
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::other("another run is writing to it"));
            }
            Err(TryLockError::Error(_)) => break,
        }
    }
    let _not_ours_to_remove = fs::remove_file(path);
    Ok(None)
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut scratch_files = scratch_files();
        self.remove_draft();
        let lock_path = self.lock.as_ref().map(|(path, _)| path);
        lock_path.into_iter().for_each(|path| drop(fs::remove_file(path)));
        scratch_files
            .retain(|path| path.file_stem() != self.draft.file_stem() && Some(path) != lock_path);
    }
}
