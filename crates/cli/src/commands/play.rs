use std::io::{IsTerminal, stdin};

use quoridor_controls::{Action, Input};
use quoridor_rules::PlayerCount;
use quoridor_session::{NewGame, Seat, Session, SessionError};

use crate::failure::{Failure, Result};
use crate::position::PositionArgs;
use crate::{bot, home, plain, screen};

const DEFAULT_LEVEL: &str = "medium";

const EXAMPLES: &str = "\
Examples:
  quoridor play --level hard
  quoridor play --humans 2 --size 7
  quoridor play --seats human,hard,human,easy
  quoridor play --no-save --level hard e2 e8 e3 e7
  quoridor play --resume";

/// Play a new game, or go on with the saved one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Args {
    #[arg(long, value_name = "LEVEL", group = "who", help = level_help())]
    level: Option<String>,
    /// Play with people only, on this device
    #[arg(long, value_name = "2|4", group = "who")]
    humans: Option<PlayerCount>,
    /// Who plays each pawn: `human` or a bot, two or four with commas in between
    #[arg(long, value_name = "SEATS", group = "who")]
    seats: Option<String>,
    /// Fix the draw for the opener and the bots' choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Turn hints on: each pawn's shortest route and steps to go
    #[arg(long)]
    hints: bool,
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// Drop an unfinished game without asking
    #[arg(long)]
    new: bool,
    /// Leave the saved game and the statistics alone
    #[arg(long)]
    no_save: bool,
    /// Go on with the saved game
    #[arg(long, conflicts_with_all = ["who", "seed", "new", "no_save", "PositionArgs"])]
    resume: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let new = if args.resume { None } else { Some(args.new_game()?) };
    let mut session = if args.no_save { home::in_memory() } else { home::open()? };
    if let Some(new) = new
        && !start(&mut session, &new, args)?
    {
        return Ok(());
    }
    session.resumable().map_err(|why| Failure::data(format_args!("cannot resume: {why}")))?;
    if args.hints {
        session.set_hints(true);
    }
    if args.plain || !screen::is_available() {
        return plain::play(&mut session, !args.no_save);
    }
    let mut controls = screen::controls(session);
    if args.no_save {
        controls = controls.without_saving("--no-save is on");
    }
    controls.handle(Input::Action(Action::Resume));
    plain::take_leave(&mut screen::run(controls)?, !args.no_save)
}

/// Starts the game, unless the person would rather keep the unfinished one.
fn start(session: &mut Session, new: &NewGame, args: &Args) -> Result<bool> {
    let seed = args.seed.unwrap_or_else(home::fresh_seed);
    match session.start(new, seed) {
        Ok(()) => Ok(true),
        Err(SessionError::Unfinished) if args.new || stdin().is_terminal() => {
            let agreed = args.new || plain::confirm_drop(session)?;
            if agreed {
                session.replace(new, seed)?;
            }
            Ok(agreed)
        }
        Err(why @ SessionError::Unfinished) => Err(Failure::data(format_args!(
            "{why}; go on with `quoridor play --resume`, or drop it with --new"
        ))),
        Err(why @ (SessionError::Create(_) | SessionError::NameTooLong)) => {
            Err(Failure::usage(why))
        }
        Err(why) => Err(why.into()),
    }
}

impl Args {
    fn new_game(&self) -> Result<NewGame> {
        let listed = self.seats.as_deref().map(read_seats);
        let count = match &listed {
            Some(seats) => Some(PlayerCount::new(seats.len()).map_err(Failure::usage)?),
            None => self.humans,
        };
        let game = self.position.game_for(count.unwrap_or_default())?;
        let players = game.position().player_count();
        if let Some(count) = count.filter(|&count| count != players) {
            return Err(Failure::usage(format_args!("{count} seats do not fit {players} players")));
        }

        let mut new = NewGame::new(listed.unwrap_or_else(|| self.usual_seats(players)));
        if !self.position.is_start() {
            return Ok(new.with_game(game));
        }
        if let Some(walls) = self.position.board.walls {
            new = new.with_walls(walls);
        }
        if let Some(first) = self.position.first {
            new = new.with_first(first);
        }
        Ok(new.with_size(game.position().size()))
    }

    /// A person in the first seat, and people or the level in the others.
    fn usual_seats(&self, players: PlayerCount) -> Vec<Seat> {
        let other = match self.humans {
            Some(_) => Seat::Human,
            None => Seat::Bot(bot::name(self.level.as_deref().unwrap_or(DEFAULT_LEVEL))),
        };
        let mut seats = vec![other; players.get()];
        seats[0] = Seat::Human;
        seats
    }
}

/// Commas separate seats, but also a bot's options: `human,expert:nodes=500,depth=3`.
fn read_seats(list: &str) -> Vec<Seat> {
    let mut seats = Vec::new();
    for item in list.to_lowercase().split(',').map(str::trim) {
        match seats.last_mut() {
            Some(Seat::Bot(bot)) if item.contains('=') && !item.contains(':') => {
                bot.extend([",", item]);
            }
            _ if item == "human" => seats.push(Seat::Human),
            _ => seats.push(Seat::Bot(item.to_owned())),
        }
    }
    seats
}

fn level_help() -> String {
    format!("Play against a bot: {} [default: {DEFAULT_LEVEL}]", quoridor_bots::LEVELS.join(", "))
}

#[cfg(test)]
mod tests {
    use super::{Seat, read_seats};

    #[test]
    fn a_bot_keeps_its_options() {
        let bot = |name: &str| Seat::Bot(name.to_owned());
        let expected = [bot("a:x=1,y=2"), Seat::Human, bot("b"), bot("a:x=3")];
        assert_eq!(read_seats("a:x=1,y=2, Human,B,a:x=3"), expected);
    }
}
