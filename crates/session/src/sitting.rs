//! What the save holds: the game in progress, and what the next game depends on.

use std::collections::BTreeMap;

use quoridor_bot_api::Random;
use quoridor_rules::{Game, Player, PlayerCount, SetupError, Size};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::Invalid;
use crate::facts::Fact;
use crate::limits::MAX_UNFILED_GAMES;
use crate::{NewGame, PastGame, Seat, SessionError, Table};

/// The stream of a game's seed that draws the opener. Plies use the streams from 0 up.
const OPENER_STREAM: u64 = u64::MAX;

// The order and the types of the fields here and below are part of the stored format.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sitting {
    pub(crate) unfinished: Option<Table>,
    /// The last game that ended, as it was then.
    pub(crate) finished: Option<PastGame>,
    pub(crate) games_started: u64,
    /// Who opened the last game that takes turns at opening, for each number of players.
    pub(crate) last_openers: BTreeMap<u8, Player>,
    #[serde(serialize_with = "write_choices", deserialize_with = "read_choices")]
    pub(crate) choices: Option<NewGame>,
    /// Results and games that are not known to be *filed*, that is, written to a volume. They enter
    /// the save in the write that ends their game, so each is kept whatever write is the last.
    pub(crate) unfiled_facts: Vec<Fact>,
    #[serde(serialize_with = "first_games")]
    pub(crate) unfiled_games: Vec<PastGame>,
}

/// What is stored of a [`NewGame`].
#[derive(Serialize, Deserialize)]
pub(crate) struct Choices {
    pub(crate) seats: Vec<Seat>,
    pub(crate) size: u8,
    pub(crate) walls: Option<u8>,
    pub(crate) rated: bool,
}

impl Sitting {
    /// The start of the game that those choices and that seed would give now.
    pub(crate) fn start_of(&self, new: &NewGame, seed: u64) -> Result<Game, SessionError> {
        if let Some(game) = &new.from {
            return Ok(game.clone());
        }
        let setup = new.setup()?;
        let players = setup.player_count();
        let first = match (new.first, self.last_openers.get(&(players.get() as u8))) {
            (Some(chosen), _) => chosen,
            (None, Some(last)) if take_turns_opening(&new.seats) => last.next(players),
            (None, _) => Player::ALL[Random::stream(seed, OPENER_STREAM).below(players.get())],
        };
        Ok(setup.with_first(first)?.into())
    }

    /// Makes the table the unfinished game, and remembers the choices and the opener for the next.
    pub(crate) fn begin(&mut self, new: &NewGame, table: Table) {
        if new.from.is_none() {
            let start = table.game.start();
            if take_turns_opening(&new.seats) {
                self.last_openers.insert(start.player_count().get() as u8, start.turn());
            }
            self.choices = Some(NewGame { first: None, may_count: true, ..new.clone() });
        }
        self.games_started = self.games_started.wrapping_add(1);
        self.unfinished = Some(table);
    }

    /// Whether that is the id of the unfinished game or of the last finished one.
    pub(crate) fn has_game(&self, id: Option<u64>) -> bool {
        let mut tables = self.unfinished.iter().chain(self.finished.iter().map(PastGame::table));
        tables.any(|table| table.id == id)
    }

    /// The sitting as it has been read, if this program could have made it.
    pub(crate) fn checked(mut self) -> Result<Self, Invalid> {
        if self.unfinished.as_ref().is_some_and(|table| table.outcome().is_some()) {
            return Err("the unfinished game has ended".into());
        } else if !self.finished.iter().chain(&self.unfiled_games).all(PastGame::is_sound) {
            return Err("a finished game has not ended, or ends after the year 9999".into());
        } else if !self.unfiled_facts.iter().all(Fact::is_sound) {
            return Err("a rating is out of range".into());
        }
        for (&count, &opener) in &self.last_openers {
            if opener.index() >= PlayerCount::new(count.into())?.get() {
                return Err(SetupError::NoSuchPlayer(opener).into());
            }
        }
        // The choices' clock is that of the game that they started.
        let time_control = self.latest().and_then(Table::time_control);
        self.choices = self.choices.map(|choices| choices.with_time_control(time_control));
        Ok(self)
    }

    /// The unfinished game, or else the last finished one.
    pub(crate) fn latest(&self) -> Option<&Table> {
        self.unfinished.as_ref().or(self.finished.as_ref().map(PastGame::table))
    }
}

impl Choices {
    pub(crate) fn load(self) -> Result<NewGame, Invalid> {
        let Self { seats, size, walls, rated } = self;
        let new = NewGame { size: Size::new(size)?, walls, is_rated: rated, ..NewGame::new(seats) };
        new.setup()?;
        Ok(new)
    }
}

#[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
fn write_choices<S: Serializer>(new: &Option<NewGame>, serializer: S) -> Result<S::Ok, S::Error> {
    let choices = |NewGame { seats, size, walls, is_rated, .. }| Choices {
        seats,
        size: size.get(),
        walls,
        rated: is_rated,
    };
    new.clone().map(choices).serialize(serializer)
}

fn read_choices<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<NewGame>, D::Error> {
    Option::deserialize(deserializer)?.map(Choices::load).transpose().map_err(de::Error::custom)
}

fn first_games<S: Serializer>(games: &[PastGame], serializer: S) -> Result<S::Ok, S::Error> {
    games[..games.len().min(MAX_UNFILED_GAMES)].serialize(serializer)
}

/// Whether these seats take turns at opening, rather than drawing for every game.
fn take_turns_opening(seats: &[Seat]) -> bool {
    seats.len() > 2 || seats.iter().all(|seat| *seat == Seat::Human)
}
