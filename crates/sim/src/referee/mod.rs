//! Playing one game between bots that cannot be trusted.

mod adjudicator;
mod contestant;
mod stopwatch;
mod watchdog;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use quoridor_bot_api::{Clock, Context, Random};
use quoridor_rules::{Game, Move, Player};

use crate::plan::Plan;
use crate::played::Ending;
use crate::{Error, MAX_PLIES, PlayedGame, random_streams};
use adjudicator::Adjudicator;
use contestant::Contestant;
pub(crate) use contestant::{catch_failure, reason};
use stopwatch::Stopwatch;
use watchdog::Watchdog;

/// Plays games on one thread, with bots that it keeps from game to game.
pub(crate) struct Referee<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) contestants: Vec<Contestant<'a>>,
    counter: quanta::Clock,
    /// There is one if any bot has a clock.
    watchdog: Option<Watchdog>,
    /// The latest round and its opening.
    opening: Option<(u64, Game)>,
}

/// A game while it is played.
pub(crate) struct GameInProgress {
    index: u64,
    pub(crate) game: Game,
    opening_plies: usize,
    seats: [usize; 4],
    pub(crate) random: Random,
    /// What is left on each player's clock.
    clocks: [Option<Clock>; 4],
    stopwatch: Stopwatch,
    scores: Option<Vec<Option<i32>>>,
    adjudicator: Option<Adjudicator>,
    pub(crate) ending: Option<Ending>,
}

impl GameInProgress {
    /// The mover's bot, as an index into the run's bots.
    #[inline]
    pub(crate) fn mover(&self) -> usize {
        self.seats[self.game.position().turn().index()]
    }

    /// Plays a move that was chosen elsewhere, in that time.
    pub(crate) fn answer(&mut self, mv: Move, took: Duration) {
        let mover = self.game.position().turn();
        self.stopwatch.add(mover, took);
        if let Err(why) = self.play(mv, None) {
            self.forfeit(mover, &why);
        }
    }

    /// An error is why the mover forfeits.
    #[expect(clippy::inline_always, reason = "a call costs quick games a tenth of their speed")]
    #[inline(always)]
    fn play(&mut self, mv: Move, score: Option<i32>) -> Result<(), String> {
        self.game.play(mv).map_err(|why| format!("played the illegal {mv} ({why})"))?;
        if let Some(scores) = &mut self.scores {
            scores.push(score);
        }
        Ok(())
    }

    #[cold]
    fn forfeit(&mut self, mover: Player, why: &str) {
        let reason = format!("in the position \"{}\" it {why}", self.game.position());
        self.ending = Some(Ending::Forfeit(mover, reason));
    }
}

impl<'a> Referee<'a> {
    pub(crate) fn new(plan: &'a Plan<'a>) -> Result<Self, Error> {
        let mut contestants = Vec::new();
        for (bot, spec) in plan.settings.bots.iter().enumerate() {
            contestants.push(Contestant::new(plan.registry, spec, plan.settings.of_bot(bot))?);
        }
        let has_clock = contestants.iter().any(|it| it.limits.clock().is_some());
        let watchdog = has_clock.then(|| Watchdog::start(plan.stop.clone())).transpose()?;
        Ok(Self { plan, contestants, counter: quanta::Clock::new(), watchdog, opening: None })
    }

    pub(crate) fn is_repeatable(&self) -> bool {
        self.contestants.iter().all(Contestant::is_repeatable)
    }

    /// Plays the game with that index, or gives up on it once `halted` or the run's stop is set.
    pub(crate) fn play(&mut self, index: u64, halted: &AtomicBool) -> Option<PlayedGame> {
        let mut play = self.begin(index);
        self.play_on(&mut play, 0, halted);
        self.finish(play)
    }

    pub(crate) fn begin(&mut self, index: u64) -> GameInProgress {
        let settings = &self.plan.settings;
        let seats = self.plan.schedule.seats(index);
        let game = self.opening(self.plan.schedule.round(index));
        let opening_plies = game.moves().len();
        let mut play = GameInProgress {
            index,
            game,
            opening_plies,
            seats,
            random: random_streams::for_game(settings.seed, index),
            clocks: seats.map(|bot| self.contestants[bot].limits.clock()),
            stopwatch: Stopwatch::new(self.counter.clone()),
            scores: settings.scores.then(|| vec![None; opening_plies]),
            adjudicator: settings.adjudicate.then(Adjudicator::default),
            ending: None,
        };
        play.ending = self.seat_bots(&mut play);
        play
    }

    /// The result, if the game has ended.
    pub(crate) fn finish(&mut self, play: GameInProgress) -> Option<PlayedGame> {
        // A bot that was told to stop may have answered anything, so the game is void.
        let ending = play.ending.filter(|_| !self.plan.stop.is_raised())?;
        if let Ending::Forfeit(player, _) = ending {
            self.contestants[play.seats[player.index()]].has_failed = true;
        }
        let mut played =
            PlayedGame::new(play.index + 1, play.seats, play.game, play.opening_plies, ending);
        played.times = play.stopwatch.times();
        played.scores = play.scores;
        Some(played)
    }

    fn opening(&mut self, round: u64) -> Game {
        if let Some((cached_round, opening)) = &self.opening
            && *cached_round == round
        {
            return opening.clone();
        }
        let opening = self.plan.opening(round);
        self.opening = Some((round, opening.clone()));
        opening
    }

    /// Tells the bots of the new game, which ends at once if one of them fails.
    fn seat_bots(&mut self, play: &mut GameInProgress) -> Option<Ending> {
        for player in play.game.start().players() {
            let seed = play.random.next_u64();
            let contestant = &mut self.contestants[play.seats[player.index()]];
            if let Err(why) = contestant.new_game(seed) {
                return Some(Ending::Forfeit(player, format!("before the game it {why}")));
            }
        }
        None
    }

    /// Plays on until the game ends, the run is halted or stopped, or one of the bots whose bits are
    /// set in `pauses` is to move.
    pub(crate) fn play_on(&mut self, play: &mut GameInProgress, pauses: u32, halted: &AtomicBool) {
        if play.ending.is_some() {
            return;
        }
        play.stopwatch.restart();
        while play.game.position().winner().is_none() && play.game.moves().len() < MAX_PLIES {
            if let Some(adjudicator) = &mut play.adjudicator {
                play.ending = adjudicator.judge(play.game.position());
                if play.ending.is_some() {
                    return;
                }
                play.stopwatch.restart();
            }
            if pauses >> play.mover() & 1 == 1
                || halted.load(Ordering::Relaxed)
                || self.plan.stop.is_raised()
            {
                return;
            }
            let mover = play.game.position().turn();
            if let Err(why) = self.take_turn(play, mover) {
                return play.forfeit(mover, &why);
            }
        }
        play.ending = Some(Ending::PlayedOut);
    }

    /// Has the mover's bot choose, and plays its move. An error is why it forfeits.
    #[inline]
    fn take_turn(&mut self, play: &mut GameInProgress, mover: Player) -> Result<(), String> {
        let contestant = &mut self.contestants[play.seats[mover.index()]];
        let (mv, score) = if let Some(watchdog) = &self.watchdog
            && let Some(clock) = play.clocks[mover.index()]
        {
            let grace = Duration::from_millis(self.plan.settings.clock_grace_ms);
            let stop = watchdog.watch(clock.remaining().saturating_add(grace));
            let mut context = Context::new(&play.game, &mut play.random)
                .with_limits(contestant.limits.with_clock(clock))
                .with_clocks(&play.clocks)
                .with_stop(&stop);
            play.stopwatch.restart();
            let answer = contestant.choose(&mut context);
            let took = self.counter.delta(0, play.stopwatch.lap(mover));
            match (clock_after_move(clock, took, grace), answer) {
                (Ok(clock), Ok(answer)) => {
                    play.clocks[mover.index()] = Some(clock);
                    answer
                }
                // The failure may be why it took so long.
                (Err(late), Err(failure)) => return Err(format!("{failure}; so it {late}")),
                (Err(why), _) | (_, Err(why)) => return Err(why),
            }
        } else {
            let mut context = Context::new(&play.game, &mut play.random)
                .with_limits(contestant.limits)
                .with_stop(self.plan.stop);
            let answer = contestant.choose(&mut context);
            play.stopwatch.lap(mover);
            answer?
        };
        play.play(mv, score)
    }
}

/// The clock after a move that took that long. An error says that the bot lost on time.
fn clock_after_move(clock: Clock, took: Duration, grace: Duration) -> Result<Clock, String> {
    clock.after_move(took, grace).ok_or_else(|| {
        format!("lost on time, taking {took:.1?} with {:.1?} on its clock", clock.remaining())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_increment_comes_after_the_move() {
        let ms = Duration::from_millis;
        let clock = Clock::new(ms(100), ms(30));
        assert_eq!(clock_after_move(clock, ms(40), ms(0)), Ok(Clock::new(ms(90), ms(30))));
        assert_eq!(clock_after_move(clock, ms(105), ms(5)), Ok(Clock::new(ms(30), ms(30))));
        let fallen = clock_after_move(clock, ms(101), ms(0)).unwrap_err();
        assert_eq!(fallen, "lost on time, taking 101.0ms with 100.0ms on its clock");
    }
}
