//! The game screen: what inputs do to the session's game.

mod scene;

use quoridor_rules::{Move, Setup};
use quoridor_session::{NewGame, Reply, Seat, Session, Table, Viewpoint};

use crate::effect::{Destination, Effect};
use crate::entry::{MoveEntry, Turn};
use crate::facing::Facing;
use crate::question::Question;
use crate::task::Work;
use crate::{Action, Mode, Task};

#[derive(Debug)]
pub(crate) struct GameScreen {
    viewpoint: Viewpoint,
    pub(crate) turn: Turn,
    /// Why the bot that is to move gave no move.
    bot_error: Option<String>,
}

impl GameScreen {
    pub(crate) fn new(session: &Session) -> Self {
        let viewpoint = session.latest().map(Viewpoint::local).unwrap_or_default();
        let mut turn = Turn::default();
        turn.set_entry(own_entry(session, viewpoint));
        Self { viewpoint, turn, bot_error: None }
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        session.job().filter(|_| self.bot_error.is_none()).map(|job| Task(Work::Turn(job)))
    }

    pub(crate) fn accept(&mut self, reply: Result<Reply, String>, session: &mut Session) {
        let played = reply.and_then(|reply| session.accept(&reply).map_err(|e| e.to_string()));
        self.bot_error = played.err();
        self.turn.set_entry(own_entry(session, self.viewpoint));
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        let Some(table) = session.unfinished() else { return act_after_game(action, session) };
        match action {
            Action::Back if self.turn.mode() == Mode::Move => return Effect::Leave,
            Action::Hints => session.set_hints(!session.hints()),
            Action::Retry => self.bot_error = None,
            Action::Resign => return ask_to_resign(table, self.viewpoint),
            Action::Finish => match session.finish() {
                Ok(_) => *self = Self::new(session),
                Err(why) => return Effect::refusal(why),
            },
            _ => return self.turn.act(action, table, self.viewpoint),
        }
        Effect::Handled
    }

    pub(crate) fn handle_typed(&self, text: &str, session: &Session) -> Effect {
        let Some(table) = session.unfinished() else { return Effect::refusal("the game is over") };
        let Some(entry) = &self.turn.entry else {
            let colour = self.viewpoint.colour(table.position().turn());
            return Effect::Refuse(format!("Not {text}: it is {colour}'s turn."));
        };
        entry.handle_typed(text)
    }

    /// Resigns for the person of that colour or, if none is named, for the one who moves next.
    pub(crate) fn resign(&self, colour: &str, session: &Session) -> Effect {
        let Some(table) = session.unfinished() else { return Effect::refusal("the game is over") };
        let is_meant = |&player: &_| {
            colour.is_empty() || self.viewpoint.colour(player).name().eq_ignore_ascii_case(colour)
        };
        match self.viewpoint.players(table).find(is_meant) {
            Some(player) => Effect::Resign(player),
            None => Effect::refusal("only a person at this device can resign"),
        }
    }

    pub(crate) fn play(&mut self, mv: Move, session: &mut Session) -> Effect {
        if let Err(why) = session.play(mv) {
            return Effect::refusal(why);
        }
        *self = Self::new(session);
        Effect::Handled
    }
}

/// The entry of a move, if this device is to move.
fn own_entry(session: &Session, viewpoint: Viewpoint) -> Option<MoveEntry> {
    let table = session.unfinished().filter(|table| viewpoint.moves(table.position().turn()))?;
    let mut entry = MoveEntry::new(*table.position(), Facing::new(table.position(), viewpoint))?;
    if session.hints() {
        entry.aim_at_best_step();
    }
    Some(entry)
}

/// With several people at the device, each has an answer. The first is the one to move next.
fn ask_to_resign(table: &Table, viewpoint: Viewpoint) -> Effect {
    let people: Vec<_> = viewpoint.players(table).collect();
    let Some((&first, others)) = people.split_first() else { return Effect::Handled };
    if others.is_empty() {
        let counts = table.counts_for().is_some() || table.rival_elo().is_some();
        let result = if counts { "it counts as a loss" } else { "the game ends" };
        let text = format!("{} gives up, and {result}.", viewpoint.colour(first));
        return Effect::Resign(first).if_confirmed("Resign?", &text, ["Resign", "Play on"]);
    }
    let mut question = Question::new("Resign?", "Whoever gives up loses, and the game ends.");
    for player in people {
        let colour = viewpoint.colour(player).name();
        let initial = char::from(colour.as_bytes()[0].to_ascii_lowercase());
        let key = if player == first { 'y' } else { initial };
        question = question.answer(&format!("{colour} resigns"), key, Effect::Resign(player));
    }
    Effect::Ask(question.or_no("Play on"))
}

/// Takes an action once the game is over. Enter does nothing, so that a person who keeps pressing
/// it to run to the goal still sees the result.
fn act_after_game(action: Action, session: &Session) -> Effect {
    match (action, session.last_finished()) {
        (Action::PlayAgain, Some(table)) => Effect::Start(rematch(table)),
        (Action::Replay, _) => Effect::Open(Destination::LastGame { with_review: false }),
        (Action::Review, _) => Effect::Open(Destination::LastGame { with_review: true }),
        (Action::Back, _) => Effect::Leave,
        _ => Effect::Ignored,
    }
}

/// A new game with that table's seats, board size, number of walls and clock.
fn rematch(table: &Table) -> NewGame {
    if table.rival_elo().is_some() {
        return NewGame::rated();
    }
    let mut seats = table.seats().to_vec();
    if let [Seat::Bot(_), Seat::Human] = seats[..] {
        seats.reverse();
    }
    let start = table.game().start();
    let new = NewGame::new(seats).with_size(start.size()).with_time_control(table.time_control());
    let usual = Setup::new(start.size(), start.player_count());
    match start.setup() {
        Some(setup) if setup.walls() != usual.walls() => new.with_walls(setup.walls()),
        _ => new,
    }
}
