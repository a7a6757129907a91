use quoridor_rules::{Game, Move, Orientation, Position, Square, Wall};
use quoridor_session::Colour;
use serde::Serialize;

use crate::Spot;
use crate::facing::Facing;

/// A board, already turned the way that it is to be drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Board {
    /// The number of squares along a side.
    pub size: u8,
    /// The columns' letters, from the left.
    pub columns: Vec<char>,
    /// The rows' digits, from the top.
    pub rows: Vec<char>,
    /// The squares, row by row.
    pub tiles: Vec<Tile>,
    /// The pawns, in the order of the players.
    pub pawns: Vec<Pawn>,
    /// The walls in the order to draw them, so with any preview last.
    pub fences: Vec<Fence>,
    /// With hints on, each pawn's shortest route, as it would be after a legal preview.
    pub routes: Vec<Route>,
}

/// A square of a [`Board`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// Where it is.
    pub spot: Spot,
    /// Its name, such as `e2`.
    pub name: String,
    /// Whose finish it is. With four players a corner belongs to two.
    pub goals: Vec<Colour>,
    /// The pawn that can go here now or, in a review, should have.
    pub dot: Option<Colour>,
    /// Whether the cursor is on it.
    pub cursor: bool,
    /// The pawn that left it in the last pawn move.
    pub trail: Option<Colour>,
}

/// A pawn on a [`Board`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pawn {
    /// Whose it is.
    pub colour: Colour,
    /// Its square.
    pub spot: Spot,
}

/// A wall on a [`Board`], or the preview of one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fence {
    /// Its name, such as `e3h`.
    pub name: String,
    /// The crossing at its top or left end.
    pub from: Spot,
    /// The crossing at its other end.
    pub to: Spot,
    /// How to draw it.
    pub kind: FenceKind,
    /// Who placed the last wall, or would place the preview.
    pub colour: Option<Colour>,
}

/// What a [`Fence`] is. The kinds should differ in shape, not only in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum FenceKind {
    /// A wall.
    Placed,
    /// The last wall placed, or one that a figure points out.
    Marked,
    /// A wall that could be placed or, in a review, should have been.
    Preview,
    /// A preview that cannot be placed. A note says why.
    Illegal,
}

/// A pawn's shortest way home.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// Whose it is.
    pub colour: Colour,
    /// Its squares, from the pawn's own.
    pub spots: Vec<Spot>,
}

impl Board {
    pub(crate) fn of_position(position: &Position, facing: Facing) -> Self {
        let size = position.size().get();
        let spots = (0..size).flat_map(|row| (0..size).map(move |column| Spot { column, row }));
        let squares: Vec<_> = spots.filter_map(|spot| facing.square(spot)).collect();
        let top_row = squares.iter().take(size.into());
        let left_column = squares.iter().step_by(size.into());
        let pawn = |p| Pawn { colour: facing.colour(p), spot: facing.spot(position.pawn(p)) };
        let fence = |wall| Fence::new(wall, FenceKind::Placed, None, facing);
        Self {
            size,
            columns: top_row.map(|square| char::from(b'a' + square.file())).collect(),
            rows: left_column.map(|square| char::from(b'1' + square.rank())).collect(),
            tiles: squares.iter().map(|&square| Tile::new(square, position, facing)).collect(),
            pawns: position.players().map(pawn).collect(),
            fences: position.walls().iter().map(fence).collect(),
            routes: Vec::new(),
        }
    }

    /// The game's position, with its last wall and its last pawn move marked.
    pub(crate) fn of_game(game: &Game, facing: Facing) -> Self {
        let mut board = Self::of_position(game.position(), facing);
        if let Some((player, wall)) = game.last_wall() {
            board.add_fence(wall, FenceKind::Marked, Some(facing.colour(player)), facing);
        }
        let plies = game.positions().zip(game.moves());
        if let Some((before, _)) = plies.filter(|(_, mv)| matches!(mv, Move::Pawn(_))).last() {
            let mover = before.turn();
            board.tile_mut(before.pawn(mover), facing).trail = Some(facing.colour(mover));
        }
        board
    }

    /// Adds a wall on top. A mark takes the place of the wall that it marks.
    pub(crate) fn add_fence(
        &mut self,
        wall: Wall,
        kind: FenceKind,
        colour: Option<Colour>,
        facing: Facing,
    ) {
        let fence = Fence::new(wall, kind, colour, facing);
        self.fences.retain(|other| kind != FenceKind::Marked || other.name != fence.name);
        self.fences.push(fence);
    }

    pub(crate) fn add_routes(&mut self, position: &Position, facing: Facing) {
        self.routes.extend(position.players().map(|player| Route {
            colour: facing.colour(player),
            spots: position.route(player).path().map(|square| facing.spot(square)).collect(),
        }));
    }

    pub(crate) fn tile_mut(&mut self, square: Square, facing: Facing) -> &mut Tile {
        let Spot { column, row } = facing.spot(square);
        &mut self.tiles[usize::from(row * self.size + column)]
    }
}

impl Tile {
    fn new(square: Square, position: &Position, facing: Facing) -> Self {
        let runners = position.players().filter(|&player| position.goal(player).contains(square));
        Self {
            spot: facing.spot(square),
            name: square.to_string(),
            goals: runners.map(|player| facing.colour(player)).collect(),
            dot: None,
            cursor: false,
            trail: None,
        }
    }
}

impl Fence {
    fn new(wall: Wall, kind: FenceKind, colour: Option<Colour>, facing: Facing) -> Self {
        let Spot { column, row } = facing.crossing(wall);
        let (from, to) = match wall.orientation() {
            Orientation::Horizontal => (Spot::new(column - 1, row), Spot::new(column + 1, row)),
            Orientation::Vertical => (Spot::new(column, row - 1), Spot::new(column, row + 1)),
        };
        Self { name: wall.to_string(), from, to, kind, colour }
    }
}
