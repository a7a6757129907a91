use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};
use quoridor_records::{self as records, ReadError, ReadOptions, Reader};
use quoridor_rules::{self as rules, Player};

use crate::convert::{self, Int, move_list, value_error};
use crate::game::Game;
use crate::node::Node;
use crate::position::Position;

pyo3::create_exception!(
    quoridor_rs,
    RecordError,
    PyValueError,
    "A game that cannot be read. Its `line`, and its `ply` if it has one, count from 1."
);

/// A game with its result and its tags, as it is kept in a file. `str(record)` is that file's text.
///
/// `winner` names the winner of a game that ended before a pawn was home. `tags` holds names and
/// values, such as `{"Player1": "Ada"}`.
#[pyclass(module = "quoridor_rs", frozen)]
pub(crate) struct Record(pub(crate) records::Record);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, winner = None, tags = None))]
    fn new(
        game: &Bound<'_, PyAny>,
        winner: Option<Int<i64>>,
        tags: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let game = game_of(game)?;
        let winner = winner.map(|number| convert::player(game.position(), number)).transpose()?;
        let mut record = records::Record::new(game).with_winner(winner);
        for (name, value) in tags.into_iter().flatten() {
            record = record.with_tag(name.extract()?, value.extract()?);
        }
        Ok(Self(record))
    }

    /// Reads the first game in a text.
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> PyResult<Self> {
        let first = Reader::new(text.as_bytes(), ReadOptions::new()).next();
        let first = first.ok_or_else(|| value_error("there is no game"))?;
        first.map(Self).map_err(|error| record_error(py, &error))
    }

    /// A copy of the game, without side lines and comments.
    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    /// The game's moves.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.0.game().moves().iter().copied())
    }

    /// Who won, on the board or by the record's result, or `None`.
    #[getter]
    fn winner(&self) -> Option<u8> {
        self.0.winner().map(Player::number)
    }

    /// A copy of the tags.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags().into_py_dict(py)
    }

    /// The start of the game, from which all its lines branch.
    #[getter]
    fn tree(&self) -> Node {
        Node::root(self.0.to_tree())
    }

    /// What the reader had to decide where the text could mean two things.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes().iter().map(ToString::to_string).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Record {}>", self.0.movetext())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.__str__() == other.__str__()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("parse")?, (this.get().__str__(),)))
    }
}

/// The records in some bytes or in a file. A bad game raises `RecordError`, and reading may go on.
#[pyclass(module = "quoridor_rs._native")]
pub(crate) struct GameReader(Reader<Box<dyn Read + Send + Sync>>);

#[pymethods]
impl GameReader {
    #[new]
    fn new(source: &Bound<'_, PyAny>, start: Position, notation: Option<&str>) -> PyResult<Self> {
        let mut options = ReadOptions::new().with_setup(start.0.setup().unwrap_or_default());
        if let Some(notation) = notation {
            options = options.with_notation(notation.parse().map_err(value_error)?);
        }
        if let Ok(bytes) = source.extract::<&[u8]>() {
            return Ok(Self(Reader::new(Box::new(Cursor::new(bytes.to_vec())), options)));
        }
        let path: PathBuf = source.extract()?;
        // From these three, Python makes its usual subclass and message.
        let file = File::open(&path).map_err(|why| {
            PyOSError::new_err((why.raw_os_error(), why.to_string(), path.into_os_string()))
        })?;
        Ok(Self(Reader::new(Box::new(file), options)))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Record>> {
        let next = self.0.next().transpose().map_err(|error| record_error(py, &error))?;
        Ok(next.map(Record))
    }
}

fn record_error(py: Python<'_>, error: &ReadError) -> PyErr {
    let exception = RecordError::new_err(error.to_string());
    let value = exception.value(py);
    let described = value.setattr("line", error.line()).and(value.setattr("ply", error.ply()));
    described.err().unwrap_or(exception)
}

/// The game of a `Game` or a `Record`, or the one that starts with a `Position`.
pub(crate) fn game_of(object: &Bound<'_, PyAny>) -> PyResult<rules::Game> {
    if let Ok(position) = object.cast::<Position>() {
        Ok(rules::Game::new(position.get().0))
    } else if let Ok(game) = object.cast::<Game>() {
        Ok(game.borrow().0.clone())
    } else if let Ok(record) = object.cast::<Record>() {
        Ok(record.get().0.game().clone())
    } else {
        let kind = object.get_type().name()?;
        Err(PyTypeError::new_err(format!("expected a Position, a Game or a Record, not {kind}")))
    }
}
