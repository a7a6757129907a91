//! The rules and the guide as data, for a frontend that prints them, and as a screen.

mod guide;
mod rules;
mod screen;

use quoridor_rules::{Move, Position};

pub use guide::guide;
pub use rules::rules;
pub(crate) use screen::Manual;

/// A titled part of [`rules`] or [`guide`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// The heading.
    pub title: String,
    /// What stands under it, in order.
    pub blocks: Vec<Block>,
}

/// A piece of a [`Section`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there are a few dozen blocks in all")]
pub enum Block {
    /// Plain text without line breaks, to be wrapped.
    Paragraph(String),
    /// A board.
    Figure(Figure),
}

/// A position with some moves pointed out. Its pawns have their [`Colour::of`](crate::Colour::of).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// What stands on the board.
    pub position: Position,
    /// Pawn moves, to be drawn as dots, and walls of the position, to be highlighted.
    pub marks: Vec<Move>,
    /// What the board shows. It also serves those who cannot see the board.
    pub caption: String,
}

fn section<const N: usize>(title: &str, blocks: [Block; N]) -> Section {
    Section { title: title.into(), blocks: blocks.into() }
}

fn paragraph(text: &str) -> Block {
    Block::Paragraph(text.into())
}

fn figure(position: &str, marks: &str, caption: &str) -> Block {
    let position = position.parse().expect("a figure's position is valid");
    let marks = marks.split(' ').map(|mark| mark.parse().expect("a mark is a move")).collect();
    Block::Figure(Figure { position, marks, caption: caption.into() })
}
