//! Which screen is up, and how effects change that and the session.

use quoridor_bot_api::Random;
use quoridor_session::{NewGame, Session, SessionError};

use crate::effect::Effect;
use crate::game::Play;
use crate::manual::Manual;
use crate::question::Question;
use crate::start::Start;
use crate::viewer::Viewer;
use crate::{Note, Task, Tone, words};

#[derive(Debug)]
pub(crate) struct State {
    pub(crate) session: Session,
    /// The seed of the next game.
    seed: u64,
    pub(crate) place: Place,
    /// Lies over the place, and a question over both.
    pub(crate) manual: Option<Manual>,
    pub(crate) question: Option<Question>,
    /// What came of the person's last input. It stays until the next.
    pub(crate) remark: Option<Note>,
    /// Why nothing is kept, if the store is only for show.
    pub(crate) unsaved: Option<String>,
    pub(crate) can_quit: bool,
    pub(crate) has_quit: bool,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is only one")]
pub(crate) enum Place {
    Start(Start),
    Game(Play),
    Viewer(Viewer),
}

impl State {
    pub(crate) fn new(session: Session, seed: u64) -> Self {
        let mut state = Self {
            place: Place::Start(Start::new(&session)),
            session,
            seed,
            manual: None,
            question: None,
            remark: None,
            unsaved: None,
            can_quit: false,
            has_quit: false,
        };
        state.repair();
        state
    }

    pub(crate) fn task(&self) -> Option<Task> {
        match (&self.place, &self.manual, &self.question) {
            (Place::Game(play), None, None) => play.task(&self.session),
            (Place::Viewer(viewer), None, None) => viewer.task(),
            _ => None,
        }
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        let game_is_lost = self.unsaved.is_some() && self.session.unfinished().is_some();
        game_is_lost || self.session.save_error().is_some()
    }

    /// Carries out an effect, and says whether there was any.
    pub(crate) fn apply(&mut self, effect: Effect) -> bool {
        match effect {
            Effect::Ignored => return false,
            Effect::Nothing => {}
            Effect::Refuse(why) => self.remark = Some(Note::new(Tone::Refusal, why)),
            Effect::Act(action) => {
                let effect = self.act(action);
                return self.apply(effect);
            }
            Effect::Ask(question) => self.question = Some(question),
            Effect::Read(manual) => self.manual = Some(manual),
            Effect::View(viewer) => self.go(Place::Viewer(viewer)),
            Effect::Replay => {
                let viewer = self.session.last_finished().map(Viewer::of_table);
                return self.apply(viewer.map_or(Effect::Ignored, Effect::View));
            }
            Effect::Review => {
                let viewer = self.session.last_finished().map(Viewer::of_table);
                return self.apply(viewer.map_or(Effect::Ignored, |v| v.reviewed(&self.session)));
            }
            Effect::Resume => self.show_game(self.session.resumable().map(drop)),
            Effect::Start(new) => self.start(new, Session::start),
            Effect::Replace(new) => self.start(new, Session::replace),
            Effect::Resign(player) => {
                let resigned = self.session.resign(player);
                self.show_game(resigned.map(drop));
            }
            Effect::Reset => self.session.reset_statistics(),
            Effect::Leave => self.go(Place::Start(Start::new(&self.session))),
            Effect::Quit => self.has_quit = true,
        }
        true
    }

    /// Takes up what another window has saved. That window's game wins, so none is counted twice.
    pub(crate) fn reload(&mut self) {
        let games = |session: &Session| {
            [session.unfinished(), session.last_finished()].map(Option::<&_>::cloned)
        };
        let before = games(&self.session);
        if let Err(why) = self.session.reload() {
            self.remark = Some(Note::new(Tone::Warning, words::sentence(why)));
            return;
        }
        if games(&self.session) != before {
            self.question = None;
            match self.place {
                Place::Viewer(_) => {}
                Place::Start(_) => self.place = Place::Start(Start::new(&self.session)),
                Place::Game(_) => {
                    // The other window keeps the game, or both would run its bots.
                    self.place = Place::Start(Start::new(&self.session));
                    let text = "Another window has changed the saved game.";
                    self.remark = Some(Note::new(Tone::Warning, text));
                }
            }
        }
        self.repair();
    }

    fn repair(&mut self) {
        if let Some(recovery) = self.session.recovery() {
            self.remark = Some(Note::new(Tone::Warning, words::sentence(recovery)));
            let _ = self.session.save();
        }
    }

    fn start(
        &mut self,
        new: NewGame,
        begin: fn(&mut Session, &NewGame, u64) -> Result<(), SessionError>,
    ) {
        match (begin(&mut self.session, &new, self.seed), self.session.unfinished()) {
            (Err(SessionError::Unfinished), Some(saved)) => {
                self.question = Some(Question::drop_game(saved, new));
            }
            (started, _) => {
                self.seed = Random::new(self.seed).next_u64();
                self.show_game(started);
            }
        }
    }

    fn show_game(&mut self, ready: Result<(), SessionError>) {
        match ready {
            Ok(()) => self.go(Place::Game(Play::new(&self.session))),
            Err(why) => _ = self.apply(Effect::refusal(why)),
        }
    }

    fn go(&mut self, place: Place) {
        (self.place, self.manual, self.question) = (place, None, None);
    }
}
