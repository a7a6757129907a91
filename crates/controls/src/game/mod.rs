//! The game screen: what inputs do to the session's game.

mod coming_turn;
mod scene;
mod turn;
mod typing;

use quoridor_rules::{Move, Setup, Square};
use quoridor_session::{NewGame, Reply, Seat, Session, SessionError, Table};

use self::coming_turn::ComingTurn;
pub(crate) use self::scene::{ending, names};
use self::turn::Turn;
use crate::effect::Effect;
use crate::question::Question;
use crate::{Action, Input, Mode, Task, words};

#[derive(Debug)]
pub(crate) struct Play {
    /// `Some` while a person is to move. Without it, no input can become a move.
    turn: Option<Turn>,
    /// What the person has chosen while a bot thinks.
    coming: ComingTurn,
    /// The line that is being typed.
    typed: Option<String>,
    /// Whether a digit was pressed outside that line, as when `e3h` is typed without its colon.
    has_stray_digit: bool,
    /// Why the bot that is to move gave no move.
    breakdown: Option<String>,
}

impl Play {
    pub(crate) fn new(session: &Session) -> Self {
        Self {
            turn: persons_turn(session),
            coming: ComingTurn::default(),
            typed: None,
            has_stray_digit: false,
            breakdown: None,
        }
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        session.job().filter(|_| self.breakdown.is_none()).map(Task::bot_turn)
    }

    pub(crate) fn accept(&mut self, reply: Result<Reply, String>, session: &mut Session) {
        let played = reply.and_then(|reply| session.accept(&reply).map_err(|e| e.to_string()));
        self.breakdown = played.err();
        self.turn = persons_turn(session);
        if let Some(turn) = &mut self.turn {
            std::mem::take(&mut self.coming).apply_to(turn);
        }
        self.typed.take_if(|_| session.unfinished().is_none());
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        let typing = self.typed.take().is_some();
        let Some(table) = session.unfinished() else { return after_the_end(action, session) };
        match action {
            Action::Back if typing => {}
            Action::Back if self.mode() == Mode::Move => return Effect::Leave,
            Action::Type => self.typed = Some(String::new()),
            Action::Hints => session.set_hints(!session.hints()),
            Action::Retry => self.breakdown = None,
            Action::Resign => {
                let question = table.next_human().map(|player| Question::resign(table, player));
                return question.map_or(Effect::Ignored, Effect::Ask);
            }
            Action::Finish => match session.finish() {
                Ok(_) => *self = Self::new(session),
                Err(why) => return Effect::refusal(why),
            },
            _ => return self.take_turn(action, session),
        }
        Effect::Nothing
    }

    /// Taps and hovering.
    pub(crate) fn point(&mut self, input: &Input, session: &mut Session) -> Effect {
        let Some(turn) = &mut self.turn else { return Effect::Ignored };
        let mut target = None;
        match *input {
            Input::Hover(point) => turn.hover(point),
            Input::Tap(point) if !turn.is_about_wall(point) => {
                target = turn.facing.nearest_square(point);
            }
            Input::TapSquare(spot) if turn.mode == Mode::Move => target = turn.facing.square(spot),
            Input::Tap(_) | Input::TapCrossing(_) if !turn.has_walls() => return no_walls(turn),
            Input::Tap(point) => turn.tap_wall(point),
            Input::TapCrossing(spot) => turn.tap_crossing(spot),
            _ => return Effect::Ignored,
        }
        target.map_or(Effect::Nothing, |square| self.play(square.into(), session))
    }

    fn take_turn(&mut self, action: Action, session: &mut Session) -> Effect {
        let Some(turn) = &mut self.turn else { return self.coming.act(action, session) };
        if let Some(direction) = turn.facing.direction(action) {
            let blocked = turn.steer(direction);
            return blocked.map_or(Effect::Nothing, |square| why_not(square, session));
        }
        let mut choice = None;
        match action {
            Action::SetMode(Mode::Wall) | Action::Rotate if !turn.has_walls() => {
                return no_walls(turn);
            }
            Action::SetMode(mode) => turn.set_mode(mode),
            Action::Back => turn.set_mode(Mode::Move),
            Action::Rotate => turn.rotate(),
            Action::Confirm => choice = turn.choice(),
            Action::PlaceWall => choice = turn.preview.or(turn.hovered).map(Move::Wall),
            _ => return Effect::Ignored,
        }
        choice.map_or(Effect::Nothing, |mv| self.play(mv, session))
    }

    fn play(&mut self, mv: Move, session: &mut Session) -> Effect {
        match session.play(mv) {
            Ok(_) => {
                *self = Self::new(session);
                Effect::Nothing
            }
            Err(why) => Effect::Refuse(refusal(mv, &why, session.latest())),
        }
    }

    /// The mode of this turn or, while a bot thinks, of the coming one.
    fn mode(&self) -> Mode {
        self.turn.as_ref().map_or(self.coming.mode, |turn| turn.mode)
    }
}

fn persons_turn(session: &Session) -> Option<Turn> {
    let table = session.unfinished()?;
    (*table.seat(table.turn()?) == Seat::Human).then(|| Turn::new(table))
}

/// Enter does nothing here, so that whoever runs home on it gets to see the result.
fn after_the_end(action: Action, session: &Session) -> Effect {
    match (action, session.last_finished()) {
        (Action::PlayAgain, Some(table)) => Effect::Start(again(table)),
        (Action::Replay, _) => Effect::Replay,
        (Action::Review, _) => Effect::Review,
        (Action::Back, _) => Effect::Leave,
        _ => Effect::Ignored,
    }
}

/// The same seats on the same board, from its start.
fn again(table: &Table) -> NewGame {
    let mut seats = table.seats().to_vec();
    if let [Seat::Bot(_), Seat::Human] = seats[..] {
        seats.reverse();
    }
    let start = table.game().start();
    let new = NewGame::new(seats).with_size(start.size());
    let usual = Setup::new(start.size(), start.player_count());
    match start.setup() {
        Some(setup) if setup.walls() != usual.walls() => new.with_walls(setup.walls()),
        _ => new,
    }
}

fn no_walls(turn: &Turn) -> Effect {
    Effect::Refuse(words::no_walls(turn.facing.colour(turn.position.turn())))
}

fn why_not(square: Square, session: &Session) -> Effect {
    let table = session.unfinished();
    let why = table.and_then(|table| table.position().check(square.into()).err());
    why.map_or(Effect::Nothing, |why| Effect::Refuse(refusal(square.into(), &why.into(), table)))
}

fn refusal(mv: Move, why: &SessionError, table: Option<&Table>) -> String {
    match (why, table) {
        (SessionError::Illegal(why), Some(table)) => format!("Not {mv}: {}.", table.explain(*why)),
        _ => words::sentence(why),
    }
}
