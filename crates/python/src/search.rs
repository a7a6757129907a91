//! The native half of `quoridor_rs.search`.

use pyo3::prelude::*;
use quoridor_learning::{Method, Search, SearchSettings};

use crate::arrays::{floats, observations, rows, targets};
use crate::batch::Batch;
use crate::convert::{Int, exception, thread_count, value_error};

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
    let (py, method, threads) = (evaluate.py(), method_of(method)?, thread_count(Some(threads))?);
    let settings = SearchSettings { method, simulations: simulations.0, seed: seed.0, threads };
    let games = batch.games(py);
    let encoding = games.encoding();
    let mut search = py.detach(|| Search::new(&games, settings)).map_err(exception)?;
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
