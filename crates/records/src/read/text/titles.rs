//! Tells titles, labels and remarks from moves.

use crate::outcome::Outcome;
use crate::read::ReadOptions;
use crate::read::game::{Header, MIN_WORD_CHARS, Token, TokenKind};
use crate::spelling::looks_like_move;

/// Only so many tokens are looked at, since one line may hold thousands of games.
const MAX_TITLE_TOKENS: usize = 500;

/// How many of a line's first tokens are words rather than moves: all for a title or a remark, some
/// for a label. In doubt none are, since an error is better than a lost move.
pub(super) fn title_length(text: &str, tokens: &[Token], options: ReadOptions) -> usize {
    let ends_words = |token: &&Token| {
        matches!(token.kind, TokenKind::Tag(_) | TokenKind::ListEnd | TokenKind::Unclosed(_))
    };
    let length =
        tokens.iter().take(MAX_TITLE_TOKENS).take_while(|token| !ends_words(token)).count();
    let tokens = &tokens[..length];
    let numbers = leading_numbers(tokens);
    let words = tokens.iter().filter(|token| token.is_plain_word()).count();
    let moves = tokens.iter().filter(|token| token.is_move() || token.is_typo()).count();
    let starts_like_move = tokens.get(numbers).is_some_and(|it| it.is_move() || it.is_typo());
    if starts_like_move && (words == 0 || is_number_one(&tokens[0])) {
        return 0;
    }
    let Some(first) = tokens.iter().position(Token::is_move) else { return tokens.len() };

    let has_lead_in = leading_move(text, tokens).is_some();
    let later_words = tokens[first..].iter().filter(|token| token.is_plain_word()).count();
    let is_game = || {
        has_lead_in && !tokens.get(first + 1).is_some_and(Token::is_plain_word)
            || later_words < moves && Header::default().reach(&tokens[first..], options) >= 2
            || has_lead_in && hides_game(tokens, options)
    };
    // One odd word and a move are a round with a typo in it.
    let is_round = first == numbers + 1 && (numbers > 0 || moves == 1);
    if words > moves && !is_game() {
        tokens.len()
    } else if first == numbers || is_round && !has_lead_in {
        0
    } else if has_lead_in {
        first
            - usize::from(is_number_one(&tokens[first - 1]) && !has_colon(text, &tokens[first - 1]))
    } else {
        first - usize::from(tokens[first - 1].word().is_some_and(may_be_first_move))
    }
}

/// A line's first move, if it stands where that of a game would: before all words, after a colon, or
/// after the number 1.
pub(super) fn leading_move<'a>(text: &str, tokens: &'a [Token]) -> Option<&'a Token> {
    let first = tokens.iter().position(Token::is_move)?;
    let before = &tokens[first.saturating_sub(1)];
    (first == leading_numbers(tokens) || has_colon(text, before) || is_number_one(before))
        .then(|| &tokens[first])
}

/// Whether a title is a remark of several words, or a link, and so cannot be a mistyped move.
pub(super) fn is_remark(title: &[Token]) -> bool {
    let words = title.iter().skip_while(|token| token.number().is_some());
    let is_score = |token: &&Token| {
        matches!(token.kind, TokenKind::Outcome(Outcome::Open | Outcome::Score { .. }))
    };
    words.filter(|token| !is_score(token)).count() > 1
        || title.iter().filter_map(Token::word).any(|word| word.contains("://"))
}

/// Whether the moves among the words are a game of more than a round.
fn hides_game(tokens: &[Token], options: ReadOptions) -> bool {
    let moves: Vec<_> = tokens.iter().filter(|token| token.is_move()).cloned().collect();
    moves.len() > options.players() && Header::default().reach(&moves, options) == moves.len()
}

fn leading_numbers(tokens: &[Token]) -> usize {
    tokens.iter().take_while(|token| token.number().is_some()).count()
}

fn is_number_one(token: &Token) -> bool {
    token.number().is_some_and(|number| number.value == 1)
}

fn has_colon(text: &str, token: &Token) -> bool {
    text[token.span.clone()].ends_with([':', '='])
}

/// Whether a label's last word may rather be the first move: mistyped, or stuck to something else.
fn may_be_first_move(word: &str) -> bool {
    let last_part = word.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(word);
    word.len() < MIN_WORD_CHARS && !word.starts_with('#')
        || looks_like_move(word)
        || looks_like_move(last_part)
}
