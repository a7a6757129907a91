use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};
use quoridor_bot_api::{self as api, BotError, Context, Proven, Random, Registry};
use quoridor_review::{Review, ReviewError};

use crate::convert::{Int, from_json, move_list, value_error};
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
    fn choose(&self, position: &Bound<'_, PyAny>) -> PyResult<Analysis> {
        let game = game_of(position)?;
        let mut bot = registry().create(&self.name).map_err(value_error)?;
        let mut random =
            Random::stream(self.seed, self.moves_chosen.fetch_add(1, Ordering::Relaxed));
        let chosen = worker::run(position.py(), move |caller| {
            let report =
                bot.choose(&mut Context::new(&game, &mut random).with_stop(&caller.stop))?;
            Ok::<_, BotError>(api::Analysis::new(&report, game.position().player_count()))
        })?;
        chosen.map(Analysis).map_err(value_error)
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

/// A bot's move, and what it thinks of it. Its figures are the mover's.
#[pyclass(module = "quoridor_rs", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Analysis(api::Analysis);

#[pymethods]
impl Analysis {
    /// The move chosen.
    #[getter]
    fn r#move(&self) -> String {
        self.0.best.mv.to_string()
    }

    /// The principal variation: the move, then those that the bot expects after it.
    #[getter]
    fn pv<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.0.best.pv.iter().copied())
    }

    /// The lead in hundredths of a step, or `None` if the bot keeps no score.
    #[getter]
    fn score(&self) -> Option<i32> {
        self.0.best.score
    }

    /// The chance of winning, from 0 to 1, or `None` if the bot cannot say.
    #[getter]
    fn chance(&self) -> Option<f64> {
        self.0.best.chance
    }

    /// "win", "loss" or "draw" if that is certain with best play, and otherwise `None`.
    #[getter]
    fn proven(&self) -> Option<&'static str> {
        self.0.best.proven.map(|proven| match proven {
            Proven::Win => "win",
            Proven::Loss => "loss",
            _ => "draw",
        })
    }

    /// The plies looked ahead, or 0 if the bot does not say.
    #[getter]
    fn depth(&self) -> u32 {
        self.0.depth
    }

    /// The positions looked at, or 0 if the bot does not say.
    #[getter]
    fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// An analysis of each of the best moves, the best first. "expert:multipv=3" gives three.
    #[getter]
    fn lines(&self) -> Vec<Self> {
        let alone = |line: &api::AnalysisLine| {
            let mut analysis = self.0.clone();
            analysis.best = line.clone();
            analysis.lines = vec![line.clone()];
            Self(analysis)
        };
        self.0.lines.iter().map(alone).collect()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let mut fields = Vec::new();
        for name in ["move", "score", "chance", "proven", "pv"] {
            fields.push(format!("{name}={}", this.getattr(name)?.repr()?));
        }
        Ok(format!("Analysis({})", fields.join(", ")))
    }
}

/// Finds where a game of two was lost. It gives the `review` of `quoridor replay --review --json`
/// as a dict: `chances`, `findings`, `turning_point` and `accuracy`.
///
/// The bot must keep score. With the default nodes, a game takes several seconds.
#[pyfunction]
#[pyo3(signature = (game, bot = "expert", *, nodes_per_ply = None))]
pub(crate) fn review<'py>(
    game: &Bound<'py, PyAny>,
    bot: &str,
    nodes_per_ply: Option<Int<u32>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut review = Review::new(&game_of(game)?, bot).map_err(value_error)?;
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
