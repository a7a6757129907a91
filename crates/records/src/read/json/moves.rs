//! The moves that a JSON string or list holds.

use super::value::Value;
use crate::read::ReadOptions;
use crate::read::fields::Role;
use crate::read::game::{Header, Token, Trial, Words, as_position};
use crate::read::limits::MAX_GAME_BYTES;

/// The fields that hold the move in a list of objects, one for each ply.
const MOVE_FIELDS: [&str; 5] = ["move", "notation", "algebraic", "san", "action"];

/// The words of a string or a list, if it is shaped like one game. Whether they are moves is for
/// the caller to ask. The role is that of the value's field.
pub(super) fn words_of(value: Value<'_>, role: Role, options: ReadOptions) -> Option<Words> {
    let mut words = Words::default();
    if value.text.len() > MAX_GAME_BYTES {
        return None;
    }
    if value.is_string() {
        let text = value.as_text();
        if as_position(&text).is_none() {
            words.add(&text, value.line);
        }
        return Some(words);
    }
    if !value.is_list() {
        return None;
    }

    let most_in_round = if role == Role::Game { 4 } else { options.players() };
    let mut sizes = Vec::new();
    let mut has_rounds = false;
    let mut first_null = None;
    for item in value.children() {
        let before = words.tokens.len();
        add_item(&mut words, item, &mut first_null)?;
        let added = &words.tokens[before..];
        let moves = added.iter().filter(|token| token.is_move()).count();
        if moves > most_in_round {
            return None;
        }
        has_rounds |= item.is_list() || moves > 1;
        let size = moves + added.iter().filter_map(Token::word).count();
        if moves > 0 {
            sizes.push(size);
        }
    }
    // Only the last round may be short.
    if let [first, full @ .., last] = &sizes[..]
        && has_rounds
        && (full.iter().any(|size| size != first) || last > first)
    {
        return None;
    }
    if has_rounds && !is_one_game(value, &words, role, options) {
        return None;
    }
    Some(words)
}

/// Adds an item of a list: a move, a round, or an object with a move. Gives none for anything else.
fn add_item<'a>(
    words: &mut Words,
    item: Value<'a>,
    first_null: &mut Option<Value<'a>>,
) -> Option<()> {
    if item.is_list() {
        for inner in item.children() {
            if inner.is_list() {
                return None;
            }
            add_item(words, inner, first_null)?;
        }
    } else if item.is_object() {
        let field = |name: &str| {
            item.fields().find(|(key, value)| key.eq_ignore_ascii_case(name) && value.is_string())
        };
        let (_, text) = MOVE_FIELDS.into_iter().find_map(field)?;
        let mv = Words::of(&text.as_text(), text.line);
        if mv.tokens.len() > 1 {
            return None;
        }
        add_item(words, text, first_null)?;
    } else if item.is_null() {
        first_null.get_or_insert(item);
    } else {
        // Nulls may fill up the last round, but anywhere else a move is missing.
        if let Some(null) = first_null.take() {
            words.add(null.text, null.line);
        }
        let text = item.as_text();
        if as_position(&text).is_some() {
            return None;
        }
        words.add_cell(&text, item.line);
    }
    Some(())
}

/// Whether a list of short lists is one game in rounds, rather than a game in each.
fn is_one_game(list: Value<'_>, words: &Words, role: Role, options: ReadOptions) -> bool {
    let is_legal = |words: &Words| {
        Trial::from_start(&Header::default(), options).after(&words.tokens).is_legal()
    };
    let words_of_item = |item: Value<'_>| {
        let mut words = Words::default();
        add_item(&mut words, item, &mut None);
        words
    };
    let is_game = |item: Value<'_>| is_legal(&words_of_item(item));
    if options.is_book {
        role == Role::Game && !list.children().all(is_game)
    } else {
        let opens_game = |item| Trial::opens_game(&words_of_item(item).tokens, options);
        is_legal(words) || !list.children().skip(1).any(opens_game) && !list.children().all(is_game)
    }
}
