mod notes;
mod print;

use std::io::Read;
use std::path::PathBuf;

use quoridor_controls::{Action, Controls, Input};
use quoridor_records::{Notation, ReadError, ReadOptions, Reader, Record};
use quoridor_rules::{Player, PlayerCount};

use self::notes::Notes;
use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output::{self, count};
use crate::position::{BoardArgs, player};
use crate::{home, plain, review, screen, source};

const EXAMPLES: &str = "\
Examples:
  quoridor replay game.txt
  quoridor replay --json --size 7 games.csv
  quoridor export | quoridor replay --review -";

/// Check the games in a record, and step through them or print them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The record (text, CSV or JSON), or - for standard input
    file: PathBuf,
    /// How walls are named where no tag says [default: as makes the game legal]
    #[arg(long, value_name = "modern|northwest")]
    notation: Option<Notation>,
    /// The player who opened, numbered from 1, where the moves do not show it
    #[arg(long, value_name = "PLAYER", value_parser = player)]
    first: Option<Player>,
    /// Show where each game was lost: winning chances, mistakes and better moves
    #[arg(long)]
    review: bool,
    /// Answer in JSON, a line for each game
    #[arg(long)]
    json: bool,
    /// Print the games, also on a terminal
    #[arg(long)]
    plain: bool,
    #[command(flatten, next_help_heading = "Board, where no tag gives it")]
    board: BoardArgs,
}

impl Args {
    /// The games, and what to call their source.
    fn open(&self) -> Result<(Reader<Box<dyn Read>>, String)> {
        let setup = self.board.setup(PlayerCount::Two)?;
        let setup =
            setup.with_first(self.first.unwrap_or(setup.first())).map_err(Failure::usage)?;
        let options = ReadOptions::new().with_setup(setup);
        let options = self.notation.map_or(options, |notation| options.with_notation(notation));
        let (input, name) = source::open(&self.file)?;
        Ok((Reader::new(input, options), name))
    }

    /// Prints a game, and says whether it got any review that was asked for.
    fn show(&self, record: &Record, number: usize, source: &str, bots: &Bots) -> Result<bool> {
        if !self.json {
            print::text(record, number)?;
        }
        let line = record.line().unwrap_or(1);
        let tell = |why| output::error(format_args!("{source}, game at line {line}: {why}"));
        let review =
            self.review.then(|| review::run(record.game(), bots).map_err(tell).ok()).flatten();
        if self.json {
            print::json(record, self.review, review.as_ref())?;
        } else if let Some(review) = &review {
            output::line(review::text(review, record))?;
        }
        Ok(review.is_some() == self.review)
    }
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let (reader, source) = args.open()?;
    let (mut good, mut bad, mut notes) = (0, 0, Notes::default());
    let viewing = !args.json && !args.plain && screen::is_available_beside_input();
    let (mut kept, mut lacks_review) = (Vec::new(), false);
    for item in reader {
        // One more than the viewer holds, so that it can tell that there are more.
        if viewing && kept.len() <= Controls::MAX_GAMES {
            kept.push(item.clone());
        }
        match item {
            Ok(record) => {
                if !viewing {
                    lacks_review |= !args.show(&record, good + bad + 1, &source, bots)?;
                }
                notes.show(&record, &source);
                good += 1;
            }
            Err(error) => {
                // Many games may share a line, as they do in JSON.
                output::error(format_args!("{source}, game {}, {error}", good + bad + 1));
                bad += 1;
            }
        }
    }
    notes.sum_up();
    if kept.iter().any(std::result::Result::is_ok) {
        view(kept, args.review, bots)?;
    }
    match (good, bad) {
        (_, 0) if lacks_review => Err(Failure::Reported),
        (_, 0) => Ok(()),
        (0, 1) => Err(Failure::Reported),
        _ => Err(Failure::data(format_args!("{} read, {bad} refused", count(good, "game")))),
    }
}

/// The viewer also opens beside a running game, but what is played on from it is then not saved.
fn view(
    games: Vec<std::result::Result<Record, ReadError>>,
    review: bool,
    bots: &Bots,
) -> Result<()> {
    let (session, is_kept) = home::open_if_free(bots);
    let mut controls = screen::controls_beside_game(session, is_kept).with_records(games);
    if review {
        controls.handle(Input::Action(Action::Review));
    }
    plain::take_leave(&mut screen::run(controls)?, is_kept)
}
