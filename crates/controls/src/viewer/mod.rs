//! The viewer: stepping through finished or recorded games.

pub(crate) mod open;
mod review;
mod scene;

use quoridor_records::Record;
use quoridor_rules::{Game, Player};
use quoridor_session::{Session, Table};

use self::review::Study;
use crate::effect::Effect;
use crate::facing::Facing;
use crate::question::Question;
use crate::{Action, game, record_of, words};

#[derive(Debug)]
pub(crate) struct Viewer {
    /// Never empty.
    exhibits: Vec<Exhibit>,
    index: usize,
    /// How many plies of the game are on the board.
    ply: usize,
    /// What there is to say about the file as a whole.
    remarks: Vec<String>,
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
    study: Option<Study>,
}

impl Viewer {
    /// The end of a game of this session.
    pub(crate) fn of_table(table: &Table) -> Self {
        let exhibit = Exhibit {
            record: record_of(table),
            facing: Facing::of(table),
            title: words::seats(table.seats()),
            names: game::names(table),
            ending: table.outcome().map(|outcome| game::ending(table, outcome)),
            study: None,
        };
        Self::new(vec![exhibit], table.game().moves().len())
    }

    /// Whoever sends a link means the position that it ends in.
    fn of_link(game: Game) -> Self {
        let plies = game.moves().len();
        Self::new(vec![Exhibit::new(Record::new(game))], plies)
    }

    fn new(exhibits: Vec<Exhibit>, ply: usize) -> Self {
        Self { exhibits, index: 0, ply, remarks: Vec::new() }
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
            Action::Back => return Effect::Leave,
            _ => return Effect::Ignored,
        }
        Effect::Nothing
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
        let facing = Facing::upright(start);
        let name = |p: Player| words::name(record.player(p).unwrap_or(facing.colour(p).name()));
        let title = ["Title", "Event"].into_iter().find_map(|tag| record.tag(tag));
        Self {
            facing,
            title: words::name(title.unwrap_or("Game record")),
            names: start.players().map(name).collect(),
            ending: None,
            study: None,
            record,
        }
    }
}
