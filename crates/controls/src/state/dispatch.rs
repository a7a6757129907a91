//! Hands each input to whatever is on top: a dialog, the manual, a typed line or the screen.

use quoridor_session::{Backup, Owner};
use quoridor_text::excerpt;

use super::State;
use super::online::{has_most_games, too_many_games};
use crate::effect::{Destination, Effect, Request};
use crate::question::Question;
use crate::screen_state::ScreenState;
use crate::viewer::open;
use crate::{Action, Done, Field, Input, Key, KeyHelp, Network, View, vocabulary, words};

impl State {
    /// Routes an input, and gives its effect. `view` is what the person saw when making the input.
    pub(crate) fn dispatch(&mut self, input: Input, view: &View) -> Effect {
        self.pass_time();
        if self.cursor.follow_input_device(&input, view) {
            return Effect::Handled;
        }
        // These are no deliberate act of the person's, so they clear no note.
        let is_passive = matches!(
            input,
            Input::Hover(_)
                | Input::Done(_)
                | Input::Refresh
                | Input::Tick
                | Input::Hidden(_)
                | Input::Answer(_)
                | Input::ServerFound
                | Input::Action(Action::Focus(_) | Action::Resume)
        );
        let covered = self.is_covered();
        if !is_passive {
            self.feedback = None;
            if !covered {
                self.warning = None;
            }
        }
        let is_typing = self.typing.is_open() && !covered;
        match (input, &mut self.screen) {
            (Input::Action(action), _) => self.act(action),
            (Input::Done(done), _) => self.accept(done),
            (Input::Refresh, _) => {
                self.reread_store();
                let ScreenState::Online(online) = &self.screen else { return Effect::Handled };
                online.follow_other_window(&self.session)
            }
            (Input::Hidden(is_hidden), _) => {
                self.set_hidden(is_hidden);
                Effect::Handled
            }
            (Input::Answer(answer), _) => self.hear(answer),
            (Input::Tick, _) => Effect::Handled,
            (Input::ServerFound, _) => {
                self.frontend.network.iter_mut().for_each(Network::note_server_found);
                Effect::Handled
            }
            (Input::Key(Key::Enter), _) if is_typing => {
                let field = self.typing.field();
                let line = self.typing.line.take().unwrap_or_default();
                self.submit_line(&line, field, view)
            }
            (Input::Key(key), _) if is_typing => self.typing.type_key(key),
            (Input::Key(key), _) => self.press_key(key, view),
            (Input::Paste(text), _) if is_typing => {
                self.typing.type_text(&text);
                Effect::Handled
            }
            (Input::File(file), ScreenState::Start(start))
                if start.expects_backup() && !covered =>
            {
                Effect::Restore(file)
            }
            (Input::File(file), _) if Backup::is_backup(&file) => {
                let text = "Its games, results and analyses join those here. Nothing is removed.";
                let answers = ["Restore", "Cancel"];
                Effect::Restore(file).if_confirmed("Restore this backup?", text, answers)
            }
            (Input::Paste(text), ScreenState::List(list)) if list.imports() && !covered => {
                self.import(text.into(), Owner::Anybody)
            }
            (Input::File(file), ScreenState::List(list)) if list.imports() && !covered => {
                self.import(file, Owner::Anybody)
            }
            (Input::Paste(text), _) => self
                .follow_game_link(&text)
                .unwrap_or_else(|| self.show_opened(open::pasted(&text))),
            (Input::File(bytes), _) => self.show_opened(open::file(&bytes)),
            (Input::Link(text), _) if text.trim().is_empty() => Effect::Ignored,
            (Input::Link(text), _) => {
                self.follow_game_link(&text).unwrap_or_else(|| self.show_opened(open::link(&text)))
            }
            // Only a clear answer agrees to anything.
            (Input::Typed(line), _) if self.dialog.is_some() => {
                let answer = vocabulary::action(&line.trim().to_lowercase(), view);
                Effect::Act(answer.unwrap_or(Action::Back))
            }
            _ if covered => Effect::Ignored,
            (Input::Typed(line), _) => {
                let effect = self.submit_line(&line, self.typing.field(), view);
                // After a refusal the text field stays open, so that the typo can be corrected.
                if !matches!(effect, Effect::Refuse(_)) {
                    self.typing.line = None;
                }
                effect
            }
            (pointing, screen) => {
                if !is_passive {
                    self.typing.line = None;
                }
                screen.handle_pointer(&pointing)
            }
        }
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        if self.dialog.as_ref().is_some_and(|dialog| dialog.scrolls_by(action)) {
            return Effect::Ignored;
        }
        if action == Action::Quit {
            return self.quit();
        }
        if let Some(dialog) = &mut self.dialog {
            let Some(effect) = dialog.act(action) else { return Effect::Handled };
            self.dialog = None;
            return effect;
        }
        if let Some(manual) = &mut self.manual {
            if action != Action::Back {
                return manual.act(action);
            }
            self.manual = None;
            return Effect::Handled;
        }
        let was_typing = self.typing.line.take().is_some();
        match (action, self.back_stack.last_mut()) {
            (Action::Back, _) if was_typing => {}
            (Action::Type, _) if self.screen.takes_typing(&self.session) => {
                self.typing.open(Field::Move, "");
            }
            (Action::Rename, _) if self.screen.has_name() => self.typing.open(Field::Name, ""),
            (Action::Comment, _) => {
                let ScreenState::Viewer(viewer) = &self.screen else { return Effect::Ignored };
                self.typing.open(Field::Comment, viewer.comment().unwrap_or_default());
            }
            (Action::Accept, _) if has_most_games(&self.session) => return too_many_games(),
            (Action::Backup, _) => return self.save_backup(),
            (Action::Restore, _) => return Effect::Request(Request::ChooseFile),
            (Action::Repair, _) => {
                let text = "What cannot be read is no longer looked for, and its remains are kept \
                            aside. Restoring a backup can bring it back.";
                let answers = ["Repair", "Not now"];
                return Effect::Repair.if_confirmed("Give up what is lost?", text, answers);
            }
            (Action::Menu, _) => {
                let ScreenState::SetUp(editor) = &self.screen else { return Effect::Leave };
                return editor.leave();
            }
            (Action::Keys, _) => self.dialog = Some(Question::keys(self.all_keys())),
            (Action::Manual, _) => return Effect::Open(Destination::Rules),
            // A past game is deleted through the list that it was opened from.
            (Action::Delete, Some(ScreenState::List(list))) if list.imports() => {
                return list.act(action);
            }
            _ => return self.screen.act(action, &mut self.session),
        }
        Effect::Handled
    }

    fn press_key(&mut self, key: Key, view: &View) -> Effect {
        let caught = match (self.is_covered(), &mut self.screen) {
            (false, ScreenState::Game(_) | ScreenState::Online(_) | ScreenState::Exercise(_)) => {
                self.typing.catch_stray_key(key)
            }
            (false, ScreenState::Viewer(viewer)) => viewer.aim(key),
            _ => None,
        };
        if let Some(effect) = caught {
            return effect;
        }
        vocabulary::action_for_key(key, view).map_or(Effect::Ignored, Effect::Act)
    }

    fn submit_line(&mut self, line: &str, field: Field, view: &View) -> Effect {
        let is_name = field == Field::Name;
        let text = excerpt(line.trim(), words::NAME_CHARS);
        let word = text.to_lowercase();
        match (word.as_str(), &mut self.screen) {
            (_, ScreenState::Viewer(viewer)) if field == Field::Comment => viewer.set_comment(line),
            ("", _) => Effect::Handled,
            (_, ScreenState::Viewer(viewer)) if is_name => viewer.rename(&words::name(line.trim())),
            (_, ScreenState::Online(online)) if is_name => online.rename(line, &mut self.session),
            ("resign", ScreenState::Online(_)) => Effect::ResignOnline,
            ("undo" | "takeback", ScreenState::Viewer(_)) => Effect::Act(Action::Left),
            ("undo", ScreenState::SetUp(_)) => Effect::Act(Action::Undo),
            ("undo" | "takeback", _) => Effect::refusal("there is no undo"),
            // Nobody types this by accident, so it needs no question.
            (_, ScreenState::Game(game)) if word.starts_with("resign") => {
                game.resign(word["resign".len()..].trim(), &self.session)
            }
            _ => match vocabulary::action(&word, view) {
                Some(action) => Effect::Act(action),
                None => self.screen.handle_typed(&text, &mut self.session),
            },
        }
    }

    fn accept(&mut self, done: Done) -> Effect {
        if self.task() != Some(*done.task) {
            return Effect::Ignored;
        }
        self.screen.accept(done.answer, &mut self.session);
        if !self.screen.takes_typing(&self.session) {
            self.typing.line = None;
        }
        Effect::Handled
    }

    fn quit(&mut self) -> Effect {
        if !self.frontend.can_quit {
            return Effect::Ignored;
        }
        if self.session.save_error().is_some() {
            let _ = self.session.save();
        }
        if !self.has_unsaved_work() {
            return Effect::Quit;
        }
        let text = "What is not saved will be lost.";
        Effect::Quit.if_confirmed("Quit without saving?", text, ["Quit", "Stay"])
    }

    fn all_keys(&self) -> Vec<KeyHelp> {
        let mut keys = KeyHelp::list(self.screen.keys());
        keys.push(KeyHelp::new("G", "the rules and the guide"));
        if self.frontend.can_quit {
            keys.push(KeyHelp::new("Q", "quit"));
        }
        keys
    }
}
