//! Setting up a position piece by piece. A change that the rules forbid is refused with its reason,
//! so the board always shows a possible position.

mod scene;

use quoridor_rules::{
    Direction, Game, Move, Player, Position, PositionBuilder, PositionError, Setup, Size, Square,
    Wall,
};
use serde::{Deserialize, Serialize};

use crate::effect::{Destination, Effect};
use crate::entry::WallCursor;
use crate::facing::Facing;
use crate::{Action, Input, Mode};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Editor {
    position: Position,
    facing: Facing,
    /// Whether taps and arrows are about a pawn or a wall.
    #[serde(skip)]
    mode: Mode,
    /// The pawn that is picked up.
    pawn: Player,
    #[serde(skip)]
    preview: WallCursor,
    #[serde(skip)]
    aim: Aim,
    /// Whether the person has said how many walls anyone holds. Those numbers then stay as they are.
    has_entered_hands: bool,
    /// What was on the board before each change, the latest last.
    earlier: Vec<(Position, Facing)>,
}

/// How the preview came to be where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Aim {
    /// It has appeared there, or followed a mouse.
    #[default]
    Offered,
    /// The person has put it there.
    Chosen,
    /// Its wall has just been placed or removed. Until it is aimed anew, a second press does nothing.
    Spent,
}

impl Editor {
    pub(crate) fn new(position: Position, facing: Facing) -> Self {
        Self {
            position,
            facing,
            mode: Mode::Move,
            pawn: position.turn(),
            preview: WallCursor::default(),
            aim: Aim::Offered,
            has_entered_hands: false,
            earlier: Vec::new(),
        }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn facing(&self) -> Facing {
        self.facing
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        let players = self.position.player_count();
        match (action, self.mode, self.facing.direction(action)) {
            (_, Mode::Move, Some(direction)) => return self.slide_pawn(direction),
            (_, Mode::Wall, Some(direction)) => {
                self.preview.steer(direction, &self.position);
                self.aim = Aim::Chosen;
            }
            (Action::SetMode(Mode::Wall), ..) => {
                self.mode = Mode::Wall;
                self.preview.appear(&self.position);
            }
            (Action::SetMode(Mode::Move), ..) | (Action::Back, Mode::Wall, _) => {
                self.mode = Mode::Move;
                self.aim = Aim::Offered;
            }
            (Action::Back, ..) => return self.leave(),
            (Action::Rotate, Mode::Wall, _) => {
                self.preview.rotate();
                self.aim = Aim::Chosen;
            }
            (Action::Confirm | Action::PlaceWall, Mode::Wall, _) => {
                let wall = self.preview.wall.filter(|_| self.aim != Aim::Spent);
                return wall.map_or(Effect::Handled, |wall| self.toggle_wall(wall));
            }
            (Action::NextPawn, ..) | (Action::Confirm, Mode::Move, _) => {
                self.pawn = self.pawn.next(players);
            }
            (Action::NextTurn, ..) => {
                self.change_to(self.position.with_turn(self.position.turn().next(players)));
            }
            (Action::Less(side), ..) => return self.change_walls_left(side, -1),
            (Action::More(side), ..) => return self.change_walls_left(side, 1),
            (Action::Clear, ..) => self.clear(self.position.size()),
            (Action::Undo, ..) => {
                if let Some((position, facing)) = self.earlier.pop() {
                    self.begin_again(position, facing);
                }
            }
            (Action::NextSize, ..) => {
                let smaller =
                    Size::ALL.iter().rev().find(|size| size.get() < self.position.size().get());
                self.clear(smaller.copied().unwrap_or(Size::STANDARD));
            }
            (Action::Analyse, ..) => return self.finish(),
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    pub(crate) fn handle_pointer(&mut self, input: &Input) -> Effect {
        let facing = self.facing;
        match (input, self.mode) {
            (&Input::Tap(point), Mode::Move) => {
                return self.tap_square(facing.nearest_square(point));
            }
            (&Input::TapSquare(spot), Mode::Move) => return self.tap_square(facing.square(spot)),
            (&Input::Tap(point), Mode::Wall) => {
                self.tap_wall(self.preview.wall_near(point, facing));
            }
            (&Input::TapCrossing(spot), Mode::Wall) => {
                self.tap_wall(self.preview.wall_on(spot, facing));
            }
            (&Input::Hover(point), Mode::Wall) => {
                let before = self.preview.wall;
                self.preview.hover(point, facing);
                if self.preview.wall != before {
                    self.aim = Aim::Offered;
                }
            }
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    /// Takes a typed square, to put the picked-up pawn on, or a typed wall, to place or remove.
    pub(crate) fn handle_typed(&mut self, text: &str) -> Effect {
        match text.to_lowercase().parse() {
            Ok(Move::Pawn(square)) => self.tap_square(Some(square)),
            Ok(Move::Wall(wall)) => self.toggle_wall(wall),
            _ => Effect::Refuse(format!("Not {text}: type a square or a wall, such as e2 or e3h.")),
        }
    }

    /// Leaves without the position, after asking if that has been changed.
    pub(crate) fn leave(&self) -> Effect {
        if self.earlier.first().is_none_or(|(first, _)| *first == self.position) {
            return Effect::Leave;
        }
        let text = "The position is not kept until you press Done.";
        Effect::Leave.if_confirmed("Drop this set-up?", text, ["Drop it", "Stay"])
    }

    /// Goes to the analysis board. A wall that the person has aimed and not yet placed goes along.
    fn finish(&mut self) -> Effect {
        let chosen = self.preview.wall.filter(|_| self.aim == Aim::Chosen);
        if let Some(wall) = chosen.filter(|&wall| !self.position.walls().contains(wall))
            && let refusal @ Effect::Refuse(_) = self.toggle_wall(wall)
        {
            return refusal;
        }
        Effect::Open(Destination::Analysis(Game::new(self.position), self.facing))
    }

    fn tap_square(&mut self, square: Option<Square>) -> Effect {
        let Some(square) = square else { return Effect::Ignored };
        if let Some(player) = self.position.pawn_at(square) {
            self.pawn = player;
            return Effect::Handled;
        }
        self.accept_change(self.with_pawn_on(square))
    }

    /// A first tap on a wall of the board picks that wall, whichever way the preview lay.
    fn tap_wall(&mut self, wall: Option<Wall>) {
        let Some(wall) = wall else { return };
        let is_turned = self.position.walls().contains(wall.rotated());
        self.preview.pin(if is_turned { wall.rotated() } else { wall });
        self.aim = Aim::Chosen;
    }

    /// Takes the pawn to the next square in that direction on which it can stand, over any walls.
    fn slide_pawn(&mut self, direction: Direction) -> Effect {
        let squares = self.position.grid().squares();
        let step = |square: &Square| square.step(direction).filter(|&next| squares.contains(next));
        let ahead = std::iter::successors(step(&self.position.pawn(self.pawn)), step);
        let tries: Vec<_> = ahead.map(|square| self.with_pawn_on(square)).collect();
        // If it can stand on none, the nearest square gives the reason.
        match tries.iter().find(|tried| tried.is_ok()).or(tries.first()) {
            Some(tried) => self.accept_change(tried.clone()),
            None => Effect::Handled,
        }
    }

    fn toggle_wall(&mut self, wall: Wall) -> Effect {
        let toggled = self.with_wall_toggled(wall);
        if toggled.is_ok() && self.preview.wall == Some(wall) {
            self.preview.is_pinned = false;
            self.aim = Aim::Spent;
        }
        self.accept_change(toggled)
    }

    fn change_walls_left(&mut self, side: usize, change: i8) -> Effect {
        let is_side = |&player: &Player| self.facing.colour(player) as usize == side;
        let Some(player) = self.position.players().find(is_side) else { return Effect::Ignored };
        let mut builder = PositionBuilder::from(self.position);
        let hand = &mut builder.walls_left[player.index()];
        *hand = hand.saturating_add_signed(change).min(Setup::MAX_WALLS);
        self.has_entered_hands = true;
        self.accept_change(self.build(&builder))
    }

    fn clear(&mut self, size: Size) {
        let start = Position::start(Setup::new(size, self.position.player_count()));
        self.change_to(start);
        self.begin_again(start, Facing::upright(&start));
        self.has_entered_hands = false;
    }

    /// Shows that position with nothing picked up or previewed, since its board may be another.
    fn begin_again(&mut self, position: Position, facing: Facing) {
        let (earlier, has_entered_hands) =
            (std::mem::take(&mut self.earlier), self.has_entered_hands);
        *self = Self { has_entered_hands, earlier, ..Self::new(position, facing) };
    }

    fn change_to(&mut self, position: Position) {
        if position != self.position {
            self.earlier.push((self.position, self.facing));
            self.position = position;
        }
    }

    /// Takes the changed position, or refuses with the reason why it is impossible.
    fn accept_change(&mut self, changed: Result<Position, String>) -> Effect {
        match changed {
            Ok(position) => self.change_to(position),
            Err(why) => return Effect::Refuse(why),
        }
        Effect::Handled
    }

    fn with_pawn_on(&self, square: Square) -> Result<Position, String> {
        let colour = self.facing.colour(self.pawn);
        if self.position.goal(self.pawn).contains(square) {
            return Err(format!("Not {square}: {colour} would be home, and the game over."));
        }
        let mut builder = PositionBuilder::from(self.position);
        builder.pawns[self.pawn.index()] = square;
        match builder.build() {
            Err(PositionError::Wall(..)) => {
                Err(format!("Not {square}: {colour} would have no route."))
            }
            built => built.map_err(|why| format!("Not {square}: {why}.")),
        }
    }

    /// The position with that wall placed, or removed if it stands. While the hands hold just the
    /// walls that a game would have left them, a placed wall comes from the player who has most, and
    /// a removed one goes back to the player who has fewest.
    fn with_wall_toggled(&self, wall: Wall) -> Result<Position, String> {
        let mut builder = PositionBuilder::from(self.position);
        let players = self.position.player_count();
        let usual = usize::from(Setup::new(builder.size, players).walls()) * players.get();
        let in_hand: usize = builder.walls_left.iter().copied().map(usize::from).sum();
        let hands_follow = !self.has_entered_hands && in_hand + builder.walls.len() == usual;
        let hands = builder.walls_left.iter_mut().rev().filter(|_| hands_follow);
        if self.position.walls().contains(wall) {
            builder.walls.retain(|&other| other != wall);
            if let Some(emptiest) = hands.min() {
                *emptiest += 1;
            }
        } else {
            builder.walls.push(wall);
            if let Some(fullest) = hands.max() {
                *fullest = fullest.saturating_sub(1);
            }
        }
        self.build(&builder)
    }

    fn build(&self, builder: &PositionBuilder) -> Result<Position, String> {
        builder.build().map_err(|why| match why {
            PositionError::Wall(wall, why) => format!("Not {wall}: {}.", self.facing.explain(why)),
            why => crate::words::sentence(why),
        })
    }
}
