//! The mistakes of a reviewed game as exercises, one after the other.

use quoridor_bot_api::Report;
use quoridor_review::Finding;
use quoridor_rules::{Game, Move, Player, ZobristKey};
use quoridor_session::Session;

use super::problem::{Problem, Status};
use super::{Place, training};
use crate::facing::Facing;
use crate::words;

/// The nodes for judging a try: about as many as the review spends on a suspect move.
const JUDGING_NODES: u64 = 250_000;

#[derive(Clone, Debug)]
pub(crate) struct Mistakes {
    reviewed: Game,
    /// Never empty.
    findings: Vec<Finding>,
    index: usize,
    facing: Facing,
    /// The game before the mistake, and then the person's try.
    game: Game,
    /// `None` until a try has been judged.
    grade: Option<Grade>,
    /// Which game it is from, if it has come up among the puzzles.
    source: Option<String>,
    /// Whether a try at it there has been noted.
    is_noted: bool,
}

/// Whether the person's try is good enough.
#[derive(Clone, Debug)]
enum Grade {
    Good,
    /// Not good enough, because these moves would follow.
    Bad(Vec<Move>),
}

impl Mistakes {
    /// Begins with the finding at that ply, if there is one, and otherwise with the first.
    pub(crate) fn new(
        reviewed: Game,
        findings: Vec<Finding>,
        ply: usize,
        facing: Facing,
    ) -> Option<Self> {
        let index = findings.iter().position(|finding| finding.ply() == ply).unwrap_or(0);
        let game = reviewed.truncated(findings.get(index)?.ply() - 1);
        let (grade, source, is_noted) = (None, None, false);
        Some(Self { reviewed, findings, index, facing, game, grade, source, is_noted })
    }

    /// Makes it an exercise among the puzzles. `source` says which game it is from.
    pub(crate) fn for_training(self, source: String) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Its number in the person's training, which is too high for a puzzle's.
    pub(super) fn number(&self) -> u32 {
        let before = self.reviewed.truncated(self.finding().ply() - 1);
        ZobristKey::of(before.position()).get() as u32 | 1 << 31
    }

    fn note(&mut self, is_solved: bool, session: &mut Session) {
        if self.source.is_some() && !std::mem::replace(&mut self.is_noted, true) {
            session.add_practice(self.number(), is_solved);
        }
        if is_solved {
            training::finish(self.number(), session);
        }
    }

    fn set_grade(&mut self, grade: Grade, session: &mut Session) {
        self.note(matches!(grade, Grade::Good), session);
        self.grade = Some(grade);
    }

    fn finding(&self) -> &Finding {
        &self.findings[self.index]
    }

    fn tried(&self) -> Option<Move> {
        self.game.moves().get(self.finding().ply() - 1).copied()
    }
}

impl Problem for Mistakes {
    fn game(&self) -> &Game {
        &self.game
    }

    fn facing(&self) -> Facing {
        self.facing
    }

    fn title(&self) -> String {
        match &self.source {
            Some(source) => format!("Your game: {source}"),
            None => format!("Mistake {} of {}", self.index + 1, self.findings.len()),
        }
    }

    fn status(&self) -> Status {
        let finding = self.finding();
        let played = finding.played();
        let better = finding.better_move();
        let Some(tried) = self.tried() else {
            let verdict = words::verdict(finding.verdict());
            return Status::ToMove(format!("{played} was {verdict} here. Find a better move."));
        };
        match &self.grade {
            None => Status::Judging(JUDGING_NODES),
            Some(Grade::Good) if tried == better => {
                Status::Right(vec![format!("{tried} is the best move.")])
            }
            Some(Grade::Good) => {
                Status::Right(vec![format!("{tried} is about as good as {better}.")])
            }
            Some(Grade::Bad(line)) => {
                let fault =
                    if tried == played { "the move of the game" } else { "not good enough" };
                Status::Wrong(vec![format!("{tried} is {fault}.")], line.clone())
            }
        }
    }

    fn play(&mut self, mv: Move, session: &mut Session) {
        if self.game.play(mv).is_err() {
            return;
        }
        if mv == self.finding().better_move() || self.game.position().winner().is_some() {
            self.set_grade(Grade::Good, session);
        } else if mv == self.finding().played() {
            self.set_grade(Grade::Bad(self.finding().refutation().to_vec()), session);
        }
    }

    fn judge(&mut self, report: &Report, session: &mut Session) {
        // The report's chance is the opponent's, who is to move after the try.
        let is_good =
            report.chance().is_some_and(|theirs| self.finding().is_good_enough(1.0 - theirs));
        let grade = if is_good { Grade::Good } else { Grade::Bad(report.line().collect()) };
        self.set_grade(grade, session);
    }

    fn take_back(&mut self) {
        self.game = self.reviewed.truncated(self.finding().ply() - 1);
        self.grade = None;
    }

    fn reveal(&mut self, session: &mut Session) -> Move {
        self.note(false, session);
        self.take_back();
        self.finding().better_move()
    }

    fn has_next(&self) -> bool {
        self.index + 1 < self.findings.len()
    }

    fn solver(&self) -> Player {
        self.finding().player()
    }

    fn place(&self) -> Place {
        match self.source {
            Some(_) => Place::Training(self.number()),
            None => Place::Review { ply: self.finding().ply() },
        }
    }

    fn go_to_next(&mut self) {
        self.index += 1;
        self.take_back();
    }
}
