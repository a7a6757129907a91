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
pub use envelope::MAX_SAVE_BYTES;
pub use error::{Damage, LoadError, SaveError};
// For the other crates of this workspace that write files.
#[cfg(feature = "disk")]
#[doc(hidden)]
pub use files::{FileLock, replace_file};
pub use format::{Format, Payload};
// For `quoridor-session`, which keeps past games beside the save.
#[doc(hidden)]
pub use format::{from_bytes, to_bytes};
pub use memory::MemoryStore;
pub use store::Store;
pub use vault::{Recovery, Vault};
