use quoridor_bot_api::CreateError;
use quoridor_rules::{IllegalMove, Move, Player, SetupError};

use crate::limits::{MAX_NAME_BYTES, MAX_PLIES};

/// Why a [`Session`](crate::Session) or a [`Table`](crate::Table) refused something. It is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError {
    /// There is no unfinished game.
    #[error("there is no unfinished game")]
    NoGame,
    /// A new game would drop an unfinished one: ask, then use
    /// [`Session::replace`](crate::Session::replace).
    #[error("an unfinished game is saved")]
    Unfinished,
    /// Only a person's seat can do that.
    #[error("that seat belongs to a bot")]
    BotSeat,
    /// The person's move is illegal. [`Viewpoint::explain`](crate::Viewpoint::explain) words the
    /// reason with colours.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The bot chose that illegal move.
    #[error("the bot chose the illegal move {0}: {1}")]
    IllegalReply(Move, IllegalMove),
    /// A seat's bot cannot be made.
    #[error(transparent)]
    Create(#[from] CreateError),
    /// A player's or a bot's name is longer than [`Seat::MAX_NAME_BYTES`](crate::Seat::MAX_NAME_BYTES).
    #[error("a name has at most {MAX_NAME_BYTES} bytes")]
    NameTooLong,
    /// There is no such game, or no such player in it.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The position is for another number of players than there are seats.
    #[error("the position needs one seat for each pawn")]
    SeatCount,
    /// The game has ended.
    #[error("that game is already over")]
    AlreadyOver,
    /// Only a decided game can be finished early.
    #[error("the game is not decided yet")]
    NotDecided,
    /// Without hints nobody is told whether a game is decided.
    #[error("a decided game can be finished only with hints on")]
    HintsOff,
    /// The game has reached [`Table::MAX_PLIES`](crate::Table::MAX_PLIES).
    #[error("a game has at most {MAX_PLIES} moves")]
    TooLong,
    /// The mover's clock had run out. [`Table::check_time`](crate::Table::check_time) ends the game.
    #[error("the time is up")]
    OutOfTime,
    /// The move was sent for the wrong ply. This holds the number of the next ply, counted from 1.
    #[error("the next move is ply {0}")]
    WrongPly(usize),
    /// The move was sent by the wrong player. This holds the player who is to move.
    #[error("{0} is to move")]
    WrongPlayer(Player),
    /// A rated game needs a level that is [the rival](quoridor_bot_api::Level::with_elo_range).
    #[error("there is no bot for rated games")]
    NoRival,
    /// A rated game is one person against the rival, from the standard start and without a clock.
    #[error("a rated game is the standard game of one person against the rival, without a clock")]
    CannotBeRated,
    /// A record to keep is longer than this many bytes.
    #[error("a record that is kept has at most {0} bytes")]
    RecordTooLong(usize),
    /// A record is not that of a finished game, for this reason.
    #[error("{0}")]
    WrongRecord(String),
    /// The game cannot have ended in that way, for this reason.
    #[error("{0}")]
    WrongOutcome(String),
}

/// Why stored data makes no sense.
pub(crate) type Invalid = Box<dyn std::error::Error>;
