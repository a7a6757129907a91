//! The start screen, and its further pages: a custom game, games with friends, the rating, and moving
//! to another device.

mod curve;
mod custom;
mod friends;
mod menu;
mod scene;

use quoridor_bot_api::TimeControl;
use quoridor_rules::{Player, PlayerCount, Position};
use quoridor_session::{NewGame, Seat, Session};
use serde::{Deserialize, Serialize};

use self::curve::curves;
use self::custom::CustomGame;
pub(crate) use self::custom::STRENGTH_STEP;
pub(crate) use self::friends::Reach;
use self::menu::Choice;
use crate::Action;
use crate::cycle::cycled;
use crate::effect::{Destination, DialogKind, Effect};
use crate::exercise::Pick;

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

/// A row of a page's menu.
#[derive(Clone, Debug, PartialEq)]
enum Row {
    Choice(Choice),
    StartCustom,
    Invite,
    /// A game with a friend, by its link.
    Online(String),
    Players,
    Seat(usize),
    /// How strong the rivals are.
    Strength,
    Size,
    Walls,
    Clock,
    Reset,
    Backup,
    Restore,
}

impl Start {
    /// The focus is on the saved game, or else on the last choice, so that one key plays.
    pub(crate) fn new(session: &Session) -> Self {
        let last = Choice::of_last_game(session).filter(|last| last.is_offered(session));
        let focus = match last {
            Some(last) if session.unfinished().is_none() => last,
            _ => Choice::groups(session, Reach::Nothing).concat().swap_remove(0),
        };
        Self {
            page: MenuPage::First,
            custom: CustomGame::new(session.last_choices(), session),
            focus: Row::Choice(focus),
            reach: Reach::Nothing,
        }
    }

    pub(crate) fn bookmark(&self) -> StartBookmark {
        let start = Position::start(self.custom.new_game().setup().unwrap_or_default());
        StartBookmark {
            page: self.page,
            seats: self.custom.seats.clone(),
            start,
            clock: self.custom.clock,
        }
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
            (Action::Back, MenuPage::Custom) => self.close_page(Choice::Custom),
            (Action::Back, MenuPage::Invite | MenuPage::Friends) => self.close_page(Choice::Friend),
            (Action::Invite, _) if self.reach == Reach::Invitations => {
                return self.open_page(MenuPage::Invite, session);
            }
            (Action::Delete, MenuPage::Friends) => {
                let Row::Online(link) = &self.focus else { return Effect::Ignored };
                return Effect::OpenDialog(DialogKind::Forget(link.clone()));
            }
            (Action::Back, MenuPage::Rating) => self.close_page(Choice::Rating),
            (Action::Back, MenuPage::Move) => self.close_page(Choice::Move),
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
                Some(ticket) => Effect::OpenDialog(DialogKind::Forget(ticket.link.clone())),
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
            "explore" => Effect::Open(Destination::new_analysis()),
            _ => Effect::refusal(format_args!("there is no choice \"{word}\"")),
        }
    }

    /// Whether the open page is the one on which a file is meant as a backup.
    pub(crate) fn expects_backup(&self) -> bool {
        self.page == MenuPage::Move
    }

    fn choose(&mut self, session: &Session) -> Effect {
        let choice = match &self.focus {
            Row::Choice(choice) => choice,
            Row::StartCustom => return Effect::Start(self.custom.new_game()),
            Row::Invite => return Effect::Invite(self.custom.new_game()),
            Row::Online(link) => {
                return link
                    .parse()
                    .map_or_else(Effect::refusal, |it| Effect::Open(Destination::Online(it)));
            }
            Row::Reset => return Effect::OpenDialog(DialogKind::ResetStatistics),
            Row::Backup => return Effect::Act(Action::Backup),
            Row::Restore => return Effect::Act(Action::Restore),
            Row::Players | Row::Seat(_) | Row::Strength | Row::Size | Row::Walls | Row::Clock => {
                self.step(session, true);
                return Effect::Handled;
            }
        };
        Effect::Open(match choice {
            Choice::Resume => Destination::SavedGame,
            Choice::Puzzles => Destination::Exercise(Pick::Waiting(None)),
            Choice::Analysis => Destination::Analyses,
            Choice::PastGames => Destination::PastGames,
            Choice::Rules => Destination::Rules,
            Choice::Guide => Destination::Guide,
            Choice::Custom => return self.open_page(MenuPage::Custom, session),
            Choice::Friend if session.online_games().open().next().is_some() => {
                return self.open_page(MenuPage::Friends, session);
            }
            Choice::Friend => return self.open_page(MenuPage::Invite, session),
            Choice::Rating => return self.open_page(MenuPage::Rating, session),
            Choice::Move => return self.open_page(MenuPage::Move, session),
            Choice::Level(_) | Choice::Rated | Choice::TwoPeople | Choice::Again => {
                return choice.new_game(session).map_or(Effect::Ignored, Effect::Start);
            }
        })
    }

    fn open_page(&mut self, page: MenuPage, session: &Session) -> Effect {
        self.page = page;
        self.focus = self.groups(session).concat().swap_remove(0);
        Effect::Handled
    }

    fn close_page(&mut self, opened_by: Choice) {
        self.page = MenuPage::First;
        self.focus = Row::Choice(opened_by);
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
            MenuPage::First => {
                let rows = |group: Vec<_>| group.into_iter().map(Row::Choice).collect();
                Choice::groups(session, self.reach).into_iter().map(rows).collect()
            }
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
            MenuPage::Rating if Choice::Rated.is_offered(session) => {
                vec![vec![Row::Choice(Choice::Rated)], vec![Row::Reset]]
            }
            MenuPage::Rating => vec![vec![Row::Reset]],
            MenuPage::Move => vec![vec![Row::Backup, Row::Restore]],
        }
    }
}
