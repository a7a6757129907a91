//! The board as lines of text: the rules' diagram with colours and marks, turned if need be.

use std::fmt;

use anstyle::Style;
use quoridor_controls::Figure;
use quoridor_records::Record;
use quoridor_rules::{
    Diagram, Direction, Game, Move, Orientation, Part, Player, Position, Square, SquareSet, Wall,
};
use quoridor_session::{Colour, Viewpoint};

use super::style::{FAINT, Glyphs, coloured_name, ink, paint, pawn_style};
use crate::output::count;

/// The parts at the start of a diagram's line that are not the board: a label and a gap.
const MARGIN: usize = 2;

/// A board to print, without a final line break.
pub(crate) struct Board {
    position: Position,
    viewpoint: Viewpoint,
    /// Whether rank 1 is at the top.
    is_turned: bool,
    /// Who is to move, if the players are listed above the board and the game goes on.
    turn: Option<Player>,
    /// Walls to draw heavier, in the colour of who placed them if that is known.
    marked: Vec<(Option<Player>, Wall)>,
    /// The squares that the pawn can move to.
    dots: SquareSet,
    detail: Detail,
    glyphs: Glyphs,
}

/// How much is shown. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Bare,
    Walls,
    Steps,
    Routes,
}

impl Board {
    pub(crate) fn of_game(game: &Game) -> Self {
        let position = game.position();
        Self {
            turn: position.winner().is_none().then(|| position.turn()),
            marked: game.last_wall().map(|(by, wall)| (Some(by), wall)).into_iter().collect(),
            dots: position.pawn_moves(),
            detail: Detail::Steps,
            ..Self::bare(position)
        }
    }

    /// The end of a record's game, in the colours that its players had.
    pub(crate) fn of_record(record: &Record) -> Self {
        let viewpoint = Viewpoint::of_record(record);
        Self { viewpoint, is_turned: viewpoint.is_turned(), ..Self::of_game(record.game()) }
    }

    /// The board of a game that is being played or studied.
    pub(super) fn of_view(game: &Game, viewpoint: Viewpoint, is_turned: bool, hints: bool) -> Self {
        let detail = if hints { Detail::Routes } else { Detail::Walls };
        Self { viewpoint, is_turned, detail, ..Self::of_game(game) }
    }

    /// The same board with nobody to move.
    pub(super) fn at_rest(self) -> Self {
        Self { turn: None, dots: SquareSet::EMPTY, ..self }
    }

    pub(super) fn of_figure(figure: &Figure) -> Self {
        let mut board = Self::bare(&figure.position);
        for &mark in &figure.marks {
            match mark {
                Move::Pawn(square) => board.dots.insert(square),
                Move::Wall(wall) => board.marked.push((None, wall)),
                Move::Pass => {}
            }
        }
        board
    }

    fn bare(position: &Position) -> Self {
        Self {
            position: *position,
            viewpoint: Viewpoint::default(),
            is_turned: false,
            turn: None,
            marked: Vec::new(),
            dots: SquareSet::EMPTY,
            detail: Detail::Bare,
            glyphs: Glyphs::for_stdout(),
        }
    }

    fn colour(&self, player: Player) -> Colour {
        self.viewpoint.colour(player)
    }

    /// The players, two to a line, with a pointer at the one to move.
    fn header(&self) -> Vec<String> {
        let entry = |player| {
            let pointer = if self.turn == Some(player) { '>' } else { ' ' };
            let walls = count(self.position.walls_left(player).into(), "wall");
            let steps = count(self.position.steps_to_go(player).into(), "step");
            let colour = self.colour(player);
            let text = if self.detail >= Detail::Steps {
                format!("{:34}", format!("{colour}: {walls}, {steps} to go"))
            } else {
                format!("{:19}", format!("{colour}: {walls}"))
            };
            let padding = &text[text.trim_end().len()..];
            let style = if self.turn == Some(player) { ink(colour).bold() } else { ink(colour) };
            format!("{pointer} {}{padding}", paint(style, text.trim_end()))
        };
        let entries: Vec<_> = self.position.players().map(entry).collect();
        entries.chunks(2).map(<[String]>::concat).collect()
    }

    fn rows(&self) -> Vec<String> {
        let mut lines = Diagram::new(&self.position).lines();
        let letters_line = lines.len() - 1;
        if self.is_turned {
            lines[..letters_line].reverse();
            for line in &mut lines {
                line[MARGIN..].reverse();
            }
        }
        let row = |line: &Vec<_>| line.iter().map(|&(part, text)| self.part(part, text)).collect();
        let mut rows: Vec<String> = lines.iter().map(row).collect();
        for (row, note) in self.notes(letters_line) {
            rows[row].extend(["   ", &note]);
        }
        rows.iter().map(|row| format!("  {row}")).collect()
    }

    /// Words for the right of some of the board's rows, which say what colour alone would.
    fn notes(&self, rows: usize) -> Vec<(usize, String)> {
        let mut notes = Vec::new();
        if self.position.player_count().get() == 2 {
            for player in self.position.players() {
                let top = (self.position.goal_side(player) == Direction::North) != self.is_turned;
                let colour = self.colour(player);
                let note = paint(ink(colour), format_args!("{colour}'s goal"));
                notes.push((if top { 0 } else { rows - 1 }, note));
            }
        }
        if let [(Some(by), wall)] = self.marked[..] {
            let by = coloured_name(self.colour(by));
            notes.push((rows / 2, format!("last wall: {wall}, by {by}")));
        }
        notes
    }

    fn part(&self, part: Part, text: &str) -> String {
        match part {
            Part::Pawn(player) => {
                let colour = self.colour(player);
                paint(pawn_style(colour), format_args!("({})", initial(colour)))
            }
            Part::Square(square) => {
                let (style, glyph) = self.square(square);
                format!(" {} ", paint(style, glyph))
            }
            Part::Wall(wall) => {
                let (style, glyphs) = match self.marked.iter().find(|mark| mark.1 == wall) {
                    Some(&(by, _)) => {
                        let style = by.map_or(Style::new(), |by| ink(self.colour(by)));
                        (style.bold(), self.glyphs.marked_wall)
                    }
                    None => (Style::new(), self.glyphs.wall),
                };
                let glyph = glyphs[usize::from(wall.orientation() == Orientation::Vertical)];
                paint(style, glyph.to_string().repeat(text.len()))
            }
            _ => text.to_owned(),
        }
    }

    fn square(&self, square: Square) -> (Style, char) {
        let position = &self.position;
        let on_route = |&player: &Player| {
            self.detail >= Detail::Routes && position.route(player).squares().contains(square)
        };
        let has_goal = |&player: &Player| position.goal(player).contains(square);
        if self.dots.contains(square) {
            (ink(self.colour(position.turn())), self.glyphs.dot)
        } else if let Some(player) = self.turn.into_iter().chain(position.players()).find(on_route)
        {
            (ink(self.colour(player)), initial(self.colour(player)).to_ascii_lowercase())
        } else if let Some(player) = position.players().find(has_goal) {
            (ink(self.colour(player)), self.glyphs.goal)
        } else {
            (FAINT, self.glyphs.square)
        }
    }
}

fn initial(colour: Colour) -> char {
    char::from(colour.name().as_bytes()[0])
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = if self.detail >= Detail::Walls { self.header() } else { Vec::new() };
        let lines = [header, self.rows()].concat();
        f.write_str(&lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"))
    }
}
