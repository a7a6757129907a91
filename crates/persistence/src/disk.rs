use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::files::{FileLock, make_folder, replace_private_file};
use crate::vault::CURRENT;
use crate::{MAX_SAVE_BYTES, Store};

/// The running game holds this lock for as long as it runs.
const LOCK: &str = "lock";
/// Every writer holds this one for the length of a write.
const WRITE_LOCK: &str = "write.lock";
const TEMPORARY: &str = "save.tmp";

/// A [`Store`] in a folder, a file for each name.
///
/// A file is written under a temporary name, synced and renamed. One store at a time may
/// [own](Self::open) a folder; the system releases its lock however the process ends. Any number of
/// [guests](Self::guest) may write beside it.
///
/// A network drive may offer no locks, or no way to sync. The store then works without them. With
/// no lock, a second store can open the folder, and only the comparison in [`Store::replace`] keeps
/// the two from undoing each other's work.
///
/// ```
/// use quoridor_persistence::{DiskStore, Store};
///
/// let folder = tempfile::tempdir()?;
/// let mut writer = DiskStore::open(folder.path())?;
/// writer.replace("note", None, b"hello")?;
///
/// assert!(DiskStore::open(folder.path()).is_err());
/// assert_eq!(DiskStore::read_only(folder.path()).read("note")?.unwrap(), b"hello");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct DiskStore {
    folder: PathBuf,
    access: Access,
}

#[derive(Debug)]
enum Access {
    ReadOnly,
    /// It has the lock while it [claims](Store::claim) the save.
    Guest(Option<FileLock>),
    /// The lock is missing while the folder cannot be made or written.
    Owner(Option<FileLock>),
}

/// Another [`DiskStore`], in this process or another, owns the folder.
#[derive(Debug, thiserror::Error)]
#[error("{} is in use by another program", folder.display())]
pub struct InUse {
    folder: PathBuf,
}

impl DiskStore {
    /// Opens `folder` as its owner, making it if need be.
    ///
    /// A folder that cannot be made or written is no error here: what it holds can still be
    /// read, and each write tries again and reports the cause.
    ///
    /// # Errors
    /// When another store owns the folder.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self, InUse> {
        let store = Self::read_only(folder);
        match store.lock() {
            Err(TryLockError::WouldBlock) => Err(InUse { folder: store.folder }),
            lock => Ok(Self { access: Access::Owner(lock.ok()), ..store }),
        }
    }

    /// A store that keeps nobody from [opening](Self::open) the folder, unless it [claims](Store::claim)
    /// it. It can write everything, but a [`Vault`](crate::Vault)'s save only while the folder has no owner.
    pub fn guest(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), access: Access::Guest(None) }
    }

    /// A store that takes no lock, creates nothing and refuses every write.
    pub fn read_only(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), access: Access::ReadOnly }
    }

    fn lock(&self) -> Result<FileLock, TryLockError> {
        make_folder(&self.folder).map_err(TryLockError::Error)?;
        FileLock::try_acquire(&self.folder.join(LOCK))
    }

    /// Makes sure that this store may write under that name, and waits for any write of another's.
    /// The write may go on for as long as the lock that this gives is held.
    fn begin_write(&mut self, name: &str) -> io::Result<FileLock> {
        let in_use = |error| match error {
            TryLockError::WouldBlock => io::Error::other("in use by another program"),
            TryLockError::Error(error) => error,
        };
        match &self.access {
            Access::ReadOnly => return Err(io::Error::other("opened for reading only")),
            Access::Guest(None) if name == CURRENT => drop(self.lock().map_err(in_use)?),
            Access::Guest(_) => make_folder(&self.folder)?,
            // A folder that was deleted or moved during play has taken the lock with it.
            Access::Owner(Some(lock)) if lock.is_at(&self.folder.join(LOCK)) => {}
            Access::Owner(_) => self.access = Access::Owner(Some(self.lock().map_err(in_use)?)),
        }
        FileLock::acquire(&self.folder.join(WRITE_LOCK))
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let plain = name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'.' || c == b'-');
        let is_reserved = [LOCK, WRITE_LOCK, TEMPORARY].contains(&name);
        if !plain || name.is_empty() || name.starts_with('.') || is_reserved {
            let reason = format!("{name:?} is not a name for a stored file");
            return Err(io::Error::new(ErrorKind::InvalidInput, reason));
        }
        Ok(self.folder.join(name))
    }

    /// Where a write is prepared. A lock's holder is alone and reuses one name, so that crashes
    /// leave no litter to pile up. Without a lock, two writers must not share a half-written file.
    fn temporary_path(&self, write_lock: &FileLock) -> io::Result<PathBuf> {
        if write_lock.is_enforced() {
            return Ok(self.folder.join(TEMPORARY));
        }
        Ok(self.folder.join(format!("save_{:016x}.tmp", getrandom::u64()?)))
    }
}

impl Store for DiskStore {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.path(name)?;
        match read_limited(&path) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Ok(None)
            }
            Err(error) => Err(with_path(&path, &error)),
        }
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let path = self.path(name)?;
        let lock = self.begin_write(name).map_err(|error| with_path(&self.folder, &error))?;
        if self.read(name)?.as_deref() != old {
            return Ok(false);
        }
        replace_private_file(&path, &self.temporary_path(&lock)?, new)
            .map_err(|error| with_path(&path, &error))?;
        Ok(true)
    }

    fn claim(&mut self) -> io::Result<bool> {
        let Access::Guest(None) = self.access else { return Ok(false) };
        match self.lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::other(InUse { folder: self.folder.clone() }));
            }
            // Any other trouble is reported by each write.
            lock => self.access = Access::Guest(lock.ok()),
        }
        Ok(true)
    }

    fn release(&mut self) {
        if let Access::Guest(lock) = &mut self.access {
            *lock = None;
        }
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a named pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SAVE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_SAVE_BYTES {
        let reason = format!("larger than {MAX_SAVE_BYTES} bytes");
        return Err(io::Error::new(ErrorKind::FileTooLarge, reason));
    }
    Ok(bytes)
}

/// Adds the path to an error's message.
fn with_path(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
