//! The native half of `quoridor_rs.search`.

use numpy::{IntoPyArray, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use quoridor_learning::{Encoding, Method, Search, SearchSettings, Targets};

use crate::batch::{Batch, observations, rows};
use crate::convert::{Int, value_error};
use crate::encoding::{exception, index};

/// The search runs on the caller's thread, and takes the GIL only to call the network.
#[pyfunction]
pub(crate) fn search<'py>(
    batch: &Batch,
    evaluate: &Bound<'py, PyAny>,
    method: &Bound<'py, PyAny>,
    simulations: Int<u32>,
    seed: Int<u64>,
    threads: Int<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, method) = (evaluate.py(), method_of(method)?);
    let settings = SearchSettings {
        method,
        simulations: simulations.0,
        seed: seed.0,
        threads: index(threads.0),
    };
    let games = batch.games(py);
    let encoding = games.encoding();
    let mut search =
        py.detach(|| Search::new(encoding, games.positions(), settings)).map_err(exception)?;
    while let Some(leaves) = py.detach(|| search.leaves()) {
        py.check_signals()?;
        let inputs =
            (observations(py, encoding, leaves.observations)?, rows(py, encoding, leaves.masks)?);
        let answer = evaluate.call1(inputs)?;
        let [logits, values]: [Bound<'_, PyAny>; 2] = answer
            .extract()
            .map_err(|_| value_error("the network must return (logits, values)"))?;
        let logits = floats(&logits, "logits", &[leaves.count, encoding.action_count()])?;
        let values = floats(&values, "values", &[leaves.count])?;
        let (logits, values) = (logits.as_slice()?, values.as_slice()?);
        py.detach(|| search.accept(logits, values)).map_err(exception)?;
    }
    targets(py, encoding, py.detach(|| search.finish()))
}

/// A `Gumbel` or a `Puct` of `_search.py`.
fn method_of(method: &Bound<'_, PyAny>) -> PyResult<Method> {
    let number = |name| method.getattr(name)?.extract::<f32>();
    let noise = number("noise")?;
    if let Some(considered) = method.getattr_opt("considered")? {
        let considered = considered.extract::<Int<usize>>()?.0;
        return Ok(Method::Gumbel { considered, noise });
    }
    let (exploration, alpha, temperature) =
        (number("exploration")?, number("alpha")?, number("temperature")?);
    Ok(Method::Puct { exploration, noise, alpha, temperature })
}

/// Anything that NumPy can read, if it has that shape.
fn floats<'py>(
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

/// The `Targets` of `_values.py`.
pub(crate) fn targets<'py>(
    py: Python<'py>,
    encoding: &Encoding,
    found: Targets,
) -> PyResult<Bound<'py, PyAny>> {
    let actions: Vec<_> = found.actions.into_iter().map(|action| action as i64).collect();
    let arrays = (
        actions.into_pyarray(py),
        rows(py, encoding, found.policies)?,
        found.values.into_pyarray(py),
    );
    py.import("quoridor_rs._values")?.call_method1("Targets", arrays)
}
