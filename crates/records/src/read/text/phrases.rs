//! Lines to phrases: tags, titles, runs of moves and results.

use std::collections::VecDeque;
use std::io::Read;

use super::titles::{is_remark, leading_move, title_length};
use crate::outcome::Outcome;
use crate::read::ReadOptions;
use crate::read::error::Reason;
use crate::read::game::{Annotation, Number, Tag, Token, TokenKind, Words, as_position};
use crate::read::lines::{Line, Lines};
use crate::record::tag_value;

/// A lone number from this one up is a title, and does not number a move.
const FIRST_YEAR: u32 = 1900;

#[derive(Debug)]
pub(super) enum PhraseKind {
    /// A tag, or a position on a line of its own.
    Tag(Result<Tag, Reason>),
    Title(Title),
    /// A line such as `Result: 1-0`, which may stand above its game or below it.
    ResultLine(Tag),
    /// Moves with their numbers, and any typos, all on one line.
    Run(Vec<Token>),
    Outcome(Outcome),
    /// A comment or a side line that no move comes before on its line.
    Annotation(Annotation),
}

/// Words that are not read as moves.
#[derive(Debug)]
pub(super) struct Title {
    pub(super) text: String,
    /// The number that the words start with.
    pub(super) number: Option<Number>,
    /// A move among them that stands where a line's first would.
    pub(super) leading_move: Option<Token>,
    /// Whether they are too many to be a mistyped move.
    pub(super) is_remark: bool,
}

#[derive(Debug)]
pub(super) struct Phrase {
    pub(super) line: u64,
    /// Whether an empty line, a rule or the end of a list comes before it.
    pub(super) after_gap: bool,
    pub(super) kind: PhraseKind,
}

#[derive(Debug, Default)]
pub(super) struct Phrases {
    queue: VecDeque<Phrase>,
    gap: bool,
}

impl Phrases {
    pub(super) fn next(
        &mut self,
        lines: &mut Lines<dyn Read + '_>,
        options: ReadOptions,
    ) -> Option<Phrase> {
        while self.queue.is_empty() {
            self.read_line(lines.next()?, lines, options);
        }
        self.queue.pop_front()
    }

    fn read_line(&mut self, line: Line, lines: &mut Lines<dyn Read + '_>, options: ReadOptions) {
        let Line { number, mut text, .. } = line;
        if let Some(position) = as_position(&text) {
            self.push(number, PhraseKind::Tag(Ok(Tag::new(number, "Position", &position))));
            if options.is_book {
                self.push(number, PhraseKind::Outcome(Outcome::Open));
            }
            return;
        }
        let Words { leading, tokens, .. } = Words::of_line(&mut text, number, lines);
        self.gap |= tokens.is_empty() && !text.contains(char::is_alphanumeric);
        // A line that is all a comment may as well head the next game.
        let after_gap = self.gap || text.trim_start().starts_with(['#', '/', ';']);
        for kind in leading.into_iter().map(PhraseKind::Annotation) {
            self.queue.push_back(Phrase { line: number, after_gap, kind });
        }

        let mut rest = tokens.as_slice();
        // At the start of a line, `X` is a name if words follow.
        if let [Token { kind: TokenKind::Outcome(Outcome::Resigned), .. }, next, ..] = rest
            && next.word().is_some()
        {
            rest = &rest[self.read_words(&text, rest, options)..];
        }
        while let Some(first) = rest.first() {
            let is_last = rest.get(1).is_none_or(Token::is_outcome);
            let mut used = 1;
            match &first.kind {
                TokenKind::ListEnd => self.gap = true,
                TokenKind::Outcome(outcome) => self.push(first.line, PhraseKind::Outcome(*outcome)),
                TokenKind::Tag(tag) => self.push(first.line, PhraseKind::Tag(*tag.clone())),
                TokenKind::Number(Number { value: ..FIRST_YEAR, .. }) if is_last => {
                    self.push(first.line, PhraseKind::Run(vec![first.clone()]));
                }
                _ => used = self.read_words(&text, rest, options),
            }
            rest = &rest[used..];
        }
    }

    /// Reads a title, a run of moves or both, and says how many tokens that took.
    fn read_words(&mut self, text: &str, tokens: &[Token], options: ReadOptions) -> usize {
        let line = tokens[0].line;
        let (title, rest) = tokens.split_at(title_length(text, tokens, options));
        let run = &rest[..run_length(rest)];
        if let Some((first, last)) = title.first().zip(title.last()) {
            let is_label = run.iter().any(Token::is_move);
            let name = text[first.span.clone()].trim_end_matches(':');
            let is_result =
                title.len() == 2 && name.eq_ignore_ascii_case("result") && last.is_outcome();
            if !is_result {
                let words = &text[first.span.start..last.span.end];
                let title = Title {
                    text: tag_value(words.trim_end_matches([':', '='])),
                    number: first.number(),
                    leading_move: leading_move(text, title).cloned(),
                    is_remark: !is_label && is_remark(title),
                };
                self.push(line, PhraseKind::Title(title));
            }
            if is_result
                || is_label && matches!(last.kind, TokenKind::Outcome(Outcome::Score { .. }))
            {
                self.push(
                    line,
                    PhraseKind::ResultLine(Tag::new(line, "Result", &text[last.span.clone()])),
                );
            }
        }
        if !run.is_empty() {
            self.push(line, PhraseKind::Run(run.to_vec()));
        }
        title.len() + run.len()
    }

    fn push(&mut self, line: u64, kind: PhraseKind) {
        let after_gap = std::mem::take(&mut self.gap);
        self.queue.push_back(Phrase { line, after_gap, kind });
    }
}

/// How many tokens come before a result, a tag, the end of a list or a new first round.
fn run_length(tokens: &[Token]) -> usize {
    let mut moves = 0;
    for (index, token) in tokens.iter().enumerate() {
        let is_before_move = tokens.get(index + 1).is_some_and(Token::is_move);
        match token.kind {
            TokenKind::Outcome(_) | TokenKind::Tag(_) | TokenKind::ListEnd => return index,
            TokenKind::Number(Number { value: 1, .. }) if moves > 1 && is_before_move => {
                return index;
            }
            TokenKind::Move(_) => moves += 1,
            _ => {}
        }
    }
    tokens.len()
}
