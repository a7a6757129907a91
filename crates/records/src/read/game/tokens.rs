//! The tokens of a text, and how to tell each from its first characters.

use std::ops::Range;

use quoridor_rules::ParseError;

use super::numbering::{Mark, Number};
use super::tag::{Tag, is_quote};
use crate::outcome::Outcome;
use crate::printable::quoted;
use crate::read::error::Reason;
use crate::sign::sign_at;
use crate::spelling::{Spelled, looks_like_move, simplify};

/// A shorter word may be a mistyped move, whatever its letters.
pub(crate) const MIN_WORD_CHARS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum TokenKind {
    Move(Spelled),
    Number(Number),
    Outcome(Outcome),
    /// Any other word: a title, a remark or a mistyped move.
    Word(String),
    Tag(Box<Result<Tag, Reason>>),
    /// The end of a Python list or tuple.
    ListEnd,
    /// The opening bracket of a comment or a side line that does not close.
    Unclosed(Box<Reason>),
}

/// A move, a move number, a result, a tag or another word, with its place.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) line: u64,
    /// Where it stands in its text.
    pub(crate) span: Range<usize>,
    /// For a move, the signs, comments and side lines between it and the next.
    pub(crate) annotations: Vec<Annotation>,
}

impl Token {
    pub(crate) const fn is_move(&self) -> bool {
        matches!(self.kind, TokenKind::Move(_))
    }

    /// Nearly any wall can open a game, so only these show that one starts.
    pub(crate) const fn is_pawn_move(&self) -> bool {
        matches!(self.kind, TokenKind::Move(Spelled::Pawn { .. }))
    }

    pub(crate) const fn is_tag(&self) -> bool {
        matches!(self.kind, TokenKind::Tag(_))
    }

    pub(crate) const fn is_outcome(&self) -> bool {
        matches!(self.kind, TokenKind::Outcome(_))
    }

    pub(crate) const fn number(&self) -> Option<Number> {
        if let TokenKind::Number(number) = self.kind { Some(number) } else { None }
    }

    /// Whether this is a mistyped move, or one that is stuck to a word, as in `line=e2`.
    pub(crate) fn is_typo(&self) -> bool {
        let last_part = self.word().and_then(|word| word.rsplit([':', '=']).next());
        last_part.is_some_and(looks_like_move)
    }

    pub(crate) fn is_plain_word(&self) -> bool {
        self.word().is_some() && !self.is_typo()
    }

    /// The text of a word that is no move, number or result.
    pub(crate) fn word(&self) -> Option<&str> {
        if let TokenKind::Word(word) = &self.kind { Some(word) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Annotation {
    Comment(String),
    Sign(String),
    /// Its text is in parentheses, and is read once the main line is known.
    SideLine {
        text: String,
        line: u64,
    },
}

impl Annotation {
    /// What it counts towards the size of its game.
    pub(crate) const fn bytes(&self) -> usize {
        let (Self::Comment(text) | Self::Sign(text) | Self::SideLine { text, .. }) = self;
        text.len() + "{}".len()
    }
}

pub(super) fn is_separator(c: char) -> bool {
    const END_OF_DOS_FILE: char = '\u{1a}';
    matches!(c, ',' | ';' | '|' | '，' | '；' | '、' | '•' | '\u{feff}' | END_OF_DOS_FILE)
        || c.is_whitespace()
        || is_quote(c)
}

pub(super) fn starts_annotation(text: &str) -> bool {
    text.starts_with('{') || starts_side_line(text)
}

/// Whether the text starts with a parenthesis and then, after any number, a move or a comment.
fn starts_side_line(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('(') else { return false };
    let rest = inside.trim_start_matches(|c: char| c.is_numeric() || ". \n\r…".contains(c));
    let end = rest.find(['(', ')']).unwrap_or(rest.len());
    rest.starts_with('{') || move_at(&rest[..end]).is_some()
}

/// The length of the word at the start of the text.
fn word_length(text: &str) -> usize {
    let ends_word = |&(at, c): &(usize, char)| {
        is_separator(c) || matches!(c, '{' | '[' | ']') || starts_side_line(&text[at..])
    };
    text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// The token at the start of the text, and its length. Dashes, dots and the like are no token.
pub(super) fn first_word(text: &str) -> (Option<TokenKind>, usize) {
    // The number of `1.e2` is a word of its own.
    if let Some((number, length)) = Number::at_start_of(text)
        && number.mark != Mark::Bare
        && text[length..].starts_with(char::is_alphabetic)
    {
        return (Some(TokenKind::Number(number)), length);
    }
    if let Some((spelled, length)) = move_at(text) {
        return (Some(TokenKind::Move(spelled)), length);
    }
    let written = &text[..word_length(text)];
    let word = simplify(written);
    let kind = if let Some(outcome) = Outcome::parse(word.trim_matches(['(', ')', '.'])) {
        TokenKind::Outcome(outcome)
    } else if let Some(number) = Number::parse(&word) {
        TokenKind::Number(number)
    } else if word.chars().all(|c| "-+=_*~.…:>".contains(c)) {
        return (None, written.len());
    } else {
        TokenKind::Word(written.to_owned())
    };
    (Some(kind), written.len())
}

/// The move at the start of the text, and its length without any signs. A wall's letter may stand
/// apart, as in `h c5`.
fn move_at(text: &str) -> Option<(Spelled, usize)> {
    const SPACES: [char; 2] = [' ', '\u{a0}'];
    let has_letter = text.starts_with(['h', 'v', 'H', 'V']) && text[1..].starts_with(SPACES);
    let (letter, rest) =
        if has_letter { (&text[..1], text[1..].trim_start_matches(SPACES)) } else { ("", text) };
    let ends_move = |&(at, c): &(usize, char)| {
        is_separator(c) || matches!(c, '(' | '{' | '[' | ']') || sign_at(&rest[at..]).is_some()
    };
    let length = rest.char_indices().find(ends_move).map_or(rest.len(), |(at, _)| at);
    let spelled = simplify(&[letter, &rest[..length]].concat()).parse().ok()?;
    let is_whole = !has_letter || matches!(spelled, Spelled::Wall(..));
    is_whole.then_some((spelled, text.len() - rest.len() + length))
}

/// The reason why a word is not a move.
pub(super) fn not_a_move(word: &str) -> Reason {
    let why = simplify(word).parse::<Spelled>().err().unwrap_or(ParseError::Shape);
    Reason::NotAMove(quoted(word), why)
}
