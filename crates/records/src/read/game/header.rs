//! What stands before a game's moves, and the start that follows from it.

use quoridor_rules::{Position, Setup};

use super::readings::Readings;
use super::tag::Tag;
use super::tokens::Token;
use crate::read::ReadOptions;
use crate::read::error::{ReadError, Reason};
use crate::record::{GAME_TAGS, MAX_KEPT_TAGS, MAX_TAG_CHARS, MAX_TAGS, tag_value};
use crate::spelling::{looks_like_move, simplify};

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) title: Option<String>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) error: Option<ReadError>,
}

impl Header {
    pub(crate) fn add(&mut self, tag: Tag) {
        if self.tags.len() < MAX_TAGS {
            self.tags.push(tag);
        } else {
            self.error.get_or_insert(Reason::ManyTags.on_line(tag.line));
        }
    }

    /// Adds a tag as it was read: one that is not closed fails the game.
    pub(crate) fn add_or_fail(&mut self, tag: Result<Tag, Reason>, line: u64) {
        match tag {
            Ok(tag) => self.add(tag),
            Err(reason) => _ = self.error.get_or_insert(reason.on_line(line)),
        }
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.title.is_none() && self.tags.is_empty()
    }

    /// Whether it has a tag, if only a wrong one.
    pub(crate) const fn has_tags(&self) -> bool {
        !self.tags.is_empty() || self.error.is_some()
    }

    /// Whether it has more, or longer, tags than a record keeps.
    pub(super) fn is_too_large_to_keep(&self) -> bool {
        let kept = self.tags.iter().filter(|tag| !GAME_TAGS.iter().any(|name| tag.is(name)));
        kept.count() > MAX_KEPT_TAGS
            || self.tags.iter().any(|tag| tag.value.chars().count() > MAX_TAG_CHARS)
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.is(name))
    }

    pub(crate) fn position(&self) -> Option<&Tag> {
        self.tag("Position").or_else(|| self.tag("FEN")).filter(|tag| tag.value != "startpos")
    }

    /// Whether these tags cannot be added to a game that has the other header.
    pub(crate) fn conflicts_with(&self, other: &Self) -> bool {
        let sets_up = |tag: &Tag| !tag.is("Result") && GAME_TAGS.iter().any(|name| tag.is(name));
        self.error.is_some()
            || self.tags.iter().any(|tag| sets_up(tag) || other.tag(&tag.name).is_some())
    }

    /// How many of the tokens could open a game with this header.
    pub(crate) fn reach(&self, tokens: &[Token], options: ReadOptions) -> usize {
        self.readings(options).map_or(0, |readings| readings.reach(tokens))
    }

    /// A tag with which a game would read otherwise than with the options alone.
    pub(crate) fn overrules(&self, options: ReadOptions) -> Option<&Tag> {
        let start = |tags| {
            let readings = Self { tags, ..Self::default() }.readings(options);
            readings.ok().map(|readings| (*readings.start(), readings.notation()))
        };
        self.tags
            .iter()
            .find(|&tag| tag.is("Result") || start(vec![tag.clone()]) != start(Vec::new()))
    }

    /// Every way in which the game may start.
    pub(super) fn readings(&self, options: ReadOptions) -> Result<Readings, ReadError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let notation = self.tag("Notation").map(Tag::parse).transpose()?.or(options.notation);
        let setup = self.setup(options.setup)?;
        let Some(tag) = self.position() else {
            return Ok(Readings::with_any_opener(Position::start(setup), notation));
        };
        let start = Position::parse_with_size(&tag.value.to_lowercase(), setup.size())
            .map_err(|why| Reason::BadPosition(why.to_string()).on_line(tag.line))?;
        self.check_against(&start)?;
        Ok(Readings::new(&[start], notation))
    }

    /// Refuses a tag that says something else than the position does.
    fn check_against(&self, start: &Position) -> Result<(), ReadError> {
        let size = usize::from(start.size().get());
        let players = start.player_count().get();
        let held = || start.players().map(|player| usize::from(start.walls_left(player)));
        let walls = start.walls().iter().count() + held().sum::<usize>();
        let stated = |name| self.tag(name).and_then(|tag| Some((tag, tag.parse::<usize>().ok()?)));
        if let Some((tag, _)) = stated("Size").filter(|&(_, stated)| stated != size) {
            return Err(tag.error(format_args!("the position has size {size}")));
        }
        if let Some((tag, _)) = stated("Players").filter(|&(_, stated)| stated != players) {
            return Err(tag.error(format_args!("the position has {players} players")));
        }
        let fits = |each| each * players == walls && held().all(|left| left <= each);
        match stated("Walls") {
            Some((tag, each)) if !fits(each) => Err(tag.error(format_args!(
                "the position's walls, placed and in hand, do not come to {each} each"
            ))),
            _ => Ok(()),
        }
    }

    /// The given setup, changed by the tags `Size`, `Players` and `Walls`.
    fn setup(&self, given: Setup) -> Result<Setup, ReadError> {
        // `Players` may as well hold names.
        let count = self.tag("Players").filter(|tag| tag.parse::<u32>().is_ok());
        let size = self.tag("Size").map(Tag::parse).transpose()?.unwrap_or(given.size());
        let players = count.map(Tag::parse).transpose()?.unwrap_or(given.player_count());
        let is_given = (size, players) == (given.size(), given.player_count());
        let usual = Setup::new(size, players);
        let setup = if is_given { given } else { usual.with_first(given.first()).unwrap_or(usual) };
        let Some(walls) = self.tag("Walls") else { return Ok(setup) };
        setup.with_walls(walls.parse()?).map_err(|why| walls.error(why))
    }
}

/// The text as a position, if it is shaped like one: short names and numbers between slashes.
pub(crate) fn as_position(text: &str) -> Option<String> {
    let text = text.split(['#', '{']).next().filter(|text| text.matches('/').count() >= 3)?;
    let text = simplify(text).to_lowercase().replace([',', ';', '"', '\''], " ");
    let has_word = text.as_bytes().windows(3).any(|w| w.iter().all(u8::is_ascii_lowercase));
    let has_shape = text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || c == '/');
    let has_square = text.split(['/', ' ']).any(looks_like_move);
    (has_shape && has_square && !has_word).then(|| tag_value(&text))
}
