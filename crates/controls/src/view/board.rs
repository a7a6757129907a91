use quoridor_rules::{Game, Move, Orientation, Player, Position, Square, Wall};
use quoridor_session::Colour;
use serde::Serialize;

use crate::Spot;
use crate::facing::Facing;

/// A board, already turned the way that it is to be drawn.
///
/// ```
/// # use quoridor_controls::{Controls, Screen, ShapeKind};
/// # let session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let controls = Controls::new(session, 7).with_analysis(&Default::default());
/// let Screen::Viewer(stage) = &controls.view().screen else { panic!("not the viewer") };
/// assert_eq!((stage.board.tiles.len(), stage.board.pawns.len()), (81, 2));
///
/// let cursor = stage.board.shapes.iter().find(|shape| shape.kind == ShapeKind::Cursor);
/// assert_eq!(cursor.unwrap().name, "e2");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Board {
    /// The number of squares along a side.
    pub size: u8,
    /// Whether rank 1 is at the top.
    pub is_turned: bool,
    /// The columns' letters, from the left.
    pub columns: Vec<char>,
    /// The rows' digits, from the top.
    pub rows: Vec<char>,
    /// The squares, row by row.
    pub tiles: Vec<Tile>,
    /// The pawns, in the order of the players.
    pub pawns: Vec<Pawn>,
    /// The walls that stand on the board.
    pub walls: Vec<PlacedWall>,
    /// All that is marked on the board, in the order to draw it.
    pub shapes: Vec<Shape>,
    #[serde(skip)]
    pub(crate) facing: Facing,
}

/// No more of a [`Board`] than a small picture shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Thumbnail {
    /// The number of squares along a side.
    pub size: u8,
    /// The pawns, in the order of the players.
    pub pawns: Vec<Pawn>,
    /// The walls that stand on the board.
    pub walls: Vec<PlacedWall>,
}

/// A square of a [`Board`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tile {
    /// Where it is.
    pub spot: Spot,
    /// Its name, such as `e2`.
    pub name: String,
    /// Whose finish it is. With four players a corner belongs to two.
    pub goals: Vec<Colour>,
    /// The pawn that can move here now, for a frontend that draws square by square. Each such dot is
    /// among the board's shapes too.
    pub dot: Option<Colour>,
}

/// A pawn on a [`Board`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pawn {
    /// Whose it is.
    pub colour: Colour,
    /// Its square.
    pub spot: Spot,
}

/// A wall on a [`Board`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlacedWall {
    /// Its name, such as `e3h`.
    pub name: String,
    /// The crossing at its top or left end.
    pub from: Spot,
    /// The crossing at its other end.
    pub to: Spot,
}

/// A mark on a [`Board`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Shape {
    /// What it means, and so how to draw it.
    pub kind: ShapeKind,
    /// The player whom it is about.
    pub colour: Option<Colour>,
    /// The name of its wall, or of its last square.
    pub name: String,
    /// Its squares or, for a wall, the crossings at its two ends, the top or left one first.
    pub spots: Vec<Spot>,
    /// Which of several suggestions it is, from 1 for the best.
    pub rank: Option<u8>,
}

/// What a [`Shape`] means. The kinds should differ in form, not only in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum ShapeKind {
    /// The square that a pawn has just left.
    Trail,
    /// A pawn's shortest way home, from its own square.
    Route,
    /// A square that the pawn can move to.
    Dot,
    /// The square that Confirm would move to or, in a set-up, the pawn that is picked up.
    Cursor,
    /// A good move of a pawn: its square, and the one to go to.
    SuggestedStep,
    /// A wall of the board that is pointed out, such as the last one placed.
    MarkedWall,
    /// A good place for a wall.
    SuggestedWall,
    /// The wall that Confirm would place.
    Preview,
    /// A preview that cannot be placed. A note says why.
    IllegalPreview,
}

impl Board {
    /// A position with rank 1 at the bottom.
    pub(crate) fn upright(position: &Position) -> Self {
        Self::of_position(position, Facing::upright(position))
    }

    fn of_position(position: &Position, facing: Facing) -> Self {
        let size = position.size().get();
        let spots = (0..size).flat_map(|row| (0..size).map(move |column| Spot { column, row }));
        let squares: Vec<_> = spots.filter_map(|spot| facing.square(spot)).collect();
        let top_row = squares.iter().take(size.into());
        let left_column = squares.iter().step_by(size.into());
        let Thumbnail { pawns, walls, .. } = Thumbnail::of(position, facing);
        let tile = |&square: &Square| {
            let owners = position.players().filter(|&p| position.goal(p).contains(square));
            let goals = owners.map(|player| facing.colour(player)).collect();
            Tile { spot: facing.spot(square), name: square.to_string(), goals, dot: None }
        };
        Self {
            size,
            is_turned: facing.is_turned(),
            columns: top_row.map(|square| char::from(b'a' + square.file())).collect(),
            rows: left_column.map(|square| char::from(b'1' + square.rank())).collect(),
            tiles: squares.iter().map(tile).collect(),
            pawns,
            walls,
            shapes: Vec::new(),
            facing,
        }
    }

    /// The game's position, with its last wall and its last pawn move marked. Among four players, so is
    /// the last move of each.
    pub(crate) fn of_game(game: &Game, facing: Facing) -> Self {
        let mut board = Self::of_position(game.position(), facing);
        let moves = game.moves();
        let last_wall = moves.iter().rposition(|mv| matches!(mv, Move::Wall(_)));
        let last_step = moves.iter().rposition(|mv| matches!(mv, Move::Pawn(_)));
        let players = game.start().player_count().get();
        for (ply, (before, &mv)) in game.positions().zip(moves).enumerate() {
            let is_in_last_round = players > 2 && ply + players >= moves.len();
            if !is_in_last_round && ![last_wall, last_step].contains(&Some(ply)) {
                continue;
            }
            let mover = before.turn();
            match mv {
                Move::Wall(wall) => board.mark_wall(ShapeKind::MarkedWall, wall, Some(mover)),
                Move::Pawn(_) => board.mark_squares(ShapeKind::Trail, &[before.pawn(mover)], mover),
                Move::Pass => {}
            }
        }
        board
    }

    pub(crate) fn mark_squares(&mut self, kind: ShapeKind, squares: &[Square], player: Player) {
        let colour = Some(self.facing.colour(player));
        let name = squares.last().map(Square::to_string).unwrap_or_default();
        let spots: Vec<_> = squares.iter().map(|&square| self.facing.spot(square)).collect();
        if let (ShapeKind::Dot, &[Spot { column, row }]) = (kind, &spots[..]) {
            self.tiles[usize::from(row * self.size + column)].dot = colour;
        }
        self.shapes.push(Shape { kind, colour, name, spots, rank: None });
    }

    pub(crate) fn mark_wall(&mut self, kind: ShapeKind, wall: Wall, player: Option<Player>) {
        let colour = player.map(|player| self.facing.colour(player));
        let spots = ends(wall, self.facing).into();
        self.shapes.push(Shape { kind, colour, name: wall.to_string(), spots, rank: None });
    }

    /// Points out a move of the player who is to move in `position`.
    pub(crate) fn suggest(&mut self, mv: Move, position: &Position, rank: Option<u8>) {
        let (mover, index) = (position.turn(), self.shapes.len());
        let from = position.pawn(mover);
        match mv {
            Move::Pawn(to) => self.mark_squares(ShapeKind::SuggestedStep, &[from, to], mover),
            Move::Wall(wall) => self.mark_wall(ShapeKind::SuggestedWall, wall, Some(mover)),
            Move::Pass => return,
        }
        self.shapes[index].rank = rank;
    }
}

impl Thumbnail {
    pub(crate) fn of(position: &Position, facing: Facing) -> Self {
        let pawn = |p| Pawn { colour: facing.colour(p), spot: facing.spot(position.pawn(p)) };
        let placed = |wall: Wall| {
            let [from, to] = ends(wall, facing);
            PlacedWall { name: wall.to_string(), from, to }
        };
        Self {
            size: position.size().get(),
            pawns: position.players().map(pawn).collect(),
            walls: position.walls().iter().map(placed).collect(),
        }
    }
}

/// The crossings at a wall's two ends.
fn ends(wall: Wall, facing: Facing) -> [Spot; 2] {
    let Spot { column, row } = facing.crossing(wall);
    match wall.orientation() {
        Orientation::Horizontal => [Spot::new(column - 1, row), Spot::new(column + 1, row)],
        Orientation::Vertical => [Spot::new(column, row - 1), Spot::new(column, row + 1)],
    }
}
