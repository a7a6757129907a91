//! The native half of the vector environment.

use numpy::{IntoPyArray, PyArray2, PyArray4};
use pyo3::prelude::*;
use quoridor_learning::{self as learning, Error};

use crate::arrays::{Vector, indices, observations, rows};
use crate::batch::Batch;
use crate::convert::{self, Int, exception};
use crate::position::Position;

#[pyclass(module = "quoridor_rs")]
pub(crate) struct Episodes(learning::Episodes);

struct Failure(PyErr);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(exception(error))
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        py: Python<'_>,
        model: &Batch,
        player: Option<Int<i64>>,
        illegal_loses: bool,
        seed: u64,
    ) -> PyResult<Self> {
        let model = model.games(py);
        let seat =
            player.map(|number| convert::player(&model.positions()[0], number)).transpose()?;
        Ok(Self(learning::Episodes::new(model, seat, illegal_loses, seed)))
    }

    /// Gives the rewards, and which games are truncated. `opponent` takes a batch and a seed.
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        opponent: &Bound<'py, PyAny>,
    ) -> PyResult<(Vector<'py, f32>, Vector<'py, bool>)> {
        let answer = |games, seed| {
            let actions = opponent.call1((Batch::of(games, seed), seed));
            actions.and_then(|actions| indices(&actions, "the opponent's actions")).map_err(Failure)
        };
        self.0.step(&indices(actions, "actions")?, answer).map_err(|failure| failure.0)?;
        let py = actions.py();
        Ok((self.0.rewards().into_pyarray(py), self.0.truncated().into_pyarray(py)))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<f32>>> {
        observations(py, self.0.encoding(), self.0.observations())
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        rows(py, self.0.encoding(), self.0.masks())
    }

    fn positions(&self) -> Vec<Position> {
        self.0.positions().map(Position).collect()
    }
}
