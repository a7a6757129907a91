//! Splits a text into tokens, and gives each move its signs, comments and side lines.

use std::io::Read;
use std::ops::Range;

use super::brackets::{Bracket, Closing, join_lines};
use super::link;
use super::numbering::Mark;
use super::tag::{LINE_ENDS, is_quote, read_tag};
use super::tokens::{
    Annotation, MIN_WORD_CHARS, Token, TokenKind, first_word, is_separator, starts_annotation,
};
use crate::read::error::Reason;
use crate::read::lines::{Lines, line_breaks};
use crate::sign::{is_suffix, sign_at};
use crate::{Link, LinkError};

/// The tokens of a text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    /// The comments and side lines before the first move.
    pub(crate) leading: Vec<Annotation>,
    pub(crate) tokens: Vec<Token>,
    /// Whether a semicolon has started a remark.
    pub(crate) has_remark: bool,
    has_link: bool,
    last_move: Option<usize>,
}

impl Words {
    /// The tokens of a text that starts on that line.
    pub(crate) fn of(text: &str, line: u64) -> Self {
        let mut words = Self::default();
        words.add(text, line);
        words
    }

    /// The tokens of a line. The lines over which its comments and side lines run are added to it.
    pub(crate) fn of_line(
        text: &mut String,
        mut line: u64,
        lines: &mut Lines<dyn Read + '_>,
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
    pub(crate) fn add(&mut self, text: &str, mut line: u64) {
        let mut at = 0;
        while at < text.len() {
            let length = self.add_next(text, at, line);
            line += line_breaks(&text[at..at + length]);
            at += length;
        }
    }

    /// Adds the tokens of a table's cell or of a list's item, where `#` starts no comment.
    pub(crate) fn add_cell(&mut self, text: &str, line: u64) {
        if text.trim_start().starts_with('#') {
            self.push(TokenKind::Word(text.trim().to_owned()), line, 0..text.len());
        } else {
            self.add(text, line);
        }
    }

    pub(crate) fn move_count(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_move()).count()
    }

    /// Whether this is a list of moves, if perhaps with typos: at least half of its words are moves.
    pub(crate) fn are_moves(&self) -> bool {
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
        if let Some(TokenKind::Word(word)) = &kind
            && let Some(link) = Link::find(word)
        {
            for kind in self.link_tokens(word, link, line) {
                self.push(kind, line, at..at + length);
            }
        } else if let Some(kind) = kind {
            self.push(kind, line, at..at + length);
        } else if let Some(Token { kind: TokenKind::Number(number), .. }) = self.tokens.last_mut()
            && (rest.starts_with("..") || first == '…')
        {
            number.mark = Mark::Ellipsis;
        }
        length
    }

    /// A link is a whole game, unless it may be moves of this one that are written together.
    fn link_tokens(
        &mut self,
        word: &str,
        link: Result<Link, LinkError>,
        line: u64,
    ) -> Vec<TokenKind> {
        let is_bare = word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let follows_move = self.tokens.last().is_some_and(Token::is_move);
        match link {
            Ok(link) if is_bare && (follows_move || link::may_be_round(&link)) => {
                link::moves_of(&link).collect()
            }
            Err(_) if is_bare && follows_move => vec![TokenKind::Word(word.to_owned())],
            _ if std::mem::replace(&mut self.has_link, true) => {
                link::tokens_of(Err(Reason::SecondLink), line)
            }
            _ => link::tokens_of(link.map_err(Reason::BadLink), line),
        }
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
