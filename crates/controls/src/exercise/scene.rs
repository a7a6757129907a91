//! The view of an exercise.

use quoridor_session::Session;

use super::problem::Status;
use super::{Exercise, refutation};
use crate::entry::{MoveEntry, mode_buttons};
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

    pub(crate) fn scene(&self, session: &Session) -> Scene {
        let game = self.shown();
        let facing = self.facing();
        let mut names = facing.colour_names(game.position());
        names[self.problem.solver().index()] = self.problem.solver_name(session);
        let mut stage = Stage::new(&game, &game, &names, facing);
        stage.title = self.problem.title();
        stage.opening = None;
        stage.activity = Activity::Exercise;
        // During the pause the opponent seems to think, as while a move is judged.
        let is_pausing = self.held_back > 0 && self.refutation.is_empty();
        let status = if is_pausing { Status::Judging(0) } else { self.problem.status() };
        let is_settled = status.is_settled();
        let notes = self.show(status, &mut stage);
        if session.hints() {
            let after = self.entry.as_ref().and_then(MoveEntry::after_preview);
            stage.add_hints(game.position(), after.as_ref(), facing);
        }

        let mut speech = vec![format!("{}.", stage.title)];
        speech.extend(game.last_move().map(|(by, mv)| words::played(facing.colour(by), mv)));
        speech.push(format!("{}.", stage.status));
        speech.extend(self.entry.as_ref().and_then(MoveEntry::speech));
        speech.extend(stage.spoken_hints());
        let keys = match &self.entry {
            Some(entry) => entry.keys(),
            None if is_settled => stage.buttons.iter().filter_map(KeyHelp::of_button).collect(),
            None => Vec::new(),
        };
        let commands = self.commands(is_settled, session);
        let mut scene = Scene { notes, commands, keys, speech, screen: Screen::Game(stage) };
        if self.is_in_wall_mode() {
            scene.unbind_escape();
        }
        scene
    }

    /// Fills in the status, the buttons and the marks, and gives the notes.
    fn show(&self, status: Status, stage: &mut Stage) -> Vec<Note> {
        let position = self.problem.game().position();
        let facing = self.facing();
        match status {
            Status::ToMove(mut prompt) => {
                "Your turn".clone_into(&mut stage.status);
                if let Some(mv) = self.revealed {
                    prompt = format!("The move is {mv}. Play it.");
                    stage.board.suggest(mv, position, None, facing);
                }
                stage.buttons = self.entry.as_ref().map(MoveEntry::buttons).unwrap_or_default();
                let about_entry = self.entry.as_ref().and_then(|entry| entry.show(stage));
                let choice = self.entry.as_ref().and_then(MoveEntry::choice);
                let is_on_solution = self.revealed.is_some() && choice == self.revealed;
                vec![
                    about_entry
                        .filter(|_| !is_on_solution)
                        .unwrap_or(Note::new(Tone::News, prompt)),
                ]
            }
            Status::Judging(_) => {
                stage.status = format!("{} is thinking", stage.colour);
                stage.buttons = mode_buttons(None, false);
                stage.buttons.push(Button::new("Confirm", Action::Confirm).enabled(false));
                self.bot_error
                    .iter()
                    .map(|why| Note::new(Tone::Refusal, words::sentence(why)))
                    .collect()
            }
            Status::Wrong(mut sentences, _) => {
                "Not that one".clone_into(&mut stage.status);
                (stage.colour, stage.is_lost) = (facing.colour(self.problem.solver()), true);
                if self.held_back == 0 {
                    sentences
                        .splice(1..1, refutation::told(&self.refutation, &self.shown(), facing));
                }
                let retry = Button::new("Try again", Action::Retry).key(Key::Enter).selected(true);
                stage.buttons = vec![retry, solution_button(), analyse_button()];
                vec![Note::new(Tone::News, sentences.join(" "))]
            }
            Status::Right(sentences) => {
                stage.declare_winner(facing.colour(self.problem.solver()));
                "Solved".clone_into(&mut stage.status);
                stage.buttons = vec![self.next_button().selected(true), analyse_button()];
                sentences.into_iter().map(|text| Note::new(Tone::News, text)).collect()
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
            Button::new("Menu", Action::Menu).key(Key::Escape),
        ]);
        commands
    }

    fn next_button(&self) -> Button {
        Button::new(self.problem.next_label(), Action::Next).letter('n')
    }
}

fn analyse_button() -> Button {
    Button::new("Analyse", Action::Analyse).letter('e')
}

fn solution_button() -> Button {
    Button::new("Solution", Action::Solution).letter('l')
}
