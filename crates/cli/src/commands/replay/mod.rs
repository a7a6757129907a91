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
use crate::position::{BoardArgs, parse_player};
use crate::{home, review, screen, source};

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
    #[arg(long, value_name = "PLAYER", value_parser = parse_player)]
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
        let setup = self.board.setup(PlayerCount::Two, self.first)?;
        let mut options = ReadOptions::new().with_setup(setup);
        if let Some(notation) = self.notation {
            options = options.with_notation(notation);
        }
        let (input, name) = source::open(&self.file)?;
        Ok((Reader::new(input, options), name))
    }

    /// Prints a game. Returns `false` if a review was asked for and could not be made.
    fn show(&self, record: &Record, number: usize, source: &str, bots: &Bots) -> Result<bool> {
        if !self.json {
            print::text(record, number)?;
        }
        let mut review = None;
        if self.review {
            match review::run(record.game(), bots) {
                Ok(made) => review = Some(made),
                Err(why) => {
                    let line = record.line().unwrap_or(1);
                    output::error(format_args!("{source}, game at line {line}: {why}"));
                }
            }
        }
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
    let uses_viewer = !args.json && !args.plain && screen::is_available_without_stdin();
    let mut for_viewer = Vec::new();
    let mut notes = Notes::default();
    let mut accepted = 0;
    let mut refused = 0;
    let mut lacks_review = false;
    for (number, item) in (1..).zip(reader) {
        // One more than the viewer holds, so that it can tell that there are more.
        if uses_viewer && for_viewer.len() <= Controls::MAX_GAMES {
            for_viewer.push(item.clone());
        }
        match item {
            Ok(record) => {
                if !uses_viewer {
                    lacks_review |= !args.show(&record, number, &source, bots)?;
                }
                notes.show(&record, &source);
                accepted += 1;
            }
            Err(error) => {
                // Many games may share a line, as they do in JSON.
                output::error(format_args!("{source}, game {number}, {error}"));
                refused += 1;
            }
        }
    }
    notes.warn_of_hidden();
    if for_viewer.iter().any(std::result::Result::is_ok) {
        view(for_viewer, args.review, bots)?;
    }
    match (accepted, refused) {
        (_, 0) if lacks_review => Err(Failure::Reported),
        (_, 0) => Ok(()),
        (0, 1) => Err(Failure::Reported),
        _ => {
            Err(Failure::data(format_args!("{} read, {refused} refused", count(accepted, "game"))))
        }
    }
}

/// Opens the games in the viewer. While another game is running, nothing played from it is saved.
fn view(
    games: Vec<std::result::Result<Record, ReadError>>,
    review: bool,
    bots: &Bots,
) -> Result<()> {
    let (session, is_on_disk) = home::open_or_in_memory(bots);
    let mut controls = screen::controls_with_optional_save(session, is_on_disk).with_records(games);
    if review {
        controls.handle(Input::Action(Action::Review));
    }
    screen::run(controls, is_on_disk)
}
