use numpy::{IntoPyArray, PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use quoridor_learning as learning;

use crate::convert::{self, Int, exception, index, legal_move, value_error};
use crate::position::Position;

/// Turns the positions and moves of one board into arrays and numbers, and back.
///
/// All are as the mover sees the board: row 0 is home, and column 0 is on the left. The numbers of
/// actions and the planes of observations are the same in every version. With `distances`, an
/// observation ends with a plane for each player that has every square's steps to the goal.
#[pyclass(module = "quoridor_rs", frozen)]
pub(crate) struct Encoding(pub(crate) learning::Encoding);

#[pymethods]
impl Encoding {
    #[new]
    #[pyo3(signature = (size = Int(9), players = Int(2), distances = false))]
    #[pyo3(text_signature = "(size=9, players=2, distances=False)")]
    fn new(size: Int<i64>, players: Int<i64>, distances: bool) -> PyResult<Self> {
        let setup = convert::setup(size, players, None, Int(1))?;
        let encoding = learning::Encoding::new(setup.size(), setup.player_count());
        Ok(Self(encoding.with_distances(distances)))
    }

    /// The number of actions: 141 on the standard board.
    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    /// The planes, rows and columns of an observation: (6, 9, 9) in the standard game.
    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        self.0.shape().into()
    }

    /// The position as `player` sees it, by default the mover, in float32.
    #[pyo3(signature = (position, player = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        position: Position,
        player: Option<Int<i64>>,
    ) -> PyResult<Bound<'py, PyArray3<f32>>> {
        let Position(position) = position;
        let viewer = player.map_or(Ok(position.turn()), |it| convert::player(&position, it))?;
        let cells = self.0.observation(&position, viewer).map_err(exception)?;
        cells.into_pyarray(py).reshape(self.0.shape())
    }

    /// For each action, whether it is legal.
    fn mask<'py>(
        &self,
        py: Python<'py>,
        position: Position,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        Ok(self.0.mask(&position.0).map_err(exception)?.into_pyarray(py))
    }

    /// The action of a legal move.
    fn action_of(&self, position: Position, r#move: &str) -> PyResult<usize> {
        self.0.action_of(&position.0, legal_move(&position.0, r#move)?).map_err(exception)
    }

    /// The legal move that an action stands for.
    fn move_of(&self, position: Position, action: Int<i64>) -> PyResult<String> {
        Ok(self.0.move_of(&position.0, index(action.0)).map_err(exception)?.to_string())
    }

    /// The observations of the mirrored positions. The array's last three axes are an observation.
    fn mirror_observations<'py>(
        &self,
        observations: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        permuted(observations, &self.0.shape(), self.0.mirrored_cells().map_err(exception)?)
    }

    /// The policies or masks of the mirrored positions. The array's last axis is the actions.
    fn mirror_policies<'py>(&self, policies: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        permuted(policies, &[self.0.action_count()], self.0.mirrored_actions().map_err(exception)?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.shape() == other.0.shape()
    }

    fn __hash__(&self) -> usize {
        self.0.shape().iter().product()
    }

    fn __repr__(&self) -> String {
        let distances = if self.0.has_distances() { "True" } else { "False" };
        let (size, players) = (self.0.size(), self.0.player_count());
        format!("Encoding(size={size}, players={players}, distances={distances})")
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (u8, usize, bool)) {
        let Self(encoding) = this.get();
        let (size, players) = (encoding.size().get(), encoding.player_count().get());
        (this.get_type(), (size, players, encoding.has_distances()))
    }
}

/// A copy of an array, with the numbers in its last axes taken in that order.
fn permuted<'py>(
    array: &Bound<'py, PyAny>,
    last_axes: &[usize],
    order: Vec<usize>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = array.py();
    let array = py.import("numpy")?.call_method1("asarray", (array,))?;
    let shape = array.getattr("shape")?;
    if !shape.extract::<Vec<usize>>()?.ends_with(last_axes) {
        let wanted = PyTuple::new(py, last_axes)?;
        return Err(value_error(format_args!(
            "the array's shape is {shape}, and must end in {wanted}"
        )));
    }
    let rows = array.call_method1("reshape", (-1, order.len()))?;
    let order: Vec<_> = order.into_iter().map(usize::cast_signed).collect();
    rows.call_method1("take", (order.into_pyarray(py), 1))?.call_method1("reshape", (shape,))
}
