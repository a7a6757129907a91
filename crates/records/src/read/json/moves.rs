//! The moves that a JSON string or list holds.

use super::value::Value;
use crate::read::ReadOptions;
use crate::read::fields::Role;
use crate::read::game::{Header, Token, Words, as_position};
use crate::read::limits::MAX_GAME_BYTES;

/// The fields that hold the move in a list of objects, one for each ply.
const MOVE_FIELDS: [&str; 3] = ["move", "notation", "action"];

/// The words of a string or a list, if it is shaped like one game. Whether they are moves is for
/// the caller to ask. The role is that of the value's field.
pub(super) fn words_of(value: Value<'_>, role: Role, options: ReadOptions) -> Option<Words> {
    if value.text.len() > MAX_GAME_BYTES || !value.is_string() && !value.is_list() {
        return None;
    }
    if value.is_string() {
        let text = value.as_text();
        return Some(Words::of(if as_position(&text).is_some() { "" } else { &text }, value.line));
    }

    let players = if role == Role::Game { 4 } else { options.players() };
    let is_legal = |tokens: &[Token]| Header::default().reach(tokens, options) == tokens.len();
    let mut words = Words::default();
    let mut items = Vec::new();
    for item in value.children() {
        let before = words.tokens.len();
        add_item(&mut words, item)?;
        let added = &words.tokens[before..];
        let moves = added.iter().filter(|token| token.is_move() || token.is_typo()).count();
        if moves > players || added.iter().any(Token::is_tag) {
            return None;
        }
        if item.is_list() || moves > 1 {
            items.push((moves, is_legal(added)));
        }
    }
    // Nulls may fill up the last round, but anywhere else a move is missing.
    while words.tokens.pop_if(|token| token.word() == Some("null")).is_some() {}

    // Short lists are rounds, unless each is a game and the whole is none.
    let Some(((last, _), earlier)) = items.split_last() else { return Some(words) };
    let are_even = earlier.iter().all(|(moves, _)| *moves == items[0].0 && moves >= last);
    let are_openings = options.is_book && role != Role::Game;
    let are_games =
        items.iter().all(|(_, is_game)| *is_game) && (options.is_book || !is_legal(&words.tokens));
    (are_even && !are_openings && !are_games).then_some(words)
}

/// Adds an item of a list: a move, a round, or an object with a move. Gives none for anything else.
fn add_item(words: &mut Words, item: Value<'_>) -> Option<()> {
    if item.is_list() {
        item.children()
            .try_for_each(|inner| if inner.is_list() { None } else { add_item(words, inner) })
    } else if item.is_object() {
        let field = |name: &str| {
            item.fields().find(|(key, value)| key.eq_ignore_ascii_case(name) && value.is_string())
        };
        let (_, text) = MOVE_FIELDS.into_iter().find_map(field)?;
        let is_one_word = Words::of(&text.as_text(), text.line).tokens.len() <= 1;
        if is_one_word { add_item(words, text) } else { None }
    } else {
        let text = item.as_text();
        as_position(&text).is_none().then(|| words.add_cell(&text, item.line))
    }
}
