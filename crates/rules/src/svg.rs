//! A position as a picture.

use std::fmt::{self, Write};

use crate::{Diagram, Orientation, Position, Square};

/// Lengths in pixels: a square, the groove beside it, and the border that holds the labels.
const SQUARE: u32 = 32;
const GROOVE: u32 = 8;
const BORDER: u32 = 20;

const PAWN_COLOURS: [&str; 4] = ["#2f74ee", "#e06a08", "#1ba15c", "#9b55e6"];

impl Diagram {
    /// The position as an SVG picture, with the walls in hand and the mover below the board.
    ///
    /// ```
    /// # use quoridor_rules::{Diagram, Position};
    /// assert!(Diagram::new(&Position::default()).to_svg().contains("player 1 to move"));
    /// ```
    pub fn to_svg(&self) -> String {
        Svg(&self.position).to_string()
    }
}

struct Svg<'a>(&'a Position);

impl Svg<'_> {
    fn size(&self) -> u32 {
        self.0.size().get().into()
    }

    fn width(&self) -> u32 {
        2 * BORDER + self.size() * (SQUARE + GROOVE) - GROOVE
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (u32, u32) {
        let row = self.size() - 1 - u32::from(square.rank());
        (BORDER + u32::from(square.file()) * (SQUARE + GROOVE), BORDER + row * (SQUARE + GROOVE))
    }

    fn board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.0.grid().squares() {
            let (x, y) = self.corner(square);
            rectangle(f, (x, y), (SQUARE, SQUARE), "#fffaf0")?;
            if square.rank() == 0 {
                let file = char::from(b'a' + square.file());
                text(f, (x + SQUARE / 2, y + SQUARE + BORDER / 2), "#655d51", file)?;
            }
            if square.file() == 0 {
                text(f, (BORDER / 2, y + SQUARE / 2), "#655d51", square.rank() + 1)?;
            }
        }
        Ok(())
    }

    fn pieces(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LENGTH: u32 = 2 * SQUARE + GROOVE;
        for wall in self.0.walls() {
            let (x, y) = self.corner(wall.square());
            let (corner, extent) = match wall.orientation() {
                Orientation::Horizontal => ((x, y - GROOVE), (LENGTH, GROOVE)),
                Orientation::Vertical => ((x + SQUARE, y - GROOVE - SQUARE), (GROOVE, LENGTH)),
            };
            rectangle(f, corner, extent, "#40342a")?;
        }
        for player in self.0.players() {
            let (x, y) = self.corner(self.0.pawn(player));
            let (x, y, colour) = (x + SQUARE / 2, y + SQUARE / 2, PAWN_COLOURS[player.index()]);
            write!(f, r#"<circle cx="{x}" cy="{y}" r="12" fill="{colour}"/>"#)?;
            text(f, (x, y), "#fff", player.number())?;
        }
        Ok(())
    }

    fn captions(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut walls = String::from("walls:");
        for player in self.0.players() {
            write!(walls, " {}", self.0.walls_left(player))?;
        }
        let status = match self.0.winner() {
            Some(winner) => format!("{winner} has won"),
            None => format!("{} to move", self.0.turn()),
        };
        text(f, (self.width() / 2, self.width() + BORDER / 2), "#27231e", walls)?;
        text(f, (self.width() / 2, self.width() + BORDER * 7 / 5), "#27231e", status)
    }
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width(), self.width() + 2 * BORDER);
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" aria-label="{}" font-family="sans-serif" font-size="13" text-anchor="middle">"#,
            self.0
        )?;
        rectangle(f, (0, 0), (width, height), "#dccfb9")?;
        self.board(f)?;
        self.pieces(f)?;
        self.captions(f)?;
        f.write_str("</svg>")
    }
}

fn rectangle(
    f: &mut fmt::Formatter<'_>,
    (x, y): (u32, u32),
    (width, height): (u32, u32),
    colour: &str,
) -> fmt::Result {
    write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="{colour}"/>"#)
}

fn text(
    f: &mut fmt::Formatter<'_>,
    (x, y): (u32, u32),
    colour: &str,
    text: impl fmt::Display,
) -> fmt::Result {
    write!(f, r#"<text x="{x}" y="{y}" dy="0.35em" fill="{colour}">{text}</text>"#)
}
