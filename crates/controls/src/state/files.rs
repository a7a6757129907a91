//! Files of games that are imported, and backups on their way out and in.

use quoridor_records::{ReadOptions, Reader};
use quoridor_session::Owner;

use super::State;
use crate::effect::{Effect, Request};
use crate::question::Question;
use crate::screen_state::ScreenState;
use crate::start::Start;
use crate::words;

impl State {
    /// Adds a file's games to the past games. If some are rated, it then asks whose they are.
    pub(super) fn import(&mut self, file: Vec<u8>, owner: Owner) -> Effect {
        let mut guesses = Vec::new();
        let records =
            (1..).zip(Reader::new(&file[..], ReadOptions::new())).map(|(number, record)| {
                let notes = record.iter().flat_map(words::guesses);
                guesses.extend(notes.map(|note| format!("game {number}, {note}")));
                record
            });
        let import = self.session.import(records, owner);
        self.reload_lists();
        if owner == Owner::Me {
            let games = words::count(import.rated, "rated game");
            let rating = words::rating(self.session.rating());
            // The reader's guesses were told the first time.
            let summary = format!("With {games} more, your rating is {rating}.");
            return report(summary, &import.problems);
        }
        let summary = import.to_string();
        let lines = [import.problems, guesses].concat();
        if import.rated == 0 {
            return report(summary, &lines);
        }
        let rated = words::count(import.rated, "rated game");
        let text = format!("{summary} If they are yours, {rated} will count towards your rating.");
        let (answers, effect) = (["They are mine", "Only to look at"], Effect::CountAsOwn(file));
        let question = Question::yes_or_no("Are these your own games?", &text, answers, effect);
        Effect::Ask(question.with_lines(lines.iter().map(words::sentence).collect()))
    }

    pub(super) fn save_backup(&mut self) -> Effect {
        let backup = self.session.backup();
        let request = Request::new_file("quoridor.backup", backup.bytes);
        if !self.apply(Effect::Request(request)) {
            return Effect::refusal("files cannot be saved here");
        }
        if backup.problems.is_empty() {
            return Effect::Handled;
        }
        report("The backup is not complete.".to_owned(), &backup.problems)
    }

    /// Restores a backup, and shows the start screen, where the game in progress may now be another.
    pub(super) fn restore_backup(&mut self, file: &[u8]) -> Effect {
        match self.session.restore(file) {
            Ok(restored) => {
                self.switch_to(ScreenState::Start(Start::new(&self.session)));
                report(restored.to_string(), &restored.problems)
            }
            Err(why) => Effect::refusal(format_args!("cannot restore that file: {why}")),
        }
    }
}

/// Tells the summary: as a note, or over a list if there is more to say.
fn report(summary: String, lines: &[String]) -> Effect {
    if lines.is_empty() {
        return Effect::Tell(summary);
    }
    let title = summary.split_once('.').map_or(summary.as_str(), |(first, _)| first);
    Effect::Ask(Question::list(title, lines.iter().map(words::sentence).collect()))
}
