//! What tells two games with the same moves apart.

use super::PastGame;
use crate::digest::digest;
use crate::game::is_derived_tag;

/// The digests of each tag's name and value, in order.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Tags(Box<[(u64, u64)]>);

impl Tags {
    pub(super) fn of(game: &PastGame) -> Self {
        let record = game.to_record();
        let given = record.tags().filter(|(name, _)| !is_derived_tag(name));
        let mut tags: Box<[_]> =
            given.map(|(name, value)| (digest(name.to_lowercase()), digest(value))).collect();
        tags.sort_unstable();
        Self(tags)
    }

    pub(super) fn digest_of_names(&self) -> u64 {
        self.0.iter().fold(0, |all, &(name, _)| mix(all, name))
    }

    pub(super) fn digest_with(&self, play: u64) -> u64 {
        self.0.iter().fold(play, |all, &(name, value)| mix(mix(all, name), value))
    }

    pub(super) fn agree(&self, other: &Self) -> bool {
        self.0.iter().all(|ours| other.0.iter().all(|it| it.0 != ours.0 || it.1 == ours.1))
    }
}

/// Combines two digests into one.
pub(super) fn mix(first: u64, second: u64) -> u64 {
    (first.rotate_left(5) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
