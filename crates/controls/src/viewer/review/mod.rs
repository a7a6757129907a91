//! The review in the viewer: running it, and moving among what it found.

mod scene;
mod words;

use quoridor_review::{Finding, Reply, Review};
use quoridor_rules::Game;
use quoridor_session::Session;
use serde::{Deserialize, Serialize};

use super::Viewer;
use crate::effect::Effect;
use crate::{Action, Task};

/// One game's review, and how it is being looked at.
#[derive(Debug)]
pub(super) struct Study {
    review: Review,
    /// The replies that the review has accepted, from which a bookmark rebuilds it.
    replies: Vec<Reply>,
    /// A closed review rests, and keeps what it has found.
    is_open: bool,
    /// Why the bot gave no answer.
    breakdown: Option<String>,
    /// Whether the person has only waited, and so is taken to the turning point at the end.
    is_awaited: bool,
    /// How many moves of the better line are on the board in place of the game's move.
    line: Option<usize>,
}

/// A [`Study`] as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StudyBookmark {
    bot: String,
    replies: Vec<Reply>,
    is_open: bool,
    is_awaited: bool,
    line: Option<usize>,
}

impl Viewer {
    /// The same with its review begun, if the game can have one.
    pub(crate) fn reviewed(mut self, session: &Session) -> Effect {
        match self.toggle_review(session) {
            Effect::Nothing => Effect::View(self),
            refusal => refusal,
        }
    }

    pub(crate) fn task(&self) -> Option<Task> {
        let study = self.study().filter(|study| study.breakdown.is_none())?;
        study.review.job().map(Task::review)
    }

    pub(crate) fn accept(&mut self, reply: Result<Reply, String>) {
        let Some(study) = self.study_mut() else { return };
        match reply {
            Ok(reply) => study.accept(reply),
            Err(why) => study.breakdown = Some(why),
        }
        if let Some(turn) = study.review.turning_point().filter(|_| study.is_awaited) {
            self.ply = turn.ply();
        }
    }

    /// Takes the actions that are the review's. `None` leaves an action to the viewer.
    pub(super) fn act_on_review(&mut self, action: Action, session: &Session) -> Option<Effect> {
        if action == Action::Review {
            return Some(self.toggle_review(session));
        }
        let length = self.finding().map(|finding| finding.better_line().len());
        let study = self.study_mut()?;
        study.is_awaited = false;
        study.line = match (action, study.line, length) {
            (Action::BetterLine, None, Some(_)) => Some(1),
            (Action::BetterLine | Action::Back, Some(_), _) | (Action::Left, Some(1), _) => None,
            (Action::Left, Some(step), _) => Some(step - 1),
            (Action::Right | Action::Confirm, Some(step), Some(end)) => Some(end.min(step + 1)),
            (Action::Up | Action::Down | Action::GoTo(_) | Action::ShowGame(_), ..) => {
                study.line = None;
                return None;
            }
            _ => return None,
        };
        Some(Effect::Nothing)
    }

    /// The game as it would have gone, while the better line is on the board.
    pub(super) fn better_game(&self) -> Option<Game> {
        let (steps, finding) = (self.study()?.line?, self.finding()?);
        let mut game = self.record().game().truncated(self.ply - 1);
        finding.better_line().iter().take(steps).try_for_each(|&mv| game.play(mv)).ok()?;
        Some(game)
    }

    fn toggle_review(&mut self, session: &Session) -> Effect {
        let exhibit = &mut self.exhibits[self.index];
        match (&mut exhibit.study, session.levels().last()) {
            (Some(study), _) if study.breakdown.is_some() => study.breakdown = None,
            (Some(study), _) => (study.is_open, study.line) = (!study.is_open, None),
            (None, None) => return Effect::refusal("there is no level to review the game"),
            (None, Some(strongest)) => match Review::new(exhibit.record.game(), strongest) {
                Ok(review) => exhibit.study = Some(Study::new(review)),
                Err(why) => return Effect::refusal(why),
            },
        }
        Effect::Nothing
    }

    /// What the review says of the move that the viewer stands after.
    fn finding(&self) -> Option<&Finding> {
        self.study()?.review.findings().iter().find(|finding| finding.ply() == self.ply)
    }

    fn study(&self) -> Option<&Study> {
        self.exhibits[self.index].study.as_ref().filter(|study| study.is_open)
    }

    fn study_mut(&mut self) -> Option<&mut Study> {
        self.exhibits[self.index].study.as_mut().filter(|study| study.is_open)
    }
}

impl Study {
    fn new(review: Review) -> Self {
        let replies = Vec::new();
        Self { review, replies, is_open: true, breakdown: None, is_awaited: true, line: None }
    }

    fn accept(&mut self, reply: Reply) {
        if self.review.accept(&reply) {
            self.replies.push(reply);
        }
    }

    pub(super) fn bookmark(&self) -> StudyBookmark {
        StudyBookmark {
            bot: self.review.bot().to_owned(),
            replies: self.replies.clone(),
            is_open: self.is_open,
            is_awaited: self.is_awaited,
            line: self.line,
        }
    }

    /// Takes the review as far as it had come, without searching again.
    pub(super) fn restore(bookmark: StudyBookmark, game: &Game) -> Option<Self> {
        let mut study = Self::new(Review::new(game, &bookmark.bot).ok()?);
        for reply in bookmark.replies {
            study.accept(reply);
        }
        study.is_open = bookmark.is_open;
        study.is_awaited = bookmark.is_awaited;
        study.line = bookmark.line.filter(|&steps| steps > 0 && study.review.is_finished());
        Some(study)
    }
}
