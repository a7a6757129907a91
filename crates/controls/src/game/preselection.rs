//! What a person chooses for their next turn while another player is still thinking.

use quoridor_session::{Table, Viewpoint};

use crate::effect::Effect;
use crate::entry::MoveEntry;
use crate::{Action, Mode, words};

/// The mode and the wall's rotation that the next turn begins with. A move cannot be chosen ahead,
/// since the person has not yet seen its position.
#[derive(Debug, Default)]
pub(crate) struct Preselection {
    pub(crate) mode: Mode,
    is_rotated: bool,
}

impl Preselection {
    pub(crate) fn act(&mut self, action: Action, table: &Table, viewpoint: Viewpoint) -> Effect {
        let Some(person) = viewpoint.players(table).next() else { return Effect::Handled };
        match action {
            Action::SetMode(Mode::Wall) if table.position().walls_left(person) == 0 => {
                return Effect::Refuse(words::no_walls(viewpoint.colour(person)));
            }
            Action::SetMode(Mode::Wall) => self.mode = Mode::Wall,
            Action::SetMode(Mode::Move) | Action::Back => *self = Self::default(),
            Action::Rotate if self.mode == Mode::Wall => self.is_rotated = !self.is_rotated,
            _ => {}
        }
        Effect::Handled
    }

    pub(crate) fn apply_to(self, entry: &mut MoveEntry) {
        entry.act(Action::SetMode(self.mode));
        if self.is_rotated {
            entry.act(Action::Rotate);
        }
    }
}
