//! The start screen, and its two further pages: a custom game, and the rating.

mod curve;
mod custom;
mod menu;
mod scene;

use quoridor_session::Session;

pub use self::curve::curve;
use self::custom::CustomGame;
pub use self::menu::Choice;
use crate::Action;
use crate::cycle::cycled;
use crate::effect::{Destination, Effect, Topic};

#[derive(Debug)]
pub(crate) struct Start {
    page: Page,
    custom: CustomGame,
    focus: Line,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    First,
    Custom,
    Rating,
}

/// A line of a page.
#[derive(Clone, Debug, PartialEq)]
enum Line {
    Choice(Choice),
    StartCustom,
    Players,
    Seat(usize),
    Size,
    Walls,
    Reset,
}

impl Start {
    /// The focus is on the saved game, or else on the last choice, so that one key plays.
    pub(crate) fn new(session: &Session) -> Self {
        let last = Choice::of_last_game(session).filter(|last| last.is_offered(session));
        let focus = match last {
            Some(last) if session.unfinished().is_none() => last,
            _ => Choice::groups(session).concat().swap_remove(0),
        };
        Self {
            page: Page::First,
            custom: CustomGame::remembered(session),
            focus: Line::Choice(focus),
        }
    }

    pub(crate) fn act(&mut self, action: Action, session: &Session) -> Effect {
        let lines = self.groups(session).concat();
        if let Action::Choose(i) | Action::Focus(i) | Action::Less(i) | Action::More(i) = action {
            let Some(line) = lines.get(i) else { return Effect::Ignored };
            self.focus = line.clone();
        }
        match (action, self.page) {
            (Action::Focus(_), _) => {}
            (Action::Up, _) => self.focus = cycled(&lines, &self.focus, false),
            (Action::Down, _) => self.focus = cycled(&lines, &self.focus, true),
            (Action::Left | Action::Less(_), _) => self.step(session, false),
            (Action::Right | Action::More(_), _) => self.step(session, true),
            (Action::Confirm | Action::Choose(_), _) => return self.choose(session),
            (Action::Back, Page::Custom) => self.close_page(Choice::Custom),
            (Action::Back, Page::Rating) => self.close_page(Choice::Rating),
            (Action::Resume, _) if session.unfinished().is_some() => {
                return Effect::Open(Destination::SavedGame);
            }
            _ => return Effect::Ignored,
        }
        Effect::Nothing
    }

    fn choose(&mut self, session: &Session) -> Effect {
        let choice = match &self.focus {
            Line::Choice(choice) => choice,
            Line::StartCustom => return Effect::Start(self.custom.new_game()),
            Line::Reset => return Effect::Ask(Topic::Reset),
            Line::Players | Line::Seat(_) | Line::Size | Line::Walls => {
                self.step(session, true);
                return Effect::Nothing;
            }
        };
        Effect::Open(match choice {
            Choice::Resume => Destination::SavedGame,
            Choice::Puzzles => Destination::Puzzle(None),
            Choice::Analysis => Destination::LastAnalysis,
            Choice::PastGames => Destination::PastGames,
            Choice::Rules => Destination::Rules,
            Choice::Guide => Destination::Guide,
            Choice::Custom => return self.open_page(Page::Custom, session),
            Choice::Rating => return self.open_page(Page::Rating, session),
            Choice::Level(_) | Choice::Rated | Choice::People(_) | Choice::Again => {
                return choice.new_game(session).map_or(Effect::Ignored, Effect::Start);
            }
        })
    }

    fn open_page(&mut self, page: Page, session: &Session) -> Effect {
        self.page = page;
        self.focus = self.groups(session).concat().swap_remove(0);
        Effect::Nothing
    }

    fn close_page(&mut self, opened_by: Choice) {
        self.page = Page::First;
        self.focus = Line::Choice(opened_by);
    }

    fn step(&mut self, session: &Session, forward: bool) {
        match self.focus {
            Line::Players => self.custom.step_players(),
            Line::Seat(index) => self.custom.step_seat(index, session, forward),
            Line::Size => self.custom.step_size(forward),
            Line::Walls => self.custom.step_walls(forward),
            _ => self.step_aside(session, forward),
        }
    }

    /// Goes round the focus's group, whose lines a screen may have set side by side.
    fn step_aside(&mut self, session: &Session, forward: bool) {
        if let Some(group) = self.groups(session).iter().find(|group| group.contains(&self.focus)) {
            self.focus = cycled(group, &self.focus, forward);
        }
    }

    fn groups(&self, session: &Session) -> Vec<Vec<Line>> {
        match self.page {
            Page::First => {
                let lines = |group: Vec<_>| group.into_iter().map(Line::Choice).collect();
                Choice::groups(session).into_iter().map(lines).collect()
            }
            Page::Custom => {
                let seats = (0..self.custom.seats.len()).map(Line::Seat);
                let players = [Line::Players].into_iter().chain(seats).collect();
                vec![vec![Line::StartCustom], players, vec![Line::Size, Line::Walls]]
            }
            Page::Rating if Choice::Rated.is_offered(session) => {
                vec![vec![Line::Choice(Choice::Rated)], vec![Line::Reset]]
            }
            Page::Rating => vec![vec![Line::Reset]],
        }
    }
}
