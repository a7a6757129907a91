//! Keeps the list of open games true while the start screen shows it.

use std::time::Duration;

use quoridor_online::{Answer, Client, GameLink};
use quoridor_session::Session;

use super::{Network, OnlineScreen, now};

/// The time from the end of one round to the next.
const PAUSE: Duration = Duration::from_secs(20);

/// Looks at one open game after another, without counting as present in any.
#[derive(Debug, Default)]
pub(crate) struct Rounds {
    /// The game that is being looked at. Its screen is never shown, but keeps its ticket.
    current: Option<OnlineScreen>,
    /// The links that this round has had.
    visited: Vec<String>,
    /// When the last round ended.
    ended: Option<Duration>,
}

impl Rounds {
    pub(crate) fn client(&self) -> Option<&Client> {
        self.current.as_ref().map(OnlineScreen::client)
    }

    pub(crate) fn hear(&mut self, answer: Answer, session: &mut Session) {
        if let Some(current) = &mut self.current {
            // Nobody is taken to a rematch from here.
            _ = current.hear(answer, session);
        }
    }

    /// Goes on to the next game, once this one has answered or cannot be reached.
    pub(crate) fn advance(&mut self, network: &Network, session: &Session) {
        self.current.iter_mut().for_each(|current| current.tick(session));
        self.current.take_if(|OnlineScreen { client, .. }| {
            client.state().is_some() || client.failure().or(client.trouble(now(session))).is_some()
        });
        if self.current.is_some() || !self.rest(session).is_zero() {
            return;
        }
        let mut unvisited =
            session.online_games().open().filter(|it| !self.visited.contains(&it.link));
        self.current = unvisited.find_map(|ticket| {
            let link = ticket.link.parse::<GameLink>().ok().filter(|it| network.reaches(it))?;
            let client = Client::peeking(link, ticket.seat.clone()?, now(session));
            Some(OnlineScreen::new(client, ticket.key.clone()))
        });
        if let Some(link) = self.client().and_then(Client::link) {
            self.visited.push(link.to_string());
        } else {
            self.ended = session.online_games().open().next().map(|_| now(session));
            self.visited.clear();
        }
    }

    pub(crate) fn next_tick(&self, session: &Session) -> Option<Duration> {
        match &self.current {
            Some(current) => current.next_tick(session),
            None => self.ended.map(|_| self.rest(session)),
        }
    }

    /// How long it is until the next round.
    fn rest(&self, session: &Session) -> Duration {
        self.ended
            .map_or(Duration::ZERO, |ended| PAUSE.saturating_sub(now(session).abs_diff(ended)))
    }
}
