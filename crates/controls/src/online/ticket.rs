//! What the profile keeps of a game on a server: the seat while it lasts, and then the game.

use quoridor_online::{State, Status};
use quoridor_session::{Session, Ticket};

use super::OnlineScreen;
use crate::effect::{Destination, Effect};

impl OnlineScreen {
    /// Brings the profile up to date with what the server has said, if the person has a seat.
    pub(super) fn keep_ticket(&mut self, session: &mut Session) {
        if self.client.seat().is_none() {
            return;
        }
        if self.status() == Some(Status::Finished)
            && !self.is_kept
            // A game that was filed before may have been deleted since, and must not come back.
            && !self.ticket(session).is_some_and(|ticket| ticket.is_over)
            && let Some(record) = self.client.record()
        {
            if let Err(why) = session.keep_finished_game(&record) {
                self.save_error = Some(format!("the game is not among your past games: {why}"));
                return;
            }
            self.is_kept = true;
        }
        self.save_ticket(session);
    }

    pub(super) fn save_ticket(&mut self, session: &mut Session) {
        let (Some(link), Some(table)) = (self.client.link(), self.client.table()) else { return };
        let ticket = Ticket {
            link: link.to_string(),
            key: self.key.clone(),
            seat: self.client.seat().cloned(),
            table: table.clone(),
            is_over: self.client.state().is_some_and(State::is_over),
        };
        if self.ticket(session) == Some(&ticket) && self.save_error.is_none() {
            return;
        }
        let saved = session.change_online_games(|games| {
            games.keep(&ticket);
            games.server = Some(link.server.to_string());
        });
        self.save_error =
            saved.err().map(|why| format!("your seat is not saved, so leaving may lose it: {why}"));
    }

    /// Forgets that a seat was asked for, unless another window has got it.
    pub(super) fn forget_ticket(&mut self, session: &mut Session) {
        let Some(link) = self.client.link().map(ToString::to_string) else { return };
        let _ = session.change_online_games(|games| {
            if games.ticket(&link).is_some_and(|ticket| ticket.seat.is_none()) {
                games.forget(&link);
            }
        });
    }

    /// Takes the seat over into the rematch and goes there, when that is first heard of.
    pub(super) fn enter_rematch(&mut self, session: &mut Session) -> Effect {
        let (Some(link), Some(ticket)) = (self.next_game(), self.ticket(session)) else {
            return Effect::Handled;
        };
        let next = Ticket { link: link.to_string(), is_over: false, ..ticket.clone() };
        if next.seat.is_none() || session.online_games().ticket(&next.link).is_some() {
            return Effect::Handled;
        }
        // The next screen saves it again, and tells if it cannot.
        let _ = session.change_online_games(|games| games.keep(&next));
        Effect::Open(Destination::Online(link))
    }

    /// Opens the game again if another window has taken a seat in it.
    pub(crate) fn follow_other_window(&self, session: &Session) -> Effect {
        let has_seat_there = self.ticket(session).is_some_and(|ticket| ticket.seat.is_some());
        match self.client.link().filter(|_| has_seat_there && self.client.seat().is_none()) {
            Some(link) => Effect::Open(Destination::Online(link.clone())),
            None => Effect::Handled,
        }
    }

    pub(crate) const fn has_unsaved_work(&self) -> bool {
        self.save_error.is_some()
    }

    pub(super) fn ticket<'a>(&self, session: &'a Session) -> Option<&'a Ticket> {
        session.online_games().ticket(&self.client.link()?.to_string())
    }
}
