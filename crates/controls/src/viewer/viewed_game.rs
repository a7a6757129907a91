//! One game in the viewer: as it was played, and with all that has been added to it.

use quoridor_records::{GameTree, Link, NodeId, Note, Record};
use quoridor_rules::{Game, Move, Player};
use quoridor_session::{Ending, Table};

use super::review::ReviewState;
use crate::facing::Facing;
use crate::{record_of, words};

#[derive(Debug)]
pub(super) struct ViewedGame {
    /// The record as it was opened. Its tags go into the record that is passed on.
    pub(super) opened: Record,
    /// The moves that were really played. They stay the beginning of the tree's main line.
    pub(super) played: Game,
    pub(super) winner: Option<Player>,
    pub(super) tree: GameTree,
    /// Whether the person has made moves of their own in it.
    pub(super) is_edited: bool,
    pub(super) facing: Facing,
    pub(super) title: String,
    pub(super) names: Vec<String>,
    /// The person, if one played against a bot.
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
        let facing = Facing::of_record(&record);
        let name = |p: Player| words::name(record.player(p).unwrap_or(facing.colour(p).name()));
        let title = ["Title", "Event"].into_iter().find_map(|tag| record.tag(tag));
        // That a game's walls would also be legal under the rarer way of naming them is true of most
        // games, and tells a player nothing.
        let ambiguities =
            record.notes().iter().filter(|note| !matches!(note, Note::EitherNotation));
        Self {
            played: record.game().clone(),
            winner: record.winner(),
            tree: record.to_tree(),
            is_edited: false,
            facing,
            title: words::name(title.unwrap_or("Game record")),
            names: record.game().start().players().map(name).collect(),
            person: None,
            ending: None,
            resigned: None,
            ambiguities: ambiguities.map(words::sentence).collect(),
            review_state: None,
            opened: record,
        }
    }

    /// A game that was played in a session. Without a `record`, one is made from the table.
    pub(super) fn of_table(table: &Table, record: Option<Record>) -> Self {
        let mut game = Self::of_record(record.unwrap_or_else(|| record_of(table)));
        game.title = words::title(table);
        game.names = words::names(table);
        if table.is_won_by_person().is_some() {
            game.person = table.next_human();
        }
        if let Some(outcome) = table.outcome() {
            game.ending = Some(words::ending(table, outcome));
            if let Ending::Resignation(player) = outcome.ending {
                game.resigned = Some(player);
            }
        }
        game
    }

    pub(super) fn of_link(link: &Link) -> Self {
        let bottom = if link.is_turned() { Player::Two } else { Player::One };
        let facing = Facing::for_player(link.game().start(), bottom);
        let mut game =
            Self::of_record(facing.record(link.game().clone()).with_winner(link.winner()));
        game.resigned = link.resigned();
        game.ending = link.resigned().map(|player| words::resigned(facing.colour(player)));
        game
    }

    /// A board on which nothing was really played, so that all its moves can be changed.
    pub(super) fn for_analysis(moves: &Game, facing: Facing) -> Self {
        let mut game = Self::of_record(facing.record(Game::new(*moves.start())));
        "Analysis".clone_into(&mut game.title);
        game.tree = GameTree::new(moves);
        game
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
        let mut tree = self.tree.clone();
        let end = self.node_at(self.played.moves().len());
        if self.winner.is_some() && !tree.children(end).is_empty() && tree.comment(end).is_none() {
            tree.set_comment(end, "The game ended here.");
        }
        self.opened.clone().with_tree(tree).with_winner(self.winner)
    }

    /// The main line's node after that many plies, or its last.
    pub(super) fn node_at(&self, plies: usize) -> NodeId {
        let root = self.tree.root();
        self.tree.line_from(root).take(plies.saturating_add(1)).last().unwrap_or(root)
    }

    /// The node after those moves from the start, if the tree has them.
    pub(super) fn node_after(&self, moves: &[Move]) -> Option<NodeId> {
        moves.iter().try_fold(self.tree.root(), |node, &mv| {
            let mut children = self.tree.children(node).iter().copied();
            children.find(|&child| self.tree.last_move(child) == Some(mv))
        })
    }

    /// Notes that the tree has changed. A review of moves that are no longer the game is dropped.
    pub(super) fn note_edit(&mut self) {
        self.is_edited = true;
        let game = self.game();
        self.review_state.take_if(|state| *state.game() != game);
    }
}
