//! Python functions that choose in a whole batch, as bots.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyo3::prelude::*;
use quoridor_bot_api::{Bot, BotError, Context, Report};
use quoridor_learning as learning;
use quoridor_rules::{Move, Position, Setup};
use quoridor_sim::BatchedBots;

use crate::arrays::indices;
use crate::batch::Batch;
use crate::convert::exception;
use crate::worker::Caller;

/// A `Batched` of `_agents.py`.
#[derive(FromPyObject)]
pub(crate) struct Batched {
    function: Py<PyAny>,
    distances: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct BatchedAgent {
    function: Arc<Py<PyAny>>,
    /// It has the settings of the batches that the function gets.
    model: learning::Batch,
    caller: Caller,
}

impl BatchedAgent {
    pub(crate) fn new(agent: Batched, setup: Setup, caller: Caller) -> PyResult<Self> {
        let model =
            learning::Batch::new(setup, 1).map_err(exception)?.with_distances(agent.distances);
        Ok(Self { function: Arc::new(agent.function), model, caller })
    }

    fn moves(&self, positions: Vec<Position>, seed: u64) -> Option<Vec<Move>> {
        let (function, games) = (Arc::clone(&self.function), self.model.with_positions(positions));
        self.caller.call(move |py| {
            let games = games.map_err(exception)?;
            let actions = function.bind(py).call1((Batch::of(games.clone(), seed),))?;
            games.moves_of(&indices(&actions, "a batched agent's actions")?).map_err(exception)
        })
    }
}

impl Bot for BatchedAgent {
    fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
        let moves = self.moves(vec![*context.position()], context.random().next_u64());
        moves
            .map(|moves| Report::new(moves[0]))
            .ok_or_else(|| BotError::Failed("an exception was raised".into()))
    }

    /// The function may draw on chance of its own.
    fn is_repeatable(&self) -> bool {
        false
    }
}

/// The batched agents of a run, by their indices among its bots.
#[derive(Debug)]
pub(crate) struct BatchedAgents {
    pub(crate) agents: BTreeMap<usize, BatchedAgent>,
    pub(crate) games_at_once: usize,
}

impl BatchedBots for BatchedAgents {
    fn games_at_once(&self) -> usize {
        self.games_at_once
    }

    fn has(&self, bot: usize) -> bool {
        self.agents.contains_key(&bot)
    }

    fn choose(&self, bot: usize, positions: Vec<Position>, seed: u64) -> Option<Vec<Move>> {
        self.agents[&bot].moves(positions, seed)
    }
}
