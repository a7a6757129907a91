use quoridor_rules::{IllegalMove, Player, PlayerCount, Position};
use serde::{Deserialize, Serialize};

use crate::{Colour, Seat, Table};

/// Who is looking at a game: which seats this device moves, and which side is at the bottom.
///
/// Whoever is at the bottom is Blue. The default is a spectator's, with player 1 at the bottom.
///
/// ```
/// # use quoridor_rules::{Game, Player};
/// # use quoridor_session::{Colour, Seat, Table, Viewpoint};
/// let table = Table::new(Game::default(), [Seat::Human, Seat::Human])?;
/// let guest = Viewpoint::of_player(table.position(), Player::Two);
/// assert!(guest.moves(Player::Two) && !guest.moves(Player::One));
/// assert_eq!(guest.colour(Player::Two), Colour::Blue);
/// assert!(Viewpoint::local(&table).moves(Player::One));
/// # Ok::<(), quoridor_session::SessionError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// Whether this device moves the pawn, by the player's index.
    moves: [bool; 4],
    is_turned: bool,
}

impl Viewpoint {
    /// That of one device at which all the table's people sit. A person who plays against one bot is
    /// at the bottom.
    pub fn local(table: &Table) -> Self {
        let is_person = |player: Player| table.seats().get(player.index()) == Some(&Seat::Human);
        let is_turned = table.person_against_bot() == Some(Player::Two);
        Self { moves: Player::ALL.map(is_person), is_turned }
    }

    /// That of one player, who moves no other pawn. In a game of two, that player is at the bottom.
    pub fn of_player(position: &Position, player: Player) -> Self {
        let is_turned = player == Player::Two && position.player_count() == PlayerCount::Two;
        Self { moves: Player::ALL.map(|other| other == player), is_turned }
    }

    /// Whether this device moves that player's pawn.
    pub fn moves(self, player: Player) -> bool {
        self.moves[player.index()]
    }

    /// The players whom this device moves, from the one whose turn comes soonest.
    pub fn players(self, table: &Table) -> impl Iterator<Item = Player> {
        let ply = table.game().moves().len();
        let in_turn = (ply..ply + table.seats().len()).map(|ply| table.game().mover(ply));
        in_turn.filter(move |&player| self.moves(player))
    }

    /// Whether the board is turned round, so that player 2 of two is at the bottom.
    pub fn is_turned(self) -> bool {
        self.is_turned
    }

    /// What a player is called and painted.
    pub fn colour(self, player: Player) -> Colour {
        match player {
            Player::One if self.is_turned => Colour::Orange,
            Player::Two if self.is_turned => Colour::Blue,
            _ => Colour::of(player),
        }
    }

    /// Why a move is illegal, with players called by their colours.
    pub fn explain(self, why: IllegalMove) -> String {
        match why {
            IllegalMove::Occupied(player) => format!("{} stands there", self.colour(player)),
            IllegalMove::ShutsIn(player) => {
                format!("it would leave {} without a route", self.colour(player))
            }
            _ => why.to_string(),
        }
    }
}
