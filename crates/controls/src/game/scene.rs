//! The game screen's view.

use quoridor_session::{Outcome, Session, Table};

use super::GameScreen;
use super::preselection::Preselection;
use crate::entry::{MoveEntry, mode_buttons};
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Button, Key, KeyHelp, Mode, Note, Screen, Stage, Tone, words};

impl GameScreen {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("Arrows, W A S D", "choose a square, or move the wall"),
        ("Enter, Space", "move the pawn, or place the wall"),
        ("M", "switch between Move and Wall"),
        ("R", "rotate the wall"),
        (":", "type a move, such as e2 or e3h"),
        ("H", "hints: routes and steps to go"),
        ("F", "finish a decided game, with hints on"),
        ("X", "resign"),
        ("N, V, R", "after the game: a new one, view, review"),
        ("Esc", "back to Move, then to the start screen"),
    ];

    pub(crate) fn scene(&self, table: &Table, session: &Session) -> Scene {
        let game = table.game();
        let mut stage = Stage::new(game, game, &words::names(table), Facing::of_table(table));
        stage.title = words::title(table);
        let mut scene = match table.outcome() {
            Some(outcome) => ended(stage, outcome, table, session),
            None => self.in_progress(stage, table, session),
        };
        scene.commands.push(Button::new("Menu", Action::Menu).key(Key::Escape));
        if self.mode() == Mode::Wall && table.outcome().is_none() {
            scene.unbind_escape();
        }
        if let Some((mover, mv)) = game.last_move() {
            scene.speech.insert(0, words::played(table.colour(mover), mv));
        }
        scene
    }

    fn in_progress(&self, mut stage: Stage, table: &Table, session: &Session) -> Scene {
        let entry = self.entry.as_ref();
        let mut notes = Vec::new();
        match (entry, &self.bot_error) {
            (Some(entry), _) => notes.extend(entry.show(&mut stage)),
            (None, None) => stage.status = format!("{} is thinking", stage.colour),
            (None, Some(why)) => notes.push(Note::new(Tone::Refusal, words::sentence(why))),
        }
        stage.buttons = self.buttons(table);
        if session.hints() {
            let after = entry.and_then(MoveEntry::after_preview);
            stage.add_hints(table.position(), after.as_ref(), Facing::of_table(table));
        }

        let mut commands = Vec::new();
        if self.bot_error.is_some() {
            commands.push(Button::new("Try again", Action::Retry).key(Key::Enter));
        }
        if let Some(winner) = session.decided() {
            let text = format!("The game is decided: {} cannot be stopped.", table.colour(winner));
            notes.push(Note::new(Tone::News, text));
            commands.push(Button::new("Finish", Action::Finish).letter('f'));
        }
        commands.extend([
            Button::new("Type", Action::Type).letter(':'),
            Button::new("Hints", Action::Hints).letter('h').selected(session.hints()),
            Button::new("Resign", Action::Resign).letter('x').enabled(table.next_human().is_some()),
        ]);

        let mut speech = vec![format!("{}.", stage.status)];
        speech.extend(entry.and_then(MoveEntry::speech));
        speech.extend(stage.spoken_hints());
        let keys = entry.map(MoveEntry::keys).unwrap_or_default();
        Scene { screen: Screen::Game(stage), notes, commands, keys, speech }
    }

    /// The buttons under the board. A bot's turn has all four too, so that the layout stays still.
    fn buttons(&self, table: &Table) -> Vec<Button> {
        if let Some(entry) = &self.entry {
            return entry.buttons();
        }
        let mode = table.next_human().map(|_| self.mode());
        let mut buttons = mode_buttons(mode, Preselection::has_walls(table));
        buttons.push(Button::new("Confirm", Action::Confirm).key(Key::Enter).enabled(false));
        buttons
    }
}

fn ended(mut stage: Stage, outcome: Outcome, table: &Table, session: &Session) -> Scene {
    stage.declare_winner(table.colour(outcome.winner));
    stage.buttons = vec![
        Button::new("New game", Action::PlayAgain).letter('n').selected(true),
        Button::new("View game", Action::Replay).letter('v'),
    ];
    let mut keys = vec![KeyHelp::new("N", "new game"), KeyHelp::new("V", "view game")];
    if table.seats().len() == 2 {
        stage.buttons.push(Button::new("Review", Action::Review).letter('r'));
        keys.push(KeyHelp::new("R", "review"));
    }
    let mut notes = vec![Note::new(Tone::News, words::ending(table, outcome))];
    if let Some((text, has_counted)) = words::consequence(table, session) {
        notes.push(Note::new(if has_counted { Tone::News } else { Tone::Tip }, text));
    }
    let speech = vec![format!("{}.", stage.status)];
    Scene { notes, keys, speech, ..Scene::new(Screen::Game(stage)) }
}
