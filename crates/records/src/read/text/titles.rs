//! Tells titles, labels and remarks from moves.

use crate::outcome::Outcome;
use crate::read::ReadOptions;
use crate::read::game::{Header, Token, TokenKind, Trial};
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
    let numbers = tokens.iter().take_while(|token| token.number().is_some()).count();
    let starts_with_typo = tokens.get(numbers).is_some_and(is_typo);
    let words = tokens.iter().filter(|token| is_plain_word(token)).count();
    let Some(first) = tokens.iter().position(Token::is_move) else {
        return if starts_with_typo && words == 0 { 0 } else { tokens.len() };
    };

    let before = &tokens[first.saturating_sub(1)];
    let has_colon = text[before.span.clone()].ends_with([':', '=']);
    let has_number_one = before.number().is_some_and(|number| number.value == 1);
    let has_lead_in = first == numbers || has_colon || has_number_one;
    let moves = tokens.iter().filter(|token| token.is_move() || is_typo(token)).count();
    let later_words = tokens[first..].iter().filter(|token| is_plain_word(token)).count();
    let start = || Trial::from_start(&Header::default(), options);
    let is_game = || {
        has_lead_in && !tokens.get(first + 1).is_some_and(is_plain_word)
            || later_words < moves && start().after(&tokens[first..]).plies >= 2
    };
    // A title may have a name such as `B1` in it, where a game would be all in one case.
    let is_name = tokens.iter().filter(|token| token.is_move()).count() == 1
        && !is_game()
        && text[tokens[first].span.clone()].starts_with(char::is_uppercase)
        && tokens
            .iter()
            .filter_map(Token::word)
            .any(|word| word.matches(char::is_lowercase).count() > 3);
    if words > moves && !is_game() || is_name && numbers == 0 && words > 0 {
        tokens.len()
    } else if first == numbers || starts_with_typo && !has_lead_in && words == 0 {
        0
    } else if has_colon {
        first
    } else if has_number_one {
        first - 1
    } else if first == numbers + 1 && (numbers > 0 || moves == 1) {
        // One odd word and a move are a round with a typo in it.
        0
    } else if moves == 1 {
        tokens.len()
    } else {
        first - usize::from(before.word().is_some_and(may_be_first_move))
    }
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

fn is_typo(token: &Token) -> bool {
    token.word().is_some_and(looks_like_move)
}

fn is_plain_word(token: &Token) -> bool {
    token.word().is_some() && !is_typo(token)
}

/// Whether a label's last word may rather be the first move: mistyped, or stuck to something else.
fn may_be_first_move(word: &str) -> bool {
    let last_part = word.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(word);
    word.len() <= 2 && !word.starts_with('#') || looks_like_move(word) || looks_like_move(last_part)
}
