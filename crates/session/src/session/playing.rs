//! Starting, playing and ending games.

use std::time::Duration;

use quoridor_bot_api::Registry;
use quoridor_rules::{Move, Player, Setup};

use super::Session;
use crate::digest::digest;
use crate::facts::{Event, GameResult};
use crate::{Ending, Job, NewGame, Outcome, PastGame, Played, Reply, Seat, SessionError, Table};

/// Playing.
impl Session {
    /// Starts a game. Its `seed` decides the draw for the opener and every move of its bots.
    ///
    /// # Errors
    /// If the choices make no game or name an unknown bot; otherwise
    /// [`SessionError::Unfinished`] if there is an unfinished game.
    pub fn start(&mut self, new: &NewGame, seed: u64) -> Result<(), SessionError> {
        if self.unfinished().is_some_and(|table| !table.has_stalled()) {
            // Bad choices are reported first, so that nobody is asked to drop a game for nothing.
            self.new_table(new, seed)?;
            return Err(SessionError::Unfinished);
        }
        self.replace(new, seed)
    }

    /// Starts a game in place of any unfinished one, which is [abandoned](Self::abandon).
    ///
    /// # Errors
    /// If the choices make no game or name an unknown bot. Nothing is dropped then.
    pub fn replace(&mut self, new: &NewGame, seed: u64) -> Result<(), SessionError> {
        self.new_table(new, seed)?;
        // Dropping a rated game changes the rating, and so the next rival.
        self.drop_game();
        let table = self.new_table(new, seed)?;
        tracing::info!(seed, start = %table.position(), "new game");
        self.save.sitting.begin(new, table);
        self.restart_clock();
        self.mark_changed();
        Ok(())
    }

    /// Drops the unfinished game, which then has no result and is not kept. A rated game is the
    /// exception: it ends as the person's loss.
    ///
    /// # Errors
    /// If there is no game.
    pub fn abandon(&mut self) -> Result<(), SessionError> {
        if self.unfinished().is_none() {
            return Err(SessionError::NoGame);
        }
        self.drop_game();
        self.mark_changed();
        Ok(())
    }

    /// The unfinished game, after making each of its bots to check that play can go on.
    ///
    /// # Errors
    /// If there is none, or the registry lacks one of its bots. The game stays saved.
    pub fn resumable(&self) -> Result<&Table, SessionError> {
        let table = self.unfinished().ok_or(SessionError::NoGame)?;
        self.check_bots(table)?;
        Ok(table)
    }

    /// Plays the move of the person whose turn it is.
    ///
    /// # Errors
    /// If the move is illegal, or no person is to move.
    pub fn play(&mut self, mv: Move) -> Result<Played, SessionError> {
        self.update_game(|table, now| match table.seat(table.position().turn()) {
            Seat::Human => table.play(mv, now),
            Seat::Bot(_) => Err(SessionError::BotSeat),
        })
    }

    /// Plays a move that `player` has sent as the game's ply `ply`, counted from 1. It is for a host
    /// of people who are far apart, whose moves may arrive late or twice.
    ///
    /// ```
    /// # use quoridor_rules::{Player, PlayerCount};
    /// # use quoridor_session::{NewGame, Session, SessionError};
    /// # let mut session = Session::in_memory(quoridor_bots::registry(), &[]);
    /// session.start(&NewGame::between_people(PlayerCount::Two).with_first(Player::One), 0)?;
    /// session.play_as(Player::One, 1, "e2".parse()?)?;
    /// assert_eq!(session.play_as(Player::One, 1, "e2".parse()?), Err(SessionError::WrongPly(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no game, another ply is next, another player is to move, the seat is a bot's, or
    /// the move is illegal.
    pub fn play_as(
        &mut self,
        player: Player,
        ply: usize,
        mv: Move,
    ) -> Result<Played, SessionError> {
        self.unfinished().ok_or(SessionError::NoGame)?.check_turn(player, ply)?;
        self.play(mv)
    }

    /// The work to do, if a bot is to move. Asking again gives the same job. There is none once a
    /// game of bots has [stalled](Table::has_stalled).
    pub fn job(&self) -> Option<Job> {
        Job::for_turn(self.unfinished().filter(|table| !table.has_stalled())?)
    }

    /// Plays a bot's move. A reply to any turn but the present one is ignored, and gives `None`.
    ///
    /// # Errors
    /// If the bot's move is illegal, or the game has grown too long.
    pub fn accept(&mut self, reply: &Reply) -> Result<Option<Played>, SessionError> {
        if self.job().is_none_or(|job| job.id() != reply.id()) {
            return Ok(None);
        }
        let mv = reply.report().best_move();
        match self.update_game(|table, now| table.play(mv, now)) {
            Err(SessionError::Illegal(why)) => Err(SessionError::IllegalReply(mv, why)),
            played => played.map(Some),
        }
    }

    /// A person [gives up](Table::resign), on anyone's turn.
    ///
    /// # Errors
    /// If there is no game, or that player is not a person in it.
    pub fn resign(&mut self, player: Player) -> Result<Outcome, SessionError> {
        self.update_game(|table, now| match table.seats().get(player.index()) {
            Some(Seat::Bot(_)) => Err(SessionError::BotSeat),
            _ => table.resign(player, now),
        })
    }

    /// A person or a bot has run out of time, by a clock that the host keeps. The winner is chosen
    /// as after [resigning](Self::resign).
    ///
    /// # Errors
    /// If there is no game, or it has no such player.
    pub fn lose_on_time(&mut self, player: Player) -> Result<Outcome, SessionError> {
        self.update_game(|table, now| table.forfeit(player, Ending::Timeout, now))
    }

    /// With hints on, the player who cannot be stopped in the unfinished game, if it is
    /// [decided](quoridor_rules::Position::decided). Give notice of it, and offer
    /// [`finish`](Self::finish).
    pub fn decided(&self) -> Option<Player> {
        if !self.hints() {
            return None;
        }
        self.unfinished()?.position().decided()
    }

    /// Ends a [decided](Self::decided) game with its result, on anyone's turn. It counts as if it
    /// had been played out.
    ///
    /// # Errors
    /// If there is no game, hints are off, or the game is not decided.
    pub fn finish(&mut self) -> Result<Outcome, SessionError> {
        let hints = self.hints();
        self.update_game(
            |table, now| if hints { table.finish(now) } else { Err(SessionError::HintsOff) },
        )
    }

    /// The game in progress.
    pub fn unfinished(&self) -> Option<&Table> {
        self.save.sitting.unfinished.as_ref()
    }

    /// The last game that was played to an end.
    pub fn last_finished(&self) -> Option<&Table> {
        self.save.sitting.finished.as_ref().map(PastGame::table)
    }

    /// The game in progress, or else the last finished one: the game to draw.
    pub fn latest(&self) -> Option<&Table> {
        self.save.sitting.latest()
    }

    /// The bots, for running [`Job`]s.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Every change to the game goes through here, so that its end and its result are one write.
    pub(super) fn update_game<T>(
        &mut self,
        action: impl FnOnce(&mut Table, Duration) -> Result<T, SessionError>,
    ) -> Result<T, SessionError> {
        let now = self.now().unwrap_or_default();
        let table = self.save.sitting.unfinished.as_mut().ok_or(SessionError::NoGame)?;
        let mut changed = table.clone();
        self.clock_since.into_iter().for_each(|since| changed.start_clock(since));
        let done = action(&mut changed, now)?;
        changed.stop_clock(now);
        *table = changed;
        self.restart_clock();
        self.record_if_finished();
        self.mark_changed();
        Ok(done)
    }

    /// Drops any unfinished game. If it is rated, the person loses it.
    fn drop_game(&mut self) {
        let now = self.now().unwrap_or_default();
        if let Some(table) = &mut self.save.sitting.unfinished
            && let Some(person) = table.rival_elo.and(table.person_against_bot())
            && table.abandon(person, now).is_ok()
        {
            self.record_if_finished();
        }
        self.save.sitting.unfinished = None;
    }

    /// If the game has just ended, makes a past game and a result of it.
    fn record_if_finished(&mut self) {
        let now = self.now();
        let sitting = &mut self.save.sitting;
        let Some(table) = sitting.unfinished.take_if(|it| it.outcome().is_some()) else { return };
        let game = PastGame::new(table, now.map(|now| now.as_secs()));
        if let Some(result) = GameResult::of(&game) {
            let fact = self.facts.add(Event::Result(result), now.unwrap_or_default());
            sitting.unfiled_facts.push(fact);
        }
        sitting.unfiled_games.push(game.clone());
        sitting.finished = Some(game);
    }

    /// The table that those choices and that seed would give now.
    fn new_table(&self, new: &NewGame, seed: u64) -> Result<Table, SessionError> {
        let sitting = &self.save.sitting;
        let game = sitting.start_of(new, seed)?;
        let counts = new.may_count
            && new.time_control.is_none()
            && game.moves().is_empty()
            && game.start().setup().is_some_and(Setup::is_standard)
            && self.is_against_level(&new.seats);
        // The seed is random unless a person has chosen it, and then the time tells the devices apart.
        let (number, now) = (sitting.games_started, self.now().unwrap_or_default().as_nanos());
        let id = Some(digest(format_args!("{seed} {number} {now}")));
        let mut table = Table { seed, id, counts, ..Table::new(game, new.seats.clone())? };
        if let Some(control) = new.time_control {
            table = table.with_clock(control.clock());
        }
        if new.is_rated {
            let rival = self.rival_seat(self.rating().value());
            let (rival, elo) = rival.ok_or(SessionError::NoRival)?;
            if new.from.is_some() || new.first.is_some() || !new.may_count {
                return Err(SessionError::CannotBeRated);
            }
            table.seats = vec![Seat::Human, rival];
            table.rival_elo = Some(elo);
            table.counts = false;
        }
        let table = table.checked()?;
        table.turn().ok_or(SessionError::AlreadyOver)?;
        self.check_bots(&table)?;
        Ok(table)
    }

    fn check_bots(&self, table: &Table) -> Result<(), SessionError> {
        let mut bots = table.seats().iter().filter_map(Seat::bot);
        Ok(bots.try_for_each(|bot| self.registry.create(bot).map(drop))?)
    }
}
