use quoridor_bot_api::TimeControl;
use quoridor_rules::{Game, Player, PlayerCount, Setup, SetupError, Size};

use crate::Seat;

/// The choices for a new game. They are checked when it starts.
///
/// ```
/// # use quoridor_rules::Size;
/// # use quoridor_session::{NewGame, Seat};
/// let small = NewGame::against("hard").with_size(Size::new(7)?);
/// assert_eq!(small.seats(), [Seat::Human, Seat::Bot("hard".into())]);
/// assert_eq!(small.setup()?.walls(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub(crate) seats: Vec<Seat>,
    pub(crate) size: Size,
    pub(crate) walls: Option<u8>,
    pub(crate) first: Option<Player>,
    pub(crate) time_control: Option<TimeControl>,
    /// The game to go on from, in place of a new start.
    pub(crate) from: Option<Game>,
    /// Whether the game may count in the statistics.
    pub(crate) may_count: bool,
    pub(crate) is_rated: bool,
}

impl NewGame {
    /// A game on the usual board for two or four seats, in the order of the players.
    pub fn new(seats: impl IntoIterator<Item = Seat>) -> Self {
        let seats = seats.into_iter().collect();
        Self {
            seats,
            size: Size::STANDARD,
            walls: None,
            first: None,
            time_control: None,
            from: None,
            may_count: true,
            is_rated: false,
        }
    }

    /// A person against that bot.
    pub fn against(bot: &str) -> Self {
        Self::new([Seat::Human, Seat::Bot(bot.to_owned())])
    }

    /// A person against a rival near their [rating](crate::Session::rating), on the standard board.
    /// The session chooses the rival when the game starts. Dropping the game loses it.
    pub fn rated() -> Self {
        Self { is_rated: true, ..Self::against("rival") }
    }

    /// A game of two or four people, without bots.
    pub fn between_people(count: PlayerCount) -> Self {
        Self::new(count.players().map(|_| Seat::Human))
    }

    /// Sets the size of the board.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Sets the walls of each player, in place of the board's usual number.
    #[must_use]
    pub fn with_walls(self, walls: u8) -> Self {
        Self { walls: Some(walls), ..self }
    }

    /// Sets the player who opens, in place of the draw or the rotation.
    #[must_use]
    pub fn with_first(self, first: Player) -> Self {
        Self { first: Some(first), ..self }
    }

    /// Gives each person a clock, or none. A game with clocks does not count in the statistics.
    #[must_use]
    pub fn with_time_control(self, time_control: Option<TimeControl>) -> Self {
        Self { time_control, ..self }
    }

    /// Goes on from where `game` stands; size, walls and opener are then that game's.
    /// It does not count in the statistics unless it stands at the usual start, with no move made.
    #[must_use]
    pub fn with_game(self, game: Game) -> Self {
        Self { from: Some(game), ..self }
    }

    /// Keeps the game out of the statistics.
    #[must_use]
    pub fn without_statistics(self) -> Self {
        Self { may_count: false, ..self }
    }

    /// The seats, in the order of the players.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The time control, if the game is to have clocks.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// Whether the game is to be [rated](Self::rated).
    pub fn is_rated(&self) -> bool {
        self.is_rated
    }

    /// The board and walls chosen. Its opener is player 1 unless another was chosen.
    ///
    /// # Errors
    /// If the rules allow no such game.
    pub fn setup(&self) -> Result<Setup, SetupError> {
        let usual = Setup::new(self.size, PlayerCount::new(self.seats.len())?);
        let setup = usual.with_walls(self.walls.unwrap_or(usual.walls()))?;
        setup.with_first(self.first.unwrap_or(Player::One))
    }
}
