//! The games that are in memory: all that are open, and those that somebody is looking at.
//!
//! A change is made on a copy, which is stored and only then put in the game's place. So nobody hears
//! of anything that a crash could undo.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use quoridor_online::{
    Acceptance, GameId, Invitation, Order, Presence, Refusal, Room, Seated, State,
};
use quoridor_rules::Player;
use tokio::sync::watch;

use crate::database::{Database, Failure, Stored};
use crate::limits::{Client, Limits, MAX_KEY_BYTES, Permit};
use crate::secrets::{self, Seats};

/// How often a game that is over checks whether anybody still looks at it, and how long one waits
/// before it tries again to store its end.
const PAUSE: Duration = Duration::from_secs(5);

const TIDY_PERIOD: Duration = Duration::from_secs(600);

pub(crate) struct Games {
    in_memory: Mutex<HashMap<GameId, Arc<Game>>>,
    database: Database,
    limits: Arc<Limits>,
    /// The time since 1970 at some instant. Counting from there, no change of the system's clock
    /// costs a player time.
    epoch: (Duration, Instant),
}

pub(crate) struct Game {
    id: GameId,
    /// Held from the beginning of a change until it is stored.
    changing: tokio::sync::Mutex<()>,
    /// What everybody may be told. Streams wait for it to change.
    live: watch::Sender<Live>,
}

pub(crate) struct Live {
    stored: Stored,
    presence: Presence,
    /// Held while the game is open.
    permit: Option<Permit>,
}

/// Counts a player as present, until it is dropped.
pub(crate) struct Visit(Arc<Games>, Arc<Game>, Player);

impl Games {
    /// Takes up every game that is not over.
    pub(crate) async fn load(
        database: Database,
        limits: Arc<Limits>,
    ) -> Result<Arc<Self>, Failure> {
        let since_1970 = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH)?;
        let open = database.read_open().await?;
        let epoch = (since_1970, Instant::now());
        let games = Arc::new(Self { in_memory: Mutex::default(), database, limits, epoch });
        tracing::info!(open_games = open.len(), "started");
        for (id, mut stored) in open {
            stored.room.resume(games.now());
            games.insert(id, stored, games.limits.games.take(None).ok());
        }
        tokio::spawn(Arc::clone(&games).tidy());
        Ok(games)
    }

    pub(crate) async fn find(self: &Arc<Self>, id: &str) -> Result<Arc<Game>, Refusal> {
        let unknown = || Refusal::new(404, "there is no such game; it may have expired");
        let id: GameId = id.parse().map_err(|_| unknown())?;
        if let Some(game) = self.in_memory().get(&id) {
            return Ok(Arc::clone(game));
        }
        let stored = self.database.read(&id, self.now()).await.map_err(|why| {
            tracing::error!(%id, %why, "cannot read");
            Refusal::new(500, "the server cannot read its database")
        })?;
        Ok(self.insert(id, stored.ok_or_else(unknown)?, None))
    }

    pub(crate) fn state(&self, game: &Game) -> State {
        let live = game.live.borrow();
        live.stored.room.state(&live.presence, self.now())
    }

    pub(crate) async fn create(
        self: Arc<Self>,
        invitation: Invitation,
        client: Option<Client>,
    ) -> Result<Seated, Refusal> {
        let room = Room::open(&invitation, secrets::draw(), self.now())?;
        let permit = self.limits.games.take(client)?;
        self.limits.count_new_game(client)?;
        let (id, mut stored) = (secrets::new_id(), Stored { room, seats: Seats::new() });
        let token = stored.seats.token_for(None);
        stored.seats.add(&token);
        self.store(&[(&id, &stored)]).await?;
        tracing::debug!(%id, "opened");
        self.insert(id.clone(), stored, Some(permit));
        Ok(Seated { id, player: Player::One, token })
    }

    pub(crate) async fn seat(
        self: Arc<Self>,
        game: Arc<Game>,
        acceptance: Acceptance,
    ) -> Result<Seated, Refusal> {
        let Acceptance { name, key } = acceptance;
        if key.as_ref().is_some_and(|key| !(1..=MAX_KEY_BYTES).contains(&key.len())) {
            return Err(Refusal::new(422, format_args!("a key has 1 to {MAX_KEY_BYTES} bytes")));
        }
        let seat = |Stored { room, seats }: &mut Stored, _: &_, now| {
            let token = seats.token_for(key.as_deref());
            let player = match seats.holder(&token) {
                Some(player) => player,
                None => room.seat(&name, now).inspect(|_| seats.add(&token))?,
            };
            Ok(Seated { id: game.id.clone(), player, token })
        };
        self.change(&game, None, seat).await
    }

    pub(crate) async fn obey(
        self: Arc<Self>,
        game: Arc<Game>,
        player: Player,
        order: Order,
        client: Option<Client>,
    ) -> Result<State, Refusal> {
        self.change(&game, client, |it, presence, now| it.room.obey(player, &order, presence, now))
            .await?;
        Ok(self.state(&game))
    }

    pub(crate) fn visit(self: &Arc<Self>, game: &Arc<Game>, player: Player) -> Visit {
        game.live.send_if_modified(|live| live.presence.arrive(player));
        Visit(Arc::clone(self), Arc::clone(game), player)
    }

    /// Lets time pass, makes a change, and stores both. It must be run to its end.
    async fn change<T>(
        self: &Arc<Self>,
        game: &Game,
        client: Option<Client>,
        change: impl FnOnce(&mut Stored, &Presence, Duration) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let _changing = game.changing.lock().await;
        let (mut stored, presence) = {
            let live = game.live.borrow();
            (live.stored.clone(), live.presence)
        };
        let (version, now) = (stored.room.version(), self.now());
        stored.room.tick(now);
        let changed = change(&mut stored, &presence, now);
        if stored.room.version() == version {
            return changed;
        }

        let rematch = stored.room.start_rematch(secrets::new_id, now);
        let rematch = rematch.map(|(id, room)| (id, Stored { room, seats: stored.seats.clone() }));
        let permit = rematch.as_ref().map(|_| self.limits.games.take(client)).transpose()?;
        let mut rows = vec![(&game.id, &stored)];
        rows.extend(rematch.iter().map(|(id, next)| (id, next)));
        if let Err(refusal) = self.store(&rows).await {
            // The mover must not lose on time for a move that could not be made.
            game.live.send_modify(|live| live.stored.room.resume(self.now()));
            return Err(refusal);
        }
        if let Some((id, next)) = rematch {
            self.insert(id, next, permit);
        }
        game.live.send_modify(|live| {
            if live.permit.take_if(|_| stored.room.kept_until().is_some()).is_some() {
                tracing::debug!(id = %game.id, status = ?stored.room.status(), "ended");
            }
            live.stored = stored;
        });
        changed
    }

    async fn store(&self, games: &[(&GameId, &Stored)]) -> Result<(), Refusal> {
        self.database.write(games).await.map_err(|why| {
            tracing::error!(%why, "cannot write");
            Refusal::new(507, "the server cannot write to its disk, so nothing has changed")
        })
    }

    /// Puts a game in memory, unless another request has just done so.
    fn insert(self: &Arc<Self>, id: GameId, stored: Stored, permit: Option<Permit>) -> Arc<Game> {
        let mut in_memory = self.in_memory();
        let game = in_memory.entry(id.clone()).or_insert_with(|| {
            let live =
                watch::Sender::new(Live { stored, presence: Presence::new(self.now()), permit });
            let game = Arc::new(Game { id, changing: tokio::sync::Mutex::default(), live });
            tokio::spawn(Arc::clone(self).keep(Arc::clone(&game)));
            game
        });
        Arc::clone(game)
    }

    /// Ends a game when its time has come, and drops it from memory once nobody looks at it.
    async fn keep(self: Arc<Self>, game: Arc<Game>) {
        let mut changes = game.live.subscribe();
        loop {
            let Some(deadline) = changes.borrow_and_update().stored.room.deadline() else { break };
            let wait = deadline.saturating_sub(self.now()) + Duration::from_millis(1);
            if tokio::time::timeout(wait, changes.changed()).await.is_err()
                && Box::pin(self.change(&game, None, |_, _, _| Ok(()))).await.is_err()
            {
                tokio::time::sleep(PAUSE).await;
            }
        }
        loop {
            tokio::time::sleep(PAUSE).await;
            let mut in_memory = self.in_memory();
            // The map and this task hold it.
            if Arc::strong_count(&game) == 2 {
                in_memory.remove(&game.id);
                return;
            }
        }
    }

    async fn tidy(self: Arc<Self>) {
        loop {
            match self.database.purge(self.now()).await {
                Ok(deleted) => {
                    tracing::info!(deleted, in_memory = self.in_memory().len(), "tidied");
                }
                Err(why) => tracing::error!(%why, "cannot delete old games"),
            }
            self.limits.tidy();
            tokio::time::sleep(TIDY_PERIOD).await;
        }
    }

    fn in_memory(&self) -> MutexGuard<'_, HashMap<GameId, Arc<Game>>> {
        self.in_memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn now(&self) -> Duration {
        self.epoch.0 + self.epoch.1.elapsed()
    }
}

impl Game {
    pub(crate) fn holder(&self, token: &str) -> Option<Player> {
        self.live.borrow().stored.seats.holder(token)
    }

    pub(crate) fn changes(&self) -> watch::Receiver<Live> {
        self.live.subscribe()
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let (games, game, player) = (Arc::clone(&self.0), Arc::clone(&self.1), self.2);
        let has_left = game.live.send_if_modified(|live| live.presence.leave(player, games.now()));
        if has_left && game.live.borrow().stored.room.kept_until().is_some() {
            let withdraw = move |it: &mut Stored, presence: &Presence, _| {
                presence
                    .away_since(player)
                    .into_iter()
                    .for_each(|_| it.room.withdraw_offer(player));
                Ok(())
            };
            tokio::spawn(async move { games.change(&game, None, withdraw).await });
        }
    }
}
