//! Writes the moves of a record, with their numbers, signs, side lines and comments.

use std::fmt::Write;

use crate::sign::is_suffix;
use crate::{GameTree, NodeId};

const LINE_WIDTH: usize = 80;

/// What is left to write. A stack of these takes the place of recursion.
enum Step {
    /// A node's move and comment, and how many plies come before that move.
    Move(NodeId, usize),
    /// All that follows a node, and how many plies lead to it.
    Continuation(NodeId, usize),
    OpenSideLine,
    CloseSideLine,
}

/// The tree's moves and then the result. Lines break only before a number, a comment or the result.
pub(crate) fn write(tree: &GameTree, result: &str) -> String {
    let players = tree.start().player_count().get();
    let mut text = LineWrapper::default();
    text.add_comment(tree.comment(tree.root()));

    let mut steps = vec![Step::Continuation(tree.root(), 0)];
    let mut open_bracket = "";
    let mut needs_number = false;
    while let Some(step) = steps.pop() {
        match step {
            Step::Continuation(node, plies) => {
                let [next, side_lines @ ..] = tree.children(node) else { continue };
                steps.push(Step::Continuation(*next, plies + 1));
                for &first in side_lines.iter().rev() {
                    steps.push(Step::CloseSideLine);
                    steps.push(Step::Continuation(first, plies + 1));
                    steps.push(Step::Move(first, plies));
                    steps.push(Step::OpenSideLine);
                }
                steps.push(Step::Move(*next, plies));
            }
            Step::Move(node, plies) => {
                let Some(mv) = tree.last_move(node) else { continue };
                let starts_round = plies % players == 0;
                if starts_round || needs_number {
                    let dots = if starts_round { "." } else { "..." };
                    _ = write!(text.new_group(), "{open_bracket}{}{dots}", plies / players + 1);
                }
                _ = write!(text.group, " {mv}");
                if let Some(signs) = tree.signs(node) {
                    text.group.extend([if is_suffix(signs) { "" } else { " " }, signs]);
                }
                text.add_comment(tree.comment(node));
                open_bracket = "";
                needs_number = tree.comment(node).is_some();
            }
            Step::OpenSideLine => {
                open_bracket = "(";
                needs_number = true;
            }
            Step::CloseSideLine => {
                text.group.push(')');
                needs_number = true;
            }
        }
    }
    text.new_group().push_str(result);
    text.new_group();
    text.lines
}

/// Fills lines with groups of words, each of which stays together.
#[derive(Default)]
struct LineWrapper {
    lines: String,
    line_start: usize,
    group: String,
}

impl LineWrapper {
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
