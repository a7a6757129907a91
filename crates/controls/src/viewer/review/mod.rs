//! The review in the viewer: running it, and moving among what it found.

mod commentary;
mod scene;

use quoridor_persistence::{Format, from_bytes, to_bytes};
use quoridor_review::{Finding, Reply, Review, ReviewError, Verdict};
use quoridor_rules::Game;
use quoridor_session::Session;
use serde::{Deserialize, Serialize};

use super::analysis::is_in_play;
use super::{ViewedGame, Viewer, shared_plies};
use crate::effect::{Destination, Effect};
use crate::exercise::Mistakes;
use crate::kept::Kept;
use crate::task::Work;
use crate::{Action, Task, words};

/// Blunders come back among the puzzles from this many of the last games that were reviewed.
const REMEMBERED_REVIEWS: usize = 20;

/// One game's review, and how it is being looked at.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Replay", into = "Replay")]
pub(super) struct ReviewState {
    game: Game,
    opening_plies: usize,
    review: Review,
    /// The replies that the review has accepted, from which it can be built again.
    replies: Vec<Reply>,
    /// Whether it is shown. A closed review does not search, but keeps what it has found.
    is_open: bool,
    /// Why the bot gave no answer.
    bot_error: Option<String>,
    /// Whether the board goes to the turning point once that is known. Any action turns this off.
    jumps_to_turning_point: bool,
    /// The plies at which the person has asked for the better move.
    revealed: Vec<usize>,
}

/// What it takes to bring a review as far as it had come, without searching again.
#[derive(Serialize, Deserialize)]
struct Replay {
    game: Game,
    opening_plies: usize,
    kept: KeptReview,
    is_open: bool,
}

/// A finished review, as it stays with a past game.
#[derive(Serialize, Deserialize)]
struct KeptReview {
    bot: String,
    replies: Vec<Reply>,
}

impl Format for KeptReview {
    const VERSION: u32 = 1;
}

/// Where the board stands in a reviewed game.
struct Location<'a> {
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
        let state = self.shown_review().filter(|state| state.bot_error.is_none())?;
        state.review.job().map(|job| Task(Work::Review(job)))
    }

    pub(crate) fn accept_review(&mut self, reply: Result<Reply, String>) {
        let Some(state) = self.shown_review_mut() else { return };
        match reply {
            Ok(reply) => state.accept(reply),
            Err(why) => state.bot_error = Some(why),
        }
        let is_finished = state.review.is_finished();
        let viewed = self.viewed_mut();
        viewed.has_changed |= is_finished && matches!(viewed.kept, Some(Kept::Game(_)));
        self.jump_to_turning_point();
    }

    fn jump_to_turning_point(&mut self) {
        if let Some(state) = self.shown_review().filter(|state| state.jumps_to_turning_point)
            && let Some(ply) = state.review.turning_point().map(Finding::ply)
        {
            self.go_to(self.viewed().node_at(ply));
        }
    }

    /// Takes the actions that are the review's. `None` leaves an action to the viewer.
    pub(super) fn act_on_review(&mut self, action: Action, session: &Session) -> Option<Effect> {
        if action == Action::Review {
            return Some(self.toggle_review(session));
        }
        self.shown_review_mut()?.jumps_to_turning_point = false;
        let state = self.shown_review()?;
        let location = state.location(&self.shown());
        match (action, location.better_steps) {
            (Action::BetterLine, None) => {
                if !location.is_in_game {
                    return None;
                }
                let finding = location.finding?.clone();
                self.shown_review_mut()?.revealed.push(finding.ply());
                Some(self.enter_better_line(&finding))
            }
            (Action::BetterLine | Action::Back, Some(_)) | (Action::Left, Some(1)) => {
                self.go_to(self.viewed().node_at(location.ply));
                Some(Effect::Handled)
            }
            (Action::TryMistakes, _) => Some(self.try_mistakes(location.ply)),
            _ => None,
        }
    }

    /// Opens the person's mistakes as exercises, from the one at that ply if there is one.
    pub(crate) fn try_mistakes(&self, ply: usize) -> Effect {
        let findings = self.shown_review().map(|it| self.own_mistakes(it)).unwrap_or_default();
        if findings.is_empty() {
            return Effect::refusal("the review has no mistake of yours to try again");
        }
        Effect::Open(Destination::Mistakes(self.viewed().game(), findings, ply, self.facing()))
    }

    /// Whether the better move is kept from the person, who may want to look for it.
    fn is_withheld(&self, state: &ReviewState, finding: &Finding) -> bool {
        self.is_own(finding) && !state.revealed.contains(&finding.ply())
    }

    /// Against a bot or a friend elsewhere only one side's mistakes are the person's own.
    fn is_own(&self, finding: &Finding) -> bool {
        self.viewed().person.is_none_or(|person| person == finding.player())
    }

    pub(super) fn is_review_shown(&self) -> bool {
        self.shown_review().is_some()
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
        Effect::Handled
    }

    fn own_mistakes(&self, state: &ReviewState) -> Vec<Finding> {
        state.review.findings().iter().filter(|it| self.is_own(it)).cloned().collect()
    }

    /// Starts, opens or closes the review, or retries it after an error. From the analysis board it
    /// never closes it.
    fn toggle_review(&mut self, session: &Session) -> Effect {
        let was_analysing = self.analysis.is_some();
        let viewed = self.viewed_mut();
        let game = viewed.game();
        // A finished game may pass through the same position, as most do after a move or two.
        if viewed.winner.is_none() && game.positions().any(|it| is_in_play(&it, session)) {
            return Effect::refusal("there is no review during your game");
        }
        match (&mut viewed.review_state, session.analyst()) {
            (Some(state), _) if was_analysing => state.is_open = true,
            (Some(state), _) if state.bot_error.is_some() => state.bot_error = None,
            (Some(state), _) => state.is_open = !state.is_open,
            (None, None) => return Effect::refusal("there is no level to review the game"),
            (None, Some(_)) if game.moves().is_empty() => {
                return Effect::refusal("there are no moves to review");
            }
            (None, Some(analyst)) => {
                match ReviewState::new(game, viewed.opened.opening_plies(), analyst) {
                    Ok(state) => viewed.review_state = Some(state),
                    Err(why) => return Effect::refusal(why),
                }
            }
        }
        self.analysis = None;
        self.jump_to_turning_point();
        Effect::Handled
    }

    /// The review, while it is on the screen.
    fn shown_review(&self) -> Option<&ReviewState> {
        self.viewed().review_state.as_ref().filter(|state| state.is_open && self.analysis.is_none())
    }

    fn shown_review_mut(&mut self) -> Option<&mut ReviewState> {
        self.shown_review()?;
        self.viewed_mut().review_state.as_mut()
    }
}

/// The person's blunders in their last reviewed games, as exercises. The oldest is the first.
pub(crate) fn own_blunders(session: &mut Session) -> Vec<Mistakes> {
    let mut games = session.past_games().items;
    games.retain(|game| game.review().is_some() && game.person().is_some());
    let mut blunders = Vec::new();
    for game in games.split_off(games.len().saturating_sub(REMEMBERED_REVIEWS)) {
        let source = words::game_result(&game);
        let viewer = Viewer::of_past_game(game);
        let Some(state) = &viewer.viewed().review_state else { continue };
        let own = viewer.own_mistakes(state).into_iter();
        let exercises = own.filter(|it| it.verdict() == Verdict::Blunder).filter_map(|finding| {
            Mistakes::new(state.game.clone(), vec![finding], 0, viewer.facing())
        });
        blunders.extend(exercises.map(|it| it.for_training(source.clone())));
    }
    blunders
}

impl ReviewState {
    fn new(game: Game, opening_plies: usize, bot: &str) -> Result<Self, ReviewError> {
        let review = Review::new(&game, bot)?.with_opening_plies(opening_plies);
        Ok(Self {
            game,
            opening_plies,
            review,
            replies: Vec::new(),
            is_open: true,
            bot_error: None,
            jumps_to_turning_point: true,
            revealed: Vec::new(),
        })
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    fn accept(&mut self, reply: Reply) {
        if self.review.accept(&reply) {
            self.replies.push(reply);
        }
    }

    fn location(&self, shown: &Game) -> Location<'_> {
        let shared = shared_plies(shown, &self.game);
        let off_game = &shown.moves()[shared..];
        let is_in_game = off_game.is_empty();
        let ply = if is_in_game { shared } else { self.game.moves().len().min(shared + 1) };
        let finding = self.review.findings().iter().find(|finding| finding.ply() == ply);
        let is_better =
            !is_in_game && finding.is_some_and(|it| it.better_line().starts_with(off_game));
        Location { ply, is_in_game, finding, better_steps: is_better.then_some(off_game.len()) }
    }

    /// The review as bytes to keep, once it is finished.
    pub(super) fn to_bytes(&self) -> Option<Vec<u8>> {
        to_bytes(&Replay::from(self.clone()).kept).ok().filter(|_| self.review.is_finished())
    }

    /// The review of that game that was kept, closed.
    pub(super) fn from_bytes(bytes: &[u8], viewed: &ViewedGame) -> Option<Self> {
        let (game, opening_plies) = (viewed.game(), viewed.opened.opening_plies());
        let kept = from_bytes(bytes).ok()?.ok()?;
        Replay { game, opening_plies, kept, is_open: false }.try_into().ok()
    }
}

impl From<ReviewState> for Replay {
    fn from(state: ReviewState) -> Self {
        let ReviewState { game, opening_plies, review, replies, is_open, .. } = state;
        let kept = KeptReview { bot: review.bot().to_owned(), replies };
        Self { game, opening_plies, kept, is_open }
    }
}

impl TryFrom<Replay> for ReviewState {
    type Error = ReviewError;

    fn try_from(replay: Replay) -> Result<Self, ReviewError> {
        let Replay { game, opening_plies, kept, is_open } = replay;
        let mut state = Self::new(game, opening_plies, &kept.bot)?;
        for reply in kept.replies {
            state.accept(reply);
        }
        // A review that comes back open leaves the board where the person had it.
        let jumps_to_turning_point = !is_open || !state.review.is_finished();
        Ok(Self { is_open, jumps_to_turning_point, ..state })
    }
}
