use crate::{IllegalMove, Move, Player, Position, Setup, Wall};

/// A starting position and the legal moves played from it.
///
/// ```
/// # use quoridor_rules::{Game, Player};
/// let mut game = Game::default();
/// for mv in ["e2", "e7h", "e3"] {
///     game.play(mv.parse()?)?;
/// }
/// assert_eq!(game.last_wall(), Some((Player::Two, "e7h".parse()?)));
/// assert_eq!(game.positions().last(), Some(*game.position()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    start: Position,
    moves: Vec<Move>,
    position: Position,
}

impl Game {
    /// A game that begins with that position.
    pub const fn new(start: Position) -> Self {
        Self { start, moves: Vec::new(), position: start }
    }

    /// The position before the first move.
    #[inline]
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    #[inline]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far, one a ply.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is illegal. The game then stays as it was.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// Who is to move after that many plies, however many have been played.
    pub const fn mover(&self, plies: usize) -> Player {
        let players = self.start.player_count().get();
        Player::ALL[(self.start.turn().index() + plies % players) % players]
    }

    /// The last move, and who played it.
    pub fn last_move(&self) -> Option<(Player, Move)> {
        self.moves.last().map(|&mv| (self.mover(self.moves.len() - 1), mv))
    }

    /// The last wall placed, and who placed it.
    pub fn last_wall(&self) -> Option<(Player, Wall)> {
        self.moves.iter().enumerate().rev().find_map(|(ply, mv)| match mv {
            Move::Wall(wall) => Some((self.mover(ply), *wall)),
            _ => None,
        })
    }

    /// Every position of the game, from the start to now.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let later = self.moves.iter().scan(self.start, |position, &mv| {
            position.play_unchecked(mv);
            Some(*position)
        });
        std::iter::once(self.start).chain(later)
    }

    /// How often the position has been on the board, this time included.
    pub fn occurrences(&self) -> usize {
        self.positions().filter(|position| position == self.position()).count()
    }

    /// The game as it stood after that many plies, or all of it if it has fewer.
    #[must_use]
    pub fn truncated(&self, plies: usize) -> Self {
        let moves = self.moves[..plies.min(self.moves.len())].to_vec();
        let position = moves.iter().fold(self.start, |position, &mv| position.after(mv));
        Self { start: self.start, moves, position }
    }
}

impl From<Setup> for Game {
    fn from(setup: Setup) -> Self {
        Self::new(Position::start(setup))
    }
}
