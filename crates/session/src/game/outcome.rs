use quoridor_rules::{Player, Position, SetupError};
use serde::{Deserialize, Serialize};

use crate::SessionError;

/// The end of a game.
///
/// ```
/// # use quoridor_rules::Player;
/// # use quoridor_session::{Ending, Outcome};
/// let outcome = Outcome::new(Player::One, Ending::Timeout(Player::Two));
/// assert_eq!(serde_json::to_string(&outcome)?, r#"{"winner":1,"ending":{"timeout":2}}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won. There are no draws.
    pub winner: Player,
    /// How the game ended.
    pub ending: Ending,
}

/// The way in which a game ended. It serialises by its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The winner's pawn is home.
    Goal,
    /// That player gave up.
    Resignation(Player),
    /// The game was [decided](Position::decided), and was not played out.
    Decided,
    /// That player ran out of time.
    Timeout(Player),
    /// That player dropped a rated game, or left one with a friend.
    Abandonment(Player),
}

impl Outcome {
    /// The outcome in which `winner` has won by `ending`.
    pub const fn new(winner: Player, ending: Ending) -> Self {
        Self { winner, ending }
    }

    /// Checks that a game can end like this in that position.
    pub(crate) fn check(self, position: &Position) -> Result<(), SessionError> {
        let players = [Some(self.winner), self.ending.loser()];
        let is_missing = |player: &Player| player.index() >= position.player_count().get();
        if let Some(missing) = players.into_iter().flatten().find(is_missing) {
            return Err(SetupError::NoSuchPlayer(missing).into());
        }
        let reason = match self.ending {
            Ending::Goal if position.winner() == Some(self.winner) => return Ok(()),
            Ending::Goal => "the winner's pawn is not home",
            _ if position.winner().is_some() => "a game ends twice",
            Ending::Decided if position.decided() != Some(self.winner) => {
                "a game that is open ends as decided"
            }
            _ if self.ending.loser() == Some(self.winner) => "a player wins by giving up",
            _ => return Ok(()),
        };
        Err(SessionError::WrongOutcome(reason.to_owned()))
    }
}

impl Ending {
    /// The player who gave up, ran out of time or left, if the game ended in one of those ways.
    const fn loser(self) -> Option<Player> {
        match self {
            Self::Goal | Self::Decided => None,
            Self::Resignation(player) | Self::Timeout(player) | Self::Abandonment(player) => {
                Some(player)
            }
        }
    }
}
