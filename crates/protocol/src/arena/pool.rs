//! Bots that take turns at requests, so that games can interleave.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use quoridor_bot_api::{Bot, Limits, Report, Stop};
use quoridor_rules::{Game, Move};

use super::message::NO_MOVE_IN_TIME;
use crate::seeded_bot::SeededBot;

/// How soon a request that waits for a bot notices its stop.
const STOP_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Pool {
    /// The bots that are not thinking, from the one that has waited longest.
    idle: Mutex<Vec<Worker>>,
    returned: Condvar,
}

struct Worker {
    bot: SeededBot,
    /// The game that the bot last moved in, with its move.
    moves: Vec<Move>,
}

impl Worker {
    /// Whether `game` continues the one that the bot last moved in.
    fn was_playing(&self, game: &Game) -> bool {
        !self.moves.is_empty() && game.moves().starts_with(&self.moves)
    }

    fn think(
        &mut self,
        game: &Game,
        limits: impl FnOnce() -> Limits,
        stop: &Stop,
    ) -> Result<Report, String> {
        if !self.was_playing(game) {
            self.moves.clear();
            self.bot.new_game()?;
        }
        let report = self.bot.think(game, limits(), stop, &mut |_| {})?;
        self.moves = [game.moves(), &[report.best_move()]].concat();
        Ok(report)
    }
}

impl Pool {
    pub(super) fn new(bots: Vec<Box<dyn Bot>>, seed: u64) -> Self {
        let worker = |(bot, number)| Worker {
            bot: SeededBot::new(bot, seed.wrapping_add(number)),
            moves: Vec::new(),
        };
        let workers = bots.into_iter().zip(0..).map(worker).collect();
        Self { idle: Mutex::new(workers), returned: Condvar::new() }
    }

    /// Waits for a bot, and then asks for the limits. A game goes back to the bot that knows it if
    /// that one is free, since it still has its hash table.
    pub(super) fn think(
        &self,
        game: &Game,
        limits: impl FnOnce() -> Limits,
        stop: &Stop,
    ) -> Result<Report, String> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        while idle.is_empty() {
            let waited = self.returned.wait_timeout(idle, STOP_INTERVAL);
            idle = waited.unwrap_or_else(PoisonError::into_inner).0;
            if stop.is_raised() {
                return Err(NO_MOVE_IN_TIME.to_owned());
            }
        }
        let index = idle.iter().position(|worker| worker.was_playing(game)).unwrap_or(0);
        let mut worker = idle.remove(index);
        drop(idle);

        let report = worker.think(game, limits, stop);
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
        self.returned.notify_one();
        report
    }
}
