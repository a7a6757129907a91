mod folder;
mod print;

use std::path::PathBuf;

use quoridor_controls::{Action, Controls, Input};
use quoridor_records::{ReadError, Record};
use quoridor_session::Analysis;

pub(super) use self::folder::SelectionArgs;
use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::frontend::{self, Frontend};
use crate::notes::Notes;
use crate::output::{self, count};
use crate::reading::{self, ReadArgs};
use crate::{review, screen};

/// A game of a file, or why it cannot be read.
type Item = Result<Record, ReadError>;

const EXAMPLES: &str = "\
Examples:
  quoridor replay game.txt
  quoridor replay --json --size 7 games.csv
  quoridor replay results --lost-by ann --review
  quoridor export | quoridor replay --review -";

/// Check the games in a record, and step through them or print them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The record (text, CSV or JSON), a link, the folder of a run or a tournament, or - for standard input
    pub(super) file: PathBuf,
    /// Show where each game was lost: winning chances, mistakes and better moves
    #[arg(long)]
    pub(super) review: bool,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    pub(super) read: ReadArgs,
    #[command(flatten)]
    pub(super) selection: SelectionArgs,
}

#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// Answer in JSON, a line for each game
    #[arg(long)]
    json: bool,
    /// Print the games, also on a terminal
    #[arg(long)]
    plain: bool,
}

impl OutputArgs {
    pub(super) fn uses_viewer(&self) -> bool {
        !self.json && !self.plain && screen::is_available_without_stdin()
    }
}

impl Args {
    /// Prints a game. Returns `false` if a review was asked for and could not be made.
    fn show(&self, record: &Record, number: usize, source: &str, bots: &Bots) -> Result<bool> {
        if !self.output.json {
            print::text(record, number)?;
        }
        let mut review = None;
        if self.review {
            match review::run(record, bots) {
                Ok(made) => review = Some(made),
                Err(why) => {
                    let line = record.line().unwrap_or(1);
                    output::error(format_args!("{source}, game at line {line}: {why}"));
                }
            }
        }
        if self.output.json {
            print::json(record, self.review, review.as_ref())?;
        } else if let Some(review) = &review {
            output::line(review::text(review, record))?;
        }
        Ok(review.is_some() == self.review)
    }
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    if args.file.is_dir() {
        return folder::run(args, bots);
    }
    args.selection.refuse_for_a_file()?;
    let (reader, source) = args.read.open(&args.file)?;
    replay(reader, &source, args, bots)
}

/// Shows the games of that source, as the arguments ask.
pub(super) fn replay(
    games: impl IntoIterator<Item = Item>,
    source: &str,
    args: &Args,
    bots: &Bots,
) -> Result<()> {
    let uses_viewer = args.output.uses_viewer();
    let mut for_viewer = Vec::new();
    let mut notes = Notes::default();
    let mut accepted = 0;
    let mut refused = 0;
    let mut lacks_review = false;
    for (number, item) in (1..).zip(games) {
        // One more than the viewer holds, so that it can tell that there are more.
        if uses_viewer && for_viewer.len() <= Controls::MAX_GAMES {
            for_viewer.push(item.clone());
        }
        match item {
            Ok(record) => {
                if !uses_viewer {
                    lacks_review |= !args.show(&record, number, source, bots)?;
                }
                notes.show(&record, source);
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
    if for_viewer.iter().any(Item::is_ok) {
        view(for_viewer, args, bots)?;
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

fn view(games: Vec<Item>, args: &Args, bots: &Bots) -> Result<()> {
    let home_file = match &games[..] {
        [Ok(record)] if record.tag(Analysis::TAG).is_some() => {
            reading::file_to_save_back_to(&args.file, record)
        }
        _ => None,
    };
    let mut controls = frontend::visiting_controls(bots).with_records(games);
    home_file.inspect(|file| controls.saved_as(file));
    if args.review {
        controls.handle(Input::Action(Action::Review));
    }
    Frontend::FullScreen.run(controls)
}
