//! The bytes around a payload: magic, version, payload length, payload, CRC-32 of all before it.
//!
//! This layout is the same for every format version. That lets the checksum be tested before the
//! version, so a flipped bit is never mistaken for a save from the future.

use crate::{Damage, Payload, SaveError};

/// The size of the largest save, envelope included: 1 MiB.
pub const MAX_SAVE_BYTES: usize = 1 << 20;

const MAGIC: &[u8; 8] = b"QUORIDOR";
const OVERHEAD: usize = MAGIC.len() + 3 * size_of::<u32>();

pub(crate) fn seal(payload: Payload<'_>) -> Result<Vec<u8>, SaveError> {
    if payload.bytes.len() > MAX_SAVE_BYTES - OVERHEAD {
        return Err(SaveError::TooLarge);
    }
    let version = payload.version.to_le_bytes();
    let length = (payload.bytes.len() as u32).to_le_bytes();
    let mut sealed = [MAGIC.as_slice(), &version, &length, payload.bytes].concat();
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    Ok(sealed)
}

pub(crate) fn unseal(sealed: &[u8]) -> Result<Payload<'_>, Damage> {
    if !MAGIC.iter().zip(sealed).all(|(expected, found)| expected == found) {
        return Err(Damage::NotASave);
    }
    let (checked, checksum) = sealed.split_last_chunk().ok_or(Damage::Length)?;
    let rest = checked.strip_prefix(MAGIC).ok_or(Damage::Length)?;
    let (version, rest) = rest.split_first_chunk().ok_or(Damage::Length)?;
    let (length, bytes) = rest.split_first_chunk().ok_or(Damage::Length)?;
    if u32::from_le_bytes(*length) as usize != bytes.len() {
        return Err(Damage::Length);
    }
    if u32::from_le_bytes(*checksum) != crc32fast::hash(checked) {
        return Err(Damage::Checksum);
    }
    Ok(Payload { version: u32::from_le_bytes(*version), bytes })
}
