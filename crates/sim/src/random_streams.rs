//! The random streams of a run's seed. Each use has its own, so any game can be played alone.

use quoridor_bot_api::Random;

/// The stream that shuffles a book.
pub(crate) fn for_book(seed: u64) -> Random {
    Random::stream(seed, 0)
}

/// The stream for the bots of one game.
pub(crate) fn for_game(seed: u64, index: u64) -> Random {
    Random::stream(seed, 2 * index + 1)
}

/// The stream that makes one round's random opening.
pub(crate) fn for_opening(seed: u64, round: u64) -> Random {
    Random::stream(seed, 2 * round + 2)
}

/// The stream for one pair of a tuning. Games and openings never reach so high a stream.
pub(crate) fn for_trial(seed: u64, pair: u64) -> Random {
    Random::stream(seed, u64::MAX - pair)
}
