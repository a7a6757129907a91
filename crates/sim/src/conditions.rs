//! How each game is played, whoever plays it.

use std::time::Duration;

use quoridor_bot_api::Limits;
use quoridor_rules::Setup;

use crate::Book;

/// The board, the openings and the limits of a run's games. By default they are played on the
/// standard board, from random openings, and the bots decide how long to think.
///
/// ```
/// use quoridor_bot_api::{Limits, Registry};
/// use quoridor_sim::{Conditions, Simulation, TimeControl};
///
/// let mut registry = Registry::new();
/// quoridor_sim::register_yardsticks(&mut registry);
///
/// let clock = "60+1".parse::<TimeControl>()?.clock();
/// let conditions =
///     Conditions::new().with_limits(Limits::new().with_clock(clock)).with_adjudication(true);
/// let run = Simulation::new(&registry, ["blocker", "runner"]).with_conditions(conditions);
/// assert_eq!(run.with_games(10).run()?.games, 10);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Conditions {
    pub(crate) setup: Setup,
    pub(crate) opening_plies: Option<usize>,
    pub(crate) book: Option<Book>,
    pub(crate) limits: Limits,
    pub(crate) clock_grace: Duration,
    pub(crate) adjudicate: bool,
}

impl Conditions {
    /// The default conditions.
    pub fn new() -> Self {
        Self {
            setup: Setup::STANDARD,
            opening_plies: None,
            book: None,
            limits: Limits::new(),
            clock_grace: Duration::ZERO,
            adjudicate: false,
        }
    }

    /// Sets the board. Four players need exactly four bots.
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// Sets the length of the random openings, from 0 to 100 plies. By default each player makes
    /// one random pawn move and places one random wall; longer openings go on alternating so.
    pub fn with_opening_plies(self, plies: usize) -> Self {
        Self { opening_plies: Some(plies), ..self }
    }

    /// Takes the openings from a book, shuffled by the seed.
    pub fn with_book(self, book: Book) -> Self {
        Self { book: Some(book), ..self }
    }

    /// Limits every bot's thinking. Times count in whole milliseconds, and a run that has one
    /// cannot be repeated.
    ///
    /// A clock is each player's at the start of a game, and a bot whose clock runs out
    /// [forfeits](crate::Forfeit). A time for each move, which cannot go with a clock, is not
    /// enforced: the report warns of a bot that [oversteps](crate::Timing::oversteps) it.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Lets a move take that much longer than the bot's clock has left; nothing by default.
    pub fn with_clock_grace(self, grace: Duration) -> Self {
        Self { clock_grace: grace, ..self }
    }

    /// Sets whether the referee ends games early. A [decided](quoridor_rules::Position::decided)
    /// game then gets its exact result, and one that reaches a position for the third time is left
    /// unfinished.
    pub fn with_adjudication(self, adjudicate: bool) -> Self {
        Self { adjudicate, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        match (&self.book, self.opening_plies) {
            (Some(_), Some(_)) => Err("openings are drawn or come from a book, not both"),
            (Some(book), _) if book.setup() != self.setup => Err("the book is for another board"),
            _ => Ok(()),
        }
    }

    /// The length of the random openings, which is zero with a book.
    pub(crate) fn random_plies(&self) -> usize {
        match self.book {
            Some(_) => 0,
            None => self.opening_plies.unwrap_or(2 * self.setup.player_count().get()),
        }
    }
}

impl Default for Conditions {
    fn default() -> Self {
        Self::new()
    }
}
