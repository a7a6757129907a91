//! The referee of one game. `docs/online.md` gives these times and limits to users.

use std::time::Duration;

use quoridor_bot_api::TimeControl;
use quoridor_rules::{Game, Move, Player, Setup};
use quoridor_session::{Ending, Seat, SessionError, Table};
use serde::{Deserialize, Serialize};

use crate::state::MAX_PLIES;
use crate::{GameId, Invitation, Name, Order, Presence, Refusal, State, Status, Stop};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// A game expires after so long without a move: before each player has moved, and afterwards.
const UNUSED_LIFE: Duration = DAY.saturating_mul(3);
const IDLE_LIFE: Duration = DAY.saturating_mul(30);

/// A game that is over is kept for this long, unless nobody made a move in it.
const KEPT: Duration = DAY.saturating_mul(30);
const KEPT_UNUSED: Duration = DAY;

/// A game can be claimed once its mover has been away for this long, and without clocks also has not
/// moved for that long.
const CLAIM_AWAY: Duration = Duration::from_secs(60);
const CLAIM_UNTIMED: Duration = DAY.saturating_mul(3);

/// Each player has a quota from which lag is refunded: at first, more with each move, and at most.
const LAG_QUOTA: Duration = Duration::from_secs(1);
const LAG_GAIN: Duration = Duration::from_millis(300);
const MAX_LAG_QUOTA: Duration = Duration::from_secs(2);

/// A game repeats once a position has been on the board this often.
const REPEATING: usize = 3;

/// One game on a server, from its invitation to its end. A refusal leaves it as it was.
///
/// The server stores it whenever its [version](Self::version) has risen, before it tells anyone.
// The names and the types of the fields are part of the format of the server's database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    version: u64,
    table: Table,
    stop: Option<Stop>,
    /// When the last seat was taken, the last move was made or the game ended.
    since: Duration,
    lag_quotas: [Duration; 4],
    repeats: bool,
    offers: Vec<Player>,
    rematch: Option<GameId>,
}

impl Room {
    /// A game in which player 1 has a seat. Unless the invitation names the opener, the random
    /// number `draw` does.
    ///
    /// # Errors
    /// If the rules allow no such game.
    pub fn open(invitation: &Invitation, draw: u64, now: Duration) -> Result<Self, Refusal> {
        let setup = invitation.setup(draw).map_err(Refusal::invalid)?;
        let mut room = Self::new(setup, invitation.tc, now)?;
        room.seat(&invitation.name, now)?;
        Ok(room)
    }

    fn new(setup: Setup, tc: Option<TimeControl>, now: Duration) -> Result<Self, Refusal> {
        let seats = setup.player_count().players().map(|_| Seat::Human);
        let table = Table::new(Game::from(setup), seats).map_err(Refusal::invalid)?;
        Ok(Self {
            version: 0,
            table: tc.into_iter().fold(table, |table, tc| table.with_clock(tc.clock())),
            stop: None,
            since: now,
            lag_quotas: [LAG_QUOTA; 4],
            repeats: false,
            offers: Vec::new(),
            rematch: None,
        })
    }

    /// A number that rises with each change.
    pub const fn version(&self) -> u64 {
        self.version
    }

    /// How far the game has come.
    pub fn status(&self) -> Status {
        match (self.stop, self.table.outcome()) {
            (Some(_), _) => Status::Aborted,
            (_, Some(_)) => Status::Finished,
            _ if self.free_seat().is_some() => Status::Waiting,
            _ => Status::Playing,
        }
    }

    /// Until when the game is to be kept, once it is over.
    pub fn kept_until(&self) -> Option<Duration> {
        let kept = if self.table.game().moves().is_empty() { KEPT_UNUSED } else { KEPT };
        self.is_over().then(|| self.since.saturating_add(kept))
    }

    /// The game as it is told to everybody.
    pub fn state(&self, presence: &Presence, now: Duration) -> State {
        let (table, players) = (&self.table, self.table.position().players());
        let names: Vec<Name> =
            players.clone().map_while(|it| table.name(it)?.parse().ok()).collect();
        let present = players.clone().take(names.len()).map(|it| presence.away_since(it).is_none());
        let clocks = players.map(|it| table.time_left(it, now).map(|left| left.as_millis() as u64));
        State {
            version: self.version,
            status: self.status(),
            start: *table.game().start(),
            present: present.collect(),
            names,
            moves: table.game().moves().to_vec(),
            turn: self.turn(),
            winner: table.outcome().map(|outcome| outcome.winner),
            ending: table.outcome().map(|outcome| outcome.ending),
            stop: self.stop,
            ended: self.is_over().then_some(self.since.as_secs()),
            tc: table.time_control(),
            clocks_ms: clocks.collect(),
            claim_in_ms: self
                .claim_time(presence)
                .map(|at| at.saturating_sub(now).as_millis() as u64),
            repeats: self.repeats,
            offers: self.offers.clone(),
            rematch: self.rematch.clone(),
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.status(), Status::Finished | Status::Aborted)
    }

    fn turn(&self) -> Option<Player> {
        self.table.turn().filter(|_| self.status() == Status::Playing)
    }

    fn free_seat(&self) -> Option<Player> {
        self.table.position().players().find(|&player| self.table.name(player).is_none())
    }

    /// The mover, once the clocks would run.
    fn mover_on_the_clock(&self) -> Option<Player> {
        self.turn().filter(|_| self.table.has_begun())
    }

    /// From when on the others may claim the game, if the mover is away.
    fn claim_time(&self, presence: &Presence) -> Option<Duration> {
        let away_since = presence.away_since(self.mover_on_the_clock()?)?;
        let wait = if self.table.time_control().is_some() { CLAIM_AWAY } else { CLAIM_UNTIMED };
        Some(away_since.saturating_add(CLAIM_AWAY).max(self.since.saturating_add(wait)))
    }
}

/// What the players do.
impl Room {
    /// Gives the next free seat to somebody.
    ///
    /// # Errors
    /// If there is none, or the game is over.
    pub fn seat(&mut self, name: &Name, now: Duration) -> Result<Player, Refusal> {
        let player = self.free_seat().ok_or_else(|| Refusal::conflict("every seat is taken"))?;
        self.check_not_over()?;
        self.rename(player, name)?;
        self.since = now;
        self.version += 1;
        Ok(player)
    }

    /// Carries out a player's order. Call [`tick`](Self::tick) first.
    ///
    /// # Errors
    /// With 422 for an illegal move, and with 409 for anything that cannot be done now.
    pub fn obey(
        &mut self,
        player: Player,
        order: &Order,
        presence: &Presence,
        now: Duration,
    ) -> Result<(), Refusal> {
        if self.has_obeyed(player, order) {
            return Ok(());
        }
        match order {
            Order::Rematch if self.is_over() && self.free_seat().is_none() => {
                self.offers.push(player);
            }
            Order::Rematch => {
                return Err(Refusal::conflict("a rematch follows a game that is over"));
            }
            _ if self.is_over() => return self.check_not_over(),
            Order::Rename(name) => self.rename(player, name)?,
            Order::Abort if self.table.has_begun() => {
                return Err(Refusal::conflict(
                    "each player has moved, so the game cannot be aborted",
                ));
            }
            Order::Abort => self.end(Some(Stop::Abort(player)), now),
            _ if self.status() == Status::Waiting => {
                return Err(Refusal::conflict("a seat is still free"));
            }
            &Order::Move { ply, mv, spent_ms } => self.play(player, ply, mv, spent_ms, now)?,
            Order::Resign => {
                self.table.resign(player, now).map_err(Refusal::conflict)?;
                self.end(None, now);
            }
            Order::Claim => self.claim(player, presence, now)?,
            Order::Agree if !self.repeats => {
                return Err(Refusal::conflict("the game does not repeat"));
            }
            Order::Agree => {
                self.offers.push(player);
                if self.is_unanimous() {
                    self.end(Some(Stop::Agreement), now);
                }
            }
        }
        self.version += 1;
        Ok(())
    }

    /// A player has left, and so no longer asks for a rematch.
    pub fn withdraw_offer(&mut self, player: Player) {
        if self.is_over() && self.rematch.is_none() && self.offers.contains(&player) {
            self.offers.retain(|&other| other != player);
            self.version += 1;
        }
    }

    /// The next game, if all have just asked for one. It gets the id that `id` makes, and the next
    /// player opens it.
    pub fn start_rematch(
        &mut self,
        id: impl FnOnce() -> GameId,
        now: Duration,
    ) -> Option<(GameId, Self)> {
        if !self.is_over() || !self.is_unanimous() || self.rematch.is_some() {
            return None;
        }
        let setup = self.table.game().start().setup()?;
        let setup = setup.with_first(setup.first().next(setup.player_count())).ok()?;
        let mut next = Self::new(setup, self.table.time_control(), now).ok()?;
        for player in setup.player_count().players() {
            next.seat(&self.table.name(player)?.parse().ok()?, now).ok()?;
        }
        self.version += 1;
        Some((self.rematch.insert(id()).clone(), next))
    }

    /// Whether the order is one that has been carried out already, and is sent again.
    fn has_obeyed(&self, player: Player, order: &Order) -> bool {
        let (game, ending) = (self.table.game(), self.table.outcome().map(|it| it.ending));
        match order {
            Order::Move { ply, mv, .. } => {
                game.moves().get(*ply) == Some(mv) && game.mover(*ply) == player
            }
            Order::Resign => ending == Some(Ending::Resignation(player)),
            Order::Abort => self.stop == Some(Stop::Abort(player)),
            Order::Claim => matches!(ending, Some(Ending::Abandonment(gone)) if gone != player),
            Order::Agree if self.is_over() => self.stop == Some(Stop::Agreement),
            Order::Agree => self.offers.contains(&player),
            Order::Rematch => self.is_over() && self.offers.contains(&player),
            Order::Rename(name) => self.table.name(player) == Some(name.as_str()),
        }
    }

    fn play(
        &mut self,
        player: Player,
        ply: usize,
        mv: Move,
        spent_ms: Option<u64>,
        now: Duration,
    ) -> Result<(), Refusal> {
        let made = self.table.game().moves().len();
        if ply != made {
            return Err(Refusal::conflict(format_args!("the game is at ply {made}, not {ply}")));
        }
        self.table.check_turn(player, made + 1).map_err(Refusal::conflict)?;
        let (took, quota) = (now.saturating_sub(self.since), self.lag_quotas[player.index()]);
        let lag =
            spent_ms.map_or(Duration::ZERO, |ms| took.saturating_sub(Duration::from_millis(ms)));
        let refund = if self.table.has_begun() { lag.min(quota) } else { Duration::ZERO };
        match self.table.play(mv, now.saturating_sub(refund)) {
            Err(SessionError::Illegal(why)) => {
                return Err(Refusal::invalid(format_args!("{mv} is illegal: {why}")));
            }
            played => played.map_err(Refusal::conflict)?,
        };
        self.lag_quotas[player.index()] =
            (quota.saturating_sub(refund) + LAG_GAIN).min(MAX_LAG_QUOTA);
        self.since = now;
        self.resume(now);

        let occurrences =
            if matches!(mv, Move::Wall(_)) { 1 } else { self.table.game().occurrences() };
        self.repeats = occurrences >= REPEATING || self.repeats && occurrences > 1;
        if !self.repeats {
            self.offers.clear();
        }
        if self.table.outcome().is_some() {
            self.end(None, now);
        } else if made + 1 >= MAX_PLIES {
            self.end(Some(Stop::Length), now);
        }
        Ok(())
    }

    fn claim(&mut self, player: Player, presence: &Presence, now: Duration) -> Result<(), Refusal> {
        let (Some(at), Some(mover)) =
            (self.claim_time(presence), self.turn().filter(|&it| it != player))
        else {
            return Err(Refusal::conflict(
                "the game can be claimed only while another who is to move is away",
            ));
        };
        if now < at {
            let seconds = at.saturating_sub(now).as_secs() + 1;
            return Err(Refusal::conflict(format_args!(
                "the game can be claimed in {seconds} seconds"
            )));
        }
        self.table.abandon(mover, now).map_err(Refusal::conflict)?;
        self.end(None, now);
        Ok(())
    }

    fn rename(&mut self, player: Player, name: &Name) -> Result<(), Refusal> {
        self.table =
            self.table.clone().with_name(player, name.as_str()).map_err(Refusal::invalid)?;
        Ok(())
    }

    fn is_unanimous(&self) -> bool {
        self.offers.len() == self.table.seats().len()
    }

    fn check_not_over(&self) -> Result<(), Refusal> {
        if self.is_over() { Err(Refusal::conflict("the game is over")) } else { Ok(()) }
    }

    /// Notes the end of a game that has an outcome, or else stops for that reason.
    fn end(&mut self, stop: Option<Stop>, now: Duration) {
        self.table.stop_clock(now);
        (self.stop, self.since, self.repeats) = (stop, now, false);
        self.offers.clear();
    }
}

/// What time does.
impl Room {
    /// When [`tick`](Self::tick) will end the game, if nothing else happens.
    pub fn deadline(&self) -> Option<Duration> {
        let on_the_clock = self.mover_on_the_clock().and_then(|mover| {
            // A move that is on its way may still be in time, once its lag is refunded.
            Some(self.table.time_left(mover, self.since)? + self.lag_quotas[mover.index()])
        });
        let life = if self.table.has_begun() { IDLE_LIFE } else { UNUSED_LIFE };
        (!self.is_over()).then(|| self.since.saturating_add(on_the_clock.unwrap_or(life)))
    }

    /// Ends the game if a clock has run out, or it has expired.
    pub fn tick(&mut self, now: Duration) {
        if self.deadline().is_some_and(|deadline| now > deadline) {
            let has_run_out = self.table.check_time(now).is_some();
            self.end((!has_run_out).then_some(Stop::Expiry), now);
            self.version += 1;
        }
    }

    /// Gives the mover back the time of this turn, because the server has been down or could not
    /// store a move. It needs no storing.
    pub fn resume(&mut self, now: Duration) {
        if self.mover_on_the_clock().is_some() && self.table.time_control().is_some() {
            self.table.restart_clock(now);
            self.since = now;
        }
    }
}
