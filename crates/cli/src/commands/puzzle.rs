use clap::builder::{PossibleValuesParser, TypedValueParser};
use quoridor_controls::Input;
use quoridor_puzzles::{Puzzle, PuzzleId, Theme};
use quoridor_rules::{Move, Position};
use serde::Serialize;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::frontend::{self, Frontend};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  quoridor puzzle
  quoridor puzzle --theme guard --plain
  quoridor puzzle --list --json";

/// Solve puzzles near your level: in each, one move is far better than any other
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Begin with this puzzle
    #[arg(conflicts_with = "list")]
    id: Option<PuzzleId>,
    /// Only puzzles of this theme
    #[arg(long, conflicts_with = "id", ignore_case = true, value_parser = theme())]
    theme: Option<Theme>,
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
    proven: bool,
}

fn theme() -> impl TypedValueParser<Value = Theme> {
    let names = PossibleValuesParser::new(Theme::ALL.iter().map(|theme| theme.name()));
    names.try_map(|name| Theme::named(&name).ok_or("there is no such theme"))
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    if args.list {
        let is_wanted = |puzzle: &&Puzzle| args.theme.is_none_or(|it| it == puzzle.theme());
        return quoridor_puzzles::all()
            .iter()
            .filter(is_wanted)
            .try_for_each(|puzzle| print(puzzle, args.json));
    }
    if let Some(id) = args.id.filter(|&id| quoridor_puzzles::find(id).is_none()) {
        return Err(Failure::data(format_args!("there is no puzzle {id}")));
    }
    let mut controls = frontend::visiting_controls(bots);
    match args.id {
        Some(id) => _ = controls.handle(Input::Link(format!("puzzle={id}"))),
        None => controls = controls.with_puzzle(args.theme),
    }
    Frontend::choose(args.plain).run(controls)
}

fn print(puzzle: &Puzzle, as_json: bool) -> Result<()> {
    if as_json {
        return output::json(&Json {
            id: puzzle.id().to_string(),
            position: puzzle.position(),
            solution: puzzle.solution(),
            rating: puzzle.rating(),
            theme: puzzle.theme().to_string(),
            proven: puzzle.is_proved(),
        });
    }
    output::line(format_args!("{}  {:4}  {}", puzzle.id(), puzzle.rating(), puzzle.position()))
}
