//! The past games, from the start screen.

use quoridor_controls::wording;
use quoridor_session::Session;

use super::Board;
use super::input::{ask, confirm};
use crate::failure::{Failure, Result};
use crate::output;
use crate::past_games::PastGames;

/// The list shows this many games, unless all are asked for.
const SHOWN: usize = 20;

const QUESTION: &str = "Type a number to see that game, delete and a number, all, or menu.";

pub(super) fn browse(session: &mut Session) -> Result<()> {
    let mut past = PastGames::read(session);
    past.print_last(SHOWN)?;
    if let Err(Failure::Data(advice)) = past.check_complete() {
        output::warning(advice);
    }
    while !past.games.is_empty()
        && let Some(line) = ask(QUESTION)?
    {
        let (word, number) =
            line.split_at(line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len()));
        let done = match (word.trim(), number.parse()) {
            ("", Ok(number)) => show(&past, number),
            ("delete", Ok(number)) => delete(&mut past, number, session),
            ("all", _) => past.print_last(usize::MAX),
            ("menu" | "back" | "quit" | "exit" | "q" | "", _) => break,
            _ => Ok(()),
        };
        match done {
            Err(Failure::Data(why)) => output::line(format_args!("Not done: {why}."))?,
            other => other?,
        }
    }
    Ok(())
}

fn show(past: &PastGames, number: usize) -> Result<()> {
    let record = past.get(number)?.to_record();
    output::line(format_args!("{record}\n{}", Board::of_record(&record)))
}

fn delete(past: &mut PastGames, number: usize, session: &mut Session) -> Result<()> {
    if confirm(&format!("{}. Delete it?", wording::result(past.get(number)?)))? {
        past.delete(number, session)?;
        *past = PastGames::read(session);
        past.print_last(SHOWN)?;
    }
    Ok(())
}
