//! The preview of a wall, as keys, taps and a mouse move it about.

use quoridor_rules::{Direction, Orientation, Position, Wall};

use crate::facing::Facing;
use crate::{Point, Spot};

#[derive(Clone, Debug, Default)]
pub(crate) struct WallCursor {
    pub(crate) wall: Option<Wall>,
    /// Whether a tap put it there. It then stays while the mouse travels to Confirm.
    pub(crate) is_pinned: bool,
}

impl WallCursor {
    /// Shows the preview, if it is not shown yet. Walls mostly go in front of the leading opponent,
    /// so it starts there.
    pub(crate) fn appear(&mut self, position: &Position) {
        self.is_pinned = false;
        if self.wall.is_some() {
            return;
        }
        let leader = position.leading_opponent(position.turn());
        let blocking = position.route(leader).cutting_walls();
        let pawn = position.pawn(leader);
        // A free slot comes first, then one across the leader's route, then the nearest.
        let preference = |&wall: &Wall| {
            let half_squares = |pawn: u8, wall: u8| (2 * pawn).abs_diff(2 * wall + 1);
            let distance =
                half_squares(pawn.file(), wall.file()) + half_squares(pawn.rank(), wall.rank());
            (!position.open_slots().contains(wall), !blocking.contains(wall), distance)
        };
        self.wall = position.grid().slots().iter().min_by_key(preference);
    }

    pub(crate) fn rotate(&mut self) {
        self.wall = self.wall.map(Wall::rotated);
    }

    /// Moves the preview by one crossing, unless it is at the edge.
    pub(crate) fn steer(&mut self, direction: Direction, position: &Position) {
        let shifted = self.wall.and_then(|wall| {
            let square = wall.square().step(direction)?;
            Wall::new(square.file(), square.rank(), wall.orientation())
        });
        if shifted.is_some_and(|wall| position.grid().slots().contains(wall)) {
            self.wall = shifted;
        }
        self.is_pinned = false;
    }

    pub(crate) fn hover(&mut self, point: Option<Point>, facing: Facing) {
        if !self.is_pinned
            && let Some(wall) = point.and_then(|point| self.wall_near(point, facing))
        {
            self.wall = Some(wall);
        }
    }

    pub(crate) fn wall_near(&self, point: Point, facing: Facing) -> Option<Wall> {
        facing.nearest_wall(point, self.orientation())
    }

    pub(crate) fn wall_on(&self, crossing: Spot, facing: Facing) -> Option<Wall> {
        facing.wall(crossing, self.orientation())
    }

    /// Shows the wall, or turns the one that a tap has already put on that crossing.
    pub(crate) fn pin(&mut self, wall: Wall) {
        let tapped_before = self.wall.filter(|old| self.is_pinned && old.square() == wall.square());
        self.wall = Some(tapped_before.map_or(wall, Wall::rotated));
        self.is_pinned = true;
    }

    pub(crate) fn orientation(&self) -> Orientation {
        self.wall.map_or(Orientation::Horizontal, Wall::orientation)
    }
}
