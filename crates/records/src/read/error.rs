use std::fmt;

use quoridor_rules::{ParseError, Player};

use super::limits::{
    MAX_BOOK_BYTES, MAX_DOCUMENT_BYTES, MAX_GAME_BYTES, MAX_JSON_DEPTH, MAX_LINE_CHARS,
    MAX_OPENINGS,
};
use crate::record::MAX_TAGS;
use crate::spelling::Spelled;
use crate::{LinkError, MAX_PLIES, MoveError, TreeError};

/// Why a game could not be read, and where. What it quotes holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: u64,
    ply: Option<usize>,
    reason: Reason,
}

impl ReadError {
    /// The line of the text, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The ply of the game, counted from 1, if the fault is among its moves.
    pub fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// What is wrong, without the line and the ply.
    pub fn reason(&self) -> impl fmt::Display {
        &self.reason
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ply {
            Some(ply) => write!(f, "line {}, ply {ply}: {}", self.line, self.reason),
            None => write!(f, "line {}: {}", self.line, self.reason),
        }
    }
}

impl std::error::Error for ReadError {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Reason {
    #[error("{0}")]
    Io(String),
    #[error(
        "this has a zero byte, and so is not text; save a spreadsheet as CSV, and UTF-16 with its \
         byte-order mark"
    )]
    NotText,
    #[error("a byte here is not {0}, as the text before it is; save the whole file as UTF-8")]
    BadByte(&'static str),
    #[error("a line has at most {MAX_LINE_CHARS} characters")]
    LongLine,
    #[error("a game has at most {MAX_PLIES} plies")]
    LongGame,
    #[error("a game has at most {MAX_TAGS} tags")]
    ManyTags,
    #[error("a book has at most {MAX_OPENINGS} openings")]
    LongBook,
    #[error("a book has at most {} MiB", MAX_BOOK_BYTES >> 20)]
    LargeBook,
    #[error("the comment that opens here has no closing }}")]
    OpenComment,
    #[error("the side line that opens here has no closing )")]
    OpenSideLine,
    #[error("a side line must follow the move that it replaces")]
    EarlySideLine,
    #[error("in a side line, {0}")]
    InSideLine(Box<Reason>),
    #[error(transparent)]
    Tree(TreeError),
    #[error("a game, with its side lines and comments, has at most {} MiB", MAX_GAME_BYTES >> 20)]
    LargeGame,
    #[error("this is not valid JSON: {0}")]
    BadJson(String),
    #[error("this line is not JSON, but others in the file are; remove it")]
    BesideJson,
    #[error("this is how Python prints a dictionary, and not JSON; write it with json.dumps")]
    PythonDictionary,
    #[error(
        "a JSON document has at most {} MiB; a plain list of games, or a game on each line, \
         may be of any length",
        MAX_DOCUMENT_BYTES >> 20
    )]
    LargeDocument,
    #[error("a game lies at most {MAX_JSON_DEPTH} levels deep in JSON")]
    DeepJson,
    #[error("`{0}` stands outside the games that it is about; put it beside each game's moves")]
    OuterField(String),
    #[error("both `{0}` and `{1}` could be the game; keep only one of them")]
    TwoFields(String, String),
    #[error("the moves `{0}` are in an unknown notation; known moves look like e2, e3h or he3")]
    UnknownNotation(String),
    #[error("no field holds a game in a known notation, with moves like e2, e3h or he3")]
    NoField,
    #[error("the quote that opens in this row is not closed")]
    OpenQuote,
    #[error("this row has its moves in another column than the rows above")]
    WrongColumn,
    #[error("a move is missing before this one")]
    EmptyCell,
    #[error("{0} comes after the game's result")]
    AfterResult(Spelled),
    #[error("the tag {0} is not closed; a tag looks like [{0} \"text\"]")]
    OpenTag(String),
    #[error("the tag {0} is wrong: {1}")]
    BadTag(String, String),
    #[error("a tag or a link cannot stand among the moves")]
    LateTag,
    #[error("the link is wrong: {0}")]
    BadLink(LinkError),
    #[error("this is the second link on its line; give each its own")]
    SecondLink,
    #[error("the position is wrong: {0}")]
    BadPosition(String),
    #[error("`{0}` is not a move: {1}")]
    NotAMove(String, ParseError),
    #[error(
        "`{0}` is not a move, nor the title of a game; a comment goes in {{braces}} or after #"
    )]
    StrayText(String),
    #[error("`{0}` may be a move or a remark; a comment goes in {{braces}} or after #")]
    MoveInRemark(String),
    #[error("{0} cannot be played: {1}")]
    Refused(Spelled, MoveError),
    #[error("{0} cannot be played: {1} (with north-west names for walls; with modern ones, {2})")]
    RefusedBothWays(Spelled, MoveError, Box<ReadError>),
    #[error(
        "the number {0} is out of step with the moves: one is missing, or there is one too many"
    )]
    OutOfStep(u32),
    #[error("the result is for {0} players, and the game is not")]
    ResultPlayers(usize),
    #[error("the result says that {0} won, but {1} did")]
    TwoWinners(Player, Player),
    #[error("no moves go with this")]
    NoMoves,
    #[error("there are no moves and no position; text in {{braces}} or after # is a comment")]
    Empty,
}

impl Reason {
    /// The error for a fault on that line, outside the moves.
    pub(super) const fn on_line(self, line: u64) -> ReadError {
        ReadError { line, ply: None, reason: self }
    }

    /// The error for a fault at that ply, which stands on that line.
    pub(super) const fn at_ply(self, line: u64, ply: usize) -> ReadError {
        ReadError { line, ply: Some(ply), reason: self }
    }
}
