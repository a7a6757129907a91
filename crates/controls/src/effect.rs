//! What a screen asks for in answer to an input. It is plain data, so screens need not know each other.

use std::fmt::Display;

use quoridor_online::GameLink;
use quoridor_records::Record;
use quoridor_rules::{Game, Player, Position};
use quoridor_session::{Analysis, NewGame, PastGame, Viewpoint};

use crate::exercise::{Mistakes, Pick};
use crate::facing::Facing;
use crate::list::Kept;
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
    /// Invites a friend to a game with those choices.
    Invite(NewGame),
    ResignOnline,
    /// Gives up the ticket for the game with that link.
    Forget(String),
    ResetStatistics,
    Delete(Kept),
    DeleteAllGames,
    /// Imports the file again, as the person's own, so that its rated games count.
    CountAsOwn(Vec<u8>),
    /// Restores the backup with those bytes.
    Restore(Vec<u8>),
    Repair,
    Request(Request),
    Quit,
}

/// A dialog to open.
#[derive(Debug)]
pub(crate) enum DialogKind {
    /// Whether one of the people at this device gives up.
    Resign(Viewpoint),
    ResignOnline,
    /// Whether to give up the ticket for the game with that link.
    Forget(String),
    ResetStatistics,
    Repair,
    Quit,
    /// Against whom to go on from this game.
    PlayOn(Box<Game>),
    /// How strong the rival should be in that game: so far this, with the focus on that answer.
    Strength {
        game: Box<Game>,
        elo: u32,
        focus: usize,
    },
    /// Which theme the puzzles should have.
    Theme,
    /// Whether to delete a past game or an analysis, or else all past games.
    Delete {
        item: Kept,
        /// What it is, in a few words.
        description: String,
        /// How many the list has.
        total: usize,
    },
    /// Whether the rated games of a file that has been imported are the person's own.
    WhoseGames {
        file: Vec<u8>,
        rated: usize,
        summary: String,
        /// What else there is to say about the file.
        lines: Vec<String>,
    },
    /// Whether to restore a backup that came unasked.
    Restore(Vec<u8>),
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
    Online(GameLink),
    /// A game on a server that has ended, as one of the past games.
    EndedPastGame {
        game: PastGame,
        with_review: bool,
    },
    /// Such a game that is not among them.
    EndedRecord {
        record: Record,
        with_review: bool,
    },
    PastGames,
    PastGame(PastGame),
    /// The list of analyses or, if there is none, an empty analysis board.
    Analyses,
    KeptAnalysis(Analysis),
    Analysis(Game, Facing),
    SetUp(Position, Facing),
    Exercise(Pick),
    Mistakes(Box<Mistakes>),
    Rules,
    Guide,
}

impl Destination {
    /// The analysis board at the standard start.
    pub(crate) fn new_analysis() -> Self {
        let start = Game::default();
        let facing = Facing::upright(start.position());
        Self::Analysis(start, facing)
    }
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
/// let Some(Request::SaveFile { bytes, .. }) = controls.take_request() else { panic!("no file") };
/// assert!(bytes.ends_with(b"1. e2 e8 *\n"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Request {
    /// Saves a file. Say under which name with [`Controls::saved_as`](crate::Controls::saved_as).
    SaveFile {
        /// A name to suggest for the file.
        name: String,
        /// What it holds. The serialised form leaves this out.
        #[serde(skip)]
        bytes: Vec<u8>,
        /// Whether the name is one that the frontend has given, of a file to write over.
        replaces: bool,
    },
    /// Lets the person choose a file, and hands it over as an [`Input::File`](crate::Input::File).
    ChooseFile,
    /// Puts that text on the clipboard, and [tells](crate::Controls::tell) how that went.
    Copy(String),
}

impl Request {
    pub(crate) fn new_file(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::SaveFile { name: name.to_owned(), bytes: bytes.into(), replaces: false }
    }
}

impl Effect {
    pub(crate) fn refusal(reason: impl Display) -> Self {
        Self::Refuse(words::sentence(reason))
    }
}
