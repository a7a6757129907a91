use serde::{Deserialize, Serialize};

/// What a key or a button does. The view says which actions it offers, so a frontend only hands
/// them back. It may also use them to choose icons, or to open on a game with [`Action::Resume`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Moves the focus, the cursor or the preview up; in the viewer, a round back.
    Up,
    /// The same, down; in the viewer, a round on.
    Down,
    /// The same, to the left; elsewhere the previous value, page or move.
    Left,
    /// The same, to the right; elsewhere the next value, page or move.
    Right,
    /// Takes what has the focus, moves the pawn to the cursor, or places the preview.
    Confirm,
    /// Leaves what is on top: a dialog, the manual, Wall mode, the screen.
    Back,
    /// Takes that item of the menu, answer of the dialog or page of the manual.
    Choose(usize),
    /// Puts the focus on that item or answer.
    Focus(usize),
    /// Gives that item of the menu its previous value.
    Less(usize),
    /// Gives that item of the menu its next value.
    More(usize),
    /// Goes from the start screen to the saved game, if there is one.
    Resume,
    /// Switches to that mode.
    SetMode(Mode),
    /// Turns the preview.
    Rotate,
    /// Places the wall that is previewed in either mode, and never moves the pawn.
    PlaceWall,
    /// Opens the line in which a move is typed.
    Type,
    /// Turns hints on or off.
    Hints,
    /// Gives up the game, after asking.
    Resign,
    /// Ends a decided game with its result.
    Finish,
    /// Asks a bot that broke down once more.
    Retry,
    /// Starts another game like the one that has ended.
    PlayAgain,
    /// Opens the last finished game in the viewer.
    Replay,
    /// Opens or closes the review of the viewer's game. After a game, opens the viewer with it.
    Review,
    /// Puts the line that was better than the viewer's last move on the board, or takes it off.
    BetterLine,
    /// Shows the position after that many plies.
    GoTo(usize),
    /// Shows that game of the viewer's file, counted from 0.
    ShowGame(usize),
    /// Starts a game from the viewer's position, after asking against whom.
    PlayOn,
    /// Goes to the start screen.
    Menu,
    /// Opens the rules and the guide.
    Manual,
    /// Lists all keys.
    Keys,
    /// Ends the program, where [`Controls::with_quit`](crate::Controls::with_quit) allows it.
    Quit,
    /// Lists the games of the viewer's file that were left out, and doubts about the one shown.
    Details,
}

/// What taps, arrows and [`Action::Confirm`] are about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// The pawn.
    #[default]
    Move,
    /// A wall.
    Wall,
}
