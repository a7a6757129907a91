//! The mistakes of a reviewed game as exercises, one after the other.

use quoridor_bot_api::Report;
use quoridor_review::Finding;
use quoridor_rules::{Game, Move};
use quoridor_session::Session;

use super::problem::{Problem, Status, refutation};
use crate::effect::Effect;
use crate::facing::Facing;
use crate::words;

/// The nodes for judging a try: about as many as the review spends on a suspect move.
const JUDGING_NODES: u64 = 250_000;

#[derive(Debug)]
pub(super) struct Mistakes {
    reviewed: Game,
    /// Never empty.
    findings: Vec<Finding>,
    index: usize,
    facing: Facing,
    /// The game before the mistake, and then the person's try.
    game: Game,
    /// `None` until a try has been judged.
    grade: Option<Grade>,
}

/// Whether the person's try is good enough.
#[derive(Debug)]
enum Grade {
    Good,
    /// Not good enough, because these moves would follow.
    Bad(Vec<Move>),
}

impl Mistakes {
    pub(super) fn new(reviewed: Game, findings: Vec<Finding>, facing: Facing) -> Option<Self> {
        let game = reviewed.truncated(findings.first()?.ply() - 1);
        Some(Self { reviewed, findings, index: 0, facing, game, grade: None })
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
        format!("Mistake {} of {}", self.index + 1, self.findings.len())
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
                let mut sentences = vec![format!("{tried} is {fault}.")];
                sentences.extend(refutation(line, &self.game, self.facing));
                Status::Wrong(sentences, line.first().copied())
            }
        }
    }

    fn play(&mut self, mv: Move, _: &mut Session) {
        if self.game.play(mv).is_err() {
            return;
        }
        if mv == self.finding().better_move() || self.game.position().winner().is_some() {
            self.grade = Some(Grade::Good);
        } else if mv == self.finding().played() {
            self.grade = Some(Grade::Bad(self.finding().refutation().to_vec()));
        }
    }

    fn judge(&mut self, report: &Report, _: &mut Session) {
        // The report's chance is the opponent's, who is to move after the try.
        let is_good =
            report.chance().is_some_and(|theirs| self.finding().is_good_enough(1.0 - theirs));
        self.grade = Some(if is_good { Grade::Good } else { Grade::Bad(report.line().collect()) });
    }

    fn take_back(&mut self) {
        self.game = self.reviewed.truncated(self.finding().ply() - 1);
        self.grade = None;
    }

    fn reveal(&mut self, _: &mut Session) -> Move {
        self.take_back();
        self.finding().better_move()
    }

    fn next_label(&self) -> &'static str {
        if self.index + 1 < self.findings.len() { "Next mistake" } else { "To the review" }
    }

    fn next(&mut self) -> Effect {
        if self.index + 1 == self.findings.len() {
            return Effect::Leave;
        }
        self.index += 1;
        self.take_back();
        Effect::Handled
    }
}
