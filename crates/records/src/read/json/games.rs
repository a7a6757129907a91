//! Tells a JSON value that is a game from one that has games inside.

use super::moves::words_of;
use super::value::{Children, ResumePoint, Value};
use crate::Record;
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::read::fields::{Candidate, Fields, Role};
use crate::read::game::{Number, Tag, Words, as_position};
use crate::read::limits::{MAX_GAME_BYTES, MAX_JSON_DEPTH};

/// How many of a container's children are looked at to see what it holds.
const SEARCHED_CHILDREN: usize = 1000;

/// How many scalar fields an object hands down to the games within it.
const INHERITED_FIELDS: usize = 16;

#[expect(clippy::large_enum_variant, reason = "it is returned, never stored")]
pub(super) enum Found {
    Game(Result<Record, ReadError>),
    Games(Container),
}

/// A list or an object whose children are being read as games.
#[derive(Debug)]
pub(super) struct Container {
    rest: ResumePoint,
    /// For an object, the role that a field must show to be read. Its other fields are no games.
    wanted: Option<Role>,
    /// The scalar fields of the objects around the games, such as the board's size.
    pub(super) inherited: Vec<Tag>,
}

impl Container {
    fn new(value: Value<'_>, wanted: Option<Role>, inherited: Vec<Tag>) -> Self {
        Self { rest: value.children().resume_point(), wanted, inherited }
    }

    /// The next item of a list, or the next field of an object that holds games.
    pub(super) fn next_child<'a>(
        &mut self,
        document: &'a str,
        options: ReadOptions,
    ) -> Option<Value<'a>> {
        let mut children = Children::resume(document, &self.rest);
        let mut child = children.next()?;
        while self.wanted.is_some() {
            let role = Role::of(&child.as_text());
            child = children.next()?;
            let is_scalar = !child.is_container() && role == Role::Game;
            if !is_scalar && best_role(role, child, MAX_JSON_DEPTH, options) >= self.wanted {
                break;
            }
            child = children.next()?;
        }
        self.rest = children.resume_point();
        Some(child)
    }
}

/// Reads a value that should be a game, or have games in it.
pub(super) fn visit(value: Value<'_>, inherited: &[Tag], options: ReadOptions) -> Found {
    if value.is_object() {
        return visit_object(value, inherited, options);
    }
    let mut fields = Fields { line: value.line, scalars: inherited.to_vec(), ..Fields::default() };
    let first_item = if value.is_list() { value.children().next() } else { None };
    let is_empty_list = value.is_list() && first_item.is_none();
    match words_of(value, Role::Unknown, options) {
        Some(words) if !is_empty_list => match as_position(&value.as_text()) {
            Some(position) => fields.scalars.push(Tag::new(value.line, "position", &position)),
            None => add_words(&mut fields, "", Role::Game, value, words),
        },
        _ if value.text.len() > MAX_GAME_BYTES && first_item.is_some_and(is_one_move) => {
            return Found::Game(Err(Reason::LargeGame.on_line(value.line)));
        }
        _ if value.is_list() => return Found::Games(Container::new(value, None, fields.scalars)),
        _ => {}
    }
    Found::Game(fields.read(options))
}

fn visit_object(object: Value<'_>, inherited: &[Tag], options: ReadOptions) -> Found {
    let is_large = object.text.len() > MAX_GAME_BYTES;
    let mut fields = Fields { line: object.line, ..Fields::default() };
    let mut containers = Vec::new();
    let mut other_list = None;
    let mut count = 0;
    for (name, value) in object.fields().take(SEARCHED_CHILDREN) {
        count += 1;
        if !value.is_container() && !value.is_null() && value.text != "\"\"" {
            fields.scalars.push(Tag::new(value.line, &name, &value.as_text()));
        }
        if !value.is_container() && !value.is_string() {
            continue;
        }
        let role = Role::of(&name);
        let is_wanted = role != Role::Unrelated && value.offset - object.offset <= MAX_GAME_BYTES;
        let words = if is_wanted { words_of(value, role, options) } else { None };
        match words {
            Some(words) if role == Role::Unknown && value.is_list() && !words.are_moves() => {
                other_list = Some(value);
            }
            Some(words) => add_words(&mut fields, &name, role, value, words),
            None => containers.push((role, value)),
        }
    }
    let is_new = |tag: &&Tag| fields.scalars.iter().all(|own| own.name != tag.name);
    let handed_down: Vec<_> = inherited.iter().filter(is_new).cloned().collect();
    fields.scalars.extend(handed_down);

    // Games may be keyed under their numbers, and a book's openings under their names.
    let is_keyed = |each: &&Candidate| {
        each.role == Role::Unknown && (options.is_book || Number::parse(&each.name).is_some())
    };
    let keyed = fields.candidates.iter().filter(is_keyed).count();
    if keyed > 0 && keyed == count {
        return Found::Games(Container::new(object, Some(Role::Unknown), inherited.to_vec()));
    }

    let own = fields.candidates.iter().map(|each| each.role).max();
    if own < Some(Role::Game) {
        let role_within = |&(role, value): &_| best_role(role, value, MAX_JSON_DEPTH, options);
        let within = containers.iter().filter_map(role_within).max();
        let named_list =
            containers.iter().find(|(role, value)| *role == Role::Game && value.is_list());
        // Beside an opening, any list may be the game in a notation that we do not know.
        let beside_opening = other_list.filter(|_| own == Some(Role::Opening) && !options.is_book);
        if let Some(list) = named_list.map(|(_, list)| *list).or(beside_opening) {
            fields.add_unknown(list.text, list.children().count());
        }
        if within == Some(Role::Game) || within > own && fields.unknown.is_none() {
            fields.scalars.truncate(INHERITED_FIELDS);
            return Found::Games(Container::new(object, within, fields.scalars));
        }
    }
    if is_large {
        return Found::Game(Err(Reason::LargeGame.on_line(object.line)));
    }
    Found::Game(fields.read(options))
}

/// Takes a field's words as a candidate for the game, or as a game that cannot be read.
fn add_words(fields: &mut Fields, name: &str, role: Role, value: Value<'_>, words: Words) {
    let is_label = value.is_string() && name.eq_ignore_ascii_case("game");
    if holds_moves(&words, if is_label { Role::Unknown } else { role }, value) {
        fields.candidates.push(Candidate { name: name.to_owned(), role, words });
    } else if role == Role::Game && !is_label {
        fields.add_unknown(
            &value.as_text(),
            words.tokens.iter().filter(|token| !token.is_outcome()).count(),
        );
    }
}

/// Whether a field's words are moves. A single square in a string is as likely a name or a code,
/// unless the field's name says otherwise.
fn holds_moves(words: &Words, role: Role, value: Value<'_>) -> bool {
    words.are_moves() && (words.move_count() > 1 || role != Role::Unknown || value.is_list())
}

fn is_one_move(value: Value<'_>) -> bool {
    value.is_string() && value.text.len() < 10 && Words::of(value.text, 0).move_count() == 1
}

/// The likeliest role of any moves within a value whose field has that role.
fn best_role(role: Role, value: Value<'_>, depth: usize, options: ReadOptions) -> Option<Role> {
    if role == Role::Unrelated || depth == 0 {
        return None;
    }
    if let Some(words) = words_of(value, role, options) {
        let is_unknown_game = role == Role::Game && value.is_list() && !words.tokens.is_empty();
        let is_position = options.is_book && as_position(&value.as_text()).is_some();
        return (holds_moves(&words, role, value) || is_unknown_game || is_position)
            .then_some(role);
    }
    let inner = |role, child| best_role(role, child, depth - 1, options);
    if value.is_list() {
        value.children().take(SEARCHED_CHILDREN).find_map(|item| inner(role, item))
    } else if value.is_object() {
        let fields = value.fields().take(SEARCHED_CHILDREN);
        let best = fields.filter_map(|(name, field)| inner(Role::of(&name), field)).max()?;
        Some(if role == Role::Unknown { best } else { role })
    } else {
        None
    }
}
