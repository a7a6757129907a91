//! The start screen, and the question before a game is dropped.

use quoridor_controls::wording::{self, Choice};
use quoridor_controls::{Controls, guide, rules};
use quoridor_rules::{Game, PlayerCount};
use quoridor_session::{NewGame, Session};
use quoridor_text::printable;

use super::game::play_game;
use super::input::{ask, confirm};
use super::style::{STRONG, paint};
use super::{explore, history, manual, print_rating, solve};
use crate::failure::Result;
use crate::output::quoted;
use crate::{exit, home, output};

pub(crate) fn start_screen(mut session: Session) -> Result<()> {
    session.problems().iter().for_each(output::warning);
    loop {
        let choice = match choose(&session) {
            Ok(Some(choice)) => choice,
            Ok(None) => return exit::retry_save(&mut session),
            Err(failure) => return exit::retry_save(&mut session).and(Err(failure)),
        };
        match choice {
            Choice::Puzzles => {
                session = solve(Controls::new(session, home::fresh_seed()).with_puzzle())?;
            }
            Choice::Analysis => {
                let controls = Controls::new(session, home::fresh_seed()).with_files();
                session = explore(controls.with_analysis(&Game::default()))?;
            }
            _ => match run_choice(&choice, &mut session) {
                Ok(After::Menu) => {}
                Ok(After::Quit) => {
                    exit::retry_save(&mut session)?;
                    return exit::print_resume_hint(&session);
                }
                Err(failure) => return exit::retry_save(&mut session).and(Err(failure)),
            },
        }
        output::line("")?;
    }
}

/// Asks whether the unfinished game may be dropped. Only a clear yes drops it.
pub(crate) fn confirm_drop(session: &Session) -> Result<bool> {
    let Some(table) = session.unfinished() else { return Ok(true) };
    manual::message(&format!("There is an unfinished game. {}", wording::dropping(table)))?;
    let agreed = confirm("Drop it and start a new one?")?;
    if !agreed {
        output::line("The game is kept: `quoridor play --resume` goes on with it.")?;
    }
    Ok(agreed)
}

/// Where a choice leaves the person.
enum After {
    Menu,
    /// They have left in the middle of a game.
    Quit,
}

fn run_choice(choice: &Choice, session: &mut Session) -> Result<After> {
    match (choice, choice.new_game(session)) {
        (_, Some(new)) => return start(&new, session),
        (Choice::Resume, _) => match session.resumable() {
            Ok(_) => return play(session),
            Err(why) => output::line(printable(&format!("Cannot resume: {why}.")))?,
        },
        (Choice::PastGames, _) => history::browse(session)?,
        (Choice::Rating, _) => print_rating(session)?,
        (Choice::Move, _) => manual::message(
            "On the old device, `quoridor backup FILE` writes everything to one file. On the new \
             one, `quoridor restore FILE` adds it to what is there.",
        )?,
        (Choice::Guide, _) => manual::print(&guide())?,
        _ => manual::print(&rules())?,
    }
    Ok(After::Menu)
}

fn start(new: &NewGame, session: &mut Session) -> Result<After> {
    if !confirm_drop(session)? {
        return Ok(After::Menu);
    }
    match session.replace(new, home::fresh_seed()) {
        Ok(()) => play(session),
        Err(why) => output::line(printable(&format!("Cannot start: {why}."))).map(|()| After::Menu),
    }
}

fn play(session: &mut Session) -> Result<After> {
    play_game(session)?;
    Ok(if session.unfinished().is_some() { After::Quit } else { After::Menu })
}

/// Prints the menu, and gives the person's choice, or `None` to leave.
fn choose(session: &Session) -> Result<Option<Choice>> {
    let groups = choices(session);
    print_menu(&groups, session)?;
    while let Some(typed) = ask("Type one of the words on the left.")? {
        let typed = match typed.as_str() {
            "quit" | "exit" | "q" => break,
            "" => {
                print_menu(&groups, session)?;
                continue;
            }
            // It is not on the menu without a saved game, but the person should hear why.
            "resume" => return Ok(Some(Choice::Resume)),
            "2" => "two",
            "4" => "four",
            "rules" | "?" => "help",
            "puzzles" => "puzzle",
            other => other,
        };
        if let Some(choice) = groups.iter().flatten().find(|it| word(it).to_lowercase() == typed) {
            return Ok(Some(choice.clone()));
        }
        output::line(format_args!("There is no choice \"{}\".", quoted(typed)))?;
    }
    Ok(None)
}

/// The choices of the full screen's menu, with a game of four people in place of the custom game.
/// `quoridor play` has flags for the other custom games.
fn choices(session: &Session) -> Vec<Vec<Choice>> {
    let mut groups = Choice::groups(session);
    for group in &mut groups {
        group.retain(|choice| *choice != Choice::Custom);
        if let Some(two) = group.iter().position(|it| *it == Choice::People(PlayerCount::Two)) {
            group.insert(two + 1, Choice::People(PlayerCount::Four));
        }
    }
    groups
}

fn print_menu(groups: &[Vec<Choice>], session: &Session) -> Result<()> {
    let item = |word: &str, text: &str| {
        output::line(format_args!("  {} {text}", paint(STRONG, format_args!("{word:8}"))))
    };
    output::line(paint(STRONG, "QUORIDOR"))?;
    for group in groups {
        output::line("")?;
        for choice in group {
            let (label, detail) = choice.words(session);
            let level = session.level(word(choice)).filter(|level| !level.summary().is_empty());
            let summary =
                level.map(|level| format!(", which {}", level.summary())).unwrap_or_default();
            let text = format!("{label}{summary}: {detail}").replace('×', "x");
            item(word(choice), &printable(&text))?;
        }
    }
    item("quit", "Leave\n")
}

/// What a person types for that choice.
fn word(choice: &Choice) -> &str {
    match choice {
        Choice::Resume => "resume",
        Choice::Level(level) => level,
        Choice::Rated => "rated",
        Choice::People(PlayerCount::Two) => "two",
        Choice::People(PlayerCount::Four) => "four",
        Choice::Again => "again",
        Choice::Puzzles => "puzzle",
        Choice::Analysis => "explore",
        Choice::PastGames => "history",
        Choice::Custom => "custom",
        Choice::Rating => "rating",
        Choice::Rules => "help",
        Choice::Guide => "guide",
        Choice::Move => "backup",
    }
}
