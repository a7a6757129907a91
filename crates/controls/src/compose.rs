//! Puts a screen's scene and what lies over it together into the view.

use crate::question::Question;
use crate::start::Start;
use crate::state::{Place, State};
use crate::view::Scene;
use crate::{Action, Button, Note, Tone, View, words};

impl State {
    /// The view, and the sentences that describe it.
    pub(crate) fn view(&self) -> (View, Vec<String>) {
        let Scene { screen, mut notes, mut commands, keys, mut speech } = self.scene();
        notes.retain(|note| Some(note) != self.remark.as_ref());
        let pressing = [self.remark.clone(), self.warning.clone(), self.saving_trouble()];
        notes.splice(0..0, pressing.into_iter().flatten());
        notes.extend(self.unsaved.iter().map(|why| {
            Note::new(Tone::Tip, words::sentence(format_args!("nothing is saved: {why}")))
        }));

        if self.manual.is_none() {
            commands.push(Button::new("Guide", Action::Manual).letter('g'));
            commands.push(Button::new("Keys", Action::Keys).letter('?'));
        }
        if self.can_quit {
            commands.push(Button::new("Quit", Action::Quit).letter('q'));
        }

        if matches!(&self.place, Place::Game(play) if play.is_typing()) && self.manual.is_none() {
            for command in &mut commands {
                command.key = None;
            }
        }

        speech.extend(notes.iter().map(|note| note.text.clone()));
        speech.extend(self.question.iter().flat_map(Question::speech));
        let dialog = self.question.as_ref().map(Question::dialog);
        (View { screen, notes, commands, keys, dialog, announcement: speech.join(" ") }, speech)
    }

    fn scene(&self) -> Scene {
        let session = &self.session;
        match (&self.manual, &self.place, session.latest()) {
            (Some(manual), ..) => manual.scene(),
            (None, Place::Start(start), _) => start.scene(session),
            (None, Place::Viewer(viewer), _) => viewer.scene(session),
            (None, Place::Game(play), Some(table)) => play.scene(table, session),
            (None, Place::Game(_), None) => Start::new(session).scene(session),
        }
    }

    fn saving_trouble(&self) -> Option<Note> {
        let why = self.session.save_error()?;
        let text = format_args!("not saved: {why}. Leaving now loses moves; each move tries again");
        Some(Note::new(Tone::Warning, words::sentence(text)))
    }
}
