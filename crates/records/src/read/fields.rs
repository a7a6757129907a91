//! A game given as named fields: a JSON object, or the cells of a table's row.

use quoridor_rules::{Player, Position, Size};

use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::game::{Draft, Header, Tag, Token, TokenKind, Words, as_position};
use crate::outcome::Outcome;
use crate::printable::quoted;
use crate::record::{GAME_TAGS, MAX_KEPT_TAGS, OPENING_PLIES};
use crate::spelling::Spelled;
use crate::{Notation, Record};

/// What a field's name says about any moves in it, from the least likely game to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Pawns, walls, an engine's line or a remark: never the game.
    Unrelated,
    /// The game only if nothing else is.
    Opening,
    /// A name that says nothing either way.
    Unknown,
    /// A name such as `moves` or `history`.
    Game,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        const UNRELATED: [&str; 5] = ["best", "legal", "pawn", "pv", "wall"];
        const OPENING: [&str; 2] = ["book", "opening"];
        const GAME: [&str; 9] = [
            "actions", "game", "games", "history", "movelist", "moves", "movetext", "pgn", "record",
        ];
        const FILLERS: [&str; 8] =
            ["all", "csv", "full", "list", "move", "played", "string", "text"];

        let words = words_of_name(name);
        let is_game_word = |word: &String| GAME.contains(&word.as_str());
        let is_filler = |word: &String| FILLERS.contains(&word.as_str());
        let names_game = words.iter().any(is_game_word) || words.len() > 1 && words[0] == "move";
        if names_game && words.iter().all(|word| is_game_word(word) || is_filler(word)) {
            Self::Game
        } else if has_word(name, &UNRELATED) || is_remark(name) {
            Self::Unrelated
        } else if has_word(name, &OPENING) {
            Self::Opening
        } else {
            Self::Unknown
        }
    }
}

/// The words of a name such as `moveHistory`, `move_list` or `Game No.`, in lower case.
pub(super) fn words_of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for c in name.chars().take(100) {
        if c.is_uppercase() && after_lower_case {
            spaced.push(' ');
        }
        after_lower_case = c.is_lowercase();
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether a name has one of those words, or its plural.
pub(super) fn has_word(name: &str, words: &[&str]) -> bool {
    let is_listed = |word: &String| {
        words.contains(&word.as_str()) || words.contains(&word.trim_end_matches('s'))
    };
    words_of_name(name).iter().any(is_listed)
}

pub(super) fn is_remark(name: &str) -> bool {
    has_word(name, &["annotation", "comment", "note", "remark"])
}

/// A field whose words are moves.
#[derive(Debug)]
pub(super) struct Candidate {
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) words: Words,
}

impl Candidate {
    fn moves(&self) -> impl Iterator<Item = Spelled> {
        let tokens = self.words.tokens.iter();
        tokens
            .filter_map(|token| if let TokenKind::Move(mv) = token.kind { Some(mv) } else { None })
    }

    /// Whether the other has all of these moves, in their order.
    fn is_part_of(&self, other: &Self) -> bool {
        let mut others = other.moves();
        self.moves().all(|mv| others.any(|theirs| theirs == mv))
    }
}

/// The fields of one game.
#[derive(Debug, Default)]
pub(super) struct Fields {
    pub(super) line: u64,
    pub(super) title: Option<String>,
    /// The texts, numbers and truth values.
    pub(super) scalars: Vec<Tag>,
    /// The field `tags`, as our own JSON has it.
    pub(super) tags: Option<Vec<Tag>>,
    pub(super) candidates: Vec<Candidate>,
    /// The start and the length of the longest field in an unknown notation.
    pub(super) unknown: Option<(String, usize)>,
    /// Whether a list holds something else than moves, which may be a game in an unknown notation.
    pub(super) has_other_list: bool,
}

impl Fields {
    /// Takes a field's words as a candidate for the game, or as a game that cannot be read.
    pub(super) fn add_words(&mut self, name: &str, role: Role, text: &str, words: Words) {
        if words.are_moves() || words.tokens.iter().any(Token::is_tag) {
            self.candidates.push(Candidate { name: name.to_owned(), role, words });
        } else if role == Role::Game {
            self.add_unknown(text, words.tokens.iter().filter(|token| !token.is_outcome()).count());
        }
    }

    /// Notes a field that is named as the game but has no moves that we know, with its length.
    pub(super) fn add_unknown(&mut self, text: &str, length: usize) {
        if self.unknown.as_ref().is_none_or(|&(_, longest)| length > longest) {
            let words: Vec<_> = text.split_whitespace().take(20).collect();
            self.unknown = Some((quoted(&words.join(" ")), length));
        }
    }

    /// The game, with the scalar fields as its tags.
    pub(super) fn read(mut self, options: ReadOptions) -> Result<Record, ReadError> {
        let mut header = header(&self.scalars, self.title.take());
        let position = if header.position().is_none() { self.position() } else { None };

        if let Some(tags) = self.tags.take() {
            // In our own JSON, `opening` is our name for the first moves and no tag.
            header.tags.retain(|tag| tag.name != "opening" || !self.scalars.iter().any(is_start));
            for tag in tags {
                header.add(tag);
            }
        }

        let chosen = self.choose(options)?;
        let words = match chosen {
            Some(candidate) => &candidate.words,
            None if header.position().is_some() || position.is_some() => &Words::default(),
            None if self.unknown.is_some() => return Err(Reason::NoMoves.on_line(self.line)),
            None => return Err(Reason::NoField.on_line(self.line)),
        };
        if let Some(candidate) = chosen {
            header.tags.retain(|tag| tag.name != candidate.name);
        }
        let mut record = Draft::of_words(header.clone(), words, self.line, options).finish();

        // A position is the game's start, unless the moves lead to it.
        if let Some((line, text)) = position {
            let last = record.as_ref().ok().map(|record| *record.game().position());
            if last.is_none_or(|last| Position::parse_with_size(&text, last.size()) != Ok(last)) {
                header.add(Tag::new(line, "Position", &text));
                record = Draft::of_words(header, words, self.line, options).finish();
            }
        }
        with_first_and_winner(record?, &self.scalars)
    }

    /// The line and the text of the field `position` or `fen`, if it holds a position.
    fn position(&self) -> Option<(u64, String)> {
        let tag = self.scalars.iter().find(|tag| is_named(tag, &["position", "fen"]))?;
        Some((tag.line, as_position(&tag.value)?))
    }

    /// The field that holds the whole game, if any has moves: the longest of those with the likeliest
    /// name.
    fn choose(&self, options: ReadOptions) -> Result<Option<&Candidate>, ReadError> {
        let related = || self.candidates.iter().filter(|each| each.role > Role::Unrelated);
        let best = related().rev().max_by_key(|each| (each.role, each.words.move_count()));
        // An opening is not the game where another field may be.
        if let Some((text, length)) = self.unknown.clone().filter(|&(_, length)| length > 0)
            && best
                .is_none_or(|best| (best.role, best.words.move_count()) < (Role::Unknown, length))
        {
            return Err(Reason::UnknownNotation(text).on_line(self.line));
        }
        let has_other = self.unknown.is_some() || self.has_other_list && !options.is_book;
        let Some(best) = best.filter(|best| best.role > Role::Opening || !has_other) else {
            return Ok(None);
        };
        let is_rival = |each: &&Candidate| {
            let goes_on = each.role == Role::Unknown && best.is_part_of(each);
            (each.role == best.role || goes_on) && !each.is_part_of(best)
        };
        match related().find(is_rival) {
            Some(other) => {
                Err(Reason::TwoFields(quoted(&best.name), quoted(&other.name)).on_line(self.line))
            }
            None => Ok(Some(best)),
        }
    }
}

fn is_named(tag: &Tag, names: &[&str]) -> bool {
    let letters = || tag.name.bytes().filter(u8::is_ascii_alphanumeric);
    names.iter().any(|name| letters().map(|byte| byte.to_ascii_lowercase()).eq(name.bytes()))
}

/// Our own files give a game's first position as `start`.
fn is_start(tag: &Tag) -> bool {
    is_named(tag, &["start", "startposition", "startfen"]) && as_position(&tag.value).is_some()
}

/// The value of a field that holds a count. pandas and spreadsheets may write 5 as `5.0`.
fn count(tag: &Tag) -> &str {
    match tag.value.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => &tag.value,
    }
}

fn is_size(tag: &Tag) -> bool {
    is_named(tag, &["size", "boardsize"]) && count(tag).parse::<Size>().is_ok()
}

fn is_player_count(tag: &Tag) -> bool {
    is_named(tag, &["players", "numplayers", "playercount"]) && matches!(count(tag), "2" | "4")
}

/// The tags that scalar fields make. A field says how to read the game only if its value fits too.
pub(super) fn header(scalars: &[Tag], title: Option<String>) -> Header {
    let has_start = scalars.iter().any(is_start);
    // Elsewhere `walls` may count those that were placed.
    let describes_board = scalars.iter().any(|tag| is_size(tag) || is_player_count(tag));
    let is_walls = |tag: &Tag| {
        let is_each = is_named(tag, &["wallseach", "wallsperplayer"]);
        (is_each || describes_board && is_named(tag, &["walls"]))
            && count(tag).parse::<u8>().is_ok()
    };
    let mut header = Header { title, ..Header::default() };
    for tag in scalars.iter().take(MAX_KEPT_TAGS) {
        let text = tag.value.as_str();
        let (name, value) = match tag {
            _ if is_start(tag) => ("Position", text),
            _ if is_size(tag) => ("Size", count(tag)),
            _ if is_player_count(tag) => ("Players", count(tag)),
            _ if is_walls(tag) => ("Walls", count(tag)),
            _ if is_named(tag, &["notation"]) && text.parse::<Notation>().is_ok() => {
                ("Notation", text)
            }
            _ if is_named(tag, &["result", "outcome"]) && is_score(text) => ("Result", text),
            _ if is_named(tag, &["result"]) => ("Outcome", text),
            _ if is_named(tag, &["openingplies"]) => (OPENING_PLIES, count(tag)),
            _ if has_start && is_named(tag, &["first", "winner"]) => continue,
            _ if GAME_TAGS.iter().any(|own| own.eq_ignore_ascii_case(&tag.name)) => continue,
            _ => (tag.name.as_str(), text),
        };
        header.add(Tag { line: tag.line, name: name.to_owned(), value: value.to_owned() });
    }
    if let Some(start) = scalars.iter().find(|tag| is_start(tag)) {
        header.add(Tag::new(start.line, "Notation", "modern"));
    }
    header
}

/// Whether a text is a result such as `1-0` or `*`. A lone `x` in a field may be anything.
pub(super) fn is_score(text: &str) -> bool {
    Outcome::of_value(text).is_some_and(|outcome| outcome != Outcome::Resigned)
}

/// Applies `first` and `winner`, but only beside our own `start`: others count players from 0.
pub(super) fn with_first_and_winner(record: Record, scalars: &[Tag]) -> Result<Record, ReadError> {
    if !scalars.iter().any(is_start) {
        return Ok(record);
    }
    let start = *record.game().start();
    let player = |name| -> Result<Option<(&Tag, Player)>, ReadError> {
        let Some(tag) = scalars.iter().find(|tag| is_named(tag, &[name])) else { return Ok(None) };
        let number = tag.value.parse::<f64>().ok();
        match start.players().find(|player| Some(f64::from(player.number())) == number) {
            Some(player) => Ok(Some((tag, player))),
            None => Err(tag.error(format_args!("the players are 1 to {}", start.player_count()))),
        }
    };
    if let Some((tag, _)) = player("first")?.filter(|&(_, first)| first != start.turn()) {
        return Err(tag.error(format_args!("in the start position, {} moves", start.turn())));
    }
    match (player("winner")?, record.winner()) {
        (Some((tag, claimed)), Some(known)) if claimed != known => {
            Err(Reason::TwoWinners(claimed, known).on_line(tag.line))
        }
        (Some((_, claimed)), _) => Ok(record.with_winner(Some(claimed))),
        (None, _) => Ok(record),
    }
}
