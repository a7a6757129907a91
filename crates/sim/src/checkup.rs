//! What a bot should survive before it is handed in: time limits, whole games, and positions in which
//! the rules are easy to get wrong.

use std::time::{Duration, Instant};

use quoridor_bot_api::{Bot, Clock, Context, Limits, Random, Registry, Stop};
use quoridor_rules::{Game, Position};

use crate::played::{Moves, replay};
use crate::referee::catch_failure;
use crate::{Error, MAX_PLIES};

/// Games from the standard start, after which player 1 or else player 2 is to move. All but the last
/// leave the mover no wall, so that it cannot get round the question.
#[rustfmt::skip]
const HARD_POSITIONS: [(&str, [&str; 2]); 7] = [
    ("a jump is the only move", ["a1h d9 h1h e9 a2h d9 h2h e9 a3h d9 h3h e9 a4h e8 e2 e7 e3 e6 e4 e5 d4v h4h e4v a5h e3h h5h", "h5h a8h d1 h8h e1 a7h d1 h7h e1 a6h d1 h6h e1 a5h e2 e8 e3 e7 e4 e6 e5 d5v a4h e5v h4h e6h a3h"]),
    ("a side-step at a wall is the only move", ["a1h a4h h1h d9 a2h e9 h2h d9 a3h e9 h3h e8 e2 e7 e3 e6 e4 e5 d3v h4h e4v a5h e3h h5h e5h a6h", "d1 a8h e1 h8h d1 a7h e1 h7h d1 a6h e1 h6h e2 e8 e3 e7 e4 e6 e5 d6v a5h e5v h5h e6h a4h e4h h4h"]),
    ("a side-step at the edge is the only move", ["a1h d9 h1h e9 a2h d9 h2h e9 a3h d9 h3h e9 a4h d9 e2 e9 e3 d9 e4 e9 e5 d9 e6 e9 e7 d9 e8 e9 d7v h4h e8v a5h e7h h5h", "h5h a8h d1 h8h e1 a7h d1 h7h e1 a6h d1 h6h e1 a5h d1 e8 e1 e7 d1 e6 e1 e5 d1 e4 e1 e3 d1 e2 e1 d2v a4h e1v h4h e2h a3h"]),
    ("an open jump forbids the side-steps", ["a1h d9 h1h e9 a2h d9 h2h e9 a3h d9 h3h e9 a4h e8 e2 e7 e3 e6 e4 e5 d6v h4h e6v a5h e7h h5h", "h5h a8h d1 h8h e1 a7h d1 h7h e1 a6h d1 h6h e1 a5h e2 e8 e3 e7 e4 e6 e5 d3v a4h e3v h4h e2h a3h"]),
    ("a wall stands between the pawns", ["a1h d9 h1h e9 a2h d9 h2h e9 a3h d9 h3h e9 a4h d9 h4h e9 a5h e8 e2 e7 e3 e6 e4 e5 e4h h5h", "h4h a8h d1 h8h e1 a7h d1 h7h e1 a6h d1 h6h e1 a5h d1 h5h e1 a4h e2 e8 e3 e7 e4 e6 e5 e5h a3h"]),
    ("no wall is left to stop the other pawn", ["a1h d9 h1h e9 a2h d9 h2h e9 a3h e8 h3h e7 a4h e6 h4h e5 a5h e4 h5h e3 d1 e2", "a3h a8h d1 h8h e1 a7h d1 h7h e1 a6h e2 h6h e3 a5h e4 h5h e5 a4h e6 h4h e7 d9 e8"]),
    ("every wall that stops the other pawn would shut it in", ["a1h e8 h1h e7 a2h e6 h2h e5 a3h e4 h3h e3 d1 e2 d2v a4h e2v h4h e3h a5h", "a5h a8h e2 h8h e3 a7h e4 h7h e5 a6h e6 h6h e7 d9 e8 d7v h5h e7v a4h e6h h4h"]),
];

/// The time for a move, except where time is tried.
const MOVE_TIME: Duration = Duration::from_millis(50);

/// A bot that draws its moves may be right by luck, so it gets each position this often.
const REPEATS: u64 = 4;

const GAMES: usize = 4;

/// A series of trials for one bot. It is asked for nothing but legal moves, in time.
#[derive(Debug)]
pub struct Checkup<'a> {
    /// It makes the bot, and has the [yardsticks](crate::register_yardsticks).
    pub registry: &'a Registry,
    /// The bot's name there.
    pub bot: &'a str,
    /// By how much a move may overstep its time.
    pub grace: Duration,
    /// Ends the trials early.
    pub stop: Stop,
}

/// A trial's fault, in words that follow "it".
type Outcome = Result<(), String>;

impl Checkup<'_> {
    /// Makes the trials, each with a new bot, and shows `observer` the name and the outcome of each. A
    /// bot that cannot start gets no other.
    ///
    /// # Errors
    /// If the registry does not know the bot or its options.
    pub fn run(&self, observer: &mut dyn FnMut(&str, Outcome)) -> Result<(), Error> {
        match self.registry.create(self.bot) {
            Err(quoridor_bot_api::CreateError::Failed(why)) => {
                observer("it starts and answers the handshake", Err(why));
                return Ok(());
            }
            started => drop(started?),
        }
        observer("it starts and answers the handshake", Ok(()));
        let mut try_out = |name: &str, trial: &dyn Fn(&mut dyn Bot) -> Outcome| {
            let bot = self.registry.create(self.bot).map_err(|why| why.to_string());
            let outcome = bot.and_then(|mut bot| trial(&mut *bot));
            if !self.stop.is_raised() {
                observer(name, outcome);
            }
        };
        let timed =
            |limits| move |bot: &mut dyn Bot| self.ask_afresh(bot, &Game::default(), limits, 0);
        let move_time = Limits::new().with_move_time(Duration::from_millis(200));
        try_out("it moves within 200 ms and the grace of --grace-ms", &timed(move_time));
        let clock = Clock::new(Duration::from_secs(1), Duration::ZERO);
        try_out("it moves with 1 s on its clock", &timed(Limits::new().with_clock(clock)));
        try_out("it plays four games in one process", &|bot| {
            (0..GAMES).try_for_each(|game| self.play(bot, game))
        });
        for (name, games) in HARD_POSITIONS {
            try_out(name, &|bot| self.solve(bot, games));
        }
        Ok(())
    }

    fn solve(&self, bot: &mut dyn Bot, games: [&str; 2]) -> Outcome {
        for (seed, moves) in (0..REPEATS).flat_map(|seed| games.map(|moves| (seed, moves))) {
            let game = if seed % 2 == 0 { game_of(moves) } else { mirrored(&game_of(moves)) };
            self.ask_afresh(bot, &game, Limits::new().with_move_time(MOVE_TIME), seed)?;
        }
        Ok(())
    }

    /// The bot takes each side in turn, against an opponent that runs and then one that places walls.
    fn play(&self, bot: &mut dyn Bot, number: usize) -> Outcome {
        let opponent = if number < GAMES / 2 { "runner" } else { "blocker" };
        let mut opponent = self.registry.create(opponent).map_err(|why| why.to_string())?;
        let (mut game, mut random) = (Game::default(), Random::new(number as u64));
        catch_failure(|| bot.new_game(number as u64))?;
        while game.position().winner().is_none() && game.moves().len() < MAX_PLIES / 2 {
            let is_its_turn = game.position().turn().index() == number % 2;
            let mover = if is_its_turn { &mut *bot } else { &mut *opponent };
            game = self.ask(mover, &game, Limits::new().with_move_time(MOVE_TIME), &mut random)?;
        }
        Ok(())
    }

    fn ask_afresh(&self, bot: &mut dyn Bot, game: &Game, limits: Limits, seed: u64) -> Outcome {
        catch_failure(|| bot.new_game(seed))?;
        self.ask(bot, game, limits, &mut Random::new(seed)).map(drop)
    }

    /// The game after the bot's move.
    fn ask(
        &self,
        bot: &mut dyn Bot,
        game: &Game,
        limits: Limits,
        random: &mut Random,
    ) -> Result<Game, String> {
        let fault = |why: String| {
            format!("{why}\nTo see the position: quoridor show {}", Moves(game.moves()))
        };
        if self.stop.is_raised() {
            return Err("was stopped".into());
        }
        let clocks = [limits.clock(); 2];
        let context = Context::new(game, random).with_limits(limits).with_clocks(&clocks);
        let began = Instant::now();
        let report =
            catch_failure(|| bot.choose(&mut context.with_stop(&self.stop))).map_err(fault)?;
        let (took, left) = (began.elapsed(), limits.clock().map(|clock| clock.remaining()));
        if let Some(left) = left.filter(|&left| took > left.saturating_add(self.grace)) {
            return Err(fault(format!("took {took:.1?} with {left:?} on its clock")));
        }
        let (mut after, mv) = (game.clone(), report.best_move());
        after.play(mv).map_err(|why| fault(format!("played the illegal {mv} ({why})")))?;
        Ok(after)
    }
}

fn game_of(moves: &str) -> Game {
    replay(Position::default(), moves).expect("a hard position is reached by legal moves")
}

fn mirrored(game: &Game) -> Game {
    let moves: Vec<_> = game.moves().iter().map(|mv| mv.mirrored(game.start().size())).collect();
    game_of(&Moves(&moves).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hard_position_is_what_its_name_says_for_either_player() {
        let legal = |case: usize, side: usize| {
            let game = game_of(HARD_POSITIONS[case].1[side]);
            assert_eq!(game.position().turn().index(), side);
            let moves: Vec<_> =
                game.position().legal_moves().iter().map(|mv| mv.to_string()).collect();
            moves.join(" ")
        };
        let cases = [
            ["e6", "e4"],
            ["d5", "d5"],
            ["d9", "d1"],
            ["e3 d4 f4 e6", "e4 d6 f6 e7"],
            ["e3 d4 f4", "d6 f6 e7"],
            ["c1 e1 d2", "d8 c9 e9"],
        ];
        for (case, expected) in cases.into_iter().enumerate() {
            assert_eq!([legal(case, 0), legal(case, 1)], expected);
        }
        for (side, stoppers) in [["d1h", "e1h"], ["d8h", "e8h"]].into_iter().enumerate() {
            let position = *game_of(HARD_POSITIONS[6].1[side]).position();
            let is_shut_in = |wall: &str| {
                matches!(
                    position.check(wall.parse().unwrap()),
                    Err(quoridor_rules::IllegalMove::ShutsIn(_))
                )
            };
            assert!(legal(6, side).contains('v') && stoppers.into_iter().all(is_shut_in));
        }
    }
}
