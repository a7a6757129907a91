//! The seats, the board, the walls and the clock of a custom game.

use std::time::Duration;

use quoridor_bot_api::{Clock, TimeControl};
use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_session::{NewGame, Seat, Session};

use crate::cycle::cycled;

/// The usual time controls: the minutes at the start, and the seconds gained with each move.
const CLOCKS: [(u64, u64); 5] = [(1, 1), (3, 2), (5, 3), (10, 5), (15, 10)];

#[derive(Clone, Debug)]
pub(super) struct CustomGame {
    pub(super) seats: Vec<Seat>,
    pub(super) size: Size,
    /// `None` is the usual number, which depends on the board and the players.
    walls: Option<u8>,
    pub(super) clock: Option<TimeControl>,
}

impl CustomGame {
    /// The choices of the last game, or before any the standard game against the first level.
    pub(super) fn remembered(session: &Session) -> Self {
        let bot = session.levels().next().map_or(Seat::Human, |level| Seat::Bot(level.to_owned()));
        let mut custom =
            Self { seats: vec![Seat::Human, bot], size: Size::STANDARD, walls: None, clock: None };
        if let Some(last) = session.last_choices().filter(|last| !last.is_rated())
            && let Ok(setup) = last.setup()
        {
            custom.seats = last.seats().to_vec();
            custom.size = setup.size();
            custom.clock = last.time_control();
            custom.set_walls(setup.walls());
        }
        custom
    }

    pub(super) fn new_game(&self) -> NewGame {
        let new =
            NewGame::new(self.seats.clone()).with_size(self.size).with_time_control(self.clock);
        match self.walls {
            Some(walls) => new.with_walls(walls),
            None => new,
        }
    }

    /// The board and the players, with their usual number of walls.
    pub(super) fn usual_setup(&self) -> Setup {
        Setup::new(self.size, PlayerCount::new(self.seats.len()).unwrap_or_default())
    }

    pub(super) fn walls(&self) -> u8 {
        self.walls.unwrap_or(self.usual_setup().walls())
    }

    pub(super) fn step_size(&mut self, forward: bool) {
        self.size = cycled(Size::ALL, &self.size, forward);
        self.walls = None;
    }

    pub(super) fn step_walls(&mut self, forward: bool) {
        let all: Vec<_> = (0..=Setup::MAX_WALLS).collect();
        self.set_walls(cycled(&all, &self.walls(), forward));
    }

    pub(super) fn step_clock(&mut self, forward: bool) {
        let control = |(minutes, seconds): (u64, u64)| {
            TimeControl::of(Clock::new(
                Duration::from_secs(60 * minutes),
                Duration::from_secs(seconds),
            ))
        };
        let all: Vec<_> = [None].into_iter().chain(CLOCKS.map(control).map(Some)).collect();
        self.clock = cycled(&all, &self.clock, forward);
    }

    /// Goes from two seats to four or back. The new seats are like the second.
    pub(super) fn step_players(&mut self) {
        let count = if self.seats.len() == 2 { 4 } else { 2 };
        self.seats.resize(count, self.seats[1].clone());
    }

    pub(super) fn step_seat(&mut self, index: usize, session: &Session, forward: bool) {
        let bots = session.levels().map(|level| Seat::Bot(level.to_owned()));
        let all: Vec<_> = [Seat::Human].into_iter().chain(bots).collect();
        self.seats[index] = cycled(&all, &self.seats[index], forward);
    }

    fn set_walls(&mut self, walls: u8) {
        self.walls = if walls == self.usual_setup().walls() { None } else { Some(walls) };
    }
}
