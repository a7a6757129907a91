//! The native half of `quoridor_rs.simulate`.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use quoridor_protocol::OutsideEngines;
use quoridor_sim::{Book, BotSettings, Conditions, Error, Shard, Simulation, Sprt};

use crate::agent::Agent;
use crate::bot::registry;
use crate::convert::{Int, value_error};
use crate::position::Position;
use crate::worker::{self, Caller};

#[derive(FromPyObject)]
pub(crate) enum Entrant {
    /// One of our bots, or an outside engine.
    Named(String),
    /// A Python function's adapter.
    Agent(Py<PyAny>),
}

/// The keyword arguments of `simulate`.
struct Arguments {
    games: Option<Int<u64>>,
    seed: Int<u64>,
    threads: Option<Int<usize>>,
    conditions: Conditions,
    gauntlet: bool,
    sprt: Option<[f64; 2]>,
    out: Option<PathBuf>,
    scores: bool,
    shard: Option<Shard>,
    replay: Option<Int<u64>>,
    bot_settings: Vec<BotSettings>,
    engines: OutsideEngines,
    resume: bool,
}

impl Arguments {
    fn read(arguments: &Bound<'_, PyAny>) -> PyResult<Self> {
        let shard: Option<String> = arguments.get_item("shard")?.extract()?;
        let bot_settings: Vec<String> = arguments.get_item("bot_settings")?.extract()?;
        let grace: Option<Int<u64>> = arguments.get_item("grace_ms")?.extract()?;
        let grace = grace.map(|ms| Duration::from_millis(ms.0));
        Ok(Self {
            games: arguments.get_item("games")?.extract()?,
            seed: arguments.get_item("seed")?.extract()?,
            threads: arguments.get_item("threads")?.extract()?,
            conditions: conditions(arguments)?.with_clock_grace(grace.unwrap_or_default()),
            gauntlet: arguments.get_item("gauntlet")?.extract()?,
            sprt: arguments.get_item("sprt")?.extract()?,
            out: arguments.get_item("out")?.extract()?,
            scores: arguments.get_item("scores")?.extract()?,
            shard: shard.map(|text| text.parse()).transpose().map_err(exception)?,
            replay: arguments.get_item("replay")?.extract()?,
            bot_settings: bot_settings.iter().map(|it| settings_of(it)).collect::<PyResult<_>>()?,
            engines: engines(grace, arguments.get_item("log")?.extract()?),
            resume: arguments.get_item("resume")?.extract()?,
        })
    }

    fn apply<'a>(&self, simulation: Simulation<'a>) -> PyResult<Simulation<'a>> {
        let mut simulation = simulation
            .with_conditions(self.conditions.clone())
            .with_seed(self.seed.0)
            .with_gauntlet(self.gauntlet)
            .with_scores(self.scores);
        for (bot, own) in self.bot_settings.iter().enumerate() {
            simulation = simulation.with_bot_settings(bot, own.clone());
        }
        if let Some(Int(games)) = self.games.or(self.replay) {
            simulation = simulation.with_games(games);
        }
        if let Some(Int(threads)) = self.threads {
            simulation = simulation.with_threads(threads);
        }
        if let Some([elo0, elo1]) = self.sprt {
            simulation = simulation.with_sprt(Sprt::normalized(elo0, elo1).map_err(exception)?);
        }
        if let Some(folder) = &self.out {
            simulation = simulation.with_folder(folder).with_resume(self.resume);
        }
        if let Some(shard) = self.shard {
            simulation = simulation.with_shard(shard);
        }
        Ok(simulation)
    }
}

fn settings_of(json: &str) -> PyResult<BotSettings> {
    // By way of a value, so that the error has no line and column of a text that nobody wrote.
    serde_json::from_str(json)
        .and_then(serde_json::from_value)
        .map_err(|why| value_error(format_args!("a bot's settings are wrong: {why}")))
}

fn engines(grace: Option<Duration>, log: Option<PathBuf>) -> OutsideEngines {
    let mut engines = OutsideEngines::new();
    if let Some(grace) = grace {
        engines = engines.with_grace(grace);
    }
    if let Some(folder) = log {
        engines = engines.with_log_folder(folder);
    }
    engines
}

fn conditions(arguments: &Bound<'_, PyAny>) -> PyResult<Conditions> {
    let number = |name| -> PyResult<Option<u64>> {
        Ok(arguments.get_item(name)?.extract::<Option<Int<u64>>>()?.map(|it| it.0))
    };
    let mut limits = BotSettings::new();
    if let Some(tc) = arguments.get_item("tc")?.extract::<Option<String>>()? {
        limits.tc = Some(tc.parse().map_err(value_error)?);
    }
    limits.ms = number("ms")?;
    limits.nodes = number("nodes")?;
    limits.depth = arguments.get_item("depth")?.extract::<Option<Int<u32>>>()?.map(|it| it.0);

    let Position(start) = arguments.get_item("start")?.extract()?;
    let setup = start.setup().unwrap_or_default();
    let mut conditions = Conditions::new()
        .with_setup(setup)
        .with_limits(limits.limits())
        .with_adjudication(arguments.get_item("adjudicate")?.extract()?);
    if let Some(path) = arguments.get_item("book")?.extract::<Option<PathBuf>>()? {
        conditions = conditions.with_book(Book::read(path, setup).map_err(exception)?);
    }
    if let Some(Int(plies)) = arguments.get_item("opening_plies")?.extract()? {
        conditions = conditions.with_opening_plies(plies);
    }
    Ok(conditions)
}

/// Gives the JSON of the report, or of the game to replay.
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
    for (number, entrant) in (1..).zip(entrants) {
        match entrant {
            Entrant::Named(spec) => specs.push(spec),
            Entrant::Agent(adapter) => {
                // Its own name may be that of one of our bots, or of another function.
                let spec = format!("python:{number}");
                let agent = Agent::new(adapter, caller.clone());
                registry.register(&spec, move |_| Ok(Box::new(agent.clone())));
                specs.push(spec);
            }
        }
    }
    let simulation =
        arguments.apply(Simulation::new(&registry, specs).with_stop(caller.stop.clone()))?;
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
