//! Changing a file that other windows may change too.

use std::io;

use quoridor_persistence::{SaveError, Store};

/// How often a write is tried while other windows get in before it.
const TRIES: usize = 20;

/// Replaces a file by what `new` makes of its bytes, unless that is nothing or the same.
pub(crate) fn update(
    store: &mut dyn Store,
    name: &str,
    mut new: impl FnMut(&mut dyn Store, Option<&[u8]>) -> Result<Option<Vec<u8>>, SaveError>,
) -> Result<(), SaveError> {
    for _ in 0..TRIES {
        let old = store.read(name)?;
        let new = new(store, old.as_deref())?.filter(|new| Some(new) != old.as_ref());
        let Some(new) = new else { return Ok(()) };
        if store.replace(name, old.as_deref(), &new)? {
            return Ok(());
        }
    }
    Err(io::Error::other(format!("{name} keeps being changed from elsewhere")).into())
}
