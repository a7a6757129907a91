//! The start screen, and its second page for a mix of people and bots.

mod choices;
mod scene;

use quoridor_rules::PlayerCount;
use quoridor_session::{Seat, Session};

use self::choices::{Choices, cycled, is_preset};
use crate::Action;
use crate::effect::Effect;
use crate::manual::Manual;
use crate::question::Question;

#[derive(Debug)]
pub(crate) struct Start {
    choices: Choices,
    /// Whether the page of seats is open.
    seating: bool,
    focus: Line,
}

/// A line of the menu.
#[derive(Clone, Debug, PartialEq)]
enum Line {
    Resume,
    Play(Vec<Seat>),
    OpenSeats,
    Players,
    Seat(usize),
    PlayMix,
    Size,
    Walls,
    Replay,
    Rules,
    Guide,
    Reset,
}

impl Start {
    /// The focus is on the saved game, or else on the last choice, so that one key plays.
    pub(crate) fn new(session: &Session) -> Self {
        let choices = Choices::remembered(session);
        let mut start = Self { choices, seating: false, focus: Line::Resume };
        start.focus = match (session.unfinished(), session.last_choices()) {
            (None, Some(last)) => Line::Play(last.seats().to_vec()),
            _ => start.lines(session).swap_remove(0),
        };
        start
    }

    pub(crate) fn act(&mut self, action: Action, session: &Session) -> Effect {
        let lines = self.lines(session);
        if let Action::Choose(i) | Action::Focus(i) | Action::Less(i) | Action::More(i) = action {
            let Some(line) = lines.get(i) else { return Effect::Ignored };
            self.focus = line.clone();
        }
        match action {
            Action::Focus(_) => {}
            Action::Up => self.focus = cycled(&lines, &self.focus, false),
            Action::Down => self.focus = cycled(&lines, &self.focus, true),
            Action::Left | Action::Less(_) => self.step(session, false),
            Action::Right | Action::More(_) => self.step(session, true),
            Action::Confirm | Action::Choose(_) => return self.choose(session),
            Action::Back if self.seating => (self.seating, self.focus) = (false, Line::OpenSeats),
            Action::Resume if session.unfinished().is_some() => return Effect::Resume,
            _ => return Effect::Ignored,
        }
        Effect::Nothing
    }

    fn choose(&mut self, session: &Session) -> Effect {
        match &self.focus {
            Line::Resume => return Effect::Resume,
            Line::Play(seats) => return Effect::Start(self.choices.new_game(seats)),
            Line::PlayMix => return Effect::Start(self.choices.new_game(self.choices.mix())),
            Line::Replay => return Effect::Replay,
            Line::Rules => return Effect::Read(Manual::at_rules()),
            Line::Guide => return Effect::Read(Manual::at_guide()),
            Line::Reset => return Effect::Ask(Question::reset()),
            Line::OpenSeats => (self.seating, self.focus) = (true, Line::PlayMix),
            Line::Players | Line::Seat(_) | Line::Size | Line::Walls => self.step(session, true),
        }
        Effect::Nothing
    }

    fn step(&mut self, session: &Session, forward: bool) {
        match self.focus {
            Line::Players => self.choices.step_players(),
            Line::Seat(index) => self.choices.step_seat(index, session, forward),
            Line::Size => self.choices.step_size(forward),
            Line::Walls => self.choices.step_walls(self.players_for_walls(), forward),
            _ => self.step_aside(session, forward),
        }
    }

    /// Goes round the focus's group, whose lines a screen may have set side by side.
    fn step_aside(&mut self, session: &Session, forward: bool) {
        if let Some(group) = self.groups(session).iter().find(|group| group.contains(&self.focus)) {
            self.focus = cycled(group, &self.focus, forward);
        }
    }

    /// The number of players that the line of walls speaks of. It must not follow the focus.
    fn players_for_walls(&self) -> PlayerCount {
        if self.seating { self.choices.players } else { PlayerCount::Two }
    }

    /// How many would play, as far as the focus tells.
    fn players(&self) -> PlayerCount {
        match &self.focus {
            _ if self.seating => self.choices.players,
            Line::Play(seats) => PlayerCount::new(seats.len()).unwrap_or_default(),
            _ => PlayerCount::Two,
        }
    }

    fn lines(&self, session: &Session) -> Vec<Line> {
        self.groups(session).concat()
    }

    fn groups(&self, session: &Session) -> Vec<Vec<Line>> {
        let board = vec![Line::Size, Line::Walls];
        if self.seating {
            let seats = (0..self.choices.players.get()).map(Line::Seat);
            return vec![
                vec![Line::PlayMix],
                [Line::Players].into_iter().chain(seats).collect(),
                board,
            ];
        }
        let against = |level: &str| Line::Play(vec![Seat::Human, Seat::Bot(level.to_owned())]);
        let people = [2, 4].map(|count| Line::Play(vec![Seat::Human; count]));
        let last_seats = session.last_choices().map(|last| last.seats().to_vec());
        let last_mix = last_seats.filter(|seats| !is_preset(seats, session)).map(Line::Play);
        let replay = session.last_finished().map(|_| Line::Replay);
        let mut groups = vec![
            session.unfinished().map(|_| Line::Resume).into_iter().collect(),
            session.levels().map(against).collect(),
            people.into_iter().chain(last_mix).chain([Line::OpenSeats]).collect(),
            board,
            replay.into_iter().chain([Line::Rules, Line::Guide, Line::Reset]).collect(),
        ];
        groups.retain(|group: &Vec<_>| !group.is_empty());
        groups
    }
}
