use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Action, Answer, Done};

/// Something that happened. Any input is safe at any time: one that makes no sense does nothing.
///
/// ```
/// # use quoridor_controls::{Controls, Input, Spot};
/// # let session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let mut controls = Controls::new(session, 7).with_analysis(&Default::default());
/// controls.handle(Input::Typed("e2".into()));
/// controls.handle(Input::TapSquare(Spot::new(4, 1))); // e8
/// assert!(controls.record().unwrap().contains("1. e2 e8"));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Input {
    /// A key was pressed.
    Key(Key),
    /// Something in the view was pressed that carries this action.
    Action(Action),
    /// The board was tapped or clicked there. It means the square there or, for a wall, the nearest
    /// crossing.
    Tap(Point),
    /// A square was tapped, for frontends that make each one a button.
    TapSquare(Spot),
    /// A crossing was tapped.
    TapCrossing(Spot),
    /// A mouse is over that point of the board, or has left it. Fingers do not hover. Send this
    /// before each click too, since a mouse's [`Tap`](Self::Tap) in a groove is about a wall.
    Hover(Option<Point>),
    /// The mover's pawn, or a wall from their rack, is being dragged over that point. It may lie beside
    /// the board.
    Drag(Piece, Point),
    /// It was let go there, or the drag was broken off. A pawn moves if that is one of its dots, and a
    /// wall on the board stays as the preview. Anything else cancels.
    Drop(Piece, Option<Point>),
    /// A whole line was entered: a move, the [word](crate::Item::word) of a menu's item, or one of the
    /// [other words](crate::Controls::words).
    Typed(String),
    /// Text was pasted: records, a position, or a URL with a link after its `#`. The viewer shows
    /// it, and the saved game stays. While a move is being typed, the text joins that line.
    Paste(String),
    /// A file of records was opened, in any encoding that records come in. While the past games are
    /// listed, its games are added to them, as pasted ones are. A backup is restored.
    #[cfg_attr(feature = "unstable-typescript", ts(skip))]
    File(Vec<u8>),
    /// A link was followed. This is the text that
    /// [`Controls::share_link`](crate::Controls::share_link) gave.
    Link(String),
    /// A [`Task`](crate::Task) has a result.
    #[cfg_attr(feature = "unstable-typescript", ts(skip))]
    Done(Done),
    /// Another window may have written to the store.
    Refresh,
    /// Time has passed. See [`Controls::next_tick`](crate::Controls::next_tick).
    Tick,
    /// The window has gone out of sight, or has come back. Meanwhile the clocks of a game on this
    /// device stand still.
    Hidden(bool),
    /// Something has come of one of the [calls](crate::Controls::calls).
    Answer(Answer),
    /// The [only server](crate::Network::only) that the frontend can reach is there.
    ServerFound,
}

/// What can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub enum Piece {
    /// The pawn.
    Pawn,
    /// A wall.
    Wall,
}

/// A key, without Ctrl, Alt or Command. Letters work in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Key {
    /// The arrow up.
    Up,
    /// The arrow down.
    Down,
    /// The arrow to the left.
    Left,
    /// The arrow to the right.
    Right,
    /// Enter or Return.
    Enter,
    /// Escape.
    Escape,
    /// Backspace.
    Backspace,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// A character, the space included.
    Char(char),
}

impl Key {
    /// What the key means outside a line of text: W, A, S and D are arrows, and Space is Enter.
    pub(crate) fn canonical(self) -> Self {
        let Self::Char(c) = self else { return self };
        match c.to_ascii_lowercase() {
            'w' => Self::Up,
            'a' => Self::Left,
            's' => Self::Down,
            'd' => Self::Right,
            ' ' => Self::Enter,
            c => Self::Char(c),
        }
    }
}

/// The name on the key's cap.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Left => "←",
            Self::Right => "→",
            Self::Enter => "Enter",
            Self::Escape => "Esc",
            Self::Backspace => "Backspace",
            Self::Home => "Home",
            Self::End => "End",
            Self::PageUp => "PgUp",
            Self::PageDown => "PgDn",
            Self::Char(' ') => "Space",
            Self::Char(c) => return c.to_ascii_uppercase().fmt(f),
        })
    }
}

/// A square or a crossing of the board as it is drawn, counted from the top left.
///
/// A crossing has the numbers of the square to its lower right, so the crossings of a 9×9 board,
/// where walls have their middles, run from 1 to 8, and its border is at 0 and 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Spot {
    /// From the left.
    pub column: u8,
    /// From the top.
    pub row: u8,
}

impl Spot {
    /// The spot in that column and row.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }
}

/// A point of the board as it is drawn, measured in squares from its top left corner. Whole
/// numbers lie in the middle of grooves, and `(0.5, 0.5)` is the middle of the first square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl Point {
    /// The point with those coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}
