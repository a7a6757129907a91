//! The review in the viewer: running it, and moving among what it found.

mod scene;
mod words;

use quoridor_review::{Finding, Reply, Review, ReviewError};
use quoridor_rules::Game;
use quoridor_session::Session;
use serde::{Deserialize, Serialize};

use super::Viewer;
use super::viewed_game::shared_plies;
use crate::effect::{Destination, Effect};
use crate::{Action, Task};

/// One game's review, and how it is being looked at.
#[derive(Debug)]
pub(super) struct Study {
    game: Game,
    review: Review,
    /// The replies that the review has accepted, from which a bookmark rebuilds it.
    replies: Vec<Reply>,
    /// A closed review rests, and keeps what it has found.
    is_open: bool,
    /// Why the bot gave no answer.
    breakdown: Option<String>,
    /// Whether the person has only waited, and so is taken to the turning point at the end.
    is_awaited: bool,
}

/// A [`Study`] as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StudyBookmark {
    bot: String,
    replies: Vec<Reply>,
    is_open: bool,
    is_awaited: bool,
}

/// Where the board stands in a reviewed game.
struct Place<'a> {
    /// The plies of the game up to the board or, off the game, up to the move that was replaced.
    ply: usize,
    is_in_game: bool,
    /// What the review says of that ply's move.
    finding: Option<&'a Finding>,
    /// How many moves of that finding's better line are on the board in place of the game's move.
    better_steps: Option<usize>,
}

impl Viewer {
    pub(crate) fn review_task(&self) -> Option<Task> {
        let study = self.study().filter(|study| study.breakdown.is_none())?;
        study.review.job().map(Task::review)
    }

    pub(crate) fn accept_review(&mut self, reply: Result<Reply, String>) {
        let Some(study) = self.study_mut() else { return };
        match reply {
            Ok(reply) => study.accept(reply),
            Err(why) => study.breakdown = Some(why),
        }
        if let Some(ply) =
            study.review.turning_point().filter(|_| study.is_awaited).map(Finding::ply)
        {
            self.go_to(self.viewed().node_at(ply));
        }
    }

    /// Takes the actions that are the review's. `None` leaves an action to the viewer.
    pub(super) fn act_on_review(&mut self, action: Action, session: &Session) -> Option<Effect> {
        if action == Action::Review {
            return Some(self.toggle_review(session));
        }
        self.study_mut()?.is_awaited = false;
        let study = self.study()?;
        let place = study.place(&self.shown());
        match (action, place.better_steps) {
            (Action::BetterLine, None) => {
                let finding = place.finding.filter(|_| place.is_in_game)?.clone();
                Some(self.enter_better_line(&finding))
            }
            (Action::BetterLine | Action::Back, Some(_)) | (Action::Left, Some(1)) => {
                self.go_to(self.viewed().node_at(place.ply));
                Some(Effect::Nothing)
            }
            (Action::TryMistakes, _) => {
                let (game, facing) = (study.game.clone(), self.viewed().facing);
                Some(Effect::Open(Destination::Mistakes(game, self.own_mistakes(study), facing)))
            }
            _ => None,
        }
    }

    pub(super) fn has_open_review(&self) -> bool {
        self.study().is_some()
    }

    /// Adds the better line to the tree as a side line, and goes to its first move.
    fn enter_better_line(&mut self, finding: &Finding) -> Effect {
        let viewed = self.viewed_mut();
        let mut nodes = vec![viewed.node_at(finding.ply() - 1)];
        for &mv in finding.better_line() {
            match viewed.tree.play(nodes[nodes.len() - 1], mv) {
                Ok(node) => nodes.push(node),
                Err(why) => return Effect::refusal(why),
            }
        }
        self.go_to(nodes[1]);
        Effect::Nothing
    }

    /// The person's mistakes against a bot, and otherwise those of both players.
    fn own_mistakes(&self, study: &Study) -> Vec<Finding> {
        let is_own =
            |finding: &&Finding| self.viewed().person.is_none_or(|it| it == finding.player());
        study.review.findings().iter().filter(is_own).cloned().collect()
    }

    /// From the analysis board, this always goes to the review.
    fn toggle_review(&mut self, session: &Session) -> Effect {
        let was_analysing = self.analysis.is_some();
        let viewed = self.viewed_mut();
        let game = viewed.game();
        match (&mut viewed.study, session.analyst()) {
            (Some(study), _) if was_analysing => study.is_open = true,
            (Some(study), _) if study.breakdown.is_some() => study.breakdown = None,
            (Some(study), _) => study.is_open = !study.is_open,
            (None, None) => return Effect::refusal("there is no level to review the game"),
            (None, Some(_)) if game.moves().is_empty() => {
                return Effect::refusal("there are no moves to review");
            }
            (None, Some(analyst)) => match Study::new(game, analyst) {
                Ok(study) => viewed.study = Some(study),
                Err(why) => return Effect::refusal(why),
            },
        }
        self.analysis = None;
        Effect::Nothing
    }

    /// The review, while it is on the screen.
    fn study(&self) -> Option<&Study> {
        self.viewed().study.as_ref().filter(|study| study.is_open && self.analysis.is_none())
    }

    fn study_mut(&mut self) -> Option<&mut Study> {
        self.study()?;
        self.viewed_mut().study.as_mut()
    }
}

impl Study {
    fn new(game: Game, bot: &str) -> Result<Self, ReviewError> {
        let (review, replies) = (Review::new(&game, bot)?, Vec::new());
        Ok(Self { game, review, replies, is_open: true, breakdown: None, is_awaited: true })
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    fn accept(&mut self, reply: Reply) {
        if self.review.accept(&reply) {
            self.replies.push(reply);
        }
    }

    fn place(&self, shown: &Game) -> Place<'_> {
        let shared = shared_plies(shown, &self.game);
        let beside = &shown.moves()[shared..];
        let is_in_game = beside.is_empty();
        let ply = if is_in_game { shared } else { self.game.moves().len().min(shared + 1) };
        let finding = self.review.findings().iter().find(|finding| finding.ply() == ply);
        let is_better =
            !is_in_game && finding.is_some_and(|it| it.better_line().starts_with(beside));
        Place { ply, is_in_game, finding, better_steps: is_better.then_some(beside.len()) }
    }

    pub(super) fn bookmark(&self) -> StudyBookmark {
        StudyBookmark {
            bot: self.review.bot().to_owned(),
            replies: self.replies.clone(),
            is_open: self.is_open,
            is_awaited: self.is_awaited,
        }
    }

    /// Takes the review as far as it had come, without searching again.
    pub(super) fn restore(bookmark: StudyBookmark, game: Game) -> Option<Self> {
        let mut study = Self::new(game, &bookmark.bot).ok()?;
        for reply in bookmark.replies {
            study.accept(reply);
        }
        study.is_open = bookmark.is_open;
        study.is_awaited = bookmark.is_awaited;
        Some(study)
    }
}
