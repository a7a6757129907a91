//! A position as a picture, in SVG or in pixels.

use std::fmt;

use crate::{Diagram, Orientation, Position, Square};

/// Lengths in pixels: a square, the groove beside it, the border that holds the labels, and a pawn's radius.
const SQUARE: u32 = 32;
const GROOVE: u32 = 8;
const BORDER: u32 = 20;
const PAWN: u32 = 12;

const PAWN_COLOURS: [u32; 4] = [0x2f_74ee, 0xe0_6a08, 0x1b_a15c, 0x9b_55e6];
const FRAME: u32 = 0xdc_cfb9;
const TILE: u32 = 0xff_faf0;
const WALL: u32 = 0x40_342a;
const LABEL: u32 = 0x65_5d51;
const INK: u32 = 0x27_231e;
const WHITE: u32 = 0xff_ffff;

impl Diagram {
    /// The position as an SVG picture, with the walls in hand and the mover below the board.
    ///
    /// ```
    /// # use quoridor_rules::{Diagram, Position};
    /// assert!(Diagram::new(&Position::default()).to_svg().contains("player 1 to move"));
    /// ```
    pub fn to_svg(&self) -> String {
        Picture(&self.position).to_string()
    }

    /// The picture's height and width, and its red, green and blue row by row. It has no text, and a
    /// bar for each wall in hand.
    pub fn to_pixels(&self) -> ([usize; 2], Vec<u8>) {
        let picture = Picture(&self.position);
        let (width, height) = picture.extent();
        let mut pixels = vec![[0; 3]; (width * height) as usize];
        for Shape { at: (x, y), colour, form } in picture.board().into_iter().chain(picture.racks())
        {
            let (columns, rows) = match form {
                Form::Rectangle(width, height) => (x..x + width, y..y + height),
                Form::Pawn => (x - PAWN..x + PAWN + 1, y - PAWN..y + PAWN + 1),
                Form::Text(_) => continue,
            };
            let [_, colour @ ..] = colour.to_be_bytes();
            for (column, row) in rows.flat_map(|row| columns.clone().map(move |it| (it, row))) {
                let is_round = matches!(form, Form::Pawn);
                if !is_round || column.abs_diff(x).pow(2) + row.abs_diff(y).pow(2) < PAWN * PAWN {
                    pixels[(row * width + column) as usize] = colour;
                }
            }
        }
        ([height as usize, width as usize], pixels.into_flattened())
    }
}

struct Picture<'a>(&'a Position);

struct Shape {
    /// A rectangle's top left corner, and the centre of all else.
    at: (u32, u32),
    colour: u32,
    form: Form,
}

enum Form {
    Rectangle(u32, u32),
    Pawn,
    Text(String),
}

fn text(at: (u32, u32), colour: u32, text: impl fmt::Display) -> Shape {
    Shape { at, colour, form: Form::Text(text.to_string()) }
}

impl Picture<'_> {
    /// The width and the height.
    fn extent(&self) -> (u32, u32) {
        let width = 2 * BORDER + u32::from(self.0.size().get()) * (SQUARE + GROOVE) - GROOVE;
        (width, width + 2 * BORDER)
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (u32, u32) {
        let row = u32::from(self.0.size().get() - 1 - square.rank());
        (BORDER + u32::from(square.file()) * (SQUARE + GROOVE), BORDER + row * (SQUARE + GROOVE))
    }

    fn board(&self) -> Vec<Shape> {
        const LENGTH: u32 = 2 * SQUARE + GROOVE;
        let (width, height) = self.extent();
        let mut shapes =
            vec![Shape { at: (0, 0), colour: FRAME, form: Form::Rectangle(width, height) }];
        for square in self.0.grid().squares() {
            let (x, y) = self.corner(square);
            shapes.push(Shape { at: (x, y), colour: TILE, form: Form::Rectangle(SQUARE, SQUARE) });
            if square.rank() == 0 {
                let file = char::from(b'a' + square.file());
                shapes.push(text((x + SQUARE / 2, y + SQUARE + BORDER / 2), LABEL, file));
            }
            if square.file() == 0 {
                shapes.push(text((BORDER / 2, y + SQUARE / 2), LABEL, square.rank() + 1));
            }
        }
        for wall in self.0.walls() {
            let (x, y) = self.corner(wall.square());
            let (at, form) = match wall.orientation() {
                Orientation::Horizontal => ((x, y - GROOVE), Form::Rectangle(LENGTH, GROOVE)),
                Orientation::Vertical => {
                    ((x + SQUARE, y - GROOVE - SQUARE), Form::Rectangle(GROOVE, LENGTH))
                }
            };
            shapes.push(Shape { at, colour: WALL, form });
        }
        for player in self.0.players() {
            let (x, y) = self.corner(self.0.pawn(player));
            let at = (x + SQUARE / 2, y + SQUARE / 2);
            shapes.push(Shape { at, colour: PAWN_COLOURS[player.index()], form: Form::Pawn });
            shapes.push(text(at, WHITE, player.number()));
        }
        shapes
    }

    fn captions(&self) -> [Shape; 2] {
        let walls: Vec<_> = self.0.players().map(|it| self.0.walls_left(it).to_string()).collect();
        let status = match self.0.winner() {
            Some(winner) => format!("{winner} has won"),
            None => format!("{} to move", self.0.turn()),
        };
        let (width, _) = self.extent();
        [
            text((width / 2, width + BORDER / 2), INK, format_args!("walls: {}", walls.join(" "))),
            text((width / 2, width + BORDER * 7 / 5), INK, status),
        ]
    }

    /// A row of bars for each player, in place of the captions. Twenty fit the smallest board.
    fn racks(&self) -> impl Iterator<Item = Shape> {
        let top = self.extent().0 - BORDER / 2;
        self.0.players().flat_map(move |player| {
            (0..self.0.walls_left(player).into()).map(move |wall: u32| Shape {
                at: (BORDER + 6 * wall, top + 12 * player.index() as u32),
                colour: PAWN_COLOURS[player.index()],
                form: Form::Rectangle(3, 10),
            })
        })
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = self.extent();
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" aria-label="{}" font-family="sans-serif" font-size="13" text-anchor="middle">"#,
            self.0
        )?;
        for Shape { at: (x, y), colour, form } in self.board().into_iter().chain(self.captions()) {
            let fill = format!(r##"fill="#{colour:06x}""##);
            match form {
                Form::Rectangle(width, height) => {
                    write!(
                        f,
                        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" {fill}/>"#
                    )
                }
                Form::Pawn => write!(f, r#"<circle cx="{x}" cy="{y}" r="{PAWN}" {fill}/>"#),
                Form::Text(text) => {
                    write!(f, r#"<text x="{x}" y="{y}" dy="0.35em" {fill}>{text}</text>"#)
                }
            }?;
        }
        f.write_str("</svg>")
    }
}
