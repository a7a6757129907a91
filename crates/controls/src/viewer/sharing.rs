//! The link of the viewer's game, and what that leaves out.

use quoridor_records::Link;
use quoridor_session::{PastGame, Table};

use super::{Viewer, shared_plies};

/// The link of a game, as a screen would [share](crate::Controls::share_link) it.
pub fn link_of_table(table: &Table) -> Link {
    Viewer::of_table(table).link()
}

/// The link of a past game, and [what it leaves out](crate::Controls::link_omissions).
pub fn link_of_past_game(game: PastGame) -> (Link, Option<String>) {
    let viewer = Viewer::of_past_game(game);
    (viewer.link(), viewer.link_omissions())
}

impl Viewer {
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
        link.with_turned(viewed.facing.viewpoint().is_turned())
    }

    /// What the [link](Self::link) lacks of the record, as a sentence.
    pub(crate) fn link_omissions(&self) -> Option<String> {
        let tree = &self.viewed().tree;
        let (mut nodes, mut has_comments) = (0, false);
        let mut unvisited = vec![tree.root()];
        while let Some(node) = unvisited.pop() {
            unvisited.extend(tree.children(node));
            nodes += 1;
            has_comments |= tree.comment(node).or(tree.signs(node)).is_some();
        }
        let omissions = [
            (nodes > self.link().game().moves().len() + 1).then_some("the other lines"),
            has_comments.then_some("the comments"),
            self.viewed().has_names().then_some("the names"),
        ];
        let list = match omissions.into_iter().flatten().collect::<Vec<_>>().split_last()? {
            (last, []) => (*last).to_owned(),
            (last, others) => format!("{} and {last}", others.join(", ")),
        };
        Some(format!("The link leaves out {list}. The record has everything."))
    }
}
