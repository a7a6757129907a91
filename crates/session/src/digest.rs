//! Ids that are made from what they name, since a session has no entropy of its own.

use std::fmt::{Display, Write};
use std::hash::Hasher;

use fnv::FnvHasher;
use quoridor_rules::Game;

/// A hash of the text. Digests are stored, and FNV is the same on every platform and in every
/// version, which the standard library's hash is not.
pub(crate) fn digest(text: impl Display) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(text.to_string().as_bytes());
    hasher.finish()
}

/// A digest of a game's start and moves.
pub(crate) fn digest_of_moves(game: &Game) -> u64 {
    let mut text = game.start().to_string();
    for mv in game.moves() {
        _ = write!(text, " {mv}");
    }
    digest(text)
}
