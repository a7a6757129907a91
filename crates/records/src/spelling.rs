//! The ways to spell one move.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use quoridor_rules::{IllegalMove, Move, Orientation, ParseError, Position, Square, Wall};

/// Which of the four squares around a wall's centre gives the wall its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The one nearest `a1`, as everywhere in these crates. It is written `modern`.
    Modern,
    /// The north-west one, so `d9h` is the modern `d8h`. It is written `northwest`.
    NorthWest,
}

/// A name that is not that of a [`Notation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the notations are modern and northwest")]
#[non_exhaustive]
pub struct NotationError;

impl FromStr for Notation {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match text.to_ascii_lowercase().replace(['-', ' '], "").as_str() {
            "modern" => Ok(Self::Modern),
            "northwest" => Ok(Self::NorthWest),
            _ => Err(NotationError),
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Modern => "modern",
            Self::NorthWest => "northwest",
        })
    }
}

/// Why a text is not a move that can be played. Its wording does not repeat the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// It names no square or wall.
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    /// The rules forbid it.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// It names a square that the pawn, which stands on this one, neither leaves nor jumps.
    #[error("the pawn comes from {0}")]
    WrongOrigin(Square),
}

/// Reads one move as a person types it, and checks that it is legal.
///
/// Case and spaces do not matter, a wall's direction may come first (`He3`), and a pawn's move may
/// give the square that it leaves or jumps (`e1-e2`, `c-d5`).
///
/// ```
/// # use quoridor_records::read_move;
/// # use quoridor_rules::Position;
/// let start = Position::default();
/// assert_eq!(read_move(" H e3", &start)?.to_string(), "e3h");
/// assert!(read_move("e3", &start).is_err());
/// # Ok::<(), quoridor_records::MoveError>(())
/// ```
///
/// # Errors
/// If the text is not one move, or the move is illegal.
pub fn read_move(text: &str, position: &Position) -> Result<Move, MoveError> {
    let word: String =
        text.chars().filter_map(simplify_char).filter(|c| !c.is_whitespace()).collect();
    word.parse::<Spelled>()?.resolve(position, Notation::Modern)
}

/// The word with typographic dashes and full-width letters as ASCII, and no invisible characters.
pub(crate) fn simplify(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { word.into() } else { word.chars().filter_map(simplify_char).collect() }
}

/// The ASCII character that an editor or keyboard has replaced by this one; none if it is invisible.
fn simplify_char(c: char) -> Option<char> {
    match c {
        '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ if quoridor_text::is_direction_mark(c) => None,
        _ => Some(c),
    }
}

/// Whether a word is a move or a mistyped one: a letter or two, digits, and up to two letters more.
pub(crate) fn looks_like_move(word: &str) -> bool {
    let word = simplify(word);
    let word = word.trim_end_matches(['!', '?', '.']);
    let is_short = |letters: &str| {
        letters.chars().count() <= 2 && letters.chars().all(|c| c.is_alphabetic() || c == '-')
    };
    word.split_once(|c: char| c.is_ascii_digit()).is_some_and(|(before, after)| {
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
        !before.is_empty() && is_short(before) && is_short(after)
    })
}

/// A move as it is written, before the notation and the position give it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelled {
    /// A pawn's move. It may also name the square that the pawn leaves or jumps, or its file.
    Pawn {
        via_file: Option<u8>,
        via_rank: Option<u8>,
        to: Square,
    },
    Wall(Square, Orientation),
    Pass,
}

impl Spelled {
    /// The legal move that this stands for.
    pub(crate) fn resolve(
        self,
        position: &Position,
        notation: Notation,
    ) -> Result<Move, MoveError> {
        let mv = match self {
            Self::Pawn { via_file, via_rank, to } => {
                let from = position.pawn(position.turn());
                let is_named = |square: Square| {
                    via_file.is_none_or(|file| file == square.file())
                        && via_rank.is_none_or(|rank| rank == square.rank())
                };
                if !is_named(from) && !jumped(position, to).any(is_named) {
                    return Err(MoveError::WrongOrigin(from));
                }
                Move::Pawn(to)
            }
            Self::Wall(square, orientation) => {
                let wall = |rank| Wall::new(square.file(), rank, orientation);
                Move::Wall(match notation {
                    Notation::Modern => wall(square.rank()).ok_or(ParseError::NoSuchWall)?,
                    Notation::NorthWest => {
                        square.rank().checked_sub(1).and_then(wall).ok_or(IllegalMove::OffBoard)?
                    }
                })
            }
            Self::Pass => Move::Pass,
        };
        position.check(mv)?;
        Ok(mv)
    }
}

/// The squares of pawns that stand between the mover and that square.
fn jumped(position: &Position, to: Square) -> impl Iterator<Item = Square> {
    let from = position.pawn(position.turn());
    let touch =
        |a: Square, b: Square| a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()) == 1;
    let pawns = position.players().map(|player| position.pawn(player));
    pawns.filter(move |&pawn| touch(from, pawn) && touch(pawn, to))
}

impl From<Move> for Spelled {
    fn from(mv: Move) -> Self {
        mv.to_string().parse().expect("our own name for a move is one of its spellings")
    }
}

impl FromStr for Spelled {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let word = word.trim_end_matches(['!', '?', '+', '#', '.']);
        let mut buffer = [0; 5];
        let lower = buffer.get_mut(..word.len()).ok_or(ParseError::Shape)?;
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();

        let pawn = |via_file, via_rank, to| Self::Pawn { via_file, via_rank, to };
        match *lower {
            [b'p', b'a', b's', b's'] => Ok(Self::Pass),
            [file, rank] => Ok(pawn(None, None, square(file, rank)?)),
            [file, rank @ b'0'..=b'9', direction @ (b'h' | b'v')]
            | [direction @ (b'h' | b'v'), file, rank] => {
                let direction =
                    if direction == b'h' { Orientation::Horizontal } else { Orientation::Vertical };
                match square(file, rank) {
                    Err(ParseError::NoSuchSquare) => Err(ParseError::NoSuchWall),
                    named => Ok(Self::Wall(named?, direction)),
                }
            }
            [via_file, b'-', file, rank] => {
                Ok(pawn(Some(square(via_file, b'1')?.file()), None, square(file, rank)?))
            }
            [via_file, via_rank, b'-', file, rank] => {
                let from = square(via_file, via_rank)?;
                Ok(pawn(Some(from.file()), Some(from.rank()), square(file, rank)?))
            }
            _ => Err(ParseError::Shape),
        }
    }
}

fn square(file: u8, rank: u8) -> Result<Square, ParseError> {
    str::from_utf8(&[file, rank]).map_err(|_| ParseError::Shape)?.parse()
}

impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pawn { to, .. } => to.fmt(f),
            Self::Wall(square, Orientation::Horizontal) => write!(f, "{square}h"),
            Self::Wall(square, Orientation::Vertical) => write!(f, "{square}v"),
            Self::Pass => Move::Pass.fmt(f),
        }
    }
}
