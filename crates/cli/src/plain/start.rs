//! The start screen, and the question before a game is dropped.

use quoridor_controls::{guide, rules};
use quoridor_rules::PlayerCount;
use quoridor_session::{NewGame, Session, Table};

use super::game::{play_game, take_leave};
use super::input::ask;
use super::manual;
use super::style::{STRONG, paint};
use crate::failure::Result;
use crate::output::{count, excerpt, printable};
use crate::{home, output};

pub(crate) fn start_screen(session: &mut Session) -> Result<()> {
    let left = choose_and_play(session);
    take_leave(session, matches!(left, Ok(Left::Game))).and(left.map(drop))
}

/// Where the person was when leaving.
enum Left {
    Menu,
    Game,
}

fn choose_and_play(session: &mut Session) -> Result<Left> {
    menu(session)?;
    while let Some(word) = ask("Type one of the words on the left.")? {
        let seated = match word.as_str() {
            "quit" | "exit" | "q" => break,
            "resume" => match session.resumable() {
                Ok(_) => true,
                Err(why) => refuse(&format!("Cannot resume: {why}."))?,
            },
            "two" | "2" => start(session, &NewGame::between_people(PlayerCount::Two))?,
            "four" | "4" => start(session, &NewGame::between_people(PlayerCount::Four))?,
            _ if session.levels().any(|level| level.to_lowercase() == word) => {
                let level = session.levels().find(|level| level.to_lowercase() == word);
                let new = NewGame::against(level.unwrap_or(&word));
                start(session, &new)?
            }
            "help" | "rules" | "?" => manual::print(&rules()).map(|()| false)?,
            "guide" => manual::print(&guide()).map(|()| false)?,
            "" => false,
            _ => refuse(&format!("There is no choice \"{}\".", excerpt(&word)))?,
        };
        if seated {
            play_game(session)?;
            if session.unfinished().is_some() {
                return Ok(Left::Game);
            }
        }
        output::line("")?;
        menu(session)?;
    }
    Ok(Left::Menu)
}

/// Asks whether the unfinished game may be dropped. Only a clear yes drops it.
pub(crate) fn confirm_drop(session: &Session) -> Result<bool> {
    let Some(table) = session.unfinished() else { return Ok(true) };
    output::line(format_args!("There is {}.", saved_game(table)))?;
    let agreed = matches!(ask("Drop it and start a new one? [y/N]")?.as_deref(), Some("y" | "yes"));
    if !agreed {
        output::line("The game is kept: `quoridor play --resume` goes on with it.")?;
    }
    Ok(agreed)
}

fn menu(session: &Session) -> Result<()> {
    let item = |word: &str, text: &str| {
        output::line(format_args!("  {} {text}", paint(STRONG, format_args!("{word:8}"))))
    };
    output::line(format_args!("{}\n", paint(STRONG, "QUORIDOR")))?;
    if let Some(table) = session.unfinished() {
        item("resume", &format!("{}\n", saved_game(table)))?;
    }
    for level in session.levels() {
        item(level, &format!("play the bot: {}", session.tally(level)))?;
    }
    item("two", "two people on this device")?;
    item("four", "four people on this device\n")?;
    item("help", "the rules, if you have never played")?;
    item("guide", "how to play well")?;
    item("quit", "leave\n")
}

fn start(session: &mut Session, new: &NewGame) -> Result<bool> {
    let agreed = confirm_drop(session)?;
    if agreed {
        session.replace(new, home::fresh_seed())?;
    }
    Ok(agreed)
}

fn refuse(reason: &str) -> Result<bool> {
    output::line(printable(reason)).map(|()| false)
}

fn saved_game(table: &Table) -> String {
    let moves = count(table.game().moves().len(), "move");
    format!("an unfinished game {}, {moves} in", printable(&table.description()))
}
