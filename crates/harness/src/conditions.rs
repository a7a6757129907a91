//! The arguments that say how games are played, for every command that plays some.

use std::path::PathBuf;

use quoridor_rules::{PlayerCount, Setup, Size};
use quoridor_sim::{Book, Settings, Simulation, TimeControl};

use crate::bots::{EngineArgs, speaks_qtp};
use crate::output::Failure;

#[derive(Debug, clap::Args)]
pub(crate) struct RunArgs {
    /// The source of all chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,
    /// Threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<usize>,
    /// Print one line of JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct FolderArgs {
    /// Keep the progress and the reports in a folder; the same command goes on from what it holds
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Go on in that folder even if a bot cannot be shown to be unchanged
    #[arg(long, requires = "out")]
    resume: bool,
}

impl FolderArgs {
    pub(crate) fn apply<'a>(&self, run: Simulation<'a>) -> Simulation<'a> {
        self.out.iter().fold(run, Simulation::with_folder).with_resume(self.resume)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct BoardArgs {
    /// Squares along a side: 3, 5, 7 or 9
    #[arg(long, value_name = "N", default_value_t = Size::STANDARD, help_heading = "Board")]
    size: Size,
    /// Walls for each player, 0 to 20 [default: the usual number for the board]
    #[arg(long, value_name = "N", help_heading = "Board")]
    walls: Option<u8>,
}

impl BoardArgs {
    pub(crate) fn setup(&self, players: PlayerCount) -> Result<Setup, Failure> {
        let usual = Setup::new(self.size, players);
        usual.with_walls(self.walls.unwrap_or(usual.walls())).map_err(Failure::wrong_call)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct ConditionArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// Take the openings from a file: a line of moves, or a position, for each
    #[arg(long, value_name = "FILE", help_heading = "Openings")]
    book: Option<PathBuf>,
    /// Length of the random openings; 0 plays from the start [default: 2 for each player]
    #[arg(long, value_name = "N", conflicts_with = "book", help_heading = "Openings")]
    opening_plies: Option<usize>,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct LimitArgs {
    /// A clock for each player, in seconds, such as 10+0.1; a bot whose time runs out loses
    #[arg(long, value_name = "BASE+INC", conflicts_with = "ms", help_heading = "Limits")]
    tc: Option<TimeControl>,
    /// Milliseconds for a move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    ms: Option<u64>,
    /// Positions to search for a move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    nodes: Option<u64>,
    /// Plies to look ahead for a move
    #[arg(long, value_name = "N", help_heading = "Limits")]
    depth: Option<u32>,
    /// End a decided game with its exact result, and one that only repeats as unfinished
    #[arg(long, help_heading = "Limits")]
    adjudicate: bool,
    #[command(flatten)]
    pub(crate) engines: EngineArgs,
}

impl LimitArgs {
    pub(crate) fn apply(&self, settings: &mut Settings) {
        settings.tc = self.tc;
        settings.ms = self.ms;
        settings.nodes = self.nodes;
        settings.depth = self.depth;
        settings.clock_grace_ms = self.engines.grace_ms.unwrap_or(0);
        settings.adjudicate = self.adjudicate;
    }
}

impl ConditionArgs {
    /// The settings for games of that many players among those bots. This reads the book.
    pub(crate) fn settings(
        &self,
        players: PlayerCount,
        bots: &[String],
    ) -> Result<Settings, Failure> {
        let has_qtp = bots.iter().any(|bot| speaks_qtp(bot));
        if has_qtp && players == PlayerCount::Four {
            return Err(Failure::wrong_call("a QTP engine plays only games of two"));
        }
        let setup = self.board.setup(players)?;
        let mut settings = Settings::new(bots, setup);
        settings.opening_plies = self.opening_plies.unwrap_or(settings.opening_plies);
        self.limits.apply(&mut settings);
        if let Some(path) = &self.book {
            let book = Book::read(path, setup)?;
            if has_qtp && book.openings().iter().any(|game| game.start().setup().is_none()) {
                let reason = "the book has positions, and a QTP engine can only be told moves";
                return Err(Failure::wrong_call(reason));
            }
            settings.set_book(book);
        }
        Ok(settings)
    }
}
