//! Sessions, driven as a frontend drives them, over a store in memory.

mod analyses;
mod backups;
mod clocks;
mod damage;
mod format_1;
mod format_2;
mod format_3;
mod hosting;
mod import;
mod jobs;
mod past_games;
mod rating;
mod saves;
mod seats;
mod statistics;
mod table;
mod two_devices;
mod windows;

use std::cell::Cell;
use std::time::{Duration, SystemTime};

use quoridor_persistence::{MemoryStore, Store};
use quoridor_records::{ReadOptions, Reader, Record};
use quoridor_rules::{Game, Move, Player};
use quoridor_session::{Analysis, Import, NewGame, Owner, Seat, Session};

thread_local! {
    /// The test's own time, in milliseconds since 1970. It begins in March 2030.
    static NOW: Cell<u64> = const { Cell::new(1_900_000_000_000) };
}

/// A session with a clock, which goes on by a tenth of a second whenever it is read.
fn open_dated(store: &(impl Store + Clone + 'static)) -> Session {
    open(store).with_clock(|| {
        NOW.set(NOW.get() + 100);
        SystemTime::UNIX_EPOCH + Duration::from_millis(NOW.get())
    })
}

fn new_device() -> Session {
    open_dated(&MemoryStore::new())
}

/// Plays a game that the person wins or loses at once.
fn decide(session: &mut Session, new: &NewGame, is_won: bool) {
    session.start(new, 7).unwrap();
    session.lose_on_time(if is_won { Player::Two } else { Player::One }).unwrap();
}

fn import(session: &mut Session, text: &str, owner: Owner) -> Import {
    session.import(Reader::new(text.as_bytes(), ReadOptions::new()), owner)
}

/// The record of each past game.
fn exports(session: &mut Session) -> Vec<String> {
    session.past_games().items.iter().map(|game| game.to_record().to_string()).collect()
}

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), ReadOptions::new()).next().unwrap().unwrap()
}

fn analysis(name: &str, moves: &str) -> Record {
    record(moves).with_tag(Analysis::TAG, name)
}

/// The name and the moves of each analysis.
fn analyses(session: &mut Session) -> Vec<String> {
    let describe = |it: &Analysis| format!("{}: {}", it.name(), it.to_record().unwrap().movetext());
    session.analyses().items.iter().map(describe).collect()
}

fn copy_of(store: &MemoryStore) -> MemoryStore {
    let copy = MemoryStore::new();
    store.contents().iter().for_each(|(name, bytes)| copy.insert(name, bytes));
    copy
}

fn without(store: &MemoryStore, removed: &str) -> MemoryStore {
    let copy = MemoryStore::new();
    for (name, bytes) in store.contents().iter().filter(|(name, _)| *name != removed) {
        copy.insert(name, bytes);
    }
    copy
}

fn open(store: &(impl Store + Clone + 'static)) -> Session {
    Session::open(store.clone(), quoridor_bots::registry(), &[])
        .unwrap()
        .with_levels(quoridor_bots::levels())
}

fn started(new: &NewGame) -> Session {
    let mut session = open(&MemoryStore::new());
    session.start(new, 1).unwrap();
    session
}

fn seats(names: &str) -> NewGame {
    let seat = |name: &str| if name == "human" { Seat::Human } else { Seat::Bot(name.into()) };
    NewGame::new(names.split(',').map(seat))
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn game(position: &str, moves: &str) -> Game {
    let mut game = Game::new(position.parse().unwrap());
    moves.split_whitespace().for_each(|text| game.play(mv(text)).unwrap());
    game
}

const START: &str = "/ / e1 e9 / 10 10 / 1";

/// Plays one ply. A person runs for home.
fn advance(session: &mut Session) {
    if let Some(job) = session.job() {
        let reply = job.run(session.registry()).unwrap();
        session.accept(&reply).unwrap().unwrap();
    } else {
        let position = *session.unfinished().unwrap().position();
        let steps = |&mv: &Move| position.after(mv).steps_to_go(position.turn());
        session.play(position.legal_moves().iter().min_by_key(steps).unwrap()).unwrap();
    }
}

/// Plays to the end, and says who won.
fn finish(session: &mut Session) -> Player {
    while session.unfinished().is_some() {
        advance(session);
    }
    session.last_finished().unwrap().outcome().unwrap().winner
}

fn tally(session: &Session, level: &str) -> (u32, u32) {
    let tally = session.tally(level);
    (tally.wins, tally.losses)
}
