//! The file that lists a tournament's bots.

use std::path::{Path, PathBuf};

use quoridor_text::excerpt;
use serde::Deserialize;
use toml::Spanned;

use crate::digest::Digest;
use crate::json_file::read_bytes;
use crate::{BotSettings, Error};

const MAX_BOTS: usize = 256;
const MAX_MIB: u64 = 1;

/// Each of these characters may begin a table, which costs the parser of TOML a kilobyte.
const TABLE_MARKS: [char; 3] = ['.', '[', '{'];
const MAX_TABLE_MARKS: usize = 20_000;

/// A registry makes no bot of a longer name, so it would forfeit every game.
const MAX_BOT_BYTES: usize = 4096;

/// A file's name keeps this many characters of a bot's.
const SLUG_CHARS: usize = 40;

/// The bots of a tournament, each with a name of its own.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) path: PathBuf,
    entrants: Vec<Entrant>,
}

/// One bot of a [`Roster`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// What the standings call it.
    pub name: String,
    /// The bot, as a registry knows it.
    pub bot: String,
    /// Where it runs: its own folder, or else the roster's.
    pub folder: PathBuf,
    /// Whether the folder is its own, so that any change there is a change to the bot.
    pub(super) owns_folder: bool,
    /// The line that names the bot.
    pub(super) line: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    bot: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Spanned<String>,
    bot: Spanned<String>,
    dir: Option<Spanned<PathBuf>>,
}

impl Roster {
    /// Reads a roster in TOML: a `[[bot]]` for each, with `name`, `bot` and perhaps `dir`.
    ///
    /// # Errors
    /// If it cannot be read or is wrong, with the line and the cause.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_bytes(path, MAX_MIB)?, path)
    }

    /// The text with paths given from the roster's folder, so that a site does not show where that is.
    pub(super) fn without_folder(&self, text: &str) -> String {
        let path = std::fs::canonicalize(&self.path).unwrap_or_default();
        match path.parent().filter(|folder| folder.parent().is_some()) {
            Some(folder) => text.replace(&*folder.join("").to_string_lossy(), ""),
            None => text.to_owned(),
        }
    }

    /// Reads the bytes of a roster that is kept at that path.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        if bytes.len() as u64 > MAX_MIB << 20 {
            return Err(Error::data(path, "a roster has at most 1 MiB"));
        }
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        let line_at = |offset| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let refusal = |offset, why: &str| {
            Error::data(path, format!("line {}: {}", line_at(offset), excerpt(why, 500)))
        };
        if let Some(offset) = text.find('\u{fffd}').filter(|_| is_garbled) {
            return Err(refusal(offset, "it is not UTF-8; save the file in that encoding"));
        }
        if let Some((offset, _)) = text.match_indices(TABLE_MARKS).nth(MAX_TABLE_MARKS) {
            return Err(refusal(offset, "a roster has at most 20,000 dots and opening brackets"));
        }
        let file: File = toml::from_str(&text)
            .map_err(|why| refusal(why.span().map_or(0, |span| span.start), why.message()))?;
        if !(2..=MAX_BOTS).contains(&file.bot.len()) {
            let offset = file.bot.get(MAX_BOTS).map_or(0, |entry| entry.name.span().start);
            let count = file.bot.len();
            let why = format!("a roster has 2 to {MAX_BOTS} bots, each under [[bot]], not {count}");
            return Err(refusal(offset, &why));
        }
        let home = std::path::absolute(path).map_err(Error::io("read", path))?.with_file_name("");
        let mut entrants: Vec<Entrant> = Vec::new();
        for Entry { name, bot, dir } in file.bot {
            let (offset, name) = (name.span().start, name.get_ref().trim().to_owned());
            BotSettings::new().with_name(&name).check().map_err(|why| refusal(offset, &why))?;
            if let Some(twin) = entrants.iter().find(|other| other.name == name) {
                let why = format!("the name \"{name}\" is taken by the bot on line {}", twin.line);
                return Err(refusal(offset, &why));
            }
            let folder = dir.as_ref().map_or_else(|| home.clone(), |dir| home.join(dir.get_ref()));
            if let Some(dir) = dir.as_ref().filter(|_| !folder.is_dir()) {
                let why = format!("there is no folder {}", dir.get_ref().display());
                return Err(refusal(dir.span().start, &why));
            }
            if bot.get_ref().trim().len() > MAX_BOT_BYTES {
                return Err(refusal(bot.span().start, "a bot has at most 4,096 bytes"));
            }
            let (line, bot) = (line_at(bot.span().start), bot.get_ref().trim().to_owned());
            entrants.push(Entrant { name, bot, folder, owns_folder: dir.is_some(), line });
        }
        // So the order of the file decides nothing.
        entrants.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(Self { path: path.to_owned(), entrants })
    }

    /// The bots, in the order of their names.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }
}

/// A name that is safe for a file on any system, and that no other bot's name gives. A plain name in
/// lower case stays as it is.
pub(super) fn slug(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_' || c == '-';
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    if name.chars().all(is_plain)
        && name.len() <= SLUG_CHARS
        && !name.starts_with('-')
        && !is_device
    {
        return name.to_owned();
    }
    let kept = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
    let mut digest = Digest::default();
    digest.add_text(name);
    format!("{}+{digest}", kept.take(SLUG_CHARS).collect::<String>())
}
