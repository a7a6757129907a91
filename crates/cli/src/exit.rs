//! The last things that a command does with its session.

use quoridor_controls::wording;
use quoridor_session::Session;

use crate::failure::{Failure, Result};
use crate::{bot, output};

/// Tries once more to save whatever could not be saved earlier. Fails if anything is then lost.
pub(crate) fn retry_save(session: &mut Session) -> Result<()> {
    if session.save_error().is_none() && session.unsaved_games().is_empty() {
        return Ok(());
    }
    let saved = session.save().err();
    let why = saved.or_else(|| session.past_games_error().cloned());
    match (why, wording::unsaved_games(session)) {
        (Some(why), Some(games)) => {
            Err(Failure::data(format_args!("{games} could not be saved: {why}")))
        }
        (Some(why), None) if session.save_error().is_some() => {
            Err(Failure::data(format_args!("the latest changes could not be saved: {why}")))
        }
        _ => Ok(()),
    }
}

/// Prints the command that resumes the unfinished game, if there is one.
pub(crate) fn print_resume_hint(session: &Session) -> Result<()> {
    let Some(table) = session.unfinished() else { return Ok(()) };
    let command = bot::resume_command(table);
    output::line(format_args!("The game is saved: `{command}` goes on with it."))
}
