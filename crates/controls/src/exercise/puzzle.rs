//! A puzzle as an exercise. Only the first try at it changes the puzzle rating.

use quoridor_bot_api::Report;
use quoridor_puzzles::{Attempt, Progress, Puzzle, Theme};
use quoridor_rules::{Game, Move, Player};
use quoridor_session::{Session, Viewpoint};

use super::problem::{Problem, Status};
use super::{Place, training};
use crate::facing::Facing;
use crate::words;

/// The most nodes for proving that a move wins or does not.
const PROOF_NODES: u64 = 2_000_000;

/// The nodes for the answer to a wrong move in a puzzle that is not proved.
const ANSWER_NODES: u64 = 60_000;

#[derive(Debug)]
pub(super) struct PuzzleProblem {
    attempt: Attempt,
    /// Its theme, if the person has chosen that.
    theme: Option<Theme>,
    /// Whether it was tried before it was opened.
    is_repeat: bool,
    /// Whether the first verdict since then is among the person's tries.
    is_noted: bool,
    /// The rating before that verdict and after it, if it counted.
    change: Option<[u32; 2]>,
    /// Whether the last verdict is that first one, so that its change is news.
    is_news: bool,
}

impl PuzzleProblem {
    pub(super) fn new(puzzle: &Puzzle, theme: Option<Theme>, session: &Session) -> Self {
        let attempt = Attempt::new(puzzle);
        let theme = theme.filter(|&theme| theme == puzzle.theme());
        let is_repeat = session.has_tried_puzzle(puzzle.id().number());
        Self { attempt, theme, is_repeat, is_noted: false, change: None, is_news: false }
    }

    fn number(&self) -> u32 {
        self.attempt.puzzle().id().number()
    }

    fn note_if_settled(&mut self, session: &mut Session) {
        self.is_news = false;
        match self.attempt.progress() {
            Progress::Solved => {
                self.note(true, session);
                training::finish(self.number(), session);
            }
            Progress::Refuted(_) => self.note(false, session),
            _ => {}
        }
    }

    fn note(&mut self, is_solved: bool, session: &mut Session) {
        if std::mem::replace(&mut self.is_noted, true) {
            return;
        }
        let before = session.puzzle_rating();
        session.add_puzzle_result(self.number(), self.attempt.puzzle().rating(), is_solved);
        let after = session.puzzle_rating();
        self.change = (after.games() > before.games()).then(|| [before.value(), after.value()]);
        self.is_news = true;
    }

    /// The sentence, and another if it has just changed the rating.
    fn verdict(&self, sentence: String) -> Vec<String> {
        let change = self.change.filter(|_| self.is_news);
        let change = change.map(|[before, after]| words::change(before, after));
        [sentence].into_iter().chain(change).collect()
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
        let kind = self.theme.map_or("Puzzle".to_owned(), |theme| words::capitalised(theme.name()));
        format!("{kind} {}, rated {}", puzzle.id(), puzzle.rating())
    }

    fn status(&self) -> Status {
        let tried = self.game().moves().last().map(Move::to_string).unwrap_or_default();
        let puzzle = self.attempt.puzzle();
        let (task, aim, fault, nodes) = if puzzle.is_proved() {
            ("Only one move wins.", "win", "does not win", PROOF_NODES)
        } else {
            ("One move is far better than any other.", "lead", "gives the lead away", ANSWER_NODES)
        };
        match self.attempt.progress() {
            Progress::Solving if tried.is_empty() => {
                let end = if self.is_repeat { "You have had it before." } else { "Find it." };
                Status::ToMove(format!("{task} {end}"))
            }
            Progress::Solving => {
                Status::ToMove(format!("Right. Orange answers {tried}. Keep the {aim}."))
            }
            Progress::Asking => Status::Judging(nodes),
            Progress::Refuted(line) => {
                Status::Wrong(self.verdict(format!("{tried} {fault}.")), line.clone())
            }
            Progress::Solved => {
                let is_solution = puzzle.solution() == self.game().moves();
                let lesson = if is_solution { puzzle.theme().lesson() } else { "That wins too." };
                Status::Right(self.verdict(lesson.to_owned()))
            }
            _ => {
                let text =
                    format!("{tried} may win, but that cannot be proved. There is a surer way.");
                Status::Wrong(vec![text], Vec::new())
            }
        }
    }

    fn play(&mut self, mv: Move, session: &mut Session) {
        if self.attempt.play(mv).is_ok() {
            self.note_if_settled(session);
        }
    }

    fn judge(&mut self, report: &Report, session: &mut Session) {
        self.attempt.answer(report);
        self.note_if_settled(session);
    }

    fn take_back(&mut self) {
        self.attempt.take_back();
    }

    fn reveal(&mut self, session: &mut Session) -> Move {
        self.note(false, session);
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

    fn place(&self) -> Place {
        Place::Training(self.number())
    }

    fn solver(&self) -> Player {
        self.attempt.puzzle().position().turn()
    }

    fn solver_name(&self, session: &Session) -> String {
        let change = self.change.map(|[before, after]| i64::from(after) - i64::from(before));
        let change = change.map(|change| format!(" ({change:+})")).unwrap_or_default();
        format!("You {}{change}", session.puzzle_rating().value())
    }
}
