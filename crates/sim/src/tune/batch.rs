//! Playing the pairs that lie between two changes of the values.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::parameter::Parameter;
use super::spsa::{Spsa, Trial};
use super::state::State;
use crate::ordered::fold_in_order;
use crate::referee::Referee;
use crate::{Error, Forfeit, random_streams};

/// A tuning has at most this many batches. Their size depends on nothing but the number of games,
/// so that the threads change nothing.
const BATCHES: u64 = 200;
const MIN_BATCH_PAIRS: u64 = 4;

/// The pairs in a batch, in a tuning of that many games.
pub(super) fn size(games: u64) -> u64 {
    (games / 2).div_ceil(BATCHES).max(MIN_BATCH_PAIRS)
}

struct PlayedPair {
    trial: Trial,
    /// The first version's wins less its losses.
    lead: i32,
    /// A sentence for each forfeit.
    forfeits: Vec<String>,
}

/// Plays the next batch and adds it to `state`. `on_pair` gets the games so far after each pair.
/// The result is false if the tuning was stopped, and the batch is then void.
pub(super) fn play(
    state: &mut State,
    spsa: &Spsa<'_>,
    referees: &mut [Referee<'_>],
    mut on_pair: impl FnMut(u64),
) -> Result<bool, Error> {
    let before = state.latest().clone();
    let first = before.games / 2;
    let end = (first + size(state.settings.games)).min(state.settings.games / 2);
    let play = |referee: &mut Referee<'_>, pair, halted: &AtomicBool| {
        let random = &mut random_streams::for_trial(state.settings.seed, pair);
        let trial = spsa.trial(&before.values, pair, random);
        play_pair(referee, &state.parameters, trial, pair, halted)
    };
    let mut after = before.clone();
    let mut forfeits = 0;
    let mut first_forfeit = None;
    let learn = |pairs: Vec<PlayedPair>| {
        for pair in pairs {
            spsa.learn(&mut after.values, &pair.trial, pair.lead);
            after.games += 2;
            forfeits += pair.forfeits.len() as u64;
            first_forfeit = first_forfeit.take().or(pair.forfeits.into_iter().next());
            on_pair(after.games);
        }
        Ok(ControlFlow::Continue(()))
    };
    let workers = referees.iter_mut().collect();
    fold_in_order(workers, first..end, |it, pair, halted| play(it, pair, halted), learn)?;
    if after.games < 2 * end {
        return Ok(false);
    }
    state.history.push(after);
    state.forfeits = state.forfeits.saturating_add(forfeits);
    state.first_forfeit = state.first_forfeit.take().or(first_forfeit);
    Ok(true)
}

/// Each parameter's name with its value, as a bot takes them.
fn options(parameters: &[Parameter], values: &[f64]) -> Vec<(String, String)> {
    let option =
        |(parameter, value): (&Parameter, &f64)| (parameter.name().into(), value.to_string());
    parameters.iter().zip(values).map(option).collect()
}

fn play_pair(
    referee: &mut Referee<'_>,
    parameters: &[Parameter],
    trial: Trial,
    pair: u64,
    halted: &AtomicBool,
) -> Result<Option<PlayedPair>, Error> {
    for (contestant, values) in referee.contestants.iter_mut().zip(&trial.versions) {
        contestant.set_options(&options(parameters, values))?;
    }
    let mut played = PlayedPair { trial, lead: 0, forfeits: Vec::new() };
    for index in [2 * pair, 2 * pair + 1] {
        let Some(game) = referee.play(index, halted) else { return Ok(None) };
        played.lead += match game.winning_bot() {
            Some(0) => 1,
            Some(_) => -1,
            None => 0,
        };
        if let Some(forfeit) = game.forfeit() {
            let options = options(parameters, &played.trial.versions[forfeit.bot]);
            let values: Vec<_> =
                options.iter().map(|(name, value)| format!("{name}={value}")).collect();
            let values = values.join(", ");
            let Forfeit { game, reason, .. } = forfeit;
            played.forfeits.push(format!("The first was game {game}, with {values}: {reason}"));
        }
    }
    Ok(Some(played))
}
