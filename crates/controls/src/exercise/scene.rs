//! The view of an exercise.

use quoridor_session::Session;

use super::problem::Status;
use super::{Exercise, Place, refutation};
use crate::entry::{MoveEntry, idle_buttons};
use crate::view::Scene;
use crate::{Action, Activity, Button, Key, KeyHelp, Note, Screen, Stage, Tone, words};

impl Exercise {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("Arrows, W A S D", "choose a square, or move the wall"),
        ("Enter, Space", "play it; after a wrong move, try again"),
        ("M, R", "switch between Move and Wall; rotate the wall"),
        (":", "type a move, such as e2 or e3h"),
        ("L", "show the right move"),
        ("N, T", "the next one; choose the puzzles' theme"),
        ("E", "after a verdict or the solution: analyse"),
        ("H", "hints: routes and steps to go"),
        ("Esc", "back to Move, then leave"),
    ];

    pub(crate) fn show(&self, session: &Session, scene: &mut Scene) -> Screen {
        let game = self.shown();
        let mut stage = Stage::new(&self.problem.title(), &game, self.facing());
        stage.side_mut(self.problem.solver()).name = self.problem.solver_name(session);
        stage.opening = None;
        stage.activity = Activity::Exercise;
        // During the pause the opponent seems to think, as while a move is judged.
        let is_pausing = self.held_back > 0 && self.refutation.is_empty();
        let status = if is_pausing { Status::Judging(0) } else { self.problem.status() };
        let is_settled = status.is_settled();
        self.show_status(status, &mut stage, scene);
        if session.hints() {
            stage
                .add_hints(game.position(), self.entry.as_ref().and_then(MoveEntry::after_preview));
        }
        if is_settled {
            scene.keys = KeyHelp::of_buttons(&stage.buttons);
        }
        scene.speech = [vec![format!("{}.", stage.title)], stage.speech(&game)].concat();
        scene.commands = self.commands(is_settled, session);
        scene.offer_menu(self.mode());
        Screen::Game(stage)
    }

    /// Fills in the status, the buttons, the marks and the notes.
    fn show_status(&self, status: Status, stage: &mut Stage, scene: &mut Scene) {
        match status {
            Status::ToMove(mut prompt) => {
                "Your turn".clone_into(&mut stage.status);
                if let Some(mv) = self.revealed {
                    prompt = format!("The move is {mv}. Play it.");
                    stage.board.suggest(mv, self.problem.game().position(), None);
                }
                let about_entry = self.entry.as_ref().and_then(|entry| entry.show(stage, scene));
                let choice = self.entry.as_ref().and_then(MoveEntry::choice);
                let is_on_solution = self.revealed.is_some() && choice == self.revealed;
                let note = about_entry.filter(|_| !is_on_solution);
                scene.notes.push(note.unwrap_or(Note::new(Tone::News, prompt)));
            }
            Status::Judging(_) => {
                stage.status = format!("{} is thinking", stage.colour);
                stage.buttons = idle_buttons(None, false);
                if let Some(why) = &self.bot_error {
                    scene.note(Tone::Refusal, words::sentence(why));
                }
            }
            Status::Wrong(mut sentences, _) => {
                "Not that one".clone_into(&mut stage.status);
                (stage.colour, stage.is_lost) = (self.facing().colour(self.problem.solver()), true);
                if self.held_back == 0 {
                    let told = refutation::told(&self.refutation, &self.shown(), self.facing());
                    sentences.splice(1..1, told);
                }
                let retry = Button::new("Try again", Action::Retry).key(Key::Enter).selected(true);
                stage.buttons = vec![retry, solution_button(), analyse_button()];
                scene.note(Tone::News, sentences.join(" "));
            }
            Status::Right(sentences) => {
                stage.declare_winner(self.problem.solver());
                "Solved".clone_into(&mut stage.status);
                stage.buttons = vec![self.next_button().selected(true), analyse_button()];
                scene.notes.extend(sentences.into_iter().map(|text| Note::new(Tone::News, text)));
            }
        }
    }

    fn commands(&self, is_settled: bool, session: &Session) -> Vec<Button> {
        let mut commands = Vec::new();
        if self.bot_error.is_some() {
            commands.push(Button::new("Try again", Action::Retry).key(Key::Enter));
        }
        if self.revealed.is_some() {
            commands.push(analyse_button());
        } else if !is_settled {
            commands.push(solution_button().enabled(self.entry.is_some()));
        }
        if !matches!(self.problem.status(), Status::Right(_)) {
            commands.push(self.next_button());
        }
        commands
            .extend(self.is_training().then(|| Button::new("Theme", Action::Theme).letter('t')));
        commands.extend([
            Button::new("Type", Action::Type).letter(':').enabled(self.entry.is_some()),
            Button::new("Hints", Action::Hints).letter('h').selected(session.hints()),
        ]);
        commands
    }

    fn next_button(&self) -> Button {
        let label = match self.place() {
            Place::Training(_) => "Next puzzle",
            Place::Review { .. } if self.problem.has_next() => "Next mistake",
            Place::Review { .. } => "To the review",
        };
        Button::new(label, Action::Next).letter('n')
    }
}

fn analyse_button() -> Button {
    Button::new("Analyse", Action::Analyse).letter('e')
}

fn solution_button() -> Button {
    Button::new("Solution", Action::Solution).letter('l')
}
