use quoridor_bot_api::{ChooseError, Limits, Random, Registry, Report, Stop};
use quoridor_rules::Game;
use serde::{Deserialize, Serialize};

use crate::Table;
use crate::digest::digest;

/// One turn of a bot, as plain data: run it in place, on a thread or in another process.
///
/// The bot is made afresh and its seed comes from the game's seed and the ply, so the same turn
/// gets the same move however often the game is quit and resumed.
///
/// The serialised form of jobs and replies may change between versions. There is no need to store
/// one: a session that is opened again gives the same job.
///
/// ```
/// # use quoridor_rules::Player;
/// # use quoridor_session::{NewGame, Session};
/// # let mut session = Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// session.start(&NewGame::against("easy").with_first(Player::Two), 7)?;
/// let job = session.job().expect("the bot opens");
/// let reply = job.run(session.registry())?;
/// assert!(session.accept(&reply)?.is_some());
/// // The game has moved on, so a second copy of the reply is ignored.
/// assert!(session.accept(&reply)?.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    id: JobId,
    bot: String,
    game: Game,
    seed: u64,
    limits: Limits,
}

/// Names one turn of one game. It stays the same when the session is opened again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct JobId(u64);

/// The answer to a [`Job`], for [`Session::accept`](crate::Session::accept).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    id: JobId,
    report: Report,
}

/// Why a [`Job`] has no reply.
pub type JobError = ChooseError;

impl Job {
    /// The job for the table's turn, if it is a bot's.
    pub(crate) fn for_turn(table: &Table) -> Option<Self> {
        let bot = table.seat(table.turn()?).bot()?.to_owned();
        let game = table.game.clone();
        let seed = Random::stream(table.seed, game.moves().len() as u64).next_u64();
        let id = digest(format_args!("{} {seed} {bot} {}", table.id.unwrap_or(0), game.position()));
        Some(Self { id: JobId(id), bot, game, seed, limits: Limits::new() })
    }

    /// Limits the bot's thinking, for a host that has to share its processors.
    /// The move may then differ from the one that the bot makes when left to itself, and under
    /// generous limits take longer.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Which turn this is.
    pub fn id(&self) -> JobId {
        self.id
    }

    /// The name of the bot.
    pub fn bot(&self) -> &str {
        &self.bot
    }

    /// The game to move in.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Lets the bot think. If it panics, so does this.
    ///
    /// # Errors
    /// If the registry has no such bot, or the bot breaks down.
    pub fn run(&self, registry: &Registry) -> Result<Reply, JobError> {
        self.run_until(registry, &Stop::new())
    }

    /// Lets the bot think, unless `stop` is raised first.
    ///
    /// # Errors
    /// If the registry has no such bot, the bot breaks down, or `stop` is raised. A stopped job
    /// gives no move, since a hurried one could differ from the move that the game would have had.
    pub fn run_until(&self, registry: &Registry, stop: &Stop) -> Result<Reply, JobError> {
        let ply = self.game.moves().len();
        let _span = tracing::info_span!("bot_turn", bot = self.bot, ply).entered();
        let report = registry.choose(&self.bot, &self.game, self.seed, self.limits, stop)?;
        tracing::debug!(mv = %report.best_move(), nodes = report.nodes(), "chosen");
        Ok(Reply { id: self.id, report })
    }
}

impl Reply {
    /// The turn that it answers.
    pub fn id(&self) -> JobId {
        self.id
    }

    /// The bot's move, and what it says about it.
    pub fn report(&self) -> &Report {
        &self.report
    }
}
