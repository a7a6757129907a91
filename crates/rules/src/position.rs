use quoridor_pathfinding::Maze;

use crate::{
    Direction, Grid, IllegalMove, Move, Player, PlayerCount, Route, Setup, Size, Square, SquareSet,
    WallSet,
};

/// The board, the walls in hand and who is to move.
///
/// A position comes from [`Position::start`] or from its notation, and changes by legal moves, so
/// it always obeys the rules. Methods that take a [`Player`] panic if that player has no seat.
///
/// ```
/// # use quoridor_rules::{Player, Position};
/// let position: Position = "d4f4e7 / a2a8 / e4 e6 / 7 8 / 2".parse()?;
/// assert_eq!(position.turn(), Player::Two);
/// assert_eq!(position.walls_left(Player::One), 7);
/// assert_eq!(position.steps_to_go(Player::One), 7);
/// # Ok::<(), quoridor_rules::PositionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) maze: Maze,
    pub(crate) walls_left: [u8; 4],
    pub(crate) players: PlayerCount,
    pub(crate) turn: Player,
    pub(crate) winner: Option<Player>,
}

impl Position {
    /// The position before the first move.
    pub fn start(setup: Setup) -> Self {
        let (grid, players) = (Grid::new(setup.size()), setup.player_count());
        let middle = usize::from(setup.size().get() / 2);
        let home = |&goal: &Direction| Some((grid.side(goal.opposite()).iter().nth(middle)?, goal));
        let runners: Vec<_> = players.goals().iter().filter_map(home).collect();
        let mut walls_left = [0; 4];
        walls_left[..players.get()].fill(setup.walls());
        let maze = Maze::new(setup.size(), &runners);
        Self { maze, walls_left, players, turn: setup.first(), winner: None }
    }

    /// The setup that starts with this position, if there is one.
    pub fn setup(&self) -> Option<Setup> {
        let setup = Setup::new(self.size(), self.players);
        let setup = setup.with_walls(self.walls_left[0]).ok()?.with_first(self.turn).ok()?;
        (Self::start(setup) == *self).then_some(setup)
    }

    /// The size of the board.
    #[inline]
    pub const fn size(&self) -> Size {
        self.grid().size()
    }

    /// The board and its walls, for questions about distance.
    #[inline]
    pub const fn grid(&self) -> &Grid {
        self.maze.grid()
    }

    /// The walls on the board.
    #[inline]
    pub const fn walls(&self) -> WallSet {
        self.grid().walls()
    }

    /// How many play.
    #[inline]
    pub const fn player_count(&self) -> PlayerCount {
        self.players
    }

    /// The players, in the order of play.
    #[inline]
    pub fn players(&self) -> impl ExactSizeIterator<Item = Player> + Clone + use<> {
        self.players.players()
    }

    /// Who is to move, or would be if the game were not over.
    #[inline]
    pub const fn turn(&self) -> Player {
        self.turn
    }

    /// The player whose pawn is home, once the game is over.
    #[inline]
    pub const fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// Where the player's pawn stands.
    #[inline]
    pub fn pawn(&self, player: Player) -> Square {
        self.maze.runners()[player.index()]
    }

    /// Whose pawn stands on that square.
    #[inline]
    pub fn pawn_at(&self, square: Square) -> Option<Player> {
        self.players().find(|&player| self.pawn(player) == square)
    }

    /// The side of the board that the player runs to.
    #[inline]
    pub fn goal_side(&self, player: Player) -> Direction {
        self.maze.goals()[player.index()]
    }

    /// The squares on which the player wins.
    #[inline]
    pub fn goal(&self, player: Player) -> SquareSet {
        self.grid().side(self.goal_side(player))
    }

    /// The walls that the player still holds.
    #[inline]
    pub fn walls_left(&self, player: Player) -> u8 {
        self.walls_left[..self.players.get()][player.index()]
    }

    /// The length of the player's shortest route, walls counted and pawns ignored.
    #[inline]
    #[expect(clippy::missing_panics_doc, reason = "every pawn has a route")]
    pub fn steps_to_go(&self, player: Player) -> u8 {
        self.grid().distance(self.pawn(player), self.goal(player)).expect("a pawn has a route")
    }

    /// One of the player's shortest routes.
    #[inline]
    #[expect(clippy::missing_panics_doc, reason = "every pawn has a route")]
    pub fn route(&self, player: Player) -> Route {
        self.grid().route(self.pawn(player), self.goal(player)).expect("a pawn has a route")
    }

    /// The player's opponent with the fewest steps to go; of equals, the one who moves sooner.
    ///
    /// ```
    /// # use quoridor_rules::{Player, Position};
    /// let position: Position = "// e2 a5 e9 h5 / 5 5 5 5 / 3".parse()?;
    /// assert_eq!(position.leading_opponent(Player::Three), Player::Four);
    /// assert_eq!(position.leading_opponent(Player::Four), Player::One);
    /// # Ok::<(), quoridor_rules::PositionError>(())
    /// ```
    ///
    /// # Panics
    /// If the player has no seat.
    #[inline]
    pub fn leading_opponent(&self, player: Player) -> Player {
        assert!(player.index() < self.players.get(), "there is no {player} in a game of two");
        let next = player.next(self.players);
        if self.players == PlayerCount::Two {
            return next;
        }
        let round = std::iter::successors(Some(self.turn), |other| Some(other.next(self.players)));
        let others = round.take(self.players.get()).filter(|&other| other != player);
        others.min_by_key(|&other| self.steps_to_go(other)).unwrap_or(next)
    }

    /// Gives the move to another player, to ask what that player could do.
    ///
    /// # Panics
    /// If the player has no seat.
    #[inline]
    #[must_use]
    pub fn with_turn(mut self, player: Player) -> Self {
        assert!(player.index() < self.players.get(), "there is no {player} in a game of two");
        self.turn = player;
        self
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is illegal. The position then stays as it was.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays a move that is known to be legal, such as one of [`Position::legal_moves`]. After an
    /// illegal one, later calls may give nonsense or panic, but are memory-safe.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        match mv {
            Move::Pawn(to) => self.move_pawn(to),
            Move::Wall(wall) => {
                self.maze.add_wall(wall);
                self.walls_left[self.turn.index()] -= 1;
            }
            Move::Pass => {}
        }
        self.turn = self.turn.next(self.players);
    }

    /// The position after a move that is known to be legal, as with [`Position::play_unchecked`].
    #[inline]
    #[must_use]
    pub fn after(mut self, mv: Move) -> Self {
        self.play_unchecked(mv);
        self
    }

    #[inline]
    fn move_pawn(&mut self, to: Square) {
        let mover = self.turn;
        let from = self.pawn(mover);
        match self.direction(from, to) {
            Some(step) => _ = self.maze.step(mover.index(), step),
            None => {
                for step in self.two_steps(from, to).into_iter().flatten() {
                    self.maze.step(mover.index(), step);
                }
            }
        }
        if self.goal(mover).contains(to) {
            self.winner = Some(mover);
        }
    }

    /// The direction of the open step between two squares.
    #[inline]
    fn direction(&self, from: Square, to: Square) -> Option<Direction> {
        // Indices rise to the north and east, and only a step along a rank changes one by 1.
        let is_along_rank = from.index().abs_diff(to.index()) == 1;
        let step = Direction::ALL[2 * usize::from(to < from) + usize::from(is_along_rank)];
        (self.grid().step(from, step) == Some(to)).then_some(step)
    }

    fn two_steps(&self, from: Square, to: Square) -> Option<[Direction; 2]> {
        Direction::ALL
            .into_iter()
            .find_map(|first| Some([first, self.direction(self.grid().step(from, first)?, to)?]))
    }
}

impl Default for Position {
    /// The start of the standard game.
    fn default() -> Self {
        Self::start(Setup::STANDARD)
    }
}
