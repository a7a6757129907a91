use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::prelude::*;
use pyo3::types::PyType;
use quoridor_bot_api::{self as api, Analysis, Context, Random, Registry, Stop};
use quoridor_learning::Targets;
use quoridor_protocol::OutsideEngines;
use quoridor_review::{Review, ReviewError};
use quoridor_rules::Game;

use crate::arrays::targets;
use crate::batch::Batch;
use crate::convert::{Int, exception, from_json, thread_count, value_error};
use crate::engine::{IdleEngines, is_engine};
use crate::records::{Record, game_of};
use crate::worker;

/// Our levels, the yardsticks and outside engines.
pub(crate) fn registry(engines: OutsideEngines, stop: &Stop) -> Registry {
    let mut registry = quoridor_bots::registry();
    quoridor_sim::register_yardsticks(&mut registry);
    engines.with_stop(stop.clone()).register(&mut registry);
    registry
}

/// A bot, by a name such as "hard", "rival:elo=1500", "expert:nodes=1000" or "ugi:./engine".
///
/// The first move of one of ours is that of `quoridor analyze` with the same seed. Each later one
/// takes new draws from the seed, so a new `Bot` repeats them all. An outside engine runs until the
/// bot is closed or dropped.
#[pyclass(module = "quoridor_rs", frozen)]
pub(crate) struct Bot {
    /// The name that it was made with.
    #[pyo3(get)]
    name: String,
    /// The source of its choices among equal moves.
    #[pyo3(get)]
    seed: u64,
    moves_chosen: AtomicU64,
    engines: IdleEngines,
}

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (name = "expert", seed = Int(0)), text_signature = "(name='expert', seed=0)")]
    fn new(py: Python<'_>, name: &str, seed: Int<u64>) -> PyResult<Self> {
        let (moves_chosen, engines) = Default::default();
        let bot = Self { name: name.to_owned(), seed: seed.0, moves_chosen, engines };
        // So a wrong name, or an engine that cannot start, is refused here.
        bot.with_copies(py, 1, |_, _| Ok(()))?;
        Ok(bot)
    }

    /// Chooses a move in a `Position`, or at the end of a `Game`. Other threads run meanwhile, and
    /// Ctrl-C stops it.
    fn choose<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let game = game_of(position)?;
        self.analyse(position.py(), game, self.next_random())
    }

    /// What a new bot with that seed would choose.
    #[pyo3(name = "_choose_with_seed")]
    fn choose_with_seed<'py>(
        &self,
        game: &Bound<'py, PyAny>,
        seed: u64,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.analyse(game.py(), game_of(game)?, Random::new(seed))
    }

    /// The bot's `actions`, `policies` and `values` for all games of a batch, which is not changed.
    ///
    /// A batch keeps no moves, so the bot sees each position as the start of a game.
    ///
    /// A policy is all on the bot's move. With the option `multipv` it is spread over that many, each e
    /// times less likely for every half step that it scores less. A value is from -1 to 1, or NaN if the
    /// bot gives no chance. The result does not depend on `threads`, by default one for each core. Each
    /// call takes new draws from the bot's seed, unless it has a `seed` of its own.
    #[pyo3(signature = (batch, *, threads = None, seed = None))]
    fn label<'py>(
        &self,
        py: Python<'py>,
        batch: &Batch,
        threads: Option<Int<i64>>,
        seed: Option<Int<u64>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let games = batch.games(py);
        let threads = thread_count(threads)?.min(games.positions().len());
        let seed = seed.map_or_else(|| self.next_random().next_u64(), |seed| seed.0);
        let encoding = games.encoding().clone();
        let found = self.with_copies(py, threads, move |bots, stop| {
            Targets::of_bot(&games, bots, seed, stop).map_err(exception)
        })?;
        targets(py, &encoding, found)
    }

    /// Ends an outside engine's process. Another move starts it again.
    fn close(&self) {
        self.engines.end();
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

impl Bot {
    fn next_random(&self) -> Random {
        Random::stream(self.seed, self.moves_chosen.fetch_add(1, Ordering::Relaxed))
    }

    fn analyse<'py>(
        &self,
        py: Python<'py>,
        game: Game,
        mut random: Random,
    ) -> PyResult<Bound<'py, PyAny>> {
        let is_engine = is_engine(&self.name);
        let analysis = self.with_copies(py, 1, move |bots, stop| {
            if is_engine {
                // It forgets earlier moves, as a new bot would, and only so does it get a seed.
                bots[0].new_game(random.next_u64()).map_err(value_error)?;
            }
            let mut context = Context::new(&game, &mut random).with_stop(stop);
            let report = bots[0].choose(&mut context).map_err(value_error)?;
            Ok(Analysis::new(&report, game.position().player_count()))
        })?;
        py.import("quoridor_rs._values")?.call_method1("analysis_of", (from_json(py, &analysis)?,))
    }

    /// Works with that many copies of the bot. Ours are made afresh, and outside engines are kept.
    fn with_copies<T: Send + 'static>(
        &self,
        py: Python<'_>,
        count: usize,
        work: impl FnOnce(&mut [Box<dyn api::Bot>], &Stop) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (name, mut bots) = (self.name.clone(), self.engines.take(count));
        let (bots, result) = worker::run(py, move |caller| {
            let registry = registry(OutsideEngines::new(), &caller.stop);
            while bots.len() < count {
                bots.push(registry.create(&name).map_err(value_error)?);
            }
            work(&mut bots, &caller.stop).map(|result| (bots, result))
        })??;
        if is_engine(&self.name) {
            self.engines.add(bots);
        }
        Ok(result)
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
    if let Ok(record) = game.cast::<Record>() {
        review = review.with_opening_plies(record.get().0.opening_plies());
    }
    if let Some(Int(nodes)) = nodes_per_ply {
        review = review.with_nodes_per_ply(nodes);
    }
    let finished = worker::run(game.py(), move |caller| {
        let registry = registry(OutsideEngines::new(), &caller.stop);
        while let Some(job) = review.job() {
            review.accept(&job.run_until(&registry, &caller.stop)?);
        }
        Ok::<_, ReviewError>(review)
    })?;
    from_json(game.py(), &finished.map_err(value_error)?)
}
