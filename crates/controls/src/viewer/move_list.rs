//! A tree's side lines in the move list.

use quoridor_records::{GameTree, NodeId};

use crate::facing::Facing;
use crate::{Action, Entry, Round, SideLine};

/// A side line, as nodes.
struct Branch {
    /// The plies of the main line before the side line, or before the one that it lies within.
    main_plies: usize,
    /// The plies before its first move.
    plies: usize,
    nesting: usize,
    nodes: Vec<NodeId>,
}

/// The move list with its side lines. Each entry leads to its move, and that of `current` is marked.
pub(super) fn rounds(tree: &GameTree, current: NodeId, facing: Facing) -> Vec<Round> {
    let mut rounds = Round::all(&tree.main_line(), facing);
    let entries = rounds.iter_mut().flat_map(|round| &mut round.entries);
    for ((entry, node), ply) in entries.zip(tree.line_from(tree.root()).skip(1)).zip(1..) {
        entry.action = Some(Action::GoTo(ply));
        entry.current = node == current;
        entry.has_comment = tree.comment(node).is_some();
    }

    let start = tree.game_at(tree.root());
    let players = tree.start().player_count().get();
    // The moves of all side lines are numbered through, for `Action::GoToSideLine`.
    let mut index = 0;
    for branch in branches(tree) {
        let mut entries = Vec::new();
        for (&node, plies) in branch.nodes.iter().zip(branch.plies..) {
            entries.push(Entry {
                text: tree.last_move(node).map(|mv| mv.to_string()).unwrap_or_default(),
                colour: facing.colour(start.mover(plies)),
                current: node == current,
                action: Some(Action::GoToSideLine(index)),
                mark: None,
                has_comment: tree.comment(node).is_some(),
                number: move_number(plies, players, plies == branch.plies),
            });
            index += 1;
        }
        let side_line = SideLine { nesting: branch.nesting, entries };
        rounds[branch.main_plies / players].side_lines.push(side_line);
    }
    rounds
}

/// The number before the move after that many plies: `3.` if it opens a round, and `3...` if it
/// opens a side line within one.
fn move_number(plies: usize, players: usize, opens_line: bool) -> Option<String> {
    let round = plies / players + 1;
    match plies % players {
        0 => Some(format!("{round}.")),
        _ if opens_line => Some(format!("{round}...")),
        _ => None,
    }
}

/// The node of [`Action::GoToSideLine`].
pub(super) fn side_line_node(tree: &GameTree, index: usize) -> Option<NodeId> {
    branches(tree).into_iter().flat_map(|branch| branch.nodes).nth(index)
}

/// Every side line in the order of the list: each is followed by those within it.
fn branches(tree: &GameTree) -> Vec<Branch> {
    let mut found = Vec::new();
    for (plies, node) in tree.line_from(tree.root()).enumerate() {
        collect(tree, node, plies, plies, 0, &mut found);
    }
    found
}

/// Adds the side lines that begin after `node`. A tree's limit on nesting bounds the recursion.
fn collect(
    tree: &GameTree,
    node: NodeId,
    main_plies: usize,
    plies: usize,
    nesting: usize,
    found: &mut Vec<Branch>,
) {
    for &first in tree.children(node).iter().skip(1) {
        found.push(Branch { main_plies, plies, nesting, nodes: tree.line_from(first).collect() });
        for (plies, later) in (plies + 1..).zip(tree.line_from(first)) {
            collect(tree, later, main_plies, plies, nesting + 1, found);
        }
    }
}
