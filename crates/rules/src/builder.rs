//! The one gate into a position that is not a start: from its pieces, or from its notation.

use quoridor_pathfinding::Maze;

use crate::{Grid, Player, PlayerCount, Position, PositionError, Setup, Size, Square, Wall};

/// The pieces of a position, which may be anywhere until it is [built](Self::build).
///
/// ```
/// # use quoridor_rules::{Player, Position, PositionBuilder};
/// let mut builder = PositionBuilder::from(Position::default());
/// builder.pawns[0] = "a1".parse()?;
/// builder.walls.push("a1v".parse()?);
/// builder.turn = Player::Two;
/// assert_eq!(builder.build()?.to_string(), " / a1 / a1 e9 / 10 10 / 2");
///
/// builder.walls.push("a2h".parse()?);
/// assert!(builder.build().unwrap_err().to_string().contains("without a route"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PositionBuilder {
    /// The size of the board.
    pub size: Size,
    /// The two or four pawns, in the order of the players.
    pub pawns: Vec<Square>,
    /// The walls on the board. Of two that cannot both stand, an error names the later.
    pub walls: Vec<Wall>,
    /// The walls in hand, one number for each pawn.
    pub walls_left: Vec<u8>,
    /// Who is to move.
    pub turn: Player,
}

impl PositionBuilder {
    /// The position with those pieces.
    ///
    /// # Errors
    /// If the rules allow no such position.
    pub fn build(&self) -> Result<Position, PositionError> {
        let players = check_pawns(&self.pawns, self.size)?;
        let is_too_many = |&walls: &u8| walls > Setup::MAX_WALLS;
        if self.walls_left.len() != players.get() || self.walls_left.iter().any(is_too_many) {
            return Err(PositionError::WallsLeft);
        }
        if self.turn.index() >= players.get() {
            return Err(PositionError::Turn(players));
        }

        let goals = players.goals().iter().copied();
        let runners: Vec<_> = self.pawns.iter().copied().zip(goals).collect();
        let mut walls_left = [0; 4];
        walls_left[..players.get()].copy_from_slice(&self.walls_left);
        let maze = Maze::new(self.size, &runners);
        let mut position = Position { maze, walls_left, players, turn: self.turn, winner: None };
        position.winner = find_winner(&position)?;
        for &wall in &self.walls {
            if !position.maze.open_slots().contains(wall) {
                return Err(PositionError::Wall(wall, position.wall_refusal(wall)));
            }
            position.maze.add_wall(wall);
        }
        Ok(position)
    }
}

impl From<Position> for PositionBuilder {
    fn from(position: Position) -> Self {
        Self {
            size: position.size(),
            pawns: position.players().map(|player| position.pawn(player)).collect(),
            walls: position.walls().iter().collect(),
            walls_left: position.players().map(|player| position.walls_left(player)).collect(),
            turn: position.turn(),
        }
    }
}

/// The number of players, if the pawns can stand on that board.
pub(crate) fn check_pawns(pawns: &[Square], size: Size) -> Result<PlayerCount, PositionError> {
    let squares = Grid::new(size).squares();
    for (index, &pawn) in pawns.iter().enumerate() {
        if !squares.contains(pawn) {
            return Err(PositionError::PawnOffBoard(pawn));
        }
        if pawns[..index].contains(&pawn) {
            return Err(PositionError::SharedSquare(pawn));
        }
    }
    PlayerCount::new(pawns.len()).map_err(|_| PositionError::PawnCount)
}

fn find_winner(position: &Position) -> Result<Option<Player>, PositionError> {
    let is_home = |&player: &Player| position.goal(player).contains(position.pawn(player));
    let mut home = position.players().filter(is_home);
    match (home.next(), home.next()) {
        (Some(first), Some(second)) => Err(PositionError::TwoWinners(first, second)),
        (winner, _) => Ok(winner),
    }
}
