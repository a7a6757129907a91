use std::fmt;

use crate::{Direction, Orientation, Player, Position, Square, Wall};

/// A position drawn in ASCII, with coordinates. Pawns show their player's number.
///
/// ```
/// # use quoridor_rules::{Diagram, Position};
/// let position: Position = "a1 / a2 / b1 b3 / 1 1 / 1 / 3".parse()?;
/// assert_eq!(Diagram::new(&position).to_string(), "\
/// 3  . | 2   .
///      |
/// 2  . | .   .
///   -------
/// 1  .   1   .
///    a   b   c
/// ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    pub(crate) position: Position,
}

/// What a piece of a [`Diagram`] shows, for those who colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Empty space.
    Gap,
    /// The name of a file or rank.
    Label,
    /// A square without a pawn.
    Square(Square),
    /// That player's pawn.
    Pawn(Player),
    /// Some of that wall.
    Wall(Wall),
}

type Piece = (Part, &'static str);

const NUMBERS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
const CELL_NUMBERS: [&str; 4] = [" 1 ", " 2 ", " 3 ", " 4 "];
const CELL_LETTERS: [&str; 9] = [" a ", " b ", " c ", " d ", " e ", " f ", " g ", " h ", " i "];
const GAP: Piece = (Part::Gap, " ");

impl Diagram {
    /// The diagram of a position.
    pub fn new(position: &Position) -> Self {
        Self { position: *position }
    }

    /// The lines from the top, each as pieces of text and what they show. All are equally long.
    pub fn lines(&self) -> Vec<Vec<(Part, &'static str)>> {
        let size = self.position.size().get();
        let mut lines = Vec::new();
        for rank in (0..size).rev() {
            let squares = || (0..size).filter_map(move |file| Square::new(file, rank));
            if rank + 1 < size {
                lines.push(line(GAP, squares().map(|sq| [self.above(sq), self.crossing(sq)])));
            }
            let label = (Part::Label, NUMBERS[usize::from(rank)]);
            lines.push(line(label, squares().map(|sq| [self.square(sq), self.beside(sq)])));
        }
        let letters = CELL_LETTERS.into_iter().take(size.into());
        lines.push(line(GAP, letters.map(|letter| [(Part::Label, letter), GAP])));
        lines
    }

    fn square(&self, square: Square) -> Piece {
        match self.position.pawn_at(square) {
            Some(player) => (Part::Pawn(player), CELL_NUMBERS[player.index()]),
            None => (Part::Square(square), " . "),
        }
    }

    fn above(&self, square: Square) -> Piece {
        let wall = self.position.grid().wall_beside(square, Direction::North);
        wall.map_or((Part::Gap, "   "), |wall| (Part::Wall(wall), "---"))
    }

    fn beside(&self, square: Square) -> Piece {
        let wall = self.position.grid().wall_beside(square, Direction::East);
        wall.map_or(GAP, |wall| (Part::Wall(wall), "|"))
    }

    fn crossing(&self, square: Square) -> Piece {
        match self.position.walls().iter().find(|wall| wall.square() == square) {
            Some(wall) if wall.orientation() == Orientation::Horizontal => (Part::Wall(wall), "-"),
            Some(wall) => (Part::Wall(wall), "|"),
            None => GAP,
        }
    }
}

/// A label, then each file's cell and the groove after it; the last file has none.
fn line(label: Piece, files: impl Iterator<Item = [Piece; 2]>) -> Vec<Piece> {
    let mut line: Vec<_> = [label, GAP].into_iter().chain(files.flatten()).collect();
    line.pop();
    line
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().into_iter().try_for_each(|line| {
            writeln!(f, "{}", line.into_iter().map(|(_, text)| text).collect::<String>().trim_end())
        })
    }
}
