use quoridor_bot_api::Registry;
use quoridor_persistence::{LoadError, MemoryStore, Recovery, SaveError, Store, Vault};
use quoridor_rules::{Move, Player, SetupError};

use crate::state::{State, is_against_level};
use crate::{Job, NewGame, Outcome, Played, Reply, Seat, SessionError, Table, Tally};

/// The games of one person or one table: the unfinished one, the last finished one, statistics
/// and settings.
///
/// Every change is saved before its method returns, unless [autosave](Self::set_autosave) is off.
/// A store that refuses does not stop play: show [`save_error`](Self::save_error), and the next
/// change tries again. What others write to the store shows only after a [`reload`](Self::reload).
#[derive(Debug)]
pub struct Session {
    state: State,
    /// The state as this session last read it from the store or wrote it there.
    stored: State,
    vault: Vault<State>,
    save_error: Option<SaveError>,
    autosave: bool,
    has_pending_changes: bool,
    registry: Registry,
    levels: Vec<String>,
}

/// Opening and saving.
impl Session {
    /// Loads what `store` holds, and writes nothing. Seats name their bots in `registry`; games
    /// against the bots named in `levels` count in the statistics.
    ///
    /// # Errors
    /// If the store cannot be read, or holds the save of a newer version.
    pub fn open(
        store: impl Store + 'static,
        registry: Registry,
        levels: &[&str],
    ) -> Result<Self, LoadError> {
        let (vault, state) = Vault::open(store)?;
        let levels = levels.iter().map(|&level| level.to_owned()).collect();
        let state: State = state.unwrap_or_default();
        Ok(Self {
            stored: state.clone(),
            state,
            vault,
            save_error: None,
            autosave: true,
            has_pending_changes: false,
            registry,
            levels,
        })
    }

    /// An empty session whose saves go nowhere but to memory. See [`open`](Self::open).
    #[expect(clippy::missing_panics_doc, reason = "an empty store has nothing to refuse")]
    pub fn in_memory(registry: Registry, levels: &[&str]) -> Self {
        Self::open(MemoryStore::new(), registry, levels).expect("an empty store opens")
    }

    /// Forgets whatever is unsaved and loads the store again. This is one way on after a
    /// [`SaveError::Conflict`], when another window has written to the same store;
    /// [`merge`](Self::merge) is the other.
    ///
    /// # Errors
    /// As [`open`](Self::open). The session is then as it was.
    pub fn reload(&mut self) -> Result<(), LoadError> {
        self.state = self.vault.reload()?.unwrap_or_default();
        self.stored = self.state.clone();
        (self.save_error, self.has_pending_changes) = (None, false);
        Ok(())
    }

    /// Loads the store again, and keeps the unsaved changes that do not clash with what another
    /// window has written there.
    ///
    /// Unsaved moves and results stay if the other window has only changed hints or reset the
    /// statistics. If it has played too, its games stand and this session's are forgotten, so no
    /// game counts twice. What is kept is saved like any change.
    ///
    /// # Errors
    /// As [`open`](Self::open). The session is then as it was.
    pub fn merge(&mut self) -> Result<(), LoadError> {
        let (ours, base) = (self.state.clone(), self.stored.clone());
        self.reload()?;
        self.state.keep_changes(&base, ours);
        if self.state != self.stored {
            self.changed();
        }
        Ok(())
    }

    /// Whether a game has been started, played or ended since the store last took a save.
    pub fn has_unsaved_games(&self) -> bool {
        !self.state.has_same_games(&self.stored)
    }

    /// Saves now: with autosave off, to repair the store after a [`recovery`](Self::recovery), or as
    /// another try after a [`save_error`](Self::save_error).
    ///
    /// # Errors
    /// If the store refuses, or another session has written to it. The same error waits in
    /// [`save_error`](Self::save_error).
    pub fn save(&mut self) -> Result<(), SaveError> {
        let saved =
            self.vault.save(&self.state).inspect_err(|error| tracing::warn!(%error, "not saved"));
        (self.save_error, self.has_pending_changes) = (saved.clone().err(), false);
        if saved.is_ok() {
            self.stored = self.state.clone();
        }
        saved
    }

    /// Turns saving after every change on or off; it starts on. While it is off, changes wait for
    /// [`save`](Self::save), so that a move can be shown before a slow store has it. Turning it on
    /// saves those that wait.
    pub fn set_autosave(&mut self, on: bool) {
        self.autosave = on;
        self.save_if_due();
    }

    /// Whether a change waits for [`save`](Self::save), which happens only with autosave off.
    pub fn has_pending_changes(&self) -> bool {
        self.has_pending_changes
    }

    fn changed(&mut self) {
        self.has_pending_changes = true;
        self.save_if_due();
    }

    /// A failure does not stop play: it waits in `save_error`.
    fn save_if_due(&mut self) {
        if self.autosave && self.has_pending_changes {
            let _ = self.save();
        }
    }

    /// Why the latest change is not saved, if it is not.
    pub fn save_error(&self) -> Option<&SaveError> {
        self.save_error.as_ref()
    }

    /// What was done about a damaged save on loading, if there was one. Tell the person.
    pub fn recovery(&self) -> Option<&Recovery> {
        self.vault.recovery()
    }
}

/// Playing.
impl Session {
    /// Starts a game. Its `seed` decides the draw for the opener and every move of its bots.
    ///
    /// # Errors
    /// If the choices make no game or name an unknown bot; otherwise
    /// [`SessionError::Unfinished`] if there is an unfinished game.
    pub fn start(&mut self, new: &NewGame, seed: u64) -> Result<(), SessionError> {
        if self.state.unfinished.is_some() {
            self.lay_table(new, seed)?;
            return Err(SessionError::Unfinished);
        }
        self.replace(new, seed)
    }

    /// Starts a game in place of any unfinished one, which is dropped and does not count.
    ///
    /// # Errors
    /// If the choices make no game or name an unknown bot. Nothing is dropped then.
    pub fn replace(&mut self, new: &NewGame, seed: u64) -> Result<(), SessionError> {
        let table = self.lay_table(new, seed)?;
        tracing::info!(seed, start = %table.position(), "new game");
        self.state.begin(new, table);
        self.changed();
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
        self.change(|table| match table.seat(table.position().turn()) {
            Seat::Human => table.play(mv),
            Seat::Bot(_) => Err(SessionError::BotSeat),
        })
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
        match self.change(|table| table.play(mv)) {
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
        self.change(|table| match table.seats().get(player.index()) {
            Some(Seat::Human) => Ok(table.resign(player)),
            Some(Seat::Bot(_)) => Err(SessionError::BotSeat),
            None => Err(SetupError::NoSuchPlayer(player).into()),
        })
    }

    /// With hints on, the player who cannot be stopped in the unfinished game, if it is
    /// [decided](quoridor_rules::Position::decided). Give notice of it, and offer
    /// [`finish`](Self::finish).
    pub fn decided(&self) -> Option<Player> {
        self.unfinished().filter(|_| self.hints())?.position().decided()
    }

    /// Ends a [decided](Self::decided) game with its result, on anyone's turn. It counts as if it
    /// had been played out.
    ///
    /// # Errors
    /// If there is no game, hints are off, or the game is not decided.
    pub fn finish(&mut self) -> Result<Outcome, SessionError> {
        let hints = self.hints();
        self.change(|table| if hints { table.finish() } else { Err(SessionError::HintsOff) })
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
    fn change<T>(
        &mut self,
        action: impl FnOnce(&mut Table) -> Result<T, SessionError>,
    ) -> Result<T, SessionError> {
        let done = action(self.state.unfinished.as_mut().ok_or(SessionError::NoGame)?)?;
        self.state.settle();
        self.changed();
        Ok(done)
    }

    fn lay_table(&self, new: &NewGame, seed: u64) -> Result<Table, SessionError> {
        let table = self.state.lay_table(new, seed, &self.levels)?;
        self.check_bots(&table)?;
        Ok(table)
    }

    fn check_bots(&self, table: &Table) -> Result<(), SessionError> {
        let mut bots = table.seats().iter().filter_map(Seat::bot);
        Ok(bots.try_for_each(|bot| self.registry.create(bot).map(drop))?)
    }
}

/// Statistics and settings.
impl Session {
    /// The levels to offer, in the order given to [`open`](Self::open).
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.levels.iter().map(String::as_str)
    }

    /// Whether those seats are one person and one level. Only such games can count in the
    /// statistics; [`Table::counts_for`] says whether one does.
    pub fn is_against_level(&self, seats: &[Seat]) -> bool {
        is_against_level(seats, &self.levels)
    }

    /// The person's results against that level.
    pub fn tally(&self, level: &str) -> Tally {
        self.state.tallies.get(level).copied().unwrap_or_default()
    }

    /// Sets every tally to zero. An unfinished game will still count.
    pub fn reset_statistics(&mut self) {
        self.state.tallies.clear();
        self.changed();
    }

    /// The seats, size and walls of the last game that did not go on from a given position.
    pub fn last_choices(&self) -> Option<&NewGame> {
        self.state.choices.as_ref()
    }

    /// Whether hints are on. They are off until they are turned on.
    pub fn hints(&self) -> bool {
        self.state.hints
    }

    /// Turns hints on or off, for this game and later ones.
    pub fn set_hints(&mut self, on: bool) {
        if self.state.hints != on {
            self.state.hints = on;
            self.changed();
        }
    }
}
