//! Locking and replacing files, as safely as the disk allows.
//!
//! Some disks, mostly network drives, offer no locks or no way to sync a file. There the work goes
//! on without that protection. Any other failure, such as a full or a broken disk, is an error.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// An exclusive lock on a file. It lasts until it is dropped or the process ends.
#[derive(Debug)]
pub struct FileLock {
    file: File,
    is_enforced: bool,
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing the file is not enough: each fork of this process holds the lock too.
        _ = self.file.unlock();
    }
}

impl FileLock {
    /// Locks the file at `path`, making it if need be.
    ///
    /// # Errors
    /// [`TryLockError::WouldBlock`] if somebody else holds the lock, or the disk's own error.
    pub fn try_acquire(path: &Path) -> Result<Self, TryLockError> {
        let file = open_lock_file(path).map_err(TryLockError::Error)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { file, is_enforced: true }),
            Err(TryLockError::Error(error)) if is_unsupported(&error) => {
                Ok(Self { file, is_enforced: false })
            }
            Err(error) => Err(error),
        }
    }

    /// Locks the file at `path`, making it if need be, and waits while somebody else holds it.
    ///
    /// # Errors
    /// If the file cannot be opened, or the disk fails.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let file = open_lock_file(path)?;
        match file.lock() {
            Ok(()) => Ok(Self { file, is_enforced: true }),
            Err(error) if is_unsupported(&error) => Ok(Self { file, is_enforced: false }),
            Err(error) => Err(error),
        }
    }

    /// Whether the lock keeps others out. On a disk without locks it does not.
    pub(crate) fn is_enforced(&self) -> bool {
        self.is_enforced
    }

    /// Whether `path` still leads to the locked file, and not to one that was made since.
    #[cfg(unix)]
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;

        match (self.file.metadata(), fs::metadata(path)) {
            (Ok(locked), Ok(found)) => locked.dev() == found.dev() && locked.ino() == found.ino(),
            _ => false,
        }
    }

    /// Whether `path` still leads to a file. This system does not tell which file is which.
    #[cfg(not(unix))]
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        self.file.metadata().is_ok() && path.exists()
    }
}

/// Makes a folder, and any that it lies in.
///
/// # Errors
/// If a file has its name, or the disk refuses.
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
        _ => error,
    })
}

fn open_lock_file(path: &Path) -> io::Result<File> {
    // Opening a named pipe would wait for ever.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("its lock is not a regular file"));
    }
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Puts `bytes` in the file at `path`, so that a crash leaves the old file or the new one.
///
/// The bytes are written to `temporary`, which must be in the same folder, synced and renamed.
///
/// # Errors
/// If the disk refuses. `path` then holds the old bytes or the new ones, and `temporary` is gone.
pub fn replace_file(path: &Path, temporary: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, temporary, bytes, |path| File::create_new(path))
}

/// Like [`replace_file`], for a file that only its owner may read. A profile holds secrets.
///
/// # Errors
/// As [`replace_file`].
pub fn replace_private_file(path: &Path, temporary: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, temporary, bytes, create_private_file)
}

/// Makes a new file that only its owner may read. On Windows it has the rights of its folder.
///
/// # Errors
/// If it exists, or the disk refuses.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

fn replace(
    path: &Path,
    temporary: &Path,
    bytes: &[u8],
    create: fn(&Path) -> io::Result<File>,
) -> io::Result<()> {
    // Whatever a crash left there is of no use; if it cannot go, `create_new` says so.
    let _ = fs::remove_file(temporary);
    let written = create(temporary).and_then(|file| write(file, bytes));
    let replaced = written.and_then(|()| fs::rename(temporary, path));
    if replaced.is_err() {
        let _ = fs::remove_file(temporary);
    }
    replaced?;
    sync_folder_of(path)
}

fn write(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    sync(&file)
}

/// Makes a rename survive a power cut. Only Unix offers a way to ask for that.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    // The parent of a bare file name is the empty path.
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    sync(&File::open(folder.unwrap_or(Path::new(".")))?)
}

fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that asks for more than `fsync`, and a network drive may offer only `fsync`.
    #[cfg(unix)]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        other => other,
    };
    match synced {
        Err(error) if is_unsupported(&error) => Ok(()),
        other => other,
    }
}

/// Whether the error of a lock or a sync says that the disk does not offer it.
fn is_unsupported(error: &io::Error) -> bool {
    error.kind() == ErrorKind::Unsupported
        || error.raw_os_error().is_some_and(|code| UNSUPPORTED_CODES.contains(&code))
}

#[cfg(unix)]
const UNSUPPORTED_CODES: &[i32] = &[
    // NFS without its lock service.
    rustix::io::Errno::NOLCK.raw_os_error(),
    // SMB. The two codes are one on Linux, but not on macOS.
    rustix::io::Errno::OPNOTSUPP.raw_os_error(),
    rustix::io::Errno::NOTSUP.raw_os_error(),
    // POSIX's answer for a file that cannot be synced or locked.
    rustix::io::Errno::INVAL.raw_os_error(),
];

/// Windows' `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
#[cfg(not(unix))]
const UNSUPPORTED_CODES: &[i32] = &[1, 50];
