use std::fmt;

/// A choice that the reader made where a record can mean two things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// The moves are legal only in [`Notation::NorthWest`](crate::Notation::NorthWest).
    NorthWest,
    /// The moves are legal in both notations, and were read as modern.
    EitherNotation,
    /// The game's first line could also go on with the game before it.
    MayContinuePrevious,
    /// That line was read as part of this game, but could also start another.
    MayBeTwoGames(u64),
    /// The table's columns of moves were read in another order than they stand in.
    ColumnOrder,
    /// The record has the tags that we write, but its moves stop without the result that we write
    /// after them.
    CutShort,
    /// A comment or a tag was longer than a record keeps, or there were too many tags.
    Shortened,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NorthWest => f.write_str(
                "each wall is shown one row lower than its name says: some programs count rows \
                 that way, and only then are the moves legal",
            ),
            Self::EitherNotation => f.write_str(
                "if the walls look one row too high, the game comes from a program that counts \
                 their rows differently",
            ),
            Self::MayContinuePrevious => f.write_str(
                "read as a new game, but it could go on with the one before; \
                 move numbers would settle it",
            ),
            Self::ColumnOrder => {
                f.write_str("the first move of each round was not taken from the leftmost column")
            }
            Self::Shortened => f.write_str(
                "not all is kept: a comment has at most 10,000 characters, a tag 1,000, \
                 and a game 250 tags",
            ),
            Self::CutShort => f.write_str(
                "the moves stop before the result, so the file seems to be cut short; \
                 if it is whole, write the result after the last move",
            ),
            Self::MayBeTwoGames(line) => write!(
                f,
                "read as one game, but line {line} could start another; \
                 a result such as * before it would say so"
            ),
        }
    }
}
