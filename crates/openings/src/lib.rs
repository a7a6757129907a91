//! The opening tree: what deep searches have found in the likely positions of the standard game.
//!
//! A move's score is backed up from the end of the best line below it, so it sees further than any
//! one search. The tree knows positions, not move orders, and is the same for mirror images and for
//! either opener.
//!
//! ```
//! use quoridor_rules::Position;
//!
//! let best = quoridor_openings::look_up(&Position::default()).expect("the tree has the start");
//! assert!(best.line().count() >= 16);
//! println!("{} wins {:.0} %", best.best_move(), 100.0 * best.chance().unwrap());
//! assert!(!best.alternatives().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Its moves and scores may change between versions.

mod file;
#[doc(hidden)]
pub mod growing;
mod tree;
mod view;

use std::sync::LazyLock;

use quoridor_bot_api::Report;
use quoridor_rules::{Position, Setup, ZobristKey};

use crate::tree::Tree;
use crate::view::View;

static BUILT_IN: LazyLock<Tree> = LazyLock::new(|| {
    file::read(include_bytes!("../tree.bin")).expect("the committed tree is whole")
});

/// The best move that the tree knows in a position, with the others as its alternatives, or `None`
/// outside the tree. Of two [twins](Position::twin) it lists one. The report's nodes are those that
/// were searched along its line.
pub fn look_up(position: &Position) -> Option<Report> {
    let standard = Setup::STANDARD;
    let is_standard_board =
        (position.size(), position.player_count()) == (standard.size(), standard.player_count());
    is_standard_board.then(|| BUILT_IN.look_up(position))?
}

/// How many positions the tree has.
pub fn positions() -> usize {
    BUILT_IN.nodes.len()
}

/// A key that a position of two shares with its mirror image, and with both when the players are
/// exchanged. The tree takes those four for one.
pub fn key(position: &Position) -> ZobristKey {
    View::of(position).key()
}
