use quoridor_online::{GameLink, Server};
use quoridor_session::Session;

/// Which servers a frontend can reach. See [`Controls::with_network`](crate::Controls::with_network).
#[derive(Clone, Debug)]
pub struct Network {
    /// The only server that it can reach, and whether that is known to be there.
    own: Option<(Server, bool)>,
    secret: fn() -> u128,
}

impl Network {
    /// It can reach any. Invitations go to the server of the person's last game. `secret` has to give
    /// numbers that nobody can guess.
    pub const fn anywhere(secret: fn() -> u128) -> Self {
        Self { own: None, secret }
    }

    /// It can reach only that one, as a page can. Invitations are offered once the server has been
    /// [found](crate::Input::ServerFound).
    pub const fn only(server: Server, secret: fn() -> u128) -> Self {
        Self { own: Some((server, false)), secret }
    }

    pub(crate) fn note_server_found(&mut self) {
        self.own.iter_mut().for_each(|(_, is_there)| *is_there = true);
    }

    /// The server to use where none is named: the only one, or that of the person's last game.
    pub fn home(&self, session: &Session) -> Option<Server> {
        let last = || session.online_games().server.as_ref()?.parse().ok();
        self.own.as_ref().map(|(server, _)| server.clone()).or_else(last)
    }

    /// The server to which an invitation would go.
    pub(crate) fn host(&self, session: &Session) -> Option<Server> {
        self.home(session).filter(|_| !matches!(self.own, Some((_, false))))
    }

    pub(crate) fn reaches(&self, link: &GameLink) -> bool {
        self.own.as_ref().is_none_or(|(server, _)| *server == link.server)
    }

    pub(crate) fn new_key(&self) -> String {
        format!("{:032x}", (self.secret)())
    }
}
