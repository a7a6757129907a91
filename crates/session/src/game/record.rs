//! A table and its viewpoint as the tags of a record, and back. `docs/formats.md` lists the tags.

use quoridor_records::{Record, opening_name};
use quoridor_rules::Player;

use crate::{Colour, Ending, Outcome, Seat, SessionError, Table, Viewpoint};

const OPENER: &str = "Opener";
const WINNER: &str = "Winner";
const OPENING: &str = "Opening";
const BOTS: [&str; 4] = ["Bot1", "Bot2", "Bot3", "Bot4"];
const TERMINATION: &str = "Termination";
const TIME_CONTROL: &str = "TimeControl";
const RIVAL_ELO: &str = "RivalElo";
const GAME_ID: &str = "GameId";

/// Whether the tag only repeats what the moves and the players' names say.
pub(crate) fn is_derived_tag(name: &str) -> bool {
    [OPENER, WINNER, OPENING, Viewpoint::TAG]
        .iter()
        .chain(&BOTS)
        .any(|tag| tag.eq_ignore_ascii_case(name))
}

impl Viewpoint {
    /// The tag that [`mark`](Self::mark) writes.
    pub(crate) const TAG: &str = "Bottom";

    /// The viewpoint from which a record was written.
    pub fn of_record(record: &Record) -> Self {
        let is_turned = match record.tag(Self::TAG) {
            Some(bottom) => bottom == Player::Two.to_string(),
            None => old_export::is_turned(record),
        };
        if is_turned {
            Self::of_player(record.game().start(), Player::Two)
        } else {
            Self::default()
        }
    }

    /// Notes in a record which side is at the bottom, unless that is the usual one.
    #[must_use]
    pub fn mark(self, record: Record) -> Record {
        if self.is_turned() { record.with_tag(Self::TAG, &Player::Two.to_string()) } else { record }
    }
}

impl Table {
    /// The game as a record, with its players, its opening, and how it ended.
    pub fn to_record(&self) -> Record {
        self.to_record_from(Viewpoint::local(self))
    }

    /// That record, with another side at the bottom.
    pub fn to_record_from(&self, viewpoint: Viewpoint) -> Record {
        let name = |player| self.name(player).map_or_else(|| self.usual_name(player), Into::into);
        let outcome = self.outcome();
        let mut record = Record::new(self.game.clone()).with_winner(outcome.map(|it| it.winner));
        for player in self.position().players() {
            record = record.with_player(player, &name(player));
        }
        let bots = BOTS.into_iter().zip(self.seats.iter().map(|seat| seat.bot().map(Into::into)));
        let others = [
            (OPENER, Some(name(self.game.start().turn()))),
            (WINNER, outcome.map(|outcome| name(outcome.winner))),
            (TERMINATION, outcome.and_then(|outcome| termination(outcome.ending))),
            (OPENING, opening_name(&self.game).map(Into::into)),
            (TIME_CONTROL, self.time_control().map(|control| control.to_string())),
            (RIVAL_ELO, self.rival_elo.map(|elo| elo.to_string())),
            (GAME_ID, self.id.map(|id| format!("{id:016x}"))),
        ];
        for (tag, value) in bots.chain(others) {
            if let Some(value) = value {
                record = record.with_tag(tag, &value);
            }
        }
        viewpoint.mark(record)
    }

    /// The table that a record describes. A seat is a person's unless a tag names its bot.
    ///
    /// # Errors
    /// If the game is too long, or its tags do not fit it.
    pub fn from_record(record: &Record) -> Result<Self, SessionError> {
        let seat = |player: Player| {
            let bot = record.tag(BOTS[player.index()]).or_else(|| old_export::bot(record, player));
            bot.map_or(Seat::Human, |bot| Seat::Bot(bot.to_owned()))
        };
        let mut table =
            Self::new(record.game().clone(), record.game().start().players().map(seat))?;
        table.take_names(record);
        table.early_outcome = early_outcome(record);
        table.id = record.tag(GAME_ID).and_then(|id| u64::from_str_radix(id, 16).ok());
        table.rival_elo = record.tag(RIVAL_ELO).map(str::parse).transpose().map_err(|_| {
            SessionError::WrongRecord(format!("its tag {RIVAL_ELO} is not a number"))
        })?;
        table.checked()
    }

    /// Names the seats as the record does. A name that is too long for a seat is cut.
    pub(crate) fn take_names(&mut self, record: &Record) {
        for player in self.position().players() {
            let given = record.player(player).filter(|name| *name != self.usual_name(player));
            self.names[player.index()] = given.map(|name| {
                let fits = |&(at, c): &(usize, char)| at + c.len_utf8() <= Seat::MAX_NAME_BYTES;
                name.char_indices().take_while(fits).map(|(_, c)| c).collect()
            });
        }
    }

    /// What a record calls a player who has no name: `Orange (hard)`.
    fn usual_name(&self, player: Player) -> String {
        format!("{} ({})", Viewpoint::local(self).colour(player), self.seat(player))
    }
}

/// How a game ended that has a winner and no pawn home. Unless a tag says otherwise, it was resigned.
fn early_outcome(record: &Record) -> Option<Outcome> {
    let position = record.game().position();
    let winner = record.winner().filter(|_| position.winner().is_none())?;
    let forfeits = [Ending::Resignation, Ending::Timeout, Ending::Abandonment];
    let forfeits = position.players().flat_map(|player| forfeits.map(|forfeit| forfeit(player)));
    let is_named = |&ending: &Ending| termination(ending).as_deref() == record.tag(TERMINATION);
    let named = forfeits.chain([Ending::Decided]).find(is_named);
    let ending = named.unwrap_or(Ending::Resignation(position.leading_opponent(winner)));
    Some(Outcome::new(winner, ending))
}

/// The value of the `Termination` tag. A game that was played to the goal has none.
fn termination(ending: Ending) -> Option<String> {
    match ending {
        Ending::Goal => None,
        Ending::Decided => Some("decided".to_owned()),
        Ending::Resignation(player) => Some(format!("{player} resigned")),
        Ending::Timeout(player) => Some(format!("{player} ran out of time")),
        Ending::Abandonment(player) => Some(format!("{player} dropped the game")),
    }
}

/// An export without an `Opener` tag tells seats and colours only by names such as `Orange (hard)`.
mod old_export {
    use super::{Colour, OPENER, Player, Record, Seat, Viewpoint};

    pub(super) fn is_turned(record: &Record) -> bool {
        let is_called = |player, colour: Colour| {
            name(record, player).and_then(|name| name.split(" (").next()) == Some(colour.name())
        };
        is_called(Player::One, Colour::Orange) && is_called(Player::Two, Colour::Blue)
    }

    pub(super) fn bot(record: &Record, player: Player) -> Option<&str> {
        let colour = Viewpoint::of_record(record).colour(player);
        let seat = name(record, player)?.strip_prefix(colour.name())?;
        seat.strip_prefix(" (")?.strip_suffix(')').filter(|seat| *seat != Seat::Human.to_string())
    }

    fn name(record: &Record, player: Player) -> Option<&str> {
        record.player(player).filter(|_| record.tag(OPENER).is_none())
    }
}
