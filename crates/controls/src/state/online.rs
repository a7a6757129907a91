//! Opening games on servers.

use quoridor_online::{Answer, GameLink, Invitation, Server};
use quoridor_session::{NewGame, OnlineGames, Session};

use super::State;
use crate::effect::{Destination, Effect};
use crate::online::{OnlineScreen, own_name};
use crate::screen_state::ScreenState;
use crate::viewer::open;

impl State {
    /// Opens the link to a game on a server, if the text has one.
    pub(super) fn follow_game_link(&self, text: &str) -> Option<Effect> {
        let home = self.frontend.network.as_ref().and_then(|it| it.home(&self.session));
        let found = GameLink::find(text, home.as_ref()).filter(|_| !open::is_record(text))?;
        Some(match found {
            Ok(link) => Effect::Open(Destination::Online(link)),
            Err(why) => Effect::refusal(format_args!("cannot open the link: {why}")),
        })
    }

    pub(super) fn open_online(&mut self, link: GameLink) -> Effect {
        let Some(network) = &self.frontend.network else {
            return Effect::refusal("this program cannot reach a server");
        };
        if !network.reaches(&link) {
            return Effect::refusal(format_args!("that game is on another server: open {link}"));
        }
        let screen = OnlineScreen::visiting(link, network.new_key(), &self.session);
        self.switch_to(ScreenState::Online(screen));
        Effect::Handled
    }

    /// Invites to a game with those choices, on the server that the frontend offers.
    pub(super) fn invite_to(&mut self, new: &NewGame) -> Effect {
        let host = self.frontend.network.as_ref().and_then(|it| it.host(&self.session));
        let (Some(server), Ok(setup)) = (host, new.setup()) else { return Effect::Ignored };
        let invitation = Invitation::by(own_name(&self.session, true)).with_setup(setup);
        self.invite(server, &Invitation { tc: new.time_control(), ..invitation })
    }

    pub(crate) fn invite(&mut self, server: Server, invitation: &Invitation) -> Effect {
        let Some(network) = &self.frontend.network else { return Effect::Ignored };
        if has_most_games(&self.session) {
            return too_many_games();
        }
        let screen = OnlineScreen::inviting(server, invitation, network.new_key(), &self.session);
        self.switch_to(ScreenState::Online(screen));
        Effect::Handled
    }

    /// Hands the screen what has come from its server. What was being asked or typed about a game that
    /// has ended since goes away.
    pub(super) fn hear(&mut self, answer: Answer) -> Effect {
        let ScreenState::Online(online) = &mut self.screen else {
            self.rounds.hear(answer, &mut self.session);
            return Effect::Handled;
        };
        let (was_open, moves) =
            (online.has_name(), online.client().state().map(|it| it.moves.len()));
        let effect = online.hear(answer, &mut self.session);
        if was_open && !online.has_name() {
            (self.dialog, self.typing.line) = (None, None);
        }
        if moves != online.client().state().map(|it| it.moves.len()) {
            self.feedback = None;
        }
        effect
    }

    pub(super) fn forget_online_game(&mut self, link: &str) -> Effect {
        let forgotten = self.session.change_online_games(|games| games.forget(link));
        if let ScreenState::Online(_) = self.screen {
            self.leave();
        }
        super::outcome(forgotten, "Forgotten.", "forget it")
    }
}

pub(super) fn has_most_games(session: &Session) -> bool {
    session.online_games().open().count() >= OnlineGames::MAX_OPEN
}

pub(super) fn too_many_games() -> Effect {
    let most = OnlineGames::MAX_OPEN;
    Effect::refusal(format!("you have {most} games open, which is the most; end or forget one"))
}
