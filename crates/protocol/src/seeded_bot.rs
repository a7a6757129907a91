//! A bot with its seeds.

use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use quoridor_bot_api::{Bot, BotError, Context, Limits, Random, Report, Stop};
use quoridor_rules::Game;

use crate::line::quoted;

/// The stack of a thread on which a bot thinks: as much as a main thread commonly has.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// A bot as the servers use it: its failures become messages, and its random numbers depend only on
/// the seed, the games played since that was set, and the ply.
pub(crate) struct SeededBot {
    pub(crate) bot: Box<dyn Bot>,
    pub(crate) seed: u64,
    earlier_games: u64,
    has_moved: bool,
}

impl SeededBot {
    pub(crate) fn new(bot: Box<dyn Bot>, seed: u64) -> Self {
        Self { bot, seed, earlier_games: 0, has_moved: false }
    }

    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        catch_failure(|| self.bot.set_option(name, value))
    }

    pub(crate) fn reseed(&mut self, seed: u64) -> Result<(), String> {
        self.seed = seed;
        self.earlier_games = 0;
        self.has_moved = false;
        self.new_game()
    }

    pub(crate) fn new_game(&mut self) -> Result<(), String> {
        if self.has_moved {
            self.earlier_games += 1;
            self.has_moved = false;
        }
        let seed = self.game_seed();
        catch_failure(|| self.bot.new_game(seed))
    }

    fn game_seed(&self) -> u64 {
        Random::stream(self.seed, self.earlier_games).next_u64()
    }

    /// A report whose move is legal, or the reason why there is none.
    pub(crate) fn think(
        &mut self,
        game: &Game,
        limits: Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, String> {
        if game.position().winner().is_some() {
            return Err(BotError::GameOver.to_string());
        }
        self.has_moved = true;
        let mut random = Random::stream(self.game_seed(), game.moves().len() as u64);
        let context = Context::new(game, &mut random).with_limits(limits).with_stop(stop);
        let report = catch_failure(|| self.bot.choose(&mut context.with_progress(progress)))?;
        let mv = report.best_move();
        game.position().check(mv).map_err(|why| format!("the bot chose {mv}, but {why}"))?;
        Ok(report)
    }
}

impl fmt::Debug for SeededBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SeededBot").field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// Turns a bot's error or panic into a message, since a client would wait for its answer for ever.
fn catch_failure<T, E: Display>(call: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    let result = catch_unwind(AssertUnwindSafe(call)).map_err(|_| "the bot panicked")?;
    result.map_err(|error| quoted(&error.to_string()))
}
