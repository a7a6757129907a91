//! Reads a text, and sums up what it gives.

use quoridor_records::{Note, ReadError, ReadOptions, Reader, Record};
use quoridor_rules::Game;

/// A game in which player 1 walks home.
pub(crate) const WON: &str = "e2 d9 e3 c9 e4 b9 e5 a9 e6 a8 e7 a7 e8 a6 e9";

pub(crate) fn moves(game: &Game) -> String {
    game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// `moves`, then `>winner` and `?` for a doubtful boundary; or `!line:ply`.
pub(crate) fn summary(item: Result<Record, ReadError>) -> String {
    let record = match item {
        Ok(record) => record,
        Err(error) => return format!("!{}:{}", error.line(), error.ply().unwrap_or(0)),
    };
    let winner = record.winner().map(|player| format!(" >{}", player.number()));
    let is_doubt = |note: &Note| matches!(note, Note::MayContinuePrevious | Note::MayBeTwoGames(_));
    let doubt = if record.notes().iter().any(is_doubt) { " ?" } else { "" };
    format!("{}{}{doubt}", moves(record.game()), winner.unwrap_or_default())
}

pub(crate) fn read(bytes: &[u8], options: ReadOptions) -> String {
    Reader::new(bytes, options).map(summary).collect::<Vec<_>>().join(" | ")
}

pub(crate) fn first(text: &str) -> Result<Record, ReadError> {
    Reader::new(text.as_bytes(), ReadOptions::new()).next().unwrap()
}

#[track_caller]
pub(crate) fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = (cases.iter())
        .map(|(text, want)| (text.replace("WON", WON), want.replace("WON", &format!("{WON} >1"))))
        .map(|(text, want)| (read(text.as_bytes(), ReadOptions::new()), want, text))
        .filter(|(got, want, _)| got != want)
        .map(|(got, want, text)| format!("{text:?}\n   got {got}\n  want {want}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
