//! The board, the walls and the seats for the next game.

use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_session::{NewGame, Seat, Session};

#[derive(Clone, Debug)]
pub(super) struct Choices {
    pub(super) size: Size,
    /// `None` is the usual number, which depends on the board and the players.
    walls: Option<u8>,
    /// The mix of people and bots. With two players, the last two seats wait unused.
    mix: [Seat; 4],
    pub(super) players: PlayerCount,
}

impl Choices {
    /// The choices of the last game, or before any the standard board and the weakest bots.
    pub(super) fn remembered(session: &Session) -> Self {
        let bot = session.levels().next().map_or(Seat::Human, |level| Seat::Bot(level.to_owned()));
        let mix = [Seat::Human, bot.clone(), bot.clone(), bot];
        let mut choices =
            Self { size: Size::STANDARD, walls: None, mix, players: PlayerCount::Four };
        if let Some(last) = session.last_choices()
            && let Ok(setup) = last.setup()
        {
            choices.size = setup.size();
            let has_usual_walls = *last == choices.new_game(last.seats());
            if !has_usual_walls {
                choices.walls = Some(setup.walls());
            }
            if !is_preset(last.seats(), session) {
                choices.players = setup.player_count();
                choices.mix[..last.seats().len()].clone_from_slice(last.seats());
            }
        }
        choices
    }

    pub(super) fn mix(&self) -> &[Seat] {
        &self.mix[..self.players.get()]
    }

    pub(super) fn new_game(&self, seats: &[Seat]) -> NewGame {
        let new = NewGame::new(seats.iter().cloned()).with_size(self.size);
        match self.walls {
            Some(walls) => new.with_walls(walls),
            None => new,
        }
    }

    pub(super) fn walls(&self, players: PlayerCount) -> u8 {
        self.walls.unwrap_or(Setup::new(self.size, players).walls())
    }

    pub(super) fn has_usual_walls(&self) -> bool {
        self.walls.is_none()
    }

    pub(super) fn step_size(&mut self, forward: bool) {
        self.size = cycled(Size::ALL, &self.size, forward);
        self.walls = None;
    }

    pub(super) fn step_walls(&mut self, players: PlayerCount, forward: bool) {
        let all: Vec<_> = (0..=Setup::MAX_WALLS).collect();
        let walls = cycled(&all, &self.walls(players), forward);
        let is_usual = walls == Setup::new(self.size, players).walls();
        self.walls = if is_usual { None } else { Some(walls) };
    }

    pub(super) fn step_players(&mut self) {
        self.players = cycled(&[PlayerCount::Two, PlayerCount::Four], &self.players, true);
    }

    pub(super) fn step_seat(&mut self, index: usize, session: &Session, forward: bool) {
        let bots = session.levels().map(|level| Seat::Bot(level.to_owned()));
        let all: Vec<_> = [Seat::Human].into_iter().chain(bots).collect();
        self.mix[index] = cycled(&all, &self.mix[index], forward);
    }
}

/// Whether the start screen always has a line for these seats.
pub(super) fn is_preset(seats: &[Seat], session: &Session) -> bool {
    match seats {
        [Seat::Human, Seat::Bot(_)] => session.is_against_level(seats),
        _ => seats.iter().all(|seat| *seat == Seat::Human),
    }
}

/// The neighbour of `now` in a ring of values; the first value if `now` is not among them.
pub(super) fn cycled<T: Clone + PartialEq>(all: &[T], now: &T, forward: bool) -> T {
    let step = if forward { 1 } else { all.len() - 1 };
    let index = all.iter().position(|value| value == now);
    all[index.map_or(0, |index| (index + step) % all.len())].clone()
}
