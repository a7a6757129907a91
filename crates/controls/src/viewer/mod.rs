//! The viewer: stepping through finished or recorded games.

mod bookmark;
pub(crate) mod open;
mod review;
mod scene;

use quoridor_records::{Link, Record};
use quoridor_rules::{Game, Player};
use quoridor_session::{Colour, Ending, Session, Table};

pub(crate) use self::bookmark::ViewerBookmark;
use self::open::Omissions;
use self::review::Study;
use crate::effect::Effect;
use crate::facing::Facing;
use crate::question::Question;
use crate::record::is_turned;
use crate::{Action, game, record_of, words};

#[derive(Debug)]
pub(crate) struct Viewer {
    /// Never empty.
    exhibits: Vec<Exhibit>,
    index: usize,
    /// How many plies of the game are on the board.
    ply: usize,
    omissions: Omissions,
}

/// One game, and how it is shown.
#[derive(Debug)]
struct Exhibit {
    record: Record,
    facing: Facing,
    title: String,
    names: Vec<String>,
    /// How it ended, where that is known.
    ending: Option<String>,
    resigned: Option<Player>,
    /// Where the reader had to choose between two meanings, as sentences.
    doubts: Vec<String>,
    study: Option<Study>,
}

impl Viewer {
    /// A game of this session, at its last move.
    pub(crate) fn of_table(table: &Table) -> Self {
        let mut exhibit = Exhibit::new(record_of(table));
        exhibit.title = words::seats(table.seats());
        exhibit.names = game::names(table);
        if let Some(outcome) = table.outcome() {
            exhibit.ending = Some(game::ending(table, outcome));
            if let Ending::Resignation(player) = outcome.ending {
                exhibit.resigned = Some(player);
            }
        }
        Self::new(vec![exhibit], table.game().moves().len())
    }

    fn of_link(link: &Link) -> Self {
        let mut record = Record::new(link.game().clone()).with_winner(link.winner());
        if link.is_turned() {
            record = record.with_player(Player::One, Colour::Orange.name());
            record = record.with_player(Player::Two, Colour::Blue.name());
        }
        let mut exhibit = Exhibit::new(record);
        exhibit.resigned = link.resigned();
        exhibit.ending =
            link.resigned().map(|player| words::resigned(exhibit.facing.colour(player)));
        Self::new(vec![exhibit], link.ply())
    }

    fn new(exhibits: Vec<Exhibit>, ply: usize) -> Self {
        Self { exhibits, index: 0, ply, omissions: Omissions::default() }
    }

    /// The whole game, to open where the viewer stands. A better line is no part of it.
    pub(crate) fn link(&self) -> Link {
        let Exhibit { record, resigned, .. } = &self.exhibits[self.index];
        Link::new(record.game().clone())
            .with_winner(record.winner())
            .with_resigned(*resigned)
            .with_turned(is_turned(record))
            .with_ply(self.ply)
    }

    pub(crate) fn record(&self) -> &Record {
        &self.exhibits[self.index].record
    }

    /// The game as far as it is on the board.
    pub(crate) fn shown(&self) -> Game {
        self.better_game().unwrap_or_else(|| self.record().game().truncated(self.ply))
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        if let Some(effect) = self.act_on_review(action, session) {
            return effect;
        }
        let round = self.record().game().start().player_count().get();
        match action {
            Action::Left => self.go_to(self.ply.saturating_sub(1)),
            Action::Right | Action::Confirm => self.go_to(self.ply + 1),
            Action::Up => self.go_to(self.ply.saturating_sub(round)),
            Action::Down => self.go_to(self.ply + round),
            Action::GoTo(ply) => self.go_to(ply),
            Action::ShowGame(index) if index < self.exhibits.len() && index != self.index => {
                (self.index, self.ply) = (index, 0);
            }
            Action::Hints => session.set_hints(!session.hints()),
            Action::PlayOn => return self.play_on(session),
            Action::Details if self.has_details() => return Effect::Ask(self.details()),
            Action::Back => return Effect::Leave,
            _ => return Effect::Ignored,
        }
        Effect::Nothing
    }

    fn has_details(&self) -> bool {
        self.omissions.summary().is_some() || !self.exhibits[self.index].doubts.is_empty()
    }

    fn details(&self) -> Question {
        let mut lines = self.exhibits[self.index].doubts.clone();
        lines.extend(self.omissions.sentences());
        let title = self.omissions.summary().unwrap_or_else(|| "How this game was read".to_owned());
        Question::list(&title, lines)
    }

    fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.record().game().moves().len());
    }

    fn play_on(&self, session: &Session) -> Effect {
        let game = self.shown();
        match game.position().winner() {
            Some(_) => Effect::refusal("the game is over here; step back first"),
            None => Effect::Ask(Question::play_on(&game, session.levels())),
        }
    }
}

impl Exhibit {
    fn new(record: Record) -> Self {
        let start = record.game().start();
        let facing = Facing::of_record(&record);
        let name = |p: Player| words::name(record.player(p).unwrap_or(facing.colour(p).name()));
        let title = ["Title", "Event"].into_iter().find_map(|tag| record.tag(tag));
        Self {
            facing,
            title: words::name(title.unwrap_or("Game record")),
            names: start.players().map(name).collect(),
            ending: None,
            resigned: None,
            doubts: open::doubts(&record),
            study: None,
            record,
        }
    }
}
