//! A person's part in a game at a table: entering a move, or waiting for the turn.

use quoridor_session::{Table, Viewpoint};

use super::{MoveEntry, idle_buttons};
use crate::effect::Effect;
use crate::view::Scene;
use crate::{Action, Mode, Stage, words};

/// While another player thinks, the person can choose the mode and the wall's rotation that the next
/// turn begins with. A move cannot be chosen ahead, since they have not yet seen its position.
#[derive(Debug, Default)]
pub(crate) struct Turn {
    /// `Some` while this device is to move. Without it, no input can become a move.
    pub(crate) entry: Option<MoveEntry>,
    coming_mode: Mode,
    is_rotated: bool,
}

impl Turn {
    /// Begins the turn as was chosen ahead or, without an entry, waits for it.
    pub(crate) fn set_entry(&mut self, entry: Option<MoveEntry>) {
        self.entry = entry;
        if let Some(entry) = &mut self.entry {
            entry.act(Action::SetMode(std::mem::take(&mut self.coming_mode)));
            if std::mem::take(&mut self.is_rotated) {
                entry.act(Action::Rotate);
            }
        }
    }

    /// The mode of this turn or, while another is to move, of the coming one.
    pub(crate) fn mode(&self) -> Mode {
        self.entry.as_ref().map_or(self.coming_mode, MoveEntry::mode)
    }

    pub(crate) fn act(&mut self, action: Action, table: &Table, viewpoint: Viewpoint) -> Effect {
        if let Some(entry) = &mut self.entry {
            return entry.act(action);
        }
        let Some(person) = viewpoint.players(table).next() else { return Effect::Handled };
        match action {
            Action::SetMode(Mode::Wall) if table.position().walls_left(person) == 0 => {
                return Effect::Refuse(words::no_walls(viewpoint.colour(person)));
            }
            Action::SetMode(Mode::Wall) => self.coming_mode = Mode::Wall,
            Action::SetMode(Mode::Move) | Action::Back => *self = Self::default(),
            Action::Rotate if self.coming_mode == Mode::Wall => self.is_rotated = !self.is_rotated,
            _ => {}
        }
        Effect::Handled
    }

    pub(crate) fn show(&self, table: &Table, own: Viewpoint, stage: &mut Stage, scene: &mut Scene) {
        if let Some(entry) = &self.entry {
            let note = entry.show(stage, scene);
            return scene.notes.extend(note);
        }
        let person = own.players(table).next();
        let has_walls = person.is_some_and(|person| table.position().walls_left(person) > 0);
        stage.buttons = idle_buttons(person.map(|_| self.coming_mode), has_walls);
    }
}
