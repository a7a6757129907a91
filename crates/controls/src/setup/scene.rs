//! The view of a set-up.

use quoridor_rules::Game;

use super::{Aim, Editor};
use crate::entry::mode_buttons;
use crate::view::Scene;
use crate::{
    Action, Activity, Button, Key, KeyHelp, Mode, Note, Screen, ShapeKind, Stage, Tone, words,
};

impl Editor {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("Arrows, W A S D", "move the pawn that is picked up, or the wall"),
        ("Enter, Space", "pick up the next pawn; place or remove the wall"),
        ("M, R", "switch between Pawn and Wall; rotate the wall"),
        (":", "type a square for the pawn, or a wall"),
        ("+ -", "walls in the hand of the pawn that is picked up"),
        ("T", "who is to move"),
        ("B, X", "another board, the start again"),
        ("Z", "undo the last change"),
        ("E", "analyse this position"),
        ("Esc", "back to Pawn, then drop the set-up"),
    ];

    pub(crate) fn show(&self, scene: &mut Scene) -> Screen {
        let game = Game::new(self.position);
        let mut stage = Stage::new("Set up a position", &game, self.facing);
        stage.activity = Activity::SetUp;
        stage.mode = Some(self.mode);
        for (index, side) in stage.sides.iter_mut().enumerate() {
            side.wall_count_actions = Some([Action::Less(index), Action::More(index)]);
        }
        scene.speech = vec![format!("{}.", stage.title), format!("{}.", stage.status)];
        scene.speech.extend(stage.sides.iter().map(|side| {
            format!("{} holds {}.", side.colour, words::count(side.walls_left.into(), "wall"))
        }));

        stage.buttons = mode_buttons(Some(self.mode), true);
        "Pawn".clone_into(&mut stage.buttons[0].label);
        scene.notes.extend(match self.mode {
            Mode::Move => Some(self.show_pawn(&mut stage)),
            Mode::Wall => self.show_wall(&mut stage),
        });
        scene.keys = KeyHelp::list(match self.mode {
            Mode::Move => &[("←↑↓→", "move"), ("M", "wall")],
            Mode::Wall => &[("←↑↓→", "aim"), ("R", "rotate"), ("M", "pawn")],
        });
        scene.commands = self.commands();
        scene.offer_menu(self.mode);
        Screen::Viewer(stage)
    }

    fn show_pawn(&self, stage: &mut Stage) -> Note {
        let square = self.position.pawn(self.pawn);
        let colour = self.facing.colour(self.pawn);
        stage.board.mark_squares(ShapeKind::Cursor, &[square], self.pawn);
        stage.buttons.push(Button::new("Next", Action::NextPawn).key(Key::Enter));
        let tip = format!("{colour} is on {square}. Choose its square, or another pawn.");
        Note::new(Tone::Tip, tip)
    }

    fn show_wall(&self, stage: &mut Stage) -> Option<Note> {
        let wall = self.preview.wall?;
        if self.aim == Aim::Spent {
            let done = if self.position.walls().contains(wall) { "placed" } else { "removed" };
            let place = Button::new("Place", Action::Confirm).key(Key::Enter);
            stage.buttons.push(place.enabled(false));
            return Some(Note::new(Tone::Tip, format!("{wall} is {done}. Aim the next wall.")));
        }
        let (kind, note) = match self.with_wall_toggled(wall) {
            Ok(_) if self.position.walls().contains(wall) => {
                (ShapeKind::MarkedWall, Note::new(Tone::Tip, format!("{wall} stands here.")))
            }
            Ok(_) => (ShapeKind::Preview, Note::new(Tone::Tip, format!("{wall} fits here."))),
            Err(why) => (ShapeKind::IllegalPreview, Note::new(Tone::Refusal, why)),
        };
        let label = if kind == ShapeKind::MarkedWall { "Remove" } else { "Place" };
        stage.board.mark_wall(kind, wall, Some(self.position.turn()));
        let confirm = Button::new(label, Action::Confirm).key(Key::Enter);
        stage.buttons.push(confirm.enabled(kind != ShapeKind::IllegalPreview));
        Some(note)
    }

    fn commands(&self) -> Vec<Button> {
        let side = self.facing.colour(self.pawn) as usize;
        vec![
            Button::new("Done", Action::Analyse).letter('e'),
            Button::new("Turn", Action::NextTurn).letter('t'),
            Button::new("More walls", Action::More(side)).letter('+'),
            Button::new("Fewer", Action::Less(side)).letter('-'),
            Button::new("Board", Action::NextSize).letter('b'),
            Button::new("Clear", Action::Clear).letter('x'),
            Button::new("Undo", Action::Undo).letter('z').enabled(!self.earlier.is_empty()),
            Button::new("Type", Action::Type).letter(':'),
        ]
    }
}
