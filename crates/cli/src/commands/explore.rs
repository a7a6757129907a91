use std::path::Path;

use quoridor_controls::Controls;
use quoridor_records::{ReadOptions, Reader, Record};
use quoridor_rules::PlayerCount;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::frontend::{self, Frontend};
use crate::notes::Notes;
use crate::position::PositionArgs;
use crate::{home, kept, output, reading, source};

const EXAMPLES: &str = "\
Examples:
  quoridor explore
  quoridor explore e2 e8 e3 e7
  quoridor explore \"d4f4e7 / a2a8 / e4 e6 / 7 8 / 2\"
  quoridor explore quoridor-analysis.txt
  quoridor explore --kept 2";

/// Open the analysis board on some moves or a file: move for either side, and see the best moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Go on with this analysis, by its number in `quoridor analyses`
    #[arg(long, value_name = "N", conflicts_with = "PositionArgs")]
    kept: Option<usize>,
    /// Read and write plain lines, which suits pipes and screen readers
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub(crate) fn run(args: &Args, bots: &Bots) -> Result<()> {
    let controls = match args.kept {
        Some(number) => {
            let mut session = home::visit(bots)?;
            let all = session.analyses();
            let analysis = kept::pick(number, all.items, &all.problems, "analysis")?;
            all.problems.iter().for_each(output::warning);
            frontend::controls(session, None).with_kept_analysis(analysis)
        }
        None => args.open(frontend::visiting_controls(bots))?,
    };
    Frontend::choose(args.plain).run(controls)
}

impl Args {
    /// A lone word that is no move, link or position is a file, if there is one or it has an extension.
    fn open(&self, controls: Controls) -> Result<Controls> {
        let has_extension = |path: &Path| {
            let extension = path.extension().and_then(|it| it.to_str());
            extension.is_some_and(|it| it.len() > 2 && it.chars().all(char::is_alphabetic))
        };
        match (self.position.game(), self.position.lone_word().map(Path::new)) {
            (Err(_), Some(path)) if path.exists() || has_extension(path) => {
                let record = self.only_record(path)?;
                let file = reading::file_to_save_back_to(path, &record);
                let mut controls = controls.with_record_as_analysis(record);
                file.inspect(|file| controls.saved_as(file));
                Ok(controls)
            }
            (game, _) => Ok(controls.with_analysis(&game?)),
        }
    }

    fn only_record(&self, path: &Path) -> Result<Record> {
        let setup = self.position.board.setup(PlayerCount::Two, self.position.first)?;
        let (input, name) = source::open(path)?;
        let mut games = Reader::new(input, ReadOptions::new().with_setup(setup));
        match (games.next(), games.next()) {
            (Some(Ok(record)), None) => {
                Notes::default().show(&record, &name);
                Ok(record)
            }
            (Some(Err(why)), _) => Err(Failure::data(format_args!("{name}, {why}"))),
            _ => Err(Failure::data(format_args!(
                "{name} has more than one game; `quoridor replay` shows them all, and can analyse each"
            ))),
        }
    }
}
