//! A line to its tokens, without comments and separators.

use std::borrow::Cow;

use quoridor_rules::ParseError;

use super::error::{ReadError, Reason};
use crate::outcome::Outcome;
use crate::printable::excerpt;
use crate::record::{is_name_char, tag_value};
use crate::spelling::{Spelled, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// `3`
    Bare,
    /// `3.`, `3)` or `3:`
    Dot,
    /// `3...`, before a move that is not the first of its round.
    Ellipsis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub(super) value: u32,
    pub(super) mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Move(Spelled),
    Number(Number),
    Outcome(Outcome),
    Word,
    /// `[Name "value"]`, to be taken apart by [`split_tag`].
    Tag,
    /// The end of a Python or JSON list.
    ListEnd,
}

/// A token, and where it stands in its line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) token: Token,
    start: u32,
    end: u32,
}

/// The text from the first of those tokens to the last.
pub(super) fn text_of<'a>(line: &'a str, tokens: &[Placed]) -> &'a str {
    let span = tokens.first().zip(tokens.last());
    span.map_or("", |(first, last)| &line[first.start as usize..last.end as usize])
}

/// Remembers a comment that runs over several lines.
#[derive(Debug, Default)]
pub(super) struct Tokenizer {
    comment_line: Option<u64>,
}

impl Tokenizer {
    pub(super) const fn is_in_comment(&self) -> bool {
        self.comment_line.is_some()
    }

    /// Ends a comment that was never closed.
    pub(super) fn abandon_comment(&mut self) -> Option<ReadError> {
        self.comment_line.take().map(|line| Reason::OpenComment.on(line))
    }

    /// The tokens of a line, and the fault of an earlier comment that turns out to be open.
    pub(super) fn split(&mut self, number: u64, line: &str) -> (Vec<Placed>, Option<ReadError>) {
        // A tag or another comment shows that a comment should have ended before it.
        let is_tag = || line.contains('"') && tag_length(line.trim_start()).is_some();
        let mut fault =
            if self.is_in_comment() && is_tag() { self.abandon_comment() } else { None };
        let (mut tokens, mut at) = (Vec::new(), 0);
        while let Some(c) = line[at..].chars().next() {
            let rest = &line[at..];
            let (token, length) = match c {
                '{' => {
                    fault = fault.or(self.abandon_comment());
                    self.comment_line = Some(number);
                    (None, 1)
                }
                _ if self.is_in_comment() => {
                    self.comment_line.take_if(|_| c == '}');
                    (None, c.len_utf8())
                }
                _ if is_line_comment(rest) => break,
                '[' => tag_length(rest).map_or((None, 1), |length| (Some(Token::Tag), length)),
                ']' | ')' => (Some(Token::ListEnd), 1),
                // Only a tuple's brackets are skipped: a side line must not pass for the game.
                '(' if rest[1..].starts_with(is_quote) => (None, 1),

                _ if is_separator(c) => (None, c.len_utf8()),
                _ => first_word(rest),
            };
            match (token, tokens.last_mut()) {
                (None, Some(Placed { token: Token::Number(number), .. }))
                    if rest.starts_with("..") || rest.starts_with('…') =>
                {
                    number.mark = Mark::Ellipsis;
                }
                (None, _) => {}
                (Some(token), _) => {
                    tokens.push(Placed { token, start: at as u32, end: (at + length) as u32 });
                }
            }
            at += length;
        }
        (tokens, fault)
    }
}

/// A spreadsheet's error in place of a cell starts with `#` too, but must not hide the rest of its row.
fn is_line_comment(text: &str) -> bool {
    const CELL_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!"];
    text.starts_with("//")
        || text.starts_with('#') && !CELL_ERRORS.iter().any(|e| text.starts_with(e))
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„')
}

fn is_separator(c: char) -> bool {
    const END_OF_DOS_FILE: char = '\u{1a}';
    matches!(c, ',' | ';' | '|' | '，' | '；' | '、' | '•' | '\u{feff}' | END_OF_DOS_FILE)
        || c.is_whitespace()
        || is_quote(c)
}

/// The word in the characters that it stands for.
pub(super) fn simplify(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { word.into() } else { word.chars().filter_map(plain).collect() }
}

/// The token at the start of the text, and its length. Dashes, dots and the like are no token.
fn first_word(text: &str) -> (Option<Token>, usize) {
    // The number of `1.e2` is a word of its own.
    if let Some((number, length)) = leading_number(text)
        && number.mark != Mark::Bare
        && text[length..].starts_with(char::is_alphabetic)
    {
        return (Some(Token::Number(number)), length);
    }
    let ends = |c| is_separator(c) || matches!(c, '{' | '[' | ']');
    let length = text.find(ends).unwrap_or(text.len());
    let word = simplify(&text[..length]);
    let token = if let Ok(spelled) = word.parse() {
        Some(Token::Move(spelled))
    } else if let Some(outcome) = Outcome::parse(word.trim_matches(['(', ')', '.'])) {
        Some(Token::Outcome(outcome))
    } else if let Some(number) = whole_number(&word) {
        Some(Token::Number(number))
    } else {
        word.contains(|c| !"-=_*~.…:>".contains(c)).then_some(Token::Word)
    };
    (token, length)
}

/// A word that is all a number, also as a spreadsheet may format it: `2.0`, `2E+00`.
fn whole_number(word: &str) -> Option<Number> {
    let (number, length) = leading_number(word)?;
    let is_formatted = word.contains('+') || !word.contains(char::is_alphabetic);
    match word.parse::<f64>() {
        _ if length == word.len() => Some(number),
        Ok(value) if is_formatted && value.fract() == 0.0 => {
            Some(Number { value: value as u32, mark: Mark::Bare })
        }
        _ => None,
    }
}

fn leading_number(text: &str) -> Option<(Number, usize)> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let value = text[..text.len() - after_digits.len()].parse().ok()?;
    let rest = after_digits.trim_start_matches(['.', '…', ')', ':']);
    let mark = match &after_digits[..after_digits.len() - rest.len()] {
        "" => Mark::Bare,
        marks if marks.contains("..") || marks.contains('…') => Mark::Ellipsis,
        _ => Mark::Dot,
    };
    Some((Number { value, mark }, text.len() - rest.len()))
}

/// Whether a word is a move or a slip of one: a letter or two, digits, and up to two letters more.
pub(super) fn looks_like_move(word: &str) -> bool {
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

/// The reason why a word is not a move.
pub(super) fn not_a_move(word: &str) -> Reason {
    let why = simplify(word).parse::<Spelled>().err().unwrap_or(ParseError::Shape);
    Reason::NotAMove(excerpt(word), why)
}

/// The name of the tag at the start of the text, and all that follows the name.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c| !is_name_char(c))?);
    let is_quoted = rest.trim_start().starts_with('"');
    let is_name = || name.len() > 1 && name.starts_with(char::is_alphabetic) && name != "pass";
    let is_tag = is_quoted || rest.starts_with(' ') && is_name() && !looks_like_move(name);
    (is_tag && !name.is_empty()).then_some((name, rest.trim_start()))
}

/// The length of the tag at the start of the text. One that is not closed takes all of it.
fn tag_length(text: &str) -> Option<usize> {
    let (_, rest) = tag_name(text)?;
    Some(text.len() - tag_body(rest).map_or(0, |(_, after)| after.len()))
}

/// A tag's value, and what follows its closing bracket.
fn tag_body(text: &str) -> Option<(String, &str)> {
    let Some(quoted) = text.strip_prefix('"') else {
        let (value, after) = text.split_once(']')?;
        return Some((value.trim().trim_matches(is_quote).to_owned(), after));
    };
    let (mut value, mut chars) = (String::new(), quoted.chars());
    loop {
        match (chars.next()?, chars.as_str()) {
            ('\\', rest) if rest.starts_with(['"', '\\']) => value.extend(chars.next()),
            ('"', rest) if rest.trim_start().starts_with(']') => {
                return Some((value, &rest.trim_start()[1..]));
            }
            (c, _) => value.push(c),
        }
    }
}

/// The name and value of a [`Token::Tag`].
pub(super) fn split_tag(text: &str) -> Result<(String, String), Reason> {
    let (name, rest) = tag_name(text).unwrap_or_default();
    let (value, _) = tag_body(rest).ok_or_else(|| Reason::OpenTag(excerpt(name)))?;
    Ok((tag_value(name), tag_value(&value)))
}
