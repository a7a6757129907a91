//! The native half of `quoridor_rs.simulate`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use quoridor_protocol::OutsideEngines;
use quoridor_rules::Setup;
use quoridor_sim::{Book, BotSettings, Error, Settings, Simulation, Sprt, Workers};

use crate::agent::Agent;
use crate::batched::{Batched, BatchedAgent, BatchedAgents};
use crate::bot::registry;
use crate::convert::{self, Int, value_error};
use crate::engine::is_engine;
use crate::worker::{self, Caller};

#[derive(FromPyObject)]
pub(crate) enum Entrant {
    /// One of our bots, or an outside engine.
    Named(String),
    Batched(Batched),
    /// A Python function's adapter.
    Agent(Py<PyAny>),
}

/// The keyword arguments of `simulate`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
#[expect(clippy::struct_excessive_bools, reason = "they are keywords in Python")]
struct Arguments {
    games: Option<Int<u64>>,
    /// Each bot's, with its name, as JSON.
    bot_settings: Vec<String>,
    seed: Int<u64>,
    size: Int<i64>,
    players: Int<i64>,
    walls: Option<Int<i64>>,
    book: Option<PathBuf>,
    opening_plies: Option<Int<usize>>,
    tc: Option<String>,
    ms: Option<Int<u64>>,
    nodes: Option<Int<u64>>,
    depth: Option<Int<u32>>,
    adjudicate: bool,
    gauntlet: bool,
    sprt: Option<[f64; 2]>,
    threads: Option<Int<usize>>,
    out: Option<PathBuf>,
    resume: bool,
    scores: bool,
    shard: Option<String>,
    replay: Option<Int<u64>>,
    grace_ms: Option<Int<u64>>,
    log: Option<PathBuf>,
    memory_mb: Option<Int<u32>>,
    games_at_once: Option<Int<usize>>,
    /// The `Pipeline` of `_executor.py` that has others play the games.
    pipeline: Option<Py<PyAny>>,
    /// The games to play for such a pipeline.
    part: Option<[u64; 2]>,
}

#[derive(Debug)]
struct Executor {
    pipeline: Arc<Py<PyAny>>,
    caller: Caller,
}

impl Workers for Executor {
    fn next_part(&self, left: Range<u64>) -> Option<String> {
        let pipeline = Arc::clone(&self.pipeline);
        self.caller.call(move |py| {
            pipeline.bind(py).call_method1("next_part", (left.start, left.end))?.extract()
        })
    }
}

impl Arguments {
    fn engines(&self) -> OutsideEngines {
        let mut engines = OutsideEngines::new();
        if let Some(Int(ms)) = self.grace_ms {
            engines = engines.with_grace(Duration::from_millis(ms));
        }
        if let Some(folder) = &self.log {
            engines = engines.with_log_folder(folder);
        }
        if let Some(Int(megabytes)) = self.memory_mb {
            engines = engines.with_memory_mb(megabytes);
        }
        if self.replay.is_some() { engines.with_stderr_shown() } else { engines }
    }

    fn settings(&self, bots: Vec<String>, setup: Setup) -> PyResult<Settings> {
        let mut settings = Settings::new(bots, setup);
        if let Some([elo0, elo1]) = self.sprt {
            settings.set_sprt(Sprt::normalized(elo0, elo1).map_err(exception)?);
        }
        if let Some(path) = &self.book {
            settings.set_book(Book::read(path, setup).map_err(exception)?);
        }
        settings.games = self.games.or(self.replay).map_or(settings.games, |it| it.0);
        settings.seed = self.seed.0;
        settings.opening_plies = self.opening_plies.map_or(settings.opening_plies, |it| it.0);
        settings.tc = self.tc.as_deref().map(str::parse).transpose().map_err(value_error)?;
        settings.ms = self.ms.map(|it| it.0);
        settings.nodes = self.nodes.map(|it| it.0);
        settings.depth = self.depth.map(|it| it.0);
        settings.clock_grace_ms = self.grace_ms.map_or(0, |it| it.0);
        settings.gauntlet = self.gauntlet;
        settings.adjudicate = self.adjudicate;
        settings.scores = self.scores;
        settings.with = self.bot_settings.iter().map(settings_of).collect::<PyResult<_>>()?;
        Ok(settings)
    }
}

fn settings_of(json: impl AsRef<str>) -> PyResult<BotSettings> {
    // By way of a value, so that the error has no line and column of a text that nobody wrote.
    serde_json::from_str(json.as_ref())
        .and_then(serde_json::from_value)
        .map_err(|why| value_error(format_args!("a bot's settings are wrong: {why}")))
}

/// Gives the JSON of the report or of the game to replay, or else the text of the part.
#[pyfunction]
pub(crate) fn simulate(entrants: Vec<Entrant>, arguments: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = arguments.py();
    // A field's own error is the cause of one that only names the field.
    let arguments = arguments.extract().map_err(|why: PyErr| why.cause(py).unwrap_or(why))?;
    worker::run(py, move |caller| play(entrants, arguments, caller))?
}

fn play(entrants: Vec<Entrant>, arguments: Arguments, caller: &Caller) -> PyResult<String> {
    let setup = convert::setup(arguments.size, arguments.players, arguments.walls, Int(1))?;
    let mut registry = registry(arguments.engines(), &caller.stop);
    let (mut specs, mut agents) = (Vec::new(), BTreeMap::new());
    for (index, entrant) in entrants.into_iter().enumerate() {
        // A function's own name may be that of one of our bots, or of another function.
        let mut spec = format!("python:{}", index + 1);
        match entrant {
            Entrant::Named(name) => spec = name,
            Entrant::Agent(adapter) => {
                let agent = Agent::new(adapter, caller.clone());
                registry.register(&spec, move |_| Ok(Box::new(agent.clone())));
            }
            Entrant::Batched(function) => {
                let agent = BatchedAgent::new(function, setup, caller.clone())?;
                agents.insert(index, agent.clone());
                registry.register(&spec, move |_| Ok(Box::new(agent.clone())));
            }
        }
        specs.push(spec);
    }
    // Each game has its own copies of the other bots, and that of an engine is a process.
    let usual = if specs.iter().any(|spec| is_engine(spec)) { 16 } else { 256 };
    let games_at_once = arguments.games_at_once.map_or(usual, |it| it.0);
    let batched = BatchedAgents { agents, games_at_once };
    let settings = arguments.settings(specs, setup)?;
    let executor =
        arguments.pipeline.map(|it| Executor { pipeline: Arc::new(it), caller: caller.clone() });
    let mut simulation = Simulation::of(&registry, settings)
        .with_threads(arguments.threads.map(|it| it.0))
        .with_stop(caller.stop.clone());
    if let Some(folder) = &arguments.out {
        simulation = simulation.with_folder(folder).with_resume(arguments.resume);
    }
    if let Some(shard) = arguments.shard {
        simulation = simulation.with_shard(shard.parse().map_err(exception)?);
    }
    if !batched.agents.is_empty() {
        simulation = simulation.with_batched(&batched);
    }
    if let Some(executor) = &executor {
        simulation = simulation.with_workers(executor);
    }
    if let Some([first, end]) = arguments.part {
        return simulation.play_part(first..end).map_err(exception);
    }
    let Some(Int(number)) = arguments.replay else {
        return serde_json::to_string(&simulation.run().map_err(exception)?).map_err(value_error);
    };
    let names = simulation.settings().map_err(exception)?.names();
    let game = simulation.replay(number).map_err(exception)?;
    Ok(game.ok_or_else(|| value_error("the game was interrupted"))?.to_json(&names))
}

fn exception(error: Error) -> PyErr {
    match &error {
        Error::Io { cause, .. } => std::io::Error::new(cause.kind(), error.to_string()).into(),
        Error::MayHaveChanged { .. } => {
            value_error(format!("{error}; name another folder, or give resume=True"))
        }
        _ => value_error(error),
    }
}
