//! Who sits where in which game.
//!
//! Games come in rounds, and a round has one opening. In it every two bots play a pair of games
//! with sides swapped, or in a gauntlet the first bot and each other. At a table of four, every bot
//! takes every seat once. Everything here counts from 0.
//!
//! The order of the pairs in a round, and the dealing of rounds to shards, are part of a folder's
//! format. The seating of a table of four is not.

use quoridor_rules::Setup;

use crate::{Error, Settings, Shard};

const MAX_BOTS: usize = 16;
const MAX_GAMES: u64 = 1_000_000_000_000;

/// The ways to seat four bots round a table, rotations aside. Rounds take them in turn, so that no
/// bot always moves after the same other.
const SEATINGS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 3, 2, 1], [0, 2, 1, 3], [0, 3, 1, 2], [0, 1, 3, 2], [0, 2, 3, 1]];

pub(crate) struct Schedule {
    /// The bots of each pair of games in a round; empty at a table of four.
    pub(crate) pairings: Vec<[usize; 2]>,
    pub(crate) setup: Setup,
    pub(crate) shard: Option<Shard>,
    rounds: u64,
}

impl Schedule {
    pub(crate) fn new(settings: &Settings, shard: Option<Shard>) -> Result<Self, Error> {
        let refuse = |reason| Err(Error::Settings(reason));
        let bots = settings.bots.len();
        let pairings = match (settings.players, bots) {
            (4, _) if settings.gauntlet => return refuse("a gauntlet is for two players".into()),
            (4, 4) => Vec::new(),
            (4, _) => return refuse(format!("a table of four needs four bots, not {bots}")),
            (2, 2..=MAX_BOTS) if settings.gauntlet => (1..bots).map(|other| [0, other]).collect(),
            (2, 2..=MAX_BOTS) => {
                (0..bots).flat_map(|one| (one + 1..bots).map(move |other| [one, other])).collect()
            }
            (2, _) => return refuse(format!("a run takes 2 to {MAX_BOTS} bots, not {bots}")),
            (players, _) => return refuse(format!("a game has 2 or 4 players, not {players}")),
        };
        let setup = settings.check().map_err(Error::Settings)?;
        if settings.sprt.is_some() && bots != 2 {
            return refuse(format!("an SPRT compares two bots, not {bots}"));
        }
        let schedule = Self { pairings, setup, shard, rounds: 0 };
        let most = MAX_GAMES - MAX_GAMES % schedule.round_len();
        if !(1..=most).contains(&settings.games) {
            return refuse(format!("a run has 1 to {most} games, not {}", settings.games));
        }
        Ok(Self { rounds: settings.games.div_ceil(schedule.round_len()), ..schedule })
    }

    /// The games in a round.
    pub(crate) fn round_len(&self) -> u64 {
        if self.pairings.is_empty() { 4 } else { 2 * self.pairings.len() as u64 }
    }

    /// The games of the whole run.
    pub(crate) fn total(&self) -> u64 {
        self.rounds * self.round_len()
    }

    /// The games of this shard.
    pub(crate) fn shard_games(&self) -> u64 {
        let Shard { number, count } = self.shard.unwrap_or(Shard::WHOLE);
        let from_first = self.rounds.saturating_sub(u64::from(number - 1));
        from_first.div_ceil(count.into()) * self.round_len()
    }

    /// The run's index of this shard's `nth` game.
    pub(crate) fn game_index(&self, nth: u64) -> u64 {
        let Shard { number, count } = self.shard.unwrap_or(Shard::WHOLE);
        let round = nth / self.round_len() * u64::from(count) + u64::from(number - 1);
        round * self.round_len() + nth % self.round_len()
    }

    /// The round that a game belongs to.
    pub(crate) fn round(&self, game: u64) -> u64 {
        game / self.round_len()
    }

    /// Whether a stored game may have those seats, whichever version played it.
    pub(crate) fn allows(&self, game: u64, seats: &[usize]) -> bool {
        if self.pairings.is_empty() {
            (0..4).all(|bot| seats.contains(&bot))
        } else {
            *seats == self.seats(game)[..2]
        }
    }

    /// The bot in each seat of a game. Seats beyond the players mean nothing.
    pub(crate) fn seats(&self, game: u64) -> [usize; 4] {
        let place = (game % self.round_len()) as usize;
        if let Some(pairing) = self.pairings.get(place / 2) {
            return std::array::from_fn(|seat| pairing[(seat + place) % 2]);
        }
        let seating = SEATINGS[(self.round(game) % 6) as usize];
        std::array::from_fn(|seat| seating[(seat + place) % 4])
    }
}
