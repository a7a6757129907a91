//! Puts a screen's scene and what lies over it together into the view.

use crate::place::Place;
use crate::question::Question;
use crate::state::State;
use crate::view::Scene;
use crate::{Action, Button, KeyHelp, Note, Screen, Tone, View, words};

impl State {
    /// The view, and the sentences that describe it.
    pub(crate) fn view(&self) -> (View, Vec<String>) {
        let mut scene = match &self.manual {
            Some(manual) => manual.scene(),
            None => self.place_scene(),
        };
        if self.frontend.can_quit {
            scene.commands.push(Button::new("Quit", Action::Quit).letter('q'));
        }
        if self.manual.is_none() {
            self.show_typing(&mut scene);
        }

        let Scene { screen, mut notes, commands, keys, mut speech } = scene;
        notes.retain(|note| Some(note) != self.remark.as_ref());
        let pressing = [self.remark.clone(), self.warning.clone(), self.saving_trouble()];
        notes.splice(0..0, pressing.into_iter().flatten());
        notes.extend(self.frontend.unsaved.iter().map(|why| {
            Note::new(Tone::Tip, words::sentence(format_args!("nothing is saved: {why}")))
        }));

        speech.extend(notes.iter().map(|note| note.text.clone()));
        speech.extend(self.question.iter().flat_map(Question::speech));
        let dialog = self.question.as_ref().map(Question::dialog);
        (View { screen, notes, commands, keys, dialog, announcement: speech.join(" ") }, speech)
    }

    fn place_scene(&self) -> Scene {
        let mut scene = self.place.scene(&self.session);
        if !self.frontend.has_files {
            scene
                .commands
                .retain(|button| !matches!(button.action, Action::Export | Action::Import));
        }
        for button in &mut scene.commands {
            if button.action == Action::Menu && !self.behind.is_empty() {
                "Leave".clone_into(&mut button.label);
            }
        }
        scene.commands.push(Button::new("Guide", Action::Manual).letter('g'));
        scene.commands.push(Button::new("Keys", Action::Keys).letter('?'));
        scene
    }

    /// While a line is typed, letters are text and no commands.
    fn show_typing(&self, scene: &mut Scene) {
        let (Some(line), Screen::Game(stage) | Screen::Viewer(stage)) =
            (&self.typing.line, &mut scene.screen)
        else {
            return;
        };
        stage.typed = Some(line.clone());
        scene.keys = KeyHelp::list(&[("Enter", "play"), ("Esc", "cancel")]);
        for command in &mut scene.commands {
            command.key = None;
            command.enabled &= command.action != Action::Type;
        }
    }

    fn saving_trouble(&self) -> Option<Note> {
        let Some(why) = self.session.save_error() else {
            // It is no concern of a game that is being played and saved.
            let is_playing =
                matches!(self.place, Place::Game(_)) && self.session.unfinished().is_some();
            let trouble = words::filing_trouble(&self.session).filter(|_| !is_playing)?;
            return Some(Note::new(Tone::Warning, trouble));
        };
        let text = format_args!("not saved: {why}. Leaving now loses moves; each move tries again");
        Some(Note::new(Tone::Warning, words::sentence(text)))
    }
}
