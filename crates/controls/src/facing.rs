//! How the board lies on the screen: from the rules' names to drawn spots, and back.

use quoridor_rules::{Direction, IllegalMove, Orientation, Player, Position, Square, Wall};
use quoridor_session::{Colour, Viewpoint};
use serde::{Deserialize, Serialize};

use crate::{Action, Point, Spot};

/// How far from the middle of a groove a point is still in it, in squares.
const GROOVE: f32 = 0.15;
/// How far outside the board a tap still counts, in squares.
const RIM: f32 = 0.3;

/// A viewpoint on a board of some size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Facing {
    size: u8,
    viewpoint: Viewpoint,
    /// Whether the person has turned the board round from there. That changes no colour.
    is_flipped: bool,
}

impl Facing {
    pub(crate) fn new(position: &Position, viewpoint: Viewpoint) -> Self {
        // Which seats the device moves makes no difference to the picture.
        let viewpoint = Viewpoint::of_player(position, blue(viewpoint));
        Self { size: position.size().get(), viewpoint, is_flipped: false }
    }

    /// Rank 1 at the bottom.
    pub(crate) fn upright(position: &Position) -> Self {
        Self::new(position, Viewpoint::default())
    }

    pub(crate) fn fits(self, position: &Position) -> bool {
        self.size == position.size().get()
    }

    pub(crate) fn viewpoint(self) -> Viewpoint {
        self.viewpoint
    }

    pub(crate) fn flipped(self) -> Self {
        Self { is_flipped: !self.is_flipped, ..self }
    }

    /// Whether rank 1 is at the top.
    pub(crate) fn is_turned(self) -> bool {
        self.viewpoint.is_turned() != self.is_flipped
    }

    /// The player of two who is Blue.
    pub(crate) fn blue(self) -> Player {
        blue(self.viewpoint)
    }

    /// Why a move is illegal, with players called by their colours.
    pub(crate) fn explain(self, why: IllegalMove) -> String {
        self.viewpoint.explain(why)
    }

    pub(crate) fn colour(self, player: Player) -> Colour {
        self.viewpoint.colour(player)
    }

    pub(crate) fn spot(self, square: Square) -> Spot {
        let (column, row) = self.flip(square.file(), square.rank(), self.size - 1);
        Spot { column, row }
    }

    pub(crate) fn square(self, spot: Spot) -> Option<Square> {
        if spot.column >= self.size || spot.row >= self.size {
            return None;
        }
        let (file, rank) = self.flip(spot.column, spot.row, self.size - 1);
        Square::new(file, rank)
    }

    /// The crossing under the wall's middle.
    pub(crate) fn crossing(self, wall: Wall) -> Spot {
        let (column, row) = self.flip(wall.file() + 1, wall.rank() + 1, self.size);
        Spot { column, row }
    }

    pub(crate) fn wall(self, crossing: Spot, orientation: Orientation) -> Option<Wall> {
        let inner = 1..self.size;
        if !inner.contains(&crossing.column) || !inner.contains(&crossing.row) {
            return None;
        }
        let (file, rank) = self.flip(crossing.column, crossing.row, self.size);
        Wall::new(file - 1, rank - 1, orientation)
    }

    /// The way in which an arrow points on the board.
    pub(crate) fn direction(self, arrow: Action) -> Option<Direction> {
        let upright = match arrow {
            Action::Up => Direction::North,
            Action::Right => Direction::East,
            Action::Down => Direction::South,
            Action::Left => Direction::West,
            _ => return None,
        };
        Some(if self.is_turned() { upright.opposite() } else { upright })
    }

    pub(crate) fn nearest_square(self, point: Point) -> Option<Square> {
        let index = |at: f32| (at as u8).min(self.size - 1);
        self.square(Spot::new(index(point.x), index(point.y))).filter(|_| self.covers(point))
    }

    /// The square that the point lies on, if it is neither in a groove nor beside the board.
    pub(crate) fn square_under(self, point: Point) -> Option<Square> {
        let is_inside = |at: f32| (0.0..=f32::from(self.size)).contains(&at);
        let is_on_square = is_inside(point.x) && is_inside(point.y) && !self.in_groove(point);
        self.nearest_square(point).filter(|_| is_on_square)
    }

    /// The wall on the nearest crossing: along the point's groove, or else lying as `otherwise`.
    pub(crate) fn nearest_wall(self, point: Point, otherwise: Orientation) -> Option<Wall> {
        let orientation = match self.grooves(point) {
            (true, false) => Orientation::Vertical,
            (false, true) => Orientation::Horizontal,
            _ => otherwise,
        };
        self.wall_at(point, orientation)
    }

    /// The wall on the nearest crossing, unless the point lies beside the board.
    pub(crate) fn wall_at(self, point: Point, orientation: Orientation) -> Option<Wall> {
        let index = |at: f32| (at.round() as u8).clamp(1, self.size - 1);
        let crossing = Spot::new(index(point.x), index(point.y));
        self.wall(crossing, orientation).filter(|_| self.covers(point))
    }

    pub(crate) fn in_groove(self, point: Point) -> bool {
        self.grooves(point) != (false, false)
    }

    /// Whether the point lies in a vertical groove, and in a horizontal one.
    fn grooves(self, point: Point) -> (bool, bool) {
        let inner = 1.0..f32::from(self.size);
        let in_one = |at: f32| (at - at.round()).abs() <= GROOVE && inner.contains(&at.round());
        (in_one(point.x), in_one(point.y))
    }

    fn covers(self, point: Point) -> bool {
        let range = -RIM..=f32::from(self.size) + RIM;
        range.contains(&point.x) && range.contains(&point.y)
    }

    /// Turns a file and a rank into a column and a row, or back. Ranks count up and rows down, so
    /// one axis is always mirrored. `last` is the highest number on an axis.
    fn flip(self, across: u8, along: u8, last: u8) -> (u8, u8) {
        if self.is_turned() { (last - across, along) } else { (across, last - along) }
    }
}

fn blue(viewpoint: Viewpoint) -> Player {
    if viewpoint.is_turned() { Player::Two } else { Player::One }
}
