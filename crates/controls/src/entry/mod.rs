//! Entering one move by keys, taps, a mouse or typing. It needs only a position and a facing.

mod scene;
mod turn;
mod wall_cursor;

use quoridor_records::{MoveError, read_move};
use quoridor_rules::{Direction, Move, Position, Square, SquareSet, Wall};

pub(crate) use self::scene::{idle_buttons, mode_buttons};
pub(crate) use self::turn::Turn;
pub(crate) use self::wall_cursor::WallCursor;
use crate::effect::Effect;
use crate::facing::Facing;
use crate::{Action, Input, Mode, Piece, Point, words};

/// The mode, the cursor and the wall preview of a person who is choosing a move.
#[derive(Clone, Debug)]
pub(crate) struct MoveEntry {
    position: Position,
    facing: Facing,
    mode: Mode,
    /// Always a square that the pawn can reach; `None` if there is none.
    cursor: Option<Square>,
    /// Always a wall in Wall mode. In Move mode, a legal wall under the mouse.
    preview: WallCursor,
    /// The wall along the groove that a mouse is over, legal or not.
    hovered: Option<Wall>,
}

impl MoveEntry {
    /// Move mode, with the cursor straight ahead where the pawn can go there. Where it starts says
    /// nothing about which way is the shortest. There is no entry once a pawn is home.
    pub(crate) fn new(position: Position, facing: Facing) -> Option<Self> {
        if position.winner().is_some() {
            return None;
        }
        let cursor = most_direct(&position, position.pawn_moves());
        let preview = WallCursor::default();
        Some(Self { position, facing, mode: Mode::Move, cursor, preview, hovered: None })
    }

    /// Puts the cursor on the best step, as a hint.
    pub(crate) fn aim_at_best_step(&mut self) {
        self.cursor = most_direct(&self.position, self.position.shortest_steps());
    }

    /// Puts the cursor or the preview on that legal move.
    pub(crate) fn aim_at(&mut self, mv: Move) {
        match mv {
            Move::Pawn(square) => self.cursor = Some(square),
            Move::Wall(wall) => {
                self.preview.pin(wall);
                self.mode = Mode::Wall;
            }
            Move::Pass => {}
        }
    }

    pub(crate) const fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        if let Some(direction) = self.facing.direction(action) {
            return self.steer(direction);
        }
        match action {
            Action::SetMode(Mode::Wall) | Action::Rotate if !self.has_walls() => {
                return self.no_walls();
            }
            Action::SetMode(mode) => self.set_mode(mode),
            Action::Back => self.set_mode(Mode::Move),
            Action::Rotate if self.preview.wall.is_some() => {
                self.mode = Mode::Wall;
                self.preview.rotate();
            }
            Action::Rotate => {}
            Action::Confirm => return self.submit(self.choice()),
            Action::PlaceWall => {
                return self.submit(self.preview.wall.or(self.hovered).map(Move::Wall));
            }
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    /// Takes a tap, a click or the mouse's travel.
    pub(crate) fn handle_pointer(&mut self, input: &Input) -> Effect {
        let wall = match *input {
            Input::Hover(point) => {
                self.hover(point);
                return Effect::Handled;
            }
            Input::Drag(piece, point) => return self.drag(piece, Some(point), false),
            Input::Drop(piece, point) => return self.drag(piece, point, true),
            Input::Tap(point) if !self.aims_at_wall(point) => {
                return self.tap_square(self.facing.square_under(point));
            }
            Input::TapSquare(spot) if self.mode == Mode::Move => {
                return self.tap_square(self.facing.square(spot));
            }
            Input::Tap(_) | Input::TapCrossing(_) if !self.has_walls() => return self.no_walls(),
            Input::Tap(point) => self.preview.wall_near(point, self.facing),
            Input::TapCrossing(spot) => self.preview.wall_on(spot, self.facing),
            _ => return Effect::Ignored,
        };
        if let Some(wall) = wall {
            self.preview.pin(wall);
            self.mode = Mode::Wall;
        }
        Effect::Handled
    }

    /// Takes a typed move.
    pub(crate) fn handle_typed(&self, text: &str) -> Effect {
        let reason = match read_move(text, &self.position) {
            Ok(mv) => return self.submit(Some(mv)),
            Err(MoveError::Illegal(why)) => self.facing.explain(why),
            Err(why) => why.to_string(),
        };
        Effect::Refuse(format!("Not {text}: {reason}."))
    }

    /// People tap their pawn to pick it up, which is no move and no error.
    fn tap_square(&self, square: Option<Square>) -> Effect {
        let pawn = self.position.pawn(self.position.turn());
        self.submit(square.filter(|&square| square != pawn).map(Move::Pawn))
    }

    /// A dragged wall keeps the way that it lies, so that it does not spin as it crosses the grooves.
    fn drag(&mut self, piece: Piece, point: Option<Point>, is_dropped: bool) -> Effect {
        if piece == Piece::Pawn {
            let square = point.and_then(|point| self.facing.nearest_square(point));
            let dot = square.filter(|&to| self.position.pawn_moves().contains(to));
            self.preview = WallCursor::default();
            self.mode = Mode::Move;
            return self.submit(dot.filter(|_| is_dropped).map(Move::Pawn));
        }
        if !self.has_walls() {
            return if is_dropped { self.no_walls() } else { Effect::Handled };
        }
        let wall = point.and_then(|point| self.facing.wall_at(point, self.preview.orientation()));
        self.preview = WallCursor { wall, is_pinned: is_dropped && wall.is_some() };
        self.mode = if wall.is_some() { Mode::Wall } else { Mode::Move };
        Effect::Handled
    }

    fn has_walls(&self) -> bool {
        self.position.walls_left(self.position.turn()) > 0
    }

    /// The move that Confirm would try.
    pub(crate) fn choice(&self) -> Option<Move> {
        match self.mode {
            _ if self.position.check(Move::Pass).is_ok() => Some(Move::Pass),
            Mode::Move => self.cursor.map(Move::Pawn),
            Mode::Wall => self.preview.wall.map(Move::Wall),
        }
    }

    /// Enters the move if it is legal, and otherwise says why it is not.
    fn submit(&self, mv: Option<Move>) -> Effect {
        let Some(mv) = mv else { return Effect::Handled };
        self.refusal(mv).map_or(Effect::Play(mv), Effect::Refuse)
    }

    /// Why the move is illegal, if it is.
    fn refusal(&self, mv: Move) -> Option<String> {
        let why = self.position.check(mv).err()?;
        Some(format!("Not {mv}: {}.", self.facing.explain(why)))
    }

    fn no_walls(&self) -> Effect {
        Effect::Refuse(words::no_walls(self.facing.colour(self.position.turn())))
    }

    fn set_mode(&mut self, mode: Mode) {
        match mode {
            _ if mode == self.mode => {}
            Mode::Move => self.preview = WallCursor::default(),
            Mode::Wall => self.preview.appear(&self.position),
        }
        self.mode = mode;
    }

    /// Moves the cursor or the preview, or says why the pawn cannot go that way.
    fn steer(&mut self, direction: Direction) -> Effect {
        if self.mode == Mode::Wall {
            self.preview.steer(direction, &self.position);
            return Effect::Handled;
        }
        self.preview.wall = None;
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
        if let Some(&next) = next {
            self.cursor = Some(next);
            return Effect::Handled;
        }
        let why = pawn.step(direction).and_then(|square| self.refusal(square.into()));
        why.map_or(Effect::Handled, Effect::Refuse)
    }

    fn hover(&mut self, point: Option<Point>) {
        let wall = point.and_then(|point| self.preview.wall_near(point, self.facing));
        let in_groove = point.is_some_and(|point| self.facing.in_groove(point));
        self.hovered = wall.filter(|_| in_groove);
        if self.mode == Mode::Wall {
            return self.preview.hover(point, self.facing);
        }
        self.preview.wall = self.hovered.filter(|&wall| self.position.legal_walls().contains(wall));
        let square = point.and_then(|point| self.facing.square_under(point));
        let reachable = |&to: &Square| self.position.pawn_moves().contains(to);
        self.cursor = square.filter(reachable).or(self.cursor);
    }

    /// Whether a tap there aims at a wall. In Move mode only a mouse's click in a groove does. A
    /// finger there may have meant a square or a wall, so its tap does nothing.
    fn aims_at_wall(&self, point: Point) -> bool {
        let crossing = self.preview.wall_near(point, self.facing).map(Wall::square);
        let is_hovered = self.hovered.is_some_and(|wall| Some(wall.square()) == crossing);
        self.mode == Mode::Wall || (is_hovered && self.facing.in_groove(point))
    }
}

/// Of those squares, the one that lies most directly towards the mover's goal.
fn most_direct(position: &Position, squares: SquareSet) -> Option<Square> {
    let pawn = position.pawn(position.turn());
    let goal = position.goal_side(position.turn());
    squares.iter().min_by_key(|&to| {
        let is_straight = to.file() == pawn.file() || to.rank() == pawn.rank();
        (!lies_towards(pawn, to, goal), lies_towards(pawn, to, goal.opposite()), !is_straight)
    })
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
