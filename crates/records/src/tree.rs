//! A game with side lines and comments.

use quoridor_rules::{Game, IllegalMove, Move, Position};

use crate::MAX_PLIES;
use crate::printable::kept_chars;

/// How deep side lines may lie within each other.
pub const MAX_NESTING: usize = 100;

/// A place in a [`GameTree`]: the start, or the position after one of its moves.
///
/// It stays valid whatever is added, promoted or removed, and in clones of its tree. With another
/// tree it means another place, or makes the method that takes it panic. The default is the root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a [`GameTree`] cannot be changed in that way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// The rules forbid the move.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// Side lines would lie deeper than [`MAX_NESTING`].
    #[error("side lines lie at most {MAX_NESTING} deep")]
    TooDeep,
    /// The tree would have more than [`MAX_PLIES`] moves. Those that were removed still count.
    #[error("a game has at most {MAX_PLIES} plies, its side lines included")]
    TooLarge,
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// The node before this one, and the move from there. Only the root has none.
    origin: Option<(NodeId, Move)>,
    children: Vec<NodeId>,
    signs: String,
    comment: String,
}

/// A game with its side lines and comments.
///
/// Each node has a child for every move that was tried from it. The first child continues the
/// node's line, and each of the others starts a *side line*. The *main line* follows the first
/// children from the root. A [`Record`](crate::Record) reads and writes a tree as text.
///
/// ```
/// # use quoridor_records::{GameTree, Record};
/// # use quoridor_rules::Game;
/// let mut tree = GameTree::new(&Game::default());
/// let e2 = tree.play(tree.root(), "e2".parse()?)?;
/// tree.play(e2, "e8".parse()?)?;
/// let wall = tree.play(e2, "e2h".parse()?)?;
/// tree.set_comment(wall, "too early");
///
/// assert_eq!(tree.main_line().moves().len(), 2);
/// let record = Record::new(Game::default()).with_tree(tree);
/// assert_eq!(record.movetext(), "1. e2 e8 (1... e2h {too early}) *");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    start: Position,
    /// The root comes first. A removed node stays here, so that no id changes its meaning.
    nodes: Vec<Node>,
    pub(crate) has_cut_comment: bool,
}

impl GameTree {
    /// The most characters of a comment.
    pub const MAX_COMMENT_CHARS: usize = 10_000;

    /// A tree that has this game as its main line, and nothing else.
    pub fn new(game: &Game) -> Self {
        let mut tree =
            Self { start: *game.start(), nodes: vec![Node::default()], has_cut_comment: false };
        let mut node = tree.root();
        for &mv in game.moves() {
            node = tree.push(node, mv);
        }
        tree
    }

    /// The position before the first move.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The node before the first move.
    pub const fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// The node one move earlier. The root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].origin.map(|(parent, _)| parent)
    }

    /// The nodes one move later. The first continues this line, and the others start side lines.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.index()].children
    }

    /// The move that leads to the node. The root has none.
    pub fn last_move(&self, node: NodeId) -> Option<Move> {
        self.nodes[node.index()].origin.map(|(_, mv)| mv)
    }

    /// The node, and those that continue its line to the end.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.children(node).first().copied())
    }

    /// The game from the start up to the node, which also gives the position there.
    pub fn game_at(&self, node: NodeId) -> Game {
        let mut path: Vec<_> = self.ancestors(node).collect();
        path.reverse();
        self.game_along(path)
    }

    /// The game without its side lines.
    pub fn main_line(&self) -> Game {
        self.game_along(self.line_from(self.root()))
    }

    /// How many side lines one enters on the way to the node: 0 on the main line.
    pub fn nesting(&self, node: NodeId) -> usize {
        self.ancestors(node).filter(|&node| self.starts_side_line(node)).count()
    }

    /// The comment on the node's move, or for the root on the game.
    pub fn comment(&self, node: NodeId) -> Option<&str> {
        Some(self.nodes[node.index()].comment.as_str()).filter(|text| !text.is_empty())
    }

    /// The annotation signs on the node's move, as they were written, with spaces between them:
    /// `?! $14` or `±`.
    pub fn signs(&self, node: NodeId) -> Option<&str> {
        Some(self.nodes[node.index()].signs.as_str()).filter(|text| !text.is_empty())
    }

    /// Replaces the node's comment; an empty text removes it.
    ///
    /// A comment keeps its first 10,000 printable characters, with single spaces between its words
    /// and with parentheses in place of braces.
    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        let words: String = kept_chars(text).collect();
        let text = words.split_whitespace().collect::<Vec<_>>().join(" ");
        self.has_cut_comment |= text.chars().count() > Self::MAX_COMMENT_CHARS;
        let text: String = text.chars().take(Self::MAX_COMMENT_CHARS).collect();
        self.nodes[node.index()].comment = text.trim_end().replace('{', "(").replace('}', ")");
    }

    /// Plays a move from the node, and returns the node after it. A move that is there already is
    /// followed. A new one continues the line if that ends here, and otherwise starts a side line.
    ///
    /// # Errors
    /// If the move is illegal, or the tree would pass a limit.
    pub fn play(&mut self, node: NodeId, mv: Move) -> Result<NodeId, TreeError> {
        let children = self.children(node);
        if let Some(&known) = children.iter().find(|&&child| self.last_move(child) == Some(mv)) {
            return Ok(known);
        }
        self.add(node, mv)
    }

    /// Plays a move from the node as its last child, even if that move is there already. A side line
    /// that repeats a game's last move is how a record says what could have followed the end.
    ///
    /// # Errors
    /// If the move is illegal, or the tree would pass a limit.
    pub fn add(&mut self, node: NodeId, mv: Move) -> Result<NodeId, TreeError> {
        self.game_at(node).position().check(mv)?;
        if !self.children(node).is_empty() && self.nesting(node) == MAX_NESTING {
            return Err(TreeError::TooDeep);
        }
        self.add_legal(node, mv)
    }

    /// Makes the way to the node part of the main line. What it displaces becomes side lines.
    ///
    /// # Errors
    /// If those would lie too deep. The tree is then as it was.
    pub fn promote(&mut self, node: NodeId) -> Result<(), TreeError> {
        let mut promoted = self.clone();
        for child in self.ancestors(node) {
            let Some(parent) = self.parent(child) else { break };
            promoted.nodes[parent.index()].children.sort_by_key(|&each| each != child);
        }
        if promoted.walk().any(|(_, nesting)| nesting > MAX_NESTING) {
            return Err(TreeError::TooDeep);
        }
        *self = promoted;
        Ok(())
    }

    /// Removes the node's move and all that follows it. The first side line there, if any, takes
    /// its place. The root cannot be removed, so it only loses its moves.
    pub fn remove(&mut self, node: NodeId) {
        match self.parent(node) {
            Some(parent) => self.nodes[parent.index()].children.retain(|&child| child != node),
            None => self.nodes[node.index()].children.clear(),
        }
    }

    /// Adds the lines, comments and signs that only `other` has, which must be a tree with the same start.
    /// Where the two have different comments on a move, both are kept.
    ///
    /// # Errors
    /// If a move is illegal here, or the tree would pass a limit. Some lines may have been added.
    pub fn merge(&mut self, other: &Self) -> Result<(), TreeError> {
        let mut pairs = vec![(self.root(), other.root())];
        while let Some((ours, theirs)) = pairs.pop() {
            match (self.comment(ours), other.comment(theirs)) {
                (Some(own), Some(new)) if own.contains(new) => {}
                (Some(own), Some(new)) if !new.contains(own) => {
                    self.set_comment(ours, &format!("{own} / {new}"));
                }
                (_, Some(new)) => self.set_comment(ours, new),
                (_, None) => {}
            }
            for sign in other.signs(theirs).unwrap_or_default().split_whitespace() {
                if !self.signs(ours).unwrap_or_default().split(' ').any(|own| own == sign) {
                    self.add_sign(ours, sign);
                }
            }
            let mut unmatched = self.children(ours).to_vec();
            for &child in other.children(theirs) {
                let Some(mv) = other.last_move(child) else { continue };
                let twin = match unmatched.iter().position(|&it| self.last_move(it) == Some(mv)) {
                    Some(index) => unmatched.remove(index),
                    None => self.add(ours, mv)?,
                };
                pairs.push((twin, child));
            }
        }
        Ok(())
    }

    /// Adds a move that the caller has checked, as the node's last child.
    pub(crate) fn add_legal(&mut self, node: NodeId, mv: Move) -> Result<NodeId, TreeError> {
        if self.nodes.len() > MAX_PLIES {
            return Err(TreeError::TooLarge);
        }
        Ok(self.push(node, mv))
    }

    pub(crate) fn add_sign(&mut self, node: NodeId, sign: &str) {
        let signs = &mut self.nodes[node.index()].signs;
        signs.extend([if signs.is_empty() { "" } else { " " }, sign]);
    }

    /// Whether the tree has a side line, a comment or a sign.
    pub(crate) fn is_annotated(&self) -> bool {
        self.line_from(self.root()).any(|node| {
            self.children(node).len() > 1 || self.comment(node).or(self.signs(node)).is_some()
        })
    }

    fn push(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let child = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node { origin: Some((parent, mv)), ..Node::default() });
        self.nodes[parent.index()].children.push(child);
        child
    }

    /// The node, and those before it back to the root.
    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    fn starts_side_line(&self, node: NodeId) -> bool {
        self.parent(node).is_some_and(|parent| self.children(parent).first() != Some(&node))
    }

    fn game_along(&self, path: impl IntoIterator<Item = NodeId>) -> Game {
        let mut game = Game::new(self.start);
        for mv in path.into_iter().filter_map(|node| self.last_move(node)) {
            game.play(mv).expect("a tree holds only legal moves");
        }
        game
    }

    /// Every node with its nesting, each before its children.
    fn walk(&self) -> impl Iterator<Item = (NodeId, usize)> {
        let mut stack = vec![(self.root(), 0)];
        std::iter::from_fn(move || {
            let (node, nesting) = stack.pop()?;
            for (index, &child) in self.children(node).iter().enumerate() {
                stack.push((child, nesting + usize::from(index > 0)));
            }
            Some((node, nesting))
        })
    }
}

/// Trees are equal if they hold the same lines, comments and signs, in whatever order those came.
impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
            && self.walk().zip(other.walk()).all(|((ours, _), (theirs, _))| {
                self.last_move(ours) == other.last_move(theirs)
                    && self.comment(ours) == other.comment(theirs)
                    && self.signs(ours) == other.signs(theirs)
                    && self.children(ours).len() == other.children(theirs).len()
            })
    }
}

impl Eq for GameTree {}
