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

#[derive(Debug)]
pub(super) enum PhraseKind {
    /// A tag, or a position on a line of its own.
    Tag(Result<Tag, Reason>),
    Title(Title),
    /// A line such as `Result: 1-0`, which may stand above its game or below it.
    ResultLine(Tag),
    /// A number that no move follows.
    Number(Token),
    /// Moves with their numbers, and any typos, all on one line.
    Run(Vec<Token>),
    Outcome(Outcome),
    /// A comment or a side line that no move comes before on its line.
    Annotation(Annotation),
}

/// Words that are not read as moves.
#[derive(Debug, Default)]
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

#[derive(Debug)]
pub(super) struct Phrases<R> {
    pub(super) lines: Lines<R>,
    pub(super) options: ReadOptions,
    queue: VecDeque<Phrase>,
    gap: bool,
}

impl<R: Read> Phrases<R> {
    pub(super) fn new(lines: Lines<R>, options: ReadOptions) -> Self {
        Self { lines, options, queue: VecDeque::new(), gap: false }
    }

    pub(super) fn next(&mut self) -> Option<Phrase> {
        self.peek(0)?;
        let phrase = self.queue.pop_front()?;
        // A number on a line of its own belongs to the next line's moves, if they have none.
        if let PhraseKind::Number(number) = &phrase.kind
            && self.peek(0).is_some()
            && let Phrase { kind: PhraseKind::Run(run), after_gap, .. } = &mut self.queue[0]
            && run[0].number().is_none()
        {
            run.insert(0, number.clone());
            *after_gap |= phrase.after_gap;
            return self.queue.pop_front();
        }
        Some(phrase)
    }

    /// The phrase that comes after that many others.
    pub(super) fn peek(&mut self, index: usize) -> Option<&Phrase> {
        while self.queue.len() <= index {
            let line = self.lines.next()?;
            self.read_line(line);
        }
        self.queue.get(index)
    }

    fn read_line(&mut self, Line { number, mut text, .. }: Line) {
        if let Some(position) = as_position(&text) {
            self.push(number, PhraseKind::Tag(Ok(Tag::new(number, "Position", &position))));
            if self.options.is_book {
                self.push(number, PhraseKind::Outcome(Outcome::Open));
            }
            return;
        }
        let Words { leading, tokens, .. } = Words::of_line(&mut text, number, &mut self.lines);
        self.gap |= tokens.is_empty() && !text.contains(char::is_alphanumeric);
        // A line that is all a comment may as well head the next game.
        let after_gap = self.gap || text.trim_start().starts_with(['#', '/', ';']);
        for kind in leading.into_iter().map(PhraseKind::Annotation) {
            self.queue.push_back(Phrase { line: number, after_gap, kind });
        }

        let mut rest = tokens.as_slice();
        // At the start of a line, `*` is a bullet and `X` a name, if more follows.
        if let [first, next, ..] = rest
            && let TokenKind::Outcome(outcome) = first.kind
        {
            if outcome == Outcome::Open {
                self.gap = true;
                if &text[first.span.clone()] == "*" {
                    rest = &rest[1..];
                }
            } else if outcome == Outcome::Resigned && next.word().is_some() {
                rest = &rest[self.read_words(&text, rest)..];
            }
        }
        while let Some(first) = rest.first() {
            let is_last = rest.get(1).is_none_or(Token::is_outcome);
            let mut used = 1;
            match &first.kind {
                TokenKind::ListEnd => self.gap = true,
                TokenKind::Outcome(outcome) => self.push(first.line, PhraseKind::Outcome(*outcome)),
                TokenKind::Tag(tag) => self.push(first.line, PhraseKind::Tag(*tag.clone())),
                TokenKind::Number(_) if is_last => {
                    self.push(first.line, PhraseKind::Number(first.clone()));
                }
                _ => used = self.read_words(&text, rest),
            }
            rest = &rest[used..];
        }
    }

    /// Reads a title, a run of moves or both, and says how many tokens that took.
    fn read_words(&mut self, text: &str, tokens: &[Token]) -> usize {
        let line = tokens[0].line;
        let (title, rest) = tokens.split_at(title_length(text, tokens, self.options));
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
