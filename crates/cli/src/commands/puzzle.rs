use quoridor_controls::Input;
use quoridor_puzzles::{Puzzle, PuzzleId};
use quoridor_rules::{Move, Position};
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::{exit, home, output, plain, screen};

const EXAMPLES: &str = "\
Examples:
  quoridor puzzle
  quoridor puzzle --plain
  quoridor puzzle --list --json";

/// Solve puzzles near your level: in each, exactly one move wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Begin with this puzzle
    #[arg(conflicts_with = "list")]
    id: Option<PuzzleId>,
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
    /// List every puzzle instead
    #[arg(long)]
    list: bool,
    /// List them in JSON, a line for each, with their solutions
    #[arg(long, requires = "list")]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    id: String,
    position: &'a Position,
    solution: &'a [Move],
    rating: u32,
    theme: String,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    if args.list {
        return quoridor_puzzles::all().iter().try_for_each(|puzzle| print(puzzle, args.json));
    }
    if let Some(id) = args.id.filter(|&id| quoridor_puzzles::find(id).is_none()) {
        return Err(Failure::data(format_args!("there is no puzzle {id}")));
    }
    let (session, is_on_disk) = home::visit_or_in_memory(bots);
    let is_plain = args.plain || !screen::is_available();
    let mut controls = screen::controls_with_optional_save(session, is_on_disk).with_puzzle();
    if let Some(id) = args.id {
        controls.handle(Input::Link(format!("puzzle={id}")));
    }
    if is_plain {
        return exit::retry_save(&mut plain::solve(controls)?);
    }
    screen::run(controls, is_on_disk)
}

fn print(puzzle: &Puzzle, as_json: bool) -> Result<()> {
    if as_json {
        return output::json(&Json {
            id: puzzle.id().to_string(),
            position: puzzle.position(),
            solution: puzzle.solution(),
            rating: puzzle.rating(),
            theme: puzzle.theme().to_string(),
        });
    }
    output::line(format_args!("{}  {:4}  {}", puzzle.id(), puzzle.rating(), puzzle.position()))
}
