//! The bytes around a payload: magic, version, payload length, payload, CRC-32 of all before it.
//!
//! This layout is the same for every format version. That lets the checksum be tested before the
//! version, so a flipped bit is never mistaken for a save from the future.

use crate::{Damage, MAX_SAVE_BYTES, SaveError};

const MAGIC: &[u8; 8] = b"QUORIDOR";
const OVERHEAD: usize = MAGIC.len() + 3 * size_of::<u32>();

/// Puts the envelope around a payload of that format version.
pub(crate) fn seal(version: u32, payload: &[u8]) -> Result<Vec<u8>, SaveError> {
    if payload.len() > MAX_SAVE_BYTES - OVERHEAD {
        return Err(SaveError::TooLarge);
    }
    let version = version.to_le_bytes();
    let length = (payload.len() as u32).to_le_bytes();
    let mut sealed = [MAGIC.as_slice(), &version, &length, payload].concat();
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    Ok(sealed)
}

/// Checks the envelope, and returns the format version and the payload.
pub(crate) fn unseal(sealed: &[u8]) -> Result<(u32, &[u8]), Damage> {
    if !MAGIC.iter().zip(sealed).all(|(expected, found)| expected == found) {
        return Err(Damage::NotASave);
    }
    let (checked, checksum) = sealed.split_last_chunk().ok_or(Damage::Length)?;
    let rest = checked.strip_prefix(MAGIC).ok_or(Damage::Length)?;
    let (version, rest) = rest.split_first_chunk().ok_or(Damage::Length)?;
    let (length, payload) = rest.split_first_chunk().ok_or(Damage::Length)?;
    if u32::from_le_bytes(*length) as usize != payload.len() {
        return Err(Damage::Length);
    }
    if u32::from_le_bytes(*checksum) != crc32fast::hash(checked) {
        return Err(Damage::Checksum);
    }
    Ok((u32::from_le_bytes(*version), payload))
}
