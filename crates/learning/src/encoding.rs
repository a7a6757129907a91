use std::sync::Arc;

use quoridor_rules::{Direction, Player, PlayerCount, Position, Size};

use crate::Error;
use crate::viewpoint::Viewpoint;

/// Turns the moves and positions of one board into numbers, and back.
///
/// A player sees the board turned so that row 0 is home, the last row is the goal, and column 0 is on
/// the left. On a board of size *n*, with *w* = (*n* − 1)²:
///
/// | Action | Move |
/// |---|---|
/// | 0 to 3 | A step forward, right, back or left |
/// | 4 to 7 | A jump forward, right, back or left |
/// | 8 to 11 | A side-step forward-right, back-right, back-left or forward-left |
/// | 12 + (*n* − 1) × row + column | The horizontal wall at that square's forward-right corner |
/// | That, plus *w* | The vertical wall there |
/// | 12 + 2*w* | A pass |
///
/// An observation is planes of *n* × *n* numbers. Where each player has a plane, the viewer's comes
/// first and the others follow in the order of play.
///
/// | Planes | Value |
/// |---|---|
/// | One for each player | 1 where the pawn stands |
/// | Two | 1 where a horizontal wall, and a vertical one, is at the square's forward-right corner |
/// | One for each player | The walls in hand divided by 10, on every square |
/// | [If asked for](Self::with_distances), one for each player | The steps from the square to the player's goal divided by 10, or 0 without a route |
///
/// ```
/// # use quoridor_learning::Encoding;
/// # use quoridor_rules::{PlayerCount, Position, Size};
/// let encoding = Encoding::new(Size::STANDARD, PlayerCount::Two);
/// let position = Position::default().after("e2".parse()?);
/// assert_eq!(encoding.move_of(&position, 0)?.to_string(), "e8");
/// assert_eq!(encoding.action_of(&position, "h8h".parse()?)?, 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Encoding {
    size: Size,
    players: PlayerCount,
    has_distances: bool,
    /// By the side that a player runs to.
    viewpoints: Arc<[Viewpoint; 4]>,
}

impl Encoding {
    /// The encoding of that board, without planes of distances.
    pub fn new(size: Size, players: PlayerCount) -> Self {
        let viewpoints = Arc::new(Direction::ALL.map(|goal| Viewpoint::new(size, goal)));
        Self { size, players, has_distances: false, viewpoints }
    }

    /// Sets whether observations end with a plane of distances for each player. They take longer to
    /// make, and spare a network from learning to find routes.
    #[must_use]
    pub fn with_distances(self, has_distances: bool) -> Self {
        Self { has_distances, ..self }
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// How many play.
    pub const fn player_count(&self) -> PlayerCount {
        self.players
    }

    /// Whether observations have planes of distances.
    pub const fn has_distances(&self) -> bool {
        self.has_distances
    }

    /// How a player of that position sees the board.
    #[inline]
    pub(crate) fn viewpoint(&self, position: &Position, player: Player) -> &Viewpoint {
        &self.viewpoints[position.goal_side(player) as usize]
    }

    #[inline]
    pub(crate) fn check_board(&self, position: &Position) -> Result<(), Error> {
        if position.size() == self.size && position.player_count() == self.players {
            return Ok(());
        }
        Err(Error::OtherBoard(self.size, self.players))
    }

    pub(crate) fn check_mirror(&self) -> Result<(), Error> {
        if self.players == PlayerCount::Two { Ok(()) } else { Err(Error::NoMirror) }
    }
}
