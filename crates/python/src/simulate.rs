//! The native half of `quoridor_rs.simulate`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use quoridor_protocol::OutsideEngines;
use quoridor_rules::Setup;
use quoridor_sim::{Book, BotSettings, Error, Settings, Shard, Simulation, Sprt, Workers};

use crate::agent::Agent;
use crate::batched::{Batched, BatchedAgent, BatchedAgents};
use crate::bot::registry;
use crate::convert::{Int, value_error};
use crate::position::Position;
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
struct Arguments {
    /// They lack the bots' names, which come with the registry.
    settings: Settings,
    setup: Setup,
    threads: Option<Int<usize>>,
    out: Option<PathBuf>,
    shard: Option<Shard>,
    replay: Option<Int<u64>>,
    engines: OutsideEngines,
    resume: bool,
    games_at_once: usize,
    /// The `Pipeline` of `_executor.py` that has others play the games.
    pipeline: Option<Arc<Py<PyAny>>>,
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
    fn read(arguments: &Bound<'_, PyAny>) -> PyResult<Self> {
        let shard: Option<String> = arguments.get_item("shard")?.extract()?;
        let Position(start) = arguments.get_item("start")?.extract()?;
        let setup = start.setup().unwrap_or_default();
        Ok(Self {
            settings: settings(arguments, setup)?,
            setup,
            threads: arguments.get_item("threads")?.extract()?,
            out: arguments.get_item("out")?.extract()?,
            shard: shard.map(|text| text.parse()).transpose().map_err(exception)?,
            replay: arguments.get_item("replay")?.extract()?,
            engines: engines(arguments)?,
            resume: arguments.get_item("resume")?.extract()?,
            games_at_once: arguments.get_item("games_at_once")?.extract::<Int<usize>>()?.0,
            pipeline: arguments.get_item("pipeline")?.extract::<Option<_>>()?.map(Arc::new),
            part: arguments.get_item("part")?.extract()?,
        })
    }
}

fn settings_of(json: &str) -> PyResult<BotSettings> {
    // By way of a value, so that the error has no line and column of a text that nobody wrote.
    serde_json::from_str(json)
        .and_then(serde_json::from_value)
        .map_err(|why| value_error(format_args!("a bot's settings are wrong: {why}")))
}

fn engines(arguments: &Bound<'_, PyAny>) -> PyResult<OutsideEngines> {
    let mut engines = OutsideEngines::new();
    if let Some(Int(ms)) = arguments.get_item("grace_ms")?.extract()? {
        engines = engines.with_grace(Duration::from_millis(ms));
    }
    if let Some(folder) = arguments.get_item("log")?.extract::<Option<PathBuf>>()? {
        engines = engines.with_log_folder(folder);
    }
    if let Some(Int(megabytes)) = arguments.get_item("memory_mb")?.extract()? {
        engines = engines.with_memory_mb(megabytes);
    }
    Ok(engines)
}

fn settings(arguments: &Bound<'_, PyAny>, setup: Setup) -> PyResult<Settings> {
    let number = |name| -> PyResult<Option<u64>> {
        Ok(arguments.get_item(name)?.extract::<Option<Int<u64>>>()?.map(|it| it.0))
    };
    let mut settings = Settings::new([""; 0], setup);
    if let Some([elo0, elo1]) = arguments.get_item("sprt")?.extract::<Option<[f64; 2]>>()? {
        settings.set_sprt(Sprt::normalized(elo0, elo1).map_err(exception)?);
    }
    settings.games = number("games")?.or(number("replay")?).unwrap_or(settings.games);
    settings.seed = arguments.get_item("seed")?.extract::<Int<u64>>()?.0;
    if let Some(path) = arguments.get_item("book")?.extract::<Option<PathBuf>>()? {
        settings.set_book(Book::read(path, setup).map_err(exception)?);
    }
    if let Some(Int(plies)) = arguments.get_item("opening_plies")?.extract()? {
        settings.opening_plies = plies;
    }
    if let Some(tc) = arguments.get_item("tc")?.extract::<Option<String>>()? {
        settings.tc = Some(tc.parse().map_err(value_error)?);
    }
    settings.ms = number("ms")?;
    settings.nodes = number("nodes")?;
    settings.depth = arguments.get_item("depth")?.extract::<Option<Int<u32>>>()?.map(|it| it.0);
    settings.clock_grace_ms = number("grace_ms")?.unwrap_or(0);
    settings.gauntlet = arguments.get_item("gauntlet")?.extract()?;
    settings.adjudicate = arguments.get_item("adjudicate")?.extract()?;
    settings.scores = arguments.get_item("scores")?.extract()?;
    let own: Vec<String> = arguments.get_item("bot_settings")?.extract()?;
    settings.with = own.iter().map(|it| settings_of(it)).collect::<PyResult<_>>()?;
    Ok(settings)
}

/// Gives the JSON of the report or of the game to replay, or else the text of the part.
#[pyfunction]
pub(crate) fn simulate(entrants: Vec<Entrant>, arguments: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = arguments.py();
    let arguments = Arguments::read(arguments)?;
    worker::run(py, move |caller| play(entrants, &arguments, &caller))?
}

fn play(entrants: Vec<Entrant>, arguments: &Arguments, caller: &Caller) -> PyResult<String> {
    let mut engines = arguments.engines.clone();
    if arguments.replay.is_some() {
        engines = engines.with_stderr_shown();
    }
    let mut registry = registry(engines, &caller.stop);
    let mut specs = Vec::new();
    let mut batched =
        BatchedAgents { agents: BTreeMap::new(), games_at_once: arguments.games_at_once };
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
                let agent = BatchedAgent::new(function, arguments.setup, caller.clone())?;
                batched.agents.insert(index, agent.clone());
                registry.register(&spec, move |_| Ok(Box::new(agent.clone())));
            }
        }
        specs.push(spec);
    }
    let executor =
        arguments.pipeline.clone().map(|pipeline| Executor { pipeline, caller: caller.clone() });
    let mut simulation = Simulation::of(&registry, arguments.settings.clone())
        .with_settings(|it| it.bots = specs)
        .with_threads(arguments.threads.map(|it| it.0))
        .with_stop(caller.stop.clone());
    if let Some(folder) = &arguments.out {
        simulation = simulation.with_folder(folder).with_resume(arguments.resume);
    }
    if let Some(shard) = arguments.shard {
        simulation = simulation.with_shard(shard);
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
