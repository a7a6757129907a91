//! The start screen, and its further pages: a custom game, games with friends, the rating, and moving
//! to another device.

mod curve;
mod custom;
mod friends;
mod row;
mod scene;

use quoridor_bot_api::TimeControl;
use quoridor_rules::{Game, Player, PlayerCount, Position};
use quoridor_session::{NewGame, Seat, Session};
use serde::{Deserialize, Serialize};

pub use self::curve::rating_curves;
use self::custom::CustomGame;
pub(crate) use self::friends::Reach;
use self::row::Row;
use crate::Action;
use crate::cycle::cycled;
use crate::effect::{Destination, Effect, Pick};

#[derive(Debug)]
pub(crate) struct Start {
    page: MenuPage,
    custom: CustomGame,
    focus: Row,
    reach: Reach,
}

/// The page that is open, with the choices made on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StartBookmark {
    page: MenuPage,
    seats: Vec<Seat>,
    start: Position,
    clock: Option<TimeControl>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum MenuPage {
    First,
    Custom,
    /// The choices for a new game with a friend.
    Invite,
    /// The list of open games with friends.
    Friends,
    Rating,
    Move,
}

impl Start {
    /// The focus is on the saved game, or else on the last choice, so that one key plays.
    pub(crate) fn new(session: &Session) -> Self {
        let last = Row::of_last_game(session).filter(|last| last.is_offered(session));
        let focus = match last {
            Some(last) if session.unfinished().is_none() => last,
            _ => Row::of_first_page(session, Reach::Nothing).concat().swap_remove(0),
        };
        let custom = CustomGame::new(session.last_choices(), session);
        Self { page: MenuPage::First, custom, focus, reach: Reach::Nothing }
    }

    pub(crate) fn bookmark(&self) -> StartBookmark {
        let start = Position::start(self.custom.new_game().setup().unwrap_or_default());
        let CustomGame { seats, clock, .. } = self.custom.clone();
        StartBookmark { page: self.page, seats, start, clock }
    }

    pub(crate) fn restored(bookmark: StartBookmark, session: &Session) -> Self {
        let StartBookmark { page, seats, start, clock } = bookmark;
        let choices = NewGame::new(seats).with_size(start.size()).with_time_control(clock);
        let choices = choices.with_walls(start.walls_left(Player::One));
        Self { page, custom: CustomGame::new(Some(&choices), session), ..Self::new(session) }
    }

    /// Notes what the network allows. If the row in focus is gone, the first page opens.
    pub(crate) fn set_reach(&mut self, reach: Reach, session: &Session) {
        self.reach = reach;
        let rows = self.groups(session).concat();
        match rows.first() {
            _ if rows.contains(&self.focus) => {}
            Some(first) => self.focus = first.clone(),
            None => *self = Self { reach, ..Self::new(session) },
        }
    }

    pub(crate) fn act(&mut self, action: Action, session: &Session) -> Effect {
        let rows = self.groups(session).concat();
        if let Action::Choose(i) | Action::Focus(i) | Action::Less(i) | Action::More(i) = action {
            let Some(row) = rows.get(i) else { return Effect::Ignored };
            self.focus = row.clone();
        }
        match (action, self.page) {
            (Action::Focus(_), _) => {}
            (Action::Up, _) => self.focus = cycled(&rows, &self.focus, false),
            (Action::Down, _) => self.focus = cycled(&rows, &self.focus, true),
            (Action::Left | Action::Less(_), _) => self.step(session, false),
            (Action::Right | Action::More(_), _) => self.step(session, true),
            (Action::Confirm | Action::Choose(_), _) => return self.choose(session),
            (Action::Back, MenuPage::Custom) => self.close_page(Row::Custom),
            (Action::Back, MenuPage::Invite | MenuPage::Friends) => self.close_page(Row::Friend),
            (Action::Invite, _) if self.reach == Reach::Invitations => {
                return self.open_page(MenuPage::Invite, session);
            }
            (Action::Delete, MenuPage::Friends) => {
                let Row::Online(link) = &self.focus else { return Effect::Ignored };
                return Effect::ask_to_forget(link.clone());
            }
            (Action::Back, MenuPage::Rating) => self.close_page(Row::Rating),
            (Action::Back, MenuPage::Move) => self.close_page(Row::Move),
            (Action::Resume, _) if session.unfinished().is_some() => {
                return Effect::Open(Destination::SavedGame);
            }
            _ => return Effect::Ignored,
        }
        Effect::Handled
    }

    /// Takes a typed word that no item has.
    pub(crate) fn handle_typed(&mut self, word: &str, session: &Session) -> Effect {
        let lower = word.to_lowercase();
        if let Some(number) =
            lower.strip_prefix("delete").filter(|_| self.page == MenuPage::Friends)
        {
            let index = number.trim().parse::<usize>().ok().and_then(|it| it.checked_sub(1));
            return match index.and_then(|index| session.online_games().open().nth(index)) {
                Some(ticket) => Effect::ask_to_forget(ticket.link.clone()),
                None => Effect::refusal("name a game by its number, as in delete 1"),
            };
        }
        if let Some(elo) = lower.strip_prefix("strength").filter(|_| self.page == MenuPage::Custom)
        {
            let Ok(elo) = elo.trim().parse() else {
                return Effect::refusal("give the rival's strength, as in strength 1350");
            };
            self.custom.set_strength(elo, session);
            return Effect::Handled;
        }
        match lower.as_str() {
            // Without a saved game this has no item, but the person should hear why.
            "resume" => Effect::Open(Destination::SavedGame),
            "four" | "4" => Effect::Start(NewGame::between_people(PlayerCount::Four)),
            "explore" => Effect::Open(Destination::analysis(Game::default())),
            _ => Effect::refusal(format_args!("there is no choice \"{word}\"")),
        }
    }

    /// Whether the open page is the one on which a file is meant as a backup.
    pub(crate) fn expects_backup(&self) -> bool {
        self.page == MenuPage::Move
    }

    fn choose(&mut self, session: &Session) -> Effect {
        match &self.focus {
            Row::Level(_) | Row::Rated | Row::TwoPeople | Row::Again => {
                self.focus.new_game(session).map_or(Effect::Ignored, Effect::Start)
            }
            Row::Resume => Effect::Open(Destination::SavedGame),
            Row::Puzzles => Effect::Open(Destination::Exercise(Pick::Waiting)),
            Row::Analysis => Effect::Open(Destination::Analyses),
            Row::PastGames => Effect::Open(Destination::PastGames),
            Row::Rules => Effect::Open(Destination::Rules),
            Row::Guide => Effect::Open(Destination::Guide),
            Row::Custom => self.open_page(MenuPage::Custom, session),
            Row::Friend if session.online_games().open().next().is_some() => {
                self.open_page(MenuPage::Friends, session)
            }
            Row::Friend => self.open_page(MenuPage::Invite, session),
            Row::Rating => self.open_page(MenuPage::Rating, session),
            Row::Move => self.open_page(MenuPage::Move, session),
            Row::StartCustom => Effect::Start(self.custom.new_game()),
            Row::Invite => Effect::Invite(self.custom.new_game()),
            Row::Online(link) => {
                link.parse().map(Destination::Online).map_or_else(Effect::refusal, Effect::Open)
            }
            Row::Reset => {
                let text = "The wins and losses of every level go back to zero. Your rating stays.";
                let answers = ["Reset", "Keep them"];
                Effect::ResetStatistics.if_confirmed("Reset the statistics?", text, answers)
            }
            Row::Backup => Effect::Act(Action::Backup),
            Row::Restore => Effect::Act(Action::Restore),
            Row::Players | Row::Seat(_) | Row::Strength | Row::Size | Row::Walls | Row::Clock => {
                Effect::Act(Action::Right)
            }
        }
    }

    fn open_page(&mut self, page: MenuPage, session: &Session) -> Effect {
        self.page = page;
        self.focus = self.groups(session).concat().swap_remove(0);
        Effect::Handled
    }

    fn close_page(&mut self, opened_by: Row) {
        self.page = MenuPage::First;
        self.focus = opened_by;
    }

    fn step(&mut self, session: &Session, forward: bool) {
        match self.focus {
            Row::Players => self.custom.step_players(),
            Row::Seat(index) => self.custom.step_seat(index, session, forward),
            Row::Strength => self.custom.step_strength(session, forward),
            Row::Size => self.custom.step_size(forward),
            Row::Walls => self.custom.step_walls(forward),
            Row::Clock => self.custom.step_clock(forward),
            _ => self.step_within_group(session, forward),
        }
    }

    /// Goes round the focus's group, whose rows a frontend may have set side by side.
    fn step_within_group(&mut self, session: &Session, forward: bool) {
        if let Some(group) = self.groups(session).iter().find(|group| group.contains(&self.focus)) {
            self.focus = cycled(group, &self.focus, forward);
        }
    }

    fn groups(&self, session: &Session) -> Vec<Vec<Row>> {
        match self.page {
            MenuPage::First => Row::of_first_page(session, self.reach),
            MenuPage::Custom => {
                let seats = (0..self.custom.seats.len()).map(Row::Seat);
                let players = [Row::Players].into_iter().chain(seats).collect();
                let has_rival = self.custom.seats.iter().any(|seat| self.custom.is_rival(seat));
                let strength = has_rival.then_some(Row::Strength).into_iter();
                let terms = strength.chain([Row::Clock, Row::Size, Row::Walls]).collect();
                vec![vec![Row::StartCustom], players, terms]
            }
            MenuPage::Invite => {
                vec![vec![Row::Invite], vec![Row::Clock, Row::Players, Row::Size, Row::Walls]]
            }
            MenuPage::Friends => {
                vec![session.online_games().open().map(|it| Row::Online(it.link.clone())).collect()]
            }
            MenuPage::Rating if Row::Rated.is_offered(session) => {
                vec![vec![Row::Rated], vec![Row::Reset]]
            }
            MenuPage::Rating => vec![vec![Row::Reset]],
            MenuPage::Move => vec![vec![Row::Backup, Row::Restore]],
        }
    }
}
