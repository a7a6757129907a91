use std::path::PathBuf;

use quoridor_controls::{Action, Input};

use super::replay::{self, OutputArgs, SelectionArgs};
use crate::bot::Bots;
use crate::failure::Result;
use crate::frontend::{self, Frontend};
use crate::reading::ReadArgs;
use crate::{home, kept};

const EXAMPLES: &str = "\
Examples:
  quoridor review 3
  quoridor review --json game.txt";

/// Show where a game was lost: winning chances, mistakes and better moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A past game by its number in `quoridor history`, a record, a link, or - for standard input
    #[arg(value_name = "FILE|N")]
    game: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(Args { game, output, read }: Args, bots: &Bots) -> Result<()> {
    let number = game.to_str().and_then(|text| text.parse().ok());
    let selection = SelectionArgs::default();
    let args = replay::Args { file: game, review: true, output, read, selection };
    let Some(number) = number else { return replay::run(&args, bots) };

    let mut session = home::visit(bots)?;
    let past = session.past_games();
    let game = kept::pick(number, past.items, &past.problems, "game")?;
    if args.output.uses_viewer() {
        let mut controls = frontend::controls(session, None).with_past_game(game);
        controls.handle(Input::Action(Action::Review));
        Frontend::FullScreen.run(controls)?;
    } else {
        let source = format!("past game {number}");
        replay::replay([Ok(game.to_record())], &source, &args, bots)?;
    }
    kept::check_readable(&past.problems)
}
