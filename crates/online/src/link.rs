//! Where a game is: `SERVER/#game=ID`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MARKER: &str = "game=";
const MAX_ID_BYTES: usize = 64;
const MAX_ADDRESS_BYTES: usize = 500;

/// A game's id, which is letters and digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GameId(String);

/// A server's address, with its scheme and any path, and without a slash at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server(String);

/// A game on a server. It has no secret in it.
///
/// ```
/// let link: quoridor_online::GameLink = "https://example.org/play/index.html#game=4f2a".parse()?;
/// assert_eq!(link.to_string(), "https://example.org/play/#game=4f2a");
/// # Ok::<(), quoridor_online::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLink {
    /// The server that has the game.
    pub server: Server,
    /// The game.
    pub id: GameId,
}

/// Why text is no address, id or link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The part before the `#` is wrong.
    #[error("a server's address is like https://example.org or http://192.168.1.5:8080")]
    Server,
    /// The id is wrong.
    #[error("a game's id is 1 to {MAX_ID_BYTES} letters and digits")]
    Id,
    /// There is no `#game=`.
    #[error("a game's link is like https://example.org/#game=ID")]
    NoGame,
}

impl GameLink {
    /// What follows the `#`.
    pub fn fragment(&self) -> String {
        format!("{MARKER}{}", self.id)
    }

    /// The first link to a game in some text, such as a chat's message. One that is only what follows
    /// the `#` is a game on `home`.
    pub fn find(text: &str, home: Option<&Server>) -> Option<Result<Self, LinkError>> {
        if let Some(rest) = text.trim().trim_start_matches('#').strip_prefix(MARKER) {
            let server = home.cloned().ok_or(LinkError::NoGame);
            return Some(server.and_then(|server| Ok(Self { server, id: id_at_start(rest)? })));
        }
        let word = text.split_whitespace().find(|word| word.contains(&format!("#{MARKER}")))?;
        Some(word.trim_start_matches(['<', '(', '"', '\'']).parse())
    }
}

/// The id without any punctuation that a sentence has put after it.
fn id_at_start(text: &str) -> Result<GameId, LinkError> {
    text.trim_end_matches(|c: char| c.is_ascii_punctuation()).parse()
}

impl FromStr for GameLink {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let (address, fragment) = text.trim().split_once('#').ok_or(LinkError::NoGame)?;
        let id = id_at_start(fragment.strip_prefix(MARKER).ok_or(LinkError::NoGame)?)?;
        Ok(Self { server: address.parse()?, id })
    }
}

impl FromStr for Server {
    type Err = LinkError;

    /// Takes the address of the server's page too.
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let address = text.trim().split(['?', '#']).next().unwrap_or_default();
        let address = address.trim_end_matches("/index.html").trim_end_matches('/');
        let (scheme, rest) = address.split_once("://").ok_or(LinkError::Server)?;
        let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (scheme, host) = (scheme.to_ascii_lowercase(), host.to_ascii_lowercase());
        let has_only = |text: &str, others: &str| {
            text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
        };
        // The colons of an IPv6 address are inside its brackets.
        let port = host.rsplit(']').next().and_then(|end| Some(end.split_once(':')?.1));
        let is_sound = ["http", "https"].contains(&scheme.as_str())
            && !host.is_empty()
            && has_only(&host, "-._:[]")
            && port.is_none_or(|port| port.parse::<u16>().is_ok())
            && has_only(path, "-._~/%")
            && address.len() <= MAX_ADDRESS_BYTES;
        is_sound.then(|| Self(format!("{scheme}://{host}{path}"))).ok_or(LinkError::Server)
    }
}

impl TryFrom<String> for GameId {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        let is_sound = (1..=MAX_ID_BYTES).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_sound.then_some(Self(text)).ok_or(LinkError::Id)
    }
}

impl FromStr for GameId {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        text.to_owned().try_into()
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for GameLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/#{}", self.server, self.fragment())
    }
}
