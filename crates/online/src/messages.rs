//! What a client sends, and the server's short answers.

use std::fmt::{self, Display};
use std::str::FromStr;

use quoridor_bot_api::TimeControl;
use quoridor_rules::{Move, Player, PlayerCount, Setup, Size};
use quoridor_text::{excerpt, is_printable};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::GameId;

/// The most characters of a reason. One may quote what was sent.
const MAX_REASON_CHARS: usize = 200;

/// A player's name: one line of up to 40 characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

/// The request for a new game. What it leaves out is as in the standard game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    /// The name of player 1, who invites.
    pub name: Name,
    /// The clocks, if there are to be any.
    pub tc: Option<TimeControl>,
    /// The squares along a side.
    pub size: Option<u8>,
    /// How many play.
    pub players: Option<usize>,
    /// The walls of each.
    pub walls: Option<u8>,
    /// Who opens, in place of a draw.
    pub first: Option<Player>,
}

/// The request for a seat.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acceptance {
    /// The name of whoever takes it.
    pub name: Name,
    /// A secret of the client's. Asking again with the same key gives the same seat.
    pub key: Option<String>,
}

/// The answer to an [`Invitation`] or an [`Acceptance`].
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seated {
    /// The game.
    pub id: GameId,
    /// The seat.
    pub player: Player,
    /// The secret that shows who holds the seat, in this game and its rematches.
    pub token: String,
}

/// What a player with a seat can ask for. Asking twice does no more than asking once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Makes a move.
    Move {
        /// How many moves have been made before it.
        ply: usize,
        /// The move.
        mv: Move,
        /// How long the player thought, by the client's clock. The rest of the turn was lag.
        spent_ms: Option<u64>,
    },
    /// Gives up.
    Resign,
    /// Ends the game without a result, before each player has moved.
    Abort,
    /// Asks for another game, which begins once all have asked.
    Rematch,
    /// Wins the game, or ends it among four, because the mover has been away for too long.
    Claim,
    /// Asks to end a game that repeats without a result, which it does once all have asked.
    Agree,
    /// Takes another name.
    Rename(Name),
}

/// Why a request was refused. It serialises as the body of the answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{error}")]
pub struct Refusal {
    /// The HTTP status.
    #[serde(skip)]
    pub status: u16,
    /// The reason.
    pub error: String,
}

impl Refusal {
    /// A refusal with that HTTP status. The reason is made safe to show.
    pub fn new(status: u16, reason: impl Display) -> Self {
        Self { status, error: excerpt(&reason.to_string(), MAX_REASON_CHARS) }
    }

    /// The request does not fit the game as it stands.
    pub(crate) fn conflict(reason: impl Display) -> Self {
        Self::new(409, reason)
    }

    /// Something in the request is not allowed.
    pub(crate) fn invalid(reason: impl Display) -> Self {
        Self::new(422, reason)
    }
}

/// Reads the JSON of a request.
///
/// # Errors
/// With 400 if it is no JSON, and with 422 if it is not that request.
pub fn read_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(|why| {
        if why.is_data() {
            Refusal::invalid(why)
        } else {
            Refusal::new(400, format_args!("the body is not JSON: {why}"))
        }
    })
}

impl Name {
    /// The most characters of a name.
    pub const MAX_CHARS: usize = 40;

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = text.trim();
        if !(1..=Self::MAX_CHARS).contains(&name.chars().count()) {
            return Err(Refusal::invalid(format_args!(
                "a name has 1 to {} characters",
                Self::MAX_CHARS
            )));
        }
        if !name.chars().all(is_printable) {
            return Err(Refusal::invalid("a name is one line, without control characters"));
        }
        Ok(Self(name.to_owned()))
    }
}

impl TryFrom<String> for Name {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl Invitation {
    /// An invitation to the standard game, without clocks.
    pub const fn by(name: Name) -> Self {
        Self { name, tc: None, size: None, players: None, walls: None, first: None }
    }

    /// Sets the board, the players and their walls. The opener stays as it is.
    #[must_use]
    pub fn with_setup(self, setup: Setup) -> Self {
        let (size, players) = (setup.size().get(), setup.player_count().get());
        Self { size: Some(size), players: Some(players), walls: Some(setup.walls()), ..self }
    }

    /// The game that it asks for. If it names no opener, the number `draw` picks one.
    pub(crate) fn setup(&self, draw: u64) -> Result<Setup, Box<dyn std::error::Error>> {
        let size = self.size.map_or(Ok(Size::STANDARD), Size::new)?;
        let usual = Setup::new(size, self.players.map_or(Ok(PlayerCount::Two), PlayerCount::new)?);
        let drawn = Player::ALL[draw as usize % usual.player_count().get()];
        let setup = usual.with_walls(self.walls.unwrap_or(usual.walls()))?;
        Ok(setup.with_first(self.first.unwrap_or(drawn))?)
    }
}

impl Order {
    /// Reads the order that was posted to `/api/games/ID/{path}`.
    ///
    /// # Errors
    /// With 404 if there is no such order, and as [`read_body`] does.
    pub fn read(path: &str, body: &[u8]) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Moving {
            ply: usize,
            #[serde(rename = "move")]
            mv: Move,
            spent_ms: Option<u64>,
        }

        #[derive(Deserialize)]
        struct Renaming {
            name: Name,
        }

        Ok(match path {
            "moves" => read_body(body).map(|Moving { ply, mv, spent_ms }| Self::Move {
                ply,
                mv,
                spent_ms,
            })?,
            "name" => Self::Rename(read_body::<Renaming>(body)?.name),
            "resign" => Self::Resign,
            "abort" => Self::Abort,
            "rematch" => Self::Rematch,
            "claim" => Self::Claim,
            "agree" => Self::Agree,
            _ => return Err(Refusal::new(404, "there is no such request")),
        })
    }

    /// The path and the body that [`read`](Self::read) takes.
    pub(crate) fn write(&self) -> (&'static str, serde_json::Value) {
        match self {
            Self::Move { ply, mv, spent_ms } => {
                ("moves", json!({"ply": ply, "move": mv, "spent_ms": spent_ms}))
            }
            Self::Rename(name) => ("name", json!({"name": name})),
            Self::Resign => ("resign", json!({})),
            Self::Abort => ("abort", json!({})),
            Self::Rematch => ("rematch", json!({})),
            Self::Claim => ("claim", json!({})),
            Self::Agree => ("agree", json!({})),
        }
    }
}

impl fmt::Debug for Acceptance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Acceptance").field("name", &self.name).finish_non_exhaustive()
    }
}

impl fmt::Debug for Seated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Seated")
            .field("id", &self.id)
            .field("player", &self.player)
            .finish_non_exhaustive()
    }
}
