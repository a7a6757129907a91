//! The seats, the board, the walls and the clock of a custom game.

use std::time::Duration;

use quoridor_bot_api::{Clock, TimeControl};
use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_session::{NewGame, Seat, Session};

use crate::cycle::{STRENGTH_STEP, cycled};

/// The usual time controls: the minutes at the start, and the seconds gained with each move.
const CLOCKS: [(u64, u64); 5] = [(1, 1), (3, 2), (5, 3), (10, 5), (15, 10)];

#[derive(Clone, Debug)]
pub(super) struct CustomGame {
    pub(super) seats: Vec<Seat>,
    pub(super) size: Size,
    /// `None` is the usual number, which depends on the board and the players.
    walls: Option<u8>,
    pub(super) clock: Option<TimeControl>,
    /// The seat and the strength of every rival at the table, if the session has one.
    pub(super) rival: Option<(Seat, u32)>,
}

impl CustomGame {
    /// Those choices, or without any the standard game against the first level.
    pub(super) fn new(choices: Option<&NewGame>, session: &Session) -> Self {
        let bot = session.levels().next().map_or(Seat::Human, |level| Seat::Bot(level.to_owned()));
        let seats = vec![Seat::Human, bot];
        let rival = session.rival_seat(session.rating().value());
        let mut custom = Self { seats, size: Size::STANDARD, walls: None, clock: None, rival };
        if let Some(last) = choices.filter(|last| !last.is_rated())
            && let Ok(setup) = last.setup()
        {
            custom.seats = last.seats().to_vec();
            custom.size = setup.size();
            custom.clock = last.time_control();
            custom.set_walls(setup.walls());
            let as_rival = |seat: &Seat| {
                let elo = seat.bot()?.rsplit('=').next()?.parse().ok()?;
                session.rival_seat(elo).filter(|(rival, _)| rival == seat)
            };
            custom.rival = custom.seats.iter().find_map(as_rival).or(custom.rival);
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
        let seconds = Duration::from_secs;
        let control = |(base, gain)| TimeControl::of(Clock::new(seconds(60 * base), seconds(gain)));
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
        let rival = self.rival.iter().map(|(seat, _)| seat.clone());
        let all: Vec<_> = [Seat::Human].into_iter().chain(bots).chain(rival).collect();
        self.seats[index] = cycled(&all, &self.seats[index], forward);
    }

    pub(super) fn is_rival(&self, seat: &Seat) -> bool {
        self.rival.as_ref().is_some_and(|(rival, _)| rival == seat)
    }

    /// Goes to the next round number, and past either end to the other.
    pub(super) fn step_strength(&mut self, session: &Session, forward: bool) {
        let Some((_, now)) = self.rival else { return };
        let steps =
            if forward { now / STRENGTH_STEP + 1 } else { now.saturating_sub(1) / STRENGTH_STEP };
        self.set_strength(steps * STRENGTH_STEP, session);
        if self.rival.as_ref().is_some_and(|&(_, elo)| elo == now) {
            self.set_strength(if forward { 0 } else { u32::MAX }, session);
        }
    }

    pub(super) fn set_strength(&mut self, elo: u32, session: &Session) {
        let (Some((old, _)), Some(new)) = (&self.rival, session.rival_seat(elo)) else { return };
        self.seats.iter_mut().filter(|seat| *seat == old).for_each(|seat| seat.clone_from(&new.0));
        self.rival = Some(new);
    }

    fn set_walls(&mut self, walls: u8) {
        self.walls = if walls == self.usual_setup().walls() { None } else { Some(walls) };
    }
}
