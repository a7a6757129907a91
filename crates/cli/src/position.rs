//! The arguments that name a position.

use quoridor_records::{Link, LinkError, read_moves};
use quoridor_rules::{Game, Player, PlayerCount, Position, Setup, Size};

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub(crate) struct BoardArgs {
    /// Squares along a side: 3, 5, 7 or 9 [default: 9]
    #[arg(long, value_name = "N")]
    pub(crate) size: Option<Size>,
    /// How many play [default: 2]
    #[arg(long, value_name = "2|4")]
    pub(crate) players: Option<PlayerCount>,
    /// Walls for each player, 0 to 20 [default: the usual number for the board]
    #[arg(long, value_name = "N", value_parser = parse_walls)]
    pub(crate) walls: Option<u8>,
}

impl BoardArgs {
    /// The board, for that many players unless the arguments say otherwise, and with any `first`
    /// player to open.
    pub(crate) fn setup(&self, players: PlayerCount, first: Option<Player>) -> Result<Setup> {
        let usual = Setup::new(self.size.unwrap_or_default(), self.players.unwrap_or(players));
        let setup =
            usual.with_walls(self.walls.unwrap_or(usual.walls())).map_err(Failure::usage)?;
        setup.with_first(first.unwrap_or(setup.first())).map_err(Failure::usage)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
// clap leaves the group of a struct empty once it has a flattened field.
#[group(args = ["size", "players", "walls", "first", "position", "moves"])]
pub(crate) struct PositionArgs {
    #[command(flatten)]
    pub(crate) board: BoardArgs,
    /// The player who opens, numbered from 1
    #[arg(long, value_name = "PLAYER", value_parser = parse_player)]
    pub(crate) first: Option<Player>,
    /// Start from this position, such as "d4f4e7 / a2a8 / e4 e6 / 7 8 / 2"
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["walls", "first"])]
    position: Option<String>,
    /// Moves to play first, such as e2 e8 e3h, "1. e2 e8 2. he3", or a link
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
}

impl PositionArgs {
    /// The game that the arguments describe.
    pub(crate) fn game(&self) -> Result<Game> {
        self.game_for(PlayerCount::default())
    }

    /// The game that the arguments describe, for that many players unless they say otherwise.
    pub(crate) fn game_for(&self, players: PlayerCount) -> Result<Game> {
        // No move has as many slashes as a position, so one may stand first without its flag.
        let is_position = |text: &str| text.matches('/').count() >= 4 && !text.contains('#');
        let has_own_start = self.board.walls.is_some() || self.first.is_some();
        let (start, moves) = match (&self.position, &self.moves[..]) {
            (Some(text), moves) => (Some(text), moves),
            (None, [text, moves @ ..]) if is_position(text) && !has_own_start => {
                (Some(text), moves)
            }
            (None, moves) => (None, moves),
        };
        let moves = moves.join(" ");
        let (first, rest) = moves.trim().split_once(' ').unwrap_or((moves.trim(), ""));
        let (game, moves) = match (start, Link::find(start.map_or(first, String::as_str))) {
            (Some(_), Some(link)) => (self.read_link(link)?, moves.as_str()),
            (None, Some(link)) => (self.read_link(link)?, rest),
            (Some(text), None) => (Game::new(self.read_position(text)?), moves.as_str()),
            (None, None) => (self.board.setup(players, self.first)?.into(), moves.as_str()),
        };
        play(game, moves)
    }

    /// The one word that was given in place of moves, if there is just that.
    pub(crate) fn lone_word(&self) -> Option<&str> {
        match (&self.position, &self.moves[..]) {
            (None, [word]) => Some(word),
            _ => None,
        }
    }

    /// Whether the arguments choose only a board, and leave the game at its start.
    pub(crate) fn is_start(&self) -> bool {
        self.position.is_none() && self.moves.iter().all(|moves| moves.trim().is_empty())
    }

    /// The game up to the ply at which the link opens.
    fn read_link(&self, link: Result<Link, LinkError>) -> Result<Game> {
        let link = link.map_err(|why| Failure::data(format_args!("bad link: {why}")))?;
        if self.board.walls.is_some() || self.first.is_some() {
            return Err(Failure::usage("a link has its own start; leave out --walls and --first"));
        }
        self.check_board(link.game().start())?;
        Ok(link.game().truncated(link.ply()))
    }

    fn read_position(&self, text: &str) -> Result<Position> {
        let position =
            Position::parse_with_size(&text.to_lowercase(), self.board.size.unwrap_or_default())
                .map_err(|why| Failure::data(format_args!("bad position: {why}")))?;
        self.check_board(&position)?;
        Ok(position)
    }

    fn check_board(&self, position: &Position) -> Result<()> {
        let size = position.size();
        let players = position.player_count();
        if self.board.size.is_some_and(|asked| asked != size) {
            Err(Failure::usage(format_args!("--size differs from the position's size, {size}")))
        } else if self.board.players.is_some_and(|asked| asked != players) {
            Err(Failure::usage(format_args!("--players differs from the position's {players}")))
        } else {
            Ok(())
        }
    }
}

/// The game after those further moves.
fn play(mut game: Game, moves: &str) -> Result<Game> {
    let further = read_moves(moves, game.position()).map_err(|error| {
        let ply = game.moves().len() + error.ply().unwrap_or(1);
        Failure::data(format_args!("move {ply}: {}", error.reason()))
    })?;
    further.moves().iter().try_for_each(|&mv| game.play(mv)).map_err(Failure::data)?;
    Ok(game)
}

fn parse_walls(text: &str) -> Result<u8, String> {
    let walls = text.parse().ok().filter(|&walls| walls <= Setup::MAX_WALLS);
    walls.ok_or_else(|| quoridor_rules::SetupError::TooManyWalls.to_string())
}

pub(crate) fn parse_player(text: &str) -> Result<Player, &'static str> {
    text.parse().ok().and_then(Player::from_number).ok_or("players are numbered from 1 to 4")
}
