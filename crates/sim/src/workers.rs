//! A run whose games are played by other processes, which may be on other machines.

use std::fmt::Debug;
use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};

use crate::code::Code;
use crate::folder::parse_game;
use crate::plan::Plan;
use crate::played::Fold;
use crate::referee::Referee;
use crate::{Error, Settings};

/// Other processes that play a run's games, each by [`Simulation::play_part`](crate::Simulation::play_part).
/// They must have this version of the crate.
pub trait Workers: Debug + Sync {
    /// A part that begins with the first of the games that are `left`, or `None` to end the run. Later
    /// parts may be under way meanwhile.
    fn next_part(&self, left: Range<u64>) -> Option<String>;
}

/// What a worker sends back: a line of this, and then a line for each game.
#[derive(Serialize, Deserialize)]
struct Header {
    settings: Settings,
    code: Code,
}

/// The text of the games that `play` folds.
pub(crate) fn write_part(
    plan: &Plan<'_>,
    code: Code,
    play: impl FnOnce(Fold<'_>) -> Result<(), Error>,
) -> Result<String, Error> {
    let header = Header { settings: plan.settings.clone(), code };
    let header = serde_json::to_string(&header).expect("plain data serializes");
    let (mut lines, names) = (vec![header], plan.settings.names());
    play(&mut |games| {
        lines.extend(games.iter().map(|game| game.to_json(&names)));
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(lines.join("\n"))
}

/// Folds the workers' games in order. Their bots' code must equal that of the referees here.
pub(crate) fn gather(
    workers: &dyn Workers,
    plan: &Plan<'_>,
    referees: Vec<Referee<'_>>,
    mut left: Range<u64>,
    fold: Fold<'_>,
) -> Result<(), Error> {
    let own = &Code::of(&referees[0]);
    drop(referees);
    while !left.is_empty() {
        let Some(part) = workers.next_part(left.clone()) else { break };
        let mut lines = part.lines();
        check(plan, own, lines.next()).map_err(Error::Worker)?;
        let read = |(line, nth): (&str, u64)| parse_game(line.as_bytes(), nth, &plan.schedule);
        let games: Vec<_> =
            lines.zip(left.clone()).map(read).collect::<Result<_, _>>().map_err(Error::Worker)?;
        left.start += games.len() as u64;
        if games.is_empty() {
            return Err(Error::Worker("it has sent no game".into()));
        }
        if fold(games)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn check(plan: &Plan<'_>, own: &Code, header: Option<&str>) -> Result<(), String> {
    let Header { settings, code } = serde_json::from_slice(header.unwrap_or_default().as_bytes())
        .map_err(|why| why.to_string())?;
    if let Some(differences) = settings.differences(&plan.settings) {
        return Err(format!("it has other settings ({differences})"));
    }
    let names = plan.settings.names();
    let other = own.with_other_files(&code, &names).next();
    other.map_or(Ok(()), |name| Err(format!("its files of {name} differ from those here")))
}
