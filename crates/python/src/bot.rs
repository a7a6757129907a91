use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::prelude::*;
use pyo3::types::PyType;
use quoridor_bot_api::{Analysis, BotError, Context, Random, Registry};
use quoridor_review::{Review, ReviewError};

use crate::convert::{Int, from_json, value_error};
use crate::game::game_of;
use crate::worker;

/// Our levels and the yardsticks.
pub(crate) fn registry() -> Registry {
    let mut registry = quoridor_bots::registry();
    quoridor_sim::register_yardsticks(&mut registry);
    registry
}

/// One of our bots, by a name such as "hard", "rival:elo=1500" or "expert:nodes=1000".
///
/// Its first move is that of `quoridor analyze` with the same seed. Each later one takes new draws
/// from the seed, so a new `Bot` repeats them all.
#[pyclass(module = "quoridor_rs", frozen)]
pub(crate) struct Bot {
    /// The name that it was made with.
    #[pyo3(get)]
    name: String,
    /// The source of its choices among equal moves.
    #[pyo3(get)]
    seed: u64,
    moves_chosen: AtomicU64,
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (name = "expert", seed = Int(0)), text_signature = "(name='expert', seed=0)")]
    fn new(name: &str, seed: Int<u64>) -> PyResult<Self> {
        registry().create(name).map_err(value_error)?;
        Ok(Self { name: name.to_owned(), seed: seed.0, moves_chosen: AtomicU64::new(0) })
    }

    /// Chooses a move in a `Position`, or at the end of a `Game`. Other threads run meanwhile, and
    /// Ctrl-C stops it.
    fn choose<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = position.py();
        let game = game_of(position)?;
        let mut bot = registry().create(&self.name).map_err(value_error)?;
        let mut random =
            Random::stream(self.seed, self.moves_chosen.fetch_add(1, Ordering::Relaxed));
        let chosen = worker::run(py, move |caller| {
            let report =
                bot.choose(&mut Context::new(&game, &mut random).with_stop(&caller.stop))?;
            Ok::<_, BotError>(Analysis::new(&report, game.position().player_count()))
        })?;
        let json = from_json(py, &chosen.map_err(value_error)?)?;
        py.import("quoridor_rs._values")?.call_method1("analysis_of", (json,))
    }

    fn __repr__(&self) -> String {
        format!("Bot({:?}, seed={})", self.name, self.seed)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String, u64), u64) {
        let bot = this.get();
        (this.get_type(), (bot.name.clone(), bot.seed), bot.moves_chosen.load(Ordering::Relaxed))
    }

    fn __setstate__(&self, state: u64) {
        self.moves_chosen.store(state, Ordering::Relaxed);
    }
}

/// A bot as an argument: its name, or a `Bot`.
pub(crate) struct BotName(String);

impl FromPyObject<'_, '_> for BotName {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.cast::<Bot>() {
            Ok(bot) => Ok(Self(bot.get().name.clone())),
            Err(_) => object.extract().map(Self),
        }
    }
}

/// Finds where a game of two was lost. It gives the `review` of `quoridor replay --review --json`
/// as a dict: `chances`, `findings`, `turning_point` and `accuracy`.
///
/// The bot must keep score. With the default nodes, a game takes several seconds.
#[pyfunction]
#[pyo3(signature = (game, bot = BotName("expert".into()), *, nodes_per_ply = None))]
#[pyo3(text_signature = "(game, bot='expert', *, nodes_per_ply=None)")]
pub(crate) fn review<'py>(
    game: &Bound<'py, PyAny>,
    bot: BotName,
    nodes_per_ply: Option<Int<u32>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut review = Review::new(&game_of(game)?, &bot.0).map_err(value_error)?;
    if let Some(Int(nodes)) = nodes_per_ply {
        review = review.with_nodes_per_ply(nodes);
    }
    let finished = worker::run(game.py(), move |caller| {
        let registry = registry();
        while let Some(job) = review.job() {
            review.accept(&job.run_until(&registry, &caller.stop)?);
        }
        Ok::<_, ReviewError>(review)
    })?;
    from_json(game.py(), &finished.map_err(value_error)?)
}
