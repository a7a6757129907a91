//! Past games as records, to take them to another device, and back.

use std::time::SystemTime;

use chrono::{DateTime, SecondsFormat, Utc};
use quoridor_records::{ReadError, Record};
use quoridor_rules::Player;
use quoridor_session::{Ending, Outcome, PastGame, Seat, Session};

use crate::record::kept_record;
use crate::{colour_in, record_of, words};

/// The most games in a file that is imported.
const MAX_IMPORTED: usize = 50_000;

const ENDED: &str = "Ended";
const TERMINATION: &str = "Termination";
const RIVAL_ELO: &str = "RivalElo";

/// What came of [`import_records`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportReport {
    /// How many games were added and how many were there already, as a sentence.
    pub summary: String,
    /// A sentence for each game that was left out, and for a store that refused.
    pub problems: Vec<String>,
}

/// A past game as a record, with all that [`import_records`] needs to make the same game of it.
pub fn record_of_past_game(game: &PastGame) -> Record {
    if let Some(record) = kept_record(game) {
        return record;
    }
    let table = game.table();
    let tags = [
        (ENDED, game.end_time().map(timestamp)),
        (TERMINATION, table.outcome().and_then(|outcome| termination(outcome.ending))),
        (RIVAL_ELO, table.rival_elo().map(|elo| elo.to_string())),
    ];
    let mut record = record_of(table);
    for (name, value) in tags {
        if let Some(value) = value {
            record = record.with_tag(name, &value);
        }
    }
    record
}

/// Adds the finished games of a [`Reader`](quoridor_records::Reader) to the session's past games.
/// A file of more than 50,000 games is refused whole.
///
/// ```
/// # use quoridor_records::{ReadOptions, Reader};
/// # let mut session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let file = "1. e2 e8 0-1\n\n1. e2 *";
/// let games = Reader::new(file.as_bytes(), ReadOptions::new());
/// let report = quoridor_controls::import_records(&mut session, games);
/// assert_eq!(report.summary, "1 game added, 1 left out."); // the second is not finished
/// ```
pub fn import_records(
    session: &mut Session,
    records: impl IntoIterator<Item = Result<Record, ReadError>>,
) -> ImportReport {
    let mut games = Vec::new();
    let mut problems = Vec::new();
    for (number, record) in (1..).zip(records) {
        if number > MAX_IMPORTED {
            let problems = vec![format!("A file to import has at most {MAX_IMPORTED} games.")];
            return ImportReport { summary: "Nothing was added.".to_owned(), problems };
        }
        match record.map_err(|why| why.to_string()).and_then(|record| past_game(&record)) {
            Ok(game) => games.push(game),
            Err(why) => problems.push(words::sentence(format_args!("game {number}, {why}"))),
        }
    }
    let offered = games.len();
    let import = session.import(games);
    let mut parts = vec![format!("{} added", words::count(import.added, "game"))];
    if import.known > 0 {
        parts.push(format!("{} here already", import.known));
    }
    let left_out = problems.len() + offered - import.added - import.known;
    if left_out > 0 {
        parts.push(format!("{left_out} left out"));
    }
    if let Some(why) = import.error {
        problems.insert(0, words::sentence(format_args!("not all games could be stored: {why}")));
    }
    ImportReport { summary: format!("{}.", parts.join(", ")), problems }
}

/// A time in UTC and the format of RFC 3339, such as `2030-01-31T18:00:00Z`.
pub fn timestamp(time: SystemTime) -> String {
    DateTime::<Utc>::from(time).to_rfc3339_opts(SecondsFormat::Secs, true)
}

fn past_game(record: &Record) -> Result<PastGame, String> {
    let winner = record.winner().ok_or("it has no result, and only finished games are kept")?;
    let seats = record.game().start().players().map(|player| seat(record, player)).collect();
    let outcome = Outcome::new(winner, ending(record, winner));
    let rival_elo = record.tag(RIVAL_ELO).map(str::parse).transpose();
    let rival_elo = rival_elo.map_err(|_| format!("its tag {RIVAL_ELO} is not a number"))?;
    let game = PastGame::new(record.game().clone(), seats, outcome, rival_elo);
    let mut game = game.map_err(|why| why.to_string())?;
    if let Some(text) = record.tag(ENDED) {
        let time = DateTime::parse_from_rfc3339(text)
            .map_err(|_| format!("its tag {ENDED} is not a time such as 2030-01-31T18:00:00Z"))?;
        game = game.with_end_time(time.into());
    }
    // The record is kept only if it holds more than the game does, such as names or comments.
    let text = record.to_string();
    if text == record_of_past_game(&game).to_string() {
        return Ok(game);
    }
    game.with_record(text).map_err(|why| why.to_string())
}

/// The seat of a player who is named as `Orange (hard)`. Anybody else is a person.
fn seat(record: &Record, player: Player) -> Seat {
    let name = record.player(player).unwrap_or_default();
    let inside = name.strip_prefix(colour_in(record, player).name());
    match inside.and_then(|rest| rest.strip_prefix(" (")?.strip_suffix(')')) {
        Some(bot) if bot != Seat::Human.to_string() => Seat::Bot(bot.to_owned()),
        _ => Seat::Human,
    }
}

/// How the game ended. Unless a tag says otherwise, a game with no pawn home was resigned.
fn ending(record: &Record, winner: Player) -> Ending {
    let position = record.game().position();
    if position.winner().is_some() {
        return Ending::Goal;
    }
    let forfeits = [Ending::Resignation, Ending::Timeout, Ending::Abandonment];
    let forfeits = position.players().flat_map(|player| forfeits.map(|forfeit| forfeit(player)));
    let is_named = |&ending: &Ending| termination(ending).as_deref() == record.tag(TERMINATION);
    let named = forfeits.chain([Ending::Decided]).find(is_named);
    named.unwrap_or(Ending::Resignation(position.leading_opponent(winner)))
}

/// The value of the `Termination` tag. A game that was played to the goal has none.
fn termination(ending: Ending) -> Option<String> {
    match ending {
        Ending::Decided => Some("decided".to_owned()),
        Ending::Resignation(player) => Some(format!("{player} resigned")),
        Ending::Timeout(player) => Some(format!("{player} ran out of time")),
        Ending::Abandonment(player) => Some(format!("{player} dropped the game")),
        _ => None,
    }
}
