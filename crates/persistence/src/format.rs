use std::io;

use bincode::config::{self, Config};
use bincode::error::DecodeError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::envelope::{seal, unseal};
use crate::{Damage, LoadError, MAX_SAVE_BYTES, SaveError};

/// A value that can be saved, and the history of its layout.
///
/// The encoding has no field names, so any change to the type's fields needs a new
/// [`VERSION`](Self::VERSION). A value that `Deserialize` refuses counts as a damaged save: check
/// its meaning there, with `#[serde(try_from = "…")]`.
///
/// ```
/// use quoridor_persistence::{Damage, Format, Payload};
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Score {
///     wins: u32,
///     losses: u32, // new in version 2
/// }
///
/// impl Format for Score {
///     const VERSION: u32 = 2;
///
///     fn migrate(old: Payload<'_>) -> Result<Self, Damage> {
///         match old.version() {
///             1 => Ok(Self { wins: old.decode()?, losses: 0 }),
///             _ => Err(old.unknown_version()),
///         }
///     }
/// }
/// ```
pub trait Format: Serialize + DeserializeOwned {
    /// The version that is written, counted from 1.
    const VERSION: u32;

    /// Reads a save of a version below [`VERSION`](Self::VERSION).
    ///
    /// # Errors
    /// When there never was such a version, or the payload does not fit it.
    fn migrate(old: Payload<'_>) -> Result<Self, Damage> {
        Err(old.unknown_version())
    }
}

/// The contents of an intact save, not yet decoded.
#[derive(Clone, Copy, Debug)]
pub struct Payload<'a> {
    version: u32,
    bytes: &'a [u8],
}

impl Payload<'_> {
    /// The format version that wrote it.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Decodes it as `T`, the type which that version saved.
    ///
    /// # Errors
    /// When the bytes are not exactly one `T`.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Damage> {
        let reason = match bincode::serde::decode_from_slice(self.bytes, encoding()) {
            Ok((value, used)) if used == self.bytes.len() => return Ok(value),
            Err(DecodeError::OtherString(reason)) => reason,
            Ok(_) | Err(_) => format!("they do not have the layout of format {}", self.version),
        };
        Err(Damage::Contents(reason))
    }

    /// The error for a version that never existed.
    pub fn unknown_version(&self) -> Damage {
        Damage::Contents(format!("there is no format {}", self.version))
    }
}

/// Encodes a value and puts it in its envelope.
///
/// # Errors
/// If the value cannot be serialised, or is too large.
pub fn to_bytes<T: Format>(value: &T) -> Result<Vec<u8>, SaveError> {
    let bytes = bincode::serde::encode_to_vec(value, encoding())
        .map_err(|error| SaveError::Encode(error.to_string()))?;
    seal(T::VERSION, &bytes)
}

/// Decodes what [`to_bytes`] wrote. The inner error says how the bytes are damaged.
///
/// # Errors
/// If the bytes are too many or of a newer version. That is no damage, so they must stay as they are.
pub fn from_bytes<T: Format>(bytes: &[u8]) -> Result<Result<T, Damage>, LoadError> {
    if bytes.len() > MAX_SAVE_BYTES {
        let reason = format!("it is larger than {MAX_SAVE_BYTES} bytes");
        return Err(LoadError::Store(io::Error::new(io::ErrorKind::FileTooLarge, reason)));
    }
    match unseal(bytes).map(|(version, bytes)| Payload { version, bytes }) {
        Err(damage) => Ok(Err(damage)),
        Ok(payload) if payload.version == T::VERSION => Ok(payload.decode()),
        Ok(payload) if payload.version < T::VERSION => Ok(T::migrate(payload)),
        Ok(payload) => Err(LoadError::Newer { found: payload.version, supported: T::VERSION }),
    }
}

/// The limit stops a forged length from reserving much memory. It counts decoded bytes, and one
/// stored byte can stand for a 128-bit number.
fn encoding() -> impl Config {
    config::standard().with_limit::<{ 16 * MAX_SAVE_BYTES }>()
}
