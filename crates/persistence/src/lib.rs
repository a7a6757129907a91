//! Keeps one serde value safe from crashes, damage, other writers and other versions.
//!
//! A [`Vault`] wraps the value in a versioned, checksummed envelope and puts it in a [`Store`]:
//! a [`MemoryStore`], a `DiskStore` (with the `disk` feature), or one of your own.
//!
//! ```
//! use quoridor_persistence::{Format, MemoryStore, Vault};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Score(u32);
//!
//! impl Format for Score {
//!     const VERSION: u32 = 1;
//! }
//!
//! let store = MemoryStore::new();
//! let (mut vault, found) = Vault::<Score>::open(store.clone())?;
//! assert!(found.is_none());
//! vault.save(&Score(7))?;
//!
//! let (_, found) = Vault::<Score>::open(store)?;
//! assert_eq!(found.map(|score| score.0), Some(7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What is promised
//!
//! - Opening writes nothing, so any number of readers may look at a store at any time.
//! - A save is all or nothing, wherever a crash interrupts it.
//! - A damaged save is copied to a name of its own before anything replaces it, and the previous
//!   good save is used instead: see [`Recovery`].
//! - A save of a newer format version is an error and stays as it is.
//! - A vault never replaces another writer's save: see [`SaveError::Conflict`].
//!
//! # The encoding
//!
//! The envelope starts with the bytes `QUORIDOR`, whatever the value is. The value inside is encoded
//! with bincode 2.0.1, which is unmaintained ([RUSTSEC-2025-0141]), so an audit will report it. It
//! stays because existing saves are written in it and must open for ever, and because the advisory
//! names no vulnerability. Decoding is bounded:
//!
//! - A save of more than [`MAX_SAVE_BYTES`] is refused before it is decoded.
//! - bincode sees only bytes whose length and checksum are right.
//! - It runs with a limit of 16 MiB of decoded data, so a forged length cannot reserve more.
//! - The bytes must be exactly one value, with none left over.
//!
//! Nothing limits how deeply a value nests, so do not save a recursive type in a store that others
//! can write to.
//!
//! [RUSTSEC-2025-0141]: https://rustsec.org/advisories/RUSTSEC-2025-0141.html

#[cfg(feature = "disk")]
mod disk;
mod envelope;
mod error;
#[cfg(feature = "disk")]
mod files;
mod format;
mod memory;
mod store;
mod vault;

#[cfg(feature = "disk")]
pub use disk::{DiskStore, InUse};
pub use error::{Damage, LoadError, SaveError};
// For the other crates of this workspace that write files.
#[cfg(feature = "disk")]
#[doc(hidden)]
pub use files::{FileLock, create_private_file, make_folder, replace_file, replace_private_file};
pub use format::{Format, Payload};
pub use memory::MemoryStore;
pub use store::Store;
pub use vault::{Recovery, Vault};
// For `quoridor-session`, which keeps the rest of a profile beside the save.
#[doc(hidden)]
pub use {
    envelope::{is_intact, split},
    format::{from_bytes, to_bytes},
    vault::set_aside,
};

/// The size of the largest save, envelope included: 1 MiB.
pub const MAX_SAVE_BYTES: usize = 1 << 20;
