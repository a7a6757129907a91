use quoridor_records::opening_name;
use quoridor_rules::{Game, Player, Position};
use quoridor_session::Colour;
use serde::Serialize;

use crate::facing::Facing;
use crate::{
    Action, AnalysisPanel, Board, Button, ClockFace, Mark, Mode, ReviewPanel, Shape, ShapeKind,
    words,
};

/// A board with all that stands around it, in a game or in the viewer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Stage {
    /// Which game this is, such as `Against Hard`.
    pub title: String,
    /// Whose turn it is, or who won.
    pub status: String,
    /// The player whom the status is about.
    pub colour: Colour,
    /// Whether the status names the winner.
    pub is_over: bool,
    /// Whether the one person at this device has lost the game, or has just made a wrong try.
    pub is_lost: bool,
    /// The players, from Blue.
    pub sides: Vec<Side>,
    /// The board.
    pub board: Board,
    /// The mode, while a person is to move.
    pub mode: Option<Mode>,
    /// The buttons under the board.
    pub buttons: Vec<Button>,
    /// The name of the opening, once it has one.
    pub opening: Option<String>,
    /// The move list.
    pub rounds: Vec<Round>,
    /// The line in which a move is being typed, while it is open.
    pub typed: Option<String>,
    /// What that line takes.
    pub field: Field,
    /// What the board is for.
    pub activity: Activity,
}

/// What the [typed line](Stage::typed) takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
pub enum Field {
    /// A move, or a word.
    #[default]
    Move,
    /// A name.
    Name,
    /// A comment, which may be long. An empty one removes it.
    Comment,
}

/// What is being done on a [`Stage`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Activity {
    /// Playing the session's game, or playing or watching one on a server.
    Game,
    /// Waiting for a game on a server to begin. Whoever has a seat gets its link, to send to others.
    Invitation(Option<String>),
    /// Nothing more: the game has stopped without a result, or cannot be had.
    Stopped,
    /// Solving a puzzle, or trying a mistake again.
    Exercise,
    /// Stepping through a game.
    Replay,
    /// Stepping through a game, with its review.
    Review(ReviewPanel),
    /// Moving for either side, with the analyst's best moves.
    Analysis(AnalysisPanel),
    /// Setting up a position. A pawn can then go to any square, and there are no moves.
    SetUp,
}

/// One player of a [`Stage`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Side {
    /// The player's colour.
    pub colour: Colour,
    /// Who plays it: `You`, a level, a name from a record, or else the colour.
    pub name: String,
    /// Whether it is to move, or has won.
    pub active: bool,
    /// The walls in hand.
    pub walls_left: u8,
    /// The walls that it began with.
    pub walls_at_start: u8,
    /// Its clock, if it has one.
    pub clock: Option<ClockFace>,
    /// With hints on, the steps to go.
    pub steps: Option<u8>,
    /// With hints on, the steps that a legal preview would add.
    pub detour: Option<u8>,
    /// In a set-up, the actions for one wall fewer and for one wall more, in that order.
    pub wall_count_actions: Option<[Action; 2]>,
}

/// A line of the move list: one move of each player, from the one who opened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Round {
    /// Its number, from 1.
    pub number: usize,
    /// Its moves.
    pub entries: Vec<Entry>,
    /// The side lines that leave the main line in this round, each followed by those within it.
    pub side_lines: Vec<SideLine>,
}

/// Moves that could have been played in place of others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SideLine {
    /// How many side lines it lies within.
    pub nesting: usize,
    /// Its moves.
    pub entries: Vec<Entry>,
}

/// A move in the move list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Entry {
    /// The move, such as `e3h`.
    pub text: String,
    /// Who made it.
    pub colour: Colour,
    /// Whether the board shows the position after it. Keep this entry in sight.
    pub current: bool,
    /// What pressing it does, if anything.
    pub action: Option<Action>,
    /// What the review says of it, if it is a bad move.
    pub mark: Option<Mark>,
    /// Whether it has a comment.
    pub has_comment: bool,
    /// In a side line, the number to write before it, such as `3.` or `3...`.
    pub number: Option<String>,
}

impl Stage {
    /// The review, while it is open.
    pub fn review(&self) -> Option<&ReviewPanel> {
        if let Activity::Review(panel) = &self.activity { Some(panel) } else { None }
    }

    /// The analyst's best moves, on the analysis board.
    pub fn analysis(&self) -> Option<&AnalysisPanel> {
        if let Activity::Analysis(panel) = &self.activity { Some(panel) } else { None }
    }

    /// A stage with that game on the board and in the move list, and players called by their colours.
    pub(crate) fn new(title: &str, shown: &Game, facing: Facing) -> Self {
        let position = shown.position();
        let side = |player: Player| Side {
            colour: facing.colour(player),
            name: facing.colour(player).to_string(),
            active: player == position.turn(),
            walls_left: position.walls_left(player),
            walls_at_start: shown.start().walls_left(player),
            clock: None,
            steps: None,
            detour: None,
            wall_count_actions: None,
        };
        let mut sides: Vec<_> = position.players().map(side).collect();
        sides.sort_by_key(|side| side.colour as u8);
        let colour = facing.colour(position.turn());
        Self {
            title: title.to_owned(),
            status: format!("{colour} to move"),
            colour,
            is_over: false,
            is_lost: false,
            sides,
            board: Board::of_game(shown, facing),
            mode: None,
            buttons: Vec::new(),
            opening: opening_name(shown).map(str::to_owned),
            rounds: Round::all(shown, facing),
            typed: None,
            field: Field::Move,
            activity: Activity::Game,
        }
    }

    pub(crate) fn side_mut(&mut self, player: Player) -> &mut Side {
        &mut self.sides[self.board.facing.colour(player) as usize]
    }

    /// `names` are in the order of the players.
    pub(crate) fn with_names(mut self, names: impl IntoIterator<Item = String>) -> Self {
        for (player, name) in Player::ALL.into_iter().zip(names) {
            self.side_mut(player).name = name;
        }
        self
    }

    pub(crate) fn declare_winner(&mut self, winner: Player) {
        let winner = self.board.facing.colour(winner);
        self.status = format!("{winner} wins");
        self.colour = winner;
        self.is_over = true;
        for side in &mut self.sides {
            side.active = side.colour == winner;
        }
    }

    /// Has the status speak to the one person in a game that is over.
    pub(crate) fn tell_result(&mut self, is_won: bool) {
        self.is_lost = !is_won;
        self.status = String::from(if is_won { "You won" } else { "You lost" });
    }

    /// Adds routes and steps to go, and what they would be `after` a previewed wall.
    pub(crate) fn add_hints(&mut self, now: &Position, after: Option<Position>) {
        for player in now.players() {
            let route: Vec<_> = after.unwrap_or(*now).route(player).path().collect();
            self.board.mark_squares(ShapeKind::Route, &route, player);
            let (steps, side) = (now.steps_to_go(player), self.side_mut(player));
            side.steps = Some(steps);
            side.detour = after.map(|after| after.steps_to_go(player) - steps);
        }
    }

    /// Adds the buttons that open a game which has ended in the viewer.
    pub(crate) fn offer_viewer(&mut self) {
        self.buttons.push(Button::new("View game", Action::Replay).letter('v'));
        if self.sides.len() == 2 {
            self.buttons.push(Button::new("Review", Action::Review).letter('r'));
        }
    }

    /// For a screen reader: the last move of the game on the board, the status, the wall that Confirm
    /// would place, and any hints.
    pub(crate) fn speech(&self, shown: &Game) -> Vec<String> {
        let last =
            shown.last_move().map(|(by, mv)| words::played(self.board.facing.colour(by), mv));
        let is_preview =
            |it: &&Shape| matches!(it.kind, ShapeKind::Preview | ShapeKind::IllegalPreview);
        let wall =
            self.board.shapes.iter().find(is_preview).filter(|_| self.mode == Some(Mode::Wall));
        let wall = wall.map(|wall| format!("Wall {}.", wall.name));
        let status = Some(format!("{}.", self.status));
        [last, status, wall, self.spoken_hints()].into_iter().flatten().collect()
    }

    /// The steps to go as a sentence, if hints are on.
    fn spoken_hints(&self) -> Option<String> {
        let steps = |side: &Side| {
            Some(format!("{} {}", side.colour, side.steps? + side.detour.unwrap_or(0)))
        };
        let all: Option<Vec<_>> = self.sides.iter().map(steps).collect();
        Some(format!("Steps to go: {}.", all?.join(", ")))
    }
}

impl Round {
    /// The move list of a game that is at its last move.
    pub(crate) fn all(game: &Game, facing: Facing) -> Vec<Self> {
        let players = game.start().player_count().get();
        let entry = |ply: usize| Entry {
            text: game.moves()[ply].to_string(),
            colour: facing.colour(game.mover(ply)),
            current: ply + 1 == game.moves().len(),
            action: None,
            mark: None,
            has_comment: false,
            number: None,
        };
        let round = |first: usize| Self {
            number: first / players + 1,
            entries: (first..game.moves().len()).take(players).map(entry).collect(),
            side_lines: Vec::new(),
        };
        (0..game.moves().len()).step_by(players).map(round).collect()
    }
}
