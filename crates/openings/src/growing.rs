//! Grows the tree where play is likely, with any bot that gives scores for several lines.
//!
//! Each move has a *cost*, which is higher the less likely it is to be played. The positions that
//! cost least to reach are searched first, and deepest (drop-out expansion).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use quoridor_bot_api::{BotError, ChooseError, Limits, Registry, Stop};
use quoridor_rules::{Game, Move, Position, ZobristKey};

use crate::file::{self, MAX_SCORE};
use crate::tree::{MAX_PLIES, Node, Tree};
use crate::view::View;

/// The cost of the best move. Any other costs more, and one more for each point that it loses.
const BEST_COST: u32 = 7;
const OTHER_COST: u32 = 24;

/// A move that people favour costs this at most, and a part of what it loses.
const FAVOURED_COST: u32 = 30;
const FAVOURED_LOSS_DIVISOR: u32 = 6;

/// With such a lead the opening is over.
const DECIDED: i16 = 600;

/// So many of the likeliest positions get that many more doublings of the nodes, and those lines.
const TIERS: [(usize, u8, usize); 4] = [(16, 6, 8), (128, 4, 8), (1024, 2, 5), (usize::MAX, 0, 4)];

const MAIN_LINE_PLIES: usize = 16;

/// The most searches between two looks at where play is likely.
const MAX_BATCH: usize = 200;

/// A tree that grows.
#[derive(Debug)]
pub struct Grower<'a> {
    tree: Tree,
    registry: &'a Registry,
    /// The bot that plays the moves that people favour.
    person: &'a str,
    /// The lines that people study.
    studied: Vec<Game>,
    /// Their moves, which cost as little as the best.
    studied_moves: HashMap<ZobristKey, Vec<Move>>,
}

/// One search that the tree needs.
#[derive(Clone, Debug)]
pub struct Search {
    /// The position before, and the move from there.
    parent: Option<(Position, Move)>,
    position: Position,
    effort: u8,
    lines: usize,
}

/// What a [`Search`] has found.
#[derive(Clone, Debug)]
pub struct Found(Search, Node);

impl Search {
    /// Lets that bot think, which has the option `MultiPV`.
    ///
    /// # Errors
    /// If there is no such bot, or it gives no score.
    pub fn run(self, registry: &Registry, bot: &str) -> Result<Found, ChooseError> {
        let mut bot = registry.create_with(bot, &[("MultiPV".into(), self.lines.to_string())])?;
        let limits = Limits::new().with_nodes(1 << self.effort);
        let best = bot.choose_with_seed(&Game::new(self.position), 0, limits, &Stop::new())?;
        let moves = std::iter::once(&best).chain(best.alternatives()).map(|line| {
            let score = line.score()?.clamp((-MAX_SCORE).into(), MAX_SCORE.into());
            Some((line.best_move(), score as i16))
        });
        let moves = moves.collect::<Option<_>>();
        let moves = moves.ok_or_else(|| BotError::Failed("it gives no score".into()))?;
        let node = Node { moves, effort: self.effort };
        Ok(Found(self, node))
    }
}

impl<'a> Grower<'a> {
    /// Goes on with the tree of that file, or gives `None` if it is damaged. Besides the best moves
    /// it follows those of the bot `person`, the steps towards home, and the `studied` games.
    pub fn new(
        bytes: &[u8],
        registry: &'a Registry,
        person: &'a str,
        studied: impl IntoIterator<Item = Game>,
    ) -> Option<Self> {
        let mut moves: HashMap<_, Vec<_>> = HashMap::new();
        let studied: Vec<_> = studied.into_iter().collect();
        for game in &studied {
            for (view, &mv) in game.positions().map(|it| View::of(&it)).zip(game.moves()) {
                moves.entry(view.key()).or_default().push(view.turn_over(mv));
            }
        }
        Some(Self { tree: file::read(bytes)?, registry, person, studied, studied_moves: moves })
    }

    /// How many positions the tree has.
    pub fn positions(&self) -> usize {
        self.tree.nodes.len()
    }

    /// The tree's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.tree)
    }

    /// The next searches on the way to that many positions, each with at least `2^effort` nodes.
    /// There are none once the tree is grown.
    ///
    /// # Errors
    /// If the bot that plays as people do gives no move.
    pub fn searches(&self, positions: usize, effort: u8) -> Result<Vec<Search>, ChooseError> {
        let batch = (self.positions() / 8).clamp(1, MAX_BATCH);
        let mut room = positions.saturating_sub(self.positions());
        let (mut searches, mut seen) = (Vec::new(), HashSet::new());
        // Each entry of the heap is a cost, and a place in this list.
        let mut reached = vec![(None, View::of(&Position::default()), 0)];
        let mut heap = BinaryHeap::from([Reverse((0, 0))]);
        while searches.len() < batch
            && let Some(Reverse((cost, place))) = heap.pop()
        {
            let (parent, view, plies) = reached[place];
            if !seen.insert(view.key()) {
                continue;
            }
            let tier = TIERS.into_iter().find(|&(count, ..)| seen.len() <= count);
            let (_, doublings, lines) = tier.unwrap_or_default();
            let search =
                Search { parent, position: view.position, effort: effort + doublings, lines };
            let Some(node) = self.tree.nodes.get(&view.key()) else {
                searches.extend((room > 0).then_some(search));
                room = room.saturating_sub(1);
                continue;
            };
            searches.extend((node.effort < search.effort).then_some(search));
            if plies + 1 < MAX_PLIES && node.moves[0].1.abs() < DECIDED {
                for (mv, more) in self.costs(&view, node)? {
                    heap.push(Reverse((cost + more, reached.len())));
                    let next = View::of(&view.position.after(mv));
                    reached.push((Some((view.position, mv)), next, plies + 1));
                }
            }
        }
        Ok(searches)
    }

    /// The next searches that make the best line from the start, and from each studied game, 16 plies
    /// long. There are none once they all are.
    pub fn main_line_searches(&self, effort: u8) -> Vec<Search> {
        let (_, doublings, lines) = TIERS[2];
        let first_gap = |given: &[Move]| {
            let (mut parent, mut view) = (None, View::of(&Position::default()));
            let mut position = Position::default();
            for ply in 0..MAIN_LINE_PLIES {
                let Some(node) = self.tree.nodes.get(&view.key()) else {
                    let effort = effort + doublings;
                    return Some(Search { parent, position: view.position, effort, lines });
                };
                let mv = given.get(ply).map_or(node.moves[0].0, |&mv| view.turn_over(mv));
                position =
                    Some(position.after(view.turn_over(mv))).filter(|it| it.winner().is_none())?;
                (parent, view) = (Some((view.position, mv)), View::of(&position));
            }
            None
        };
        let starts = std::iter::once(&[][..]).chain(self.studied.iter().map(Game::moves));
        let mut seen = HashSet::new();
        starts.filter_map(first_gap).filter(|search| seen.insert(search.position)).collect()
    }

    /// The moves that may be played in a position, each with its cost. A move may come twice.
    fn costs(&self, view: &View, node: &Node) -> Result<Vec<(Move, u32)>, ChooseError> {
        let (position, (best, best_score)) = (&view.position, node.moves[0]);
        let loss = |score: i16| u32::from(best_score.abs_diff(score));
        let mut costs = vec![(best, BEST_COST)];
        costs.extend(node.moves[1..].iter().map(|&(mv, score)| (mv, OTHER_COST + loss(score))));

        let game = Game::new(*position);
        let choice = self.registry.choose(self.person, &game, 0, Limits::new(), &Stop::new())?;
        let step = position.shortest_steps().iter().next().map(Move::Pawn);
        for mv in step.into_iter().chain([choice.best_move()]) {
            let (_, score) = *find(node, position, mv).unwrap_or(&node.moves[node.moves.len() - 1]);
            costs.push((mv, FAVOURED_COST + loss(score) / FAVOURED_LOSS_DIVISOR));
        }
        let studied = self.studied_moves.get(&view.key()).into_iter().flatten();
        costs.extend(studied.map(|&mv| (mv, BEST_COST)));
        costs.retain(|&(mv, _)| position.after(mv).winner().is_none());
        Ok(costs)
    }

    /// Takes in what searches have found, and backs the scores up.
    pub fn add(&mut self, results: impl IntoIterator<Item = Found>) {
        for Found(search, mut node) in results {
            let key = ZobristKey::of(&search.position);
            // What lies below the earlier moves stays in the tree.
            for &(mv, score) in self.tree.nodes.get(&key).map_or(&[][..], |old| &old.moves) {
                let next = View::of(&search.position.after(mv)).key();
                if self.tree.nodes.contains_key(&next) {
                    link(&mut node, &search.position, mv, score);
                }
            }
            self.tree.nodes.insert(key, node);
            if let Some((position, mv)) = search.parent
                && let Some(parent) = self.tree.nodes.get_mut(&ZobristKey::of(&position))
            {
                link(parent, &position, mv, -MAX_SCORE);
            }
        }
        self.tree.back_up();
    }
}

/// The move among a node's, or its twin.
fn find<'n>(node: &'n Node, position: &Position, mv: Move) -> Option<&'n (Move, i16)> {
    let twin = position.twin(mv);
    node.moves.iter().find(|&&(listed, _)| listed == mv || Some(listed) == twin)
}

/// Adds a move to a node that lacks it.
fn link(node: &mut Node, position: &Position, mv: Move, score: i16) {
    if find(node, position, mv).is_none() {
        node.moves.push((mv, score));
    }
}
