//! One game in the viewer: as it was played, and with all that has been added to it.

use quoridor_records::{GameTree, Link, NodeId, Record, TreeError, opening_name};
use quoridor_rules::{Game, Move, Player};
use quoridor_session::{Analysis, Ending, PastGame, Table, Viewpoint};
use serde::{Deserialize, Serialize};

use super::Path;
use super::review::ReviewState;
use crate::facing::Facing;
use crate::kept::Kept;
use crate::words;

/// How many changes can be undone.
const MAX_UNDO: usize = 100;

/// An analysis without a name is called after this many of its first moves.
const NAMING_PLIES: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ViewedGame {
    /// The record as it was opened. Its tags go into the record that is passed on.
    pub(super) opened: Record,
    /// The moves that were really played. They stay the beginning of the tree's main line.
    pub(super) played: Game,
    pub(super) winner: Option<Player>,
    pub(super) tree: GameTree,
    /// Whether nothing in it was really played, so that all its moves can be changed.
    pub(super) is_analysis: bool,
    /// The tree and the node on the board before each change, the latest last.
    pub(super) earlier: Vec<(GameTree, Path)>,
    /// Whether it has changed since the session was last given it.
    pub(super) has_changed: bool,
    /// What the session has of it. An untouched game that is not a past one is not kept.
    pub(super) kept: Option<Kept>,
    /// The file that saving replaces.
    pub(super) file: Option<String>,
    pub(super) facing: Facing,
    pub(super) title: String,
    pub(super) names: Vec<String>,
    /// The person at this device, if the other side was a bot or a friend elsewhere.
    pub(super) person: Option<Player>,
    /// How it ended, where that is known.
    pub(super) ending: Option<String>,
    pub(super) resigned: Option<Player>,
    /// Where the reader had to choose between two meanings, as sentences.
    pub(super) ambiguities: Vec<String>,
    pub(super) review_state: Option<ReviewState>,
}

impl ViewedGame {
    pub(super) fn of_record(record: Record) -> Self {
        let facing = Facing::new(record.game().start(), Viewpoint::of_record(&record));
        let name = |p: Player| words::name(record.player(p).unwrap_or(facing.colour(p).name()));
        let title = ["Title", "Event"].into_iter().find_map(|tag| record.tag(tag));
        Self {
            played: record.game().clone(),
            winner: record.winner(),
            tree: record.to_tree(),
            is_analysis: false,
            earlier: Vec::new(),
            has_changed: false,
            kept: None,
            file: None,
            facing,
            title: words::name(title.unwrap_or("Game record")),
            names: record.game().start().players().map(name).collect(),
            person: None,
            ending: None,
            resigned: None,
            ambiguities: words::guesses(&record).map(words::sentence).collect(),
            review_state: None,
            opened: record,
        }
    }

    /// A game that was played in a session, with its record.
    pub(super) fn of_table(table: &Table, record: Record, person: Option<Player>) -> Self {
        let (mut viewpoint, mut title) = (Viewpoint::local(table), words::title(table));
        if record.tag(PastGame::LINK_TAG).is_some() {
            (viewpoint, title) = (Viewpoint::of_record(&record), words::friends(table, person));
        }
        let mut game = Self::of_record(record);
        game.title = title;
        game.names = words::names(table, viewpoint);
        game.person = person;
        if let Some(outcome) = table.outcome() {
            game.ending = Some(words::ending(table, outcome, viewpoint));
            if let Ending::Resignation(player) = outcome.ending {
                game.resigned = Some(player);
            }
        }
        game
    }

    pub(super) fn of_past_game(past: PastGame) -> Self {
        let (table, record) = (past.table(), past.to_record());
        // Of a game from elsewhere, the table knows less than the record and guesses how it ended.
        let is_from_elsewhere =
            table.person_against_bot().is_none() && record.tag("Opener").is_none();
        let mut game = if is_from_elsewhere {
            Self::of_record(record)
        } else {
            Self::of_table(table, record, past.person())
        };
        game.review_state = past.review().and_then(|bytes| ReviewState::from_bytes(bytes, &game));
        Self { kept: Some(Kept::Game(past)), ..game }
    }

    pub(super) fn of_link(link: &Link) -> Self {
        let bottom = if link.is_turned() { Player::Two } else { Player::One };
        let viewpoint = Viewpoint::of_player(link.game().start(), bottom);
        let record = Record::new(link.game().clone()).with_winner(link.winner());
        let mut game = Self::of_record(viewpoint.mark(record));
        game.resigned = link.resigned();
        game.ending = link.resigned().map(|player| words::resigned(viewpoint.colour(player)));
        game
    }

    pub(super) fn of_analysis(record: Record) -> Self {
        let title = words::name(record.tag(Analysis::TAG).unwrap_or("Analysis"));
        let played = Game::new(*record.game().start());
        Self { title, played, winner: None, is_analysis: true, ..Self::of_record(record) }
    }

    /// Whether the record names its players or itself, other than as every game here is named.
    pub(super) fn has_names(&self) -> bool {
        let table = Table::from_record(&self.opened);
        let has_name =
            |table: Table| self.played.start().players().any(|it| table.name(it).is_some());
        table.is_ok_and(has_name) || self.opened.tag(Analysis::TAG).is_some()
    }

    /// The game to link to or review: the one that was played or, if none was, the main line.
    pub(super) fn game(&self) -> Game {
        if self.played.moves().is_empty() && self.winner.is_none() {
            return self.tree.main_line();
        }
        self.played.clone()
    }

    /// The record with all side lines.
    pub(super) fn record(&self) -> Record {
        let record = self.opened.clone().with_tree(self.tree.clone());
        if self.is_analysis { Self::named(record) } else { record }
    }

    /// Marks the record as an analysis. Without a name of its own, it is called after what it shows.
    pub(super) fn named(record: Record) -> Record {
        if record.tag(Analysis::TAG).is_some() {
            return record;
        }
        let game = record.game();
        let players: Option<Vec<_>> = game.start().players().map(|it| record.player(it)).collect();
        let first_moves = words::moves(&game.moves()[..game.moves().len().min(NAMING_PLIES)]);
        let name = match (players, opening_name(game)) {
            (Some(players), _) => players.join(" against "),
            (None, Some(opening)) => opening.to_owned(),
            _ if game.start().setup().is_none() => format!("Set-up position {first_moves}"),
            _ if game.moves().is_empty() => "The start".to_owned(),
            _ => first_moves,
        };
        record.with_tag(Analysis::TAG, name.trim_end())
    }

    /// The main line's node after that many plies, or its last.
    pub(super) fn node_at(&self, plies: usize) -> NodeId {
        let root = self.tree.root();
        self.tree.line_from(root).take(plies.saturating_add(1)).last().unwrap_or(root)
    }

    /// Plays a move from the node. A game that has ended keeps its main line, so what could have
    /// followed goes into a side line that repeats its last move.
    pub(super) fn play(&mut self, mut node: NodeId, mv: Move) -> Result<NodeId, TreeError> {
        if self.winner.is_some()
            && node == self.node_at(self.played.moves().len())
            && let (Some(parent), Some(last)) = (self.tree.parent(node), self.tree.last_move(node))
        {
            let mut others = self.tree.children(parent).iter().copied().filter(|&it| it != node);
            let twin = others.find(|&it| self.tree.last_move(it) == Some(last));
            node = twin.map_or_else(|| self.tree.add(parent, last), Ok)?;
        }
        self.tree.play(node, mv)
    }

    /// Does something to the tree with that node on the board. If that changes it, it can be undone.
    pub(super) fn edit<T>(&mut self, node: NodeId, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.tree.clone();
        let done = change(self);
        if self.tree != before {
            let path = Path::to(node, &before);
            self.earlier.push((before, path));
            self.earlier.drain(..self.earlier.len().saturating_sub(MAX_UNDO));
            self.note_change();
        }
        done
    }

    /// Takes back the last change, and gives the node that was on the board before it.
    pub(super) fn undo(&mut self) -> Option<NodeId> {
        let (tree, path) = self.earlier.pop()?;
        self.tree = tree;
        self.note_change();
        Some(path.node(&self.tree))
    }

    /// Notes that the tree has changed. A review of moves that are no longer the game is dropped.
    fn note_change(&mut self) {
        self.has_changed = true;
        let game = self.game();
        self.review_state.take_if(|state| *state.game() != game);
    }
}
