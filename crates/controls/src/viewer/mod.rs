//! The viewer: stepping through games, reviewing them, and analysing them.

mod analysis;
mod bookmark;
mod move_list;
pub(crate) mod open;
mod review;
mod scene;
mod viewed_game;

use quoridor_records::{Link, NodeId, Record};
use quoridor_rules::Game;
use quoridor_session::{PastGame, Session, Table};

use self::analysis::Analysis;
pub(crate) use self::bookmark::ViewerBookmark;
use self::open::Omissions;
use self::viewed_game::ViewedGame;
use crate::effect::{Destination, DialogKind, Effect, Request};
use crate::facing::Facing;
use crate::{Action, Task, record_of_past_game};

const GAME_OVER: &str = "the game is over here; step back first";

/// A ply beyond the end of any game, for opening one at its last move.
const LAST_PLY: usize = usize::MAX;

#[derive(Debug)]
pub(crate) struct Viewer {
    /// Never empty.
    games: Vec<ViewedGame>,
    index: usize,
    /// The node of that game's tree that is on the board.
    node: NodeId,
    omissions: Omissions,
    /// `Some` while the viewer is the analysis board.
    analysis: Option<Analysis>,
    /// Whether it was opened from the list of past games, which can delete it.
    is_past_game: bool,
}

impl Viewer {
    /// A game of this session, at its last move.
    pub(crate) fn of_table(table: &Table) -> Self {
        Self::new(vec![ViewedGame::of_table(table, None)], LAST_PLY)
    }

    /// A past game, at its last move.
    pub(crate) fn of_past_game(past: &PastGame) -> Self {
        let record = record_of_past_game(past);
        let game = match (past.record(), past.table().is_won_by_person()) {
            (Some(_), None) => ViewedGame::of_record(record),
            _ => ViewedGame::of_table(past.table(), Some(record)),
        };
        Self { is_past_game: true, ..Self::new(vec![game], LAST_PLY) }
    }

    /// The analysis board, after the game's moves.
    pub(crate) fn for_analysis(game: &Game, facing: Facing) -> Self {
        let mut viewer = Self::new(vec![ViewedGame::for_analysis(game, facing)], LAST_PLY);
        viewer.open_analysis();
        viewer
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
        Self { games, index: 0, node, omissions, analysis: None, is_past_game: false }
    }

    /// A link to the whole game, which opens at the move on the board or, from a side line, at the
    /// move that this replaces. On the analysis board, a link from a side line holds that line.
    pub(crate) fn link(&self) -> Link {
        let viewed = self.viewed();
        let shown = self.shown();
        let game = viewed.game();
        let shared = shared_plies(&game, &shown);
        let is_in_game = shared == shown.moves().len();
        let link = if self.analysis.is_some() && !is_in_game {
            let end = viewed.tree.line_from(self.node).last().unwrap_or(self.node);
            Link::new(viewed.tree.game_at(end)).with_ply(shown.moves().len())
        } else {
            let ply = if is_in_game { shared } else { shared + 1 };
            Link::new(game).with_winner(viewed.winner).with_resigned(viewed.resigned).with_ply(ply)
        };
        link.with_turned(viewed.facing.is_turned())
    }

    pub(crate) fn record(&self) -> Record {
        self.viewed().record()
    }

    /// The game as far as it is on the board.
    pub(crate) fn shown(&self) -> Game {
        self.viewed().tree.game_at(self.node)
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.viewed().game().moves().is_empty()
    }

    /// Marks the game as the person's own work, so that it is kept when the viewer is left.
    pub(crate) fn edited(mut self) -> Self {
        self.viewed_mut().is_edited = true;
        self
    }

    /// Whether the person has made moves of their own here, or set up the position.
    pub(crate) fn is_edited(&self) -> bool {
        self.games.iter().any(|game| game.is_edited)
    }

    /// The viewer as an analysis board to come back to.
    pub(crate) fn kept_for_later(mut self) -> Self {
        self.is_past_game = false;
        self.open_analysis();
        self
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        if self.analysis.is_some() { self.analysis_task(session) } else { self.review_task() }
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        if let Some(effect) = self.act_on_analysis(action) {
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
            Action::PlayOn => return self.play_on(),
            Action::SetUp => return self.set_up(),
            Action::Export => {
                let name = "quoridor-game.txt".to_owned();
                let text = self.record().to_string();
                return Effect::Request(Request::SaveFile { name, text });
            }
            Action::Details if self.has_details() => return Effect::OpenDialog(self.details()),
            Action::Back => return Effect::Leave,
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    fn viewed(&self) -> &ViewedGame {
        &self.games[self.index]
    }

    fn viewed_mut(&mut self) -> &mut ViewedGame {
        &mut self.games[self.index]
    }

    fn has_details(&self) -> bool {
        self.omissions.summary().is_some() || !self.viewed().ambiguities.is_empty()
    }

    fn details(&self) -> DialogKind {
        let mut lines = self.viewed().ambiguities.clone();
        lines.extend(self.omissions.sentences());
        let title = self.omissions.summary().unwrap_or_else(|| "How this game was read".to_owned());
        DialogKind::List(title, lines)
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

    fn play_on(&self) -> Effect {
        let game = self.shown();
        match game.position().winner() {
            Some(_) => Effect::refusal(GAME_OVER),
            None => Effect::OpenDialog(DialogKind::PlayOn(game)),
        }
    }

    fn set_up(&self) -> Effect {
        let position = *self.shown().position();
        match position.winner() {
            Some(_) => Effect::refusal(GAME_OVER),
            None => Effect::Open(Destination::SetUp(position, self.viewed().facing)),
        }
    }
}

/// How many plies the two games have in common.
fn shared_plies(a: &Game, b: &Game) -> usize {
    a.moves().iter().zip(b.moves()).take_while(|(a, b)| a == b).count()
}
