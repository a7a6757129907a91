//! Puzzles and the analysis board. Lines go to the screens' own controls, and their view is printed.

use quoridor_bot_api::Stop;
use quoridor_controls::{Action, Controls, Input, Screen, Stage, TaskRunner, Tone};
use quoridor_session::Session;

use super::input::{ask, ask_for_text};
use super::{Board, coloured_name, manual};
use crate::failure::{Failure, Result};
use crate::{files, output};

const PUZZLE_COMMANDS: &str = "Type a move (b2, b2h, b2v), solution, next, hints or quit.";
const ANALYSIS_COMMANDS: &str =
    "Type a move (b2, b2h, b2v), undo, record, name, save, hints or quit.";

/// Goes through puzzles, from the one that the controls have open, until the person has had enough.
pub(crate) fn solve(controls: Controls) -> Result<Session> {
    run_controls(controls, PUZZLE_COMMANDS)
}

/// The analysis board that the controls have open.
pub(crate) fn explore(controls: Controls) -> Result<Session> {
    run_controls(controls, ANALYSIS_COMMANDS)
}

fn run_controls(mut controls: Controls, commands: &str) -> Result<Session> {
    let mut runner = TaskRunner::new(controls.session().registry().clone());
    let mut drawn = None;
    loop {
        finish_tasks(&mut controls, &mut runner);
        let (Screen::Game(stage) | Screen::Viewer(stage)) = &controls.view().screen else {
            let why = controls.view().notes.first().map(|note| note.text.clone());
            return Err(Failure::data(why.unwrap_or_default()));
        };
        if stage.is_naming {
            let name = ask_for_text("Type the name.")?.unwrap_or_default();
            controls.handle(Input::Typed(name));
            continue;
        }
        let state = Some((controls.shown(), controls.session().hints()));
        let was_wrong = stage.buttons.iter().any(|button| button.action == Action::Retry);
        if state != drawn && !was_wrong {
            draw(&controls, stage)?;
            drawn = state;
        }
        print_notes(&controls)?;
        if was_wrong {
            controls.handle(Input::Action(Action::Retry));
            continue;
        }

        let question = match stage.mode {
            Some(_) => format!("{} to move", coloured_name(stage.colour)),
            None => format!("{}.", stage.status),
        };
        output::line(commands)?;
        match ask(&question)?.as_deref() {
            None | Some("quit" | "exit" | "q" | "menu") => return Ok(controls.into_session()),
            Some("" | "board") => drawn = None,
            Some("help" | "keys" | "?" | "rules") => manual::print(&quoridor_controls::rules())?,
            Some("guide") => manual::print(&quoridor_controls::guide())?,
            Some("record") => output::line(controls.record().unwrap_or_default())?,
            Some(line) => _ = controls.handle(Input::Typed(line.to_owned())),
        }
        files::answer_request(&mut controls);
        controls.save();
    }
}

fn finish_tasks(controls: &mut Controls, runner: &mut TaskRunner) {
    while let Some(task) = controls.task() {
        runner.start(task);
        while runner.is_busy() {
            if let Some(done) = runner.step(&Stop::new()) {
                controls.handle(Input::Done(done));
            }
        }
    }
    controls.save();
}

fn draw(controls: &Controls, stage: &Stage) -> Result<()> {
    let (game, viewpoint) = controls.shown().unwrap_or_default();
    let board = Board::of_view(&game, viewpoint, controls.session().hints());
    output::line(format_args!("\n{}\n\n{board}", stage.title))?;
    let Some(analysis) = &stage.analysis else { return Ok(()) };
    output::line(format_args!("{}:", analysis.summary))?;
    analysis.suggestions.iter().try_for_each(|it| {
        output::line(format_args!(
            "  {:4} {:>5}  {}",
            it.button.label, it.chance_text, it.continuation
        ))
    })
}

fn print_notes(controls: &Controls) -> Result<()> {
    controls.view().notes.iter().try_for_each(|note| {
        if note.tone == Tone::Warning {
            output::warning(&note.text);
            return Ok(());
        }
        manual::message(&note.text)
    })
}
