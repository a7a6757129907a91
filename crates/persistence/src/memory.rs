use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Store;

/// A [`Store`] in memory. Clones share their contents, as two processes share a folder.
///
/// ```
/// use quoridor_persistence::{MemoryStore, Store};
///
/// let mut store = MemoryStore::new();
/// let clone = store.clone();
/// assert!(store.replace("note", None, b"hello")?);
/// assert_eq!(clone.contents()["note"], b"hello");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    entries: Arc<Mutex<BTreeMap<String, Vec<u8>>>>,
}

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }

    /// A copy of everything in the store, by name.
    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        self.entries().clone()
    }

    /// Puts `bytes` under `name`, whatever it held.
    pub fn insert(&self, name: &str, bytes: &[u8]) {
        self.entries().insert(name.to_owned(), bytes.to_vec());
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        // Every change is a single insertion, so a panic cannot leave half of one.
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.entries().get(name).cloned())
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        let mut entries = self.entries();
        let unchanged = entries.get(name).map(Vec::as_slice) == old;
        if unchanged {
            entries.insert(name.to_owned(), new.to_vec());
        }
        Ok(unchanged)
    }
}
