//! Writes the moves of a record, with their numbers, signs, side lines and comments.

use std::fmt::Write;

use crate::sign::is_suffix;
use crate::{GameTree, NodeId};

const LINE_WIDTH: usize = 80;

/// The tree's moves and then the result. Lines break only before a number, a comment or the result.
pub(crate) fn write(tree: &GameTree, result: &str) -> String {
    let mut text = Movetext::default();
    text.add_comment(tree.comment(tree.root()));
    text.add_continuation(tree, tree.root(), 0);
    text.new_group().push_str(result);
    text.new_group();
    text.lines
}

/// Fills lines with groups of words, each of which stays together.
#[derive(Default)]
struct Movetext {
    lines: String,
    line_start: usize,
    group: String,
    /// Whether something has come between the last move and the next.
    needs_number: bool,
}

impl Movetext {
    /// Adds all that follows a node, to which so many plies lead. It recurses only into side lines,
    /// whose depth is limited.
    fn add_continuation(&mut self, tree: &GameTree, node: NodeId, plies: usize) {
        for (node, plies) in tree.line_from(node).zip(plies..) {
            let [next, side_lines @ ..] = tree.children(node) else { break };
            self.add_move(tree, *next, plies, "");
            for &first in side_lines {
                self.needs_number = true;
                self.add_move(tree, first, plies, "(");
                self.add_continuation(tree, first, plies + 1);
                self.group.push(')');
                self.needs_number = true;
            }
        }
    }

    /// Adds a node's move, before which so many plies come, with its signs and its comment.
    fn add_move(&mut self, tree: &GameTree, node: NodeId, plies: usize, bracket: &str) {
        let Some(mv) = tree.last_move(node) else { return };
        let players = tree.start().player_count().get();
        let starts_round = plies.is_multiple_of(players);
        if starts_round || self.needs_number {
            let dots = if starts_round { "." } else { "..." };
            _ = write!(self.new_group(), "{bracket}{}{dots}", plies / players + 1);
        }
        _ = write!(self.group, " {mv}");
        if let Some(signs) = tree.signs(node) {
            self.group.extend([if is_suffix(signs) { "" } else { " " }, signs]);
        }
        self.add_comment(tree.comment(node));
        self.needs_number = tree.comment(node).is_some();
    }

    /// Puts the group that was being written on a line, and returns an empty one.
    fn new_group(&mut self) -> &mut String {
        let used = self.lines.len() - self.line_start;
        if used > 0 && used + 1 + self.group.len() > LINE_WIDTH {
            self.lines.push('\n');
            self.line_start = self.lines.len();
        } else if used > 0 {
            self.lines.push(' ');
        }
        self.lines.push_str(&self.group);
        self.group.clear();
        &mut self.group
    }

    fn add_comment(&mut self, comment: Option<&str>) {
        if let Some(comment) = comment {
            _ = write!(self.new_group(), "{{{comment}}}");
        }
    }
}
