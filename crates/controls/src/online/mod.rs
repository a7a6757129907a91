//! The screen of a game on a server: from the invitation to the rematch, for a player or a spectator.

mod network;
mod rounds;
mod scene;
mod ticket;

use std::time::Duration;

use quoridor_online::{
    Acceptance, Answer, Client, GameLink, Invitation, Name, News, Order, Server, State, Status,
};
use quoridor_rules::{Move, Player};
use quoridor_session::Session;

pub use self::network::Network;
pub(crate) use self::rounds::Rounds;
use crate::effect::{Destination, Effect, Request};
use crate::entry::{MoveEntry, Turn};
use crate::facing::Facing;
use crate::view::clock;
use crate::{Action, Mode};

#[derive(Debug)]
pub(crate) struct OnlineScreen {
    client: Client,
    /// With this, asking for a seat again gives the same one.
    key: String,
    /// It has no entry once its move is sent.
    pub(crate) turn: Turn,
    /// Whether this screen has put the game among the past games.
    is_kept: bool,
    /// Why the seat or the finished game is not saved.
    save_error: Option<String>,
}

/// What the person has asked to be called on servers, or else the name for a host or a guest.
#[expect(clippy::missing_panics_doc, reason = "both are names")]
pub fn own_name(session: &Session, is_host: bool) -> Name {
    let chosen = session.online_games().name.as_ref().and_then(|name| name.parse().ok());
    chosen.unwrap_or_else(|| if is_host { "Host" } else { "Guest" }.parse().expect("it is a name"))
}

fn now(session: &Session) -> Duration {
    session.now().unwrap_or_default()
}

impl OnlineScreen {
    pub(crate) fn inviting(
        server: Server,
        invitation: &Invitation,
        key: String,
        session: &Session,
    ) -> Self {
        Self::new(Client::inviting(server, invitation, now(session)), key)
    }

    /// Opens a link, at the person's seat if they have one there or have asked for one.
    pub(crate) fn visiting(link: GameLink, new_key: String, session: &Session) -> Self {
        let ticket = session.online_games().ticket(&link.to_string());
        let client = Client::visiting(link, ticket.and_then(|it| it.seat.clone()), now(session));
        let mut screen = Self::new(client, ticket.map_or(new_key, |it| it.key.clone()));
        if ticket.is_some_and(|ticket| ticket.seat.is_none()) {
            screen.ask_for_seat(session);
        }
        screen
    }

    fn new(client: Client, key: String) -> Self {
        Self { client, key, turn: Turn::default(), is_kept: false, save_error: None }
    }

    pub(crate) const fn client(&self) -> &Client {
        &self.client
    }

    pub(crate) fn hear(&mut self, answer: Answer, session: &mut Session) -> Effect {
        let had_seat = self.client.seat().is_some();
        let (was_cut_off, away) = (self.client.trouble(now(session)).is_some(), self.away(session));
        let effect = match self.client.hear(answer, now(session)) {
            None => return Effect::Handled,
            Some(News::Refused(why)) => {
                if !had_seat {
                    self.forget_ticket(session);
                }
                Effect::refusal(why)
            }
            Some(News::Changed) => {
                self.keep_ticket(session);
                self.enter_rematch(session)
            }
        };
        self.renew_entry();
        // The notes on these only vanish, which neither a screen reader nor plain mode would show.
        let back = away.filter(|&player| !self.client.is_away(player, now(session)));
        match (effect, back.zip(self.client.table())) {
            (Effect::Handled, _) if was_cut_off && self.client.trouble(now(session)).is_none() => {
                Effect::Tell("Connected again.".to_owned())
            }
            (Effect::Handled, Some((player, table))) => {
                Effect::Tell(format!("{} is back.", self.name(table, player)))
            }
            (effect, _) => effect,
        }
    }

    pub(crate) fn tick(&mut self, session: &Session) {
        self.client.tick(now(session));
    }

    /// Makes the calls afresh, which may have died or been dropped while the screen was out of sight.
    pub(crate) fn wake(&mut self, session: &Session) {
        self.client.wake(now(session));
    }

    pub(crate) fn next_tick(&self, session: &Session) -> Option<Duration> {
        let running =
            self.client.running_clock().and_then(|it| self.client.time_left(it, now(session)));
        // A note about the connection or about claiming may be due at any time.
        let soon = running
            .filter(|left| !left.is_zero())
            .map_or(Duration::from_secs(1), clock::until_next_second);
        self.client.next_tick(now(session)).map(|wait| wait.min(soon))
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        let (status, is_seated) = (self.status(), self.client.player().is_some());
        let is_over = self.client.state().is_some_and(State::is_over);
        match (action, self.client.link()) {
            (Action::Back, _) if self.mode() == Mode::Move => Effect::Leave,
            (Action::CopyLink, Some(link)) => Effect::Request(Request::Copy(link.to_string())),
            (Action::Delete, Some(link)) if self.client.failure().is_some() => {
                Effect::ask_to_forget(link.to_string())
            }
            (Action::Accept, _) if self.may_accept() => {
                // The key is saved first, so that a lost answer cannot cost the seat.
                self.save_ticket(session);
                self.ask_for_seat(session);
                Effect::Handled
            }
            (Action::Replay | Action::Review, _) if is_over => {
                let Some(record) = self.client.record() else { return Effect::Ignored };
                let (is_kept, with_review) = (self.is_kept, action == Action::Review);
                Effect::Open(Destination::Ended { record, is_kept, with_review })
            }
            (Action::Next, _) => {
                self.next_game().map_or(Effect::Ignored, |it| Effect::Open(Destination::Online(it)))
            }
            _ if !is_seated => Effect::Ignored,
            (Action::PlayAgain, _) if is_over => self.send(Order::Rematch, session),
            _ if is_over => Effect::Ignored,
            (Action::Abort, _) => self.send(Order::Abort, session),
            _ if status != Some(Status::Playing) => Effect::Ignored,
            (Action::Resign, _) => {
                let text = "You give up, and the game ends.";
                Effect::ResignOnline.if_confirmed("Resign?", text, ["Resign", "Play on"])
            }
            (Action::Claim, _) => self.send(Order::Claim, session),
            (Action::Agree, _) => self.send(Order::Agree, session),
            (Action::Hints, _) => Effect::refusal("there are no hints in a game with a friend"),
            _ => match self.client.table() {
                Some(table) => self.turn.act(action, table, self.client.viewpoint()),
                None => Effect::Ignored,
            },
        }
    }

    pub(crate) fn handle_typed(&self, text: &str) -> Effect {
        match &self.turn.entry {
            Some(entry) => entry.handle_typed(text),
            None => Effect::Refuse(format!("Not {text}: it is not your turn.")),
        }
    }

    pub(crate) fn takes_typing(&self) -> bool {
        self.status() == Some(Status::Playing) && self.client.player().is_some()
    }

    /// Whether the person has a name here, or is about to.
    pub(crate) fn has_name(&self) -> bool {
        let is_open = self.client.state().is_some_and(|state| !state.is_over());
        is_open && (self.client.player().is_some() || self.may_accept())
    }

    /// Takes that name here, and in later games.
    pub(crate) fn rename(&mut self, text: &str, session: &mut Session) -> Effect {
        let name: Name = match text.parse() {
            Ok(name) => name,
            Err(why) => return Effect::refusal(why),
        };
        // A store that refuses this refuses the ticket too, and that is told.
        let _ = session.change_online_games(|games| games.name = Some(name.as_str().to_owned()));
        if self.client.player().is_some() {
            self.send(Order::Rename(name), session)
        } else {
            Effect::Handled
        }
    }

    pub(crate) fn send(&mut self, order: Order, session: &Session) -> Effect {
        if self.client.player().is_none() {
            return Effect::refusal("you have no seat in this game");
        } else if self.client.is_sending() {
            return Effect::refusal("the server has yet to answer your last request");
        }
        self.client.send(order, now(session));
        self.renew_entry();
        Effect::Handled
    }

    pub(crate) fn play(&mut self, mv: Move, session: &Session) -> Effect {
        self.client.play(mv, now(session));
        self.renew_entry();
        Effect::Handled
    }

    fn ask_for_seat(&mut self, session: &Session) {
        let acceptance = Acceptance { name: own_name(session, false), key: Some(self.key.clone()) };
        self.client.accept(&acceptance, now(session));
    }

    /// Has an entry just while a move can be made, and keeps what is aimed while its position stands.
    fn renew_entry(&mut self) {
        let position =
            self.client.table().map(|it| *it.position()).filter(|_| self.client.may_move());
        if position.as_ref() != self.turn.entry.as_ref().map(MoveEntry::position) {
            let entry = |it| MoveEntry::new(it, Facing::new(&it, self.client.viewpoint()));
            self.turn.set_entry(position.and_then(entry));
        }
    }

    /// Another player who is away: the mover, if that is one.
    fn away(&self, session: &Session) -> Option<Player> {
        let mut players = self.client.state()?.turn.into_iter().chain(Player::ALL);
        players.find(|&player| self.client.is_away(player, now(session)))
    }

    fn next_game(&self) -> Option<GameLink> {
        Some(GameLink { id: self.client.state()?.rematch.clone()?, ..self.client.link()?.clone() })
    }

    fn status(&self) -> Option<Status> {
        self.client.state().map(|state| state.status).filter(|_| self.client.failure().is_none())
    }

    fn may_accept(&self) -> bool {
        self.status() == Some(Status::Waiting)
            && self.client.seat().is_none()
            && !self.client.is_sending()
    }

    /// A mode that was chosen ahead ends with the game.
    fn mode(&self) -> Mode {
        if self.takes_typing() { self.turn.mode() } else { Mode::Move }
    }
}
