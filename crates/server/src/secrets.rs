//! Ids and tokens, which come from the system's entropy.

use quoridor_online::GameId;
use quoridor_rules::Player;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Who holds the seats of a game and of its rematches. It has no token, only their hashes.
// The names and the types of the fields are part of the database's format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Seats {
    /// With this and a client's key, a token can be made again without being stored.
    salt: String,
    token_hashes: Vec<String>,
}

impl Seats {
    pub(crate) fn new() -> Self {
        Self { salt: random::<32>(), token_hashes: Vec::new() }
    }

    /// The token for whoever has that key, or else one that nobody can ask for again.
    pub(crate) fn token_for(&self, key: Option<&str>) -> String {
        key.map_or_else(random::<32>, |key| hash(&format!("{}{key}", self.salt)))
    }

    /// Gives the next seat to that token.
    pub(crate) fn add(&mut self, token: &str) {
        self.token_hashes.push(hash(token));
    }

    /// Only hashes are compared, so the time that this takes tells nothing about a token.
    pub(crate) fn holder(&self, token: &str) -> Option<Player> {
        let hash = hash(token);
        Player::ALL
            .into_iter()
            .zip(&self.token_hashes)
            .find(|(_, it)| **it == hash)
            .map(|(player, _)| player)
    }
}

pub(crate) fn new_id() -> GameId {
    random::<10>().parse().expect("an id can be hexadecimal digits")
}

/// A number for drawing the opener.
pub(crate) fn draw() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}

fn random<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    hex::encode(bytes)
}

fn hash(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}
