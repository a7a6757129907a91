//! The list of past games, and that of analyses.

mod filter;
mod scene;

use std::fmt::Write;

use quoridor_rules::Game;
use quoridor_session::Session;
use serde::{Deserialize, Serialize};

pub(crate) use self::filter::Filter;
use crate::dates::TimeZone;
use crate::effect::{Destination, Effect, Request};
use crate::kept::Kept;
use crate::question::Question;
use crate::{Action, words};

/// The rows on one page of a list. Paging keeps a view quick to build, however many there are.
const PAGE_ROWS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Subject {
    PastGames(Filter),
    Analyses,
}

#[derive(Debug)]
pub(crate) struct List {
    pub(crate) subject: Subject,
    /// The newest first.
    rows: Vec<Kept>,
    /// The indices of the rows that the filter admits.
    shown: Vec<usize>,
    /// Why some could not be read.
    pub(crate) problems: Vec<String>,
    /// Which of those has the focus. Its page is the one shown.
    pub(crate) focus: usize,
    time_zone: TimeZone,
    /// Whether the store may have changed while another screen was open over this one.
    pub(crate) is_stale: bool,
}

impl List {
    pub(crate) fn new(
        subject: Subject,
        session: &mut Session,
        focus: usize,
        time_zone: TimeZone,
    ) -> Self {
        let (rows, shown, problems) = Default::default();
        let mut list = Self { subject, rows, shown, problems, focus, time_zone, is_stale: true };
        list.reload(session);
        list
    }

    /// Reads all rows from the store, which is slow when there are thousands.
    pub(crate) fn reload(&mut self, session: &mut Session) {
        self.rows.clear();
        (self.rows, self.problems) = match self.subject {
            Subject::PastGames(_) => {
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
        self.narrow(self.focus);
    }

    fn narrow(&mut self, focus: usize) {
        let is_shown = |&index: &usize| match (&self.subject, self.rows[index].game()) {
            (Subject::PastGames(filter), Some(game)) => filter.admits(game),
            _ => true,
        };
        self.shown = (0..self.rows.len()).filter(is_shown).collect();
        self.set_focus(focus);
    }

    /// The row at that place among those that are shown.
    fn row(&self, place: usize) -> &Kept {
        &self.rows[self.shown[place]]
    }

    /// Whether it has nothing to show, not even that something is lost.
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.problems.is_empty()
    }

    /// Whether games that are opened or pasted here are imported.
    pub(crate) fn imports(&self) -> bool {
        matches!(self.subject, Subject::PastGames(_))
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        match (action, &mut self.subject) {
            (Action::Back, _) => return Effect::Leave,
            (Action::Import, Subject::PastGames(_)) => return Effect::Request(Request::ChooseFile),
            (Action::Analyse, Subject::Analyses) => {
                return Effect::Open(Destination::analysis(Game::default()));
            }
            (Action::NextOpponent, Subject::PastGames(filter)) => {
                filter.step_opponent(self.rows.iter().filter_map(Kept::game));
                self.narrow(0);
            }
            (Action::NextResult, Subject::PastGames(filter)) => {
                filter.step_result();
                self.narrow(0);
            }
            _ if self.shown.is_empty() => return Effect::Ignored,
            (Action::Up, _) => self.set_focus(self.focus.saturating_sub(1)),
            (Action::Down, _) => self.set_focus(self.focus + 1),
            (Action::Focus(index) | Action::ShowGame(index), _) => self.set_focus(index),
            (Action::Choose(index), _) if index < self.shown.len() => {
                self.focus = index;
                return self.act(Action::Confirm);
            }
            (Action::Confirm, _) => {
                return Effect::Open(Destination::Kept(self.row(self.focus).clone()));
            }
            (Action::Delete, _) => return self.ask_to_delete(self.row(self.focus)),
            (Action::Export, Subject::PastGames(_)) => return self.export(),
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    fn ask_to_delete(&self, row: &Kept) -> Effect {
        const RATING_STAYS: &str = "Your rating and statistics stay.";
        let parts = [Some(row.label()), row.length(), self.date_of(row)];
        let what = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let (delete, answers) = (Effect::Delete(row.clone()), ["Delete", "Keep it"]);
        if let Kept::Analysis(_) = row {
            return delete.if_confirmed("Delete this analysis?", &format!("{what}."), answers);
        }
        let text = format!("{what}. {RATING_STAYS}");
        let question = Question::yes_or_no("Delete this game?", &text, answers, delete);
        // In a narrowed list, "all" could mean either.
        if self.rows.len() == 1 || self.shown.len() < self.rows.len() {
            return Effect::Ask(question);
        }
        let games = words::count(self.rows.len(), "game");
        let text = format!("{games} will be gone for good. {RATING_STAYS}");
        let answers = ["Delete all", "Keep them"];
        let all = Effect::DeleteAllGames.if_confirmed("Delete all past games?", &text, answers);
        Effect::Ask(question.answer("All games", 'l', all))
    }

    /// Takes a row's number, with or without `delete` before it. Numbers count from the oldest.
    pub(crate) fn handle_typed(&mut self, text: &str) -> Effect {
        let lower = text.to_lowercase();
        let (action, number) =
            lower.strip_prefix("delete").map_or((Action::Confirm, text), |it| (Action::Delete, it));
        let index = number.trim().parse().ok().and_then(|it| self.rows.len().checked_sub(it));
        match index.and_then(|index| self.shown.binary_search(&index).ok()) {
            Some(place) => {
                self.focus = place;
                self.act(action)
            }
            None => Effect::refusal(format_args!("there is no number \"{}\" here", number.trim())),
        }
    }

    fn export(&self) -> Effect {
        let mut text = String::new();
        for game in self.shown.iter().rev().filter_map(|&index| self.rows[index].game()) {
            _ = writeln!(text, "{}", game.to_record());
        }
        Effect::Request(Request::new_file("quoridor-games.txt", text))
    }

    fn date_of(&self, row: &Kept) -> Option<String> {
        row.time().map(|time| self.time_zone.date(time))
    }

    fn set_focus(&mut self, index: usize) {
        self.focus = index.min(self.shown.len().saturating_sub(1));
    }
}
