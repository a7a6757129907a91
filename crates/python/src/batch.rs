use std::num::NonZeroU32;

use numpy::{
    IntoPyArray, PyArray1, PyArray2, PyArray4, PyArrayDescrMethods, PyArrayMethods,
    PyReadonlyArray1, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use quoridor_bot_api::Random;
use quoridor_learning::{self as learning, Ending, Error};

use crate::convert::{self, Int, value_error};
use crate::encoding::{Encoding, exception, index};
use crate::position::Position;

type Vector<'py, T> = Bound<'py, PyArray1<T>>;

/// Many games on one board, stepped together. A game that ends starts again.
///
/// A game also ends, without a winner, after `max_plies` plies; `None` is no limit. `distances` is
/// as for `Encoding`, and `seed` is that of `random_actions`. `batch[i]` is a game's `Position`.
///
/// A step makes new arrays, and leaves those of earlier steps as they are.
#[pyclass(module = "quoridor_rs", sequence)]
pub(crate) struct Batch {
    games: learning::Batch,
    random: Random,
    /// The arrays that have been asked for since the last step.
    observations: PyOnceLock<Py<PyArray4<f32>>>,
    masks: PyOnceLock<Py<PyArray2<bool>>>,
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
        &mut self,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Vector<'py, f32>, Vector<'py, bool>)> {
        let py = actions.py();
        let actions = indices(actions, "actions")?;
        py.detach(|| self.games.step(&actions).map(drop)).map_err(exception)?;
        self.forget_arrays();
        let reward = |ending: &Ending| f32::from(ending.position.winner().is_some());
        Ok((self.of_endings(py, reward), self.of_endings(py, |_| true)))
    }

    /// A legal action for each game, each as likely as the others.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Vector<'py, i64> {
        let actions = self.games.random_actions(&mut self.random);
        PyArray1::from_iter(py, actions.into_iter().map(|action| action as i64))
    }

    /// Starts every game again.
    fn reset(&mut self) {
        self.games.reset();
        self.forget_arrays();
    }

    /// A batch with the same settings whose games go on from those positions.
    fn with_positions(&mut self, positions: Vec<Position>) -> PyResult<Self> {
        let positions = positions.into_iter().map(|position| position.0).collect();
        Ok(self.child(self.games.with_positions(positions).map_err(exception)?))
    }

    /// A batch of copies of the games with those indices, which may repeat.
    fn take(&mut self, indices: &Bound<'_, PyAny>) -> PyResult<Self> {
        let games = self::indices(indices, "indices")?;
        Ok(self.child(self.games.take(&games).map_err(exception)?))
    }

    /// A batch that goes on from here by itself, with random actions of its own.
    fn copy(&mut self) -> Self {
        self.child(self.games.clone())
    }

    /// Each game as its mover sees it: float32, of shape (games, planes, rows, columns).
    #[getter]
    fn observations(&self, py: Python<'_>) -> PyResult<&Py<PyArray4<f32>>> {
        let make = || self.stacked(py, learning::Batch::observations).map(Bound::unbind);
        self.observations.get_or_try_init(py, make)
    }

    /// The observations right after the last step, before the games that ended started again.
    /// Like all, they are the view of the player who is next to move.
    #[getter]
    fn final_observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<f32>>> {
        self.stacked(py, learning::Batch::final_observations)
    }

    /// The legal actions: bool, of shape (games, actions).
    #[getter]
    fn masks(&self, py: Python<'_>) -> PyResult<&Py<PyArray2<bool>>> {
        let shape = [self.__len__(), self.games.encoding().action_count()];
        let make = || py.detach(|| self.games.masks()).into_pyarray(py).reshape(shape);
        self.masks.get_or_try_init(py, || make().map(Bound::unbind))
    }

    /// The games that the last step ended at `max_plies`, without a winner.
    #[getter]
    fn truncated<'py>(&self, py: Python<'py>) -> Vector<'py, bool> {
        self.of_endings(py, |ending| ending.position.winner().is_none())
    }

    /// Who is to move in each game, counted from 1.
    #[getter]
    fn turns<'py>(&self, py: Python<'py>) -> Vector<'py, i64> {
        PyArray1::from_iter(py, self.games.positions().iter().map(|it| it.turn().number().into()))
    }

    /// The plies that each game has had.
    #[getter]
    fn plies<'py>(&self, py: Python<'py>) -> Vector<'py, i64> {
        PyArray1::from_iter(py, self.games.plies().iter().map(|&plies| plies.into()))
    }

    /// What the numbers of actions and observations mean.
    #[getter]
    fn encoding(&self) -> Encoding {
        Encoding(self.games.encoding().clone())
    }

    fn __len__(&self) -> usize {
        self.games.positions().len()
    }

    fn __getitem__(&self, game: Int<i64>) -> PyResult<Position> {
        let from_start = if game.0 < 0 { game.0 + self.__len__() as i64 } else { game.0 };
        let position = self.games.positions().get(index(from_start));
        let missing = || PyIndexError::new_err(Error::NoSuchGame(self.__len__()).to_string());
        position.copied().map(Position).ok_or_else(missing)
    }

    fn __copy__(&mut self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&mut self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }
}

impl Batch {
    fn of(games: learning::Batch, seed: u64) -> Self {
        let random = Random::new(seed);
        Self { games, random, observations: PyOnceLock::new(), masks: PyOnceLock::new() }
    }

    /// A batch with a seed drawn from this one's, so that the random games of two copies differ.
    fn child(&mut self, games: learning::Batch) -> Self {
        Self::of(games, self.random.next_u64())
    }

    fn forget_arrays(&mut self) {
        self.observations.take();
        self.masks.take();
    }

    fn stacked<'py>(
        &self,
        py: Python<'py>,
        observe: fn(&learning::Batch) -> Vec<f32>,
    ) -> PyResult<Bound<'py, PyArray4<f32>>> {
        let [planes, rows, columns] = self.games.encoding().shape();
        let cells = py.detach(|| observe(&self.games));
        cells.into_pyarray(py).reshape([self.__len__(), planes, rows, columns])
    }

    /// A value for each game that the last step ended, and zero for the others.
    fn of_endings<'py, T: numpy::Element + Default + Clone>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Ending) -> T,
    ) -> Vector<'py, T> {
        let mut values = vec![T::default(); self.__len__()];
        for ending in self.games.endings() {
            values[ending.game] = value(ending);
        }
        values.into_pyarray(py)
    }
}

/// The numbers of a list, or of an array of any type of integer.
fn indices(object: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<usize>> {
    let numpy = object.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (object,))?.cast_into::<PyUntypedArray>()?;
    if array.ndim() != 1 {
        let shape = array.getattr("shape")?;
        return Err(value_error(format_args!("{name} must have one axis, not the shape {shape}")));
    }
    if !array.is_empty() && !b"iu".contains(&array.dtype().kind()) {
        return Err(value_error(format_args!("{name} must be integers, not {}", array.dtype())));
    }
    let numbers: PyReadonlyArray1<'_, i64> = array.call_method1("astype", ("int64",))?.extract()?;
    Ok(numbers.as_array().iter().copied().map(index).collect())
}
