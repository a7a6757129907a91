use std::io;

/// A place for a few named byte strings: a folder, rows of a database, browser storage.
///
/// Names consist of ASCII letters, digits, `.` and `-`. Both operations must be atomic: after a
/// crash, and to any other reader, a name holds its old bytes or its new ones, never a mixture.
///
/// ```
/// use std::{collections::HashMap, io};
/// use quoridor_persistence::Store;
///
/// struct MapStore(HashMap<String, Vec<u8>>);
///
/// impl Store for MapStore {
///     fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
///         Ok(self.0.get(name).cloned())
///     }
///
///     fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
///         let unchanged = self.0.get(name).map(Vec::as_slice) == old;
///         if unchanged {
///             self.0.insert(name.to_owned(), new.to_vec());
///         }
///         Ok(unchanged)
///     }
/// }
/// ```
pub trait Store: Send {
    /// The bytes under `name`, or `None` if there are none.
    ///
    /// # Errors
    /// When there may be bytes but they cannot be read. Never answer `None` in that case.
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Puts `new` under `name` if that still holds `old` (`None`: nothing), and says whether it
    /// did. This comparison is what keeps two writers from undoing each other's work.
    ///
    /// # Errors
    /// When the bytes cannot be stored durably. The name may then hold either `old` or `new`.
    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool>;

    /// Keeps other writers from the save until [`release`](Self::release), if the store can, and says
    /// whether they could write it until now.
    ///
    /// # Errors
    /// When another writer has claimed it.
    fn claim(&mut self) -> io::Result<bool> {
        Ok(false)
    }

    /// Ends any [`claim`](Self::claim).
    fn release(&mut self) {}
}

impl<S: Store + ?Sized> Store for Box<S> {
    fn read(&mut self, name: &str) -> io::Result<Option<Vec<u8>>> {
        (**self).read(name)
    }

    fn replace(&mut self, name: &str, old: Option<&[u8]>, new: &[u8]) -> io::Result<bool> {
        (**self).replace(name, old, new)
    }

    fn claim(&mut self) -> io::Result<bool> {
        (**self).claim()
    }

    fn release(&mut self) {
        (**self).release();
    }
}
