//! A move entry's share of the view.

use quoridor_rules::{Move, Position};

use super::MoveEntry;
use crate::{Action, Button, Key, KeyHelp, Mode, Note, ShapeKind, Stage, Tone};

impl MoveEntry {
    /// Puts the dots, the cursor and the preview on the board, and gives any note about them.
    pub(crate) fn show(&self, stage: &mut Stage) -> Option<Note> {
        let colour = self.facing.colour(self.position.turn());
        stage.mode = Some(self.mode);
        if self.mode == Mode::Move {
            for square in self.position.pawn_moves() {
                stage.board.mark_square(ShapeKind::Dot, square, colour, self.facing);
            }
            if let Some(square) = self.cursor {
                stage.board.mark_square(ShapeKind::Cursor, square, colour, self.facing);
            }
        }
        if self.choice() == Some(Move::Pass) {
            return Some(Note::new(Tone::News, format!("{colour} has no move and must pass.")));
        }
        let wall = self.preview.wall?;
        let why = self.refusal(wall.into());
        let kind = if why.is_some() { ShapeKind::IllegalPreview } else { ShapeKind::Preview };
        stage.board.mark_wall(kind, wall, Some(colour), self.facing);
        match why {
            Some(why) => Some(Note::new(Tone::Refusal, why)),
            None if self.preview.is_pinned => Some(Note::new(
                Tone::Tip,
                format!("Confirm places {wall}. The same spot turns it."),
            )),
            None => None,
        }
    }

    /// The position as it would be after the preview, if that is legal.
    pub(crate) fn after_preview(&self) -> Option<Position> {
        let wall = self.preview.wall.filter(|&wall| self.position.legal_walls().contains(wall))?;
        Some(self.position.after(wall.into()))
    }

    /// The buttons Move, Wall, Rotate and Confirm.
    pub(crate) fn buttons(&self) -> Vec<Button> {
        let mut buttons = mode_buttons(Some(self.mode), self.has_walls());
        let choice = self.choice();
        let is_legal = choice.is_some_and(|mv| self.position.check(mv).is_ok());
        let label = if choice == Some(Move::Pass) { "Pass" } else { "Confirm" };
        buttons.push(Button::new(label, Action::Confirm).key(Key::Enter).enabled(is_legal));
        buttons
    }

    pub(crate) fn keys(&self) -> Vec<KeyHelp> {
        KeyHelp::list(match self.mode {
            Mode::Move if !self.has_walls() => &[("←↑↓→", "aim"), ("Enter", "move")],
            Mode::Move => &[("←↑↓→", "aim"), ("Enter", "move"), ("M", "wall")],
            Mode::Wall => &[("←↑↓→", "aim"), ("Enter", "place"), ("R", "rotate"), ("M", "move")],
        })
    }

    /// The wall that Confirm would place, for a screen reader.
    pub(crate) fn speech(&self) -> Option<String> {
        let Move::Wall(wall) = self.choice()? else { return None };
        Some(format!("Wall {wall}."))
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
