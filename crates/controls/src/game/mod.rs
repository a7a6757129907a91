//! The game screen: what inputs do to the session's game.

mod coming_turn;
mod scene;

use quoridor_rules::Setup;
use quoridor_session::{NewGame, Reply, Seat, Session, Table};

use self::coming_turn::ComingTurn;
use crate::effect::{Destination, Effect, Topic};
use crate::entry::{Entered, MoveEntry};
use crate::facing::Facing;
use crate::{Action, Input, Mode, Task};

#[derive(Debug)]
pub(crate) struct Play {
    /// `Some` while a person is to move. Without it, no input can become a move.
    entry: Option<MoveEntry>,
    /// What the person has chosen while a bot thinks.
    coming: ComingTurn,
    /// Why the bot that is to move gave no move.
    breakdown: Option<String>,
}

impl Play {
    pub(crate) fn new(session: &Session) -> Self {
        Self { entry: persons_entry(session), coming: ComingTurn::default(), breakdown: None }
    }

    pub(crate) fn task(&self, session: &Session) -> Option<Task> {
        session.job().filter(|_| self.breakdown.is_none()).map(Task::bot_turn)
    }

    pub(crate) fn accept(&mut self, reply: Result<Reply, String>, session: &mut Session) {
        let played = reply.and_then(|reply| session.accept(&reply).map_err(|e| e.to_string()));
        self.breakdown = played.err();
        self.entry = persons_entry(session);
        if let Some(entry) = &mut self.entry {
            std::mem::take(&mut self.coming).apply_to(entry);
        }
    }

    pub(crate) fn act(&mut self, action: Action, session: &mut Session) -> Effect {
        let Some(table) = session.unfinished() else { return after_the_end(action, session) };
        match action {
            Action::Back if self.mode() == Mode::Move => return Effect::Leave,
            Action::Hints => session.set_hints(!session.hints()),
            Action::Retry => self.breakdown = None,
            Action::Resign => {
                return table.next_human().map(Topic::Resign).map_or(Effect::Ignored, Effect::Ask);
            }
            Action::Finish => match session.finish() {
                Ok(_) => *self = Self::new(session),
                Err(why) => return Effect::refusal(why),
            },
            _ => {
                let Some(entry) = &mut self.entry else { return self.coming.act(action, session) };
                let entered = entry.act(action);
                return self.play(entered, session);
            }
        }
        Effect::Nothing
    }

    pub(crate) fn point(&mut self, input: &Input, session: &mut Session) -> Effect {
        let Some(entry) = &mut self.entry else { return Effect::Ignored };
        let entered = entry.point(input);
        self.play(entered, session)
    }

    pub(crate) fn read(&mut self, text: &str, session: &mut Session) -> Effect {
        let Some(table) = session.unfinished() else { return Effect::refusal("the game is over") };
        let Some(entry) = &self.entry else {
            let colour = table.colour(table.position().turn());
            return Effect::Refuse(format!("Not {text}: it is {colour}'s turn."));
        };
        let entered = entry.read(text);
        self.play(entered, session)
    }

    fn play(&mut self, entered: Entered, session: &mut Session) -> Effect {
        let mv = match entered {
            Entered::Move(mv) => mv,
            Entered::Other(effect) => return effect,
        };
        if let Err(why) = session.play(mv) {
            return Effect::refusal(why);
        }
        *self = Self::new(session);
        Effect::Nothing
    }

    /// The mode of this turn or, while a bot thinks, of the coming one.
    fn mode(&self) -> Mode {
        self.entry.as_ref().map_or(self.coming.mode, MoveEntry::mode)
    }
}

fn persons_entry(session: &Session) -> Option<MoveEntry> {
    let table = session.unfinished()?;
    if *table.seat(table.turn()?) != Seat::Human {
        return None;
    }
    MoveEntry::new(*table.position(), Facing::of(table))
}

/// Enter does nothing here, so that whoever runs home on it gets to see the result.
fn after_the_end(action: Action, session: &Session) -> Effect {
    match (action, session.last_finished()) {
        (Action::PlayAgain, Some(table)) => Effect::Start(again(table)),
        (Action::Replay, _) => Effect::Open(Destination::LastGame),
        (Action::Review, _) => Effect::Open(Destination::LastGameReviewed),
        (Action::Back, _) => Effect::Leave,
        _ => Effect::Ignored,
    }
}

/// The same seats on the same board, from its start.
fn again(table: &Table) -> NewGame {
    if table.rival_elo().is_some() {
        return NewGame::rated();
    }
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
