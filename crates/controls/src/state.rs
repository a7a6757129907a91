//! Which screen is up, and how effects change that and the session.

use quoridor_bot_api::Random;
use quoridor_session::{NewGame, Session, SessionError};

use crate::effect::Effect;
use crate::game::Play;
use crate::manual::Manual;
use crate::question::Question;
use crate::start::Start;
use crate::viewer::Viewer;
use crate::{Note, Task, Tone};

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
    /// What has happened to the save. It stays until an input is made with nothing over the place.
    pub(crate) warning: Option<Note>,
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
            warning: None,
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

    /// Tells the person of something that no input of theirs has caused.
    pub(crate) fn warn(&mut self, text: &str) {
        self.warning = Some(Note::new(Tone::Warning, text));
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
