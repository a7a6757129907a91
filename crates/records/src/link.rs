//! A game in characters that a URL takes as they are.

use std::fmt;
use std::str::FromStr;

use quoridor_rules::{Game, Move, Player, PlayerCount, Position, PositionError};

use crate::printable::quoted;
use crate::spelling::looks_like_move;
use crate::{MAX_PLIES, MoveError};

/// Why a text is not a game's link.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// The starting position is wrong.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A move is wrong.
    #[error("ply {ply}: {reason}")]
    #[non_exhaustive]
    Move {
        /// Which one, counted from 1.
        ply: usize,
        /// What is wrong with it.
        reason: MoveError,
    },
    /// The game has more than [`MAX_PLIES`].
    #[error("a game has at most {MAX_PLIES} plies")]
    TooLong,
    /// A field after the moves is unknown, or its value does not fit the game.
    #[error("`{0}` is unknown, or does not fit the game")]
    Field(String),
}

/// A game as one person passes it to another: all its moves, its result, and how it was being
/// looked at. It displays as text for the fragment of a URL, and parses from that.
///
/// The moves run together, with `p` for a pass. Any start but the standard one comes first, with `.`
/// between its fields, `-` within them, and `_` before the moves: `d4f4.a2.e4-e6.8-9.2_e5h1h`. Then
/// follows what the moves do not say: `&winner=N`, `&resigned=N`, `&blue=2` and `&ply=N`. Parsing
/// ignores letter case, and any punctuation that a sentence has left at the end.
///
/// ```
/// # use quoridor_records::{Link, from_link};
/// # use quoridor_rules::Player;
/// let link = Link::new(from_link("e2e8e3")?).with_winner(Some(Player::One)).with_ply(2);
/// assert_eq!(link.to_string(), "e2e8e3&winner=1&ply=2");
/// assert_eq!("E2E8E3&WINNER=1&PLY=2).".parse::<Link>()?, link);
/// # Ok::<(), quoridor_records::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    game: Game,
    /// The winner of a game in which no pawn is home.
    early_winner: Option<Player>,
    resigned: Option<Player>,
    is_turned: bool,
    ply: usize,
}

impl Link {
    /// A link that opens at the end of the game.
    pub fn new(game: Game) -> Self {
        let ply = game.moves().len();
        Self { game, early_winner: None, resigned: None, is_turned: false, ply }
    }

    /// The link in a word of some text: after the `#` of an address, or by itself.
    ///
    /// It gives none for a word that is not shaped like a link, as a single move is not, and an error
    /// for one that starts as a link and then goes wrong.
    ///
    /// ```
    /// # use quoridor_records::Link;
    /// let link = Link::find("https://example.org/#e2e8&ply=1").unwrap()?;
    /// assert_eq!(link.game().moves().len(), 2);
    /// assert!(Link::find("e2e8e5").unwrap().is_err());
    /// assert!(Link::find("e2").or(Link::find("https://example.org/#post7")).is_none());
    /// # Ok::<(), quoridor_records::LinkError>(())
    /// ```
    pub fn find(word: &str) -> Option<Result<Self, LinkError>> {
        let (address, text) = word.rsplit_once('#').unwrap_or(("", word));
        let is_address = address.is_empty() || address.contains(['/', '.', ':']);
        if !is_address || !text.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let text = text.trim_start_matches(['(', '<']);
        let has_start = text
            .split('.')
            .nth(4)
            .and(text.split('.').nth(2))
            .is_some_and(|pawns| pawns.contains('-') && pawns.split('-').all(looks_like_move));
        // Without an address or a field, only moves show that a word is a link.
        let is_marked = word.contains(['#', '&']);
        let found = text.parse::<Self>();
        let is_link = match &found {
            Ok(link) => is_marked || link.game.moves().len() > 1,
            Err(LinkError::Move { ply, .. }) => *ply > if is_marked { 1 } else { 2 },
            Err(LinkError::Position(_)) => false,
            Err(LinkError::TooLong | LinkError::Field(_)) => true,
        };
        (has_start || is_link).then_some(found)
    }

    /// Names the winner of a game that ended early, and forgets any resignation. A pawn that is
    /// home has won whatever this says, and a player without a seat cannot win.
    #[must_use]
    pub fn with_winner(mut self, winner: Option<Player>) -> Self {
        let is_open = self.game.position().winner().is_none();
        self.early_winner = winner.filter(|&player| is_open && self.is_seated(player));
        self.resigned = None;
        self
    }

    /// Names the player who gave up. It has no effect unless [`with_winner`](Self::with_winner) has
    /// named another player as the winner.
    #[must_use]
    pub fn with_resigned(mut self, resigned: Option<Player>) -> Self {
        let has_lost = |player| self.early_winner.is_some_and(|winner| winner != player);
        self.resigned = resigned.filter(|&player| self.is_seated(player) && has_lost(player));
        self
    }

    /// Sets whether the board [is turned](Self::is_turned). It has no effect on a game of four.
    #[must_use]
    pub fn with_turned(mut self, is_turned: bool) -> Self {
        self.is_turned = is_turned && self.game.start().player_count() == PlayerCount::Two;
        self
    }

    /// Makes the link open after that many plies, or at the end if the game has fewer.
    #[must_use]
    pub fn with_ply(mut self, ply: usize) -> Self {
        self.ply = ply.min(self.game.moves().len());
        self
    }

    /// The whole game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who won, on the board or otherwise.
    pub fn winner(&self) -> Option<Player> {
        self.game.position().winner().or(self.early_winner)
    }

    /// Who gave up, if the game is known to have ended so.
    pub fn resigned(&self) -> Option<Player> {
        self.resigned
    }

    /// Whether the board is turned round: the sender saw player 2 as Blue, at the bottom, and player
    /// 1 as Orange.
    pub fn is_turned(&self) -> bool {
        self.is_turned
    }

    /// How many plies are on the board when the link opens.
    pub fn ply(&self) -> usize {
        self.ply
    }

    fn is_seated(&self, player: Player) -> bool {
        self.game.start().players().any(|seated| seated == player)
    }

    /// Applies one `name=number`, or gives `None` if that is unknown or does not fit the game.
    fn with_field(self, field: &str) -> Option<Self> {
        let (name, number) = field.split_once('=')?;
        let number: usize = number.parse().ok()?;
        let player = u8::try_from(number).ok().and_then(Player::from_number);
        match name {
            "winner" => Some(self.with_winner(Some(player?))).filter(|new| new.winner() == player),
            "resigned" => Some(self.with_resigned(player)).filter(|new| new.resigned.is_some()),
            "blue" if number == 2 => Some(self.with_turned(true)).filter(Self::is_turned),
            "ply" => Some(self.with_ply(number)).filter(|new| new.ply == number),
            _ => None,
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = write_game(&self.game);
        f.write_str(&game)?;
        if let Some(winner) = self.early_winner {
            write!(f, "&winner={}", winner.number())?;
        }
        if let Some(resigned) = self.resigned {
            write!(f, "&resigned={}", resigned.number())?;
        }
        if self.is_turned {
            f.write_str("&blue=2")?;
        }
        // A URL with an empty fragment would be no link at all.
        if self.ply < self.game.moves().len() || game.is_empty() {
            write!(f, "&ply={}", self.ply)?;
        }
        Ok(())
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = without_closing_punctuation(text).to_ascii_lowercase();
        let mut fields = text.split('&');
        let mut link = Self::new(read_game(fields.next().unwrap_or_default())?);
        for field in fields {
            link = link.with_field(field).ok_or_else(|| LinkError::Field(quoted(field)))?;
        }
        Ok(link)
    }
}

/// Drops what follows the last letter or digit, also where a browser has written it as `%22`.
/// Text that has nothing else is kept, to be refused.
fn without_closing_punctuation(text: &str) -> &str {
    let mut rest = text;
    loop {
        rest = rest.trim_end_matches(|c: char| !c.is_alphanumeric());
        match rest.as_bytes() {
            [] => return text,
            [.., b'%', high, low] if is_escaped_punctuation([*high, *low]) => {
                rest = &rest[..rest.len() - 3];
            }
            _ => return rest,
        }
    }
}

fn is_escaped_punctuation(digits: [u8; 2]) -> bool {
    let byte = str::from_utf8(&digits).ok().and_then(|hex| u8::from_str_radix(hex, 16).ok());
    byte.is_some_and(|byte| !byte.is_ascii_alphanumeric())
}

/// The start, unless it is the standard one, and the moves.
fn write_game(game: &Game) -> String {
    let name = |mv: &Move| if *mv == Move::Pass { "p".to_owned() } else { mv.to_string() };
    let moves: String = game.moves().iter().map(name).collect();
    if *game.start() == Position::default() {
        return moves;
    }
    let start = game.start().to_string().replace(" / ", ".").replace(' ', "-");
    if moves.is_empty() { start } else { format!("{start}_{moves}") }
}

/// The game of a [`Link`].
///
/// # Errors
/// If the text is malformed or too long, or the position or a move breaks a rule.
pub fn from_link(link: &str) -> Result<Game, LinkError> {
    link.parse().map(|link: Link| link.game)
}

fn read_game(link: &str) -> Result<Game, LinkError> {
    let (mut game, mut moves) = if link.contains('.') {
        let (start, moves) = link.split_once('_').unwrap_or((link, ""));
        (Game::new(start.replace('.', "/").replace('-', " ").parse()?), moves)
    } else {
        (Game::default(), link)
    };
    while !moves.is_empty() {
        let ply = game.moves().len() + 1;
        if ply > MAX_PLIES {
            return Err(LinkError::TooLong);
        }
        moves = play_first(&mut game, moves).map_err(|reason| LinkError::Move { ply, reason })?;
    }
    Ok(game)
}

/// Plays the first of the moves, and returns the others.
fn play_first<'a>(game: &mut Game, moves: &'a str) -> Result<&'a str, MoveError> {
    let length = match moves.as_bytes() {
        [b'p', ..] => 1,
        // Before a digit, `h` is the file of the next move.
        [_, _, b'h', b'0'..=b'9', ..] => 2,
        [_, _, b'h' | b'v', ..] => 3,
        _ => 2,
    };
    let (name, rest) = moves.split_at_checked(length).unwrap_or((moves, ""));
    game.play(if name == "p" { Move::Pass } else { name.parse()? })?;
    Ok(rest)
}
