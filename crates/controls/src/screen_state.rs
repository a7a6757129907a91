//! The state of whichever screen is open, and the calls that every screen answers.

use quoridor_rules::Move;
use quoridor_session::Session;

use crate::dates::TimeZone;
use crate::effect::Effect;
use crate::exercise::Exercise;
use crate::game::GameScreen;
use crate::list::List;
use crate::online::OnlineScreen;
use crate::setup::Editor;
use crate::start::Start;
use crate::task::Answer;
use crate::view::Scene;
use crate::viewer::Viewer;
use crate::{Action, Input, Screen, Task};

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there are only a few at a time")]
pub(crate) enum ScreenState {
    Start(Start),
    Game(GameScreen),
    Online(OnlineScreen),
    Viewer(Viewer),
    List(List),
    SetUp(Editor),
    Exercise(Exercise),
}

impl ScreenState {
    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        match self {
            Self::Start(start) => start.act(action, session),
            Self::Game(play) => play.act(action, session),
            Self::Online(online) => online.act(action, session),
            Self::Viewer(viewer) => viewer.act(action, session),
            Self::List(list) => list.act(action),
            Self::SetUp(editor) => editor.act(action),
            Self::Exercise(exercise) => exercise.act(action, session),
        }
    }

    /// Takes a tap, a click or the mouse's travel on the board.
    pub(crate) fn handle_pointer(&mut self, input: &Input) -> Effect {
        let entry = match self {
            Self::Game(play) => play.turn.entry.as_mut(),
            Self::Online(online) => online.turn.entry.as_mut(),
            Self::Exercise(exercise) => exercise.entry.as_mut(),
            Self::Viewer(viewer) if !viewer.is_analysing() => return viewer.handle_pointer(input),
            Self::Viewer(viewer) => viewer.entry_mut(),
            Self::SetUp(editor) => return editor.handle_pointer(input),
            Self::Start(_) | Self::List(_) => None,
        };
        entry.map_or(Effect::Ignored, |entry| entry.handle_pointer(input))
    }

    /// Plays a legal move that has been entered.
    pub(crate) fn play(&mut self, mv: Move, session: &mut Session) -> Effect {
        match self {
            Self::Game(play) => play.play(mv, session),
            Self::Online(online) => online.play(mv, session),
            Self::Exercise(exercise) => exercise.play(mv, session),
            Self::Viewer(viewer) => viewer.play_line(&[mv]),
            Self::Start(_) | Self::List(_) | Self::SetUp(_) => Effect::Ignored,
        }
    }

    pub(crate) fn takes_typing(&self, session: &Session) -> bool {
        match self {
            Self::Game(_) => session.unfinished().is_some(),
            Self::Online(online) => online.takes_typing(),
            Self::Viewer(_) | Self::SetUp(_) | Self::Exercise(_) => true,
            Self::Start(_) | Self::List(_) => false,
        }
    }

    /// Whether there is something that can be given a name.
    pub(crate) fn has_name(&self) -> bool {
        match self {
            Self::Online(online) => online.has_name(),
            Self::Viewer(viewer) => viewer.has_name(),
            _ => false,
        }
    }

    /// Takes a typed line that is no button's word, such as a move.
    pub(crate) fn handle_typed(&mut self, text: &str, session: &mut Session) -> Effect {
        match self {
            Self::Game(play) => play.handle_typed(text, session),
            Self::Online(online) => online.handle_typed(text),
            Self::Viewer(viewer) => viewer.handle_typed(text),
            Self::SetUp(editor) => editor.handle_typed(text),
            Self::Exercise(exercise) => exercise.handle_typed(text, session),
            Self::Start(start) => start.handle_typed(text, session),
            Self::List(list) => list.handle_typed(text),
        }
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        match self {
            Self::Game(play) => play.task(session),
            Self::Viewer(viewer) => viewer.task(session),
            Self::Exercise(exercise) => exercise.task(session),
            Self::Start(_) | Self::Online(_) | Self::List(_) | Self::SetUp(_) => None,
        }
    }

    /// Takes a result of this screen's [`task`](Self::task).
    pub(crate) fn accept(&mut self, answer: Answer, session: &mut Session) {
        match (self, answer) {
            (Self::Game(play), Answer::Turn(reply)) => play.accept(reply, session),
            (Self::Viewer(viewer), Answer::Review(reply)) => viewer.accept_review(reply),
            (Self::Viewer(viewer), Answer::Analysis(update)) => viewer.accept_analysis(update),
            (Self::Exercise(exercise), Answer::Analysis(update)) => {
                exercise.accept(update, session);
            }
            (Self::Exercise(exercise), Answer::Pause) => exercise.end_pause(),
            _ => {}
        }
    }

    /// Gives the main part of the view, and adds the rest to the scene.
    pub(crate) fn show(&self, session: &Session, zone: TimeZone, scene: &mut Scene) -> Screen {
        match (self, session.latest()) {
            (Self::Start(start), _) => start.show(session, zone, scene),
            (Self::Game(play), Some(table)) => play.show(table, session, scene),
            (Self::Game(_), None) => Start::new(session).show(session, zone, scene),
            (Self::Online(online), _) => online.show(session, scene),
            (Self::Viewer(viewer), _) => viewer.show(session, scene),
            (Self::List(list), _) => list.show(session, scene),
            (Self::SetUp(editor), _) => editor.show(scene),
            (Self::Exercise(exercise), _) => exercise.show(session, scene),
        }
    }

    /// Every key of this screen, and what it does.
    pub(crate) fn keys(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Start(_) => Start::KEYS,
            Self::Game(_) => GameScreen::KEYS,
            Self::Online(_) => OnlineScreen::KEYS,
            Self::Viewer(viewer) => viewer.keys(),
            Self::List(list) => list.keys(),
            Self::SetUp(_) => Editor::KEYS,
            Self::Exercise(_) => Exercise::KEYS,
        }
    }
}
