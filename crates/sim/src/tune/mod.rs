//! Tuning a bot's options by playing it against itself.

mod batch;
mod parameter;
mod report;
mod spsa;
mod state;

use std::path::Path;

use quoridor_bot_api::{OptionKind, OptionSpec};
use quoridor_persistence::FileLock;

use crate::code::Code;
use crate::json_file::write_whole;
use crate::recheck::{Finding, sample_digests};
use crate::referee::Referee;
use crate::{Error, Simulation, folder};
pub use parameter::Parameter;
pub use report::TuningReport;
use spsa::Spsa;
use state::{PAGE, State};

const MAX_PARAMETERS: usize = 200;
const MAX_RATE: f64 = 100.0;

/// A search for the values of a bot's options that win the most games, by SPSA.
///
/// Each pair of games is between two versions of the bot, whose values are a random step apart, and
/// moves the values towards the winner. The same seed gives the same result on any number of
/// threads, unless the games are limited by time.
///
/// ```
/// use quoridor_bot_api::{Bot, BotError, Context, Registry, Report};
/// use quoridor_rules::Move;
/// use quoridor_sim::{Parameter, Simulation, Tuning};
///
/// /// Runs for home, but makes a random move in that many turns of a hundred.
/// struct Dreamer(usize);
///
/// impl Bot for Dreamer {
///     fn choose(&mut self, context: &mut Context<'_>) -> Result<Report, BotError> {
///         let position = context.position();
///         let mut steps = position.pawn_moves().iter().map(Move::Pawn);
///         let chosen = if context.random().below(100) < self.0 {
///             context.random().pick(steps)
///         } else {
///             steps.by_ref().min_by_key(|&mv| position.after(mv).steps_to_go(position.turn()))
///         };
///         chosen.map(Report::new).ok_or(BotError::GameOver)
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.register("dreamer", |options| Ok(Box::new(Dreamer(options.take("lapses")?.unwrap_or(0)))));
///
/// let lapses = "lapses=50,0,100".parse::<Parameter>()?;
/// let games = Simulation::new(&registry, ["dreamer"; 2]).with_games(2000);
/// let report = Tuning::new(games, [lapses]).run(&mut |_| {})?;
/// assert!(report.values["lapses"] < 10.0);
/// # Ok::<(), quoridor_sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning<'a> {
    /// The match of the bot against itself, at the starting values.
    simulation: Simulation<'a>,
    parameters: Vec<Parameter>,
    rate: f64,
}

/// Where a [`Tuning`] stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TuningProgress<'a> {
    /// The games so far.
    pub games: u64,
    /// The games of the whole tuning.
    pub total: u64,
    /// Whether those games were played by an earlier call, whose folder this one resumes.
    pub is_resumed: bool,
    /// Each parameter's name and its latest value.
    pub values: &'a [(String, f64)],
}

impl<'a> Tuning<'a> {
    /// A tuning of 1 to 200 options, over the games of a match of a bot against itself.
    ///
    /// The match's folder keeps the values and a page of their plots, as the tuning goes. If it
    /// holds a part of the same tuning, and the bot is shown to be the same, that goes on to the end
    /// that it would have had.
    pub fn new(
        simulation: Simulation<'a>,
        parameters: impl IntoIterator<Item = Parameter>,
    ) -> Self {
        let parameters: Vec<_> = parameters.into_iter().collect();
        let mut start = simulation.settings.with.first().cloned().unwrap_or_default();
        for parameter in &parameters {
            start = start.with_option(parameter.name(), parameter.start().to_string());
        }
        let simulation = simulation.with_settings(|it| it.with = vec![start; 2]);
        Self { simulation, parameters, rate: 1.0 }
    }

    /// Makes each result move the values that many times as far as usual: above 0, and at most 100.
    /// A higher rate gets further, and a lower one ends nearer to an optimum that it reaches.
    pub fn with_rate(self, rate: f64) -> Self {
        Self { rate, ..self }
    }

    /// Plays the games, and shows `observer` where they stand after each pair.
    ///
    /// # Errors
    /// Before any game: if the settings make no sense, the bot refuses an option or an end of its
    /// range, or the folder cannot be written, holds another tuning or was tuned with a bot that may
    /// have changed. Later: if a write fails, or the bot refuses a value.
    pub fn run(
        &self,
        observer: &mut dyn FnMut(&TuningProgress<'_>),
    ) -> Result<TuningReport, Error> {
        self.check().map_err(Error::Settings)?;
        let plan = self.simulation.prepare()?;
        let total = plan.settings.games;
        let mut referees = self.simulation.referees(&plan, batch::size(total))?;
        self.check_ranges(&mut Referee::new(&plan)?)?;

        let mut state = State::new(plan.settings.clone(), self.parameters.clone(), self.rate);
        let mut folder = None;
        if let Some(path) = &self.simulation.folder {
            folder =
                Some((path, claim(path, &mut state, &mut referees[0], self.simulation.resume)?));
            let (games, values) = (state.latest().games, &rounded_values(&state));
            observer(&TuningProgress { games, total, is_resumed: true, values });
        }
        let spsa = Spsa::new(&self.parameters, total / 2, self.rate);
        loop {
            if let Some((folder, _lock)) = &folder {
                state.write(folder)?;
                write_whole(&folder.join(PAGE), &TuningReport::new(&state).to_html())?;
            }
            if state.latest().games == total {
                break;
            }
            let values = &rounded_values(&state);
            let on_pair =
                |games| observer(&TuningProgress { games, total, is_resumed: false, values });
            let is_whole = batch::play(&mut state, &spsa, &mut referees, on_pair)?;
            if !is_whole {
                break;
            }
        }
        Ok(TuningReport::new(&state))
    }

    fn check(&self) -> Result<(), String> {
        let Simulation { settings, shard, .. } = &self.simulation;
        let is_self_play = matches!(&settings.bots[..], [one, other] if one == other);
        if !is_self_play || settings.sprt.is_some() || shard.is_some() {
            return Err("a tuning takes one bot twice, and no SPRT or shard".into());
        }
        let count = self.parameters.len();
        if !(1..=MAX_PARAMETERS).contains(&count) {
            return Err(format!("a tuning has 1 to {MAX_PARAMETERS} parameters, not {count}"));
        }
        if !(self.rate > 0.0 && self.rate <= MAX_RATE) {
            return Err(format!("a rate is above 0 and at most {MAX_RATE}, not {}", self.rate));
        }
        for (index, parameter) in self.parameters.iter().enumerate() {
            parameter.check()?;
            let name = parameter.name();
            if self.parameters[..index].iter().any(|other| other.name().eq_ignore_ascii_case(name))
            {
                return Err(format!("the parameter {name} is given twice"));
            }
        }
        Ok(())
    }

    /// Refuses a parameter that would fail only once the values had strayed far enough.
    fn check_ranges(&self, referee: &mut Referee<'_>) -> Result<(), Error> {
        let contestant = &mut referee.contestants[0];
        let declared = contestant.bot.options();
        for parameter in &self.parameters {
            let name = parameter.name();
            if let Ok(OptionKind::Integer { .. }) =
                OptionSpec::find(&declared, name).map(OptionSpec::kind)
                && !parameter.integer
            {
                let reason =
                    format!("the option {name} takes whole numbers: drop the decimal point");
                return Err(Error::Settings(reason));
            }
            for value in [parameter.min, parameter.max, parameter.start()] {
                contestant.set_options(&[(name.into(), value.to_string())])?;
            }
        }
        Ok(())
    }
}

/// Locks the folder, and puts what it holds of this tuning into `state`.
fn claim(
    path: &Path,
    state: &mut State,
    referee: &mut Referee<'_>,
    resume: bool,
) -> Result<FileLock, Error> {
    // A folder that is refused is left as it was, without even a lock.
    state.find_in(path)?;
    let lock = folder::lock(path)?;
    state.code = Code::of(referee);
    let is_repeatable = referee.is_repeatable();
    if is_repeatable {
        state.sample = sample_digests(referee);
    }
    let Some(mut stored) = state.find_in(path)?.filter(|stored| stored.latest().games > 0) else {
        return Ok(lock);
    };
    let finding = if is_repeatable {
        Finding::of_samples(&stored.sample, &state.sample)
    } else {
        Finding::without_games(&stored.code, referee)
    };
    let refusal =
        |evidence| Error::taken(path, format!("it was tuned with other code ({evidence})"));
    let doubt = finding.into_doubt().map_err(refusal)?;
    stored.code.hand_over(&state.code, &state.settings.names(), doubt, resume, path)?;
    *state = stored;
    Ok(lock)
}

/// Each parameter's name and its latest value, rounded.
fn rounded_values(state: &State) -> Vec<(String, f64)> {
    let values = state.parameters.iter().zip(&state.latest().values);
    values.map(|(parameter, &value)| (parameter.name().into(), parameter.round(value))).collect()
}
