//! Playing one game between bots that cannot be trusted.

mod adjudicator;
mod contestant;
mod stopwatch;
mod watchdog;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use quoridor_bot_api::{Clock, Context, Random, Registry, Stop};
use quoridor_rules::{Game, Player};

use crate::opening::Openings;
use crate::played::Ending;
use crate::schedule::Schedule;
use crate::{Error, MAX_PLIES, PlayedGame, Settings, random_streams};
use adjudicator::Adjudicator;
use contestant::Contestant;
use stopwatch::Stopwatch;
use watchdog::Watchdog;

/// What a run is to play, checked and ready. All its referees share this.
pub(crate) struct RunPlan<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) settings: Settings,
    pub(crate) schedule: Schedule,
    pub(crate) openings: Openings<'a>,
    pub(crate) stop: &'a Stop,
}

/// Plays games on one thread, with bots that it keeps from game to game.
pub(crate) struct Referee<'a> {
    plan: &'a RunPlan<'a>,
    pub(crate) contestants: Vec<Contestant<'a>>,
    counter: quanta::Clock,
    /// There is one if any bot has a clock.
    watchdog: Option<Watchdog>,
    /// The latest round and its opening.
    opening: Option<(u64, Game)>,
}

/// A game while it is played.
struct GameInProgress<'a> {
    game: Game,
    seats: [usize; 4],
    random: Random,
    /// What is left on each player's clock.
    clocks: [Option<Clock>; 4],
    stopwatch: Stopwatch<'a>,
    scores: Option<Vec<Option<i32>>>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(plan: &'a RunPlan<'a>) -> Result<Self, Error> {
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
        let settings = &self.plan.settings;
        let seats = self.plan.schedule.seats(index);
        let game = self.opening(self.plan.schedule.round(index));
        let opening_plies = game.moves().len();
        let counter = self.counter.clone();
        let mut play = GameInProgress {
            game,
            seats,
            random: random_streams::for_game(settings.seed, index),
            clocks: seats.map(|bot| self.contestants[bot].limits.clock()),
            stopwatch: Stopwatch::new(&counter),
            scores: settings.scores.then(|| vec![None; opening_plies]),
        };
        let ending = match self.seat_bots(&mut play) {
            Some(forfeit) => forfeit,
            None => self.play_out(&mut play, halted)?,
        };
        // A bot that was told to stop may have answered anything, so the game is void.
        if self.plan.stop.is_raised() {
            return None;
        }
        if let Ending::Forfeit(player, _) = ending {
            self.contestants[seats[player.index()]].mark_failed();
        }
        let mut played = PlayedGame::new(index + 1, seats, play.game, opening_plies, ending);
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
        let opening = self.plan.openings.of(round);
        self.opening = Some((round, opening.clone()));
        opening
    }

    /// Tells the bots of the new game, which ends at once if one of them fails.
    fn seat_bots(&mut self, play: &mut GameInProgress<'_>) -> Option<Ending> {
        for player in play.game.start().players() {
            let seed = play.random.next_u64();
            let contestant = &mut self.contestants[play.seats[player.index()]];
            if let Err(why) = contestant.new_game(seed) {
                return Some(Ending::Forfeit(player, format!("before the game it {why}")));
            }
        }
        None
    }

    /// Plays the game to its end, unless the run is halted or stopped first.
    fn play_out(&mut self, play: &mut GameInProgress<'_>, halted: &AtomicBool) -> Option<Ending> {
        let mut adjudicator = self.plan.settings.adjudicate.then(Adjudicator::default);
        play.stopwatch.restart();
        while play.game.position().winner().is_none() && play.game.moves().len() < MAX_PLIES {
            if halted.load(Ordering::Relaxed) || self.plan.stop.is_raised() {
                return None;
            }
            if let Some(adjudicator) = &mut adjudicator {
                if let Some(ending) = adjudicator.judge(play.game.position()) {
                    return Some(ending);
                }
                play.stopwatch.restart();
            }
            let mover = play.game.position().turn();
            if let Err(why) = self.take_turn(play, mover) {
                let reason = format!("in the position \"{}\" it {why}", play.game.position());
                return Some(Ending::Forfeit(mover, reason));
            }
        }
        Some(Ending::PlayedOut)
    }

    /// Has the mover's bot choose, and plays its move. An error is why it forfeits.
    #[inline]
    fn take_turn(&mut self, play: &mut GameInProgress<'_>, mover: Player) -> Result<(), String> {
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
            play.stopwatch.lap(mover);
            match (clock_after_move(clock, play.stopwatch.last_move(), grace), answer) {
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
        play.game.play(mv).map_err(|why| format!("played the illegal {mv} ({why})"))?;
        if let Some(scores) = &mut play.scores {
            scores.push(score);
        }
        Ok(())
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
