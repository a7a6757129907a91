//! What a screen asks for in answer to an input. It is plain data, so screens need not know each other.

use std::fmt::Display;

use quoridor_puzzles::PuzzleId;
use quoridor_review::Finding;
use quoridor_rules::{Game, Player, Position};
use quoridor_session::{NewGame, PastGame};

use crate::facing::Facing;
use crate::{Action, words};

#[derive(Debug)]
pub(crate) enum Effect {
    /// The input means nothing here, so the frontend may use it.
    Ignored,
    /// The screen has dealt with the input, and needs nothing more.
    Handled,
    /// Shows a sentence that says why the input was refused.
    Refuse(String),
    /// Shows a sentence that says what came of the input.
    Tell(String),
    /// Goes on as if that action had been the input.
    Act(Action),
    OpenDialog(DialogKind),
    Open(Destination),
    /// Goes to the screen that this one was opened from, or else to the start screen.
    Leave,
    /// Starts a game, asking first if that drops another.
    Start(NewGame),
    /// Starts a game, and drops any unfinished one.
    Replace(NewGame),
    Resign(Player),
    ResetStatistics,
    DeleteGame(PastGame),
    DeleteAllGames,
    Request(Request),
    Quit,
}

/// A dialog to open.
#[derive(Debug)]
pub(crate) enum DialogKind {
    Resign(Player),
    ResetStatistics,
    Quit,
    /// Against whom to go on from this game.
    PlayOn(Game),
    /// Whether to delete a past game, or else all of them.
    Delete {
        game: PastGame,
        date: Option<String>,
        /// How many past games there are.
        total: usize,
    },
    /// Whether to delete all past games, of which there are that many.
    DeleteAll(usize),
    /// Sentences to read, under a title.
    List(String, Vec<String>),
}

/// A screen to open.
#[derive(Debug)]
pub(crate) enum Destination {
    SavedGame,
    LastGame,
    LastGameReviewed,
    PastGames,
    PastGame(PastGame),
    /// The analysis board as it was left, or else an empty one.
    LastAnalysis,
    Analysis(Game, Facing),
    SetUp(Position, Facing),
    /// That puzzle, or else one near the person's level.
    Puzzle(Option<PuzzleId>),
    /// Those mistakes of that game, to be tried again.
    Mistakes(Game, Vec<Finding>, Facing),
    Rules,
    Guide,
}

/// Something that only the frontend can do. See [`Controls::with_files`](crate::Controls::with_files).
///
/// ```
/// # use quoridor_controls::{Action, Controls, Input, Request};
/// # let session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let mut controls = Controls::new(session, 7).with_files();
/// controls.handle(Input::Paste("1. e2 e8".into()));
/// controls.handle(Input::Action(Action::Export));
///
/// let Some(Request::SaveFile { text, .. }) = controls.take_request() else { panic!("no file") };
/// assert!(text.contains("1. e2 e8"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Request {
    /// Saves text as a file.
    #[non_exhaustive]
    SaveFile {
        /// A name to suggest for the file.
        name: String,
        /// What it holds.
        text: String,
    },
    /// Lets the person choose a file, and hands it over as an [`Input::File`](crate::Input::File).
    ChooseFile,
}

impl Effect {
    pub(crate) fn refusal(reason: impl Display) -> Self {
        Self::Refuse(words::sentence(reason))
    }
}
