use std::io::{self, BufRead, Write};
use std::time::Duration;

use quoridor_bot_api::Bot;

use crate::line::quoted;
use crate::seeded_bot::SeededBot;
use crate::{qtp, ugi};

/// A bot as an engine, for match runners and referees. No input makes it fail or hang.
///
/// ```
/// let bot = quoridor_bots::registry().create("medium")?;
/// let mut output = Vec::new();
/// quoridor_protocol::Server::new("Medium", bot).serve_qtp("name\n".as_bytes(), &mut output)?;
/// assert_eq!(output, b"= Medium\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Server {
    name: String,
    bot: SeededBot,
    qtp_move_time: Option<Duration>,
}

impl Server {
    /// An engine that goes by that name, with seed 0.
    pub fn new(name: &str, bot: Box<dyn Bot>) -> Self {
        Self { name: quoted(name), bot: SeededBot::new(bot, 0), qtp_move_time: None }
    }

    /// Sets the seed. Each game derives its own from it, so a match repeats as a whole
    /// while its games differ.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.bot.seed = seed;
        self
    }

    /// Gives the bot that long for each move under QTP, which has no word for time. Otherwise it
    /// gets a clock for the whole game, of 15 seconds for each row of the board.
    #[must_use]
    pub fn with_qtp_move_time(mut self, time: Duration) -> Self {
        self.qtp_move_time = Some(time);
        self
    }

    /// Speaks the Universal Game Interface until `quit` or the end of the input.
    ///
    /// The bot thinks on a thread of its own, and should obey
    /// [`Context::should_stop`](quoridor_bot_api::Context::should_stop): `stop` and the end both
    /// wait for its move.
    ///
    /// # Errors
    /// If reading or writing fails.
    pub fn serve_ugi(self, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        ugi::serve(&self.name, self.bot, input, output)
    }

    /// Speaks the Quoridor Text Protocol until `quit` or the end of the input.
    ///
    /// # Errors
    /// If reading or writing fails.
    pub fn serve_qtp(self, input: impl BufRead, output: impl Write) -> io::Result<()> {
        qtp::serve(&self.name, self.bot, self.qtp_move_time, input, output)
    }
}
