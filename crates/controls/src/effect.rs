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
    /// The input means nothing here.
    Ignored,
    /// The input is dealt with.
    Nothing,
    /// Says why not.
    Refuse(String),
    /// Says what came of the input.
    Tell(String),
    Act(Action),
    Ask(Topic),
    Open(Destination),
    /// Goes to the screen that this one was opened from, or else to the start screen.
    Leave,
    /// Starts a game, asking first if that drops another.
    Start(NewGame),
    Replace(NewGame),
    Resign(Player),
    Reset,
    DeleteGame(PastGame),
    DeleteAllGames,
    Request(Request),
    Quit,
}

/// What a dialog is about.
#[derive(Debug)]
pub(crate) enum Topic {
    Resign(Player),
    Reset,
    Quit,
    /// Against whom to go on from this game.
    PlayOn(Game),
    /// Whether to delete a past game, or else all of them.
    Delete {
        game: PastGame,
        date: Option<String>,
        all: usize,
    },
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
