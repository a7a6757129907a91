use quoridor_session::Colour;
use serde::Serialize;

use crate::{Action, Board};

/// A list of choices.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Menu {
    /// The heading.
    pub title: String,
    /// The items, in groups that belong together.
    pub groups: Vec<Vec<Item>>,
    /// A picture for the item in focus: the saved game, or the board that it would set up.
    pub board: Board,
}

/// A line of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// What it is about, for choosing a shape or an icon.
    pub kind: ItemKind,
    /// Its name.
    pub label: String,
    /// What stands beside the name: a level's results, a setting's value. It may be empty.
    pub detail: String,
    /// An exception to the detail, in smaller print, such as `5 for four` beside 10 walls.
    pub aside: Option<String>,
    /// The colour of the pawn that it is about.
    pub colour: Option<Colour>,
    /// Whether the keyboard's focus is on it.
    pub focused: bool,
    /// What pressing it does.
    pub action: Action,
    /// What pointing at it does.
    pub focus: Action,
    /// For a setting, the actions for its previous and its next value.
    pub steps: Option<[Action; 2]>,
}

/// What an [`Item`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum ItemKind {
    /// Goes on with the saved game.
    Resume,
    /// Starts a game against a level. The levels form one group, from the weakest.
    Level,
    /// Starts a game of two people.
    TwoPeople,
    /// Starts a game of four people.
    FourPeople,
    /// Starts a game with the seats of the last one.
    Again,
    /// Opens the choice of seats.
    Seats,
    /// Starts a game with the chosen seats.
    Start,
    /// Has a value to step through.
    Setting,
    /// Opens the last finished game.
    Replay,
    /// Opens the rules.
    Rules,
    /// Opens the guide.
    Guide,
    /// Resets the statistics, after asking.
    Reset,
}
