//! A person's turn: the mode, the cursor and the wall preview.

use quoridor_rules::{Direction, Move, Orientation, Position, Square, Wall};
use quoridor_session::Table;

use crate::facing::Facing;
use crate::{Mode, Point, Spot};

#[derive(Debug)]
pub(super) struct Turn {
    pub(super) position: Position,
    pub(super) facing: Facing,
    pub(super) mode: Mode,
    /// Always a square that the pawn can reach; `None` if there is none.
    pub(super) cursor: Option<Square>,
    /// Always there in Wall mode. In Move mode, a legal wall under the mouse.
    pub(super) preview: Option<Wall>,
    /// Whether a tap put the preview there. The mouse can then travel to Confirm without it.
    pub(super) pinned: bool,
    /// The wall along the groove that a mouse is over, legal or not.
    pub(super) hovered: Option<Wall>,
}

impl Turn {
    /// Move mode, with the cursor on the best step.
    pub(super) fn new(table: &Table) -> Self {
        let position = *table.position();
        let mover = position.turn();
        let pawn = position.pawn(mover);
        let ahead = pawn.step(position.goal_side(mover));
        let merit =
            |&to: &Square| (position.after(to.into()).steps_to_go(mover), Some(to) != ahead);
        let cursor = position.pawn_moves().iter().min_by_key(merit);
        let facing = Facing::of(table);
        Self {
            position,
            facing,
            mode: Mode::Move,
            cursor,
            preview: None,
            pinned: false,
            hovered: None,
        }
    }

    pub(super) fn has_walls(&self) -> bool {
        self.position.walls_left(self.position.turn()) > 0
    }

    /// The move that Confirm would try.
    pub(super) fn choice(&self) -> Option<Move> {
        match self.mode {
            _ if self.position.check(Move::Pass).is_ok() => Some(Move::Pass),
            Mode::Move => self.cursor.map(Move::Pawn),
            Mode::Wall => self.preview.map(Move::Wall),
        }
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            (self.mode, self.pinned) = (mode, false);
            self.preview = match mode {
                Mode::Move => None,
                Mode::Wall => self.preview.or_else(|| self.first_preview()),
            };
        }
    }

    pub(super) fn rotate(&mut self) {
        if let Some(wall) = self.preview {
            (self.mode, self.preview) = (Mode::Wall, Some(wall.rotated()));
        }
    }

    /// Moves the cursor or the preview. If the pawn cannot go that way, gives the square it faces.
    pub(super) fn steer(&mut self, direction: Direction) -> Option<Square> {
        if self.mode == Mode::Wall {
            self.preview = self.preview.map(|wall| self.shifted(wall, direction).unwrap_or(wall));
            self.pinned = false;
            return None;
        }
        self.preview = None;
        self.hovered = None;
        let pawn = self.position.pawn(self.position.turn());
        let reachable = self.position.pawn_moves().iter();
        let that_way: Vec<_> = reachable.filter(|&to| lies_towards(pawn, to, direction)).collect();
        let cursor = self.cursor.unwrap_or(pawn);
        // Beside a pawn that cannot be jumped, one arrow has two squares and takes them in turn.
        let next = match that_way.iter().position(|&to| to == cursor) {
            Some(index) => that_way.get((index + 1) % that_way.len()),
            None => that_way.iter().min_by_key(|&&to| distance(cursor, to)),
        };
        self.cursor = next.copied().or(self.cursor);
        pawn.step(direction).filter(|_| next.is_none())
    }

    pub(super) fn hover(&mut self, point: Option<Point>) {
        let wall = point.and_then(|point| self.wall_near(point));
        let in_groove = point.is_some_and(|point| self.facing.in_groove(point));
        self.hovered = wall.filter(|_| in_groove);
        match self.mode {
            Mode::Wall if self.pinned => {}
            Mode::Wall => self.preview = wall.or(self.preview),
            Mode::Move => {
                self.preview = self.hovered.filter(|&wall| self.is_legal(wall));
                let square = point.and_then(|point| self.facing.nearest_square(point));
                let reachable =
                    |&to: &Square| !in_groove && self.position.pawn_moves().contains(to);
                self.cursor = square.filter(reachable).or(self.cursor);
            }
        }
    }

    /// Whether a tap there is about a wall. In Move mode only a mouse's click in a groove is, since
    /// a finger in a groove has just missed its square.
    pub(super) fn is_about_wall(&self, point: Point) -> bool {
        let crossing = self.wall_near(point).map(Wall::square);
        let is_hovered = self.hovered.is_some_and(|wall| Some(wall.square()) == crossing);
        self.mode == Mode::Wall || (is_hovered && self.facing.in_groove(point))
    }

    pub(super) fn tap_wall(&mut self, point: Point) {
        if let Some(wall) = self.wall_near(point) {
            self.pin(wall);
        }
    }

    pub(super) fn tap_crossing(&mut self, crossing: Spot) {
        if let Some(wall) = self.facing.wall(crossing, self.orientation()) {
            self.pin(wall);
        }
    }

    pub(super) fn is_legal(&self, wall: Wall) -> bool {
        self.position.legal_walls().contains(wall)
    }

    /// Shows the wall, or turns the one that a tap has already put on that crossing.
    fn pin(&mut self, wall: Wall) {
        let tapped_before = self.preview.filter(|old| self.pinned && old.square() == wall.square());
        self.preview = Some(tapped_before.map_or(wall, Wall::rotated));
        (self.mode, self.pinned) = (Mode::Wall, true);
    }

    fn wall_near(&self, point: Point) -> Option<Wall> {
        self.facing.nearest_wall(point, self.orientation())
    }

    fn orientation(&self) -> Orientation {
        self.preview.map_or(Orientation::Horizontal, Wall::orientation)
    }

    fn shifted(&self, wall: Wall, direction: Direction) -> Option<Wall> {
        let square = wall.square().step(direction)?;
        let shifted = Wall::new(square.file(), square.rank(), wall.orientation())?;
        self.position.grid().slots().contains(shifted).then_some(shifted)
    }

    /// Walls mostly go in front of the leading opponent, so the preview starts there.
    fn first_preview(&self) -> Option<Wall> {
        let position = &self.position;
        let leader = position.leading_opponent(position.turn());
        let across = position.route(leader).cutting_walls();
        let pawn = position.pawn(leader);
        let merit = |&wall: &Wall| {
            let gap = |pawn: u8, wall: u8| (2 * pawn).abs_diff(2 * wall + 1);
            let away = gap(pawn.file(), wall.file()) + gap(pawn.rank(), wall.rank());
            (!self.is_legal(wall), !across.contains(wall), away)
        };
        position.grid().slots().iter().min_by_key(merit)
    }
}

fn lies_towards(from: Square, to: Square, direction: Direction) -> bool {
    match direction {
        Direction::North => to.rank() > from.rank(),
        Direction::South => to.rank() < from.rank(),
        Direction::East => to.file() > from.file(),
        Direction::West => to.file() < from.file(),
    }
}

fn distance(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank())
}
