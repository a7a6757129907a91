//! What a person chooses for their next turn while a bot is still thinking.

use quoridor_session::{Session, Table};

use crate::effect::Effect;
use crate::entry::MoveEntry;
use crate::{Action, Mode, words};

/// The mode and the wall's rotation that the next turn begins with. A move cannot be chosen ahead,
/// since the person has not yet seen its position.
#[derive(Debug, Default)]
pub(super) struct Preselection {
    pub(super) mode: Mode,
    is_rotated: bool,
}

impl Preselection {
    pub(super) fn act(&mut self, action: Action, session: &Session) -> Effect {
        let Some(table) = session.unfinished() else { return Effect::Ignored };
        let Some(person) = table.next_human() else { return Effect::Handled };
        match action {
            Action::SetMode(Mode::Wall) if !Self::has_walls(table) => {
                return Effect::Refuse(words::no_walls(table.colour(person)));
            }
            Action::SetMode(Mode::Wall) => self.mode = Mode::Wall,
            Action::SetMode(Mode::Move) | Action::Back => *self = Self::default(),
            Action::Rotate if self.mode == Mode::Wall => self.is_rotated = !self.is_rotated,
            _ => {}
        }
        Effect::Handled
    }

    /// Whether the next person to move has a wall.
    pub(super) fn has_walls(table: &Table) -> bool {
        table.next_human().is_some_and(|person| table.position().walls_left(person) > 0)
    }

    pub(super) fn apply_to(self, entry: &mut MoveEntry) {
        entry.act(Action::SetMode(self.mode));
        if self.is_rotated {
            entry.act(Action::Rotate);
        }
    }
}
