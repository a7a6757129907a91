//! What a referee says to a QTP engine, and how it reads the replies.
//!
//! In QTP, Black starts at the top and opens, and some engines rely on that. So a game that the
//! player at the bottom opens is shown to the engine with its ranks reversed.

use quoridor_rules::{Game, Move, Player, PlayerCount};

use super::names::{BLACK, read_square, read_wall, write_move};

/// The first line of a reply.
#[derive(Debug)]
pub(crate) enum Reply {
    Success(String),
    Failure(String),
}

impl Reply {
    /// Any other line, such as a banner or the empty line that ends a reply, gives none.
    pub(crate) fn read(line: &str) -> Option<Self> {
        if let Some(text) = line.strip_prefix('=') {
            return Some(Self::Success(text.trim().to_owned()));
        }
        line.strip_prefix('?').map(|text| Self::Failure(text.trim().to_owned()))
    }
}

/// The commands that bring an engine from the game that it knows, if any, to this one.
pub(crate) fn catch_up(known: Option<&Game>, game: &Game) -> Result<Vec<String>, String> {
    if game.start().player_count() != PlayerCount::Two {
        return Err("QTP is for two players".to_owned());
    }
    let setup = game.start().setup().ok_or("QTP cannot start a game from a given position")?;
    let known = known
        .filter(|known| known.start() == game.start() && game.moves().starts_with(known.moves()));

    let mut commands = Vec::new();
    if known.is_none() {
        commands.push(format!("boardsize {}", setup.size().get()));
        commands.push("clear_board".to_owned());
        commands.push(format!("walls {}", setup.walls()));
    }
    let known_plies = known.map_or(0, |known| known.moves().len());
    for (ply, &mv) in game.moves().iter().enumerate().skip(known_plies) {
        let command = match mv {
            Move::Pawn(_) => "playmove",
            Move::Wall(_) => "playwall",
            Move::Pass => continue,
        };
        let colour = if is_black(game.mover(ply), game) { "black" } else { "white" };
        commands.push(format!("{command} {colour} {}", write_move(orient(mv, game))));
    }
    Ok(commands)
}

/// The command that asks for the next move.
pub(crate) fn genmove(game: &Game) -> &'static str {
    if is_black(game.position().turn(), game) { "genmove black" } else { "genmove white" }
}

/// The legal move that the text of a reply to `genmove` names.
pub(crate) fn read_move(text: &str, game: &Game) -> Result<Move, String> {
    let lowercase = text.to_ascii_lowercase();
    let mv = match lowercase.split_whitespace().collect::<Vec<_>>()[..] {
        [square] => read_square(square).ok().map(Move::Pawn),
        [square, orientation] => read_wall(square, orientation).ok().map(Move::Wall),
        _ => None,
    };
    let mv = mv.map(|mv| orient(mv, game));
    let mv = mv.ok_or_else(|| format!("\"{text}\" is not a move on this board"))?;
    game.position().check(mv).map_err(|why| format!("{text}, our {mv}, is illegal: {why}"))?;
    Ok(mv)
}

fn is_black(player: Player, game: &Game) -> bool {
    player == game.start().turn()
}

/// Turns a move of the game into the engine's, or back.
fn orient(mv: Move, game: &Game) -> Move {
    if game.start().turn() == BLACK { mv } else { mv.flipped(game.start().size()) }
}
