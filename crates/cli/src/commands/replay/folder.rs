//! The games of a run or a tournament, or some of them.

use std::ops::ControlFlow;

use quoridor_controls::Controls;
use quoridor_sim::Selection;

use super::{Args, view};
use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::output;

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "From a folder")]
pub(crate) struct SelectionArgs {
    /// Only the game with this number
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Only the games that this bot lost
    #[arg(long, value_name = "NAME")]
    lost_by: Option<String>,
    /// Only the games that were forfeited
    #[arg(long)]
    forfeits: bool,
}

impl SelectionArgs {
    pub(super) fn refuse_for_a_file(&self) -> Result<()> {
        let why = "--game, --lost-by and --forfeits are for the folder of a run or a tournament";
        if *self == Self::default() { Ok(()) } else { Err(Failure::Usage(why.to_owned())) }
    }
}

pub(super) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let SelectionArgs { game, ref lost_by, forfeits } = args.selection;
    let source = output::quoted(&args.file.to_string_lossy());
    let (mut for_viewer, mut shown, mut outcome) = (Vec::new(), 0, Ok(true));
    let read =
        Selection { game, lost_by: lost_by.clone(), forfeits }.read(&args.file, &mut |record| {
            shown += 1;
            if args.output.uses_viewer() {
                for_viewer.push(Ok(record));
            } else {
                let so_far = matches!(outcome, Ok(true));
                outcome =
                    args.show(&record, shown, &source, bots).map(|is_whole| is_whole && so_far);
            }
            // One more than the viewer holds, so that it can tell that there are more.
            let is_done = outcome.is_err() || for_viewer.len() > Controls::MAX_GAMES;
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    let is_whole = outcome?;
    read.map_err(Failure::data)?;
    if shown == 0 {
        output::warning(format_args!("{source} has no such game"));
    } else if !for_viewer.is_empty() {
        view(for_viewer, args, bots)?;
    }
    if is_whole { Ok(()) } else { Err(Failure::Reported) }
}
