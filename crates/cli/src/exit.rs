//! The last things that a command does with its session.

use quoridor_session::Session;

use crate::failure::{Failure, Result};
use crate::{bot, output};

/// Tries once more to save whatever could not be saved earlier. Fails if anything is then lost.
pub(crate) fn retry_save(session: &mut Session) -> Result<()> {
    if session.save_error().is_some()
        && let Err(why) = session.save()
    {
        return Err(Failure::data(format_args!("the game could not be saved: {why}")));
    }
    if session.past_games_at_risk() == 0 {
        return Ok(());
    }
    let saved = session.save();
    if saved.is_err() || session.past_games_at_risk() > 0 {
        let lost = output::count(session.past_games_at_risk(), "finished game");
        return Err(Failure::data(format_args!("there was no room to keep {lost}")));
    }
    Ok(())
}

/// Prints the command that resumes the unfinished game, if there is one.
pub(crate) fn print_resume_hint(session: &Session) -> Result<()> {
    let Some(table) = session.unfinished() else { return Ok(()) };
    let command = bot::resume_command(table);
    output::line(format_args!("The game is saved: `{command}` goes on with it."))
}
