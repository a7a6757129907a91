use quoridor_bot_api::ChooseError;
use quoridor_rules::Move;

use crate::MAX_PLIES;

/// Why a game cannot be reviewed, or a [`Job`](crate::Job) has no reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The game has four players.
    #[error("only games of two players can be reviewed")]
    FourPlayers,
    /// The game has more than [`Review::MAX_PLIES`](crate::Review::MAX_PLIES) plies.
    #[error("only games of up to {MAX_PLIES} moves can be reviewed")]
    TooLong,
    /// The bot cannot be made, gave no move or was stopped.
    #[error(transparent)]
    Choose(#[from] ChooseError),
    /// The bot of that name gave a move without a score.
    #[error("the bot {0} gives no scores, so it cannot review a game")]
    NoScore(String),
    /// The bot chose that move, which is illegal.
    #[error("the bot chose the illegal move {0}")]
    IllegalMove(Move),
}
