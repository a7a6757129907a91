use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};
use quoridor_records::{Link, opening_name};
use quoridor_rules::{self as rules, Diagram, Move, Player};

use crate::convert::{legal_move, move_list, value_error};
use crate::position::Position;

/// A starting position, the standard one by default, and the moves played from it.
///
/// Unlike a `Position`, a game changes as it is played. `str(game)` is its numbered moves.
#[pyclass(module = "quoridor_rs", eq)]
#[derive(PartialEq, Eq)]
pub(crate) struct Game(pub(crate) rules::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start = None, moves = None), text_signature = "(start=None, moves=None)")]
    fn new(start: Option<Position>, moves: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let mut game = Self(start.map_or_else(rules::Game::default, |it| rules::Game::new(it.0)));
        let Some(moves) = moves else { return Ok(game) };
        if moves.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("moves is a list; Record.parse reads a text of them"));
        }
        for mv in moves.try_iter()? {
            game.play(mv?.extract()?)?;
        }
        Ok(game)
    }

    /// Plays a move. An illegal one raises `IllegalMoveError`, and changes nothing.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play(legal_move(self.0.position(), r#move)?).map_err(value_error)
    }

    /// Takes back the last move, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        let (_, mv) = self.0.last_move().ok_or_else(|| value_error("no move has been played"))?;
        self.0 = self.0.truncated(self.0.moves().len() - 1);
        Ok(mv.to_string())
    }

    /// Every legal move in the position now.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.0.position().legal_moves().iter())
    }

    /// A game that goes on from here by itself.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Every position of the game, from the start to now.
    fn positions(&self) -> Vec<Position> {
        self.0.positions().map(Position).collect()
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> Position {
        Position(*self.0.start())
    }

    /// The position now.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// A copy of the moves so far.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.0.moves().iter().copied())
    }

    /// Who is to move, counted from 1.
    #[getter]
    fn turn(&self) -> u8 {
        self.0.position().turn().number()
    }

    /// The player whose pawn is home, or `None` while the game goes on.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.position().winner().map(Player::number)
    }

    /// The name of the opening, if it has one.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        opening_name(&self.0)
    }

    /// The text to put after the `#` of the game's page, which opens this game.
    #[getter]
    fn link(&self) -> String {
        Link::new(self.0.clone()).to_string()
    }

    #[pyo3(name = "_repr_svg_")]
    fn notebook_picture(&self) -> String {
        Diagram::new(self.0.position()).to_svg()
    }

    fn __str__(&self) -> String {
        quoridor_records::Record::new(self.0.clone()).movetext()
    }

    fn __repr__(&self) -> String {
        format!("<Game {}>", self.__str__())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (Position, Vec<String>)) {
        let game = this.borrow();
        (this.get_type(), (game.start(), game.0.moves().iter().map(Move::to_string).collect()))
    }
}
