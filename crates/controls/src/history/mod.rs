//! The list of past games.

mod scene;

use std::fmt::Write;
use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};
use quoridor_records::{ReadOptions, Reader};
use quoridor_session::{PastGame, Session};

use crate::effect::{Destination, DialogKind, Effect, Request};
use crate::{Action, import_records, record_of_past_game};

/// The games on one page of the list. Paging keeps a view quick to build, however many there are.
const PAGE_GAMES: usize = 50;

#[derive(Debug)]
pub(crate) struct History {
    /// The newest first.
    games: Vec<PastGame>,
    /// Why some games could not be read.
    problems: Vec<String>,
    /// The index of the game in focus. Its page is the one shown.
    focus: usize,
    utc_offset: i32,
    /// Whether the past games may have changed while another screen was open over this one.
    is_stale: bool,
}

impl History {
    pub(crate) fn new(session: &mut Session, focus: usize, utc_offset: i32) -> Self {
        let mut history =
            Self { games: Vec::new(), problems: Vec::new(), focus, utc_offset, is_stale: true };
        history.reload(session);
        history
    }

    /// Reads all past games from the store, which is slow when there are thousands.
    pub(crate) fn reload(&mut self, session: &mut Session) {
        let past = session.past_games();
        self.games = past.games;
        self.games.reverse();
        self.problems = past.problems;
        self.is_stale = false;
        self.set_focus(self.focus);
    }

    pub(crate) fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn reload_if_stale(&mut self, session: &mut Session) {
        if self.is_stale {
            self.reload(session);
        }
    }

    pub(crate) fn focus(&self) -> usize {
        self.focus
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        match action {
            Action::Back => return Effect::Leave,
            Action::Import => return Effect::Request(Request::ChooseFile),
            _ if self.games.is_empty() => return Effect::Ignored,
            Action::Up => self.set_focus(self.focus.saturating_sub(1)),
            Action::Down => self.set_focus(self.focus + 1),
            Action::Focus(index) | Action::ShowGame(index) => self.set_focus(index),
            Action::Choose(index) if index < self.games.len() => {
                self.focus = index;
                return self.act(Action::Confirm);
            }
            Action::Confirm => {
                return Effect::Open(Destination::PastGame(self.games[self.focus].clone()));
            }
            Action::Delete => {
                let game = self.games[self.focus].clone();
                let date = game.end_time().map(|time| date(time, self.utc_offset));
                return Effect::OpenDialog(DialogKind::Delete {
                    game,
                    date,
                    total: self.games.len(),
                });
            }
            Action::Export => return self.export(),
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    pub(crate) fn import(&mut self, bytes: &[u8], session: &mut Session) -> Effect {
        let report = import_records(session, Reader::new(bytes, ReadOptions::new()));
        self.focus = 0;
        self.reload(session);
        if report.problems.is_empty() {
            return Effect::Tell(report.summary);
        }
        Effect::OpenDialog(DialogKind::List(
            report.summary.trim_end_matches('.').to_owned(),
            report.problems,
        ))
    }

    fn export(&self) -> Effect {
        let mut text = String::new();
        for game in self.games.iter().rev() {
            _ = writeln!(text, "{}", record_of_past_game(game));
        }
        Effect::Request(Request::SaveFile { name: "quoridor-games.txt".to_owned(), text })
    }

    fn set_focus(&mut self, index: usize) {
        self.focus = index.min(self.games.len().saturating_sub(1));
    }
}

/// The day of that time, such as `31 Jan 2030`, where clocks are that many seconds ahead of UTC.
pub fn date(time: SystemTime, utc_offset: i32) -> String {
    let local = DateTime::<Utc>::from(time) + TimeDelta::seconds(utc_offset.into());
    local.format("%-d %b %Y").to_string()
}
