use serde::{Deserialize, Serialize};

/// What a key or a button does. The view says which actions it offers, so a frontend only hands
/// them back. It may also use them to choose icons, or to open on a game with [`Action::Resume`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Action {
    /// Moves the focus, the cursor or the preview up; in the viewer, a round back.
    Up,
    /// Moves the focus, the cursor or the preview down; in the viewer, a round on.
    Down,
    /// Moves the cursor or the preview left; elsewhere goes to the previous value, page or move.
    Left,
    /// Moves the cursor or the preview right; elsewhere goes to the next value, page or move.
    Right,
    /// Takes what has the focus, moves the pawn to the cursor while that is shown, or places the
    /// preview.
    Confirm,
    /// Leaves what is on top: a dialog, the manual, Wall mode, the screen.
    Back,
    /// Takes that item of the menu, answer of the dialog or page of the manual.
    Choose(usize),
    /// Puts the focus on that item or answer.
    Focus(usize),
    /// Gives that item of the menu its previous value. In a set-up, takes a wall from that one of
    /// the [sides](crate::Stage::sides).
    Less(usize),
    /// Gives that item of the menu its next value. In a set-up, gives a wall to that one of the
    /// [sides](crate::Stage::sides).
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
    /// Asks a bot that broke down once more, or takes back a wrong try.
    Retry,
    /// Starts another game like the one that has ended.
    PlayAgain,
    /// Opens the last finished game in the viewer.
    Replay,
    /// Opens or closes the review of the viewer's game. After a game, opens the viewer with it.
    Review,
    /// Puts the line that was better than the viewer's last move on the board, or takes it off.
    BetterLine,
    /// Shows the position after that many plies of the main line.
    GoTo(usize),
    /// Shows that game of the viewer's file, or that row of a list, counted from 0.
    ShowGame(usize),
    /// Starts a game from the viewer's position, after asking against whom.
    PlayOn,
    /// Goes to the start screen, or to the screen that this one was opened from.
    Menu,
    /// Opens the rules and the guide.
    Manual,
    /// Lists all keys.
    Keys,
    /// Ends the program, where [`Controls::with_quit`](crate::Controls::with_quit) allows it.
    Quit,
    /// Lists the games of the viewer's file that were left out, and what was ambiguous in the one
    /// shown. At a move with a long comment, shows all of that.
    Details,
    /// Turns the viewer's analysis on or off. Elsewhere, opens the analysis board on the position or,
    /// in the list of analyses, a new one.
    Analyse,
    /// Shows the position after that move of the side lines, counted from 0 as the view lists them.
    GoToSideLine(usize),
    /// Plays the line of one of the [suggestions](crate::AnalysisPanel::suggestions), counted from 0,
    /// for that many plies.
    PlaySuggestion(usize, usize),
    /// On the analysis board, lists the moves of the opening tree and of one's own games in place of the
    /// best ones, or the best ones again.
    Openings,
    /// Turns the viewer's board round. The colours stay.
    Flip,
    /// Opens the line in which the comment on the viewer's move is written.
    Comment,
    /// Asks which theme the next puzzles should have.
    Theme,
    /// Narrows the past games to those against the next kind of opponent.
    NextOpponent,
    /// Narrows the past games to those with the next result.
    NextResult,
    /// Removes the last move on the analysis board, and all that follows it.
    RemoveMove,
    /// Makes the side line on the analysis board the main line.
    PromoteLine,
    /// Opens the board on which a position is set up piece by piece.
    SetUp,
    /// In a set-up, picks up the next pawn.
    NextPawn,
    /// In a set-up, gives the move to the next player.
    NextTurn,
    /// In a set-up, begins again on a board of the next size.
    NextSize,
    /// In a set-up, puts everything back to the start.
    Clear,
    /// Goes back before each mistake that the review has found, to look for a better move.
    TryMistakes,
    /// Points out the right move of a puzzle or a mistake.
    Solution,
    /// Goes to the next puzzle or mistake, or to the rematch that follows a game.
    Next,
    /// Asks the frontend to save the past games, or the viewer's game, as a file.
    Export,
    /// Asks the frontend for a file of games, to add to the past games.
    Import,
    /// Deletes a past game or an analysis, or forgets a game with a friend, after asking.
    Delete,
    /// Takes back the last change on the analysis board, or in a set-up.
    Undo,
    /// Opens the line in which the analysis is given a name, or in a game with a friend the person.
    Rename,
    /// Asks the frontend to save a backup of the whole profile as a file.
    Backup,
    /// Asks the frontend for a backup, to merge into the profile.
    Restore,
    /// Gives up what cannot be read of the profile, after asking.
    Repair,
    /// Opens the page on which a game with a friend is set up.
    Invite,
    /// Takes a seat in the game to which the person is invited.
    Accept,
    /// Asks the frontend to copy the link of a game with a friend.
    CopyLink,
    /// Ends a game with a friend without a result, before each has moved.
    Abort,
    /// Ends a game with a friend who has been away for too long.
    Claim,
    /// Offers or agrees to end a game with a friend that only repeats.
    Agree,
}

/// Whether taps, arrows and [`Action::Confirm`] move the pawn or place a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Mode {
    /// The pawn.
    #[default]
    Move,
    /// A wall.
    Wall,
}
