//! NumPy's arrays as our vectors, and back.

use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyArray4, PyReadonlyArray1, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use quoridor_learning::{Encoding, Targets};

use crate::convert::{index, value_error};

pub(crate) type Vector<'py, T> = Bound<'py, PyArray1<T>>;

/// Observations that follow each other, as an array of them.
pub(crate) fn observations<'py>(
    py: Python<'py>,
    encoding: &Encoding,
    cells: Vec<f32>,
) -> PyResult<Bound<'py, PyArray4<f32>>> {
    let [planes, rows, columns] = encoding.shape();
    let count = cells.len() / (planes * rows * columns);
    cells.into_pyarray(py).reshape([count, planes, rows, columns])
}

/// A value for each action of each game, as an array with a row for each game.
pub(crate) fn rows<'py, T: numpy::Element>(
    py: Python<'py>,
    encoding: &Encoding,
    values: Vec<T>,
) -> PyResult<Bound<'py, PyArray2<T>>> {
    let shape = [values.len() / encoding.action_count(), encoding.action_count()];
    values.into_pyarray(py).reshape(shape)
}

/// The `Targets` of `_values.py`.
pub(crate) fn targets<'py>(
    py: Python<'py>,
    encoding: &Encoding,
    found: Targets,
) -> PyResult<Bound<'py, PyAny>> {
    let actions = PyArray1::from_iter(py, found.actions.iter().map(|&action| action as i64));
    let arrays = (actions, rows(py, encoding, found.policies)?, found.values.into_pyarray(py));
    py.import("quoridor_rs._values")?.call_method1("Targets", arrays)
}

/// The numbers of a list, or of an array of any type of integer.
pub(crate) fn indices(object: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<usize>> {
    if object.is_instance_of::<PyTuple>() && object.hasattr("actions")? {
        return Err(PyTypeError::new_err(format!(
            "{name} must be an array; take `.actions` of these targets"
        )));
    }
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

/// Anything that NumPy can read, if it has that shape.
pub(crate) fn floats<'py>(
    object: &Bound<'py, PyAny>,
    name: &str,
    shape: &[usize],
) -> PyResult<PyReadonlyArrayDyn<'py, f32>> {
    let numpy = object.py().import("numpy")?;
    let array: PyReadonlyArrayDyn<'_, f32> = numpy
        .call_method1("ascontiguousarray", (object, numpy::dtype::<f32>(object.py())))?
        .extract()?;
    if array.shape() != shape {
        return Err(value_error(format_args!(
            "the network's {name} must have the shape {shape:?}, not {:?}",
            array.shape()
        )));
    }
    Ok(array)
}
