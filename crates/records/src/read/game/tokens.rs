//! Splits a text into tokens: moves, numbers, results, tags and other words.

use std::io::Read;
use std::ops::Range;

use quoridor_rules::ParseError;

use super::brackets::{Bracket, Closing, LINE_ENDS, is_quote, join_lines, read_tag};
use super::header::Tag;
use super::numbering::{Mark, Number};
use crate::outcome::Outcome;
use crate::printable::quoted;
use crate::read::error::Reason;
use crate::read::lines::{Lines, line_breaks};
use crate::sign::{is_suffix, sign_at};
use crate::spelling::{Spelled, looks_like_move, simplify};

/// A shorter word may be a mistyped move, whatever its letters.
pub(in crate::read) const MIN_WORD_CHARS: usize = 3;

#[derive(Clone, Debug)]
pub(in crate::read) enum TokenKind {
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
pub(in crate::read) struct Token {
    pub(in crate::read) kind: TokenKind,
    pub(in crate::read) line: u64,
    /// Where it stands in its text.
    pub(in crate::read) span: Range<usize>,
    /// For a move, the signs, comments and side lines between it and the next.
    pub(in crate::read) annotations: Vec<Annotation>,
}

impl Token {
    pub(in crate::read) const fn is_move(&self) -> bool {
        matches!(self.kind, TokenKind::Move(_))
    }

    pub(in crate::read) const fn is_outcome(&self) -> bool {
        matches!(self.kind, TokenKind::Outcome(_))
    }

    pub(in crate::read) const fn number(&self) -> Option<Number> {
        if let TokenKind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub(in crate::read) fn is_typo(&self) -> bool {
        self.word().is_some_and(looks_like_move)
    }

    pub(in crate::read) fn is_plain_word(&self) -> bool {
        self.word().is_some() && !self.is_typo()
    }

    /// The text of a word that is no move, number or result.
    pub(in crate::read) fn word(&self) -> Option<&str> {
        if let TokenKind::Word(word) = &self.kind { Some(word) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(in crate::read) enum Annotation {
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
    pub(in crate::read) const fn bytes(&self) -> usize {
        let (Self::Comment(text) | Self::Sign(text) | Self::SideLine { text, .. }) = self;
        text.len() + "{}".len()
    }
}

/// The tokens of a text.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Words {
    /// The comments and side lines before the first move.
    pub(in crate::read) leading: Vec<Annotation>,
    pub(in crate::read) tokens: Vec<Token>,
    /// Whether a semicolon has started a remark.
    pub(in crate::read) has_remark: bool,
    last_move: Option<usize>,
}

impl Words {
    /// The tokens of a text that starts on that line.
    pub(in crate::read) fn of(text: &str, line: u64) -> Self {
        let mut words = Self::default();
        words.add(text, line);
        words
    }

    /// The tokens of a line. The lines over which its comments and side lines run are added to it.
    pub(in crate::read) fn of_line(
        text: &mut String,
        mut line: u64,
        lines: &mut Lines<impl Read>,
    ) -> Self {
        let mut words = Self::default();
        let mut may_join = true;
        let mut at = 0;
        while at < text.len() {
            if may_join && starts_annotation(&text[at..]) {
                may_join = join_lines(text, at, lines);
            }
            let length = words.add_next(text, at, line);
            line += line_breaks(&text[at..at + length]);
            at += length;
        }
        words
    }

    /// Adds the tokens of a further text.
    pub(in crate::read) fn add(&mut self, text: &str, mut line: u64) {
        let mut at = 0;
        while at < text.len() {
            let length = self.add_next(text, at, line);
            line += line_breaks(&text[at..at + length]);
            at += length;
        }
    }

    /// Adds the tokens of a table's cell or of a list's item, where `#` starts no comment.
    pub(in crate::read) fn add_cell(&mut self, text: &str, line: u64) {
        if text.trim_start().starts_with('#') {
            self.push(TokenKind::Word(text.trim().to_owned()), line, 0..text.len());
        } else {
            self.add(text, line);
        }
    }

    pub(in crate::read) fn move_count(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_move()).count()
    }

    /// Whether this is a list of moves, if perhaps with typos: at least half of its words are moves.
    pub(in crate::read) fn are_moves(&self) -> bool {
        let others = self.tokens.iter().filter_map(Token::word).count();
        self.move_count() >= others.max(1)
    }

    /// Adds the token or annotation that starts at that offset, if any, and returns its length.
    fn add_next(&mut self, text: &str, at: usize, line: u64) -> usize {
        let rest = &text[at..];
        let Some(first) = rest.chars().next() else { return 0 };
        if let Some(sign) = sign_at(rest).filter(|sign| self.takes_sign(sign, at)) {
            if let Some(last) = self.tokens.last_mut() {
                last.span.end = at + sign.len();
            }
            self.annotate(Annotation::Sign(sign.to_owned()));
            return sign.len();
        }
        let (kind, length) = match first {
            _ if starts_annotation(rest) => match self.add_annotation(rest, line) {
                Ok(length) => return length,
                Err(reason) => (Some(TokenKind::Unclosed(Box::new(reason))), 1),
            },
            ';' if self.starts_remark(&text[..at], &rest[1..]) => {
                self.has_remark = true;
                return self.add_line_comment(rest);
            }
            _ if self.starts_line_comment(rest) => return self.add_line_comment(rest),
            '[' => match read_tag(rest, line) {
                Some((tag, length)) => (Some(TokenKind::Tag(Box::new(tag))), length),
                None => (None, 1),
            },
            ']' | ')' => (Some(TokenKind::ListEnd), 1),
            '(' if rest[1..].starts_with(is_quote) => (None, 1),
            _ if is_separator(first) => (None, first.len_utf8()),
            _ => first_word(rest),
        };
        if let Some(kind) = kind {
            self.push(kind, line, at..at + length);
        } else if let Some(Token { kind: TokenKind::Number(number), .. }) = self.tokens.last_mut()
            && (rest.starts_with("..") || first == '…')
        {
            number.mark = Mark::Ellipsis;
        }
        length
    }

    fn push(&mut self, kind: TokenKind, line: u64, span: Range<usize>) {
        if matches!(kind, TokenKind::Move(_)) {
            self.last_move = Some(self.tokens.len());
        }
        self.tokens.push(Token { kind, line, span, annotations: Vec::new() });
    }

    /// Adds the comment or side line at the start of the text, and returns its length.
    fn add_annotation(&mut self, text: &str, line: u64) -> Result<usize, Reason> {
        let mut bracket = Bracket::default();
        let length = match bracket.follow(text) {
            Closing::After(length) => length,
            Closing::NotYet => return Err(bracket.left_open()),
            Closing::Never(reason) => return Err(reason),
        };
        self.annotate(if text.starts_with('{') {
            Annotation::Comment(text[1..length - 1].to_owned())
        } else {
            Annotation::SideLine { text: text[..length].to_owned(), line }
        });
        Ok(length)
    }

    /// Adds the comment that takes the rest of its line, and returns its length.
    fn add_line_comment(&mut self, text: &str) -> usize {
        let line = first_line(text);
        if line.contains(char::is_alphanumeric) {
            self.annotate(Annotation::Comment(line.trim_start_matches(['#', '/', ';']).to_owned()));
        }
        line.len()
    }

    fn annotate(&mut self, annotation: Annotation) {
        match self.last_move {
            Some(index) => self.tokens[index].annotations.push(annotation),
            None => self.leading.push(annotation),
        }
    }

    /// Whether a sign at that offset belongs to a move, which may have ended the line before.
    fn takes_sign(&self, sign: &str, at: usize) -> bool {
        match self.tokens.last() {
            // Apart from its move, `?` may stand for one that is lost. Numbers would show that.
            Some(last) if last.span.end != at && sign.bytes().all(|byte| byte == b'?') => {
                last.is_move() && self.tokens[0].number().is_some()
            }
            Some(last) => last.is_move(),
            None => !is_suffix(sign) && sign != "=",
        }
    }

    /// Whether the semicolon between those texts starts a remark, and does not separate moves. It
    /// has to be the only one on its line, with a space beside it and mostly words after it.
    fn starts_remark(&self, before: &str, after: &str) -> bool {
        let follows_moves = self.tokens.last().is_none_or(|it| it.is_move() || it.is_outcome());
        if !follows_moves || before.chars().rfind(|c| ";\n\r".contains(*c)) == Some(';') {
            return false;
        }
        let remark = first_line(after);
        let is_apart = !before.ends_with(|c| c != ' ' && c != '\t') || remark.starts_with(' ');
        if !is_apart || remark.contains(';') || remark.trim().len() < MIN_WORD_CHARS {
            return false;
        }
        let tokens = Self::of(remark, 0).tokens;
        let words = tokens.iter().filter(|token| token.is_plain_word()).count();
        2 * words > tokens.len() && tokens[0].is_plain_word()
    }

    /// A `#` starts no comment in a label such as `Game #2`, nor in a spreadsheet's error.
    fn starts_line_comment(&self, text: &str) -> bool {
        const CELL_ERRORS: [&str; 6] = ["N/A", "REF!", "VALUE!", "NAME?", "NUM!", "DIV/0!"];
        let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_label = after_digits.len() < rest.len()
            && self.last_move.is_none()
            && match self.tokens.last() {
                Some(before) => before.word().is_some(),
                None => after_digits.starts_with([':', ' ', '\t']),
            };
        !is_label && !CELL_ERRORS.iter().any(|error| rest.starts_with(error))
    }
}

fn first_line(text: &str) -> &str {
    text.split(LINE_ENDS).next().unwrap_or_default()
}

fn is_separator(c: char) -> bool {
    const END_OF_DOS_FILE: char = '\u{1a}';
    matches!(c, ',' | ';' | '|' | '，' | '；' | '、' | '•' | '\u{feff}' | END_OF_DOS_FILE)
        || c.is_whitespace()
        || is_quote(c)
}

fn starts_annotation(text: &str) -> bool {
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
fn first_word(text: &str) -> (Option<TokenKind>, usize) {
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
    } else if let Some(label) = joined_label(written) {
        return (Some(TokenKind::Word(label.to_owned())), label.len());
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
        is_separator(c) || "({[]".contains(c) || sign_at(&rest[at..]).is_some()
    };
    let length = rest.char_indices().find(ends_move).map_or(rest.len(), |(at, _)| at);
    let spelled = simplify(&[letter, &rest[..length]].concat()).parse().ok()?;
    let is_whole = !has_letter || matches!(spelled, Spelled::Wall(..));
    is_whole.then_some((spelled, text.len() - rest.len() + length))
}

/// The label of a word such as `moves:e2` or `line=e2`.
fn joined_label(word: &str) -> Option<&str> {
    let (name, rest) = word.split_once([':', '='])?;
    let starts_moves = move_at(rest.strip_prefix("1.").unwrap_or(rest)).is_some();
    (starts_moves && !looks_like_move(name)).then(|| &word[..=name.len()])
}

/// The reason why a word is not a move.
pub(super) fn not_a_move(word: &str) -> Reason {
    let why = simplify(word).parse::<Spelled>().err().unwrap_or(ParseError::Shape);
    Reason::NotAMove(quoted(word), why)
}
