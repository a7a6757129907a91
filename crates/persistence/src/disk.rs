use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::{MAX_SAVE_BYTES, Store};

const LOCK: &str = "lock";
/// Only the lock's holder writes, so one name is enough, and crashes leave no litter to pile up.
const TEMPORARY: &str = "save.tmp";

/// A [`Store`] in a folder, a file for each name.
///
/// A file is written under a temporary name, synced and renamed. One store at a time may write to
/// a folder; the system releases its lock however the process ends.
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
    NotYetLocked,
    /// Until the file is dropped.
    Locked(File),
}

/// Another [`DiskStore`], in this process or another, is writing to the folder.
#[derive(Debug, thiserror::Error)]
#[error("{} is in use by another game", folder.display())]
pub struct InUse {
    folder: PathBuf,
}

impl DiskStore {
    /// Opens `folder` for writing, making it if need be.
    ///
    /// A folder that cannot be made or written is no error here: what it holds can still be
    /// read, and each write tries again and reports the cause.
    ///
    /// # Errors
    /// When another store holds the folder's lock.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self, InUse> {
        let mut store = Self { folder: folder.into(), access: Access::NotYetLocked };
        match store.lock() {
            Err(TryLockError::WouldBlock) => Err(InUse { folder: store.folder }),
            Ok(()) | Err(TryLockError::Error(_)) => Ok(store),
        }
    }

    /// A store that takes no lock, creates nothing and refuses every write.
    pub fn read_only(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), access: Access::ReadOnly }
    }

    fn lock(&mut self) -> Result<(), TryLockError> {
        let file = self.lock_file().map_err(TryLockError::Error)?;
        match file.try_lock() {
            // On a file system without locks, the comparison in `replace` is the only guard.
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {}
            other => other?,
        }
        self.access = Access::Locked(file);
        Ok(())
    }

    fn lock_file(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
            _ => error,
        })?;
        File::options().write(true).create(true).truncate(false).open(self.folder.join(LOCK))
    }

    fn become_writer(&mut self) -> io::Result<()> {
        match &self.access {
            // A folder that was deleted or moved during play has taken the lock with it.
            Access::Locked(file) if is_at(file, &self.folder.join(LOCK)) => Ok(()),
            Access::ReadOnly => Err(io::Error::other("opened for reading only")),
            Access::Locked(_) | Access::NotYetLocked => self.lock().map_err(|error| match error {
                TryLockError::WouldBlock => io::Error::other("in use by another game"),
                TryLockError::Error(error) => error,
            }),
        }
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let plain = name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'.' || c == b'-');
        if !plain || name.is_empty() || name.starts_with('.') || [LOCK, TEMPORARY].contains(&name) {
            let reason = format!("{name:?} is not a name for a stored file");
            return Err(io::Error::new(ErrorKind::InvalidInput, reason));
        }
        Ok(self.folder.join(name))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let temporary = self.folder.join(TEMPORARY);
        // Whatever a crash left there is of no use; if it cannot go, `create_new` says so.
        let _ = fs::remove_file(&temporary);
        let mut file = File::create_new(&temporary)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&temporary, path)?;
        sync_folder(&self.folder)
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
            Err(error) => Err(at(&path, &error)),
        }
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let path = self.path(name)?;
        self.become_writer().map_err(|error| at(&self.folder, &error))?;
        if self.read(name)?.as_deref() != old {
            return Ok(false);
        }
        self.write(&path, new).map_err(|error| at(&path, &error))?;
        Ok(true)
    }
}

/// Whether the path still leads to that file, and not to one that another game has made since.
#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    matches!((file.metadata().map(identity), fs::metadata(path).map(identity)), (Ok(a), Ok(b)) if a == b)
}

/// Other systems do not tell which file is which.
#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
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

/// Makes a rename survive a power cut, where the system offers a way to ask for that.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder)?.sync_all() {
        Err(e) if matches!(e.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => Ok(()),
        other => other,
    }
}

fn at(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
