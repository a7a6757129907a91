use std::fmt;

use quoridor_rules::{Game, Player, Position};

use crate::printable::kept_chars;
use crate::{GameTree, Notation, Note, movetext, outcome};

/// The tags that say how to read the moves. A record works them out from its game.
pub(crate) const GAME_TAGS: [&str; 7] =
    ["Position", "FEN", "Size", "Players", "Walls", "Notation", "Result"];

pub(crate) const OPENING_PLIES: &str = "OpeningPlies";

pub(crate) const MAX_TAGS: usize = 256;
/// Leaves room for the tags that follow from the game.
pub(crate) const MAX_KEPT_TAGS: usize = 250;
pub(crate) const MAX_TAG_CHARS: usize = 1000;

/// A game, its result and its tags, with any side lines and comments. It displays as text that a
/// [`Reader`](crate::Reader) reads back. Equal records also have the same [line](Self::line) and
/// [notes](Self::notes).
///
/// ```
/// # use quoridor_records::Record;
/// # use quoridor_rules::{Game, Player};
/// let mut game = Game::default();
/// game.play("e2".parse()?)?;
/// let record = Record::new(game).with_player(Player::One, "Blue").with_winner(Some(Player::One));
/// assert_eq!(
///     record.to_string(),
///     "[Player1 \"Blue\"]\n[Result \"1-0\"]\n[Notation \"modern\"]\n\n1. e2 1-0\n"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    game: Game,
    /// Present only if the game has a side line, a comment or a sign.
    tree: Option<Box<GameTree>>,
    winner: Option<Player>,
    tags: Vec<(String, String)>,
    pub(crate) line: Option<u64>,
    pub(crate) notes: Vec<Note>,
}

impl Record {
    /// The record of a game, without tags.
    pub fn new(game: Game) -> Self {
        let winner = game.position().winner();
        Self { game, tree: None, winner, tags: Vec::new(), line: None, notes: Vec::new() }
    }

    /// Names the winner of a game that ended early, as by resignation. A pawn that is home has
    /// won whatever this says, and a player without a seat cannot win.
    #[must_use]
    pub fn with_winner(mut self, winner: Option<Player>) -> Self {
        let position = self.game.position();
        self.winner = position.winner().or(position.players().find(|&p| Some(p) == winner));
        self
    }

    /// Sets a player's name, which is the tag `Player1` to `Player4`.
    #[must_use]
    pub fn with_player(self, player: Player, name: &str) -> Self {
        self.with_tag(&player_tag(player), name)
    }

    /// Says that the first plies were given to the players, as the opening of a match between bots
    /// is. That is the tag `OpeningPlies`.
    #[must_use]
    pub fn with_opening_plies(self, plies: usize) -> Self {
        if plies == self.opening_plies() {
            self
        } else {
            self.with_tag(OPENING_PLIES, &plies.to_string())
        }
    }

    /// Sets a tag, in place of any of that name.
    ///
    /// The name keeps its ASCII letters, digits and underscores, and the value its first 1,000
    /// printable characters. Tags that follow from the game (`Position`, `FEN`, `Size`, `Players`,
    /// `Walls`, `Notation`, `Result`) cannot be set, nor can more than 250 others.
    #[must_use]
    pub fn with_tag(mut self, name: &str, value: &str) -> Self {
        let name: String = name.chars().filter(|&c| is_name_char(c)).take(MAX_TAG_CHARS).collect();
        if name.is_empty() || GAME_TAGS.iter().any(|own| own.eq_ignore_ascii_case(&name)) {
            return self;
        }
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(&name));
        if self.tags.len() < MAX_KEPT_TAGS {
            self.tags.push((name, tag_value(value)));
        }
        self
    }

    /// Replaces the moves by a tree, with its side lines and comments. The tags stay, and so does
    /// the winner unless the tree has another main line.
    #[must_use]
    pub fn with_tree(mut self, tree: GameTree) -> Self {
        let main_line = tree.main_line();
        if main_line != self.game {
            self.winner = main_line.position().winner();
            self.game = main_line;
        }
        self.tree = tree.is_annotated().then(|| Box::new(tree));
        self
    }

    /// A copy of the moves with their side lines and comments, to walk or to change.
    pub fn to_tree(&self) -> GameTree {
        match &self.tree {
            Some(tree) => GameTree::clone(tree),
            None => GameTree::new(&self.game),
        }
    }

    /// The game: the main line, without side lines and comments.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's main line, without the rest of the record.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// Who won, on the board or by the record's result.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// A player's name, if the record gives it.
    pub fn player(&self, player: Player) -> Option<&str> {
        self.tag(&player_tag(player))
    }

    /// How many of the first plies were [given](Self::with_opening_plies), and not chosen by the
    /// players.
    pub fn opening_plies(&self) -> usize {
        let stated = self.tag(OPENING_PLIES).and_then(|plies| plies.trim().parse().ok());
        stated.unwrap_or(0).min(self.game.moves().len())
    }

    /// The value of a tag, whose name may be in any case. A title line is the tag `Title`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Names and values, without those that follow from the game. They hold no control characters.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The line on which the game began, counted from 1, if it was read.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What the reader had to decide. Show these: the writer may have meant something else.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The numbered moves with their side lines and comments, and the result, without the tags.
    /// Lines have at most 80 characters, but a comment is never broken.
    pub fn movetext(&self) -> String {
        movetext::write(&self.to_tree(), &outcome::score(&self.game, self.winner))
    }
}

pub(crate) const fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

pub(crate) fn tag_value(text: &str) -> String {
    kept_chars(text).take(MAX_TAG_CHARS).collect()
}

fn player_tag(player: Player) -> String {
    format!("Player{}", player.number())
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = outcome::score(&self.game, self.winner);
        for (name, value) in self.tags() {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        writeln!(f, "[Result \"{result}\"]")?;
        if *self.game.start() != Position::default() {
            writeln!(f, "[Position \"{}\"]", self.game.start())?;
        }
        writeln!(f, "[Notation \"{}\"]\n\n{}", Notation::Modern, self.movetext())
    }
}
