//! Tells a JSON value that is a game from one that has games inside.

use super::moves::words_of;
use super::value::{Children, Value};
use crate::Record;
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::read::fields::{self, Fields, Role};
use crate::read::game::{Tag, Words, as_position};
use crate::read::limits::{MAX_GAME_BYTES, MAX_JSON_DEPTH};

/// How many of a container's children are looked at to see what it holds.
const SEARCHED_CHILDREN: usize = 1000;

#[expect(clippy::large_enum_variant, reason = "it is returned, never stored")]
pub(super) enum Found {
    Game(Result<Record, ReadError>),
    Games(Container),
}

/// A list or an object whose children are being read as games.
#[derive(Debug)]
pub(super) struct Container {
    /// Where in the document its next child is looked for, and on which line.
    offset: usize,
    line: u64,
    /// For an object, the role that a field must show to be read. Its other fields are no games.
    wanted: Option<Role>,
}

impl Container {
    fn new(value: Value<'_>, wanted: Option<Role>) -> Self {
        Self { offset: value.offset + 1, line: value.line, wanted }
    }

    /// The next item of a list, or the next field of an object that holds games.
    pub(super) fn next_child<'a>(
        &mut self,
        document: &'a str,
        options: ReadOptions,
    ) -> Option<Value<'a>> {
        let Self { offset, line, .. } = *self;
        let mut children = Children(Value { text: &document[offset..], offset, line });
        let child = match self.wanted {
            None => children.next(),
            Some(_) => std::iter::from_fn(|| children.next_field()).find_map(|(name, value)| {
                let role = best_role(Role::of(&name), value, MAX_JSON_DEPTH, options);
                (role >= self.wanted).then_some(value)
            }),
        };
        (self.offset, self.line) = (children.0.offset, children.0.line);
        child
    }
}

/// Reads a value that should be a game, or have games in it.
pub(super) fn visit(value: Value<'_>, options: ReadOptions) -> Found {
    if value.is_object() {
        return visit_object(value, options);
    }
    let mut fields = Fields { line: value.line, ..Fields::default() };
    let first_item = if value.is_list() { value.children().next() } else { None };
    let is_empty_list = value.is_list() && first_item.is_none();
    match words_of(value, Role::Unknown, options) {
        Some(words) if !is_empty_list => match as_position(&value.as_text()) {
            Some(position) => fields.scalars.push(Tag::new(value.line, "position", &position)),
            None => fields.add_words("", Role::Game, &value.as_text(), words),
        },
        _ if value.text.len() > MAX_GAME_BYTES && first_item.is_some_and(is_one_move) => {
            return Found::Game(Err(Reason::LargeGame.on_line(value.line)));
        }
        _ if value.is_list() => return Found::Games(Container::new(value, None)),
        _ => {}
    }
    Found::Game(fields.read(options))
}

fn visit_object(object: Value<'_>, options: ReadOptions) -> Found {
    let mut fields = Fields { line: object.line, ..Fields::default() };
    let mut within = None;
    let mut count = 0;
    for (name, value) in object.fields().take(SEARCHED_CHILDREN) {
        count += 1;
        if add_tags(&mut fields, &name, value) {
            continue;
        }
        let role = role_of(&name, value);
        let is_wanted = role != Role::Unrelated && value.offset - object.offset <= MAX_GAME_BYTES;
        match if is_wanted { words_of(value, role, options) } else { None } {
            Some(words) if role == Role::Game || holds_moves(&words, role, value) => {
                fields.add_words(&name, role, &value.as_text(), words);
            }
            Some(_) => fields.has_other_list |= value.is_list() && role == Role::Unknown,
            None => match best_role(role, value, MAX_JSON_DEPTH, options) {
                None if role == Role::Game && value.is_list() => {
                    fields.add_unknown(value.text, value.children().count());
                }
                best => within = within.max(best),
            },
        }
    }

    // Games may stand under their numbers, and a book's openings under their names.
    let is_keyed = |name: &str| options.is_book || name.parse::<u64>().is_ok();
    let unknown = fields.candidates.iter().filter(|each| each.role == Role::Unknown);
    if count > 1 && unknown.filter(|each| is_keyed(&each.name)).count() == count {
        return Found::Games(Container::new(object, Some(Role::Unknown)));
    }
    let own = fields.candidates.iter().map(|each| each.role).max();
    if within > own && (within == Some(Role::Game) || fields.unknown.is_none()) {
        return match fields::header(&fields.scalars, None).overrules(options) {
            Some(tag) => Found::Game(Err(Reason::OuterField(tag.name.clone()).on_line(tag.line))),
            None => Found::Games(Container::new(object, within)),
        };
    }
    if object.text.len() > MAX_GAME_BYTES {
        return Found::Game(Err(Reason::LargeGame.on_line(object.line)));
    }
    Found::Game(fields.read(options))
}

/// Adds the tags that a field gives. Says whether it can hold nothing else.
fn add_tags(fields: &mut Fields, name: &str, value: Value<'_>) -> bool {
    let tag = |name: &str, value: Value<'_>| Tag::new(value.line, name, &value.as_text());
    if name == "tags" && value.is_object() {
        let texts = value.fields().take(SEARCHED_CHILDREN).filter(|(_, text)| text.is_string());
        fields.tags = Some(texts.map(|(name, text)| tag(&name, text)).collect());
    } else if name == "bots" && value.is_list() && value.children().all(Value::is_string) {
        let names = (1..=4).zip(value.children());
        fields.scalars.extend(names.map(|(number, name)| tag(&format!("Player{number}"), name)));
    } else {
        if !value.is_container() && !matches!(value.text, "null" | "\"\"") {
            fields.scalars.push(tag(name, value));
        }
        return false;
    }
    true
}

/// The role of a field. A text named `game` may as well be the game's name or number.
fn role_of(name: &str, value: Value<'_>) -> Role {
    if value.is_string() && name.eq_ignore_ascii_case("game") {
        Role::Unknown
    } else {
        Role::of(name)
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
