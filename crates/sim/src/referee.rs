//! Playing one game between bots that cannot be trusted.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use quoridor_bot_api::{Bot, BotError, Context, Limits, Random, Registry, Stop};
use quoridor_rules::{Game, Player};

use crate::opening::Openings;
use crate::played::Clock;
use crate::schedule::Schedule;
use crate::{Error, MAX_PLIES, PlayedGame, draws};

/// A reason for a forfeit is cut to this many characters.
const MAX_REASON: usize = 500;

/// What all referees of a run share.
pub(crate) struct Event<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) names: &'a [String],
    pub(crate) seed: u64,
    pub(crate) schedule: Schedule,
    pub(crate) openings: Openings<'a>,
    pub(crate) limits: Limits,
    pub(crate) stop: &'a Stop,
}

impl Event<'_> {
    fn create(&self, bot: usize) -> Result<Box<dyn Bot>, Error> {
        Ok(self.registry.create(&self.names[bot])?)
    }
}

/// One thread's bots, kept from game to game.
pub(crate) struct Referee<'a> {
    event: &'a Event<'a>,
    bots: Vec<Box<dyn Bot>>,
    /// The latest round and its opening.
    opening: Option<(u64, Game)>,
}

/// Why a game ended without a result on the board.
enum Cut {
    Forfeit(Player, String),
    Stopped,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(event: &'a Event<'a>) -> Result<Self, Error> {
        let bots = (0..event.names.len()).map(|bot| event.create(bot)).collect::<Result<_, _>>()?;
        Ok(Self { event, bots, opening: None })
    }

    pub(crate) fn is_repeatable(&self) -> bool {
        !self.event.limits.is_timed() && self.bots.iter().all(|bot| bot.is_repeatable())
    }

    /// Plays the game with that index, or gives up on it once `halted` or the run's stop is set.
    pub(crate) fn play(
        &mut self,
        index: u64,
        halted: &AtomicBool,
    ) -> Result<Option<PlayedGame>, Error> {
        let seats = self.event.schedule.seats(index);
        let mut game = self.opening(self.event.schedule.round(index));
        let (opening_plies, mut clocks) = (game.moves().len(), [Clock::default(); 4]);
        let mut random = draws::for_game(self.event.seed, index);
        let ended = self
            .seat_bots(&game, seats, &mut random)
            .and_then(|()| self.play_out(&mut game, seats, &mut random, &mut clocks, halted));
        let fault = match ended {
            // A bot that was told to stop may have answered anything, so the game is void.
            _ if self.event.stop.is_raised() => return Ok(None),
            Err(Cut::Stopped) => return Ok(None),
            Err(Cut::Forfeit(player, reason)) => {
                let bot = seats[player.index()];
                self.bots[bot] = self.event.create(bot)?;
                Some((player, reason))
            }
            Ok(()) => None,
        };
        Ok(Some(PlayedGame::new(index + 1, seats, game, opening_plies, clocks, fault)))
    }

    fn opening(&mut self, round: u64) -> Game {
        self.opening.take_if(|(known, _)| *known != round);
        self.opening.get_or_insert_with(|| (round, self.event.openings.of(round))).1.clone()
    }

    fn seat_bots(
        &mut self,
        game: &Game,
        seats: [usize; 4],
        random: &mut Random,
    ) -> Result<(), Cut> {
        game.start().players().try_for_each(|player| {
            let bot = &mut self.bots[seats[player.index()]];
            guarded(|| bot.new_game(random.next_u64()))
                .map_err(|why| Cut::Forfeit(player, format!("before the game it {why}")))
        })
    }

    fn play_out(
        &mut self,
        game: &mut Game,
        seats: [usize; 4],
        random: &mut Random,
        clocks: &mut [Clock; 4],
        halted: &AtomicBool,
    ) -> Result<(), Cut> {
        let Event { limits, stop, .. } = *self.event;
        // Reading the clock costs as much as a fast bot's move, so one reading serves two turns.
        let mut asked = Instant::now();
        while game.position().winner().is_none() && game.moves().len() < MAX_PLIES {
            if halted.load(Ordering::Relaxed) || stop.is_raised() {
                return Err(Cut::Stopped);
            }
            let mover = game.position().turn();
            let bot = &mut self.bots[seats[mover.index()]];
            let mut context = Context::new(game, random).with_limits(limits).with_stop(stop);
            let answer = guarded(|| bot.choose(&mut context).map(|report| report.best_move()));
            let answered = Instant::now();
            let took = answered - std::mem::replace(&mut asked, answered);
            clocks[mover.index()].add(Clock { total: took, worst: took });
            let played = answer.and_then(|mv| {
                game.play(mv).map_err(|why| format!("played the illegal {mv} ({why})"))
            });
            played.map_err(|why| {
                Cut::Forfeit(mover, format!("in the position \"{}\" it {why}", game.position()))
            })?;
        }
        Ok(())
    }
}

/// Calls into a bot, and turns its error or panic into words that follow "it".
fn guarded<T>(call: impl FnOnce() -> Result<T, BotError>) -> Result<T, String> {
    let reason = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => format!("failed: {error}"),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            format!("panicked: {}", text.or(panic.downcast_ref().copied()).unwrap_or("no message"))
        }
    };
    Err(reason.chars().take(MAX_REASON).collect())
}
