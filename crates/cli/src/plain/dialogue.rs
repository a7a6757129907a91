//! The loop: do the work that waits, print what has changed, and read a line.

use std::io::{IsTerminal, stdin};

use quoridor_bot_api::Stop;
use quoridor_controls::{
    Action, Activity, Controls, Field, Input, Note, Screen, Stage, TaskRunner, Tone, guide, rules,
};
use tracing::span::EnteredSpan;

use super::input::{Listener, MAX_LINE_BYTES, Typed};
use super::{coloured_name, manual, view};
use crate::failure::{Failure, Result};
use crate::files::{self, Wanted};
use crate::output;

/// Runs until the person leaves. A game that did not begin on the start screen is the program's only
/// task, so its end is the end too.
pub(crate) fn run(controls: &mut Controls) -> Result<()> {
    // Opening the save has already told of any recovery, which the first note repeats.
    let told = controls.view().notes.first().filter(|_| controls.session().recovery().is_some());
    let mut dialogue = Dialogue {
        runner: TaskRunner::new(controls.session().registry().clone()),
        listener: Listener::new(),
        drawn: String::new(),
        asked: None,
        told: told.cloned().into_iter().collect(),
        game: None,
        has_shown_menu: false,
        controls,
    };
    while dialogue.take_turn()? == Next::GoOn {}
    Ok(())
}

struct Dialogue<'a> {
    controls: &'a mut Controls,
    runner: TaskRunner,
    listener: Listener,
    /// The screen and the notes as they were last printed. Only a change is printed again.
    drawn: String,
    told: Vec<Note>,
    /// The question that awaits its answer, and how many clocks were low when it was asked.
    asked: Option<(String, usize)>,
    game: Option<FollowedGame>,
    has_shown_menu: bool,
}

/// What has been announced of the game on the screen.
struct FollowedGame {
    /// Its link, if it is on a server.
    link: Option<String>,
    has_ended: bool,
    plies: usize,
    opening: Option<String>,
    _log: EnteredSpan,
}

#[derive(PartialEq)]
enum Next {
    GoOn,
    Leave,
}

impl Dialogue<'_> {
    fn take_turn(&mut self) -> Result<Next> {
        self.finish_tasks()?;
        let view = self.controls.view();
        let can_retry = |buttons: &[_]| view::offers(buttons, Action::Retry);
        if let Some(why) =
            self.controls.online().and_then(|it| it.failure()).filter(|_| !self.has_shown_menu)
        {
            return Err(Failure::data(why));
        }
        let is_news = self.game.as_ref().is_some_and(|game| !game.has_ended);
        match &view.screen {
            _ if view.dialog.is_some() => {}
            Screen::Game(stage) if is_game(stage) && can_retry(&view.commands) => {
                let why = view.notes.iter().rfind(|note| note.tone == Tone::Refusal);
                return Err(Failure::data(why.map_or("the bot has no move", |it| &it.text)));
            }
            Screen::Game(stage) if is_news && stage.is_over => {
                return self.end_game(&format!("{} wins", coloured_name(stage.colour)));
            }
            Screen::Game(stage) if is_news && stage.activity == Activity::Stopped => {
                return self.end_game("The game is unfinished");
            }
            // A wrong try at a puzzle is taken back as soon as it has been refuted.
            Screen::Game(stage) if can_retry(&stage.buttons) => {
                self.print_notes(|_| true)?;
                self.controls.handle(Input::Action(Action::Retry));
                return Ok(Next::GoOn);
            }
            Screen::Menu(_) => self.has_shown_menu = true,
            _ => {}
        }
        self.print_changes()?;
        self.ask(view::question(self.controls))?;
        match self.listen()? {
            Some(Typed::Line(line)) => {
                self.told.retain(|note| note.tone != Tone::Refusal);
                self.take_line(line)
            }
            Some(Typed::End) => Ok(Next::Leave),
            Some(Typed::TooLong) | None => Ok(Next::GoOn),
        }
    }

    /// Prints the result, and leaves the game unless a person may want a rematch.
    fn end_game(&mut self, result: &str) -> Result<Next> {
        self.print_changes()?;
        output::line(result)?;
        self.game.iter_mut().for_each(|game| game.has_ended = true);
        if self.controls.online().is_some() && stdin().is_terminal() {
            return Ok(Next::GoOn);
        }
        self.controls.handle(Input::Action(Action::Menu));
        Ok(if self.has_shown_menu { Next::GoOn } else { Next::Leave })
    }

    /// Prints a question after the clocks, unless it has been asked and no clock has got low since.
    fn ask(&mut self, question: String) -> Result<()> {
        let stage = self.controls.view().stage();
        let clocks =
            stage.iter().flat_map(|stage| &stage.sides).filter_map(|side| side.clock.as_ref());
        let asked = (question, clocks.filter(|clock| clock.is_low).count());
        if self.asked.as_ref() != Some(&asked) {
            stage.and_then(view::clocks).into_iter().try_for_each(output::line)?;
            output::line(&asked.0)?;
        }
        self.asked = Some(asked);
        Ok(())
    }

    /// What has been typed, or `None` if something else has happened first.
    fn listen(&mut self) -> Result<Option<Typed>> {
        let typed = self.listener.listen(self.controls)?;
        self.asked.take_if(|_| typed.is_some());
        if let Some(Typed::TooLong) = typed {
            output::line(format_args!("That line is longer than {MAX_LINE_BYTES} bytes."))?;
        }
        Ok(typed)
    }

    /// Answers the words that only print, and gives any other line to the controls.
    fn take_line(&mut self, line: String) -> Result<Next> {
        let view = self.controls.view();
        let is_text = view.stage().is_some_and(|stage| stage.field != Field::Move);
        match line.to_lowercase().as_str() {
            "quit" | "exit" | "q" if !is_text => return Ok(Next::Leave),
            // A question stays open, and is asked again.
            "help" | "?" if view.dialog.is_some() => {}
            _ if is_text || view.dialog.is_some() => _ = self.controls.handle(Input::Typed(line)),
            "board" | "" => self.drawn.clear(),
            "help" | "keys" | "?" => output::line(view::help(self.controls))?,
            "rules" => manual::print(&rules())?,
            "guide" => manual::print(&guide())?,
            "moves" if view.stage().is_some() => manual::paragraph(&view::moves(self.controls))?,
            "record" => output::line(self.controls.record().unwrap_or_default())?,
            _ => _ = self.controls.handle(Input::Typed(line)),
        }
        match files::answer_request(self.controls) {
            Some(Wanted::File) => self.choose_file()?,
            Some(Wanted::Copy(text)) => output::line(text)?,
            None => {}
        }
        Ok(Next::GoOn)
    }

    fn choose_file(&mut self) -> Result<()> {
        let name = loop {
            self.ask("Type the name of the file.".to_owned())?;
            match self.listen()? {
                Some(Typed::Line(name)) => break name,
                Some(Typed::End) => return Ok(()),
                Some(Typed::TooLong) | None => {}
            }
        };
        match files::read(&name) {
            Ok(bytes) => _ = self.controls.handle(Input::File(bytes)),
            Err(why) => self.controls.tell(Tone::Refusal, &why),
        }
        Ok(())
    }

    /// Runs bots, reviews and analyses to their end.
    fn finish_tasks(&mut self) -> Result<()> {
        self.save_and_announce()?;
        while let Some(task) = self.controls.task() {
            self.runner.start(task);
            while self.runner.is_busy() {
                if let Some(done) = self.runner.step(&Stop::new()) {
                    self.controls.handle(Input::Done(done));
                }
            }
            self.save_and_announce()?;
        }
        Ok(())
    }

    /// Announces a game when it comes on the screen, and then each move once it is saved.
    fn save_and_announce(&mut self) -> Result<()> {
        self.controls.save();
        self.print_notes(|note| note.tone == Tone::Warning)?;
        let stage = self.controls.view().stage().filter(|stage| is_game(stage));
        let (Some(stage), Some((table, viewpoint))) = (stage, self.controls.table()) else {
            self.game = None;
            return Ok(());
        };
        let entries: Vec<_> = stage.rounds.iter().flat_map(|round| &round.entries).collect();
        let link = self.controls.online().and_then(|it| it.link()).map(ToString::to_string);
        self.game.take_if(|game| game.link != link);
        if self.game.is_none() {
            output::line(view::introduction(table, viewpoint))?;
        }
        let game = self.game.get_or_insert_with(|| FollowedGame {
            link,
            has_ended: false,
            plies: entries.len(),
            opening: None,
            _log: tracing::info_span!("game", seed = table.seed()).entered(),
        });
        for entry in entries.iter().skip(game.plies) {
            output::line(format_args!("{} plays {}", coloured_name(entry.colour), entry.text))?;
        }
        if let Some(name) = stage.opening.as_ref().filter(|_| stage.opening != game.opening) {
            output::line(format_args!("Opening: {name}"))?;
        }
        game.plies = entries.len();
        game.opening.clone_from(&stage.opening);
        Ok(())
    }

    fn print_changes(&mut self) -> Result<()> {
        if let Some(dialog) = &self.controls.view().dialog {
            let lines = [&dialog.title, &dialog.text].into_iter().chain(&dialog.lines);
            let mut news = lines.filter(|line| self.asked.is_none() && !line.is_empty());
            return news.try_for_each(|line| manual::message(line));
        }
        let screen = view::screen(self.controls);
        if screen != self.drawn {
            output::line(format_args!("\n{screen}"))?;
            (self.drawn, self.asked) = (screen, None);
        }
        self.print_notes(|_| true)
    }

    /// Prints the new ones among those notes.
    fn print_notes(&mut self, is_wanted: fn(&Note) -> bool) -> Result<()> {
        let notes = &self.controls.view().notes;
        self.told.retain(|note| notes.contains(note));
        for note in notes.iter().filter(|note| is_wanted(note)) {
            if self.told.contains(note) {
                continue;
            }
            match note.tone {
                Tone::Warning => output::warning(&note.text),
                _ => manual::message(&note.text)?,
            }
            self.told.push(note.clone());
        }
        Ok(())
    }
}

fn is_game(stage: &Stage) -> bool {
    matches!(stage.activity, Activity::Game | Activity::Stopped)
}
