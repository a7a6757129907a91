use std::io;
use std::sync::Arc;

use crate::MAX_SAVE_BYTES;

/// Why stored bytes are not a usable save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The save is gone, though the one before it is there.
    #[error("it is missing")]
    Missing,
    /// The bytes do not start as a save does.
    #[error("it does not start like a save")]
    NotASave,
    /// There are fewer or more bytes than the header says.
    #[error("it is cut short or has bytes added")]
    Length,
    /// Some byte has changed.
    #[error("its checksum does not match")]
    Checksum,
    /// The envelope is intact, but what it holds is refused, for this reason.
    #[error("its contents are invalid: {0}")]
    Contents(String),
}

/// Why a store cannot be opened. It is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A later version of the program wrote the save.
    #[error(
        "the save comes from a newer version (format {found}; this version reads up to format \
         {supported}) and is left untouched"
    )]
    #[non_exhaustive]
    Newer {
        /// The save's format version.
        found: u32,
        /// The latest one that can be read.
        supported: u32,
    },
    /// The store refused a read.
    #[error("cannot read the save: {0}")]
    Store(io::Error),
}

/// Why a value was not saved.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// Another writer has replaced the save since this vault last read or wrote it. Every further
    /// save fails too, until [`Vault::reload`](crate::Vault::reload).
    #[error("the save was changed from elsewhere")]
    Conflict,
    /// The value takes more than [`MAX_SAVE_BYTES`].
    #[error("the save would take more than {MAX_SAVE_BYTES} bytes")]
    TooLarge,
    /// The value's `Serialize` failed, for this reason.
    #[error("cannot encode the save: {0}")]
    Encode(String),
    /// The store reported a failure, though it may have kept the bytes. The next save tries again.
    #[error("{0}")]
    Store(Arc<io::Error>),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Store(Arc::new(error))
    }
}
