//! A puzzle as an exercise. Only the first try at it changes the puzzle rating.

use quoridor_bot_api::Report;
use quoridor_puzzles::{Attempt, Progress, Puzzle};
use quoridor_rules::{Game, Move};
use quoridor_session::{Session, Viewpoint};

use super::problem::{Problem, Status, refutation};
use crate::effect::{Destination, Effect};
use crate::facing::Facing;
use crate::{puzzle_link, words};

/// The most nodes for proving that a move wins or does not.
const PROOF_NODES: u64 = 2_000_000;

#[derive(Debug)]
pub(super) struct PuzzleProblem {
    attempt: Attempt,
    /// What this puzzle has done to the rating, as a sentence.
    rating_change: Option<String>,
}

impl PuzzleProblem {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        Self { attempt: Attempt::new(puzzle), rating_change: None }
    }

    fn rate_if_settled(&mut self, session: &mut Session) {
        match self.attempt.progress() {
            Progress::Solved => self.rate(true, session),
            Progress::Refuted(_) => self.rate(false, session),
            _ => {}
        }
    }

    /// Puts the result into the puzzle rating, unless the puzzle was tried before.
    fn rate(&mut self, is_solved: bool, session: &mut Session) {
        let puzzle = self.attempt.puzzle();
        if !session.has_tried_puzzle(puzzle.id().number()) {
            session.add_puzzle_result(puzzle.id().number(), puzzle.rating(), is_solved);
            self.rating_change =
                words::rating_change("Your puzzle rating", &session.puzzle_rating());
        }
    }
}

impl Problem for PuzzleProblem {
    fn game(&self) -> &Game {
        self.attempt.game()
    }

    fn facing(&self) -> Facing {
        let position = self.attempt.puzzle().position();
        Facing::new(position, Viewpoint::of_player(position, position.turn()))
    }

    fn title(&self) -> String {
        let puzzle = self.attempt.puzzle();
        format!("Puzzle {}, rated {}", puzzle.id(), puzzle.rating())
    }

    fn status(&self) -> Status {
        let tried = self.game().moves().last().map(Move::to_string).unwrap_or_default();
        match self.attempt.progress() {
            Progress::Solving if tried.is_empty() => {
                Status::ToMove("Only one move wins. Find it.".into())
            }
            Progress::Solving => {
                Status::ToMove(format!("Right. Orange answers {tried}. Keep the win."))
            }
            Progress::Asking => Status::Judging(PROOF_NODES),
            Progress::Refuted(line) => {
                let mut sentences = vec![format!("{tried} does not win.")];
                sentences.extend(refutation(line, self.game(), self.facing()));
                Status::Wrong(sentences, line.first().copied())
            }
            Progress::Solved => {
                let puzzle = self.attempt.puzzle();
                let is_solution = puzzle.solution() == self.game().moves();
                let lesson = if is_solution { puzzle.theme().lesson() } else { "That wins too." };
                let mut sentences = vec![lesson.to_owned()];
                sentences.extend(self.rating_change.clone());
                Status::Right(sentences)
            }
            _ => {
                let text =
                    format!("{tried} may win, but that cannot be proved. There is a surer way.");
                Status::Wrong(vec![text], None)
            }
        }
    }

    fn play(&mut self, mv: Move, session: &mut Session) {
        if self.attempt.play(mv).is_ok() {
            self.rate_if_settled(session);
        }
    }

    fn judge(&mut self, report: &Report, session: &mut Session) {
        self.attempt.answer(report);
        self.rate_if_settled(session);
    }

    fn take_back(&mut self) {
        self.attempt.take_back();
    }

    fn reveal(&mut self, session: &mut Session) -> Move {
        self.rate(false, session);
        let puzzle = self.attempt.puzzle().clone();
        let solution = puzzle.solution();
        // Start over, and replay the whole rounds in which the person followed the solution.
        let followed = solution.iter().zip(self.game().moves()).take_while(|(a, b)| a == b).count();
        let rounds = followed.min(solution.len() - 1) / 2;
        self.attempt = Attempt::new(&puzzle);
        for &mv in solution.iter().step_by(2).take(rounds) {
            self.play(mv, session);
        }
        solution[2 * rounds]
    }

    fn next_label(&self) -> &'static str {
        "Next puzzle"
    }

    fn next(&mut self) -> Effect {
        Effect::Open(Destination::Puzzle(None))
    }

    fn link(&self) -> Option<String> {
        Some(puzzle_link::format(self.attempt.puzzle().id()))
    }
}
