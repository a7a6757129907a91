use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray4};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyType;
use quoridor_bot_api::Random;
use quoridor_learning::{self as learning, Ending, Error};

use crate::arrays::{Vector, indices, observations, rows};
use crate::convert::{self, Int, exception, index, value_error};
use crate::encoding::Encoding;
use crate::game::Game;
use crate::position::Position;

/// Many games on one board, stepped together. A game that ends starts again.
///
/// A game also ends, without a winner, after `max_plies` plies; `None` is no limit. `distances` is
/// as for `Encoding`, and `seed` is that of `random_actions`. `batch[i]` is a game's `Position`.
///
/// Each array is made when it is asked for and is the caller's own, so keep it in a variable rather
/// than ask in a loop. Threads that share a batch take turns.
#[pyclass(module = "quoridor_rs", frozen, sequence)]
pub(crate) struct Batch(Mutex<State>);

struct State {
    games: learning::Batch,
    seed: u64,
    /// How many of the seed's streams have been drawn from.
    streams_used: u64,
}

/// A `State` in a pickle, with its games as JSON.
type Pickled = (String, u64, u64);

impl State {
    fn random(&mut self) -> Random {
        let random = Random::stream(self.seed, self.streams_used);
        self.streams_used = self.streams_used.wrapping_add(1);
        random
    }

    /// A batch with a seed drawn from this one's, so that the random games of two copies differ.
    fn child(&mut self, games: learning::Batch) -> Batch {
        Batch::of(games, self.random().next_u64())
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (
        games, *, size = Int(9), players = Int(2), walls = None, first = Int(1),
        max_plies = Some(Int(learning::Batch::DEFAULT_MAX_PLIES.get())), distances = false,
        seed = Int(0)
    ))]
    #[pyo3(text_signature = "(games, *, size=9, players=2, walls=None, first=1, max_plies=400, \
                             distances=False, seed=0)")]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        games: Int<i64>,
        size: Int<i64>,
        players: Int<i64>,
        walls: Option<Int<i64>>,
        first: Int<i64>,
        max_plies: Option<Int<u32>>,
        distances: bool,
        seed: Int<u64>,
    ) -> PyResult<Self> {
        let setup = convert::setup(size, players, walls, first)?;
        let max_plies = max_plies.map(|it| NonZeroU32::try_from(it.0)).transpose();
        let max_plies = max_plies.map_err(|_| value_error("max_plies is at least 1, or None"))?;
        let games = learning::Batch::new(setup, index(games.0)).map_err(exception)?;
        let games = games.with_max_plies(max_plies).with_distances(distances);
        Ok(Self::of(games, seed.0))
    }

    /// Plays one action in each game, and returns `rewards` and `ended`.
    ///
    /// A reward is 1 where the action won the game for the player who took it, and otherwise 0.
    /// `ended` marks the games that have started again: those that were won, and those that are
    /// `truncated`. If any action is illegal, it raises `IllegalMoveError` and no game changes.
    fn step<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Vector<'py, f32>, Vector<'py, bool>)> {
        let py = actions.py();
        let actions = indices(actions, "actions")?;
        let games = &mut self.lock(py).games;
        py.detach(|| games.step(&actions).map(drop)).map_err(exception)?;
        let reward = |ending: &Ending| f32::from(ending.position.winner().is_some());
        Ok((of_endings(py, games, reward), of_endings(py, games, |_| true)))
    }

    /// A legal action for each game, each as likely as the others.
    fn random_actions<'py>(&self, py: Python<'py>) -> Vector<'py, i64> {
        let mut state = self.lock(py);
        let mut random = state.random();
        let actions = state.games.random_actions(&mut random);
        PyArray1::from_iter(py, actions.into_iter().map(|action| action as i64))
    }

    /// Starts every game again.
    fn reset(&self, py: Python<'_>) {
        self.lock(py).games.reset();
    }

    /// A batch with the same settings whose games go on from those positions.
    fn with_positions(&self, py: Python<'_>, positions: Vec<Position>) -> PyResult<Self> {
        let positions = positions.into_iter().map(|position| position.0).collect();
        let mut state = self.lock(py);
        let games = state.games.with_positions(positions).map_err(exception)?;
        Ok(state.child(games))
    }

    /// A batch of copies of the games with those indices, which may repeat.
    fn take(&self, py: Python<'_>, indices: &Bound<'_, PyAny>) -> PyResult<Self> {
        let indices = self::indices(indices, "indices")?;
        let mut state = self.lock(py);
        let games = state.games.take(&indices).map_err(exception)?;
        Ok(state.child(games))
    }

    /// A batch that goes on from here by itself, with random actions of its own.
    fn copy(&self, py: Python<'_>) -> Self {
        let mut state = self.lock(py);
        let games = state.games.clone();
        state.child(games)
    }

    /// Each game as its mover sees it: float32, of shape (games, planes, rows, columns).
    #[getter]
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<f32>>> {
        let games = &self.lock(py).games;
        observations(py, games.encoding(), py.detach(|| games.observations()))
    }

    /// The observations right after the last step, before the games that ended started again.
    /// Like all, they are the view of the player who is next to move.
    #[getter]
    fn final_observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<f32>>> {
        let games = &self.lock(py).games;
        observations(py, games.encoding(), py.detach(|| games.final_observations()))
    }

    /// The legal actions: bool, of shape (games, actions).
    #[getter]
    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let games = &self.lock(py).games;
        rows(py, games.encoding(), py.detach(|| games.masks()))
    }

    /// The games that the last step ended at `max_plies`, without a winner.
    #[getter]
    fn truncated<'py>(&self, py: Python<'py>) -> Vector<'py, bool> {
        of_endings(py, &self.lock(py).games, |ending| ending.position.winner().is_none())
    }

    /// Who is to move in each game, counted from 1.
    #[getter]
    fn turns<'py>(&self, py: Python<'py>) -> Vector<'py, i64> {
        let games = &self.lock(py).games;
        PyArray1::from_iter(py, games.positions().iter().map(|it| it.turn().number().into()))
    }

    /// The plies that each game has had.
    #[getter]
    fn plies<'py>(&self, py: Python<'py>) -> Vector<'py, i64> {
        PyArray1::from_iter(py, self.lock(py).games.plies().iter().map(|&plies| plies.into()))
    }

    /// What the numbers of actions and observations mean.
    #[getter]
    fn encoding(&self, py: Python<'_>) -> Encoding {
        Encoding(self.lock(py).games.encoding().clone())
    }

    /// Each game as a bot gets it.
    #[pyo3(name = "_games")]
    fn games_for_bots(&self, py: Python<'_>) -> Vec<Game> {
        self.lock(py).games.games().map(|game| Game(game.into_owned())).collect()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.lock(py).games.positions().len()
    }

    fn __getitem__(&self, py: Python<'_>, game: Int<i64>) -> PyResult<Position> {
        let state = self.lock(py);
        let positions = state.games.positions();
        let from_start = if game.0 < 0 { game.0 + positions.len() as i64 } else { game.0 };
        let missing = || PyIndexError::new_err(Error::NoSuchGame(positions.len()).to_string());
        positions.get(index(from_start)).copied().map(Position).ok_or_else(missing)
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy(py)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, (u8,), Pickled)> {
        let state = this.get().lock(this.py());
        let games = serde_json::to_string(&state.games).map_err(value_error)?;
        Ok((this.get_type(), (1,), (games, state.seed, state.streams_used)))
    }

    fn __setstate__(&self, py: Python<'_>, state: Pickled) -> PyResult<()> {
        let (games, seed, streams_used) = state;
        let games = serde_json::from_str(&games)
            .map_err(|why| value_error(format_args!("the pickled batch is damaged: {why}")))?;
        *self.lock(py) = State { games, seed, streams_used };
        Ok(())
    }
}

impl Batch {
    pub(crate) fn of(games: learning::Batch, seed: u64) -> Self {
        Self(Mutex::new(State { games, seed, streams_used: 0 }))
    }

    /// A copy of its games, so that long work on them does not keep the batch.
    pub(crate) fn games(&self, py: Python<'_>) -> learning::Batch {
        self.lock(py).games.clone()
    }

    /// Waits without the GIL, which the thread that has the batch may need.
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, State> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

/// A value for each game that the last step ended, and zero for the others.
fn of_endings<'py, T: numpy::Element + Default + Clone>(
    py: Python<'py>,
    games: &learning::Batch,
    value: impl Fn(&Ending) -> T,
) -> Vector<'py, T> {
    let mut values = vec![T::default(); games.positions().len()];
    for ending in games.endings() {
        values[ending.game] = value(ending);
    }
    values.into_pyarray(py)
}
