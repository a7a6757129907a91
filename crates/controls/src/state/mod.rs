//! Which screen is up, and how effects change that and the session.

mod bookmark;
mod compose;
mod dispatch;
mod files;
mod navigation;
mod online;
mod saving;
mod time;

use quoridor_bot_api::Random;
use quoridor_online::Order;
use quoridor_persistence::SaveError;
use quoridor_session::{NewGame, Owner, Session, SessionError};

pub use self::bookmark::Bookmark;
use crate::cursor::Cursor;
use crate::dates::TimeZone;
use crate::dialog::DialogState;
use crate::effect::{Destination, Effect, Request};
use crate::game::GameScreen;
use crate::list::Kept;
use crate::manual::Manual;
use crate::online::Rounds;
use crate::screen_state::ScreenState;
use crate::start::{Reach, Start};
use crate::typing::Typing;
use crate::{Network, Note, Task, Tone, words};

/// All that the view is made from.
#[derive(Debug)]
pub(crate) struct State {
    pub(crate) session: Session,
    /// The seed of the next game.
    seed: u64,
    /// Draws the puzzles, so that they leave the games' seeds alone.
    random: Random,
    pub(crate) screen: ScreenState,
    /// The screens that leaving goes back to, the nearest last.
    back_stack: Vec<ScreenState>,
    /// The manual covers the screen, and a dialog covers both.
    manual: Option<Manual>,
    dialog: Option<DialogState>,
    typing: Typing,
    pub(crate) rounds: Rounds,
    pub(crate) cursor: Cursor,
    /// Whether the window is out of sight.
    is_hidden: bool,
    /// What came of the person's last input. It stays until the next.
    pub(crate) feedback: Option<Note>,
    /// Whether the last input was refused.
    pub(crate) has_refused: bool,
    /// What has happened to the save. It stays until an input is made with nothing over the screen.
    warning: Option<Note>,
    pub(crate) request: Option<Request>,
    pub(crate) frontend: Frontend,
    pub(crate) has_quit: bool,
}

/// What the frontend has said about itself.
#[derive(Debug, Default)]
pub(crate) struct Frontend {
    /// Why nothing is saved, if the store keeps nothing.
    pub(crate) why_not_saving: Option<String>,
    pub(crate) can_quit: bool,
    pub(crate) can_drag: bool,
    pub(crate) has_files: bool,
    pub(crate) network: Option<Network>,
    pub(crate) time_zone: TimeZone,
}

impl State {
    pub(crate) fn new(session: Session, seed: u64) -> Self {
        let mut state = Self {
            screen: ScreenState::Start(Start::new(&session)),
            session,
            seed,
            random: Random::stream(seed, 1),
            back_stack: Vec::new(),
            manual: None,
            dialog: None,
            typing: Typing::default(),
            rounds: Rounds::default(),
            cursor: Cursor::default(),
            is_hidden: false,
            feedback: None,
            has_refused: false,
            warning: None,
            request: None,
            frontend: Frontend::default(),
            has_quit: false,
        };
        state.mend_save();
        state
    }

    /// Whether a dialog or the manual hides the screen.
    pub(crate) fn is_covered(&self) -> bool {
        self.dialog.is_some() || self.manual.is_some()
    }

    pub(crate) fn task(&self) -> Option<Task> {
        if self.is_covered() { None } else { self.screen.task(&self.session) }
    }

    /// Brings about what follows from the screen that is now up.
    pub(crate) fn settle(&mut self) {
        let is_in_game = matches!(self.screen, ScreenState::Game(_));
        self.session.set_game_open(is_in_game && !self.is_hidden && !self.has_quit);
        match (&self.screen, &self.frontend.network) {
            (ScreenState::Start(_), Some(network)) if !self.is_hidden => {
                self.rounds.advance(network, &self.session);
            }
            _ => self.rounds = Rounds::default(),
        }
        if let ScreenState::Start(start) = &mut self.screen {
            let reach = match &self.frontend.network {
                Some(network) if network.host(&self.session).is_some() => Reach::Invitations,
                Some(_) => Reach::Games,
                None => Reach::Nothing,
            };
            start.set_reach(reach, &self.session);
        }
    }

    /// Tells the person of something that no input of theirs has caused.
    pub(crate) fn warn(&mut self, text: &str) {
        self.warning = Some(Note::new(Tone::Warning, text));
    }

    /// Carries out an effect. Gives `false` if the input was ignored.
    pub(crate) fn apply(&mut self, effect: Effect) -> bool {
        if matches!(
            effect,
            Effect::Start(_) | Effect::Replace(_) | Effect::Open(Destination::SavedGame)
        ) {
            match self.session.claim() {
                Ok(true) => self.reread_store(),
                Ok(false) => {}
                Err(why) => {
                    return self.apply(Effect::refusal(format_args!(
                        "only one window can be in a game, and {why}"
                    )));
                }
            }
        }
        match effect {
            Effect::Ignored => return false,
            Effect::Handled => {}
            Effect::Refuse(why) => {
                self.feedback = Some(Note::new(Tone::Refusal, why));
                self.has_refused = true;
            }
            Effect::Tell(text) => self.feedback = Some(Note::new(Tone::News, text)),
            Effect::Act(action) => {
                let effect = self.act(action);
                return self.apply(effect);
            }
            Effect::OpenDialog(topic) => self.dialog = DialogState::of_kind(topic, &self.session),
            Effect::Open(destination) => {
                let effect = self.open(destination);
                return self.apply(effect);
            }
            Effect::Leave => self.leave(),
            Effect::Start(new) => self.start(new, Session::start),
            Effect::Replace(new) => {
                let games = self.session.rating().games();
                self.start(new, Session::replace);
                if self.session.rating().games() > games {
                    let change = words::rating_change(self.session.rating());
                    self.feedback = change.map(|text| Note::new(Tone::News, text));
                }
            }
            Effect::Resign(player) => {
                let resigned = self.session.resign(player);
                self.show_game(resigned.map(drop));
            }
            Effect::Invite(new) => {
                let effect = self.invite_to(&new);
                return self.apply(effect);
            }
            Effect::ResignOnline => {
                let ScreenState::Online(online) = &mut self.screen else { return false };
                let effect = online.send(Order::Resign, &self.session);
                return self.apply(effect);
            }
            Effect::Forget(link) => {
                let effect = self.forget_online_game(&link);
                return self.apply(effect);
            }
            Effect::ResetStatistics => self.session.reset_statistics(),
            Effect::Delete(Kept::Game(game)) => self.delete(|it| it.delete_past_game(&game)),
            Effect::Delete(Kept::Analysis(old)) => self.delete(|it| it.delete_analysis(&old)),
            Effect::DeleteAllGames => self.delete(Session::delete_past_games),
            Effect::CountAsOwn(file) => {
                let effect = self.import(file, Owner::Me);
                return self.apply(effect);
            }
            Effect::Restore(file) => {
                let effect = self.restore_backup(&file);
                return self.apply(effect);
            }
            Effect::Repair => {
                let repaired = self.session.repair();
                self.reload_lists();
                return self.apply(outcome(repaired, "Repaired.", "repair"));
            }
            Effect::Request(Request::SaveFile { .. } | Request::ChooseFile)
                if !self.frontend.has_files =>
            {
                return false;
            }
            Effect::Request(request) => self.request = Some(request),
            Effect::Quit => self.has_quit = true,
        }
        true
    }

    /// Starts a game with `begin`, or asks first if that finds an unfinished one in the way.
    fn start(
        &mut self,
        new: NewGame,
        begin: fn(&mut Session, &NewGame, u64) -> Result<(), SessionError>,
    ) {
        match (begin(&mut self.session, &new, self.seed), self.session.unfinished()) {
            (Err(SessionError::Unfinished), Some(saved)) => {
                self.dialog = Some(DialogState::drop_game(saved, new));
            }
            (started, _) => {
                self.seed = Random::new(self.seed).next_u64();
                self.show_game(started);
            }
        }
    }

    fn show_game(&mut self, ready: Result<(), SessionError>) {
        match ready {
            Ok(()) => self.switch_to(ScreenState::Game(GameScreen::new(&self.session))),
            Err(why) => _ = self.apply(Effect::refusal(why)),
        }
    }

    /// Deletes past games or an analysis, and goes back to their list.
    fn delete(&mut self, delete: impl FnOnce(&mut Session) -> Result<(), SaveError>) {
        let deleted = delete(&mut self.session);
        self.reload_lists();
        if !matches!(self.screen, ScreenState::List(_)) {
            self.leave();
        }
        self.apply(outcome(deleted, "Deleted.", "delete"));
    }
}

fn outcome(done: Result<(), SaveError>, news: &str, verb: &str) -> Effect {
    match done {
        Ok(()) => Effect::Tell(news.to_owned()),
        Err(why) => Effect::refusal(format_args!("cannot {verb}: {why}")),
    }
}
