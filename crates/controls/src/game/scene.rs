//! The game screen's view.

use quoridor_rules::Player;
use quoridor_session::{Session, Table, Viewpoint};

use super::GameScreen;
use crate::entry::MoveEntry;
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Activity, Button, Key, KeyHelp, Mode, Screen, Stage, Tone, words};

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

    pub(crate) fn show(&self, table: &Table, session: &Session, scene: &mut Scene) -> Screen {
        let (game, viewpoint) = (table.game(), self.viewpoint);
        let stage = Stage::new(&words::title(table), game, Facing::new(game.start(), viewpoint));
        let mut stage = stage.with_names(words::names(table, viewpoint));
        let time_left = |player| session.time_left(player);
        let warnings = stage.add_clocks(table, viewpoint, session.running_clock(), time_left);
        if let Some(outcome) = table.outcome() {
            stage.declare_winner(outcome.winner);
            if let Some(person) = only_person(table, viewpoint) {
                stage.tell_result(person == outcome.winner);
            }
            stage
                .buttons
                .push(Button::new("New game", Action::PlayAgain).letter('n').selected(true));
            stage.offer_viewer();
            scene.keys = KeyHelp::of_buttons(&stage.buttons);
            scene.note(Tone::News, words::ending(table, outcome, viewpoint));
            if let Some((text, has_counted)) = words::consequence(table, session) {
                scene.note(if has_counted { Tone::News } else { Tone::Tip }, text);
            }
            scene.offer_menu(Mode::Move);
        } else {
            self.in_progress(table, session, &mut stage, scene);
        }
        scene.speech = [stage.speech(game), warnings].concat();
        Screen::Game(stage)
    }

    fn in_progress(&self, table: &Table, session: &Session, stage: &mut Stage, scene: &mut Scene) {
        let entry = self.turn.entry.as_ref();
        self.turn.show(table, self.viewpoint, stage, scene);
        if let Some(why) = &self.bot_error {
            scene.note(Tone::Refusal, words::sentence(why));
            scene.commands.push(Button::new("Try again", Action::Retry).key(Key::Enter));
        } else if entry.is_none() && table.has_stalled() {
            (stage.status, stage.activity) = ("Unfinished".to_owned(), Activity::Stopped);
            scene.note(Tone::News, "The bots only repeat their moves, so the game stops.");
        } else if entry.is_none() {
            stage.status = format!("{} is thinking", stage.colour);
        } else if only_person(table, self.viewpoint).is_some() {
            "Your turn".clone_into(&mut stage.status);
        }
        if table.time_control().is_some() && !table.has_begun() {
            scene.note(Tone::Tip, words::CLOCKS_WAIT);
        }
        if session.hints() {
            stage.add_hints(table.position(), entry.and_then(MoveEntry::after_preview));
        }
        if let Some(winner) = session.decided().map(|winner| self.viewpoint.colour(winner)) {
            scene.note(Tone::News, format!("The game is decided: {winner} cannot be stopped."));
            scene.commands.push(Button::new("Finish", Action::Finish).letter('f'));
        }
        let can_resign = self.viewpoint.players(table).next().is_some();
        scene.commands.extend([
            Button::new("Type", Action::Type).letter(':'),
            Button::new("Hints", Action::Hints).letter('h').selected(session.hints()),
            Button::new("Resign", Action::Resign).letter('x').enabled(can_resign),
        ]);
        scene.offer_menu(self.turn.mode());
    }
}

/// The person at this device, if all the others are bots.
fn only_person(table: &Table, viewpoint: Viewpoint) -> Option<Player> {
    let mut people = viewpoint.players(table);
    people.next().filter(|_| people.next().is_none())
}
