use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use quoridor_learning::Error;
use quoridor_rules::{self as rules, Diagram, Move, Player, ZobristKey};

use crate::convert::{self, Int, legal_move, move_list, value_error};

/// The board, the walls in hand and who is to move. It never changes: `play` gives a new one.
///
/// `Position()` is the start of a game on a board of 3, 5, 7 or 9 squares a side, for 2 or 4
/// players. `walls` is how many each holds, and `first` is who opens. Players count from 1.
///
/// `str(position)` is the notation that `Position.parse` reads. At the prompt a position shows as a
/// diagram, and in a notebook as a picture.
#[pyclass(module = "quoridor_rs", frozen, eq, hash, from_py_object)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position(pub(crate) rules::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (size = Int(9), players = Int(2), walls = None, first = Int(1)))]
    #[pyo3(text_signature = "(size=9, players=2, walls=None, first=1)")]
    fn new(
        size: Int<i64>,
        players: Int<i64>,
        walls: Option<Int<i64>>,
        first: Int<i64>,
    ) -> PyResult<Self> {
        Ok(Self(rules::Position::start(convert::setup(size, players, walls, first)?)))
    }

    /// Reads a position such as "d4f4e7 / a2a8 / e4 e6 / 7 8 / 2": the horizontal walls, the
    /// vertical walls, the pawns, the walls in hand, the mover, and the size if it is not 9.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.to_ascii_lowercase().parse().map(Self).map_err(value_error)
    }

    /// The position after a move such as "e2" or "e3h". An illegal one raises `IllegalMoveError`.
    fn play(&self, r#move: &str) -> PyResult<Self> {
        Ok(Self(self.0.after(legal_move(&self.0, r#move)?)))
    }

    /// Every legal move. There are none once the game is over, and otherwise at least one.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.0.legal_moves().iter())
    }

    /// Whether `play` would take that move.
    fn is_legal(&self, r#move: &str) -> bool {
        legal_move(&self.0, r#move).is_ok()
    }

    /// The legal moves of the pawn that leave it the fewest steps to go.
    fn shortest_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.0.shortest_steps().iter().map(Move::Pawn))
    }

    /// The position with left and right exchanged. With four players it raises `ValueError`.
    fn mirrored(&self) -> PyResult<Self> {
        self.0.mirrored().map(Self).ok_or_else(|| value_error(Error::NoMirror))
    }

    /// The squares along a side of the board.
    #[getter]
    fn size(&self) -> u8 {
        self.0.size().get()
    }

    /// How many play.
    #[getter]
    fn players(&self) -> usize {
        self.0.player_count().get()
    }

    /// Who is to move, counted from 1.
    #[getter]
    fn turn(&self) -> u8 {
        self.0.turn().number()
    }

    /// The player whose pawn is home, or `None` while the game goes on.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.winner().map(Player::number)
    }

    /// Each player's square.
    #[getter]
    fn pawns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.players().map(|player| self.0.pawn(player).to_string()))
    }

    /// The walls on the board.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.walls().iter().map(|wall| wall.to_string()))
    }

    /// The walls that each player holds.
    #[getter]
    fn walls_left<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.players().map(|player| self.0.walls_left(player)))
    }

    /// The length of each player's shortest route home, with pawns ignored.
    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.players().map(|player| self.0.steps_to_go(player)))
    }

    /// A hash of 64 bits that is the same on every machine and in every version.
    #[getter]
    fn key(&self) -> u64 {
        ZobristKey::of(&self.0).get()
    }

    /// The board in ASCII.
    fn diagram(&self) -> String {
        Diagram::new(&self.0).to_string()
    }

    /// The board as an SVG picture.
    fn svg(&self) -> String {
        Diagram::new(&self.0).to_svg()
    }

    /// The board as an image: uint8, of shape (height, width, 3).
    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let ([height, width], colours) = Diagram::new(&self.0).to_pixels();
        colours.into_pyarray(py).reshape([height, width, 3])
    }

    #[pyo3(name = "_repr_svg_")]
    fn notebook_picture(&self) -> String {
        self.svg()
    }

    fn __repr__(&self) -> String {
        format!("{}Position.parse(\"{}\")", self.diagram(), self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("parse")?, (this.get().__str__(),)))
    }
}
