use std::marker::PhantomData;
use std::{fmt, io};

use crate::envelope::unseal;
use crate::format::{from_bytes, to_bytes};
use crate::{Damage, Format, LoadError, SaveError, Store};

const CURRENT: &str = "save.bin";
const PREVIOUS: &str = "save.previous.bin";
const MAX_SET_ASIDE: u32 = 1000;

/// Loads and saves one value of type `T` in a [`Store`].
///
/// The value lives under the name `save.bin`, the one before it under `save.previous.bin`, and
/// damaged ones under `save.damaged-1.bin` and so on. Nothing is ever removed or renamed, and
/// `save.bin` changes in one atomic step, so no crash leaves the store without a good save.
pub struct Vault<T> {
    store: Box<dyn Store>,
    current: Seen,
    /// The bytes of a write that reported failure, and so may or may not have happened.
    in_doubt: Option<Vec<u8>>,
    /// What this vault last put under [`PREVIOUS`], which it need not check again.
    previous: Option<Vec<u8>>,
    recovery: Option<Recovery>,
    format: PhantomData<fn(T) -> T>,
}

/// What [`CURRENT`] held when the vault last looked.
enum Seen {
    Nothing,
    Good(Vec<u8>),
    Damaged(Vec<u8>),
}

/// What a [`Vault`] did about a damaged save. Its `Display` is meant for the person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recovery {
    /// What was wrong.
    pub damage: Damage,
    /// Whether the save before it could be used instead.
    pub used_previous: bool,
    /// The name of the damaged save's copy, which the first [`Vault::save`] makes.
    pub kept_as: Option<String>,
}

impl<T: Format> Vault<T> {
    /// Reads the store, changing nothing, and returns the vault with the latest good value.
    /// Afterwards, tell the person about any [`recovery`](Self::recovery).
    ///
    /// # Errors
    /// When the store cannot be read or the save is of a newer version.
    pub fn open(store: impl Store + 'static) -> Result<(Self, Option<T>), LoadError> {
        let mut vault = Self {
            store: Box::new(store),
            current: Seen::Nothing,
            in_doubt: None,
            previous: None,
            recovery: None,
            format: PhantomData,
        };
        let value = vault.reload()?;
        Ok((vault, value))
    }

    /// Reads the store again, which is the way on after a [`SaveError::Conflict`].
    ///
    /// # Errors
    /// As [`open`](Self::open). The vault is then unchanged.
    pub fn reload(&mut self) -> Result<Option<T>, LoadError> {
        let _span = tracing::debug_span!("load").entered();
        let (current, found) = match self.store.read(CURRENT).map_err(LoadError::Store)? {
            None => (Seen::Nothing, Err(Damage::Missing)),
            Some(bytes) => match from_bytes(&bytes)? {
                Ok(value) => (Seen::Good(bytes), Ok(value)),
                Err(damage) => (Seen::Damaged(bytes), Err(damage)),
            },
        };
        let (value, recovery) = match found {
            Ok(value) => (Some(value), None),
            Err(damage) => self.recover(damage)?,
        };
        (self.current, self.recovery, self.in_doubt) = (current, recovery, None);
        Ok(value)
    }

    /// What was done about damage when the store was last read, if there was any.
    pub fn recovery(&self) -> Option<&Recovery> {
        self.recovery.as_ref()
    }

    /// The store, for keeping other values beside this one under other names.
    #[doc(hidden)]
    pub fn store(&mut self) -> &mut dyn Store {
        &mut *self.store
    }

    /// Saves `value`. Once this returns `Ok`, it survives a crash.
    ///
    /// # Errors
    /// When the store refuses, another writer got there first, or the value is too large.
    pub fn save(&mut self, value: &T) -> Result<(), SaveError> {
        let _span = tracing::debug_span!("save").entered();
        let new = to_bytes(value)?;
        self.look_again()?;
        self.keep_damaged().map_err(SaveError::store)?;
        match self.store.replace(CURRENT, self.current.bytes(), &new) {
            Ok(true) => tracing::debug!(bytes = new.len(), "saved"),
            Ok(false) => return Err(SaveError::Conflict),
            Err(error) => {
                self.in_doubt = Some(new);
                return Err(SaveError::store(error));
            }
        }
        // The spare copy comes second, so a writer who lost the race above touches nothing.
        // Without it the value is still saved, and an older spare is still good.
        if let Seen::Good(old) = std::mem::replace(&mut self.current, Seen::Good(new))
            && let Err(error) = self.keep_previous(old)
        {
            tracing::warn!(%error, "cannot keep the previous save");
        }
        Ok(())
    }

    fn recover(&mut self, damage: Damage) -> Result<(Option<T>, Option<Recovery>), LoadError> {
        let value = match self.store.read(PREVIOUS).map_err(LoadError::Store)? {
            None if damage == Damage::Missing => return Ok((None, None)),
            None => None,
            Some(bytes) => from_bytes(&bytes)?.ok(),
        };
        let recovery = Recovery { damage, used_previous: value.is_some(), kept_as: None };
        Ok((value, Some(recovery)))
    }

    /// Catches up with changes that are no other writer's work: a write of this vault's that failed
    /// only in its report, and a save that was deleted or damaged during play.
    fn look_again(&mut self) -> Result<(), SaveError> {
        let found = self.store.read(CURRENT).map_err(SaveError::store)?;
        if found.as_deref() != self.current.bytes() {
            self.current = match found {
                None => Seen::Nothing,
                Some(bytes) if self.in_doubt.as_ref() == Some(&bytes) => Seen::Good(bytes),
                Some(bytes) if unseal(&bytes).is_err() => Seen::Damaged(bytes),
                Some(_) => return Err(SaveError::Conflict),
            };
        }
        self.in_doubt = None;
        Ok(())
    }

    fn keep_damaged(&mut self) -> io::Result<()> {
        if let Seen::Damaged(bytes) = &self.current {
            let name = set_aside(&mut *self.store, bytes)?;
            tracing::warn!(name, "a damaged save is set aside");
            if let Some(recovery) = &mut self.recovery {
                recovery.kept_as.get_or_insert(name);
            }
        }
        Ok(())
    }

    fn keep_previous(&mut self, good: Vec<u8>) -> io::Result<()> {
        let found = self.store.read(PREVIOUS)?;
        if let Some(bytes) = &found
            && found != self.previous
            && !matches!(from_bytes::<T>(bytes), Ok(Ok(_)))
        {
            set_aside(&mut *self.store, bytes)?;
        }
        self.store.replace(PREVIOUS, found.as_deref(), &good)?;
        self.previous = Some(good);
        Ok(())
    }
}

/// Copies `bytes` to the first free name, unless an interrupted attempt already has.
fn set_aside(store: &mut dyn Store, bytes: &[u8]) -> io::Result<String> {
    for number in 1..=MAX_SET_ASIDE {
        let name = format!("save.damaged-{number}.bin");
        let kept = match store.read(&name)? {
            Some(found) => found == bytes,
            None => store.replace(&name, None, bytes)?,
        };
        if kept {
            return Ok(name);
        }
    }
    Err(io::Error::other(format!("{MAX_SET_ASIDE} damaged saves are set aside already")))
}

impl Seen {
    fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Nothing => None,
            Self::Good(bytes) | Self::Damaged(bytes) => Some(bytes),
        }
    }
}

impl<T> fmt::Debug for Vault<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Vault").field("recovery", &self.recovery).finish_non_exhaustive()
    }
}

impl fmt::Display for Recovery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the save is damaged ({}); ", self.damage)?;
        f.write_str(if self.used_previous {
            "the previous good one is used instead"
        } else {
            "there is no earlier one to go back to"
        })?;
        match &self.kept_as {
            Some(name) => write!(f, "; the damaged one is kept as {name}"),
            None => Ok(()),
        }
    }
}
