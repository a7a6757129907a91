use std::collections::BTreeSet;
use std::io::{IsTerminal, stdin};

use quoridor_bot_api::TimeControl;
use quoridor_controls::{Action, Input, Tone, rating_change};
use quoridor_rules::PlayerCount;
use quoridor_session::{NewGame, Seat, Session, SessionError, Table};

use crate::bot::{self, Bots};
use crate::failure::{Failure, Result};
use crate::frontend::{self, Frontend};
use crate::home;
use crate::position::PositionArgs;

const EXAMPLES: &str = "\
Examples:
  quoridor play --level hard
  quoridor play --rated
  quoridor play --humans 2 --size 7 --tc 180+2
  quoridor play --seats human,hard,human,easy
  quoridor play --no-save --level hard e2 e8 e3 e7
  quoridor play --level \"ugi:python3 runner.py\"
  quoridor play --resume";

/// Play a new game, or go on with the saved one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Args {
    /// Play against a bot
    #[arg(long, value_name = "LEVEL", group = "who")]
    level: Option<String>,
    /// Play a rival near your rating; dropping the game loses it
    #[arg(long, group = "who", conflicts_with_all = ["no_save", "resume", "tc", "PositionArgs"])]
    rated: bool,
    /// Play with people only, on this device
    #[arg(long, value_name = "2|4", group = "who")]
    humans: Option<PlayerCount>,
    /// Who plays each pawn: `human` or a bot, two or four with commas in between
    #[arg(long, value_name = "SEATS", group = "who")]
    seats: Option<String>,
    /// Give each person a clock: the seconds at the start, and those gained with each move
    #[arg(long, value_name = "BASE+INC")]
    tc: Option<TimeControl>,
    /// Fix the draw for the opener and the bots' choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Turn hints on: each pawn's shortest route and steps to go
    #[arg(long)]
    hints: bool,
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// Drop an unfinished game without asking; a rated one is lost
    #[arg(long)]
    new: bool,
    /// Leave the saved game and the statistics alone
    #[arg(long)]
    no_save: bool,
    /// Go on with the saved game; name its outside engines again with --level or --seats
    #[arg(long, conflicts_with_all = ["humans", "tc", "seed", "new", "no_save", "PositionArgs"])]
    resume: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let named = args.named_seats(bots);
    if args.resume && !named.is_empty() && bot::outside_engines(&named).next().is_none() {
        let reason =
            "--resume cannot be used with --level or --seats, except to name an outside engine";
        return Err(Failure::usage(reason));
    }
    let bots = &bots.with_engines_of(&named);
    let new_game = if args.resume { None } else { Some(args.new_game(bots)?) };
    let mut session = if args.no_save {
        home::in_memory(bots)
    } else {
        home::open(bots).map_err(offer_no_save)?
    };
    let seed = args.seed.unwrap_or_else(home::fresh_seed);
    let (mut to_confirm, rated_games) = (None, session.rating().games());
    if let Some(new) = new_game {
        to_confirm = start(&mut session, new, seed, args.new)?;
    } else {
        session.unfinished().map_or(Ok(()), |table| check_engines(table, &named))?;
        session.resumable().map_err(|why| Failure::data(format_args!("cannot resume: {why}")))?;
    }
    if args.hints {
        session.set_hints(true);
    }
    let mut controls = frontend::controls(session, to_confirm.as_ref().map(|_| seed));
    if args.no_save {
        controls = controls.without_saving("--no-save is on");
    }
    match to_confirm {
        Some(new) => controls = controls.with_new_game(new),
        None => _ = controls.handle(Input::Action(Action::Resume)),
    }
    let rating = controls.session().rating();
    if let Some(change) = rating_change(rating).filter(|_| rating.games() > rated_games) {
        controls.tell(Tone::News, &change);
    }
    Frontend::choose(args.plain).run(controls)
}

/// A command to run never comes from the save, so the person has to name the same engines again.
fn check_engines(table: &Table, named: &[Seat]) -> Result<()> {
    let saved: BTreeSet<_> = bot::outside_engines(table.seats()).collect();
    if saved == bot::outside_engines(named).collect() {
        return Ok(());
    }
    let reason = if saved.is_empty() {
        "the saved game has no outside engine; go on with"
    } else {
        "the saved game has an outside engine, and a saved command is never run; if you trust it, \
         give it again:"
    };
    Err(Failure::data(format_args!("cannot resume: {reason} {}", bot::resume_command(table))))
}

/// Starts the game, or gives it back if the person must first agree to drop the unfinished one.
fn start(session: &mut Session, new: NewGame, seed: u64, drops: bool) -> Result<Option<NewGame>> {
    let started = if drops { session.replace(&new, seed) } else { session.start(&new, seed) };
    match started {
        Ok(()) => Ok(None),
        Err(SessionError::Unfinished) if stdin().is_terminal() => Ok(Some(new)),
        Err(why @ SessionError::Unfinished) => {
            let is_rated = session.unfinished().and_then(Table::rival_elo).is_some();
            let cost = if is_rated { ", which loses a rated game" } else { "" };
            Err(Failure::data(format_args!(
                "{why}; go on with `quoridor play --resume`, or drop it with --new{cost}"
            )))
        }
        Err(why @ (SessionError::Create(_) | SessionError::NameTooLong)) => {
            Err(Failure::usage(why))
        }
        Err(why) => Err(why.into()),
    }
}

impl Args {
    /// The seats that `--level` or `--seats` names.
    fn named_seats(&self, bots: &Bots) -> Vec<Seat> {
        match &self.seats {
            Some(list) => read_seats(list, bots),
            None => self.level.iter().map(|level| Seat::Bot(bots.canonical_name(level))).collect(),
        }
    }

    fn new_game(&self, bots: &Bots) -> Result<NewGame> {
        if self.rated {
            return Ok(NewGame::rated());
        }
        let listed = self.seats.as_deref().map(|list| read_seats(list, bots));
        let count = match &listed {
            Some(seats) => Some(PlayerCount::new(seats.len()).map_err(Failure::usage)?),
            None => self.humans,
        };
        let game = self.position.game_for(count.unwrap_or_default())?;
        let players = game.position().player_count();
        if let Some(count) = count.filter(|&count| count != players) {
            return Err(Failure::usage(format_args!("{count} seats do not fit {players} players")));
        }

        let mut new = NewGame::new(listed.unwrap_or_else(|| self.default_seats(players, bots)))
            .with_time_control(self.tc);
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
    fn default_seats(&self, players: PlayerCount, bots: &Bots) -> Vec<Seat> {
        let level = bots.canonical_name(self.level.as_deref().unwrap_or(bots.default_level()));
        let other = if self.humans.is_some() { Seat::Human } else { Seat::Bot(level) };
        let mut seats = vec![other; players.get()];
        seats[0] = Seat::Human;
        seats
    }
}

/// Commas separate seats, but also a bot's options: `human,expert:nodes=500,depth=3`.
fn read_seats(list: &str, bots: &Bots) -> Vec<Seat> {
    let mut names: Vec<String> = Vec::new();
    for item in list.split(',').map(str::trim) {
        match names.last_mut() {
            Some(bot) if item.contains('=') && !item.contains(':') && !is_human(bot) => {
                bot.extend([",", item]);
            }
            _ => names.push(item.to_owned()),
        }
    }
    let seat = |name: &String| {
        if is_human(name) { Seat::Human } else { Seat::Bot(bots.canonical_name(name)) }
    };
    names.iter().map(seat).collect()
}

fn is_human(name: &str) -> bool {
    name.eq_ignore_ascii_case("human")
}

/// Adds the way round a folder that cannot be used.
fn offer_no_save(failure: Failure) -> Failure {
    let Failure::Data(why) = failure else { return failure };
    Failure::data(format_args!("{why}; `quoridor play --no-save` plays without saving"))
}

#[cfg(test)]
mod tests {
    use super::{Bots, Seat, read_seats};

    #[test]
    fn a_bot_keeps_its_options_and_a_command_its_case() {
        let bots = Bots::new(quoridor_bots::registry());
        let bot = |name: &str| Seat::Bot(name.to_owned());
        let expected = [bot("expert:x=1,y=2"), Seat::Human, bot("b"), bot("ugi:./Run X=3")];
        assert_eq!(read_seats("Expert:x=1,Y=2, Human,B,UGI:./Run X=3", &bots), expected);
    }
}
