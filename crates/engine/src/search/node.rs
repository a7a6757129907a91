//! The positions on the line that is being searched, and the evaluator's views of them.

use quoridor_rules::{Move, Position, ZobristKey};

use crate::evaluator::Evaluator;

pub(super) struct Node {
    pub(super) position: Position,
    pub(super) key: ZobristKey,
    pub(super) ply: i32,
    /// The move that led here, or a pass at the root.
    pub(super) last_move: Move,
    parent_key: Option<ZobristKey>,
}

impl Node {
    pub(super) fn root(position: &Position) -> Self {
        let key = ZobristKey::of(position);
        Self { position: *position, key, ply: 0, last_move: Move::Pass, parent_key: None }
    }

    /// The node after a legal move, whose key is `key`.
    #[inline]
    pub(super) fn child(&self, mv: Move, key: ZobristKey) -> Self {
        let (position, ply, parent_key) = (self.position, self.ply + 1, Some(self.key));
        let mut child = Self { position, key, ply, last_move: mv, parent_key };
        child.position.play_unchecked(mv);
        child
    }
}

/// For each ply, the view that was made there last, with its position's key. Views are large, so
/// each is made in its place, and only when it is needed, which for many nodes is never.
pub(super) struct Views<V>(Vec<(ZobristKey, V)>);

impl<V: Clone> Views<V> {
    pub(super) fn new(evaluator: &impl Evaluator<View = V>, root: &Position) -> Self {
        Self(vec![(ZobristKey::of(root), evaluator.view(root))])
    }

    #[inline]
    pub(super) fn of(&mut self, evaluator: &impl Evaluator<View = V>, node: &Node) -> &V {
        let ply = node.ply as usize;
        if ply >= self.0.len() {
            self.0.resize(ply + 1, self.0[0].clone());
        }
        if let [.., (parent_key, parent), (key, view)] = &mut self.0[..=ply]
            && *key != node.key
        {
            *key = node.key;
            let origin =
                (node.parent_key == Some(*parent_key)).then_some((&*parent, node.last_move));
            evaluator.renew(view, &node.position, origin);
        }
        &self.0[ply].1
    }
}
