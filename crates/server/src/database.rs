//! The database, on a thread of its own.
//!
//! Writes that arrive while one is being synced share the next transaction. So each is on the disk
//! before it is answered, and many cost little more than one.

use std::error::Error;
use std::fs::TryLockError;
use std::path::Path;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use quoridor_online::{GameId, Room};
use quoridor_persistence::{FileLock, make_folder};
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use crate::secrets::Seats;

/// Each brings the database to the next version, which is kept as its `user_version`.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        kept_until INTEGER, -- In seconds since 1970; null while the game is open.
        game TEXT NOT NULL  -- JSON
    ) STRICT;
    CREATE INDEX games_by_expiry ON games (kept_until);
"];

pub(crate) type Failure = Box<dyn Error + Send + Sync>;

/// A game as it is stored.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(crate) room: Room,
    pub(crate) seats: Seats,
}

#[derive(Clone)]
pub(crate) struct Database(mpsc::Sender<Work>);

/// A game's id, until when it is kept, and its JSON.
type Row = (String, Option<u64>, String);

enum Work {
    Write(Vec<Row>, oneshot::Sender<Result<(), String>>),
    Other(Box<dyn FnOnce(&Connection) + Send>),
    Close,
}

impl Database {
    /// Opens the database in that folder, and brings it up to date. Its thread ends after
    /// [`close`](Self::close).
    pub(crate) fn open(folder: &Path) -> Result<(Self, JoinHandle<()>), Failure> {
        make_folder(folder)?;
        let lock = FileLock::try_acquire(&folder.join("lock")).map_err(|why| match why {
            TryLockError::WouldBlock => Failure::from("another server is using it"),
            TryLockError::Error(why) => why.into(),
        })?;
        let mut connection = Connection::open(folder.join("games.sqlite"))?;
        migrate(&mut connection)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
        let (sender, works) = mpsc::channel();
        let thread = thread::spawn(move || {
            run(connection, &works);
            drop(lock);
        });
        Ok((Self(sender), thread))
    }

    pub(crate) fn close(&self) {
        _ = self.0.send(Work::Close);
    }

    /// Stores all of those games or none, and returns once they are on the disk.
    pub(crate) async fn write(&self, games: &[(&GameId, &Stored)]) -> Result<(), Failure> {
        let row = |(id, game): &(&GameId, &Stored)| {
            let kept_until = game.room.kept_until().map(|time| time.as_secs());
            serde_json::to_string(game).map(|json| (id.to_string(), kept_until, json))
        };
        let (reply, answer) = oneshot::channel();
        _ = self.0.send(Work::Write(games.iter().map(row).collect::<Result<_, _>>()?, reply));
        Ok(answer.await.map_err(|_| "the server is stopping")??)
    }

    /// The game with that id, unless it is unknown or no longer kept.
    pub(crate) async fn read(&self, id: &GameId, now: Duration) -> Result<Option<Stored>, Failure> {
        let sql = "SELECT id, game FROM games WHERE id = ?1 AND coalesce(kept_until > ?2, TRUE)";
        let params = (id.to_string(), now.as_secs());
        Ok(self.ask(move |it| select(it, sql, params)).await?.pop().map(|(_, game)| game))
    }

    /// The games that are not over.
    pub(crate) async fn read_open(&self) -> Result<Vec<(GameId, Stored)>, Failure> {
        self.ask(|it| select(it, "SELECT id, game FROM games WHERE kept_until IS NULL", ())).await
    }

    /// Deletes the games that need no longer be kept, and counts them.
    pub(crate) async fn purge(&self, now: Duration) -> Result<usize, Failure> {
        self.ask(move |it| it.execute("DELETE FROM games WHERE kept_until <= ?1", [now.as_secs()]))
            .await
    }

    async fn ask<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let (reply, answer) = oneshot::channel();
        _ = self.0.send(Work::Other(Box::new(|connection| _ = reply.send(query(connection)))));
        Ok(answer.await.map_err(|_| "the server is stopping")??)
    }
}

fn migrate(connection: &mut Connection) -> Result<(), Failure> {
    let transaction = connection.transaction()?;
    let version: usize = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let missing = MIGRATIONS.get(version..).ok_or("it comes from a newer version of the server")?;
    for (migration, version) in missing.iter().zip(version + 1..) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    Ok(transaction.commit()?)
}

fn run(mut connection: Connection, works: &mpsc::Receiver<Work>) {
    let mut is_closing = false;
    while !is_closing && let Ok(first) = works.recv() {
        let (mut rows, mut replies) = (Vec::new(), Vec::new());
        let batch: Vec<_> = std::iter::once(first).chain(works.try_iter()).collect();
        for work in batch {
            match work {
                Work::Write(more, reply) => {
                    rows.extend(more);
                    replies.push(reply);
                }
                Work::Other(query) => query(&connection),
                Work::Close => is_closing = true,
            }
        }
        if !rows.is_empty() {
            let written = commit(&mut connection, &rows).map_err(|why| why.to_string());
            for reply in replies {
                _ = reply.send(written.clone());
            }
        }
    }
}

fn commit(connection: &mut Connection, rows: &[Row]) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    let sql = "INSERT INTO games VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET kept_until = ?2, game = ?3";
    for (id, kept_until, game) in rows {
        transaction.prepare_cached(sql)?.execute(params![id, kept_until, game])?;
    }
    transaction.commit()
}

/// A row that cannot be read is logged and left as it is, so that it costs no other game.
fn select(
    connection: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
) -> rusqlite::Result<Vec<(GameId, Stored)>> {
    let (mut statement, mut games) = (connection.prepare_cached(sql)?, Vec::new());
    for row in statement.query_map(params, |row| <(String, String)>::try_from(row))? {
        let (id, json) = row?;
        let read = || Ok::<_, Failure>((id.parse()?, serde_json::from_str(&json)?));
        games.extend(
            read().inspect_err(|why| tracing::error!(id, %why, "a stored game is damaged")),
        );
    }
    Ok(games)
}
