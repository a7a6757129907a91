use quoridor_session::Colour;
use serde::Serialize;

use crate::{Action, Board, Thumbnail};

/// A list of choices.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Menu {
    /// The heading.
    pub title: String,
    /// The items, in groups that belong together.
    pub groups: Vec<Vec<Item>>,
    /// A picture for the item in focus: the saved game, or the board that it would set up.
    pub board: Board,
    /// On the page of the rating, its curve and that of the puzzles, to draw in place of the board.
    pub curves: Vec<Curve>,
    /// Whether it is a list of things that are kept, which may be longer than the screen.
    pub is_list: bool,
}

/// A rating over the last games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Curve {
    /// What is rated.
    pub title: String,
    /// The present rating, with a `?` while it is provisional. Lead with it.
    pub value: String,
    /// How the games went: `3 won, 1 lost`.
    pub results: String,
    /// The days of the first game and the last, for the two ends of the axis. Either may be empty.
    pub dates: [String; 2],
    /// The rating before each game, and then the present one. There is at least one.
    pub points: Vec<u32>,
    /// Round numbers for the axis, rising in equal steps. All points lie between the first and
    /// the last.
    pub ticks: Vec<u32>,
    /// The curve in words, for those who cannot see it.
    pub description: String,
}

/// A line of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Item {
    /// What it is about, for choosing a shape or an icon.
    pub kind: ItemKind,
    /// What to type for it.
    pub word: String,
    /// Its name.
    pub label: String,
    /// What stands beside the name: a level's results, a setting's value. It may be empty.
    pub detail: String,
    /// An addition to the detail, in smaller print, such as a past game's length.
    pub aside: Option<String>,
    /// The colour of the pawn that it is about, or of a past game's winner.
    pub colour: Option<Colour>,
    /// What a past game did to the rating, such as `+12`.
    pub change: Option<String>,
    /// A past game's final position.
    pub thumbnail: Option<Thumbnail>,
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
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum ItemKind {
    /// Goes on with the saved game.
    Resume,
    /// Starts a game against a level. The levels form one group, from the weakest.
    Level,
    /// Starts a game of two people.
    TwoPeople,
    /// Opens the page for inviting a friend, or the list of games with friends.
    Friend,
    /// Starts a game like the last one.
    Again,
    /// Opens the choice of seats, board and walls.
    Seats,
    /// Starts a game with the chosen seats, or invites to one.
    Start,
    /// Has a value to step through.
    Setting,
    /// Opens the rules.
    Rules,
    /// Opens the guide.
    Guide,
    /// Resets the statistics, after asking.
    Reset,
    /// Starts a rated game.
    Rated,
    /// Opens a puzzle.
    Puzzles,
    /// Opens the list of analyses or, if there is none, the analysis board.
    Analysis,
    /// Opens the list of past games.
    PastGames,
    /// Opens one past game, one analysis, or one game with a friend.
    Kept,
    /// Opens the page for moving to another device.
    Move,
    /// Saves a backup.
    Backup,
    /// Asks for a backup to restore.
    Restore,
    /// Opens the page of the rating.
    Rating,
}

impl Item {
    /// A plain item at that place of its menu.
    pub(crate) fn new(index: usize, kind: ItemKind, word: &str, label: &str, detail: &str) -> Self {
        Self {
            kind,
            word: word.to_owned(),
            label: label.to_owned(),
            detail: detail.to_owned(),
            aside: None,
            colour: None,
            change: None,
            thumbnail: None,
            focused: false,
            action: Action::Choose(index),
            focus: Action::Focus(index),
            steps: (kind == ItemKind::Setting)
                .then_some([Action::Less(index), Action::More(index)]),
        }
    }
}

impl Menu {
    /// For a screen reader: the title, and the item in focus.
    pub(crate) fn speech(&self) -> Vec<String> {
        let focused = self.groups.iter().flatten().filter(|item| item.focused);
        let item = focused.map(|it| format!("{}. {}", it.label, it.detail).trim_end().to_owned());
        [format!("{}.", self.title)].into_iter().chain(item).collect()
    }
}
