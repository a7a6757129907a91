//! Sessions, driven as a frontend drives them, over a store in memory.

mod format_1;
mod format_2;
mod hosting;
mod jobs;
mod merging;
mod past_games;
mod rating;
mod saves;
mod seats;
mod statistics;

use quoridor_persistence::{MemoryStore, Store};
use quoridor_rules::{Game, Move, Player};
use quoridor_session::{NewGame, Seat, Session};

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
