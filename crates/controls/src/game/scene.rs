//! The game screen's view.

use quoridor_rules::Player;
use quoridor_session::{Outcome, Session, Table, Viewpoint};

use super::GameScreen;
use crate::entry::{MoveEntry, mode_buttons};
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Activity, Button, Key, KeyHelp, Mode, Note, Screen, Stage, Tone, words};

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
        let names = words::names(table, self.viewpoint);
        let mut stage = Stage::new(game, game, &names, Facing::new(game.start(), self.viewpoint));
        stage.title = words::title(table);
        let time_left = |player| session.time_left(player);
        let warnings = stage.add_clocks(table, self.viewpoint, session.running_clock(), time_left);
        let mut scene = match table.outcome() {
            Some(outcome) => ended(stage, outcome, table, self.viewpoint, session),
            None => self.in_progress(stage, table, session),
        };
        scene.commands.push(Button::new("Menu", Action::Menu).key(Key::Escape));
        if self.mode() == Mode::Wall && table.outcome().is_none() {
            scene.unbind_escape();
        }
        if let Some((mover, mv)) = game.last_move() {
            scene.speech.insert(0, words::played(self.viewpoint.colour(mover), mv));
        }
        scene.speech.extend(warnings);
        scene
    }

    fn in_progress(&self, mut stage: Stage, table: &Table, session: &Session) -> Scene {
        let entry = self.entry.as_ref();
        let mut notes = Vec::new();
        match (entry, &self.bot_error) {
            (Some(entry), _) => {
                if only_person(table, self.viewpoint).is_some() {
                    "Your turn".clone_into(&mut stage.status);
                }
                notes.extend(entry.show(&mut stage));
            }
            (None, None) if table.has_stalled() => {
                (stage.status, stage.activity) = ("Unfinished".to_owned(), Activity::Stopped);
                notes.push(Note::new(
                    Tone::News,
                    "The bots only repeat their moves, so the game stops.",
                ));
            }
            (None, None) => stage.status = format!("{} is thinking", stage.colour),
            (None, Some(why)) => notes.push(Note::new(Tone::Refusal, words::sentence(why))),
        }
        stage.buttons = turn_buttons(entry, self.mode(), table, self.viewpoint);
        if table.time_control().is_some() && !table.has_begun() {
            notes.push(Note::new(Tone::Tip, words::CLOCKS_WAIT));
        }
        if session.hints() {
            let after = entry.and_then(MoveEntry::after_preview);
            stage.add_hints(
                table.position(),
                after.as_ref(),
                Facing::new(table.position(), self.viewpoint),
            );
        }

        let mut commands = Vec::new();
        if self.bot_error.is_some() {
            commands.push(Button::new("Try again", Action::Retry).key(Key::Enter));
        }
        if let Some(winner) = session.decided() {
            let text = format!(
                "The game is decided: {} cannot be stopped.",
                self.viewpoint.colour(winner)
            );
            notes.push(Note::new(Tone::News, text));
            commands.push(Button::new("Finish", Action::Finish).letter('f'));
        }
        let can_resign = self.viewpoint.players(table).next().is_some();
        commands.extend([
            Button::new("Type", Action::Type).letter(':'),
            Button::new("Hints", Action::Hints).letter('h').selected(session.hints()),
            Button::new("Resign", Action::Resign).letter('x').enabled(can_resign),
        ]);

        let mut speech = vec![format!("{}.", stage.status)];
        speech.extend(entry.and_then(MoveEntry::speech));
        speech.extend(stage.spoken_hints());
        let keys = entry.map(MoveEntry::keys).unwrap_or_default();
        Scene { screen: Screen::Game(stage), notes, commands, keys, speech }
    }
}

/// The buttons under the board. Another's turn has all four too, so that the layout stays still.
pub(crate) fn turn_buttons(
    entry: Option<&MoveEntry>,
    mode: Mode,
    table: &Table,
    viewpoint: Viewpoint,
) -> Vec<Button> {
    if let Some(entry) = entry {
        return entry.buttons();
    }
    let person = viewpoint.players(table).next();
    let has_walls = person.is_some_and(|person| table.position().walls_left(person) > 0);
    let mut buttons = mode_buttons(person.map(|_| mode), has_walls);
    buttons.push(Button::new("Confirm", Action::Confirm).key(Key::Enter).enabled(false));
    buttons
}

/// The person at this device, if all the others are bots.
fn only_person(table: &Table, viewpoint: Viewpoint) -> Option<Player> {
    let mut people = viewpoint.players(table);
    people.next().filter(|_| people.next().is_none())
}

fn ended(
    mut stage: Stage,
    outcome: Outcome,
    table: &Table,
    viewpoint: Viewpoint,
    session: &Session,
) -> Scene {
    stage.declare_winner(viewpoint.colour(outcome.winner));
    if let Some(person) = only_person(table, viewpoint) {
        stage.tell_result(person == outcome.winner);
    }
    stage.buttons = vec![
        Button::new("New game", Action::PlayAgain).letter('n').selected(true),
        Button::new("View game", Action::Replay).letter('v'),
    ];
    let mut keys = vec![KeyHelp::new("N", "new game"), KeyHelp::new("V", "view game")];
    if table.seats().len() == 2 {
        stage.buttons.push(Button::new("Review", Action::Review).letter('r'));
        keys.push(KeyHelp::new("R", "review"));
    }
    let mut notes = vec![Note::new(Tone::News, words::ending(table, outcome, viewpoint))];
    if let Some((text, has_counted)) = words::consequence(table, session) {
        notes.push(Note::new(if has_counted { Tone::News } else { Tone::Tip }, text));
    }
    let speech = vec![format!("{}.", stage.status)];
    Scene { notes, keys, speech, ..Scene::new(Screen::Game(stage)) }
}
