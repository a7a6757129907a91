//! The game, and what the bot has said so far about positions in and beside it.
//!
//! The bot is asked about only one of two mirror images, so a game and its mirror image get the same
//! review, whatever the bot.

use std::collections::HashMap;
use std::ops::Range;

use quoridor_rules::{Game, Image, Move, Player, Position};

use crate::opinion::Opinion;

/// How thoroughly the bot has searched a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Shallow,
    Deep,
    Deepest,
}

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// `moves[i]` leads from `positions[i]` to `positions[i + 1]`.
    pub(crate) moves: Vec<Move>,
    pub(crate) positions: Vec<Position>,
    /// How many of the first moves were given to the players.
    pub(crate) opening_plies: usize,
    /// Whether the first position that is not symmetric is a reflection. It decides on which side
    /// the bot's moves are given in those that are.
    is_reflection: bool,
    opinions: HashMap<Position, (Depth, Opinion)>,
}

impl Analysis {
    pub(crate) fn new(game: &Game) -> Self {
        let side = game.positions().map(|it| it.image()).find(|&image| image != Image::Symmetric);
        Self {
            is_reflection: side == Some(Image::Reflection),
            moves: game.moves().to_vec(),
            positions: game.positions().collect(),
            opening_plies: 0,
            opinions: HashMap::new(),
        }
    }

    /// The indices of the moves that the players chose. Only those are judged.
    pub(crate) fn chosen(&self) -> Range<usize> {
        self.opening_plies..self.moves.len()
    }

    /// Keeps an opinion of an [original](Position::original), for both images.
    pub(crate) fn add(&mut self, position: Position, depth: Depth, opinion: Opinion) {
        let reflection =
            (position.mirrored().unwrap_or(position), opinion.mirrored(position.size()));
        let mut images = [reflection, (position, opinion)];
        // In a symmetric position, the second replaces the first.
        if self.is_reflection {
            images.reverse();
        }
        self.opinions.extend(images.map(|(position, opinion)| (position, (depth, opinion))));
    }

    /// Whether a search of that depth could still tell something new.
    pub(crate) fn needs_search(&self, position: &Position, depth: Depth) -> bool {
        let is_searched = self.opinions.get(position).is_some_and(|(done, _)| *done >= depth);
        !is_searched && !self.is_certain(position)
    }

    /// Whether the position is won, or the bot has proved its result.
    pub(crate) fn is_certain(&self, position: &Position) -> bool {
        position.winner().is_some() || self.opinion(position).is_some_and(Opinion::is_proven)
    }

    /// A player's chance of winning, if the position is won or has been searched.
    pub(crate) fn chance(&self, position: &Position, player: Player) -> Option<f64> {
        if let Some(winner) = position.winner() {
            return Some(f64::from(winner == player));
        }
        let chance = self.opinion(position)?.chance();
        Some(if position.turn() == player { chance } else { 1.0 - chance })
    }

    /// The bot's choice in place of the move of that index, unless it is that move or its twin.
    pub(crate) fn alternative(&self, index: usize) -> Option<Move> {
        let position = &self.positions[index];
        let played = self.moves[index];
        let choice = self.opinion(position)?.choice;
        let is_same = choice == played || position.twin(choice) == Some(played);
        (!is_same && position.check(choice).is_ok()).then_some(choice)
    }

    /// The moves that the bot expects from a position.
    pub(crate) fn line(&self, position: Position) -> impl Iterator<Item = Move> {
        self.opinion(&position).into_iter().flat_map(move |opinion| opinion.line(position))
    }

    fn opinion(&self, position: &Position) -> Option<&Opinion> {
        self.opinions.get(position).map(|(_, opinion)| opinion)
    }
}
