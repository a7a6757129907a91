//! The referee and the client, without a network.

mod client;
mod links;
mod room;

use std::time::Duration;

use quoridor_online::{Invitation, Order, Presence, Refusal, Room, State};
use quoridor_rules::Player;

fn at(seconds: f64) -> Duration {
    Duration::from_secs_f64(1_000_000.0 + seconds)
}

/// A room with all its seats taken at the time 0, and who is there.
struct Game {
    room: Room,
    presence: Presence,
}

impl Game {
    fn new(invitation: &str) -> Self {
        let invitation: Invitation = serde_json::from_str(invitation).unwrap();
        let mut room = Room::open(&invitation, 0, at(0.0)).unwrap();
        while room.seat(&"Ben".parse().unwrap(), at(0.0)).is_ok() {}
        Self { room, presence: Presence::new(at(0.0)) }
    }

    /// A game of two, in which each has made a step at the time 0.
    fn begun(tc: &str) -> Self {
        let mut game = Self::new(&format!(r#"{{"name": "Ann", "tc": {tc}}}"#));
        game.play("e2 e8", 0.0);
        game
    }

    fn order(&mut self, player: u8, path: &str, body: &str, time: f64) -> Result<(), Refusal> {
        self.room.tick(at(time));
        let (before, order) = (self.room.clone(), Order::read(path, body.as_bytes())?);
        let obeyed =
            self.room.obey(Player::from_number(player).unwrap(), &order, &self.presence, at(time));
        assert!(self.room == before || obeyed.is_ok() && self.room.version() > before.version());
        obeyed
    }

    /// The status of the answer.
    fn ask(&mut self, player: u8, path: &str, time: f64) -> u16 {
        self.order(player, path, "", time).map_or_else(|refusal| refusal.status, |()| 200)
    }

    fn play(&mut self, moves: &str, time: f64) {
        for mv in moves.split(' ') {
            let state = self.state(time);
            let body = format!(r#"{{"ply": {}, "move": "{mv}"}}"#, state.moves.len());
            self.order(state.turn.unwrap().number(), "moves", &body, time).unwrap();
        }
    }

    /// The state, which a client would take.
    fn state(&mut self, time: f64) -> State {
        self.room.tick(at(time));
        let state = self.room.state(&self.presence, at(time));
        state.table().unwrap();
        state
    }
}
