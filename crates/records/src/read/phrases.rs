//! Lines to phrases: tags, titles, runs of moves and results.

use std::collections::VecDeque;
use std::io::Read;

use super::error::{ReadError, Reason};
use super::lines::Lines;
use super::tokens::{
    Number, Placed, Token, Tokenizer, looks_like_move, not_a_move, simplify, split_tag, text_of,
};
use crate::outcome::Outcome;
use crate::record::tag_value;
use crate::spelling::Spelled;

/// Moves and their numbers, all on one line.
#[derive(Debug, Default)]
pub(super) struct Run {
    pub(super) moves: Vec<Spelled>,
    /// Each number, after how many of the moves it stands.
    pub(super) numbers: Vec<(usize, Number)>,
    /// The word that follows the moves and is not one.
    pub(super) typo: Option<Reason>,
}

#[derive(Debug)]
pub(super) enum Content {
    Tag(String, String),
    /// A position on a line of its own.
    Position(String),
    /// Words, and the number that they start with.
    Title(String, Option<Number>),
    /// A number that no move follows.
    Number(Number),
    Run(Run),
    Outcome(Outcome),
    /// A tag that cannot be read.
    BadTag(Reason),
    /// Text that is lost to the game around it.
    Fault(ReadError),
}

#[derive(Debug)]
pub(super) struct Phrase {
    pub(super) line: u64,
    /// Whether an empty line, a rule or the end of a list comes before it.
    pub(super) after_gap: bool,
    pub(super) content: Content,
}

#[derive(Debug)]
pub(super) struct Phrases<R> {
    lines: Option<Lines<R>>,
    tokenizer: Tokenizer,
    queue: VecDeque<Phrase>,
    line: u64,
    gap: bool,
    /// A number on a line of its own, which belongs to the next line's moves if they have none.
    lone_number: Option<Phrase>,
}

impl<R: Read> Phrases<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            lines: Some(Lines::new(source)),
            tokenizer: Tokenizer::default(),
            queue: VecDeque::new(),
            line: 0,
            gap: false,
            lone_number: None,
        }
    }

    pub(super) fn next(&mut self) -> Option<Phrase> {
        self.peek(0)?;
        self.queue.pop_front()
    }

    /// The phrase that comes after that many others.
    pub(super) fn peek(&mut self, index: usize) -> Option<&Phrase> {
        while self.queue.len() <= index {
            let fault = match self.lines.as_mut()?.next() {
                Ok(Some((number, line))) => {
                    self.read_line(number, &line);
                    continue;
                }
                Ok(None) => self.tokenizer.abandon_comment(),
                Err(error) => Some(error),
            };
            self.lines = None;
            self.queue.extend(self.lone_number.take());
            if let Some(error) = fault {
                self.push(Content::Fault(error));
            }
        }
        self.queue.get(index)
    }

    fn read_line(&mut self, number: u64, line: &str) {
        self.line = number;
        let in_comment = self.tokenizer.is_in_comment();
        if let Some(position) = as_position(line).filter(|_| !in_comment) {
            return self.push(Content::Position(position));
        }
        let (tokens, fault) = self.tokenizer.split(number, line);
        if let Some(error) = fault {
            self.push(Content::Fault(error));
        }
        self.gap |= tokens.is_empty() && !in_comment && !line.contains(char::is_alphanumeric);

        let mut rest = tokens.as_slice();
        // At the start of a line, `*` is a bullet and `X` a name, if more follows.
        match rest {
            [first, _, ..] if first.token == Token::Outcome(Outcome::Open) => {
                self.gap = true;
                rest = &rest[usize::from(text_of(line, &rest[..1]) == "*")..];
            }
            [first, second, ..]
                if (first.token, second.token)
                    == (Token::Outcome(Outcome::Resigned), Token::Word) =>
            {
                rest = &rest[self.read_words(line, rest)..];
            }
            _ => {}
        }
        while let Some(first) = rest.first() {
            let mut used = 1;
            match first.token {
                Token::ListEnd => self.gap = true,
                Token::Outcome(outcome) => self.push(Content::Outcome(outcome)),
                Token::Tag => self.push(match split_tag(text_of(line, &rest[..1])) {
                    Ok((name, value)) => Content::Tag(name, value),
                    Err(reason) => Content::BadTag(reason),
                }),
                _ => used = self.read_words(line, rest),
            }
            rest = &rest[used..];
        }
    }

    /// Reads a title, a run of moves or both, and says how many tokens that took.
    fn read_words(&mut self, line: &str, tokens: &[Placed]) -> usize {
        let number = |placed: &Placed| match placed.token {
            Token::Number(number) => Some(number),
            _ => None,
        };
        let leading = number(&tokens[0]);
        if let Some(number) = leading
            && tokens.get(1).is_none_or(|next| matches!(next.token, Token::Outcome(_)))
        {
            self.push(Content::Number(number));
            self.lone_number = self.queue.pop_back();
            return 1;
        }
        let start = title_length(line, tokens);
        if start > 0 {
            let title = text_of(line, &tokens[..start]).trim_end_matches(':');
            self.push(Content::Title(tag_value(title), leading));
        }
        let (run, length) = read_run(line, &tokens[start..]);
        if length > 0 {
            self.push(Content::Run(run));
        }
        start + length
    }

    fn push(&mut self, mut content: Content) {
        match (self.lone_number.take(), &mut content) {
            (
                Some(Phrase { content: Content::Number(number), after_gap, .. }),
                Content::Run(run),
            ) if run.numbers.first().is_none_or(|&(after, _)| after > 0) => {
                run.numbers.insert(0, (0, number));
                self.gap |= after_gap;
            }
            (lone, _) => self.queue.extend(lone),
        }
        let after_gap = std::mem::take(&mut self.gap);
        self.queue.push_back(Phrase { line: self.line, after_gap, content });
    }
}

/// The line as a position, if it is shaped like one: short names and numbers between slashes.
fn as_position(line: &str) -> Option<String> {
    let text = line.split(['#', '{']).next().filter(|text| text.matches('/').count() >= 3)?;
    let text = simplify(text).to_lowercase().replace([',', ';', '"', '\''], " ");
    let is_name =
        |word: &str| !word.as_bytes().windows(3).any(|w| w.iter().all(u8::is_ascii_lowercase));
    let has_shape = text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || c == '/');
    let has_square = text.split(['/', ' ']).any(looks_like_move);
    (has_shape && has_square && is_name(&text)).then(|| tag_value(&text))
}

/// How many of the tokens are a title. In doubt none are: an error is better than a lost move.
fn title_length(line: &str, tokens: &[Placed]) -> usize {
    // One line may hold thousands of games, and each comes here.
    let tokens = &tokens[..tokens.len().min(500)];
    let is_move = |placed: &&Placed| matches!(placed.token, Token::Move(_));
    let word = |index: usize| text_of(line, &tokens[index..=index]);
    let numbers =
        tokens.iter().take_while(|placed| matches!(placed.token, Token::Number(_))).count();
    if numbers < tokens.len() && (is_move(&&tokens[numbers]) || looks_like_move(word(numbers))) {
        return 0;
    }
    let end = tokens.iter().position(|placed| matches!(placed.token, Token::Tag | Token::ListEnd));
    let tokens = &tokens[..end.unwrap_or(tokens.len())];
    let Some(first) = tokens.iter().position(|placed| is_move(&placed)) else {
        return tokens.len();
    };
    let moves = tokens.iter().filter(is_move).count();
    let words = tokens[first..].iter().filter(|placed| placed.token == Token::Word).count();
    let before = first - 1;
    let is_led_in = word(before).ends_with(':')
        || matches!(tokens[before].token, Token::Number(Number { value: 1, .. }));
    let opens_game = is_led_in && tokens.get(first + 1).is_some_and(|next| is_move(&next));
    match tokens[before].token {
        _ if words >= moves && numbers == 0 && !opens_game => tokens.len(),
        Token::Number(Number { value: 1, .. }) if !word(before).ends_with(':') => before,
        _ if word(before).ends_with(':') => first,
        // One odd word and a move are a round with a slip in it.
        _ if before == numbers && (numbers > 0 || moves == 1) => 0,
        _ if moves == 1 => tokens.len(),
        Token::Word if word(before).len() <= 2 || looks_like_move(word(before)) => before,
        _ => first,
    }
}

/// The moves up to a result, a tag, the end of a list or a new first round, and their tokens' count.
fn read_run(line: &str, tokens: &[Placed]) -> (Run, usize) {
    let mut run = Run::default();
    for (index, placed) in tokens.iter().enumerate() {
        let is_before_move =
            || tokens.get(index + 1).is_some_and(|next| matches!(next.token, Token::Move(_)));
        match placed.token {
            Token::Outcome(_) | Token::Tag | Token::ListEnd => return (run, index),
            Token::Number(Number { value: 1, .. }) if run.moves.len() > 1 && is_before_move() => {
                return (run, index);
            }
            _ if run.typo.is_some() => {}
            Token::Move(spelled) => run.moves.push(spelled),
            Token::Number(number) => run.numbers.push((run.moves.len(), number)),
            Token::Word => run.typo = Some(not_a_move(text_of(line, &tokens[index..=index]))),
        }
    }
    (run, tokens.len())
}
