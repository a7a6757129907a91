//! A request, and its answer.

use std::time::Duration;

use quoridor_bot_api::{Clock, Limits, Report};
use quoridor_rules::Game;
use serde::Deserialize;
use serde_json::json;

use crate::line::quoted;
use crate::ugi::position;

/// Room for a game of the greatest length.
pub(super) const MAX_REQUEST_BYTES: usize = 1 << 20;
pub(super) const TOO_LARGE: &str = "a request has at most 1 MiB";

/// The most time that a request can ask for. The arena's own clock never suggests ten seconds.
pub(super) const MAX_MOVE_TIME: Duration = Duration::from_secs(30);
pub(super) const NO_MOVE_IN_TIME: &str = "the bot gave no move in time";

/// Kept back from the clock, since time in transit counts.
const TRANSIT: Duration = Duration::from_millis(300);

#[derive(Deserialize)]
#[serde(expecting = "an object with moves")]
struct RequestJson {
    moves: Vec<String>,
    budget_ms: Option<f64>,
    clock: Option<ClockJson>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with my_ms")]
struct ClockJson {
    my_ms: f64,
    inc_ms: Option<f64>,
}

#[derive(Debug)]
pub(super) struct Request {
    pub(super) game: Game,
    /// The time that the arena suggests for this move.
    budget: Option<Duration>,
    clock: Option<Clock>,
}

impl Request {
    pub(super) fn read(body: &[u8]) -> Result<Self, String> {
        if body.len() > MAX_REQUEST_BYTES {
            return Err(TOO_LARGE.to_owned());
        }
        let json: RequestJson =
            serde_json::from_slice(body).map_err(|why| format!("the request is wrong: {why}"))?;
        let moves: Vec<_> = json.moves.iter().map(String::as_str).collect();
        let clock = |clock: ClockJson| {
            Clock::new(from_millis(clock.my_ms), from_millis(clock.inc_ms.unwrap_or(0.0)))
        };
        Ok(Self {
            game: position::play(Game::default(), &moves)?,
            budget: json.budget_ms.map(from_millis),
            clock: json.clock.map(clock),
        })
    }

    /// The limits for a bot that starts to think when the request has waited that long.
    ///
    /// It gets the budget, but at most half of the clock. Without a budget it shares out the clock
    /// itself, and without either it decides alone.
    pub(super) fn limits(&self, waited: Duration) -> Limits {
        let clock = self.clock.map(|clock| {
            Clock::new(clock.remaining().saturating_sub(waited + TRANSIT), clock.increment())
        });
        let longest = clock.map_or(MAX_MOVE_TIME, |clock| MAX_MOVE_TIME.min(clock.remaining() / 2));
        match (self.budget, clock) {
            (Some(budget), _) => Limits::new().with_move_time(budget.min(longest)),
            (None, Some(clock)) => Limits::new().with_clock(clock).with_move_time(longest),
            (None, None) => Limits::new(),
        }
    }
}

/// Milliseconds as a duration. A clock that has run out may be negative, which counts as no time.
fn from_millis(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}

/// The JSON of a move, or of the reason why there is none.
pub(super) fn write_answer(result: Result<Report, String>) -> String {
    let answer = match result {
        Ok(report) => json!({
            "ok": true,
            "move": report.best_move().to_string(),
            "ev": report.chance().unwrap_or(0.5),
            "nodes": report.nodes(),
        }),
        Err(reason) => json!({ "ok": false, "error": quoted(&reason) }),
    };
    answer.to_string()
}
