//! A move entry's share of the view.

use quoridor_rules::{Move, Position};

use super::MoveEntry;
use crate::view::Scene;
use crate::{Action, Button, Key, KeyHelp, Mode, Note, ShapeKind, Stage, Tone};

impl MoveEntry {
    /// Adds the dots, the cursor, the preview and the buttons to the stage, and gives any note about them.
    pub(crate) fn show(&self, stage: &mut Stage, scene: &mut Scene) -> Option<Note> {
        let mover = self.position.turn();
        let colour = self.facing.colour(mover);
        (stage.mode, stage.buttons, scene.keys) = (Some(self.mode), self.buttons(), self.keys());
        if self.mode == Mode::Move {
            for square in self.position.pawn_moves() {
                stage.board.mark_squares(ShapeKind::Dot, &[square], mover);
            }
            if let Some(square) = self.cursor {
                stage.board.mark_squares(ShapeKind::Cursor, &[square], mover);
            }
        }
        if self.choice() == Some(Move::Pass) {
            return Some(Note::new(Tone::News, format!("{colour} has no move and must pass.")));
        }
        let wall = self.preview.wall?;
        let why = self.refusal(wall.into());
        let kind = if why.is_some() { ShapeKind::IllegalPreview } else { ShapeKind::Preview };
        stage.board.mark_wall(kind, wall, Some(mover));
        let tip =
            || Note::new(Tone::Tip, format!("Confirm places {wall}. The same spot turns it."));
        why.map(|why| Note::new(Tone::Refusal, why)).or(self.preview.is_pinned.then(tip))
    }

    /// The position as it would be after the preview, if that is legal.
    pub(crate) fn after_preview(&self) -> Option<Position> {
        let wall = self.preview.wall.filter(|&wall| self.position.legal_walls().contains(wall))?;
        Some(self.position.after(wall.into()))
    }

    /// The buttons Move, Wall, Rotate and Confirm.
    fn buttons(&self) -> Vec<Button> {
        let mut buttons = mode_buttons(Some(self.mode), self.has_walls());
        let choice = self.choice();
        let is_legal = choice.is_some_and(|mv| self.position.check(mv).is_ok());
        let label = if choice == Some(Move::Pass) { "Pass" } else { "Confirm" };
        buttons.push(Button::new(label, Action::Confirm).key(Key::Enter).enabled(is_legal));
        buttons
    }

    fn keys(&self) -> Vec<KeyHelp> {
        KeyHelp::list(match self.mode {
            Mode::Move if !self.has_walls() => &[("←↑↓→", "aim"), ("Enter", "move")],
            Mode::Move => &[("←↑↓→", "aim"), ("Enter", "move"), ("M", "wall")],
            Mode::Wall => &[("←↑↓→", "aim"), ("Enter", "place"), ("R", "rotate"), ("M", "move")],
        })
    }
}

/// The buttons Move, Wall and Rotate. Without a mode, none can be pressed.
pub(crate) fn mode_buttons(mode: Option<Mode>, has_walls: bool) -> Vec<Button> {
    let toggle = |label, own| {
        let button = Button::new(label, Action::SetMode(own)).selected(mode == Some(own));
        if mode == Some(own) { button } else { button.letter('m') }
    };
    vec![
        toggle("Move", Mode::Move).enabled(mode.is_some()),
        toggle("Wall", Mode::Wall).enabled(has_walls),
        Button::new("Rotate", Action::Rotate).letter('r').enabled(mode == Some(Mode::Wall)),
    ]
}

/// The buttons while another is to move. They are all there, so that the layout stays still.
pub(crate) fn idle_buttons(mode: Option<Mode>, has_walls: bool) -> Vec<Button> {
    let mut buttons = mode_buttons(mode, has_walls);
    buttons.push(Button::new("Confirm", Action::Confirm).key(Key::Enter).enabled(false));
    buttons
}
