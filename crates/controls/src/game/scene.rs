//! The game screen's view.

use quoridor_rules::{Move, Player};
use quoridor_session::{Ending, Outcome, Seat, Session, Table};

use super::coming_turn::ComingTurn;
use super::turn::Turn;
use super::{Play, refusal};
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Button, FenceKind, Key, KeyHelp, Mode, Note, Screen, Stage, Tone, words};

impl Play {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("Arrows, W A S D", "choose a square, or move the wall"),
        ("Enter, Space", "move the pawn, or place the wall"),
        ("M", "switch between Move and Wall"),
        ("R", "rotate the wall"),
        (":", "type a move, such as e2 or e3h"),
        ("H", "hints: routes and steps to go"),
        ("F", "finish a decided game, with hints on"),
        ("X", "resign"),
        ("N, V, R", "after the game: a new one, view, review"),
        ("Esc", "back to Move, then to the start screen"),
    ];

    pub(crate) fn scene(&self, table: &Table, session: &Session) -> Scene {
        let mut stage = table_stage(table);
        stage.typed.clone_from(&self.typed);
        let mut scene = match table.outcome() {
            Some(outcome) => ended(stage, outcome, table, session),
            None => self.in_progress(stage, table, session),
        };
        let escape =
            (self.mode() == Mode::Move || table.outcome().is_some()).then_some(Key::Escape);
        scene.commands.push(Button { key: escape, ..Button::new("Menu", Action::Menu) });
        let last = table.game().last_move().map(|(by, mv)| words::played(table.colour(by), mv));
        scene.speech.splice(0..0, last);
        scene
    }

    fn in_progress(&self, mut stage: Stage, table: &Table, session: &Session) -> Scene {
        let turn = self.turn.as_ref();
        let mut notes = Vec::new();
        match (turn, &self.breakdown) {
            (Some(turn), _) => notes.extend(show_turn(turn, table, &mut stage)),
            (None, None) => stage.status = format!("{} is thinking", stage.colour),
            (None, Some(why)) => notes.push(Note::new(Tone::Refusal, words::sentence(why))),
        }
        stage.buttons = self.buttons(table);
        if session.hints() {
            let wall = turn.and_then(|turn| turn.preview.filter(|&wall| turn.is_legal(wall)));
            let after = wall.map(|wall| table.position().after(wall.into()));
            stage.add_hints(table.position(), after.as_ref(), Facing::of(table));
        }

        let mut commands = Vec::new();
        if self.breakdown.is_some() {
            commands.push(Button::new("Try again", Action::Retry).key(Key::Enter));
        }
        if let Some(winner) = session.decided() {
            let text = format!("The game is decided: {} cannot be stopped.", table.colour(winner));
            notes.push(Note::new(Tone::News, text));
            commands.push(Button::new("Finish", Action::Finish).letter('f'));
        }
        commands.extend([
            Button::new("Type", Action::Type).letter(':').enabled(!self.is_typing()),
            Button::new("Hints", Action::Hints).letter('h').selected(session.hints()),
            Button::new("Resign", Action::Resign).letter('x').enabled(table.next_human().is_some()),
        ]);

        let mut speech = vec![format!("{}.", stage.status)];
        speech.extend(turn.and_then(spoken_choice));
        speech.extend(stage.spoken_hints());
        Scene { screen: Screen::Game(stage), notes, commands, keys: self.keys(table), speech }
    }

    /// The same four buttons on every turn, so that nothing jumps about.
    fn buttons(&self, table: &Table) -> Vec<Button> {
        let mode = table.next_human().map(|_| self.mode());
        let toggle = |label, own| {
            let button = Button::new(label, Action::SetMode(own)).selected(mode == Some(own));
            if mode == Some(own) { button } else { button.letter('m') }
        };
        let choice = self.turn.as_ref().and_then(Turn::choice);
        let is_legal = choice.is_some_and(|mv| table.position().check(mv).is_ok());
        let confirm = if choice == Some(Move::Pass) { "Pass" } else { "Confirm" };
        vec![
            toggle("Move", Mode::Move).enabled(mode.is_some()),
            toggle("Wall", Mode::Wall).enabled(ComingTurn::has_walls(table)),
            Button::new("Rotate", Action::Rotate).letter('r').enabled(mode == Some(Mode::Wall)),
            Button::new(confirm, Action::Confirm).key(Key::Enter).enabled(is_legal),
        ]
    }

    fn keys(&self, table: &Table) -> Vec<KeyHelp> {
        let keys: &[_] = match self.mode() {
            _ if self.is_typing() => &[("Enter", "play"), ("Esc", "cancel")],
            _ if self.turn.is_none() => &[],
            Mode::Move if !ComingTurn::has_walls(table) => &[("←↑↓→", "aim"), ("Enter", "move")],
            Mode::Move => &[("←↑↓→", "aim"), ("Enter", "move"), ("M", "wall")],
            Mode::Wall => &[("←↑↓→", "aim"), ("Enter", "place"), ("R", "rotate"), ("M", "move")],
        };
        keys.iter().map(|(keys, effect)| KeyHelp::new(keys, effect)).collect()
    }
}

fn table_stage(table: &Table) -> Stage {
    let game = table.game();
    let stage = Stage::new(game, game, &names(table), Facing::of(table));
    Stage { title: words::seats(table.seats()), ..stage }
}

/// What the players of a table are called, in their order.
pub(crate) fn names(table: &Table) -> Vec<String> {
    let people = table.seats().iter().filter(|&seat| *seat == Seat::Human).count();
    let name = |player: Player| match table.seat(player) {
        Seat::Human if people == 1 => "You".to_owned(),
        Seat::Human => table.colour(player).to_string(),
        bot => words::seat(bot),
    };
    table.position().players().map(name).collect()
}

/// Puts the dots, the cursor and the preview on the board, and says what needs saying about them.
fn show_turn(turn: &Turn, table: &Table, stage: &mut Stage) -> Option<Note> {
    stage.mode = Some(turn.mode);
    if turn.mode == Mode::Move {
        for square in turn.position.pawn_moves() {
            let tile = stage.board.tile_mut(square, turn.facing);
            (tile.dot, tile.cursor) = (Some(stage.colour), turn.cursor == Some(square));
        }
    }
    if turn.choice() == Some(Move::Pass) {
        return Some(Note::new(Tone::News, format!("{} has no move and must pass.", stage.colour)));
    }
    let wall = turn.preview?;
    let why = turn.position.check(wall.into()).err();
    let kind = if why.is_some() { FenceKind::Illegal } else { FenceKind::Preview };
    stage.board.add_fence(wall, kind, Some(stage.colour), turn.facing);
    match why {
        Some(why) => Some(Note::new(Tone::Refusal, refusal(wall.into(), &why.into(), Some(table)))),
        None if turn.pinned => {
            Some(Note::new(Tone::Tip, format!("Confirm places {wall}. The same spot turns it.")))
        }
        None => None,
    }
}

fn spoken_choice(turn: &Turn) -> Option<String> {
    match turn.choice()? {
        Move::Pawn(square) => Some(format!("Cursor on {square}.")),
        Move::Wall(wall) => Some(format!("Wall {wall}.")),
        Move::Pass => None,
    }
}

fn ended(mut stage: Stage, outcome: Outcome, table: &Table, session: &Session) -> Scene {
    stage.declare_winner(table.colour(outcome.winner));
    stage.buttons = vec![
        Button::new("New game", Action::PlayAgain).letter('n').selected(true),
        Button::new("View game", Action::Replay).letter('v'),
    ];
    let mut keys = vec![KeyHelp::new("N", "new game"), KeyHelp::new("V", "view game")];
    if table.seats().len() == 2 {
        stage.buttons.push(Button::new("Review", Action::Review).letter('r'));
        keys.push(KeyHelp::new("R", "review"));
    }
    let mut notes = vec![Note::new(Tone::News, ending(table, outcome))];
    if let Some(level) = table.counts_for() {
        let text = format!("{}: {}.", stage.title, session.tally(level));
        notes.push(Note::new(Tone::News, text));
    } else if session.is_against_level(table.seats()) {
        notes.push(Note::new(Tone::Tip, why_not_counted(table)));
    }
    let speech = vec![format!("{}.", stage.status)];
    Scene { notes, keys, speech, ..Scene::new(Screen::Game(stage)) }
}

fn why_not_counted(table: &Table) -> &'static str {
    match table.game().start().setup() {
        Some(setup) if !setup.is_standard() => words::ONLY_STANDARD_COUNTS,
        _ => "A game that goes on from a position does not count.",
    }
}

/// How the game ended, as a sentence.
pub(crate) fn ending(table: &Table, outcome: Outcome) -> String {
    let winner = table.colour(outcome.winner);
    match outcome.ending {
        Ending::Resignation(player) => words::resigned(table.colour(player)),
        Ending::Decided => format!("{winner} could not be stopped."),
        _ => words::is_home(winner, table.game()),
    }
}
