//! Python's values as ours, and our errors as Python's.

use std::fmt::Display;

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};
use quoridor_learning::Error;
use quoridor_records::read_move;
use quoridor_rules::{Move, Player, Position, Setup};
use quoridor_text::excerpt;

/// The most characters of an argument that an error quotes.
const QUOTED_CHARS: usize = 40;

pyo3::create_exception!(
    quoridor_rs,
    IllegalMoveError,
    PyValueError,
    "A move or an action that cannot be played. The message says why."
);

pub(crate) fn value_error(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

/// A whole number. One that is out of range raises `ValueError`, like all bad input.
#[derive(Clone, Copy)]
pub(crate) struct Int<T>(pub(crate) T);

impl<'a, 'py, T: FromPyObject<'a, 'py, Error = PyErr>> FromPyObject<'a, 'py> for Int<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        match object.extract() {
            Ok(number) => Ok(Self(number)),
            Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => {
                let number = excerpt(&object.to_string(), QUOTED_CHARS);
                Err(value_error(format_args!("the number {number} is out of range")))
            }
            Err(error) => Err(error),
        }
    }
}

pub(crate) fn setup(
    size: Int<i64>,
    players: Int<i64>,
    walls: Option<Int<i64>>,
    first: Int<i64>,
) -> PyResult<Setup> {
    Setup::from_numbers(size.0, players.0, walls.map(|it| it.0), first.0).map_err(value_error)
}

/// The player with that number, who must have a seat.
pub(crate) fn player(position: &Position, number: Int<i64>) -> PyResult<Player> {
    let seated = position.players().find(|player| i64::from(player.number()) == number.0);
    let count = position.player_count();
    seated.ok_or_else(|| value_error(format_args!("players are numbered from 1 to {count}")))
}

/// The threads that were asked for, or else one for each core.
#[pyfunction]
pub(crate) fn thread_count(wanted: Option<Int<i64>>) -> PyResult<usize> {
    quoridor_learning::thread_count(wanted.map(|it| index(it.0))).map_err(exception)
}

/// The legal move that a text names.
pub(crate) fn legal_move(position: &Position, text: &str) -> PyResult<Move> {
    read_move(text, position).map_err(|why| {
        let text = excerpt(text, QUOTED_CHARS);
        IllegalMoveError::new_err(format!("\"{text}\" cannot be played: {why}"))
    })
}

/// The moves' names. Each name is made once, so a list of them costs no new strings.
pub(crate) fn move_list(
    py: Python<'_>,
    moves: impl ExactSizeIterator<Item = Move>,
) -> PyResult<Bound<'_, PyList>> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let names = NAMES.get_or_init(py, || {
        let every_move = (0..).map_while(Move::from_index);
        every_move.map(|mv| PyString::intern(py, &mv.to_string()).unbind()).collect()
    });
    PyList::new(py, moves.map(|mv| &names[mv.index()]))
}

/// A value as `json.loads` would give it.
pub(crate) fn from_json<'py>(
    py: Python<'py>,
    value: &impl serde::Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(value).map_err(value_error)?;
    py.import("json")?.call_method1("loads", (json,))
}

/// A number as an index. A negative one becomes one that is too large, to be refused as that.
pub(crate) fn index(number: i64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// An error of `learning` as an exception.
pub(crate) fn exception(error: Error) -> PyErr {
    let cause = if let Error::InGame(_, cause) = &error { cause } else { &error };
    match cause {
        Error::NoSuchAction(_) | Error::OffBoard(_) | Error::Illegal(..) => {
            IllegalMoveError::new_err(error.to_string())
        }
        _ => value_error(error),
    }
}
