//! Looking for the right move: in a puzzle, or before a mistake of a reviewed game.

mod mistakes;
mod problem;
mod puzzle;
mod refutation;
mod scene;
mod training;

use quoridor_puzzles::PuzzleId;
use quoridor_rules::{Game, Move};
use quoridor_session::Session;

pub(crate) use self::mistakes::Mistakes;
use self::problem::{Problem, Status};
pub(crate) use self::training::Place;
use crate::effect::{Destination, Effect, Pick};
use crate::entry::MoveEntry;
use crate::facing::Facing;
use crate::task::{AnalysisJob, AnalysisUpdate, Work};
use crate::{Action, Mode, Task, puzzle_link};

#[derive(Debug)]
pub(crate) struct Exercise {
    problem: Box<dyn Problem>,
    /// `Some` while the person is to move.
    pub(crate) entry: Option<MoveEntry>,
    /// What would follow a wrong try.
    refutation: Vec<Move>,
    /// How many of the last moves are held back. They come one at a time, so that each can be seen.
    held_back: usize,
    /// The right move, once the person has asked for it.
    revealed: Option<Move>,
    /// Why the analyst gave no answer.
    bot_error: Option<String>,
}

impl Exercise {
    pub(crate) fn new(problem: Box<dyn Problem>) -> Self {
        let (entry, refutation, held_back, revealed, bot_error) = Default::default();
        let mut exercise = Self { problem, entry, refutation, held_back, revealed, bot_error };
        exercise.sync_with_problem();
        exercise
    }

    /// The game as far as the board shows it.
    pub(crate) fn shown(&self) -> Game {
        let mut game = self.problem.game().clone();
        for &mv in &self.refutation {
            game.play(mv).expect("a shortened refutation is legal");
        }
        game.truncated(game.moves().len() - self.held_back)
    }

    pub(crate) fn place(&self) -> Place {
        self.problem.place()
    }

    pub(crate) fn facing(&self) -> Facing {
        self.problem.facing()
    }

    /// The link, if this is a puzzle.
    pub(crate) fn link(&self) -> Option<String> {
        let Place::Training(number) = self.place() else { return None };
        PuzzleId::from_number(number).map(puzzle_link::format)
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        if self.held_back > 0 {
            return Some(Task(Work::Pause(self.shown().moves().len())));
        }
        let Status::Judging(nodes) = self.problem.status() else { return None };
        let bot = session.analyst().filter(|_| self.bot_error.is_none())?.to_owned();
        let position = *self.problem.game().position();
        Some(Task(Work::Analysis(AnalysisJob { bot, position, lines: 1, nodes, is_live: false })))
    }

    pub(crate) fn accept(&mut self, update: Result<AnalysisUpdate, String>, session: &mut Session) {
        match update {
            Ok(update) => {
                self.problem.judge(&update.report, session);
                self.sync_with_problem();
            }
            Err(why) => self.bot_error = Some(why),
        }
    }

    pub(crate) fn end_pause(&mut self) {
        self.held_back = self.held_back.saturating_sub(1);
        if self.refutation.is_empty() {
            self.sync_with_problem();
        }
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        let status = self.problem.status();
        match (action, &status) {
            (Action::Back, _) if self.mode() == Mode::Move => return Effect::Leave,
            (Action::Hints, _) => session.set_hints(!session.hints()),
            (Action::Retry, Status::Judging(_)) => self.bot_error = None,
            (Action::Retry, Status::Wrong(..)) => {
                self.problem.take_back();
                self.sync_with_problem();
            }
            (Action::Solution, Status::ToMove(_) | Status::Wrong(..)) => {
                let mv = self.problem.reveal(session);
                self.sync_with_problem();
                self.revealed = Some(mv);
                self.entry.iter_mut().for_each(|entry| entry.aim_at(mv));
            }
            (Action::Theme, _) if self.is_training() => return training::ask_for_theme(),
            (Action::Next, _) if self.problem.has_next() => {
                self.problem.go_to_next();
                self.sync_with_problem();
            }
            (Action::Next, _) => {
                let Place::Training(number) = self.place() else { return Effect::Leave };
                return Effect::Open(Destination::Exercise(Pick::After(number)));
            }
            (Action::Analyse, _) if status.is_settled() || self.revealed.is_some() => {
                return Effect::Open(Destination::Analysis(self.shown(), self.facing()));
            }
            _ => return self.entry.as_mut().map_or(Effect::Ignored, |entry| entry.act(action)),
        }
        Effect::Handled
    }

    /// A move that is typed after a wrong try is the next try.
    pub(crate) fn handle_typed(&mut self, text: &str, session: &mut Session) -> Effect {
        self.act(Action::Retry, session);
        let Some(entry) = &self.entry else { return Effect::refusal("it is not your turn") };
        entry.handle_typed(text)
    }

    pub(crate) fn play(&mut self, mv: Move, session: &mut Session) -> Effect {
        let plies = self.problem.game().moves().len();
        self.problem.play(mv, session);
        self.sync_with_problem();
        let has_reply = self.problem.game().moves().len() > plies + 1;
        if has_reply {
            self.held_back = 1;
            self.entry = None;
        }
        Effect::Handled
    }

    fn is_training(&self) -> bool {
        matches!(self.place(), Place::Training(_))
    }

    fn mode(&self) -> Mode {
        self.entry.as_ref().map_or(Mode::Move, MoveEntry::mode)
    }

    /// Resets the screen's own state after the problem has changed.
    fn sync_with_problem(&mut self) {
        (self.entry, self.revealed, self.bot_error) = (None, None, None);
        self.refutation.clear();
        let game = self.problem.game();
        match self.problem.status() {
            Status::ToMove(_) => self.entry = MoveEntry::new(*game.position(), self.facing()),
            Status::Wrong(_, line) => self.refutation = refutation::shortened(&line, game),
            Status::Judging(_) | Status::Right(_) => {}
        }
        self.held_back = self.refutation.len();
    }
}
