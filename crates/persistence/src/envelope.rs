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

/// After this many false starts, the rest counts as damaged. That bounds the work on forged bytes,
/// where every start may claim a long payload.
const MAX_FALSE_STARTS: usize = 1000;

/// Splits bytes that hold one envelope after another. Each part is an intact envelope, or else the
/// damaged bytes up to the next one, so that damage costs only the envelopes that it touches.
pub fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut false_starts = 0;
    std::iter::from_fn(move || {
        let windows = bytes.windows(MAGIC.len()).enumerate();
        let mut starts = windows.filter_map(|(start, window)| (window == MAGIC).then_some(start));
        let length = loop {
            let Some(start) = starts.next().filter(|_| false_starts < MAX_FALSE_STARTS) else {
                break bytes.len();
            };
            match intact_length(&bytes[start..]) {
                Some(length) if start == 0 => break length,
                Some(_) => break start,
                None => false_starts += 1,
            }
        };
        bytes.split_off(..length).filter(|part| !part.is_empty())
    })
}

/// Whether the bytes are exactly one envelope, and undamaged.
pub fn is_intact(bytes: &[u8]) -> bool {
    unseal(bytes).is_ok()
}

/// The length of the envelope that the bytes start with, if it is intact.
fn intact_length(bytes: &[u8]) -> Option<usize> {
    let payload_length = bytes.get(MAGIC.len() + size_of::<u32>()..)?.first_chunk()?;
    let length = (u32::from_le_bytes(*payload_length) as usize).saturating_add(OVERHEAD);
    (length <= MAX_SAVE_BYTES && is_intact(bytes.get(..length)?)).then_some(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flipped_byte_costs_only_its_own_envelope() {
        let sealed = [b"one".as_slice(), b"QUORIDOR", b""].map(|payload| seal(3, payload).unwrap());
        let whole = sealed.concat();
        assert_eq!(split(&whole).collect::<Vec<_>>(), sealed);
        for index in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[index] ^= 1;
            assert_eq!(split(&flipped).collect::<Vec<_>>().concat(), flipped);
            assert_eq!(split(&flipped).filter(|part| is_intact(part)).count(), 2, "{index}");
        }
    }
}
