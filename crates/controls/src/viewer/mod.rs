//! The viewer: stepping through games, reviewing them, and analysing them.

mod analysis;
mod bookmark;
mod keeping;
mod move_list;
pub(crate) mod open;
mod play_on;
mod review;

mod scene;
mod sharing;
mod viewed_game;

use quoridor_records::{Link, NodeId, Record};
use quoridor_rules::Game;
use quoridor_session::{Analysis as KeptAnalysis, PastGame, Session, Table};
use serde::{Deserialize, Serialize};

use self::analysis::Analysis;
pub(crate) use self::bookmark::Path;
use self::open::Omissions;
pub(crate) use self::play_on::ask_for_strength;
pub(crate) use self::review::own_blunders;
pub use self::sharing::{link_of_past_game, link_of_table};
use self::viewed_game::ViewedGame;
use crate::effect::{Destination, Effect};
use crate::facing::Facing;
use crate::kept::Kept;
use crate::question::Question;
use crate::{Action, Task};

/// A note shows this many characters of a comment. Details has the rest.
const COMMENT_CHARS: usize = 70;

const GAME_OVER: &str = "the game is over here; step back first";

/// A ply beyond the end of any game, for opening one at its last move.
const LAST_PLY: usize = usize::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Viewer {
    /// Never empty.
    games: Vec<ViewedGame>,
    index: usize,
    /// The node of that game's tree that is on the board.
    #[serde(skip)]
    node: NodeId,
    omissions: Omissions,
    /// `Some` while the viewer is the analysis board.
    #[serde(skip)]
    analysis: Option<Analysis>,
    /// Whether it was opened from the list of past games, which can delete it.
    is_deletable: bool,
}

impl Viewer {
    /// A game that is not among the past games, at its last move.
    pub(crate) fn of_table(table: &Table) -> Self {
        let game = ViewedGame::of_table(table, table.to_record(), table.person_against_bot());
        Self::new(vec![game], LAST_PLY)
    }

    /// A past game, at its last move. Side lines and a review that are added to it stay with it.
    pub(crate) fn of_past_game(past: PastGame) -> Self {
        Self::new(vec![ViewedGame::of_past_game(past)], LAST_PLY)
    }

    /// A game that is kept nowhere, at its end.
    pub(crate) fn of_record(record: Record) -> Self {
        Self::new(vec![ViewedGame::of_record(record)], LAST_PLY)
    }

    /// Offers to delete the past game, which the list that it was opened from then does.
    pub(crate) fn deletable(self) -> Self {
        Self { is_deletable: true, ..self }
    }

    /// The analysis board, after the game's moves.
    pub(crate) fn for_analysis(game: &Game, facing: Facing) -> Self {
        Self::of_analysis(facing.viewpoint().mark(Record::new(game.clone())))
    }

    /// The analysis board, at the end of the record's main line.
    pub(crate) fn of_analysis(record: Record) -> Self {
        let mut viewer = Self::new(vec![ViewedGame::of_analysis(record)], LAST_PLY);
        viewer.open_analysis();
        viewer
    }

    /// The analysis board on an analysis that is kept, unless that cannot be read.
    pub(crate) fn of_kept_analysis(analysis: KeptAnalysis) -> Option<Self> {
        let mut viewer = Self::of_analysis(analysis.to_record()?);
        viewer.viewed_mut().kept = Some(Kept::Analysis(analysis));
        Some(viewer)
    }

    /// A link with nothing but a position opens the analysis board, since there is nothing to view.
    fn of_link(link: &Link) -> Self {
        let game = ViewedGame::of_link(link);
        if link.game().moves().is_empty()
            && link.winner().is_none()
            && link.game().start().setup().is_none()
        {
            return Self::for_analysis(link.game(), game.facing);
        }
        Self::new(vec![game], link.ply())
    }

    fn new(games: Vec<ViewedGame>, ply: usize) -> Self {
        let node = games[0].node_at(ply);
        let omissions = Omissions::default();
        Self { games, index: 0, node, omissions, analysis: None, is_deletable: false }
    }

    pub(crate) fn record(&self) -> Record {
        self.viewed().record()
    }

    /// The game as far as it is on the board.
    pub(crate) fn shown(&self) -> Game {
        self.viewed().tree.game_at(self.node)
    }

    pub(crate) fn is_analysing(&self) -> bool {
        self.analysis.is_some()
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.viewed().game().moves().is_empty()
    }

    pub(crate) fn facing(&self) -> Facing {
        self.viewed().facing
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        if self.analysis.is_some() { self.analysis_task(session) } else { self.review_task() }
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        if let Some(effect) = self.act_on_analysis(action, session) {
            return effect;
        }
        if let Some(effect) = self.act_on_review(action, session) {
            return effect;
        }
        let viewed = self.viewed();
        let round = viewed.played.start().player_count().get();
        match action {
            Action::Left => self.step_back(1),
            Action::Right | Action::Confirm => self.step_on(1),
            Action::Up => self.step_back(round),
            Action::Down => self.step_on(round),
            Action::GoTo(ply) => self.go_to(viewed.node_at(ply)),
            Action::GoToSideLine(index) => {
                let Some(node) = move_list::side_line_node(&viewed.tree, index) else {
                    return Effect::Ignored;
                };
                self.go_to(node);
            }
            Action::ShowGame(index) if index < self.games.len() && index != self.index => {
                self.index = index;
                self.go_to(self.viewed().tree.root());
            }
            Action::Hints => session.set_hints(!session.hints()),
            Action::Flip => {
                self.viewed_mut().facing = viewed.facing.flipped();
                self.follow_board();
            }
            Action::PlayOn | Action::SetUp if self.shown().position().winner().is_some() => {
                return Effect::refusal(GAME_OVER);
            }
            Action::PlayOn => return play_on::ask_for_opponent(&self.shown(), session),
            Action::SetUp => {
                return Effect::Open(Destination::SetUp(*self.shown().position(), viewed.facing));
            }
            Action::Export => return self.save_file(),
            Action::Details if self.has_details() => return Effect::Ask(self.details()),
            Action::Back => return Effect::Leave,
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    /// The comment on the move that is on the board.
    pub(crate) fn comment(&self) -> Option<&str> {
        self.viewed().tree.comment(self.node)
    }

    pub(crate) fn set_comment(&mut self, text: &str) -> Effect {
        let node = self.node;
        self.viewed_mut().edit(node, |viewed| viewed.tree.set_comment(node, text));
        Effect::Handled
    }

    /// That comment, if a note has no room for it.
    fn long_comment(&self) -> Option<&str> {
        self.comment().filter(|comment| comment.chars().count() > COMMENT_CHARS)
    }

    fn viewed(&self) -> &ViewedGame {
        &self.games[self.index]
    }

    fn viewed_mut(&mut self) -> &mut ViewedGame {
        &mut self.games[self.index]
    }

    fn has_doubts(&self) -> bool {
        self.omissions.summary().is_some() || !self.viewed().ambiguities.is_empty()
    }

    fn has_details(&self) -> bool {
        self.long_comment().is_some() || self.has_doubts()
    }

    fn details(&self) -> Question<Effect> {
        let comment = self.long_comment().map(str::to_owned);
        // At the start, the note is about the doubts.
        if comment.is_some() && !(self.has_doubts() && self.node == self.viewed().tree.root()) {
            return Question::list("Comment", comment.into_iter().collect());
        }
        let mut lines = self.viewed().ambiguities.clone();
        lines.extend(self.omissions.sentences().into_iter().chain(comment));
        let title = self.omissions.summary().unwrap_or_else(|| "How this game was read".to_owned());
        Question::list(&title, lines)
    }

    fn step_back(&mut self, plies: usize) {
        let tree = &self.viewed().tree;
        self.go_to((0..plies).fold(self.node, |node, _| tree.parent(node).unwrap_or(node)));
    }

    fn step_on(&mut self, plies: usize) {
        let last = self.viewed().tree.line_from(self.node).take(plies + 1).last();
        self.go_to(last.unwrap_or(self.node));
    }

    fn go_to(&mut self, node: NodeId) {
        self.node = node;
        self.follow_board();
    }
}

/// How many plies the two games have in common.
fn shared_plies(a: &Game, b: &Game) -> usize {
    a.moves().iter().zip(b.moves()).take_while(|(a, b)| a == b).count()
}
