//! Each use of chance has a stream of the run's seed to itself, so any game can be played alone.

use quoridor_bot_api::Random;

pub(crate) fn for_book(seed: u64) -> Random {
    Random::stream(seed, 0)
}

pub(crate) fn for_game(seed: u64, index: u64) -> Random {
    Random::stream(seed, 2 * index + 1)
}

pub(crate) fn for_opening(seed: u64, round: u64) -> Random {
    Random::stream(seed, 2 * round + 2)
}

/// A tuning's draws for one pair. Games and openings never reach so high a stream.
pub(crate) fn for_trial(seed: u64, pair: u64) -> Random {
    Random::stream(seed, u64::MAX - pair)
}
