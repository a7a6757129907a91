//! The runner's side of a UGI conversation.

use std::time::{Duration, Instant};

use quoridor_bot_api::{Bot, BotError, Context, Limits, Report};

use super::UgiCommand;
use super::pipes::Pipes;
use crate::line::excerpt;
use crate::ugi::{go, info, position};

/// The time for an engine that is given no limits and cannot repeat its games anyway. UGI has no
/// `go` without a limit, so only an engine with a `Seed` is trusted to know what that means.
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);

pub(super) struct OutsideBot {
    command: UgiCommand,
    /// None after a failure.
    engine: Option<Engine>,
    is_repeatable: bool,
    seed: u64,
}

impl OutsideBot {
    pub(super) fn start(command: UgiCommand) -> Result<Self, String> {
        let engine = Engine::start(&command)?;
        let is_repeatable = engine.seeds.is_some() && !engine.denies_repeating;
        Ok(Self { command, engine: Some(engine), is_repeatable, seed: 0 })
    }

    /// Talks to the engine, which is started if need be and is killed if it fails.
    fn with_engine<T>(
        &mut self,
        talk: impl FnOnce(&mut Engine) -> Result<T, String>,
    ) -> Result<T, BotError> {
        let running = self.engine.take().map_or_else(|| Engine::start(&self.command), Ok);
        let mut engine = running.map_err(BotError::Failed)?;
        let answer = talk(&mut engine).map_err(BotError::Failed)?;
        self.engine = Some(engine);
        Ok(answer)
    }
}

impl Bot for OutsideBot {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        if context.position().winner().is_some() {
            return Err(BotError::GameOver);
        }
        let seed = self.seed;
        self.with_engine(|engine| {
            if !engine.has_game {
                engine.new_game(seed)?;
            }
            engine.choose(context)
        })
    }

    fn new_game(&mut self, seed: u64) -> Result<(), BotError> {
        self.seed = seed;
        self.with_engine(|engine| engine.new_game(seed))
    }

    fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        if let Some(engine) = self.engine.take() {
            engine.pipes.quit();
        }
    }
}

/// The option `Seed`, as an engine declared it.
struct Seeds {
    name: String,
    least: u64,
    most: u64,
}

impl Seeds {
    fn read(line: &str) -> Option<Self> {
        let ["option", "name", name, "type", ..] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let least = info::value(line, "min").unwrap_or(0);
        let most = info::value(line, "max").unwrap_or(u64::MAX).max(least);
        name.eq_ignore_ascii_case("seed").then(|| Self { name: name.to_owned(), least, most })
    }

    fn set(&self, seed: u64) -> String {
        let count = (self.most - self.least).checked_add(1);
        let value = count.map_or(seed, |count| self.least + seed % count);
        format!("setoption name {} value {value}", self.name)
    }
}

/// One process.
struct Engine {
    pipes: Pipes,
    grace: Duration,
    patience: Duration,
    seeds: Option<Seeds>,
    denies_repeating: bool,
    has_game: bool,
}

impl Engine {
    fn start(command: &UgiCommand) -> Result<Self, String> {
        let mut engine = Self {
            pipes: Pipes::open(command).map_err(|error| error.to_string())?,
            grace: command.grace,
            patience: command.patience,
            seeds: None,
            denies_repeating: false,
            has_game: false,
        };
        let (mut seeds, mut denies_repeating) = (None, false);
        engine.ask("ugi", "ugiok", |line| {
            seeds = seeds.take().or_else(|| Seeds::read(line));
            denies_repeating |= line == "id repeatable false";
        })?;
        engine.ask("isready", "readyok", |_| {})?;
        Ok(Self { seeds, denies_repeating, ..engine })
    }

    /// Sends a command and waits for its reply. The lines before that go to `other`.
    fn ask(
        &mut self,
        command: &str,
        reply: &str,
        mut other: impl FnMut(&str),
    ) -> Result<(), String> {
        self.pipes.send(command);
        let (began, allowed) = (Instant::now(), self.patience.saturating_add(self.grace));
        while began.elapsed() <= allowed {
            match self.pipes.receive()? {
                Some(line) if line == reply => return Ok(()),
                Some(line) => other(&line),
                None => {}
            }
        }
        Err(format!("the engine did not answer {command} within {} ms", allowed.as_millis()))
    }

    fn new_game(&mut self, seed: u64) -> Result<(), String> {
        if let Some(seeds) = &self.seeds {
            self.pipes.send(&seeds.set(seed));
        }
        self.pipes.send("uginewgame");
        self.has_game = true;
        self.ask("isready", "readyok", |_| {})
    }

    /// The time within which a move must come.
    fn time_allowed(&self, limits: Limits) -> Duration {
        let times =
            limits.move_time().into_iter().chain(limits.clock().map(|clock| clock.remaining()));
        let untimed = if limits == Limits::infinite() { Duration::MAX } else { self.patience };
        times.min().unwrap_or(untimed).saturating_add(self.grace)
    }

    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, String> {
        let (board, mut limits) = (context.position(), context.limits());
        let mut allowed = self.time_allowed(limits);
        if limits == Limits::new() && self.seeds.is_none() {
            limits = limits.with_move_time(DEFAULT_MOVE_TIME);
        }
        self.pipes.discard()?;
        self.pipes.send(&format!(
            "{}\n{}",
            position::write(context.game()),
            go::write(limits, board)
        ));

        let (began, mut is_stopped) = (Instant::now(), false);
        let (mut last_info, mut remark) = (String::new(), String::new());
        while began.elapsed() <= allowed {
            if context.should_stop() && !std::mem::replace(&mut is_stopped, true) {
                self.pipes.send("stop");
                allowed = allowed.min(began.elapsed().saturating_add(self.grace));
            }
            let Some(line) = self.pipes.receive()? else { continue };
            let mut words = line.split_whitespace();
            match (words.next(), words.next()) {
                (Some("bestmove"), word) => {
                    let mv = position::read_move(word.unwrap_or("nothing"), board);
                    let mv =
                        mv.map_err(|why| format!("the engine's move {}{remark}", excerpt(&why)))?;
                    return Ok(info::read(&last_info, mv, board));
                }
                (Some("info"), Some("string")) => remark = format!(" (after `{}`)", excerpt(&line)),
                (Some("info"), _) => {
                    let first = info::value::<String>(&line, "pv");
                    if let Some(mv) = first.and_then(|word| position::read_move(&word, board).ok())
                    {
                        context.report_progress(&info::read(&line, mv, board));
                    }
                    last_info = line;
                }
                _ => {}
            }
        }
        Err(format!("the engine gave no move within {} ms", allowed.as_millis()))
    }
}
