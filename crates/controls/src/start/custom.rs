//! The seats, the board and the walls of a custom game.

use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_session::{NewGame, Seat, Session};

use crate::cycle::cycled;

#[derive(Clone, Debug)]
pub(super) struct CustomGame {
    pub(super) seats: Vec<Seat>,
    pub(super) size: Size,
    /// `None` is the usual number, which depends on the board and the players.
    walls: Option<u8>,
}

impl CustomGame {
    /// The choices of the last game, or before any the standard game against the first level.
    pub(super) fn remembered(session: &Session) -> Self {
        let bot = session.levels().next().map_or(Seat::Human, |level| Seat::Bot(level.to_owned()));
        let mut custom = Self { seats: vec![Seat::Human, bot], size: Size::STANDARD, walls: None };
        if let Some(last) = session.last_choices().filter(|last| !last.is_rated())
            && let Ok(setup) = last.setup()
        {
            custom.seats = last.seats().to_vec();
            custom.size = setup.size();
            custom.set_walls(setup.walls());
        }
        custom
    }

    pub(super) fn new_game(&self) -> NewGame {
        let new = NewGame::new(self.seats.clone()).with_size(self.size);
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
