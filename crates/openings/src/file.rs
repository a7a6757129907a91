//! The tree as bytes.
//!
//! The positions come breadth first from the start, so none needs a key. Each is a byte for its
//! effort, a byte for the number of its moves, and three for each move: its index, then a
//! little-endian number that is twice its score, plus one if its position is the next new one.

use std::collections::{HashSet, VecDeque};

use quoridor_rules::{Move, Position};

use crate::tree::{Node, Tree};
use crate::view::View;

/// No score in the tree is larger.
pub(crate) const MAX_SCORE: i16 = i16::MAX / 2;

pub(crate) fn write(tree: &Tree) -> Vec<u8> {
    let start = View::of(&Position::default());
    let (mut bytes, mut queue) = (Vec::new(), VecDeque::from([start]));
    let mut seen = HashSet::from([start.key()]);
    while let Some(view) = queue.pop_front()
        && let Some(node) = tree.nodes.get(&view.key())
    {
        bytes.extend([node.effort, node.moves.len() as u8]);
        for &(mv, score) in &node.moves {
            let next = View::of(&view.position.after(mv));
            let is_new = tree.nodes.contains_key(&next.key()) && seen.insert(next.key());
            queue.extend(is_new.then_some(next));
            bytes.push(mv.index() as u8);
            bytes.extend((2 * score + i16::from(is_new)).to_le_bytes());
        }
    }
    bytes
}

/// `None` if the bytes are damaged. No bytes at all are a tree that has yet to grow.
pub(crate) fn read(mut bytes: &[u8]) -> Option<Tree> {
    let start = (!bytes.is_empty()).then(|| View::of(&Position::default()));
    let (mut tree, mut queue) = (Tree::default(), VecDeque::from_iter(start));
    while let Some(view) = queue.pop_front() {
        let &[effort @ 0..48, count @ 1..=u8::MAX] = bytes.split_off(..2)? else { return None };
        let mut moves = Vec::new();
        for &[index, low, high] in bytes.split_off(..3 * usize::from(count))?.as_chunks().0 {
            let (mv, number) = (Move::from_index(index.into())?, i16::from_le_bytes([low, high]));
            view.position.check(mv).ok()?;
            if number & 1 == 1 {
                queue.push_back(View::of(&view.position.after(mv)));
            }
            moves.push((mv, number >> 1));
        }
        tree.nodes.insert(view.key(), Node { moves, effort });
    }
    bytes.is_empty().then_some(tree)
}
