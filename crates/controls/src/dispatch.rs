//! Hands each input to whatever is on top: a question, the manual, a typed line or the screen.

use crate::effect::Effect;
use crate::game::Play;
use crate::manual::Manual;
use crate::question::Question;
use crate::start::Start;
use crate::state::{Place, State};
use crate::task::Answer;
use crate::viewer::{Viewer, open};
use crate::{Action, Done, Input, Key, KeyHelp, Screen, View};

impl State {
    /// `view` is what the person saw when making the input.
    pub(crate) fn dispatch(&mut self, input: Input, view: &View) -> Effect {
        let is_passive = matches!(
            input,
            Input::Hover(_)
                | Input::Done(_)
                | Input::Refresh
                | Input::Action(Action::Focus(_) | Action::Resume)
        );
        let covered = self.question.is_some() || self.manual.is_some();
        if !is_passive {
            self.remark = None;
            if !covered {
                self.warning = None;
            }
        }
        if let (Input::Key(key), Place::Game(play)) = (&input, &mut self.place)
            && !covered
            && !play.is_typing()
            && let Some(refusal) = play.catch_stray_key(*key)
        {
            return refusal;
        }
        match (input, &mut self.place) {
            (Input::Action(action), _) => self.act(action),
            (Input::Done(done), _) => self.accept(done),
            (Input::Refresh, _) => {
                self.refresh();
                Effect::Nothing
            }
            (Input::Key(key), Place::Game(play)) if play.is_typing() && !covered => {
                play.type_key(key, &mut self.session)
            }
            (Input::Paste(text), Place::Game(play)) if play.is_typing() && !covered => {
                play.type_text(&text);
                Effect::Nothing
            }
            (Input::Key(key), _) => meaning(key, view).map_or(Effect::Ignored, Effect::Act),
            (Input::Paste(text), _) => open::pasted(&text),
            (Input::File(bytes), _) => open::file(&bytes),
            (Input::Link(text), _) => open::link(&text),
            (Input::Typed(line), Place::Game(play)) if !covered => {
                play.enter(&line, &mut self.session)
            }
            (pointing, Place::Game(play)) if !covered => play.point(&pointing, &mut self.session),
            _ => Effect::Ignored,
        }
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        if self.question.as_ref().is_some_and(|question| question.scrolls_by(action)) {
            return Effect::Ignored;
        }
        if let Some(mut question) = self.question.take_if(|_| action != Action::Quit) {
            return question.act(action).unwrap_or(Effect::Ask(question));
        }
        match (action, &mut self.manual, &mut self.place) {
            (Action::Quit, ..) => self.quit(),
            (Action::Back, Some(_), _) => {
                self.manual = None;
                Effect::Nothing
            }
            (_, Some(manual), _) => manual.act(action),
            (Action::Menu, ..) => Effect::Leave,
            (Action::Keys, ..) => Effect::Ask(Question::keys(self.all_keys())),
            (Action::Manual, ..) => Effect::Read(Manual::at_rules()),
            (_, None, Place::Start(start)) => start.act(action, &self.session),
            (_, None, Place::Game(play)) => play.act(action, &mut self.session),
            (_, None, Place::Viewer(viewer)) => viewer.act(action, &mut self.session),
        }
    }

    fn accept(&mut self, done: Done) -> Effect {
        let is_awaited = self.task().is_some_and(|task| task.id() == done.id());
        match (&mut self.place, done.answer) {
            (Place::Game(play), Answer::Turn(_, reply)) if is_awaited => {
                play.accept(reply, &mut self.session);
            }
            (Place::Viewer(viewer), Answer::Review(_, reply)) if is_awaited => viewer.accept(reply),
            _ => return Effect::Ignored,
        }
        Effect::Nothing
    }

    fn quit(&mut self) -> Effect {
        if !self.can_quit {
            return Effect::Ignored;
        }
        if self.session.save_error().is_some() {
            let _ = self.session.save();
        }
        if self.has_unsaved_work() { Effect::Ask(Question::quit()) } else { Effect::Quit }
    }

    fn all_keys(&self) -> Vec<KeyHelp> {
        let own = match self.place {
            Place::Start(_) => Start::KEYS,
            Place::Game(_) => Play::KEYS,
            Place::Viewer(_) => Viewer::KEYS,
        };
        let quit = self.can_quit.then_some(&("Q", "quit"));
        let all = own.iter().chain([&("G", "the rules and the guide")]).chain(quit);
        all.map(|(keys, effect)| KeyHelp::new(keys, effect)).collect()
    }
}

/// A key does what the view's button for it does, so the two cannot disagree.
fn meaning(key: Key, view: &View) -> Option<Action> {
    let key = key.canonical();
    let (first, second) = match (&view.dialog, &view.screen) {
        (Some(dialog), _) => (&dialog.answers[..], &[][..]),
        (None, Screen::Game(stage) | Screen::Viewer(stage)) => {
            (&view.commands[..], &stage.buttons[..])
        }
        (None, _) => (&view.commands[..], &[][..]),
    };
    let button = first.iter().chain(second).find(|button| button.key == Some(key));
    button.map(|button| button.action).or(match key {
        Key::Up => Some(Action::Up),
        Key::Down => Some(Action::Down),
        Key::Left => Some(Action::Left),
        Key::Right => Some(Action::Right),
        Key::Enter => Some(Action::Confirm),
        Key::Escape => Some(Action::Back),
        Key::Char('?') => Some(Action::Keys),
        Key::Char('q') => Some(Action::Quit),
        _ => None,
    })
}
