//! A server in memory, and devices whose calls to it can be lost.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};

use quoridor_controls::{Input, Network};
use quoridor_online::{
    Acceptance, Answer, Call, GameId, Heard, Order, Presence, Refusal, Room, State, read_body,
};
use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use serde_json::{Value, json};

use crate::{NOW, Ui};

/// Its games have the ids 0, 1 and so on, and player 1 opens the first. A token is a player's number.
#[derive(Default)]
pub(super) struct Server {
    rooms: Vec<Room>,
    keys: HashMap<String, Player>,
    /// Who has no stream open.
    pub(super) away: Vec<Player>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Arrives,
    RequestLost,
    AnswerLost,
}

pub(super) struct Device {
    pub(super) ui: Ui,
    pub(super) store: MemoryStore,
    made: HashSet<u32>,
}

impl Server {
    fn presence(&self) -> Presence {
        let mut presence = Presence::new(std::time::Duration::ZERO);
        Player::ALL
            .into_iter()
            .filter(|it| !self.away.contains(it))
            .for_each(|it| _ = presence.arrive(it));
        presence
    }

    pub(super) fn state(&mut self, game: usize) -> State {
        self.rooms[game].tick(NOW.get());
        self.rooms[game].state(&self.presence(), NOW.get())
    }

    fn answer(&mut self, call: &Call) -> Result<Value, Refusal> {
        let (body, now) = (call.body.as_deref().unwrap_or_default().as_bytes(), NOW.get());
        let seated = |game: usize, it: Player| json!({"id": game.to_string(), "player": it, "token": it.number().to_string()});
        let Some((game, order)) =
            call.url.split_once("/games/").and_then(|(_, it)| it.split_once('/'))
        else {
            self.rooms.push(Room::open(&read_body(body)?, 0, now)?);
            return Ok(seated(self.rooms.len() - 1, Player::One));
        };
        let game = game.parse().ok().filter(|&it: &usize| it < self.rooms.len());
        let game = game.ok_or_else(|| Refusal::new(404, "there is no such game"))?;
        let (presence, next) = (self.presence(), self.rooms.len());
        let room = &mut self.rooms[game];
        room.tick(now);
        if order == "seats" {
            let Acceptance { name, key } = read_body(body)?;
            let key = key.unwrap();
            if !self.keys.contains_key(&key) {
                self.keys.insert(key.clone(), room.seat(&name, now)?);
            }
            return Ok(seated(game, self.keys[&key]));
        } else if order != "events" {
            let player =
                Player::from_number(call.token.as_ref().unwrap().parse().unwrap()).unwrap();
            room.obey(player, &Order::read(order, body)?, &presence, now)?;
            let rematch = room.start_rematch(|| next.to_string().parse::<GameId>().unwrap(), now);
            self.rooms.extend(rematch.map(|(_, room)| room));
        }
        Ok(json!(self.state(game)))
    }
}

impl Device {
    pub(super) fn new() -> Self {
        Self::open(MemoryStore::new())
    }

    pub(super) fn open(store: MemoryStore) -> Self {
        static SECRET: AtomicU64 = AtomicU64::new(0);
        let secret = || SECRET.fetch_add(1, Ordering::Relaxed).into();
        let network = Network::only("http://server".parse().unwrap(), secret);
        let mut ui = Ui(Ui::full(&store).0.with_network(network));
        ui.send(Input::ServerFound);
        Self { ui, store, made: HashSet::new() }
    }

    pub(super) fn visit(mut self, game: usize, server: &mut Server) -> Self {
        self.ui.send(Input::Link(format!("game={game}")));
        self.sync(server);
        self
    }

    /// Makes each request that is new, and lets each stream tell the state.
    pub(super) fn exchange(&mut self, server: &mut Server, fate: Fate) {
        self.ui.send(Input::Tick);
        for call in self.ui.0.calls() {
            if call.body.is_some() && !self.made.insert(call.id) {
                continue;
            }
            let heard = match (fate != Fate::RequestLost).then(|| server.answer(&call)) {
                Some(Ok(state)) if fate == Fate::Arrives && call.body.is_none() => {
                    Heard::Piece(format!("data: {state}\n\n"))
                }
                Some(Ok(body)) if fate == Fate::Arrives => Heard::Response(200, body.to_string()),
                Some(Err(why)) if fate == Fate::Arrives => {
                    Heard::Response(why.status, json!(why).to_string())
                }
                _ => Heard::Failure("the line is cut".into()),
            };
            self.ui.send(Input::Answer(Answer { call: call.id, heard }));
        }
    }

    pub(super) fn sync(&mut self, server: &mut Server) -> &mut Ui {
        (0..3).for_each(|_| self.exchange(server, Fate::Arrives));
        &mut self.ui
    }

    /// Types a word once the device is up to date, and waits for what comes of it.
    pub(super) fn say(&mut self, word: &str, server: &mut Server) -> &mut Ui {
        self.sync(server).typed(word);
        self.sync(server)
    }

    pub(super) fn plies(&self) -> usize {
        self.ui.0.online().and_then(|client| client.state()).map_or(0, |state| state.moves.len())
    }
}
