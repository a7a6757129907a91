//! One game, as text or as a line of JSON.

use quoridor_records::{Record, opening_name};
use quoridor_review::Review;
use quoridor_rules::{Move, Player, Position};
use quoridor_session::Viewpoint;
use serde::{Serialize, Serializer};

use crate::failure::Result;
use crate::output;
use crate::plain::{Board, coloured_name};

#[derive(Serialize)]
struct Json<'a> {
    moves: &'a [Move],
    first: u8,
    winner: Option<u8>,
    start: &'a Position,
    position: &'a Position,
    opening: Option<&'a str>,
    #[serde(serialize_with = "tags")]
    tags: &'a Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[expect(clippy::option_option, reason = "absent if not asked for, null if there is none")]
    review: Option<Option<&'a Review>>,
}

fn tags<S: Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(record.tags())
}

pub(super) fn json(record: &Record, is_review_asked: bool, review: Option<&Review>) -> Result<()> {
    let game = record.game();
    output::json(&Json {
        moves: game.moves(),
        first: game.start().turn().number(),
        winner: record.winner().map(Player::number),
        start: game.start(),
        position: game.position(),
        opening: opening_name(game),
        tags: record,
        review: is_review_asked.then_some(review),
    })
}

pub(super) fn text(record: &Record, number: usize) -> Result<()> {
    let game = record.game();
    let colour = |player| coloured_name(Viewpoint::of_record(record).colour(player));
    let mut lines = vec![format!("{}Game {number}", if number > 1 { "\n" } else { "" })];
    let tags = record.tags().filter(|&(tag, _)| tag != "Opening");
    lines.extend(tags.map(|(tag, value)| format!("{tag}: {value}")));
    let opening = opening_name(game).or_else(|| record.tag("Opening"));
    lines.extend(opening.map(|opening| format!("Opening: {opening}")));
    if game.start().setup().is_none() {
        lines.push(format!("Start: {}", game.start()));
    }
    lines.push(format!("{} opens\n", colour(game.start().turn())));
    lines.push(format!("{}\n\n{}", record.movetext(), Board::of_record(record)));
    lines.push(format!("Position: {}", game.position()));
    lines.push(match record.winner() {
        Some(winner) => format!("{} wins", colour(winner)),
        None => format!("Unfinished, {} to move", colour(game.position().turn())),
    });
    output::line(lines.join("\n"))
}
