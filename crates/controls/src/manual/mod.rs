//! The rules and the guide as data, for a frontend that prints them, and as a screen.

mod screen;

use quoridor_rules::{Move, Position};

pub(crate) use screen::Manual;

/// A titled part of [`rules`] or [`guide`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The heading.
    pub title: String,
    /// What stands under it, in order.
    pub blocks: Vec<Block>,
}

/// A piece of a [`Section`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "there are a few dozen blocks in all")]
pub enum Block {
    /// Plain text without line breaks, to be wrapped.
    Paragraph(String),
    /// A board.
    Figure(Figure),
}

/// A position with some moves pointed out. Its pawns have their [`Colour::of`](crate::Colour::of).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// What stands on the board.
    pub position: Position,
    /// Pawn moves, to be drawn as dots, and walls of the position, to be highlighted.
    pub marks: Vec<Move>,
    /// What the board shows. It also serves those who cannot see the board.
    pub caption: String,
}

/// The rules and the notation, for someone who has never played.
///
/// ```
/// assert_eq!(quoridor_controls::rules()[0].title, "The aim");
/// ```
pub fn rules() -> Vec<Section> {
    sections(include_str!("rules.txt"))
}

/// A short guide to playing well, for someone who knows the [`rules`](crate::rules).
///
/// ```
/// use quoridor_controls::{Block, guide};
///
/// for block in guide().iter().flat_map(|section| &section.blocks) {
///     match block {
///         Block::Paragraph(text) => println!("{text}"),
///         Block::Figure(figure) => println!("{}: {}", figure.position, figure.caption),
///         _ => {}
///     }
/// }
/// ```
pub fn guide() -> Vec<Section> {
    sections(include_str!("guide.txt"))
}

/// Empty lines separate the parts of the text. `# ` begins a section, and a line
/// `> POSITION | MARKS` makes a figure's caption of the paragraph under it.
fn sections(text: &str) -> Vec<Section> {
    let lines: Vec<_> = text.lines().collect();
    let mut sections = Vec::new();
    for part in lines.split(|line| line.is_empty()) {
        if let Some(title) = part[0].strip_prefix("# ") {
            sections.push(Section { title: title.into(), blocks: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            section.blocks.push(block(part));
        }
    }
    sections
}

fn block(lines: &[&str]) -> Block {
    let figure = lines[0].strip_prefix("> ").and_then(|figure| figure.split_once(" | "));
    let Some((position, marks)) = figure else { return Block::Paragraph(lines.join(" ")) };
    let position = position.parse().expect("a figure's position is valid");
    let marks = marks.split(' ').map(|mark| mark.parse().expect("a mark is a move")).collect();
    Block::Figure(Figure { position, marks, caption: lines[1..].join(" ") })
}
