use std::marker::PhantomData;
use std::{fmt, io};

use crate::envelope::unseal;
use crate::format::{from_bytes, to_bytes};
use crate::{Damage, Format, LoadError, SaveError, Store};

pub(crate) const CURRENT: &str = "save.bin";
const PREVIOUS: &str = "save.previous.bin";
const MAX_SET_ASIDE: u32 = 1000;

/// Loads and saves one value of type `T` in a [`Store`].
///
/// The value lives under the name `save.bin`, the one before it under `save.previous.bin`, and
/// damaged ones under `save.damaged-1.bin` and so on. Nothing is ever removed or renamed, and
/// `save.bin` changes in one atomic step, so no crash leaves the store without a good save.
///
/// ```
/// # use quoridor_persistence::{Format, MemoryStore, SaveError, Vault};
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Score(u32);
/// # impl Format for Score {
/// #     const VERSION: u32 = 1;
/// # }
/// let store = MemoryStore::new();
/// let (mut first, _) = Vault::<Score>::open(store.clone())?;
/// let (mut second, _) = Vault::<Score>::open(store)?;
/// first.save(&Score(1))?;
///
/// // The second vault has to read the first one's save before it may replace it.
/// assert!(matches!(second.save(&Score(2)), Err(SaveError::Conflict)));
/// second.reload()?;
/// second.save(&Score(2))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Vault<T> {
    store: Box<dyn Store>,
    current: Stored,
    /// The bytes of a write that reported failure, and so may or may not have happened.
    unconfirmed: Option<Vec<u8>>,
    /// What this vault last put under [`PREVIOUS`], which it need not check again.
    previous: Option<Vec<u8>>,
    recovery: Option<Recovery>,
    format: PhantomData<fn(T) -> T>,
}

/// What [`CURRENT`] held when the vault last looked.
enum Stored {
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
            current: Stored::Nothing,
            unconfirmed: None,
            previous: None,
            recovery: None,
            format: PhantomData,
        };
        let value = vault.reload()?;
        Ok((vault, value))
    }

    /// Reads the store again, which lets saving go on after a [`SaveError::Conflict`].
    ///
    /// # Errors
    /// When the store cannot be read or the save is of a newer version. The vault is then unchanged.
    pub fn reload(&mut self) -> Result<Option<T>, LoadError> {
        let _span = tracing::debug_span!("load").entered();
        let (current, found) = match self.store.read(CURRENT).map_err(LoadError::Store)? {
            None => (Stored::Nothing, Err(Damage::Missing)),
            Some(bytes) => match from_bytes(&bytes)? {
                Ok(value) => (Stored::Good(bytes), Ok(value)),
                Err(damage) => (Stored::Damaged(bytes), Err(damage)),
            },
        };
        let (value, recovery) = match found {
            Ok(value) => (Some(value), None),
            Err(damage) => self.recover(damage)?,
        };
        self.current = current;
        self.recovery = recovery;
        self.unconfirmed = None;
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
        self.refresh()?;
        self.keep_damaged()?;
        match self.store.replace(CURRENT, self.current.bytes(), &new) {
            Ok(true) => tracing::debug!(bytes = new.len(), "saved"),
            Ok(false) => return Err(SaveError::Conflict),
            Err(error) => {
                self.unconfirmed = Some(new);
                return Err(error.into());
            }
        }
        // The previous save is written second, so a writer who lost the race above touches nothing.
        // If that fails, the value is still saved, and an older previous save is still good.
        if let Stored::Good(old) = std::mem::replace(&mut self.current, Stored::Good(new))
            && let Err(error) = self.keep_previous(old)
        {
            tracing::warn!(%error, "cannot keep the previous save");
        }
        Ok(())
    }

    /// Falls back on the previous save. A store that has neither save is new, not damaged.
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
    fn refresh(&mut self) -> Result<(), SaveError> {
        let found = self.store.read(CURRENT)?;
        if found.as_deref() != self.current.bytes() {
            self.current = match found {
                None => Stored::Nothing,
                Some(bytes) if self.unconfirmed.as_ref() == Some(&bytes) => Stored::Good(bytes),
                Some(bytes) if unseal(&bytes).is_err() => Stored::Damaged(bytes),
                Some(_) => return Err(SaveError::Conflict),
            };
        }
        self.unconfirmed = None;
        Ok(())
    }

    /// Copies the current save aside if it is damaged, before it is overwritten.
    fn keep_damaged(&mut self) -> io::Result<()> {
        if let Stored::Damaged(bytes) = &self.current {
            let name = set_aside(&mut *self.store, bytes)?;
            tracing::warn!(name, "a damaged save is set aside");
            if let Some(recovery) = &mut self.recovery {
                recovery.kept_as.get_or_insert(name);
            }
        }
        Ok(())
    }

    /// Stores `good` as the previous save. An unusable one in its place is copied aside first.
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

/// Copies damaged bytes to the first free name, unless an interrupted attempt already has, and gives
/// that name.
///
/// # Errors
/// If the store refuses, or no name is free.
pub fn set_aside(store: &mut dyn Store, bytes: &[u8]) -> io::Result<String> {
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

impl Stored {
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
