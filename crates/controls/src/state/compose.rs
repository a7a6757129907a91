//! Puts a screen's scene and what lies over it together into the view.

use super::State;
use crate::question::Question;
use crate::screen_state::ScreenState;
use crate::view::Scene;
use crate::{Action, Button, Field, KeyHelp, Note, Screen, Stage, Tone, View, words};

impl State {
    /// The view, and the sentences that describe it.
    pub(crate) fn view(&self) -> (View, Vec<String>) {
        let mut scene = Scene::default();
        let mut screen = match &self.manual {
            Some(manual) => manual.show(self.frontend.can_drag, &mut scene),
            None => self.show_screen(&mut scene),
        };
        if self.frontend.can_quit {
            scene.commands.push(Button::new("Quit", Action::Quit).letter('q'));
        }
        if let Screen::Game(stage) | Screen::Viewer(stage) = &mut screen {
            self.cursor.show(stage, &mut scene);
            self.show_typing(stage, &mut scene);
        }
        let Scene { mut notes, mut commands, keys, mut speech } = scene;
        notes.retain(|note| Some(note) != self.feedback.as_ref());
        let trouble = self.saving_trouble();
        let damage = self.damage();
        if self.manual.is_none() && !self.typing.is_open() {
            // Both keys are free on every screen.
            let offers = [
                (trouble.is_some() && self.frontend.has_files, "Back up", Action::Backup, 'y'),
                (damage.is_some(), "Repair", Action::Repair, 'j'),
            ];
            let offers = offers.into_iter().filter(|offer| offer.0);
            commands
                .splice(0..0, offers.map(|(_, label, to, key)| Button::new(label, to).letter(key)));
        }
        let urgent = [self.feedback.clone(), self.warning.clone(), trouble, damage];
        notes.splice(0..0, urgent.into_iter().flatten());
        notes.extend(self.frontend.why_not_saving.iter().map(|why| {
            Note::new(Tone::Tip, words::sentence(format_args!("nothing is saved: {why}")))
        }));

        speech.extend(notes.iter().map(|note| note.text.clone()));
        speech.extend(self.dialog.iter().flat_map(Question::speech));
        let dialog = self.dialog.as_ref().map(Question::view);
        (View { screen, notes, commands, keys, dialog, announcement: speech.join(" ") }, speech)
    }

    fn show_screen(&self, scene: &mut Scene) -> Screen {
        let screen = self.screen.show(&self.session, self.frontend.time_zone, scene);
        if !self.frontend.has_files {
            scene.commands.retain(|it| !matches!(it.action, Action::Export | Action::Import));
        }
        for button in &mut scene.commands {
            if button.action == Action::Menu && !self.back_stack.is_empty() {
                "Leave".clone_into(&mut button.label);
            }
        }
        scene.commands.push(Button::new("Guide", Action::Manual).letter('g'));
        scene.commands.push(Button::new("Keys", Action::Keys).letter('?'));
        screen
    }

    /// Shows the line that is being typed. Letters go into it, so the commands lose their keys.
    fn show_typing(&self, stage: &mut Stage, scene: &mut Scene) {
        let Some(line) = &self.typing.line else { return };
        stage.typed = Some(line.clone());
        stage.field = self.typing.field();
        let verb = match stage.field {
            Field::Move => "play",
            Field::Name => "name it",
            Field::Comment => "keep it",
        };
        scene.keys = KeyHelp::list(&[("Enter", verb), ("Esc", "cancel")]);
        for command in &mut scene.commands {
            command.key = None;
            command.enabled &= command.action != Action::Type;
        }
    }

    /// A warning that some of what the screen should show cannot be read, if that is so.
    fn damage(&self) -> Option<Note> {
        let problems = match &self.screen {
            ScreenState::Start(_) => self.session.problems(),
            ScreenState::List(list) => &list.problems,
            _ => return None,
        };
        let mut text = words::sentence(problems.first()?);
        if problems.len() > 1 {
            text =
                format!("{text} So it is with {}.", words::count(problems.len() - 1, "more file"));
        }
        Some(Note::new(Tone::Warning, text))
    }

    /// A warning that the save or the past games cannot be written, if that is so.
    fn saving_trouble(&self) -> Option<Note> {
        if let Some(why) = self.session.save_error() {
            let games = words::unsaved_games(&self.session);
            let lost = games.unwrap_or_else(|| "the latest changes".to_owned());
            let text = format!("not saved: {why}. Leaving now loses {lost}; each move tries again");
            return Some(Note::new(Tone::Warning, words::sentence(text)));
        }
        // Trouble with past games does not affect the game in progress, so it is not told there.
        if matches!(self.screen, ScreenState::Game(_)) && self.session.unfinished().is_some() {
            return None;
        }
        words::filing_trouble(&self.session).map(|trouble| Note::new(Tone::Warning, trouble))
    }
}
