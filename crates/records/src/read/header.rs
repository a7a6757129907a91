//! What stands before a game's moves, and the start that follows from it.

use std::fmt::Display;
use std::str::FromStr;

use quoridor_rules::{Position, Setup};

use super::ReadOptions;
use super::error::{ReadError, Reason};
use super::readings::Readings;
use crate::printable::excerpt;
use crate::record::{GAME_TAGS, MAX_TAGS};

#[derive(Debug)]
pub(super) struct Tag {
    pub(super) line: u64,
    pub(super) name: String,
    pub(super) value: String,
}

impl Tag {
    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn wrong(&self, why: impl Display) -> ReadError {
        Reason::BadTag(excerpt(&self.name), why.to_string()).on(self.line)
    }

    fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, ReadError> {
        self.value.trim().parse().map_err(|why| self.wrong(why))
    }
}

#[derive(Debug, Default)]
pub(super) struct Header {
    /// The first line, and whether a gap comes before it.
    pub(super) start: Option<(u64, bool)>,
    /// The first title, and its line.
    pub(super) title: Option<(u64, String)>,
    pub(super) tags: Vec<Tag>,
    pub(super) fault: Option<ReadError>,
}

impl Header {
    pub(super) fn add(&mut self, tag: Tag) {
        if self.tags.len() < MAX_TAGS {
            self.tags.push(tag);
        } else {
            self.fault.get_or_insert(Reason::ManyTags.on(tag.line));
        }
    }

    pub(super) fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.is(name))
    }

    pub(super) fn position(&self) -> Option<&Tag> {
        self.tag("Position").or_else(|| self.tag("FEN")).filter(|tag| tag.value != "startpos")
    }

    /// Whether these tags cannot be added to a game that has the other header.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        let sets_up = |tag: &Tag| !tag.is("Result") && GAME_TAGS.iter().any(|name| tag.is(name));
        self.fault.is_some()
            || self.tags.iter().any(|tag| sets_up(tag) || other.tag(&tag.name).is_some())
    }

    /// Every way in which the game may start.
    pub(super) fn readings(&self, options: ReadOptions) -> Result<Readings, ReadError> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let notation = self.tag("Notation").map(Tag::parse).transpose()?.or(options.notation);
        let setup = self.setup(options.setup)?;
        let Some(tag) = self.position() else {
            return Ok(Readings::with_any_opener(Position::start(setup), notation));
        };
        let start = Position::parse_with_size(&tag.value.to_lowercase(), setup.size())
            .map_err(|why| Reason::BadPosition(why.to_string()).on(tag.line))?;
        self.check_against(&start)?;
        Ok(Readings::new(&[start], notation))
    }

    /// Refuses a tag that says something else than the position does.
    fn check_against(&self, start: &Position) -> Result<(), ReadError> {
        let (size, players) = (usize::from(start.size().get()), start.player_count().get());
        let held = || start.players().map(|player| usize::from(start.walls_left(player)));
        let walls = start.walls().iter().count() + held().sum::<usize>();
        let stated = |name| self.tag(name).and_then(|tag| Some((tag, tag.parse::<usize>().ok()?)));
        if let Some((tag, _)) = stated("Size").filter(|&(_, stated)| stated != size) {
            return Err(tag.wrong(format_args!("the position has size {size}")));
        }
        if let Some((tag, _)) = stated("Players").filter(|&(_, stated)| stated != players) {
            return Err(tag.wrong(format_args!("the position has {players} players")));
        }
        let fits = |each| each * players == walls && held().all(|left| left <= each);
        match stated("Walls") {
            Some((tag, each)) if !fits(each) => Err(tag.wrong(format_args!(
                "the position's walls, placed and in hand, do not come to {each} each"
            ))),
            _ => Ok(()),
        }
    }

    fn setup(&self, given: Setup) -> Result<Setup, ReadError> {
        // `Players` may as well hold names.
        let count = self.tag("Players").filter(|tag| tag.parse::<u32>().is_ok());
        let size = self.tag("Size").map(Tag::parse).transpose()?.unwrap_or(given.size());
        let players = count.map(Tag::parse).transpose()?.unwrap_or(given.player_count());
        let is_given = (size, players) == (given.size(), given.player_count());
        let setup = if is_given { given } else { Setup::new(size, players) };
        self.tag("Walls")
            .map_or(Ok(setup), |tag| setup.with_walls(tag.parse()?).map_err(|why| tag.wrong(why)))
    }
}
