//! What a screen asks for in answer to an input. It is plain data, so screens need not know each other.

use std::fmt::Display;

use quoridor_online::GameLink;
use quoridor_puzzles::{PuzzleId, Theme};
use quoridor_records::Record;
use quoridor_review::Finding;
use quoridor_rules::{Game, Move, Player, Position};
use quoridor_session::NewGame;

use crate::facing::Facing;
use crate::kept::Kept;
use crate::question::Question;
use crate::{Action, words};

#[derive(Debug, Default)]
pub(crate) enum Effect {
    /// The input means nothing here, so the frontend may use it.
    Ignored,
    /// The screen has dealt with the input, and needs nothing more.
    #[default]
    Handled,
    /// Shows a sentence that says why the input was refused.
    Refuse(String),
    /// Shows a sentence that says what came of the input.
    Tell(String),
    /// Goes on as if that action had been the input.
    Act(Action),
    /// Has the screen play the legal move that was entered on it.
    Play(Move),
    Ask(Question<Effect>),
    /// Asks how strong the rival should be in that game: so far this, with the focus on that answer.
    AskStrength {
        game: Game,
        elo: u32,
        focus: usize,
    },
    /// Opens a puzzle. It and the later ones have that theme.
    ChooseTheme(Option<Theme>),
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

/// A screen to open.
#[derive(Debug)]
pub(crate) enum Destination {
    SavedGame,
    LastGame {
        with_review: bool,
    },
    Online(GameLink),
    /// A game on a server that has ended, and whether it is among the past games.
    Ended {
        record: Record,
        is_kept: bool,
        with_review: bool,
    },
    PastGames,
    /// The list of analyses or, if there is none, an empty analysis board.
    Analyses,
    Kept(Kept),
    Analysis(Game, Facing),
    SetUp(Position, Facing),
    Exercise(Pick),
    /// Some mistakes of a game, from the one at that ply.
    Mistakes(Game, Vec<Finding>, usize, Facing),
    Rules,
    Guide,
}

/// An exercise to open.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pick {
    Puzzle(PuzzleId),
    /// The exercise that waits, or else the next.
    Waiting,
    /// The next after the one with that number.
    After(u32),
}

impl Destination {
    /// The analysis board after that game, with rank 1 at the bottom.
    pub(crate) fn analysis(game: Game) -> Self {
        let facing = Facing::upright(game.position());
        Self::Analysis(game, facing)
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

    /// This effect, if the person says yes to a question.
    pub(crate) fn if_confirmed(self, title: &str, text: &str, answers: [&str; 2]) -> Self {
        Self::Ask(Question::yes_or_no(title, text, answers, self))
    }

    /// Gives up the ticket for the game with that link, after asking.
    pub(crate) fn ask_to_forget(link: String) -> Self {
        let text = "This device gives up its seat for good. The game on the server does not end.";
        Self::Forget(link).if_confirmed("Forget this game?", text, ["Forget", "Keep it"])
    }
}
