//! Small pieces of wording.

use std::fmt::Display;

use quoridor_records::is_printable;
use quoridor_rules::{Game, Move};
use quoridor_session::{Colour, Seat, Table};

/// The most characters of a name from outside that a screen shows.
const NAME_CHARS: usize = 40;

pub(crate) const ONLY_STANDARD_COUNTS: &str = "Only games on 9×9 with 10 walls count.";

/// `1 wall`, `2 walls`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A reason, as errors word them, made a sentence.
pub(crate) fn sentence(reason: impl Display) -> String {
    capitalised(&printable(&format!("{reason}.")))
}

/// The text without whatever could steer a terminal or reorder a line.
pub(crate) fn printable(text: &str) -> String {
    text.chars().filter(|&c| is_printable(c)).collect()
}

/// A name from outside, cut to a length that fits a screen.
pub(crate) fn name(text: &str) -> String {
    printable(text).chars().take(NAME_CHARS).collect()
}

pub(crate) fn seat(seat: &Seat) -> String {
    seat.bot().map_or_else(|| "Person".to_owned(), |bot| capitalised(&name(bot)))
}

/// `Against Hard`, `Two people`, `Person, Hard, Easy, Easy`.
pub(crate) fn seats(seats: &[Seat]) -> String {
    match seats {
        [Seat::Human, Seat::Human] => "Two people".to_owned(),
        [Seat::Human, Seat::Human, Seat::Human, Seat::Human] => "Four people".to_owned(),
        [Seat::Human, bot] | [bot, Seat::Human] => format!("Against {}", seat(bot)),
        _ => seats.iter().map(seat).collect::<Vec<_>>().join(", "),
    }
}

/// `Against Hard, 12 moves`. Four seats of a mix would not fit a line of the menu.
pub(crate) fn table(table: &Table) -> String {
    let is_long = table.seats().len() > 2 && table.seats().iter().any(|seat| *seat != Seat::Human);
    let who = if is_long { "Four players".to_owned() } else { seats(table.seats()) };
    format!("{who}, {}", count(table.game().moves().len(), "move"))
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

/// The end of a game that was played out, by the numbers of the move list.
pub(crate) fn is_home(winner: Colour, game: &Game) -> String {
    let round = game.moves().len().div_ceil(game.start().player_count().get());
    format!("{winner} is home in round {round}.")
}
