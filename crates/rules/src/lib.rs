//! The rules of Quoridor, for two or four players on boards from 3×3 to 9×9.
//!
//! A [`Position`] is `Copy`, is always valid, and serves both play and search. A [`Game`] adds the
//! moves that led to it. Whatever is refused is refused with its reason.
//!
//! ```
//! use quoridor_rules::{IllegalMove, Player, Position};
//!
//! let mut position = Position::default();
//! assert_eq!(position.legal_moves().len(), 131);
//!
//! position.play("e2".parse()?)?;
//! position.play("e2h".parse()?)?;
//! assert_eq!(position.to_string(), "e2 /  / e2 e9 / 10 9 / 1");
//! assert_eq!(position.steps_to_go(Player::One), 8);
//! assert_eq!(position.play("e3".parse()?), Err(IllegalMove::Blocked("e2h".parse()?)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With the feature `serde`, moves and positions serialise as their notation, a player as its
//! number, and a game as its `start` and its `moves`. All are checked when they are read.
//!
//! The order of moves, the wording of errors and the layout of a [`Diagram`] may change between
//! versions.

mod builder;
mod diagram;
mod game;
mod legality;
mod move_set;
mod movegen;
mod moves;
mod notation;
mod perft;
mod picture;
mod player;
mod position;
mod race;
#[cfg(feature = "serde")]
mod serde_impls;
mod setup;
mod sure_win;
mod symmetry;
mod zobrist;

pub use builder::PositionBuilder;
pub use diagram::{Diagram, Part};
pub use game::Game;
pub use legality::IllegalMove;
pub use move_set::{MoveIter, MoveSet};
pub use moves::Move;
pub use notation::PositionError;
pub use perft::perft;
pub use player::{Player, PlayerCount};
pub use position::Position;
pub use quoridor_pathfinding::{
    Direction, DistanceMap, Grid, Orientation, ParseError, Route, Size, SizeError, Square,
    SquareSet, Wall, WallSet,
};
pub use race::{Race, RaceOutcome};
pub use setup::{Setup, SetupError};
pub use symmetry::Image;
pub use zobrist::ZobristKey;
