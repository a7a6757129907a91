//! Wording that several screens share.

use std::fmt::Display;

use quoridor_records::{Note, Record};
use quoridor_review::Verdict;
use quoridor_rules::{Game, Move, Player};
use quoridor_session::{
    Colour, Ending, Outcome, PastGame, Rating, Seat, Session, Table, Viewpoint,
};
pub(crate) use quoridor_text::count;
use quoridor_text::{is_printable, printable};

/// The most characters of a name from outside that a screen shows.
pub(crate) const NAME_CHARS: usize = 40;
const SHORT_NAME_CHARS: usize = 12;

/// A warning names this many of the games that are not saved.
const NAMED_GAMES: usize = 3;

pub(crate) const ONLY_STANDARD_COUNTS: &str = "Only games on 9×9 with 10 walls count.";

pub(crate) const TIMED_DOES_NOT_COUNT: &str = "A game with a clock does not count.";

pub(crate) const CLOCKS_WAIT: &str = "Clocks start once each player has moved.";

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Makes a sentence of an error's text: printable, with a capital and a full stop.
pub(crate) fn sentence(reason: impl Display) -> String {
    capitalised(&printable(&format!("{reason}.")))
}

/// A name from outside, cut to a length that fits a screen.
pub(crate) fn name(text: &str) -> String {
    text.chars().filter(|&c| is_printable(c)).take(NAME_CHARS).collect()
}

/// A name that leaves room for the words after it, on a phone.
pub(crate) fn short_name(text: &str) -> String {
    let name = name(text);
    if name.chars().count() <= SHORT_NAME_CHARS {
        return name;
    }
    name.chars().take(SHORT_NAME_CHARS - 1).chain(['…']).collect()
}

/// Who has a seat: `Person`, `Hard`, `Rival 900`.
pub(crate) fn seat(seat: &Seat) -> String {
    match seat.bot() {
        Some(bot) => capitalised(&name(&bot.replacen(":elo=", " ", 1))),
        None => "Person".to_owned(),
    }
}

/// Who plays: `Against Hard`, `Two people`, `Person, Hard, Easy, Easy`.
pub(crate) fn seats(seats: &[Seat]) -> String {
    match seats {
        [Seat::Human, Seat::Human] => "Two people".to_owned(),
        [Seat::Human, Seat::Human, Seat::Human, Seat::Human] => "Four people".to_owned(),
        [Seat::Human, bot] | [bot, Seat::Human] => format!("Against {}", seat(bot)),
        _ => seats.iter().map(seat).collect::<Vec<_>>().join(", "),
    }
}

/// The seats in few enough words for a line of the menu.
pub(crate) fn seats_in_short(all: &[Seat]) -> String {
    let is_long = all.len() > 2 && all.iter().any(|seat| *seat != Seat::Human);
    if is_long { "Four players".to_owned() } else { seats(all) }
}

/// A game in short: `Against Hard, 12 moves`.
pub(crate) fn table(table: &Table) -> String {
    let who =
        if table.rival_elo().is_some() { "Rated".into() } else { seats_in_short(table.seats()) };
    format!("{who}, {}", count(table.game().moves().len(), "move"))
}

/// The heading over a table's game.
pub(crate) fn title(table: &Table) -> String {
    if table.rival_elo().is_some() { "Rated game".to_owned() } else { seats(table.seats()) }
}

/// Who plays a game on a server, for that player or else a spectator: `Against Ben`, `Ann and Ben`.
pub(crate) fn friends(table: &Table, own: Option<Player>) -> String {
    let others = table.position().players().filter(|&player| Some(player) != own);
    match &others.map(|player| table.name(player).map(short_name)).collect::<Vec<_>>()[..] {
        [Some(other)] => format!("Against {other}"),
        [Some(first), Some(second)] => format!("{first} and {second}"),
        [_] | [_, _] => "Play a friend".to_owned(),
        _ => "Four friends".to_owned(),
    }
}

/// What the players of a table are called, in their order.
pub(crate) fn names(table: &Table, viewpoint: Viewpoint) -> Vec<String> {
    let is_alone = viewpoint.players(table).count() == 1;
    let call = |player: Player| match (table.name(player), table.seat(player)) {
        (Some(given), _) => name(given),
        (None, Seat::Human) if is_alone && viewpoint.moves(player) => "You".to_owned(),
        (None, Seat::Human) => viewpoint.colour(player).to_string(),
        (None, bot) => seat(bot),
    };
    table.position().players().map(call).collect()
}

/// Describes the saved game, and what dropping it would mean.
pub(crate) fn dropping(saved: &Table) -> String {
    match saved.rival_elo() {
        Some(_) => format!("{}. It will count as a loss, and lower your rating.", table(saved)),
        None => format!("{}. It will not count, and cannot be resumed.", table(saved)),
    }
}

/// A past game's result: `Won against Hard`, `Two people, Blue won`, `Ada beat Max`.
pub fn game_result(game: &PastGame) -> String {
    let table = game.table();
    let Some(Outcome { winner, .. }) = table.outcome() else { return String::new() };
    if let Some(won) = table.is_won_by_person() {
        let bot = table.seats().iter().find(|&seat| *seat != Seat::Human).map(seat);
        return format!("{} against {}", if won { "Won" } else { "Lost" }, bot.unwrap_or_default());
    }
    let loser = table.position().leading_opponent(winner);
    if let (2, Some(winner), Some(loser)) =
        (table.seats().len(), table.name(winner), table.name(loser))
    {
        return format!("{} beat {}", name(winner), name(loser));
    }
    let colour = Viewpoint::local(table).colour(winner);
    let winner = table.name(winner).map_or(colour.to_string(), name);
    format!("{}, {winner} won", seats_in_short(table.seats()))
}

/// How the game ended, as a sentence.
pub(crate) fn ending(table: &Table, outcome: Outcome, viewpoint: Viewpoint) -> String {
    let colour = |player| viewpoint.colour(player);
    match outcome.ending {
        Ending::Resignation(player) => resigned(colour(player)),
        Ending::Timeout(player) => format!("{} ran out of time.", colour(player)),
        Ending::Abandonment(player) => format!("{} dropped the game.", colour(player)),
        Ending::Decided => format!("{} could not be stopped.", colour(outcome.winner)),
        _ => format!("{} is home in round {}.", colour(outcome.winner), round(table.game())),
    }
}

/// What the session's game that has just ended means for the statistics or the rating, and whether
/// it counted. There is nothing to say of a game between people.
pub(crate) fn consequence(table: &Table, session: &Session) -> Option<(String, bool)> {
    if session.is_finished_twice(table) {
        let why =
            "This game was also finished on another device, and only its first result counts.";
        return Some((why.to_owned(), false));
    }
    if table.rival_elo().is_some() {
        return Some((rating_change(session.rating())?, true));
    }
    if let Some(level) = table.counts_for() {
        return Some((format!("{}: {}.", seats(table.seats()), session.tally(level)), true));
    }
    let why = match table.game().start().setup() {
        _ if table.time_control().is_some() => TIMED_DOES_NOT_COUNT,
        Some(setup) if !setup.is_standard() => ONLY_STANDARD_COUNTS,
        _ => "A game that goes on from a position does not count.",
    };
    session.is_against_level(table.seats()).then(|| (why.to_owned(), false))
}

/// A rating's last change: `Your rating goes from 700 to 912.`
pub fn rating_change(rating: &Rating) -> Option<String> {
    let &[.., before, after] = rating.curve() else { return None };
    Some(change(before, after))
}

pub(crate) fn change(before: u32, after: u32) -> String {
    if before == after {
        return format!("Your rating stays at {after}.");
    }
    format!("Your rating goes from {before} to {after}.")
}

/// A rating's value: `912`, or `912?` while it is provisional.
pub(crate) fn rating(rating: &Rating) -> String {
    format!("{}{}", rating.value(), if rating.is_provisional() { "?" } else { "" })
}

/// How sure the rating from games is, as a sentence.
pub fn rating_certainty(rating: &Rating) -> String {
    match rating.games() {
        0 => format!("You start at {}. About ten rated games find your level.", rating.value()),
        games => format!(
            "Your rating is {}, give or take {}, after {}.",
            rating.value(),
            rating.deviation(),
            count(games as usize, "game")
        ),
    }
}

/// A warning that finished games cannot be stored among the past games, if that is so.
pub(crate) fn filing_trouble(session: &Session) -> Option<String> {
    let why = session.past_games_error()?;
    let trouble = sentence(format_args!("there is no room for more past games: {why}"));
    let risk =
        unsaved_games(session).map(|it| format!(" Leaving now loses {it}.")).unwrap_or_default();
    Some(format!("{trouble}{risk} Make a backup, and delete some."))
}

/// The finished games that are only in memory, if any: `2 finished games (Won against Hard; …)`.
pub(crate) fn unsaved_games(session: &Session) -> Option<String> {
    let games = Some(session.unsaved_games()).filter(|games| !games.is_empty())?;
    let mut named: Vec<_> = games.iter().rev().take(NAMED_GAMES).map(game_result).collect();
    if games.len() > NAMED_GAMES {
        named.push(format!("{} more", games.len() - NAMED_GAMES));
    }
    Some(format!("{} ({})", count(games.len(), "finished game"), named.join("; ")))
}

/// The reader's notes that a player should hear. That the walls would also be legal under the rarer
/// way of naming them is true of most games, and tells a player nothing.
pub(crate) fn guesses(record: &Record) -> impl Iterator<Item = &Note> {
    record.notes().iter().filter(|note| **note != Note::EitherNotation)
}

/// A verdict with its article: `a blunder`, `an inaccuracy`.
pub(crate) fn verdict(verdict: Verdict) -> String {
    format!("{} {verdict}", if verdict == Verdict::Inaccuracy { "an" } else { "a" })
}

/// Moves with spaces between them.
pub(crate) fn moves(line: &[Move]) -> String {
    line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// A chance from 0 to 1 in percent.
pub(crate) fn percent(chance: f64) -> u8 {
    (100.0 * chance).round() as u8
}

/// A move as a screen reader should say it.
pub(crate) fn played(colour: Colour, mv: Move) -> String {
    match mv {
        Move::Pawn(square) => format!("{colour} moves to {square}."),
        Move::Wall(wall) => format!("{colour} places the wall {wall}."),
        Move::Pass => format!("{colour} passes."),
    }
}

pub(crate) fn no_walls(colour: Colour) -> String {
    format!("{colour} has no wall left.")
}

pub(crate) fn resigned(colour: Colour) -> String {
    format!("{colour} resigned.")
}

/// The round of the game's last move.
pub(crate) fn round(game: &Game) -> usize {
    game.moves().len().div_ceil(game.start().player_count().get())
}
