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
use quoridor_puzzles::Theme;
use quoridor_session::{NewGame, Owner, Session, SessionError};

pub use self::bookmark::Bookmark;
use crate::cursor::Cursor;
use crate::dates::TimeZone;
use crate::effect::{Destination, Effect, Pick, Request};
use crate::kept::Kept;
use crate::manual::Manual;
use crate::online::Rounds;
use crate::question::Question;
use crate::screen_state::ScreenState;
use crate::start::{Reach, Start};
use crate::typing::Typing;
use crate::viewer::ask_for_strength;
use crate::{Network, Note, Task, Tone, words};

/// All that the view is made from.
#[derive(Debug)]
pub(crate) struct State {
    pub(crate) session: Session,
    /// The seed of the next game.
    seed: u64,
    /// Draws the puzzles, so that they leave the games' seeds alone.
    random: Random,
    /// The theme that the person has chosen for puzzles.
    theme: Option<Theme>,
    pub(crate) screen: ScreenState,
    /// The screens that leaving goes back to, the nearest last.
    back_stack: Vec<ScreenState>,
    /// The manual covers the screen, and a dialog covers both.
    manual: Option<Manual>,
    dialog: Option<Question<Effect>>,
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
            theme: None,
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

    /// Carries out an effect and all that follow from it. Gives `false` if the input was ignored.
    pub(crate) fn apply(&mut self, effect: Effect) -> bool {
        let next = match self.claim_for(effect) {
            Effect::Ignored => return false,
            Effect::Handled => return true,
            Effect::Refuse(why) => {
                self.has_refused = true;
                self.feedback = Some(Note::new(Tone::Refusal, why));
                return true;
            }
            Effect::Tell(text) => {
                self.feedback = Some(Note::new(Tone::News, text));
                return true;
            }
            Effect::Ask(question) => {
                self.dialog = Some(question);
                return true;
            }
            Effect::Request(Request::SaveFile { .. } | Request::ChooseFile)
                if !self.frontend.has_files =>
            {
                return false;
            }
            Effect::Request(request) => {
                self.request = Some(request);
                return true;
            }
            Effect::Quit => {
                self.has_quit = true;
                return true;
            }
            Effect::Act(action) => self.act(action),
            Effect::Play(mv) => self.screen.play(mv, &mut self.session),
            Effect::AskStrength { game, elo, focus } => {
                ask_for_strength(&game, elo, focus, &self.session)
            }
            Effect::ChooseTheme(theme) => {
                self.theme = theme;
                self.open(Destination::Exercise(Pick::Waiting))
            }
            Effect::Open(destination) => self.open(destination),
            Effect::Leave => self.leave(),
            Effect::Start(new) => self.start(new, Session::start),
            Effect::Replace(new) => self.start(new, Session::replace),
            Effect::Resign(player) => match self.session.resign(player) {
                Ok(_) => self.show_game(),
                Err(why) => Effect::refusal(why),
            },
            Effect::Invite(new) => self.invite_to(&new),
            Effect::ResignOnline => match &mut self.screen {
                ScreenState::Online(online) => online.send(Order::Resign, &self.session),
                _ => Effect::Ignored,
            },
            Effect::Forget(link) => self.forget_online_game(&link),
            Effect::ResetStatistics => {
                self.session.reset_statistics();
                return true;
            }
            Effect::Delete(Kept::Game(game)) => self.delete(|it| it.delete_past_game(&game)),
            Effect::Delete(Kept::Analysis(old)) => self.delete(|it| it.delete_analysis(&old)),
            Effect::DeleteAllGames => self.delete(Session::delete_past_games),
            Effect::CountAsOwn(file) => self.import(file, Owner::Me),
            Effect::Restore(file) => self.restore_backup(&file),
            Effect::Repair => {
                let repaired = self.session.repair();
                self.reload_lists();
                outcome(repaired, "Repaired.", "repair")
            }
        };
        self.apply(next)
    }

    /// Takes the store's lock for an effect that goes into a game, or gives a refusal in its place.
    fn claim_for(&mut self, effect: Effect) -> Effect {
        if let Effect::Start(_) | Effect::Replace(_) | Effect::Open(Destination::SavedGame) = effect
        {
            match self.session.claim() {
                Ok(true) => self.reread_store(),
                Ok(false) => {}
                Err(why) => {
                    return Effect::refusal(format!("only one window can be in a game, and {why}"));
                }
            }
        }
        effect
    }

    /// Starts a game with `begin`, or asks first if that finds an unfinished one in the way.
    fn start(
        &mut self,
        new: NewGame,
        begin: fn(&mut Session, &NewGame, u64) -> Result<(), SessionError>,
    ) -> Effect {
        let rated_games = self.session.rating().games();
        let started = begin(&mut self.session, &new, self.seed);
        if let (Err(SessionError::Unfinished), Some(saved)) = (&started, self.session.unfinished())
        {
            let (text, answers) = (words::dropping(saved), ["Drop it", "Keep it"]);
            return Effect::Replace(new).if_confirmed("Drop the saved game?", &text, answers);
        }
        self.seed = Random::new(self.seed).next_u64();
        let shown = started.map_or_else(Effect::refusal, |()| self.show_game());
        // A rated game that was dropped is lost.
        let rating = Some(self.session.rating()).filter(|rating| rating.games() > rated_games);
        rating.and_then(words::rating_change).map_or(shown, Effect::Tell)
    }

    /// Deletes past games or an analysis, and goes back to their list.
    fn delete(&mut self, delete: impl FnOnce(&mut Session) -> Result<(), SaveError>) -> Effect {
        let deleted = delete(&mut self.session);
        self.reload_lists();
        if !matches!(self.screen, ScreenState::List(_)) {
            self.leave();
        }
        outcome(deleted, "Deleted.", "delete")
    }
}

fn outcome(done: Result<(), SaveError>, news: &str, verb: &str) -> Effect {
    match done {
        Ok(()) => Effect::Tell(news.to_owned()),
        Err(why) => Effect::refusal(format_args!("cannot {verb}: {why}")),
    }
}
