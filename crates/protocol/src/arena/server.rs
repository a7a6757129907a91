//! Bots that take turns at requests, so that games can interleave.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use quoridor_bot_api::{Bot, CreateError, Report, Stop};
use quoridor_rules::{Game, Move};

use super::message::{NO_MOVE_IN_TIME, Request, write_answer};
use crate::seeded_bot::SeededBot;

/// How many of an engine's games the arena plays at once.
const GAMES_AT_ONCE: u64 = 2;

/// How soon a request that waits for a bot notices its stop.
const STOP_INTERVAL: Duration = Duration::from_millis(100);

/// A bot as an engine for the arena, an online tournament whose requests each bring a whole game.
///
/// Two requests are worked on at once, each by a bot of its own, and further ones wait. With the
/// feature `http`, the method `serve` listens for them.
///
/// ```
/// # use quoridor_protocol::ArenaServer;
/// let server = ArenaServer::new(|| quoridor_bots::registry().create("expert"), 7)?;
/// let answer = server.answer(br#"{"moves": ["e2", "e8"], "budget_ms": 10}"#);
/// assert!(answer.contains(r#""ok":true"#));
/// # Ok::<(), quoridor_bot_api::CreateError>(())
/// ```
#[derive(Debug)]
pub struct ArenaServer {
    /// The bots that are not thinking, from the one that has waited longest.
    idle: Mutex<Vec<Worker>>,
    returned: Condvar,
}

#[derive(Debug)]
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
        request: &Request,
        arrived: Instant,
        stop: &Stop,
    ) -> Result<Report, String> {
        let game = &request.game;
        if !self.was_playing(game) {
            self.moves.clear();
            self.bot.new_game()?;
        }
        let report = self.bot.think(game, request.limits(arrived.elapsed()), stop, &mut |_| {})?;
        self.moves = [game.moves(), &[report.best_move()]].concat();
        Ok(report)
    }
}

impl ArenaServer {
    /// An engine whose bots come from `create`, and whose games take their seeds from `seed`.
    ///
    /// # Errors
    /// If a bot cannot be made.
    pub fn new(
        mut create: impl FnMut() -> Result<Box<dyn Bot>, CreateError>,
        seed: u64,
    ) -> Result<Self, CreateError> {
        let mut workers = Vec::new();
        for number in 0..GAMES_AT_ONCE {
            let bot = SeededBot::new(create()?, seed.wrapping_add(number));
            workers.push(Worker { bot, moves: Vec::new() });
        }
        Ok(Self { idle: Mutex::new(workers), returned: Condvar::new() })
    }

    /// The JSON that answers the body of a request: a move, or the reason why there is none.
    pub fn answer(&self, request: &[u8]) -> String {
        self.answer_until(request, Instant::now(), &Stop::new())
    }

    pub(super) fn answer_until(&self, request: &[u8], arrived: Instant, stop: &Stop) -> String {
        write_answer(Request::read(request).and_then(|request| self.think(&request, arrived, stop)))
    }

    /// Waits for a bot, and has it think. A game goes back to the bot that knows it if that one is
    /// free, since it still has its hash table.
    fn think(&self, request: &Request, arrived: Instant, stop: &Stop) -> Result<Report, String> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        while idle.is_empty() {
            let waited = self.returned.wait_timeout(idle, STOP_INTERVAL);
            idle = waited.unwrap_or_else(PoisonError::into_inner).0;
            if stop.is_raised() {
                return Err(NO_MOVE_IN_TIME.to_owned());
            }
        }
        let index = idle.iter().position(|worker| worker.was_playing(&request.game)).unwrap_or(0);
        let mut worker = idle.remove(index);
        drop(idle);

        let report = worker.think(request, arrived, stop);
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
        self.returned.notify_one();
        report
    }
}
