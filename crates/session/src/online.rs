//! What a device keeps of its games on servers.

use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

use crate::Table;

/// The seats of so many finished games are kept, for a rematch.
const KEPT_FINISHED: usize = 20;

/// A person's seats in games on servers. They are apart from the game in progress on this device.
// The order and the types of the fields here and below are part of the stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OnlineGames {
    /// What the person has asked to be called.
    pub name: Option<String>,
    /// The address of the server on which they last took a seat.
    pub server: Option<String>,
    tickets: Vec<Ticket>,
}

/// What it takes to come back to a seat. Its key and its token are secrets.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    /// The game's link.
    pub link: String,
    /// With this, asking for a seat again gives the same one.
    pub key: String,
    /// The player and the token, once the server has given them.
    pub seat: Option<(Player, String)>,
    /// The game as it was last seen.
    pub table: Table,
    /// Whether the game has ended and, if it has a result, is among the past games.
    pub is_over: bool,
}

impl OnlineGames {
    /// The most games that can be open at once.
    pub const MAX_OPEN: usize = 30;

    /// The games that have not been seen to end, the oldest first.
    pub fn open(&self) -> impl Iterator<Item = &Ticket> {
        self.tickets.iter().filter(|ticket| !ticket.is_over)
    }

    /// The ticket for the game with that link.
    pub fn ticket(&self, link: &str) -> Option<&Ticket> {
        self.tickets.iter().find(|ticket| ticket.link == link)
    }

    /// Adds a ticket, or brings it up to date. A seat that has been given is never forgotten by this.
    pub fn keep(&mut self, ticket: &Ticket) {
        match self.tickets.iter_mut().find(|kept| kept.link == ticket.link) {
            Some(kept) if kept.seat.is_some() && ticket.seat.is_none() => {}
            Some(kept) => kept.clone_from(ticket),
            None => self.tickets.push(ticket.clone()),
        }
        let finished = self.tickets.len() - self.open().count();
        let oldest = self.tickets.extract_if(.., |ticket| ticket.is_over);
        oldest.take(finished.saturating_sub(KEPT_FINISHED)).for_each(drop);
    }

    /// Gives up the ticket for the game with that link.
    pub fn forget(&mut self, link: &str) {
        self.tickets.retain(|ticket| ticket.link != link);
    }

    /// Adds what another device has and this one lacks.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.name = self.name.take().or_else(|| other.name.clone());
        self.server = self.server.take().or_else(|| other.server.clone());
        for ticket in other.open() {
            if self.ticket(&ticket.link).is_none_or(|kept| kept.seat.is_none()) {
                self.keep(ticket);
            }
        }
    }
}

impl std::fmt::Debug for Ticket {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ticket").field("link", &self.link).finish_non_exhaustive()
    }
}
