//! Hands each input to whatever is on top: a question, the manual, a typed line or the screen.

use crate::effect::{Destination, Effect, Topic};
use crate::place::Place;
use crate::question::Question;
use crate::state::State;
use crate::viewer::open;
use crate::{Action, Done, Input, Key, KeyHelp, Screen, View, typing, words};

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
        let covered = self.is_covered();
        if !is_passive {
            self.remark = None;
            if !covered {
                self.warning = None;
            }
        }
        let is_typing = self.typing.is_open() && !covered;
        match (input, &mut self.place) {
            (Input::Action(action), _) => self.act(action),
            (Input::Done(done), _) => self.accept(done),
            (Input::Refresh, _) => {
                self.refresh();
                Effect::Nothing
            }
            (Input::Key(Key::Enter), _) if is_typing => {
                let line = self.typing.line.take().unwrap_or_default();
                self.enter_line(&line)
            }
            (Input::Key(key), _) if is_typing => self.typing.type_key(key),
            (Input::Key(key), _) => self.press(key, view),
            (Input::Paste(text), _) if is_typing => {
                self.typing.type_text(&text);
                Effect::Nothing
            }
            (Input::Paste(text), Place::History(history)) if !covered => {
                history.import(text.as_bytes(), &mut self.session)
            }
            (Input::File(bytes), Place::History(history)) if !covered => {
                history.import(&bytes, &mut self.session)
            }
            (Input::Paste(text), _) => self.show(open::pasted(&text)),
            (Input::File(bytes), _) => self.show(open::file(&bytes)),
            (Input::Link(text), _) => self.show(open::link(&text)),
            _ if covered => Effect::Ignored,
            (Input::Typed(line), _) => {
                let effect = self.enter_line(&line);
                // A frontend's own text field stays open, for the slip to be corrected.
                self.typing.line.take_if(|_| !matches!(effect, Effect::Refuse(_)));
                effect
            }
            (pointing, place) => {
                if !is_passive {
                    self.typing.line = None;
                }
                place.point(&pointing, &mut self.session)
            }
        }
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        if self.question.as_ref().is_some_and(|question| question.scrolls_by(action)) {
            return Effect::Ignored;
        }
        if action == Action::Quit {
            return self.quit();
        }
        if let Some(question) = &mut self.question {
            let answer = question.act(action);
            self.question.take_if(|_| answer.is_some());
            return answer.unwrap_or(Effect::Nothing);
        }
        if let Some(manual) = &mut self.manual {
            if action != Action::Back {
                return manual.act(action);
            }
            self.manual = None;
            return Effect::Nothing;
        }
        let was_typing = self.typing.line.take().is_some();
        match (action, self.behind.last_mut()) {
            (Action::Back, _) if was_typing => {}
            (Action::Type, _) if self.place.takes_typing(&self.session) => {
                self.typing.line = Some(String::new());
            }
            (Action::Menu, _) => return Effect::Leave,
            (Action::Keys, _) => self.question = Some(Question::keys(self.all_keys())),
            (Action::Manual, _) => return Effect::Open(Destination::Rules),
            (Action::Delete, Some(list @ Place::History(_))) => {
                return list.act(action, &mut self.session);
            }
            _ => return self.place.act(action, &mut self.session),
        }
        Effect::Nothing
    }

    fn press(&mut self, key: Key, view: &View) -> Effect {
        let caught = match (self.is_covered(), &mut self.place) {
            (false, Place::Game(_) | Place::Exercise(_)) => self.typing.catch_stray_key(key),
            (false, Place::Viewer(viewer)) => viewer.aim(key),
            _ => None,
        };
        caught.or_else(|| meaning(key, view).map(Effect::Act)).unwrap_or(Effect::Ignored)
    }

    fn enter_line(&mut self, line: &str) -> Effect {
        let line = words::name(line.trim());
        let word = line.to_lowercase();
        match (word.as_str(), &self.place) {
            (_, Place::Start(_) | Place::History(_)) => Effect::Ignored,
            ("", _) => Effect::Nothing,
            ("undo" | "takeback", Place::Viewer(_)) => Effect::Act(Action::Left),
            ("undo" | "takeback", _) => Effect::refusal("there is no undo"),
            _ => match typing::word_action(&word) {
                Some(action) => Effect::Act(action),
                None => self.place.read(&line, &mut self.session),
            },
        }
    }

    fn accept(&mut self, done: Done) -> Effect {
        if self.task().is_none_or(|task| task.id() != done.id()) {
            return Effect::Ignored;
        }
        self.place.accept(done.answer, &mut self.session);
        if !self.place.takes_typing(&self.session) {
            self.typing.line = None;
        }
        Effect::Nothing
    }

    fn quit(&mut self) -> Effect {
        if !self.frontend.can_quit {
            return Effect::Ignored;
        }
        if self.session.save_error().is_some() {
            let _ = self.session.save();
        }
        if self.has_unsaved_work() { Effect::Ask(Topic::Quit) } else { Effect::Quit }
    }

    fn all_keys(&self) -> Vec<KeyHelp> {
        let mut keys = KeyHelp::list(self.place.keys());
        keys.push(KeyHelp::new("G", "the rules and the guide"));
        if self.frontend.can_quit {
            keys.push(KeyHelp::new("Q", "quit"));
        }
        keys
    }
}

/// A key does what the view's button for it does, so the two cannot disagree.
fn meaning(key: Key, view: &View) -> Option<Action> {
    let key = key.canonical();
    let mut buttons: Vec<_> = view.commands.iter().collect();
    match (&view.dialog, &view.screen) {
        (Some(dialog), _) => buttons = dialog.answers.iter().collect(),
        (None, Screen::Game(stage) | Screen::Viewer(stage)) => {
            let suggestions = stage.analysis.iter().flat_map(|panel| &panel.suggestions);
            buttons.extend(stage.buttons.iter().chain(suggestions.map(|it| &it.button)));
        }
        (None, _) => {}
    }
    let button = buttons.iter().find(|button| button.key == Some(key));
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
