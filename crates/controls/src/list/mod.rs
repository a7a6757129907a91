//! The list of past games, and that of analyses.

mod kept;
mod scene;

use std::fmt::Write;
use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};
use quoridor_session::Session;
use serde::{Deserialize, Serialize};

pub(crate) use self::kept::Kept;
use crate::Action;
use crate::effect::{Destination, DialogKind, Effect, Request};

/// The rows on one page of a list. Paging keeps a view quick to build, however many there are.
const PAGE_ROWS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Subject {
    PastGames,
    Analyses,
}

#[derive(Debug)]
pub(crate) struct List {
    subject: Subject,
    /// The newest first.
    rows: Vec<Kept>,
    /// Why some could not be read.
    problems: Vec<String>,
    /// The index of the row in focus. Its page is the one shown.
    focus: usize,
    time_zone: Option<fn(SystemTime) -> i32>,
    /// Whether the store may have changed while another screen was open over this one.
    is_stale: bool,
}

impl List {
    pub(crate) fn new(
        subject: Subject,
        session: &mut Session,
        focus: usize,
        time_zone: Option<fn(SystemTime) -> i32>,
    ) -> Self {
        let (rows, problems) = Default::default();
        let mut list = Self { subject, rows, problems, focus, time_zone, is_stale: true };
        list.reload(session);
        list
    }

    /// Reads all rows from the store, which is slow when there are thousands.
    pub(crate) fn reload(&mut self, session: &mut Session) {
        self.rows.clear();
        (self.rows, self.problems) = match self.subject {
            Subject::PastGames => {
                let games = session.past_games();
                (games.items.into_iter().map(Kept::Game).collect(), games.problems)
            }
            Subject::Analyses => {
                let analyses = session.analyses();
                (analyses.items.into_iter().map(Kept::Analysis).collect(), analyses.problems)
            }
        };
        self.rows.reverse();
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

    pub(crate) fn subject(&self) -> Subject {
        self.subject
    }

    pub(crate) fn focus(&self) -> usize {
        self.focus
    }

    pub(crate) fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Whether it has nothing to show, not even that something is lost.
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.problems.is_empty()
    }

    /// Whether games that are opened or pasted here are imported.
    pub(crate) fn imports(&self) -> bool {
        self.subject == Subject::PastGames
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        match (action, self.subject) {
            (Action::Back, _) => return Effect::Leave,
            (Action::Import, Subject::PastGames) => return Effect::Request(Request::ChooseFile),
            (Action::Analyse, Subject::Analyses) => {
                return Effect::Open(Destination::new_analysis());
            }
            _ if self.rows.is_empty() => return Effect::Ignored,
            (Action::Up, _) => self.set_focus(self.focus.saturating_sub(1)),
            (Action::Down, _) => self.set_focus(self.focus + 1),
            (Action::Focus(index) | Action::ShowGame(index), _) => self.set_focus(index),
            (Action::Choose(index), _) if index < self.rows.len() => {
                self.focus = index;
                return self.act(Action::Confirm);
            }
            (Action::Confirm, _) => {
                return Effect::Open(match self.rows[self.focus].clone() {
                    Kept::Game(game) => Destination::PastGame(game),
                    Kept::Analysis(analysis) => Destination::KeptAnalysis(analysis),
                });
            }
            (Action::Delete, _) => {
                let item = self.rows[self.focus].clone();
                let parts = [Some(item.label()), item.length(), self.date_of(&item)];
                let description = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
                let total = self.rows.len();
                return Effect::OpenDialog(DialogKind::Delete { item, description, total });
            }
            (Action::Export, Subject::PastGames) => return self.export(),
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    /// Takes a row's number, with or without `delete` before it. Numbers count from the oldest.
    pub(crate) fn handle_typed(&mut self, text: &str) -> Effect {
        let lower = text.to_lowercase();
        let (action, number) =
            lower.strip_prefix("delete").map_or((Action::Confirm, text), |it| (Action::Delete, it));
        match number.trim().parse() {
            Ok(number) if (1..=self.rows.len()).contains(&number) => {
                self.focus = self.rows.len() - number;
                self.act(action)
            }
            _ => Effect::refusal(format_args!("there is no number \"{}\" here", number.trim())),
        }
    }

    fn export(&self) -> Effect {
        let mut text = String::new();
        for row in self.rows.iter().rev() {
            if let Kept::Game(game) = row {
                _ = writeln!(text, "{}", game.to_record());
            }
        }
        Effect::Request(Request::new_file("quoridor-games.txt", text))
    }

    fn date_of(&self, row: &Kept) -> Option<String> {
        row.time().map(|time| date(time, self.time_zone.map_or(0, |offset_at| offset_at(time))))
    }

    fn set_focus(&mut self, index: usize) {
        self.focus = index.min(self.rows.len().saturating_sub(1));
    }
}

/// The day of that time, such as `31 Jan 2030`, where clocks were then that many seconds ahead of UTC.
fn date(time: SystemTime, utc_offset: i32) -> String {
    let local = DateTime::<Utc>::from(time) + TimeDelta::seconds(utc_offset.into());
    local.format("%-d %b %Y").to_string()
}
