use quoridor_bot_api::BotError;
use quoridor_rules::{IllegalMove, Move, Player, PlayerCount, Size};

/// Why a position, an action or a batch was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The position is not of this size and this number of players.
    #[error("the position must have {1} players on {0}×{0}")]
    OtherBoard(Size, PlayerCount),
    /// That player has no seat.
    #[error("there is no {0} in a game of two")]
    NoSuchPlayer(Player),
    /// The action is not below this number.
    #[error("actions are numbered from 0 to {}", .0 - 1)]
    NoSuchAction(usize),
    /// That action would take the pawn off the board.
    #[error("action {0} cannot be played: it is off the board")]
    OffBoard(usize),
    /// That move is illegal.
    #[error("{0} cannot be played: {1}")]
    Illegal(Move, IllegalMove),
    /// A batch would have no game, or more than that many.
    #[error("a batch has 1 to {0} games")]
    GameCount(usize),
    /// The actions are not one for each of that many games.
    #[error("a step takes one action for each of the {0} games")]
    ActionCount(usize),
    /// The index is not below that number of games.
    #[error("games are numbered from 0 to {}", .0 - 1)]
    NoSuchGame(usize),
    /// A game is over before it begins.
    #[error("the game is over")]
    GameOver,
    /// A stored batch would start its games from a position that is no start.
    #[error("a batch starts its games on an empty board")]
    NotAStart,
    /// Something is wrong in the batch's game with that index.
    #[error("game {0}: {1}")]
    InGame(usize, Box<Error>),
    /// A setting is not what those words say that it must be.
    #[error("{0}")]
    Setting(&'static str),
    /// A network's answer is not what those words say that it must be.
    #[error("the network's {0}")]
    Network(&'static str),
    /// The work was told to stop.
    #[error("it was stopped")]
    Stopped,
    /// A bot gave no move.
    #[error(transparent)]
    Bot(#[from] BotError),
    /// A mirror image was asked for with four players.
    #[error("a game of four has no mirror image, since that would reverse the order of play")]
    NoMirror,
}

impl Error {
    pub(crate) fn in_game(self, index: usize) -> Self {
        Self::InGame(index, Box::new(self))
    }
}
