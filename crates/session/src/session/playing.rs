//! Starting, playing and ending games.

use quoridor_bot_api::Registry;
use quoridor_rules::{Move, Player, SetupError};

use super::Session;
use crate::past_game::unix_seconds;
use crate::state::State;
use crate::{Ending, Job, NewGame, Outcome, Played, Reply, Seat, SessionError, Table};

/// Playing.
impl Session {
    /// Starts a game. Its `seed` decides the draw for the opener and every move of its bots.
    ///
    /// # Errors
    /// If the choices make no game or name an unknown bot; otherwise
    /// [`SessionError::Unfinished`] if there is an unfinished game.
    pub fn start(&mut self, new: &NewGame, seed: u64) -> Result<(), SessionError> {
        if self.state.unfinished.is_some() {
            // Bad choices are reported first, so that nobody is asked to drop a game for nothing.
            self.state_with_game(new, seed)?;
            return Err(SessionError::Unfinished);
        }
        self.replace(new, seed)
    }

    /// Starts a game in place of any unfinished one, which is [abandoned](Self::abandon).
    ///
    /// # Errors
    /// If the choices make no game or name an unknown bot. Nothing is dropped then.
    pub fn replace(&mut self, new: &NewGame, seed: u64) -> Result<(), SessionError> {
        self.state = self.state_with_game(new, seed)?;
        if let Some(table) = self.unfinished() {
            tracing::info!(seed, start = %table.position(), "new game");
        }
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
        self.state.abandon(self.now());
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
        self.update_game(|table| match table.seat(table.position().turn()) {
            Seat::Human => table.play(mv),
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
        let game = self.unfinished().ok_or(SessionError::NoGame)?.game();
        let next_ply = game.moves().len() + 1;
        let mover = game.position().turn();
        if ply != next_ply {
            return Err(SessionError::WrongPly(next_ply));
        }
        if player != mover {
            return Err(SessionError::WrongPlayer(mover));
        }
        self.play(mv)
    }

    /// The work to do, if a bot is to move. Asking again gives the same job.
    pub fn job(&self) -> Option<Job> {
        Job::for_turn(self.unfinished()?)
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
        match self.update_game(|table| table.play(mv)) {
            Err(SessionError::Illegal(why)) => Err(SessionError::IllegalReply(mv, why)),
            played => played.map(Some),
        }
    }

    /// A person gives up, on anyone's turn. This ends a game of four too: of the others, the one
    /// with the fewest steps to go wins, and on a tie the one who would move sooner.
    ///
    /// # Errors
    /// If there is no game, or that player is not a person in it.
    pub fn resign(&mut self, player: Player) -> Result<Outcome, SessionError> {
        self.update_game(|table| match table.seats().get(player.index()) {
            Some(Seat::Human) => Ok(table.forfeit(player, Ending::Resignation)),
            Some(Seat::Bot(_)) => Err(SessionError::BotSeat),
            None => Err(SetupError::NoSuchPlayer(player).into()),
        })
    }

    /// A person or a bot has run out of time, by a clock that the host keeps. The winner is chosen
    /// as after [resigning](Self::resign).
    ///
    /// # Errors
    /// If there is no game, or it has no such player.
    pub fn lose_on_time(&mut self, player: Player) -> Result<Outcome, SessionError> {
        self.update_game(|table| match table.seats().get(player.index()) {
            Some(_) => Ok(table.forfeit(player, Ending::Timeout)),
            None => Err(SetupError::NoSuchPlayer(player).into()),
        })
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
        self.update_game(|table| if hints { table.finish() } else { Err(SessionError::HintsOff) })
    }

    /// The game in progress.
    pub fn unfinished(&self) -> Option<&Table> {
        self.state.unfinished.as_ref()
    }

    /// The last game that was played to an end.
    pub fn last_finished(&self) -> Option<&Table> {
        self.state.finished.as_ref()
    }

    /// The game in progress, or else the last finished one: the game to draw.
    pub fn latest(&self) -> Option<&Table> {
        self.unfinished().or(self.last_finished())
    }

    /// The bots, for running [`Job`]s.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Every change to the game goes through here, so that its end and its result are one write.
    fn update_game<T>(
        &mut self,
        action: impl FnOnce(&mut Table) -> Result<T, SessionError>,
    ) -> Result<T, SessionError> {
        let table = self.state.unfinished.as_mut().ok_or(SessionError::NoGame)?;
        let done = action(table)?;
        self.state.record_if_finished(self.now());
        self.mark_changed();
        Ok(done)
    }

    /// The state as it would be with that game in place of any unfinished one.
    fn state_with_game(&self, new: &NewGame, seed: u64) -> Result<State, SessionError> {
        let mut state = self.state.clone();
        state.abandon(self.now());
        let table = state.new_table(new, seed, &self.levels)?;
        self.check_bots(&table)?;
        state.begin(new, table);
        Ok(state)
    }

    /// The seconds since 1970, if there is a clock.
    fn now(&self) -> Option<u64> {
        self.clock.and_then(|clock| unix_seconds(clock()))
    }

    fn check_bots(&self, table: &Table) -> Result<(), SessionError> {
        let mut bots = table.seats().iter().filter_map(Seat::bot);
        Ok(bots.try_for_each(|bot| self.registry.create(bot).map(drop))?)
    }
}
