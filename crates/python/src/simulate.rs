//! The native half of `quoridor_rs.simulate`.

use std::path::PathBuf;

use pyo3::prelude::*;
use quoridor_protocol::OutsideEngines;
use quoridor_sim::{Book, BotSettings, Conditions, Error, Report, Simulation, Sprt};

use crate::agent::Agent;
use crate::bot::registry;
use crate::convert::{Int, from_json, value_error};
use crate::position::Position;
use crate::worker::{self, Caller};

#[derive(FromPyObject)]
pub(crate) enum Entrant {
    /// One of our bots, or an outside engine.
    Named(String),
    /// A Python function's adapter, and its name.
    Agent(Py<PyAny>, String),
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
}

impl Arguments {
    fn read(arguments: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self {
            games: arguments.get_item("games")?.extract()?,
            seed: arguments.get_item("seed")?.extract()?,
            threads: arguments.get_item("threads")?.extract()?,
            conditions: conditions(arguments)?,
            gauntlet: arguments.get_item("gauntlet")?.extract()?,
            sprt: arguments.get_item("sprt")?.extract()?,
            out: arguments.get_item("out")?.extract()?,
        })
    }

    fn apply<'a>(&self, simulation: Simulation<'a>) -> PyResult<Simulation<'a>> {
        let mut simulation = simulation
            .with_conditions(self.conditions.clone())
            .with_seed(self.seed.0)
            .with_gauntlet(self.gauntlet);
        if let Some(Int(games)) = self.games {
            simulation = simulation.with_games(games);
        }
        if let Some(Int(threads)) = self.threads {
            simulation = simulation.with_threads(threads);
        }
        if let Some([elo0, elo1]) = self.sprt {
            simulation = simulation.with_sprt(Sprt::normalized(elo0, elo1).map_err(exception)?);
        }
        if let Some(folder) = &self.out {
            simulation = simulation.with_folder(folder);
        }
        Ok(simulation)
    }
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

#[pyfunction]
pub(crate) fn simulate<'py>(
    entrants: Vec<Entrant>,
    arguments: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = arguments.py();
    let arguments = Arguments::read(arguments)?;
    let report = worker::run(py, move |caller| play(entrants, &arguments, &caller))??;
    from_json(py, &report)
}

fn play(entrants: Vec<Entrant>, arguments: &Arguments, caller: &Caller) -> PyResult<Report> {
    let mut registry = registry();
    OutsideEngines::new().with_stop(caller.stop.clone()).register(&mut registry);
    let (mut specs, mut names) = (Vec::new(), Vec::new());
    for (index, entrant) in entrants.into_iter().enumerate() {
        match entrant {
            Entrant::Named(spec) => specs.push(spec),
            Entrant::Agent(adapter, name) => {
                // Its own name may be that of one of our bots, or of another function.
                let spec = format!("python:{}", index + 1);
                let agent = Agent::new(adapter, caller.clone());
                registry.register(&spec, move |_| Ok(Box::new(agent.clone())));
                specs.push(spec);
                names.push((index, name));
            }
        }
    }
    let mut simulation = Simulation::new(&registry, specs).with_stop(caller.stop.clone());
    for (index, name) in names {
        simulation = simulation.with_bot_settings(index, BotSettings::new().with_name(name));
    }
    arguments.apply(simulation)?.run().map_err(exception)
}

fn exception(error: Error) -> PyErr {
    match &error {
        Error::Io { cause, .. } => std::io::Error::new(cause.kind(), error.to_string()).into(),
        _ => value_error(error),
    }
}
