//! A Python function as a bot.

use std::io;
use std::sync::Arc;

use pyo3::prelude::*;
use quoridor_bot_api::{Bot, BotError, Context, Limits, OptionError, OptionSpec, Report};
use quoridor_protocol::Server;

use crate::convert::{Int, legal_move};
use crate::game::Game;
use crate::worker::{self, Caller};

/// The fields of `Limits` in `_values.py`.
type LimitFields = (Option<u64>, Option<u32>, Option<f64>, Option<f64>, Option<f64>);

fn fields_of(limits: Limits) -> LimitFields {
    let seconds = limits.move_time().map(|time| time.as_secs_f64());
    let clock = limits.clock().map(|clock| clock.remaining().as_secs_f64());
    let increment = limits.clock().map(|clock| clock.increment().as_secs_f64());
    (limits.nodes(), limits.depth(), seconds, clock, increment)
}

/// An option's name, its value, and the least and the most that it may be.
type IntegerOption = (String, i64, i64, i64);

#[derive(Clone)]
pub(crate) struct Agent {
    /// An `Adapter` of `_agents.py`.
    adapter: Arc<Py<PyAny>>,
    caller: Caller,
    options: Vec<IntegerOption>,
}

impl Agent {
    pub(crate) fn new(adapter: Py<PyAny>, caller: Caller) -> Self {
        Self { adapter: Arc::new(adapter), caller, options: Vec::new() }
    }
}

impl Bot for Agent {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let (adapter, position) = (Arc::clone(&self.adapter), *context.position());
        let values: Vec<_> = self.options.iter().map(|&(_, value, ..)| value).collect();
        let seed = context.random().next_u64();
        let arguments = (Game(context.game().clone()), seed, fields_of(context.limits()), values);
        let chosen = self
            .caller
            .call(move |py| legal_move(&position, adapter.bind(py).call1(arguments)?.extract()?));
        chosen.map(Report::new).ok_or_else(|| BotError::Failed("an exception was raised".into()))
    }

    /// The function may draw on chance of its own.
    fn is_repeatable(&self) -> bool {
        false
    }

    fn options(&self) -> Vec<OptionSpec> {
        let spec = |(name, value, min, max): &IntegerOption| {
            OptionSpec::integer(name, *value, *min..=*max)
        };
        self.options.iter().map(spec).collect()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let specs = self.options();
        let spec = OptionSpec::find(&specs, name)?;
        for option in self.options.iter_mut().filter(|option| option.0 == spec.name()) {
            option.1 = spec.parse(value)?;
        }
        Ok(())
    }
}

/// The native half of `quoridor_rs.serve_ugi`.
#[pyfunction]
pub(crate) fn serve_ugi(
    py: Python<'_>,
    adapter: Py<PyAny>,
    name: String,
    options: Vec<(String, [Int<i64>; 3])>,
) -> PyResult<()> {
    let options =
        options.into_iter().map(|(name, [value, min, max])| (name, value.0, min.0, max.0));
    let options = options.collect();
    let served = worker::run_blocking(py, move |caller| {
        let agent = Agent { options, ..Agent::new(adapter, caller.clone()) };
        Server::new(&name, Box::new(agent)).serve_ugi(io::stdin().lock(), io::stdout())
    })?;
    match served {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => Ok(other?),
    }
}
