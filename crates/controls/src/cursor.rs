//! The pawn's cursor is for keys. While a person taps or clicks it is hidden, and Confirm moves no
//! pawn, so that only a tap on a dot does.

use crate::view::Scene;
use crate::{Action, Input, Key, ShapeKind, Stage, View};

#[derive(Debug, Default)]
pub(crate) struct Cursor {
    pub(crate) is_hidden: bool,
}

impl Cursor {
    /// Notes whether keys or a pointer are in use. Says whether the input has to be dropped, because
    /// it would move the pawn to a cursor that the person could not see.
    pub(crate) fn follow_input_device(&mut self, input: &Input, view: &View) -> bool {
        let stage = view.stage().filter(|_| view.dialog.is_none());
        let is_unseen = self.is_hidden && stage.is_some_and(aims_pawn);
        match input {
            Input::Key(key) => {
                self.is_hidden = false;
                is_unseen
                    && key.canonical() == Key::Enter
                    && stage.is_some_and(|it| it.typed.is_none())
            }
            Input::Tap(_) | Input::TapSquare(_) | Input::TapCrossing(_) | Input::Drag(..) => {
                self.is_hidden = true;
                false
            }
            &Input::Action(action) => {
                let mut buttons = stage.iter().flat_map(|stage| &stage.buttons);
                self.is_hidden |= matches!(action, Action::PlaceWall | Action::Solution)
                    || buttons.any(|button| button.action == action);
                is_unseen && action == Action::Confirm
            }
            _ => false,
        }
    }

    /// Takes the cursor off the board while it is hidden, and otherwise tells a screen reader of it.
    pub(crate) fn show(&self, stage: &mut Stage, scene: &mut Scene) {
        let cursor = stage.board.shapes.iter().position(|shape| shape.kind == ShapeKind::Cursor);
        let Some(cursor) = cursor.filter(|_| aims_pawn(stage)) else { return };
        if !self.is_hidden {
            return scene.speech.push(format!("Cursor on {}.", stage.board.shapes[cursor].name));
        }
        stage.board.shapes.remove(cursor);
        for button in &mut stage.buttons {
            button.enabled &= button.action != Action::Confirm;
        }
    }
}

/// Whether Confirm would move the pawn to one of its dots.
fn aims_pawn(stage: &Stage) -> bool {
    stage.board.shapes.iter().any(|shape| shape.kind == ShapeKind::Dot)
}
