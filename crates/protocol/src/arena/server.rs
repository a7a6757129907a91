use std::fmt;
use std::time::Instant;

use quoridor_bot_api::{Bot, CreateError, Stop};

use super::message::{Request, write_answer};
use super::pool::Pool;

/// How many of an engine's games the arena plays at once.
const GAMES_AT_ONCE: usize = 2;

/// A bot as an engine for the arena, an online tournament whose requests each bring a whole game.
///
/// Two requests are worked on at once, each by a bot of its own, and further ones wait. With the
/// feature `http`, the method `serve` listens for them.
///
/// ```
/// # use quoridor_protocol::ArenaServer;
/// let server = ArenaServer::new(|| quoridor_bots::registry().create("expert"), 7)?;
/// let answer = server.answer(br#"{"moves": ["e2", "e8"], "budget_ms": 10}"#);
/// assert!(answer.contains(r#""ok":true"#));
/// # Ok::<(), quoridor_bot_api::CreateError>(())
/// ```
pub struct ArenaServer {
    pool: Pool,
}

impl ArenaServer {
    /// An engine whose bots come from `create`, and whose games take their seeds from `seed`.
    ///
    /// # Errors
    /// If a bot cannot be made.
    pub fn new(
        mut create: impl FnMut() -> Result<Box<dyn Bot>, CreateError>,
        seed: u64,
    ) -> Result<Self, CreateError> {
        let bots = (0..GAMES_AT_ONCE).map(|_| create()).collect::<Result<_, _>>()?;
        Ok(Self { pool: Pool::new(bots, seed) })
    }

    /// The JSON that answers the body of a request: a move, or the reason why there is none.
    pub fn answer(&self, request: &[u8]) -> String {
        self.answer_until(request, Instant::now(), &Stop::new())
    }

    pub(super) fn answer_until(&self, request: &[u8], arrived: Instant, stop: &Stop) -> String {
        write_answer(Request::read(request).and_then(|request| {
            self.pool.think(&request.game, || request.limits(arrived.elapsed()), stop)
        }))
    }
}

impl fmt::Debug for ArenaServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ArenaServer").finish_non_exhaustive()
    }
}
