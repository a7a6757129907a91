//! The parts that a run's page and a tournament's site share: a cross table, and games to replay.

use maud::{Markup, html};
use quoridor_rules::Position;
use quoridor_text::{count, printable};

use crate::named_game::NamedGame;
use crate::played::Moves;

/// The script that defines `<quoridor-replay>`, and makes one when a game is opened. `cargo xtask npm`
/// writes it.
pub(crate) const SCRIPT: &str = include_str!("replay.js");

/// One bot's result against another.
pub(crate) struct Cell {
    pub(crate) text: String,
    /// Its share of the points, from 0 to 1.
    pub(crate) share: f64,
    /// Where the games are.
    pub(crate) link: String,
}

/// Each row's result against each column, from the best bot. Columns are headed by the rows' numbers,
/// so that they stay narrow.
pub(crate) fn cross_table(names: &[&str], cell: &dyn Fn(usize, usize) -> Option<Cell>) -> Markup {
    html! {
        .cross tabindex="0" role="region" aria-label="Cross table" {
            table {
                thead { tr { th { "against" } @for (name, number) in names.iter().zip(1..) { th title=(name) { (number) } } } }
                tbody {
                    @for (row, name) in names.iter().enumerate() {
                        tr {
                            th title=(name) { (row + 1) ". " (name) }
                            @for column in 0..names.len() {
                                @match cell(row, column) {
                                    Some(it) => td.won[it.share > 0.5].lost[it.share < 0.5] { a href=(it.link) { (it.text) } },
                                    None => td {},
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Games under a heading that opens them. The script opens the one that the address names.
pub(crate) fn pairing<'a>(
    id: &str,
    heading: &Markup,
    games: impl IntoIterator<Item = &'a NamedGame>,
) -> Markup {
    html! { details.pairing id=(id) { summary { (heading) } @for game in games { (replay(game)) } } }
}

fn replay(game: &NamedGame) -> Markup {
    let result = match game.winner {
        Some(winner) => format!("{} won", game.name(winner)),
        None if game.forfeits.is_empty() => "unfinished".to_owned(),
        None => "nobody won".to_owned(),
    };
    let moves = count(game.game.moves().len(), "move");
    let how = if game.forfeits.is_empty() { &moves } else { "by forfeit" };
    let start = game.game.start();
    // JSON, since a name may hold a comma.
    let names = serde_json::to_string(&game.names).expect("texts serialize");
    html! {
        details {
            summary { "Game " (game.number) ": " (printable(&result)) ", " (how) }
            @for (loser, why) in &game.forfeits {
                p.warning { (printable(&format!("{} forfeits: {why}", game.name(*loser)))) }
            }
            template {
                quoridor-replay moves=(Moves(game.game.moves()).to_string()) names=(names) ply=(game.opening_plies)
                    start=[(*start != Position::default()).then_some(start)] {}
            }
        }
    }
}
