//! A game as QTP sees it: either colour may move at any time, and moves can be taken back.

use quoridor_rules::{Diagram, Game, Move, Part, Player, PlayerCount, Position, Setup, Size};

use super::names::{BLACK, WHITE, colour, refusal};
use crate::MAX_PLIES;

#[derive(Debug)]
pub(super) struct Board {
    size: Size,
    /// None for the usual number on the board.
    walls: Option<u8>,
    history: Vec<(Player, Move)>,
    /// The moves since a colour last moved out of turn.
    game: Game,
}

impl Board {
    pub(super) fn standard() -> Self {
        let game = Game::new(Position::default().with_turn(BLACK));
        Self { size: Size::STANDARD, walls: None, history: Vec::new(), game }
    }

    fn replay(size: Size, walls: Option<u8>, history: &[(Player, Move)]) -> Result<Self, String> {
        let usual = Setup::new(size, PlayerCount::Two);
        let setup =
            usual.with_walls(walls.unwrap_or(usual.walls())).map_err(|why| why.to_string())?;
        let game = Game::new(Position::start(setup).with_turn(BLACK));
        let mut board = Self { size, walls, history: Vec::new(), game };
        for &(player, mv) in history {
            board.play(player, mv)?;
        }
        Ok(board)
    }

    pub(super) fn cleared(&self, size: Size) -> Result<Self, String> {
        Self::replay(size, self.walls, &[])
    }

    pub(super) fn with_walls(&self, walls: u8) -> Result<Self, String> {
        Self::replay(self.size, Some(walls), &self.history)
    }

    pub(super) fn undone(&self, moves: usize) -> Result<Self, String> {
        let kept = self.history.len().checked_sub(moves).ok_or("cannot undo")?;
        Self::replay(self.size, self.walls, &self.history[..kept])
    }

    pub(super) const fn position(&self) -> &Position {
        self.game.position()
    }

    /// The game with that player to move.
    pub(super) fn game_for(&self, player: Player) -> Game {
        if self.position().turn() == player {
            self.game.clone()
        } else {
            Game::new(self.position().with_turn(player))
        }
    }

    pub(super) fn play(&mut self, player: Player, mv: Move) -> Result<(), String> {
        if self.history.len() == MAX_PLIES {
            return Err(format!("illegal move: a game has at most {MAX_PLIES} plies"));
        }
        if self.position().turn() != player {
            self.position().with_turn(player).check(mv).map_err(refusal)?;
            self.game = self.game_for(player);
        }
        self.game.play(mv).map_err(refusal)?;
        self.history.push((player, mv));
        Ok(())
    }

    /// The lines of the board's picture. None is empty, as that would end a reply.
    pub(super) fn picture(&self) -> Vec<String> {
        let piece = |(part, text)| match part {
            Part::Pawn(BLACK) => " B ",
            Part::Pawn(_) => " W ",
            _ => text,
        };
        let line = |pieces: Vec<_>| {
            format!("| {} |", pieces.into_iter().map(piece).collect::<String>().to_uppercase())
        };
        let walls =
            |player| format!("{} walls: {}", colour(player), self.position().walls_left(player));
        let lines = Diagram::new(self.position()).lines().into_iter().map(line);
        lines.chain([BLACK, WHITE].map(walls)).collect()
    }
}
