//! The game screen: what inputs do to the session's game.

mod preselection;
mod scene;

use quoridor_rules::{Move, Setup};
use quoridor_session::{NewGame, Reply, Seat, Session, Table, Viewpoint};

pub(crate) use self::preselection::Preselection;
pub(crate) use self::scene::turn_buttons;
use crate::effect::{Destination, DialogKind, Effect};
use crate::entry::MoveEntry;
use crate::facing::Facing;
use crate::{Action, Input, Mode, Task};

#[derive(Debug)]
pub(crate) struct GameScreen {
    viewpoint: Viewpoint,
    /// `Some` while a person is to move. Without it, no input can become a move.
    entry: Option<MoveEntry>,
    /// What the person has chosen while a bot thinks.
    preselection: Preselection,
    /// Why the bot that is to move gave no move.
    bot_error: Option<String>,
}

impl GameScreen {
    pub(crate) fn new(session: &Session) -> Self {
        let viewpoint = session.latest().map(Viewpoint::local).unwrap_or_default();
        Self {
            viewpoint,
            entry: own_entry(session, viewpoint),
            preselection: Preselection::default(),
            bot_error: None,
        }
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        session.job().filter(|_| self.bot_error.is_none()).map(Task::bot_turn)
    }

    pub(crate) fn accept(&mut self, reply: Result<Reply, String>, session: &mut Session) {
        let played = reply.and_then(|reply| session.accept(&reply).map_err(|e| e.to_string()));
        self.bot_error = played.err();
        self.entry = own_entry(session, self.viewpoint);
        if let Some(entry) = &mut self.entry {
            std::mem::take(&mut self.preselection).apply_to(entry);
        }
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        let Some(table) = session.unfinished() else { return act_after_game(action, session) };
        match action {
            Action::Back if self.mode() == Mode::Move => return Effect::Leave,
            Action::Hints => session.set_hints(!session.hints()),
            Action::Retry => self.bot_error = None,
            Action::Resign => return Effect::OpenDialog(DialogKind::Resign(self.viewpoint)),
            Action::Finish => match session.finish() {
                Ok(_) => *self = Self::new(session),
                Err(why) => return Effect::refusal(why),
            },
            _ => {
                let Some(entry) = &mut self.entry else {
                    return self.preselection.act(action, table, self.viewpoint);
                };
                return entry.act(action).play_with(|mv| self.play(mv, session));
            }
        }
        Effect::Handled
    }

    pub(crate) fn handle_pointer(&mut self, input: &Input, session: &mut Session) -> Effect {
        let Some(entry) = &mut self.entry else { return Effect::Ignored };
        entry.handle_pointer(input).play_with(|mv| self.play(mv, session))
    }

    pub(crate) fn handle_typed(&mut self, text: &str, session: &mut Session) -> Effect {
        let Some(table) = session.unfinished() else { return Effect::refusal("the game is over") };
        let Some(entry) = &self.entry else {
            let colour = self.viewpoint.colour(table.position().turn());
            return Effect::Refuse(format!("Not {text}: it is {colour}'s turn."));
        };
        entry.handle_typed(text).play_with(|mv| self.play(mv, session))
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

    fn play(&mut self, mv: Move, session: &mut Session) -> Effect {
        if let Err(why) = session.play(mv) {
            return Effect::refusal(why);
        }
        *self = Self::new(session);
        Effect::Handled
    }

    /// The mode of this turn or, while a bot thinks, of the coming one.
    fn mode(&self) -> Mode {
        self.entry.as_ref().map_or(self.preselection.mode, MoveEntry::mode)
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

/// Takes an action once the game is over. Enter does nothing, so that a person who keeps pressing
/// it to run to the goal still sees the result.
fn act_after_game(action: Action, session: &Session) -> Effect {
    match (action, session.last_finished()) {
        (Action::PlayAgain, Some(table)) => Effect::Start(rematch(table)),
        (Action::Replay, _) => Effect::Open(Destination::LastGame),
        (Action::Review, _) => Effect::Open(Destination::LastGameReviewed),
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
